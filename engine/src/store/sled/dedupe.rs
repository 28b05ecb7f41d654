//! Dedupe keys. One row a key would make each webhook rewrite a page at random, so a commit's keys lie in the name of
//! its signals' record, or else together after the home's last. Memory holds four bytes of each.

use std::collections::{HashMap, hash_map::Entry};

use anyhow::Result;
use sled::Db;

use super::{
    layout::{self, key},
    tally::Batch,
};
use crate::{
    base::HomeId,
    store::{DedupeKey, Log},
};

/// They fit in one chunk.
const KEYS_A_ROW: usize = 300;
/// Long names slow sled.
pub(super) const KEYS_A_NAME: usize = 4;

/// For each home that has been asked about, the first bytes of its keys, in order.
#[derive(Default)]
pub(super) struct Fingerprints(HashMap<HomeId, Vec<u32>>);

fn fingerprint(key: &DedupeKey) -> u32 {
    u32::from_be_bytes([key[0], key[1], key[2], key[3]])
}

/// Each commit's keys, with their day. Those in the names of records have expired before the day `from`.
fn stored(db: &Db, home: HomeId, from: u32) -> impl DoubleEndedIterator<Item = Result<(Vec<DedupeKey>, u32)>> {
    let rows = db.scan_prefix(key(layout::DEDUPE_KEYS, home, &[])).map(|pair| {
        let (name, row) = pair?;
        Ok((row.as_chunks().0.to_vec(), u32::from_be_bytes(layout::bytes(&name, layout::PREFIX)?)))
    });
    let signals = layout::record_key(home, Log::Signals, from, 0)..layout::record_key(home, Log::Audit, 0, 0);
    let named = db.range(signals).keys().map(|name| {
        let name = name?;
        Ok((layout::dedupe_keys_of(&name).to_vec(), layout::day_of(&name)?))
    });
    rows.chain(named)
}

/// A home's keys, each with its day, in order of day.
pub(super) fn read(db: &Db, home: HomeId, from: u32) -> Result<Vec<(DedupeKey, u32)>> {
    let mut all = Vec::new();
    for commit in stored(db, home, from) {
        let (keys, day) = commit?;
        all.extend(keys.into_iter().map(|key| (key, day)));
    }
    all.sort_by_key(|(_, day)| *day);
    Ok(all)
}

impl Fingerprints {
    pub(super) fn has_any(&mut self, db: &Db, home: HomeId, from: u32, keys: &[DedupeKey]) -> Result<bool> {
        let known = match self.0.entry(home) {
            _ if keys.is_empty() => return Ok(false),
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                let known = unknown.insert(read(db, home, from)?.iter().map(|(key, _)| fingerprint(key)).collect());
                known.sort_unstable();
                known
            }
        };
        // A match may be chance, so the keys themselves decide. A real duplicate is usually recent.
        if keys.iter().any(|key| known.binary_search(&fingerprint(key)).is_ok()) {
            for commit in stored(db, home, from).rev() {
                if commit?.0.iter().any(|stored| keys.contains(stored)) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    pub(super) fn put(&mut self, batch: &mut Batch, home: HomeId, day: u32, version: u64, keys: &[DedupeKey]) {
        for (index, row) in (0_u32..).zip(keys.chunks(KEYS_A_ROW)) {
            let name = [&day.to_be_bytes()[..], &version.to_be_bytes(), &index.to_be_bytes()].concat();
            batch.insert(key(layout::DEDUPE_KEYS, home, &name), row.as_flattened());
        }
        self.note(home, keys);
    }

    pub(super) fn note(&mut self, home: HomeId, keys: &[DedupeKey]) {
        if let Some(known) = self.0.get_mut(&home) {
            keys.iter().map(fingerprint).for_each(|new| known.insert(known.partition_point(|old| *old < new), new));
        }
    }

    pub(super) fn expire(&mut self, db: &Db, batch: &mut Batch, home: HomeId, before: u32) -> Result<()> {
        self.0.remove(&home);
        let day = |day: u32| key(layout::DEDUPE_KEYS, home, &day.to_be_bytes());
        layout::remove_all(batch, db.range(day(0)..day(before)))
    }
}
