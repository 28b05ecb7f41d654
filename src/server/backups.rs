//! Nightly backups, and the one key backup that opens them.

use std::{fs, path::PathBuf, sync::Mutex};

use anyhow::Result;
use porchlight_engine::{Engine, Zone, private_folder};
use time::Duration;

use crate::settings::{KEY_BACKUP, Settings};

/// A night's backup falls due at this hour, UTC.
const HOUR: i64 = 3;

pub(crate) struct Nightly {
    folder: PathBuf,
    keys: PathBuf,
    keep: usize,
    /// How many homes had been erased when this process last wrote the keys.
    erased: Mutex<Option<usize>>,
}

impl Nightly {
    /// `None` if they are switched off.
    pub(super) fn new(settings: &Settings) -> Result<Option<Self>> {
        let (data, given) = (settings.place.folder()?, settings.backups.clone());
        let (folder, keys) =
            (given.backups.unwrap_or(data.join("backups")), given.key_backup.unwrap_or(data.join(KEY_BACKUP)));
        Ok((given.keep_backups > 0).then_some(Self {
            folder,
            keys,
            keep: given.keep_backups,
            erased: Mutex::default(),
        }))
    }

    /// Makes last night's backup unless it exists, and rewrites the keys after it or after any erasure.
    pub(super) async fn catch_up(&self, engine: &Engine) -> Result<()> {
        let night = Zone::default().local(engine.now() - Duration::hours(HOUR)).date();
        let path = self.folder.join(format!("nightly-{night}.backup"));
        let (is_due, erased) = (!path.exists(), Some(engine.erased_homes().await?.len()));
        if is_due {
            private_folder(&self.folder)?;
            engine.back_up(&path).await?;
            self.rotate()?;
        }
        if is_due || self.erased.lock().is_ok_and(|seen| *seen != erased) {
            engine.back_up_keys(&self.keys).await?;
            self.erased.lock().into_iter().for_each(|mut seen| *seen = erased);
        }
        Ok(())
    }

    fn rotate(&self) -> Result<()> {
        let names = fs::read_dir(&self.folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        let mut names: Vec<_> =
            names.filter(|name| name.starts_with("nightly-") && name.ends_with(".backup")).collect();
        names.sort();
        Ok(names.iter().rev().skip(self.keep).try_for_each(|name| fs::remove_file(self.folder.join(name)))?)
    }
}

#[cfg(test)]
mod tests {
    use porchlight_engine::{Clock, NewHome, Storage, Timestamp};

    use super::*;

    #[tokio::test]
    async fn old_nights_go_and_an_erased_home_does_not_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let clock = Clock::simulated(Timestamp::from(time::macros::datetime!(2026-11-10 12:00 UTC)));
        let engine = Engine::open(Storage::folder(&path("data")).unwrap(), clock, Vec::new()).await.unwrap();
        let nightly = Nightly { folder: path("backups"), keys: path("keys"), keep: 2, erased: Mutex::default() };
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
