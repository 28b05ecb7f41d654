//! Opening sled so that neither a kill nor a power cut can leave it unopenable, and no damage goes unnoticed.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use sled::Db;

use super::{
    index::Index,
    layout,
    tally::{Batch, Tally},
};
use crate::store::key_folder::{private_folder, sync};

/// Format 1 kept no tally.
const FORMATS: [&[u8]; 2] = [b"1", b"2"];
/// sled's default is 1 GiB, and it uses several times what it is given.
const CACHE_BYTES: u64 = 4 << 20;
/// What Linux answers when a card cannot read a block.
const EIO: i32 = 5;

/// Another process has the data folder open.
#[derive(Debug, thiserror::Error)]
#[error(
    "another Porchlight process is using {}. Stop it first, or give several processes one PostgreSQL database",
    .0.display()
)]
pub struct FolderInUse(PathBuf);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct Damage(pub(super) &'static str);

/// As against a full disk or a file that this user may not read, which no backup would mend.
pub(super) fn is_damage(fault: &anyhow::Error) -> bool {
    match fault.downcast_ref() {
        Some(sled::Error::Io(error)) => {
            [ErrorKind::UnexpectedEof, ErrorKind::InvalidData, ErrorKind::NotFound].contains(&error.kind())
                || error.raw_os_error() == Some(EIO)
        }
        Some(_) => true,
        None => fault.is::<Damage>(),
    }
}

/// To be held for as long as the store is open.
pub(super) fn lock(folder: &Path) -> Result<File> {
    private_folder(folder)?;
    let lock = File::create(folder.join("lock"))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(FolderInUse(folder.to_owned())),
        locked => Ok(locked.map(|()| lock)?),
    }
}

/// Those of sled's own files that it can do without.
pub(super) fn remove_files(folder: &Path, is_unwanted: impl Fn(&str, u64) -> bool) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if is_unwanted(&entry.file_name().to_string_lossy(), entry.metadata()?.len()) {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(())
}

pub(super) fn open_db(folder: &Path) -> Result<Db> {
    // A kill during start-up leaves half a snapshot or configuration, which sled then refuses.
    remove_files(folder, |name, size| name.ends_with(".generating") || name == "conf" && size == 0)?;
    // Every write is flushed by hand, so a flushing thread would only wake an idle machine.
    let config = sled::Config::new().path(folder).cache_capacity(CACHE_BYTES).flush_every_ms(None);
    let mut db = config.open();
    // sled's own lock can outlive its last user by a moment.
    for _ in 0..40 {
        if db.as_ref().is_err_and(|error| error.to_string().contains("could not acquire lock")) {
            thread::sleep(Duration::from_millis(50));
            db = config.open();
        }
    }
    Ok(db?)
}

/// A database that adds up. It may be empty, or may have lost its latest writes.
pub(super) struct Whole {
    pub(super) db: Db,
    pub(super) tally: Tally,
    pub(super) index: Index,
    pub(super) is_new: bool,
}

fn check(folder: &Path) -> Result<Whole> {
    let db = open_db(folder)?;
    let format = db.get(layout::FORMAT)?;
    ensure!(format.as_ref().is_none_or(|format| FORMATS.contains(&&**format)), "it was written by a newer Porchlight");
    let needs_none = |tally: &Tally| tally.size == 0 || format.as_ref().is_some_and(|format| format == FORMATS[0]);
    let has_one = db.contains_key(layout::TALLY)?;
    let tally = Tally::count(&db)?
        .filter(|tally| has_one || needs_none(tally))
        .ok_or(Damage("some of what it held has gone"))?;
    Ok(Whole { index: Index::read(&db)?, tally, is_new: tally.size == 0, db })
}

/// sled meets some kinds of damage with a panic.
pub(super) fn open(folder: &Path) -> Result<Whole> {
    catch_unwind(AssertUnwindSafe(|| check(folder))).unwrap_or_else(|_| Err(Damage("it cannot be read").into()))
}

impl Whole {
    /// Makes its first write, in this release's format. Gives the file to sync after each.
    pub(super) fn begin(&mut self, folder: &Path, mut batch: Batch) -> Result<File> {
        batch.insert(layout::FORMAT.into(), FORMATS[1]);
        batch.apply_as_one(&self.db, &mut self.tally)?;
        self.db.flush()?;
        ["conf", "db", ".", ".."].iter().try_for_each(|name| sync(&folder.join(name)))?;
        Ok(File::options().write(true).open(folder.join("db"))?)
    }
}
