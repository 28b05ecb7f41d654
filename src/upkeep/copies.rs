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
        let at = |name: &str| format!("{folder}/{name}");
        let keys = Sha256::digest(fs::read(&backups.keys)?).to_vec();
        if keys != self.keys {
            off_box
                .put(&at(KEYS), engine.seal_keys(&backups.keys, off_box.get(&at(KEYS)).await?.as_deref()).await?)
                .await?;
            self.keys = keys;
        }
        if self.ledger.is_empty()
            && let Some(sent) = off_box.get(&at(LEDGER)).await?
        {
            engine.mend_ledger(&sent).await?;
        }
        // PostgreSQL keeps none.
        let ledger = fs::read(backups.data.join(LEDGER)).unwrap_or_default();
        let digest = Sha256::digest(&ledger).to_vec();
        if digest != self.ledger {
            off_box.put(&at(LEDGER), ledger).await?;
            self.ledger = digest;
        }
        // What is there may be the only way back from a loss, and must stay the newest.
        let is_wanted =
            |newest: &PathBuf| Some(newest) != self.backup.as_ref() && backups.keep > 0 && !engine.health().data_lost;
        let Some(newest) = backups.nightly().pop().filter(is_wanted) else { return Ok(()) };
        let (name, (_, mut there)) = (name_there(&newest), off_box.list(&folder).await?);
        there.retain(|name| is_nightly(name));
        if !there.contains(&name) {
            off_box.send(&at(&name), &newest).await?;
            for old in there.iter().rev().skip(backups.keep - 1) {
                off_box.remove(&at(old)).await?;
            }
        }
        // The place may have been emptied since they went.
        *self = Self { to: to.into(), backup: Some(newest), ..Self::default() };
        Ok(())
    }
}

/// With its position first, so that names are in order whatever the clock has said.
fn name_there(backup: &Path) -> String {
    name_of(backup).replacen('-', &format!("-{:020}-", Storage::position_of(backup)), 1)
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
            let Some(sealed) = off_box.get(&format!("{folder}/{KEYS}")).await? else { continue };
            let Ok(opened) = Storage::unseal_keys(&sealed, recovery_code) else { continue };
            fs::write(&keys, opened)?;
            fs::write(&ledger, off_box.get(&format!("{folder}/{LEDGER}")).await?.unwrap_or_default())?;
            let (_, files) = off_box.list(&folder).await?;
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

#[cfg(test)]
mod tests {
    use porchlight_engine::{Clock, NewHome, NewMember, Role, Timestamp};

    use super::*;

    struct Site(tempfile::TempDir);

    impl Site {
        fn path(&self, name: &str) -> PathBuf {
            self.0.path().join(name)
        }

        fn backups(&self) -> Backups {
            Backups {
                data: self.path("data"),
                folder: self.path("data/backups"),
                keys: self.path("data/keys.backup"),
                keep: 2,
            }
        }

        async fn start(&self, data: &str) -> Engine {
            let Backups { folder, keys, .. } = self.backups();
            let storage = Storage::folder(&self.path(data)).unwrap().mended(&folder, &keys);
            Engine::open(
                storage.await.unwrap(),
                Clock::simulated(Timestamp::from_millis(1_800_000_000_000)),
                Vec::new(),
            )
            .await
            .unwrap()
        }

        async fn round(&self, engine: &Engine) {
            self.backups().catch_up(engine).await.unwrap();
            Sent::default().catch_up(self.path("disk").to_str().unwrap(), &self.backups(), engine).await.unwrap();
        }

        async fn copies(&self, code: &str) -> Fetched {
            Fetched::find(self.path("disk").to_str().unwrap(), code, self.0.path()).await.unwrap()
        }

        /// Rose's home has been sent off the box, and Tom has since been removed from it.
        async fn new() -> (Self, String) {
            let site = Self(tempfile::tempdir().unwrap());
            fs::create_dir(site.path("disk")).unwrap();
            let engine = site.start("data").await;
            engine.pulse().await.unwrap();
            let home = engine.create_home(None, &NewHome::new("Rose")).await.unwrap();
            home.add_member(&NewMember { name: "Tom".into(), role: Role::Helper, level: None }).await.unwrap();
            site.round(&engine).await;
            home.remove_member("Tom").await.unwrap();
            site.round(&engine).await;
            (site, engine.recovery_code())
        }
    }

    #[tokio::test]
    async fn a_worn_card_takes_nothing_from_the_copies() {
        let (site, code) = Site::new().await;
        let keys = fs::read_dir(site.path("data/keys")).unwrap().map(|key| key.unwrap().path());
        let lost =
            keys.filter(|key| !key.ends_with("server.key")).chain([site.backups().keys, site.path("data/ledger")]);
        lost.for_each(|file| fs::remove_file(file).unwrap());
        let engine = site.start("data").await;
        site.round(&engine).await;
        engine.enter(None, Some("Rose")).await.unwrap();

        let (copies, new) = (site.copies(&code).await, Storage::folder(&site.path("new")).unwrap());
        new.restore_with(&copies.backup(&copies.backups[0]).await.unwrap(), &copies.keys, Some(&copies.ledger))
            .await
            .unwrap();
        drop(new);
        let rose = site.start("new").await.enter(None, Some("Rose")).await.unwrap();
        assert!(rose.remove_member("Tom").await.is_err(), "Tom is back");
    }

    #[tokio::test]
    async fn a_store_that_was_pieced_together_does_not_take_a_good_copys_place() {
        let (site, code) = Site::new().await;
        let good = site.copies(&code).await.backups;
        ["data/store", "data/backups"].iter().for_each(|folder| fs::remove_dir_all(site.path(folder)).unwrap());
        site.round(&site.start("data").await).await;
        assert_eq!(site.copies(&code).await.backups, good);
    }

    #[tokio::test]
    async fn a_backup_that_a_wrong_clock_dated_later_is_not_the_newest() {
        let (site, code) = Site::new().await;
        fs::rename(site.backups().nightly().remove(0), site.path("data/backups/nightly-2099-01-01.backup")).unwrap();
        site.round(&site.start("data").await).await;
        let copies = site.copies(&code).await.backups;
        assert!(
            copies.len() == 2 && copies[0] == name_there(&site.backups().nightly()[1]) && !copies[0].contains("2099-")
        );
    }
}
