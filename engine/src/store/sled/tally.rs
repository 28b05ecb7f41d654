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
    /// What it adds up to if the write that followed this tally was never made.
    sum_before: u64,
    /// In bytes. It is not stored.
    pub(super) size: u64,
}

fn checksum(key: &[u8], value: &[u8]) -> u64 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(key);
    hasher.update(value);
    hasher.finalize().into()
}

impl Tally {
    fn to_bytes(self) -> Vec<u8> {
        [self.position, self.beat.millis() as u64, self.sum, self.sum_before].map(u64::to_be_bytes).concat()
    }

    fn of(stored: &[u8]) -> Result<Self> {
        let number = |index: usize| bytes(stored, index * 8).map(u64::from_be_bytes);
        let beat = Timestamp::from_millis(number(1)? as i64);
        Ok(Self { position: number(0)?, beat, sum: number(2)?, sum_before: number(3)?, size: 0 })
    }

    /// Reads the whole store. `None` if it does not add up to the tally that it holds. One that holds none is at 0.
    pub(super) fn count(db: &Db) -> Result<Option<Self>> {
        let (mut sum, mut size) = (0_u64, 0);
        for pair in layout::scan(db, db.iter()) {
            let (key, value) = pair?;
            if key != layout::TALLY {
                (sum, size) = (sum.wrapping_add(checksum(&key, &value)), size + (key.len() + value.len()) as u64);
            }
        }
        let found = match db.get(layout::TALLY)?.map(|stored| Self::of(&stored)).transpose()? {
            Some(stored) if stored.sum == sum => stored,
            Some(stored) if stored.sum_before == sum => Self { position: stored.position - 1, ..stored },
            Some(_) => return Ok(None),
            None => Self::default(),
        };
        Ok(Some(Self { sum, size, ..found }))
    }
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

    fn count(&self, db: &Db, tally: &mut Tally) -> Result<()> {
        for (key, new) in &self.0 {
            let part = |value: &[u8]| (checksum(key, value), (key.len() + value.len()) as u64);
            let (old, new) =
                (db.get(key)?.as_deref().map(part).unwrap_or_default(), new.as_deref().map(part).unwrap_or_default());
            tally.sum = tally.sum.wrapping_sub(old.0).wrapping_add(new.0);
            tally.size = tally.size + new.1 - old.1;
        }
        Ok(())
    }

    pub(super) fn apply_as_one(self, db: &Db, tally: &mut Tally) -> Result<()> {
        self.count(db, tally)?;
        tally.sum_before = tally.sum;
        let mut batch = sled::Batch::default();
        for (key, value) in self.0 {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        batch.insert(layout::TALLY, tally.to_bytes());
        Ok(db.apply_batch(batch)?)
    }

    /// The position must be a new one. sled's batch costs two more writes to the disk, which one key does not need.
    pub(super) fn apply(mut self, db: &Db, tally: &mut Tally) -> Result<()> {
        if self.0.len() != 1 {
            return self.apply_as_one(db, tally);
        }
        tally.sum_before = tally.sum;
        self.count(db, tally)?;
        db.insert(layout::TALLY, tally.to_bytes())?;
        match self.0.pop_first() {
            Some((key, Some(value))) => drop(db.insert(key, value)?),
            Some((key, None)) => drop(db.remove(key)?),
            None => {}
        }
        Ok(())
    }
}

/// A position and a beat, and in place of a sum their own checksum. This is a stored format.
pub(super) struct Mark(File);

fn checked(tally: Tally) -> Tally {
    let bare = Tally { position: tally.position, beat: tally.beat, ..Tally::default() };
    Tally { sum: checksum(&[], &bare.to_bytes()), ..bare }
}

impl Mark {
    pub(super) fn open(path: &Path) -> Result<Self> {
        Ok(Self(File::options().read(true).write(true).create(true).truncate(false).mode(0o600).open(path)?))
    }

    /// `None` if it is new, or is itself damaged.
    pub(super) fn read(&self) -> Option<Tally> {
        let mut stored = [0; 32];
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_was_cut_off_after_its_tally_is_no_damage_and_any_other_loss_is() {
        let db = sled::Config::new().temporary(true).open().unwrap();
        let mut tally = Tally::default();
        for (position, key) in [(1, "first"), (2, "second")] {
            let mut batch = Batch::default();
            batch.insert(key.into(), "value");
            tally.position = position;
            batch.apply(&db, &mut tally).unwrap();
        }
        let position = || Tally::count(&db).unwrap().map(|found| found.position);
        assert_eq!(position(), Some(2));
        db.remove("second").unwrap();
        assert_eq!(position(), Some(1));
        db.remove("first").unwrap();
        db.insert("second", "value").unwrap();
        assert_eq!(position(), None);
    }
}
