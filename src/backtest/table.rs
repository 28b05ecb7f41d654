//! A table of text, as people and spreadsheets save one.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Read},
    path::Path,
    rc::Rc,
};

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

/// Some four million rows: decades of a busy home.
const LARGEST_FILE: u64 = 256 << 20;
const LONGEST_ROW: usize = 1 << 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// A header is looked for this far down, below any title.
const HEADER_WITHIN: usize = 30;

pub(super) fn read_text(path: &Path) -> Result<String> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    // A pipe does not know its size.
    let fits = file.metadata()?.len() <= LARGEST_FILE
        && file.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 <= LARGEST_FILE;
    ensure!(fits, "the file is larger than {} MiB", LARGEST_FILE >> 20);
    // One at a time, so that there are never more than two copies.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n");
    drop(bytes);
    Ok(text.replace('\r', "\n"))
}

/// The wanted cells of a row, in the order asked for.
pub(super) struct Line<const N: usize> {
    pub(super) number: usize,
    pub(super) cells: [String; N],
}

/// Stops the reader inside a row that is too long, which would otherwise take many times its size.
struct Bounded<'a> {
    rest: &'a [u8],
    in_this_row: Rc<Cell<usize>>,
}

impl Read for Bounded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.in_this_row.get() > LONGEST_ROW {
            return Err(io::Error::other(format!("a row is longer than {} MiB", LONGEST_ROW >> 20)));
        }
        self.rest.read(buffer).inspect(|read| self.in_this_row.update(|before| before + read))
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let in_this_row = Rc::new(Cell::new(0));
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(separator)
        .from_reader(Bounded { rest: text.as_bytes(), in_this_row: in_this_row.clone() })
        .into_records()
        .inspect(move |_| in_this_row.set(0))
}

/// A name that ends in `?` may be missing, and its cells are then empty.
fn columns<const N: usize>(header: &StringRecord, names: [&str; N]) -> Option<[usize; N]> {
    let place = |name: &str| header.iter().position(|cell| cell.replace(' ', "_").eq_ignore_ascii_case(name));
    let find = |name: &str| match name.strip_suffix('?') {
        Some(name) => place(name).or(Some(usize::MAX)),
        None => place(name),
    };
    names.into_iter().map(find).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// The rows under a header. They are read as they are wanted, and never all held.
pub(super) struct Table<'a, const N: usize> {
    text: &'a str,
    names: [&'a str; N],
    start: usize,
    separator: u8,
    wanted: [usize; N],
}

impl<'a, const N: usize> Table<'a, N> {
    /// `None` if no header has all of `names`.
    pub(super) fn find(text: &'a str, names: [&'a str; N]) -> Option<Self> {
        let starts = text
            .split_inclusive('\n')
            .scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)));
        starts.take(HEADER_WITHIN).find_map(|(start, line)| {
            SEPARATORS.into_iter().find_map(|separator| {
                let wanted = columns(&records(line, separator).next()?.ok()?, names)?;
                Some(Self { text, names, start, separator, wanted })
            })
        })
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Result<Line<N>>> {
        let (text, mut number, mut counted) = (self.text, 1, 0);
        records(&text[self.start..], self.separator).filter_map(move |record| {
            let record = match record.with_context(|| format!("after line {number}, this is not a table")) {
                Ok(record) => record,
                Err(error) => return Some(Err(error)),
            };
            // The reader's own count stops short of blank lines before a row.
            let begins = self.start + record.position().map_or(0, |position| position.byte() as usize);
            let begins = text.len() - text[begins..].trim_start_matches('\n').len();
            (number, counted) = (number + text[counted..begins].matches('\n').count(), begins);
            let is_a_row = record.iter().any(|cell| !cell.is_empty()) && columns(&record, self.names).is_none();
            is_a_row.then(|| {
                Ok(Line { number, cells: self.wanted.map(|column| record.get(column).unwrap_or_default().to_owned()) })
            })
        })
    }

    /// One column, as far as it can be read.
    pub(super) fn column(&self, index: usize) -> impl Iterator<Item = String> {
        self.lines().map_while(Result::ok).filter_map(move |line| line.cells.into_iter().nth(index))
    }
}
