//! Room on the disk. Old backups are given up before the watch is.

use std::{fs, os::unix::fs::MetadataExt, path::Path};

use super::backups::Backups;

const MIB: u64 = 1 << 20;
/// Porchlight alone would take months to fill this, and a system's logs some days.
const LOW: u64 = 100 * MIB;
/// With less, all but the newest backup may go. It is twice what the store keeps in reserve.
const TIGHT: u64 = 16 * MIB;
/// With less, the store is about to refuse signals.
const DESPERATE: u64 = 4 * MIB;

/// A disk that cannot say is left to fail by itself.
pub(super) fn free(path: &Path) -> u64 {
    fs4::available_space(path).unwrap_or(u64::MAX)
}

pub(super) fn are_on_one_disk(one: &Path, other: &Path) -> bool {
    one.metadata().and_then(|one| Ok(one.dev() == other.metadata()?.dev())).unwrap_or(false)
}

/// About as much as the next will take.
fn backup_size(backups: &Backups) -> u64 {
    backups.nightly().last().and_then(|newest| newest.metadata().ok()).map_or(0, |file| file.len())
}

pub(super) fn is_low(backups: &Backups) -> bool {
    free(&backups.data) < LOW + 2 * backup_size(backups)
}

/// Removes the oldest until `wanted` is free, and leaves `keep`.
fn give_up_backups(backups: &Backups, wanted: u64, keep: usize) {
    let all = backups.nightly();
    for old in all.iter().take(all.len().saturating_sub(keep)).take_while(|_| free(&backups.folder) < wanted) {
        tracing::warn!("the disk is nearly full, so {} is removed", old.display());
        drop(fs::remove_file(old));
    }
}

pub(super) fn is_enough_for_a_backup(backups: &Backups) -> bool {
    give_up_backups(backups, TIGHT + backup_size(backups), 1);
    free(&backups.folder) >= DESPERATE + backup_size(backups)
}

/// The newest backup is spared at the start, when a damaged store may be about to need it.
pub(crate) fn make(backups: &Backups, is_starting: bool) {
    if free(&backups.data) >= TIGHT {
        return;
    }
    let is_shared = are_on_one_disk(&backups.data, &backups.folder);
    if is_shared {
        give_up_backups(backups, TIGHT, 1);
    }
    if !is_starting && free(&backups.data) < DESPERATE {
        drop(fs::remove_dir_all(backups.data.join("damaged")));
        give_up_backups(backups, if is_shared { DESPERATE } else { 0 }, 0);
    }
}
