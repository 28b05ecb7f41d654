//! Nightly backups, and the one key backup that opens them.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use porchlight_engine::{Engine, Storage, Zone, private_folder};
use time::Duration;

use super::room;
use crate::settings::Settings;

/// A night's backup falls due at this hour, UTC.
const HOUR: i64 = 3;

#[derive(Clone)]
pub(crate) struct Backups {
    pub(crate) data: PathBuf,
    pub(crate) folder: PathBuf,
    pub(crate) keys: PathBuf,
    /// With 0, none is made.
    pub(crate) keep: usize,
}

pub(super) fn is_nightly(name: &str) -> bool {
    name.starts_with("nightly-") && name.ends_with(".backup")
}

pub(super) fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

impl Backups {
    pub(crate) fn of(settings: &Settings) -> Result<Self> {
        let (data, given) = (settings.place.folder()?, settings.backups.clone());
        let (folder, keys) =
            (given.backups.unwrap_or(data.join("backups")), given.key_backup.unwrap_or(data.join("porchlight.keys")));
        Ok(Self { data, folder, keys, keep: given.keep_backups })
    }

    /// Oldest first.
    pub(super) fn nightly(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| is_nightly(name_of(path))).collect();
        paths.sort_by_cached_key(|path| (Storage::position_of(path), path.clone()));
        paths
    }

    /// Brings the keys up to date, and makes last night's backup unless it exists.
    pub(super) async fn catch_up(&self, engine: &Engine) -> Result<()> {
        // With backups off, one from before must still lose an erased home's key.
        if self.keep > 0 || self.keys.exists() {
            engine.back_up_keys(&self.keys).await?;
        }
        let night = Zone::default().local(engine.now() - Duration::hours(HOUR)).date();
        let path = self.folder.join(format!("nightly-{night}.backup"));
        if self.keep == 0 || path.exists() || !engine.has_homes().await? {
            return Ok(());
        }
        private_folder(&self.folder)?;
        ensure!(room::is_enough_for_a_backup(self), "there is no room for it in {}", self.folder.display());
        engine.back_up(&path).await?;
        let mut others = self.nightly();
        others.retain(|other| *other != path);
        Ok(others.iter().rev().skip(self.keep - 1).try_for_each(fs::remove_file)?)
    }
}

#[cfg(test)]
mod tests {
    use porchlight_engine::{Clock, NewHome, Timestamp};

    use super::*;

    #[tokio::test]
    async fn old_nights_go_and_an_erased_home_does_not_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let clock = Clock::simulated(Timestamp::from(time::macros::datetime!(2026-11-10 12:00 UTC)));
        let engine = Engine::open(Storage::folder(&path("data")).unwrap(), clock, Vec::new()).await.unwrap();
        let nightly = Backups { data: path("data"), folder: path("backups"), keys: path("keys"), keep: 2 };
        engine.create_home(None, &NewHome::new("Rose")).await.unwrap();
        let leaving = engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
        for _ in 0..3 {
            engine.pass(Duration::DAY).await.unwrap();
            nightly.catch_up(&engine).await.unwrap();
        }
        leaving.erase_now().await.unwrap();
        engine.pass(Duration::HOUR).await.unwrap();
        nightly.catch_up(&engine).await.unwrap();

        assert_eq!(fs::read_dir(path("backups")).unwrap().count(), 2);
        let storage = Storage::folder(&path("new")).unwrap();
        let restored = storage.restore(&path("backups/nightly-2026-11-12.backup"), &path("keys")).await.unwrap();
        assert_eq!((restored.homes, restored.keyless_homes), (1, 1));
    }
}
