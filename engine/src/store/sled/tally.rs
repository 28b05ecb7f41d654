//! How a store is known to be whole. sled drops what it cannot read, and says nothing.
//!
//! Each write stores a [`Tally`] beside itself, and a [`Mark`] outside sled then notes its position. At the next
//! start, contents that do not add up to the tally are damaged, and a tally behind the mark has gone back in time.
//!
//! The mark is synced only with the server's heartbeat. After a power cut it may be that far behind, and never ahead.

use std::{
    collections::BTreeMap,
    fs::File,
    os::unix::fs::{FileExt, OpenOptionsExt},
    path::Path,
};

use anyhow::Result;
use sled::Db;

use super::layout::{self, bytes};
use crate::base::Timestamp;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// It goes up with every group of writes.
    pub(super) position: u64,
    /// When the server was last known to be running.
    pub(super) beat: Timestamp,
    /// Of a checksum of each other key and its value.
    pub(super) sum: u64,
}

fn checksum(key: &[u8], value: &[u8]) -> u64 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(value);
    hasher.finalize().into()
}

impl Tally {
    fn to_bytes(self) -> Vec<u8> {
        [self.position, self.beat.millis() as u64, self.sum].map(u64::to_be_bytes).concat()
    }

    fn of(stored: &[u8]) -> Result<Self> {
        let number = |index: usize| bytes(stored, index * 8).map(u64::from_be_bytes);
        Ok(Self { position: number(0)?, beat: Timestamp::from_millis(number(1)? as i64), sum: number(2)? })
    }

    pub(super) fn stored(db: &Db) -> Result<Option<Self>> {
        db.get(layout::TALLY)?.map(|stored| Self::of(&stored)).transpose()
    }
}

/// Reads the whole store. Gives its sum, and how many bytes it holds.
pub(super) fn add_up(db: &Db) -> Result<(u64, u64)> {
    db.iter().try_fold((0_u64, 0), |(sum, size), pair| {
        let (key, value) = pair?;
        let part = if key == layout::TALLY { 0 } else { checksum(&key, &value) };
        Ok((sum.wrapping_add(part), size + (key.len() + value.len()) as u64))
    })
}

/// Writes that are made together, and that keep the tally.
#[derive(Default)]
pub(super) struct Batch(BTreeMap<Vec<u8>, Option<Vec<u8>>>);

impl Batch {
    pub(super) fn insert(&mut self, key: Vec<u8>, value: impl Into<Vec<u8>>) {
        self.0.insert(key, Some(value.into()));
    }

    pub(super) fn remove(&mut self, key: Vec<u8>) {
        self.0.insert(key, None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn apply(self, db: &Db, tally: &mut Tally) -> Result<()> {
        let mut batch = sled::Batch::default();
        for (key, value) in self.0 {
            let old = db.get(&key)?.map_or(0, |old| checksum(&key, &old));
            let new = value.as_ref().map_or(0, |new| checksum(&key, new));
            tally.sum = tally.sum.wrapping_sub(old).wrapping_add(new);
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        batch.insert(layout::TALLY, tally.to_bytes());
        Ok(db.apply_batch(batch)?)
    }
}

/// A position and a beat, and in place of a sum their own checksum. This is a stored format.
pub(super) struct Mark(File);

fn checked(tally: Tally) -> Tally {
    Tally { sum: checksum(&[], &Tally { sum: 0, ..tally }.to_bytes()), ..tally }
}

impl Mark {
    pub(super) fn open(path: &Path) -> Result<Self> {
        Ok(Self(File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(path)?))
    }

    /// `None` if it is new, or is itself damaged.
    pub(super) fn read(&self) -> Option<Tally> {
        let mut stored = [0; 24];
        self.0.read_exact_at(&mut stored, 0).ok()?;
        Tally::of(&stored).ok().filter(|&tally| checked(tally) == tally)
    }

    pub(super) fn write(&self, tally: Tally) -> Result<()> {
        Ok(self.0.write_all_at(&checked(tally).to_bytes(), 0)?)
    }

    pub(super) fn sync(&self) -> Result<()> {
        Ok(self.0.sync_data()?)
    }
}
