//! A table of text, as people and spreadsheets save one.

use std::{fs::File, io::Read, path::Path};

use anyhow::{Context, Result, ensure};
use csv::{ReaderBuilder, StringRecord, Trim};

/// Some four million rows: decades of a busy home.
const LARGEST_FILE: u64 = 256 << 20;
const SEPARATORS: [u8; 4] = *b",;\t|";
/// A header is looked for this far down, below any title.
const HEADER_WITHIN: usize = 30;

pub(super) fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "the file is larger than {} MiB", LARGEST_FILE >> 20);
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The wanted cells of a row, in the order asked for.
pub(super) struct Line<const N: usize> {
    pub(super) number: usize,
    pub(super) cells: [String; N],
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .delimiter(separator)
        .from_reader(text.as_bytes())
        .into_records()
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

/// The rows under a header that has all of `names`. `None` if there is no such header.
pub(super) fn read<const N: usize>(text: &str, names: [&str; N]) -> Option<Result<Vec<Line<N>>>> {
    let mut starts =
        text.split_inclusive('\n').scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)));
    let (start, separator, wanted) = starts.by_ref().take(HEADER_WITHIN).find_map(|(start, line)| {
        SEPARATORS
            .into_iter()
            .find_map(|separator| Some((start, separator, columns(&records(line, separator).next()?.ok()?, names)?)))
    })?;
    let (mut lines, mut number, mut counted) = (Vec::new(), 1, 0);
    for record in records(&text[start..], separator) {
        let record = match record.context("this is not a table") {
            Ok(record) => record,
            Err(error) => return Some(Err(error)),
        };
        // The reader's own count stops short of blank lines before a row.
        let begins = start + record.position().map_or(0, |position| position.byte() as usize);
        let begins = text.len() - text[begins..].trim_start_matches('\n').len();
        (number, counted) = (number + text[counted..begins].matches('\n').count(), begins);
        let is_header = columns(&record, names).is_some();
        if !is_header && record.iter().any(|cell| !cell.is_empty()) {
            lines.push(Line { number, cells: wanted.map(|column| record.get(column).unwrap_or_default().to_owned()) });
        }
    }
    Some(Ok(lines))
}
