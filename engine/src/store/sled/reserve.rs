//! Room that is kept back on the disk, so that a call for help can be stored when nothing else can.
//!
//! sled cannot be written again after one failed write, so it must never meet a full disk. Ordinary
//! commits are refused a little before that, and whatever must go through is given a piece of the reserve.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use fs4::FileExt;

const PIECE: u64 = 512 << 10;
const PIECES: u64 = 16;
/// With less free than this, the disk counts as full.
const FULL: u64 = 4 * PIECE;
/// No write begins with less, while a piece is left. sled grows by a segment of this size at a time.
const ENOUGH: u64 = 2 * PIECE;

pub(super) struct Reserve(PathBuf);

impl Reserve {
    pub(super) fn beside(store: &Path) -> io::Result<Self> {
        let folder = store.with_file_name("reserve");
        fs::create_dir_all(&folder)?;
        Ok(Self(folder))
    }

    fn free(&self) -> u64 {
        // A disk that cannot say is left to fail by itself.
        fs4::available_space(&self.0).unwrap_or(u64::MAX)
    }

    fn pieces(&self) -> impl Iterator<Item = PathBuf> {
        (0..PIECES).map(|piece| self.0.join(piece.to_string()))
    }

    pub(super) fn is_full(&self) -> bool {
        self.free() < FULL
    }

    /// Gives up only as much as the next write needs, since whatever filled the disk may take the rest.
    pub(super) fn make_room(&self) {
        for piece in self.pieces().take_while(|_| self.free() < ENOUGH) {
            drop(fs::remove_file(piece));
        }
    }

    /// Takes back what there is room for. Returns whether the reserve is whole.
    pub(super) fn refill(&self) -> bool {
        let is_held = |piece: &PathBuf| piece.metadata().is_ok_and(|file| file.len() == PIECE);
        let hold = |piece| self.free() >= 2 * FULL && File::create(piece).and_then(|file| file.allocate(PIECE)).is_ok();
        self.pieces().filter(|piece| !is_held(piece)).all(hold)
    }
}
