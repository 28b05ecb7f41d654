//! Where things lie in sled's one tree. This is a stored format.
//!
//! | Key | Value |
//! |---|---|
//! | `f` | the format's number |
//! | `s` | a [`Tally`](super::tally::Tally) |
//! | `h` home | [`StoredHead`] |
//! | `r` home, log, day, version, any dedupe keys, chunk | part of a record |
//! | `o` home, id | a row's due time and bytes |
//! | `d` home, day, version, chunk | dedupe keys |
//! | `j` home, claim | nothing |
//! | `k` claim | home |
//! | `e` name, 0, chunk | part of an entry |

use std::ops::Range;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sled::{Db, IVec};

use super::tally::Batch;
use crate::{
    base::{HomeId, Timestamp},
    store::{DedupeKey, Entry, Head, Log, Record, Row},
};

/// sled moves large values to files that it never syncs.
const CHUNK: usize = 4000;

pub(super) const FORMAT: &[u8] = b"f";
pub(super) const TALLY: &[u8] = b"s";
pub(super) const HEADS: u8 = b'h';
pub(super) const RECORDS: u8 = b'r';
pub(super) const ROWS: u8 = b'o';
pub(super) const DEDUPE_KEYS: u8 = b'd';
pub(super) const CLAIMS: u8 = b'j';
const CLAIMANTS: u8 = b'k';
const ENTRIES: u8 = b'e';
/// The length of a table's letter and a home.
pub(super) const PREFIX: usize = 17;

/// Most commits do not rewrite the head: `version` is then found from the last records, and `due`
/// is early, which is harmless.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct StoredHead {
    pub(super) head: Head,
    /// The day under which any later signals are filed.
    pub(super) day: u32,
    /// The dedupe keys in the names of earlier days' records have expired.
    #[serde(default)]
    pub(super) dedupe_from: u32,
}

pub(super) fn key(table: u8, home: HomeId, rest: &[u8]) -> Vec<u8> {
    [&[table], &home.0[..], rest].concat()
}

pub(super) fn claimant_key(claim: &str) -> Vec<u8> {
    [&[CLAIMANTS], claim.as_bytes()].concat()
}

pub(super) fn entry_prefix(prefix: &str) -> Vec<u8> {
    [&[ENTRIES], prefix.as_bytes()].concat()
}

pub(super) fn entry_key(name: &str) -> Vec<u8> {
    [&[ENTRIES], name.as_bytes(), &[0]].concat()
}

pub(super) fn record_key(home: HomeId, log: Log, day: u32, version: u64) -> Vec<u8> {
    [&[RECORDS], &home.0[..], &[log as u8], &day.to_be_bytes(), &version.to_be_bytes()].concat()
}

pub(super) fn bytes<const N: usize>(from: &[u8], at: usize) -> Result<[u8; N]> {
    from.get(at..).and_then(|rest| rest.first_chunk()).copied().context("a stored key or value is cut short")
}

pub(super) fn home_of(key: &[u8]) -> Result<HomeId> {
    bytes(key, 1).map(HomeId)
}

pub(super) fn version_of(record_key: &[u8]) -> Result<u64> {
    bytes(record_key, PREFIX + 5).map(u64::from_be_bytes)
}

pub(super) fn day_of(record_key: &[u8]) -> Result<u32> {
    bytes(record_key, PREFIX + 1).map(u32::from_be_bytes)
}

/// None, unless it is of a record's first chunk.
pub(super) fn dedupe_keys_of(record_key: &[u8]) -> &[DedupeKey] {
    record_key.strip_suffix(&[0, 0]).and_then(|name| name.get(PREFIX + 13..)).unwrap_or_default().as_chunks().0
}

fn put_chunks(batch: &mut Batch, key: &[u8], value: &[u8]) {
    for (index, chunk) in value.chunks(CHUNK).enumerate() {
        batch.insert([key, &(index as u16).to_be_bytes()].concat(), chunk);
    }
}

/// For a long scan. sled lets pages go only once their share of its cache has been read 64 times, so one
/// that read each page once would keep thousands of them. This reads each twice more for every key.
pub(super) fn scan(db: &Db, pairs: sled::Iter) -> impl Iterator<Item = sled::Result<(IVec, IVec)>> {
    pairs.inspect(|pair| drop(pair.as_ref().map(|(key, _)| (db.contains_key(key), db.contains_key(key)))))
}

fn join_chunks(pairs: impl Iterator<Item = sled::Result<(IVec, IVec)>>, most: usize) -> Result<Vec<(IVec, Vec<u8>)>> {
    let mut values: Vec<(IVec, Vec<u8>)> = Vec::new();
    for pair in pairs {
        let (key, chunk) = pair?;
        let has_enough = values.len() == most;
        match values.last_mut() {
            Some((_, value)) if !key.ends_with(&[0, 0]) => value.extend_from_slice(&chunk),
            _ if has_enough => break,
            _ => values.push((key, chunk.to_vec())),
        }
    }
    Ok(values)
}

pub(super) fn put_record(batch: &mut Batch, home: HomeId, record: &Record, dedupe_keys: &[DedupeKey]) {
    let name = [&record_key(home, record.log, record.day, record.version), dedupe_keys.as_flattened()].concat();
    put_chunks(batch, &name, &record.sealed);
}

pub(super) fn records(db: &Db, keys: Range<Vec<u8>>, most: usize) -> Result<Vec<Record>> {
    let record = |(key, sealed): (IVec, Vec<u8>)| {
        let [log] = bytes(&key, PREFIX)?;
        let log = *Log::ALL.get(usize::from(log)).context("a record of an unknown log")?;
        Ok(Record { log, day: day_of(&key)?, version: version_of(&key)?, sealed })
    };
    join_chunks(scan(db, db.range(keys)), most)?.into_iter().map(record).collect()
}

pub(super) fn put_row(batch: &mut Batch, home: HomeId, row: &Row) {
    let value = [&row.due.millis().to_be_bytes()[..], &row.sealed].concat();
    batch.insert(key(ROWS, home, &row.id.to_be_bytes()), value);
}

pub(super) fn row(pair: sled::Result<(IVec, IVec)>) -> Result<(HomeId, Row)> {
    let (key, value) = pair?;
    let (id, due) = (u64::from_be_bytes(bytes(&key, PREFIX)?), i64::from_be_bytes(bytes(&value, 0)?));
    Ok((home_of(&key)?, Row { id, due: Timestamp::from_millis(due), sealed: value[8..].to_vec() }))
}

pub(super) fn put_entry(batch: &mut Batch, entry: &Entry) -> Result<()> {
    put_chunks(batch, &entry_key(&entry.name), &serde_json::to_vec(entry)?);
    Ok(())
}

fn read_entries(values: Vec<(IVec, Vec<u8>)>) -> Result<Vec<Entry>> {
    values.iter().map(|(_, value)| serde_json::from_slice(value).context("reading an entry")).collect()
}

pub(super) fn entries(db: &Db, prefix: &[u8]) -> Result<Vec<Entry>> {
    read_entries(join_chunks(db.scan_prefix(prefix), usize::MAX)?)
}

pub(super) fn entries_after(db: &Db, name: &str, most: usize) -> Result<Vec<Entry>> {
    let rest = [entry_prefix(name), vec![1]].concat()..vec![ENTRIES + 1];
    read_entries(join_chunks(scan(db, db.range(rest)), most)?)
}

pub(super) fn remove_all(batch: &mut Batch, pairs: sled::Iter) -> Result<()> {
    Ok(pairs.keys().try_for_each(|key| key.map(|key| batch.remove(key.to_vec())))?)
}
