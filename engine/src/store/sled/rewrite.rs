//! Taking back the room of what has expired. sled's file only grows, so now and then it is written afresh.
//!
//! Writes wait meanwhile. One rename puts the new file in place, so a power cut leaves one or the other.

use std::{
    fs::{self, File},
    path::Path,
    sync::Arc,
};

use anyhow::{Result, ensure};
use sled::Db;

use super::{Shared, layout, open, tally::Tally, writer::Files};
use crate::store::key_folder::sync;

const SLACK: u64 = 8 << 20;
/// A larger store would keep a call for help waiting. One home comes to a quarter of this in ten years.
const LARGEST: u64 = 128 << 20;

fn copy(db: &Db, tally: Tally, to: &Path) -> Result<()> {
    let new = open::open_db(to)?;
    for pair in layout::scan(db, db.iter()) {
        let (key, value) = pair?;
        new.insert(key, value)?;
    }
    new.flush()?;
    ensure!(Tally::count(&new)?.is_some_and(|copied| copied.sum == tally.sum), "the copy does not add up");
    ensure!(fs::read_dir(to.join("blobs"))?.next().is_none(), "the copy is in more than one file");
    sync(&to.join("db"))
}

/// An error is one after which the store cannot go on.
pub(super) fn if_wasteful(shared: &Shared, files: &mut Files) -> Result<()> {
    let (tally, folder) = (shared.index().tally, &files.folder);
    // A fresh file takes nearly three times what it holds.
    let enough = (tally.size * 7 / 2).max(files.fresh_size * 5 / 4) + SLACK;
    let draft = folder.with_extension("new");
    drop(fs::remove_dir_all(&draft));
    let has_room = || fs4::available_space(folder).is_ok_and(|free| free > enough);
    if files.data.metadata()?.len() <= enough || tally.size > LARGEST || !has_room() {
        return Ok(());
    }
    fs::create_dir(&draft)?;
    if let Err(fault) = copy(&shared.db(), tally, &draft) {
        tracing::warn!("the store could not be made smaller: {fault:#}");
        return Ok(fs::remove_dir_all(&draft)?);
    }
    open::remove_files(folder, |name, _| name.starts_with("snap."))?;
    sync(folder)?;
    fs::rename(draft.join("db"), folder.join("db"))?;
    sync(folder)?;
    *shared.db.write() = Arc::new(open::open_db(folder)?);
    files.data = File::options().write(true).open(folder.join("db"))?;
    files.fresh_size = files.data.metadata()?.len();
    Ok(fs::remove_dir_all(&draft)?)
}
