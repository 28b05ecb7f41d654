//! Copies off the box. The names are a stored format.
//!
//! Each install has a folder of its own there, so a new box cannot write over the copies of the one that it replaces.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use porchlight_connectors::off_box::OffBox;
use porchlight_engine::{Engine, Storage};
use sha2::{Digest, Sha256};

use super::backups::{Backups, is_nightly, name_of};

const FOLDER: &str = "porchlight-";
/// Sealed under the recovery code. There is only ever one, so an erasure reaches it.
const KEYS: &str = "keys.sealed";
const LEDGER: &str = "ledger";

/// What this process has sent, and to where.
#[derive(Default)]
pub(super) struct Sent {
    to: String,
    keys: Vec<u8>,
    ledger: Vec<u8>,
    backup: Option<PathBuf>,
}

impl Sent {
    /// The keys go first, so that nothing holds up an erasure.
    pub(super) async fn catch_up(&mut self, to: &str, backups: &Backups, engine: &Engine) -> Result<()> {
        if self.to != to {
            *self = Self { to: to.into(), ..Self::default() };
        }
        let (off_box, folder) = (OffBox::new(to)?, format!("{FOLDER}{:.12}", engine.own_name("copies")));
        let keys = Sha256::digest(fs::read(&backups.keys)?).to_vec();
        if keys != self.keys {
            off_box.put(&format!("{folder}/{KEYS}"), engine.seal_keys(&backups.keys)?).await?;
            self.keys = keys;
        }
        // PostgreSQL keeps none.
        let ledger = fs::read(backups.data.join(LEDGER)).unwrap_or_default();
        let digest = Sha256::digest(&ledger).to_vec();
        if digest != self.ledger {
            off_box.put(&format!("{folder}/{LEDGER}"), ledger).await?;
            self.ledger = digest;
        }
        let Some(newest) = backups.nightly().pop().filter(|newest| Some(newest) != self.backup.as_ref()) else {
            return Ok(());
        };
        let (_, mut there) = off_box.list(&folder).await?;
        there.retain(|name| is_nightly(name));
        if !there.iter().any(|name| name == name_of(&newest)) {
            off_box.send(&format!("{folder}/{}", name_of(&newest)), &newest).await?;
            for old in there.iter().rev().skip(backups.keep - 1) {
                off_box.remove(&format!("{folder}/{old}")).await?;
            }
        }
        // The place may have been emptied since they went.
        *self = Self { to: to.into(), backup: Some(newest), ..Self::default() };
        Ok(())
    }
}

/// An install's copies, with its keys and its ledger fetched to a scratch folder.
pub(crate) struct Fetched {
    off_box: OffBox,
    folder: String,
    pub(crate) keys: PathBuf,
    pub(crate) ledger: PathBuf,
    /// Newest first.
    pub(crate) backups: Vec<String>,
}

impl Fetched {
    /// Those of the install that the code belongs to.
    pub(crate) async fn find(from: &str, recovery_code: &str, scratch: &Path) -> Result<Self> {
        let (off_box, keys, ledger) = (OffBox::new(from)?, scratch.join("keys"), scratch.join(LEDGER));
        let (mut folders, _) = off_box.list("").await?;
        folders.retain(|folder| folder.starts_with(FOLDER));
        folders.first().context("there are no copies there. Give the same place as backup-to")?;
        for folder in folders {
            let (_, files) = off_box.list(&folder).await?;
            if !files.iter().any(|name| name == KEYS) {
                continue;
            }
            off_box.fetch(&format!("{folder}/{KEYS}"), &keys).await?;
            let Ok(opened) = Storage::unseal_keys(&fs::read(&keys)?, recovery_code) else { continue };
            fs::write(&keys, opened)?;
            if files.iter().any(|name| name == LEDGER) {
                off_box.fetch(&format!("{folder}/{LEDGER}"), &ledger).await?;
            }
            let backups = files.into_iter().rev().filter(|name| is_nightly(name)).collect();
            return Ok(Self { off_box, folder, keys, ledger, backups });
        }
        bail!("that recovery code opens none of the copies there")
    }

    pub(crate) async fn backup(&self, name: &str) -> Result<PathBuf> {
        let path = self.keys.with_file_name("backup");
        self.off_box.fetch(&format!("{}/{name}", self.folder), &path).await.map(|()| path)
    }
}
