//! Backups, in one format for both stores, and the way back from them.
//!
//! A data backup holds only sealed bytes. A key backup opens them, and is kept apart and briefly,
//! so that an erased home cannot come back.

mod file;
mod keys;
mod mend;
mod restore;

use std::path::Path;

use anyhow::Result;
use file::{Header, Line, Writer};
pub(crate) use mend::LOSS;
pub use mend::Loss;
pub use restore::{NotEmpty, Restored};

use super::runtime::{Engine, pulse};
use crate::{
    base::{HomeId, seal::Seal},
    store::{Dump, PAGE, START, Storage, Store, ledger},
};

/// Writes a store out. Each home is saved as of the moment at which `outline` gives it.
async fn save<F>(store: &dyn Store, seal: &Seal, path: &Path, outline: impl Fn(HomeId) -> F) -> Result<usize>
where
    F: Future<Output = Result<Option<Dump>>>,
{
    let (mut writer, mut homes) = (Writer::new(path)?, 0);
    let (position, at) = (store.position(), pulse::last(store, seal).await?);
    writer.write(&Line::PorchlightData(Header {
        format: file::FORMAT,
        install: seal.name("install"),
        position,
        at,
    }))?;
    for id in store.homes().await? {
        let Some(outline) = outline(id).await? else { continue };
        // Records never change, so the home is free meanwhile.
        let mut after = Some(START);
        while let Some(cursor) = after {
            let mut records = store.records(id, cursor, PAGE).await?;
            after = records.get(PAGE - 1).map(|last| last.cursor());
            records.retain(|record| record.version <= outline.head.version);
            writer.write(&Line::Records(records))?;
            tokio::task::yield_now().await;
        }
        writer.write(&Line::Home(outline))?;
        homes += 1;
    }
    let mut after = Some(String::new());
    while let Some(name) = after {
        let entries = store.entries_after(&name, PAGE).await?;
        after = entries.get(PAGE - 1).map(|last| last.name.clone());
        entries.into_iter().try_for_each(|entry| writer.write(&Line::Entry(entry)))?;
    }
    writer.finish(path).map(|()| homes)
}

impl Engine {
    /// Writes a data backup while serving. Each home is saved as of one moment.
    pub async fn back_up(&self, path: &Path) -> Result<usize> {
        let outline = |id| async move {
            let _still = self.lock(id).await;
            self.store().outline(id).await
        };
        let homes = save(self.store(), &self.0.seal, path, outline).await?;
        self.store().tidy_ledger(Vec::new()).await.map(|()| homes)
    }

    /// Takes back whatever the ledger has lost of a copy that was made of it.
    #[doc(hidden)]
    pub async fn mend_ledger(&self, copy: &[u8]) -> Result<()> {
        self.store().tidy_ledger(ledger::lines_in(copy)).await
    }
}

impl Storage {
    /// Of one install's backups, a later one has a higher position, whatever the clock said. 0 if it has none.
    #[doc(hidden)]
    pub fn position_of(backup: &Path) -> u64 {
        file::header(backup).ok().and_then(|header| header.position).unwrap_or(0)
    }
}
