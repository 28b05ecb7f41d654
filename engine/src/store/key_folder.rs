//! Keys as small private files.

use std::{
    collections::BTreeMap,
    fs::{self, DirBuilder, File},
    io::{ErrorKind, Write},
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use async_trait::async_trait;
use tokio::task::spawn_blocking;

use super::KeyStore;
use crate::base::seal::Key;

const EXTENSION: &str = ".key";

/// Creates a folder, and any above it, that only this user can enter.
pub fn private_folder(path: &Path) -> Result<()> {
    let created = DirBuilder::new().recursive(true).mode(0o700).create(path);
    created.with_context(|| format!("creating the folder {}", path.display()))
}

pub(super) fn sync(path: &Path) -> Result<()> {
    File::open(path).and_then(|file| file.sync_all()).with_context(|| format!("syncing {}", path.display()))
}

pub(super) fn read_key(path: &Path) -> Result<Option<Key>> {
    let text = match fs::read_to_string(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.with_context(|| format!("reading {}", path.display()))?,
    };
    let key = hex::FromHex::from_hex(text.trim());
    key.map(Some).with_context(|| format!("{} is not a key of 64 hex digits", path.display()))
}

/// Of two processes that race, both end up with the winner's key.
pub(super) fn create_key(path: &Path, key: Key) -> Result<Key> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let write = || {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(draft, "{}", hex::encode(key))?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(path) {
            Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => Err(refused.error),
            _ => Ok(()),
        }
    };
    write().with_context(|| format!("writing {}", path.display()))?;
    sync(folder)?;
    read_key(path)?.context("a key vanished as it was written")
}

pub(super) struct KeyFolder(PathBuf);

impl KeyFolder {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        private_folder(folder)?;
        sync(&folder.join(".."))?;
        Ok(Self(folder.to_owned()))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.join(format!("{name}{EXTENSION}"))
    }
}

#[async_trait]
impl KeyStore for KeyFolder {
    async fn get(&self, name: &str) -> Result<Option<Key>> {
        read_key(&self.path(name))
    }

    async fn create(&self, name: &str, key: Key) -> Result<Key> {
        private_folder(&self.0)?;
        let path = self.path(name);
        spawn_blocking(move || create_key(&path, key)).await?
    }

    async fn destroy(&self, name: &str) -> Result<()> {
        let (path, folder) = (self.path(name), self.0.clone());
        let destroy = move || {
            // Where the file system writes in place, this leaves nothing in the freed block.
            match File::options().write(true).open(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
                file => file.and_then(|mut file| file.write_all(&[b'0'; 64]).and_then(|()| file.sync_all()))?,
            }
            fs::remove_file(&path)?;
            sync(&folder)
        };
        spawn_blocking(destroy).await?.context("destroying a key")
    }

    async fn all(&self) -> Result<BTreeMap<String, Key>> {
        let files = match fs::read_dir(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(BTreeMap::new()),
            files => files?.map(|entry| Ok(entry?.file_name())).collect::<Result<Vec<_>>>()?,
        };
        let mut keys = BTreeMap::new();
        for name in files.iter().filter_map(|file| file.to_str()?.strip_suffix(EXTENSION)) {
            // One that cannot be read for now is not a lost one.
            match fs::read(self.path(name)) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                text => keys.extend(hex::FromHex::from_hex(text?.trim_ascii()).ok().map(|key| (name.to_owned(), key))),
            }
        }
        Ok(keys)
    }
}
