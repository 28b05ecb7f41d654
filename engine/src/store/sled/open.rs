//! Opening sled so that neither a kill nor a power cut can leave it unopenable.

use std::{
    fs::{self, File, TryLockError},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use sled::Db;

use super::{layout, reserve::Reserve};
use crate::store::key_folder::{private_folder, sync};

const FORMAT: &[u8] = b"1";
/// sled's default is 1 GiB, and it uses several times what it is given.
const CACHE_BYTES: u64 = 8 << 20;

/// Another process has the data folder open.
#[derive(Debug, thiserror::Error)]
#[error(
    "another Porchlight process is using {}. Stop it first, or give several processes one PostgreSQL database",
    .0.display()
)]
pub struct FolderInUse(PathBuf);

/// The database, its data file, the lock to hold for as long as either is open, and its reserve.
pub(super) fn open(folder: &Path) -> Result<(Db, File, File, Reserve)> {
    private_folder(folder)?;
    let lock = File::create(folder.join("lock"))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => bail!(FolderInUse(folder.to_owned())),
        locked => locked?,
    }
    // Opening writes too.
    let reserve = Reserve::beside(folder)?;
    reserve.make_room();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        // A kill during start-up leaves half a snapshot or configuration, which sled then refuses.
        let is_empty_conf = path.ends_with("conf") && path.metadata()?.len() == 0;
        if path.extension().is_some_and(|extension| extension == "generating") || is_empty_conf {
            fs::remove_file(path)?;
        }
    }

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
    let db = db?;
    match db.get(layout::FORMAT)? {
        None => drop(db.insert(layout::FORMAT, FORMAT)?),
        Some(format) if format == FORMAT => {}
        Some(_) => bail!("it was written by a newer Porchlight"),
    }
    db.flush()?;
    ["conf", "db", ".", ".."].iter().try_for_each(|name| sync(&folder.join(name)))?;
    let file = File::options().write(true).open(folder.join("db")).context("opening the data file")?;
    Ok((db, file, lock, reserve))
}
