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

const TALLY_BYTES: usize = 24;
/// Their sums must fit in one small value.
const MOST_APART: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tally {
    /// It goes up with every group of writes.
    pub(super) position: u64,
    /// When the server was last known to be running.
    pub(super) beat: Timestamp,
    /// Of a checksum of each other key and its value.
    pub(super) sum: u64,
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
        [self.position, self.beat.millis() as u64, self.sum].map(u64::to_be_bytes).concat()
    }

    fn of(stored: &[u8]) -> Result<Self> {
        let number = |index: usize| bytes(stored, index * 8).map(u64::from_be_bytes);
        let beat = Timestamp::from_millis(number(1)? as i64);
        Ok(Self { position: number(0)?, beat, sum: number(2)?, size: 0 })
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
        let Some(stored) = db.get(layout::TALLY)? else { return Ok(Some(Self { sum, size, ..Self::default() })) };
        let was_cut_off = || stored[TALLY_BYTES..].as_chunks().0.contains(&sum.to_be_bytes());
        let found = match Self::of(&stored)? {
            tally if tally.sum == sum => tally,
            tally if was_cut_off() => Self { position: tally.position - 1, ..tally },
            _ => return Ok(None),
        };
        Ok(Some(Self { sum, size, ..found }))
    }
}

/// Writes that are made together, and that keep the tally.
#[derive(Default)]
pub(super) struct Batch {
    keys: BTreeMap<Vec<u8>, Option<Vec<u8>>>,
    /// How many of them were each all that one job wrote.
    alone: usize,
}

impl Batch {
    pub(super) fn insert(&mut self, key: Vec<u8>, value: impl Into<Vec<u8>>) {
        self.keys.insert(key, Some(value.into()));
    }

    pub(super) fn remove(&mut self, key: Vec<u8>) {
        self.keys.insert(key, None);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.keys.is_empty()
    }

    /// What follows is another job's, which touches other keys.
    pub(super) fn end_job(&mut self) {
        if self.keys.len() == self.alone + 1 {
            self.alone += 1;
        }
    }

    /// Gives the sum before each key.
    fn count(&self, db: &Db, tally: &mut Tally) -> Result<Vec<u8>> {
        let mut sums = Vec::new();
        for (key, new) in &self.keys {
            let part = |value: &[u8]| (checksum(key, value), (key.len() + value.len()) as u64);
            let (old, new) =
                (db.get(key)?.as_deref().map(part).unwrap_or_default(), new.as_deref().map(part).unwrap_or_default());
            sums.extend(tally.sum.to_be_bytes());
            tally.sum = tally.sum.wrapping_sub(old.0).wrapping_add(new.0);
            tally.size = tally.size + new.1 - old.1;
        }
        Ok(sums)
    }

    pub(super) fn apply_as_one(self, db: &Db, tally: &mut Tally) -> Result<()> {
        self.count(db, tally)?;
        let mut batch = sled::Batch::default();
        for (key, value) in self.keys {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        batch.insert(layout::TALLY, tally.to_bytes());
        Ok(db.apply_batch(batch)?)
    }

    /// The position must be a new one. sled's batch costs two more writes to the disk, which jobs of one key do not need.
    /// Their tally goes first, and after it the sums at which a power cut may stop them.
    pub(super) fn apply(self, db: &Db, tally: &mut Tally) -> Result<()> {
        if self.keys.len() != self.alone || self.alone > MOST_APART {
            return self.apply_as_one(db, tally);
        }
        let sums = self.count(db, tally)?;
        db.insert(layout::TALLY, [tally.to_bytes(), sums].concat())?;
        for (key, value) in self.keys {
            match value {
                Some(value) => db.insert(key, value)?,
                None => db.remove(key)?,
            };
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
        let mut stored = [0; TALLY_BYTES];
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

    /// Makes one write of these jobs, and then loses some keys.
    fn position_after(jobs: &[&[&str]], lost: &[&str]) -> Option<u64> {
        let db = sled::Config::new().temporary(true).open().unwrap();
        let (mut batch, mut tally) = (Batch::default(), Tally { position: 2, ..Tally::default() });
        for job in jobs {
            job.iter().for_each(|&key| batch.insert(key.into(), "value"));
            batch.end_job();
        }
        batch.apply(&db, &mut tally).unwrap();
        lost.iter().for_each(|key| drop(db.remove(key).unwrap()));
        Tally::count(&db).unwrap().map(|found| found.position)
    }

    #[test]
    fn a_write_that_was_cut_off_between_jobs_is_no_damage_and_any_other_loss_is() {
        let apart: [&[&str]; 3] = [&["a"], &["b"], &["c"]];
        assert_eq!(position_after(&apart, &[]), Some(2));
        assert_eq!(position_after(&apart, &["c"]), Some(1));
        assert_eq!(position_after(&apart, &["a", "b", "c"]), Some(1));
        assert_eq!(position_after(&apart, &["b"]), None);
        assert_eq!(position_after(&[&["a", "b"], &[], &["c"]], &["b", "c"]), None);
    }
}
