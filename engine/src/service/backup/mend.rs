//! Coming back by itself from a lost key or a damaged store. A box that refuses to start watches nobody.

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{
    file,
    keys::{self, Keys},
    restore::Source,
};
use crate::{
    base::{Timestamp, seal::Seal},
    service::runtime::{Engine, SERVER_KEY, entries::place, erase, pulse},
    store::{Entry, Expect, KEYS, LEDGER, MARK, STORE, Storage, aside, ledger},
};

pub(crate) const LOSS: &str = "server/loss";

/// What came of the last damage. This is a stored format.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// When the server had last been running, if that is known.
    pub at: Option<Timestamp>,
    /// Those that could not be brought back, and that nobody is watching.
    pub missing_homes: usize,
    /// A home or a part of the ledger is missing, or no backup would open, and the operator has not yet said that they know.
    pub is_open: bool,
}

/// The newest first.
fn backups_in(folder: &Path) -> Vec<(Option<u64>, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let paths = paths.filter(|path| path.extension().is_some_and(|ending| ending == "backup"));
    let mut found: Vec<_> = paths.filter_map(|path| Some((file::header(&path).ok()?, path))).collect();
    found.sort_by_cached_key(|(header, path)| {
        Reverse((header.position, header.at, path.metadata().and_then(|file| file.modified()).ok()))
    });
    found.into_iter().map(|(header, path)| (header.position, path)).collect()
}

impl Storage {
    pub(super) async fn loss(&self, keys: &Keys) -> Result<Option<Loss>> {
        let stored = self.store.entry(LOSS).await?.zip(keys.get(SERVER_KEY));
        Ok(stored.and_then(|(entry, &key)| Seal::new(key).open(LOSS.as_bytes(), &entry.sealed).ok()))
    }

    async fn note_loss(&self, seal: &Seal, loss: Loss) -> Result<()> {
        let entry = Entry { name: LOSS.into(), owner: None, expires: None, sealed: seal.seal(LOSS.as_bytes(), &loss)? };
        self.store.put(entry, Expect::Anything).await.map(drop)
    }

    /// Puts lost keys back from the key backup, and fills a damaged store from what is left of it, the backups
    /// in a folder, and the ledger. A sound store is left as it is.
    #[doc(hidden)]
    pub async fn mended(self, backups: &Path, key_backup: &Path) -> Result<Self> {
        let (live, homes) = (self.keys.all().await?, self.store.homes().await?);
        let saved = keys::read_what_is_left(key_backup, &live);
        let has_lost_all = !live.contains_key(SERVER_KEY) && homes.is_empty() && keys::homes(&saved).next().is_some();
        let is_ours = has_lost_all
            || keys::are_of_one_install(&live, &saved)
            || keys::homes(&saved).any(|home| homes.binary_search(&home).is_ok());
        let saved = if is_ours { saved } else { Keys::new() };
        let keys: Keys = live.clone().into_iter().chain(saved.clone()).collect();
        let is_damaged = has_lost_all || self.damaged_at().await?.is_some();
        let seal = keys.get(SERVER_KEY).copied().map(Seal::new);
        match seal {
            Some(seal) if is_damaged => self.come_back(backups, &keys, &seal).await?,
            Some(seal) if pulse::opens_with(&*self.store, &seal).await? => self.put_back(&live, &saved).await?,
            None if !is_damaged && homes.is_empty() && self.store.entries("").await?.is_empty() => {}
            _ => return self.start_afresh(homes.len().max(keys::homes(&keys).count())).await,
        }
        Ok(self)
    }

    /// Nothing can be read without the server's key. All is kept, in case that is found.
    async fn start_afresh(self, missing_homes: usize) -> Result<Self> {
        // Other servers may have the key that this one lacks.
        let Some(folder) = self.folder.clone() else { return Ok(self) };
        drop(self);
        let aside = aside::set_aside(&folder, &[KEYS, LEDGER, MARK, STORE])?;
        tracing::error!("the server's key is lost, and no key backup has it. Its data is kept in {}", aside.display());
        let storage = Self::folder(&folder)?;
        let seal = Seal::new(storage.keys.create(SERVER_KEY, rand::random()).await?);
        storage.note_loss(&seal, Loss { at: None, missing_homes, is_open: true }).await.map(|()| storage)
    }

    /// As a backup, so that there is one way back.
    async fn save_remains(&self, seal: &Seal) -> Option<(Option<u64>, tempfile::TempPath)> {
        let (remains, path) =
            (self.remains()?, tempfile::NamedTempFile::new_in(self.folder.as_ref()?).ok()?.into_temp_path());
        super::save(&*remains, seal, &path, |home| remains.outline(home)).await.ok()?;
        Some((remains.position(), path))
    }

    async fn come_back(&self, backups: &Path, keys: &Keys, seal: &Seal) -> Result<()> {
        let ledger =
            self.folder.as_ref().map(|folder| ledger::read(&folder.join(LEDGER))).transpose()?.unwrap_or_default();
        let (mut sources, remains) = (backups_in(backups), self.save_remains(seal).await);
        let is_ours = |path: &Path| file::header(path).is_ok_and(|header| header.install == seal.name("install"));
        let has_a_backup = sources.iter().any(|(_, path)| is_ours(path) && file::read(path).is_ok());
        if let Some((position, path)) = &remains {
            // With no position, it cannot be known how much of it has gone.
            let place = sources.iter().take_while(|(other, _)| other > position || *position == Some(0)).count();
            sources.insert(place, (*position, path.to_path_buf()));
        }
        let reached = self.damaged_at().await?.filter(|&reached| reached > 0);
        let (mut is_whole, mut lacks_decisions) = (false, false);
        for source in sources.iter().map(Some).chain([None]) {
            let data = source.map(|(_, path)| path.as_path());
            match self.fill(Source { data, keys, ledger: ledger.clone() }).await {
                Err(fault) if source.is_some() => tracing::error!("a backup does not open: {fault:#}"),
                filled => {
                    let restored = filled?;
                    tracing::warn!("homes brought back: {}", restored.homes);
                    lacks_decisions = restored.lacks_decisions;
                    is_whole = reached.is_some() && source.is_some_and(|(position, _)| *position >= reached);
                    break;
                }
            }
        }
        let (homes, erased) = (self.store.homes().await?, erase::erased(&*self.store).await?);
        let missing_homes = keys::homes(keys).filter(|home| !homes.contains(home) && !erased.contains(home)).count();
        if !is_whole {
            let is_open = missing_homes > 0 || !has_a_backup || lacks_decisions;
            self.note_loss(seal, Loss { at: self.store.last_beat(), missing_homes, is_open }).await?;
        }
        self.finish_filling().await
    }
}

#[doc(hidden)]
impl Engine {
    pub async fn loss(&self) -> Result<Option<Loss>> {
        let loss = self.get::<Loss>(LOSS).await?;
        self.note_loss(loss.is_some_and(|loss| loss.is_open));
        Ok(loss)
    }

    /// The operator knows of the loss, so the server may call itself well again.
    pub async fn accept_loss(&self) -> Result<()> {
        if let Some(loss) = self.loss().await? {
            self.set(place(LOSS), &Loss { is_open: false, ..loss }).await?;
        }
        self.loss().await.map(drop)
    }
}
