//! What people have decided, kept outside sled so that a return to a backup cannot undo it.
//!
//! A line is a checksum and a [`Line`] in JSON. This is a stored format. It holds only what the store
//! does, sealed in the same way. The cost is a second sync for each decision, and none for a signal or a look.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{ErrorKind, Write},
    os::unix::fs::OpenOptionsExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{DAMAGED, Entry, RESTORING, Record, key_folder::sync};
use crate::base::{HomeId, Timestamp};

/// Entries whose names hold one of these are worth nothing after a restore.
const PASSING: [&str; 9] =
    ["pulse", RESTORING, DAMAGED, "job/", "attempts/", "stash/", "/screen/", "/talk/", "/demo/message/"];
/// These are kept though they expire. Without them a spent refresh token would work in place of the new one,
/// and an answer that is fetched again, such as her call for help, would be taken twice.
const LASTING: [&str; 2] = ["grant/", "taken/"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Line {
    /// The store's position once it held the change.
    pub(crate) position: u64,
    pub(crate) change: Change,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Change {
    Decided {
        home: HomeId,
        record: Record,
        claimed: Vec<String>,
        released: Vec<String>,
    },
    Put(Entry),
    Removed(String),
    /// Lines are missing here.
    Gap,
}

fn is_passing(name: &str) -> bool {
    PASSING.iter().any(|part| name.contains(part))
}

impl Change {
    /// A value that lapses is left to. One that replaces another is not, since the other may have been used up.
    pub(super) fn of_put(entry: &Entry, is_new: bool) -> Option<Self> {
        let is_kept = entry.expires.is_none() || !is_new || LASTING.iter().any(|start| entry.name.starts_with(start));
        (is_kept && !is_passing(&entry.name)).then(|| Self::Put(entry.clone()))
    }

    pub(super) fn of_removal(name: &str) -> Option<Self> {
        (!is_passing(name)).then(|| Self::Removed(name.to_owned()))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Put(Entry { name, .. }) | Self::Removed(name) => Some(name),
            Self::Decided { .. } | Self::Gap => None,
        }
    }
}

fn text(lines: &[Line]) -> Result<String> {
    let checked =
        |line| serde_json::to_string(line).map(|json| format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes())));
    Ok(lines.iter().map(checked).collect::<Result<_, _>>()?)
}

fn parse(text: &[u8]) -> Option<Line> {
    let (sum, json) = str::from_utf8(text).ok()?.split_once(' ')?;
    (u32::from_str_radix(sum, 16).ok()? == crc32fast::hash(json.as_bytes())).then(|| serde_json::from_str(json).ok())?
}

/// Empty if there is none.
pub(crate) fn read(path: &Path) -> Result<Vec<Line>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        bytes => bytes.with_context(|| format!("reading {}", path.display()))?,
    };
    Ok(lines_in(&bytes))
}

pub(crate) fn lines_in(bytes: &[u8]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for text in bytes.split(|&byte| byte == b'\n').filter(|text| !text.is_empty()) {
        lines.push(parse(text).unwrap_or(Line { position: reached(&lines), change: Change::Gap }));
    }
    lines
}

pub(crate) fn reached(lines: &[Line]) -> u64 {
    lines.last().map_or(0, |last| last.position)
}

/// Whether any line after this position may be missing.
pub(crate) fn has_gap_after(lines: &[Line], position: u64) -> bool {
    let from = lines.iter().rposition(|line| line.position <= position && line.change != Change::Gap).unwrap_or(0);
    lines[from..].iter().any(|line| line.change == Change::Gap)
}

/// With the lines of an earlier copy that it has lost.
pub(super) fn joined(mut lines: Vec<Line>, copy: Vec<Line>) -> Vec<Line> {
    let positions: HashSet<_> =
        lines.iter().filter(|line| line.change != Change::Gap).map(|line| line.position).collect();
    lines.extend(copy.into_iter().filter(|line| line.change != Change::Gap && !positions.contains(&line.position)));
    lines.sort_by_key(|line| line.position);
    lines
}

/// Only the last word on each entry unless that has long lapsed, and the homes that are still there.
pub(super) fn tidied(mut lines: Vec<Line>, now: Timestamp, is_there: impl Fn(HomeId) -> bool) -> Vec<Line> {
    let mut later = HashSet::new();
    lines.reverse();
    lines.retain(|line| match &line.change {
        Change::Decided { home, .. } => is_there(*home),
        change => change.name().is_none_or(|name| later.insert(name.to_owned())),
    });
    lines.retain(
        |line| !matches!(line.change, Change::Put(Entry { expires: Some(at), .. }) if now - at > time::Duration::DAY),
    );
    lines.reverse();
    lines
}

pub(super) struct Ledger {
    pub(super) path: PathBuf,
    file: File,
}

impl Ledger {
    /// With the position that it had reached, if it was there.
    pub(super) fn open(path: &Path) -> Result<(Self, Option<u64>)> {
        let was_there = path.exists();
        let file = File::options().append(true).create(true).mode(0o600).open(path)?;
        // Half a line was never acknowledged, and would spoil the next.
        let bytes = fs::read(path)?;
        let whole = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        file.set_len(whole as u64)?;
        let last = bytes[..whole].rsplit(|&byte| byte == b'\n').find_map(parse);
        Ok((Self { path: path.to_owned(), file }, was_there.then(|| last.map_or(0, |last| last.position))))
    }

    pub(super) fn append(&mut self, lines: &[Line]) -> Result<()> {
        self.file.write_all(text(lines)?.as_bytes())?;
        Ok(self.file.sync_data()?)
    }

    pub(super) fn replace(&mut self, lines: &[Line]) -> Result<()> {
        let folder = self.path.parent().context("the ledger has no folder")?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text(lines)?.as_bytes())?;
        draft.as_file().sync_all()?;
        self.file = draft.persist(&self.path)?;
        sync(folder)
    }
}
