//! A backup's file: lines of JSON, then their SHA-256. This is a stored format.

use std::{
    fs::File,
    io::{BufRead, BufReader, BufWriter, Read, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{
    base::Timestamp,
    store::{Dump, Entry, Record},
};

/// Of data backups. In format 1 a home's line held its records too.
pub(super) const FORMAT: u32 = 2;
pub(super) const KEYS_FORMAT: u32 = 1;
const LONGEST_HEADER: u64 = 1024;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) format: u32,
    /// It tells which key backup opens this one.
    pub(super) install: String,
    /// The ledger's later lines are not in it. `None` if its store kept no ledger, and so none applies.
    #[serde(default = "before_any_ledger")]
    pub(super) position: Option<u64>,
    /// When its server was last known to be running.
    #[serde(default)]
    pub(super) at: Option<Timestamp>,
}

fn before_any_ledger() -> Option<u64> {
    Some(0)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Line {
    PorchlightData(Header),
    PorchlightKeys {
        format: u32,
    },
    /// Of the home whose line is next.
    Records(Vec<Record>),
    Home(Dump),
    Entry(Entry),
    Key {
        name: String,
        key: String,
    },
    Sha256(String),
}

/// A private file that takes its name only once it is whole.
pub(super) struct Writer {
    file: BufWriter<NamedTempFile>,
    sum: Sha256,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Writer {
    pub(super) fn new(path: &Path) -> Result<Self> {
        let file = NamedTempFile::new_in(folder_of(path))
            .with_context(|| format!("writing in {}", folder_of(path).display()))?;
        Ok(Self { file: BufWriter::new(file), sum: Sha256::new() })
    }

    pub(super) fn write(&mut self, line: &Line) -> Result<()> {
        let text = serde_json::to_vec(line)?;
        self.sum.update(&text);
        self.file.write_all(&text)?;
        Ok(self.file.write_all(b"\n")?)
    }

    pub(super) fn finish(mut self, path: &Path) -> Result<()> {
        self.write(&Line::Sha256(hex::encode(self.sum.clone().finalize())))?;
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(path).with_context(|| format!("writing {}", path.display()))?;
        Ok(File::open(folder_of(path))?.sync_all()?)
    }
}

fn open(path: &Path) -> Result<BufReader<File>> {
    File::open(path).map(BufReader::new).with_context(|| format!("reading {}", path.display()))
}

/// The lines of a backup whose checksum holds.
pub(super) fn read(path: &Path) -> Result<impl Iterator<Item = Result<Line>> + use<>> {
    let (mut sum, mut last) = (Sha256::new(), String::new());
    for line in open(path)?.lines() {
        sum.update(std::mem::replace(&mut last, line.with_context(|| format!("{} is not a backup", path.display()))?));
    }
    let is_whole =
        matches!(serde_json::from_str(&last), Ok(Line::Sha256(given)) if given == hex::encode(sum.finalize()));
    ensure!(is_whole, "{} is not a whole backup: its checksum is missing or wrong", path.display());
    Ok(open(path)?
        .lines()
        .map(|line| serde_json::from_str(&line?).context("the backup was written by a newer Porchlight")))
}

/// A data backup's first line. The rest is not checked.
pub(super) fn header(path: &Path) -> Result<Header> {
    let first = open(path)?.take(LONGEST_HEADER).lines().next().and_then(Result::ok).unwrap_or_default();
    match serde_json::from_str(&first) {
        Ok(Line::PorchlightData(header)) if header.format <= FORMAT => Ok(header),
        _ => bail!("{} is not a data backup that this Porchlight can read", path.display()),
    }
}
