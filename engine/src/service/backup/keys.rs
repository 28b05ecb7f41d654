//! The key backup. Invariant: a key leaves it only by erasure, so a lost key can be put back from it.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::file::{self, KEYS_FORMAT, Line, Writer};
use crate::{
    base::{
        HomeId,
        seal::{Key, Seal},
    },
    service::runtime::{Engine, SERVER_KEY},
    store::Storage,
};

/// No letter that is mistaken for a digit, and 32 of them, so that each is five bits.
const CODE_LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 24;

/// Follows the name of a key backup that another install wrote.
const SET_ASIDE: &str = "before-";

/// By name.
pub(super) type Keys = BTreeMap<String, Key>;

pub(super) fn homes(keys: &Keys) -> impl Iterator<Item = HomeId> {
    keys.keys().filter_map(|name| name.parse().ok())
}

fn key_in(line: Line) -> Result<Option<(String, Key)>> {
    let Line::Key { name, key } = line else { return Ok(None) };
    ensure!(name == SERVER_KEY || name.parse::<HomeId>().is_ok(), "the key backup holds a key of an unknown kind");
    Ok(Some((name, hex::FromHex::from_hex(key)?)))
}

pub(super) fn read(path: &Path) -> Result<Keys> {
    let mut lines = file::read(path)?;
    let is_of_keys = matches!(lines.next().transpose()?, Some(Line::PorchlightKeys { format: KEYS_FORMAT }));
    ensure!(is_of_keys, "{} is not a key backup", path.display());
    lines.filter_map(|line| line.and_then(key_in).transpose()).collect()
}

/// Whichever lines can be read, whatever the checksum says.
fn glean(text: &[u8]) -> Keys {
    text.split(|&byte| byte == b'\n').filter_map(|line| key_in(serde_json::from_slice(line).ok()?).ok()?).collect()
}

/// A damaged file may hold the last copy of a key, and is believed about no other.
pub(super) fn read_what_is_left(path: &Path, live: &Keys) -> Keys {
    read(path).unwrap_or_else(|_| {
        let gleaned = glean(&fs::read(path).unwrap_or_default()).into_iter();
        gleaned.map(|(name, key)| (name.clone(), live.get(&name).copied().unwrap_or(key))).collect()
    })
}

fn write(path: &Path, keys: &Keys) -> Result<()> {
    let mut writer = Writer::new(path)?;
    writer.write(&Line::PorchlightKeys { format: KEYS_FORMAT })?;
    keys.iter().try_for_each(|(name, key)| writer.write(&Line::Key { name: name.clone(), key: hex::encode(key) }))?;
    writer.finish(path)
}

/// A home may have been restored from one of them since.
fn erase_from_those_set_aside(path: &Path, erased: &[HomeId]) -> Result<()> {
    if erased.is_empty() {
        return Ok(());
    }
    let path = std::path::absolute(path)?;
    let prefix = path.with_added_extension(SET_ASIDE).display().to_string();
    for entry in fs::read_dir(path.with_file_name(""))? {
        let other = entry?.path();
        if other.display().to_string().starts_with(&prefix) {
            let mut keys = read_what_is_left(&other, &Keys::new());
            if erased.iter().filter_map(|home| keys.remove(&home.to_string())).count() > 0 {
                write(&other, &keys)?;
            }
        }
    }
    Ok(())
}

/// Any one key may be damaged, so any one that agrees will do.
pub(super) fn are_of_one_install(one: &Keys, other: &Keys) -> bool {
    one.iter().any(|(name, key)| other.get(name) == Some(key))
}

impl Storage {
    /// In place of any other of that name.
    pub(super) async fn set_key(&self, name: &str, key: Key) -> Result<()> {
        if !self.keys.create(name, key).await.is_ok_and(|standing| standing == key) {
            self.keys.destroy(name).await?;
            self.keys.create(name, key).await?;
        }
        Ok(())
    }

    /// Puts back those of the server's and its homes' keys that are lost or damaged. A saved key has a checksum, and so wins.
    pub(super) async fn put_back(&self, live: &Keys, saved: &Keys) -> Result<()> {
        for (name, &key) in saved.iter().filter(|(name, key)| live.get(*name) != Some(key)) {
            if name == SERVER_KEY || self.store.version(name.parse()?).await?.is_some() {
                tracing::warn!("the key {name} was lost or damaged, and is put back from the key backup");
                self.set_key(name, key).await?;
            }
        }
        Ok(())
    }
}

fn seal_of_code(code: &str) -> Seal {
    let code: String = code.chars().filter(char::is_ascii_alphanumeric).collect();
    // It has 120 random bits, so it needs no stretching.
    Seal::new(Seal::new([0; 32]).digest(&code.to_uppercase()))
}

impl Engine {
    /// Writes the keys that open data backups. If the file holds one that the store has lost, that is put back.
    pub async fn back_up_keys(&self, path: &Path) -> Result<()> {
        self.keep_keys(path, Keys::new()).await
    }

    async fn keep_keys(&self, path: &Path, sent: Keys) -> Result<()> {
        let (storage, live) = (&self.0.storage, self.0.storage.keys.all().await?);
        let mut old = read_what_is_left(path, &live);
        let is_ours = |key: &Key| Seal::new(*key).name("install") == self.0.seal.name("install");
        if !old.get(SERVER_KEY).is_none_or(is_ours) && homes(&std::mem::take(&mut old)).next().is_some() {
            fs::rename(path, path.with_added_extension(format!("{SET_ASIDE}{}", self.now().millis())))?;
        }
        let mut keys: Keys = live.clone().into_iter().chain(old).chain(sent).collect();
        let erased = self.erased_homes().await?;
        erased.iter().for_each(|home| _ = keys.remove(&home.to_string()));
        storage.put_back(&live, &keys).await?;
        if !read(path).is_ok_and(|saved| saved == keys) {
            write(path, &keys)?;
        }
        erase_from_those_set_aside(path, &erased)
    }

    /// What opens the keys that are sent off the box. It never changes, and a restore keeps it.
    #[doc(hidden)]
    pub fn recovery_code(&self) -> String {
        let letters = self.0.seal.digest("recovery code").map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)]));
        Vec::from_iter(letters[..CODE_LENGTH].chunks(4).map(String::from_iter)).join("-")
    }

    /// A key backup, sealed under the recovery code. This is a stored format. It first takes back any key that only the one it `replaces` has.
    #[doc(hidden)]
    pub async fn seal_keys(&self, key_backup: &Path, replaces: Option<&[u8]>) -> Result<Vec<u8>> {
        let code = self.recovery_code();
        let sent = replaces.and_then(|sealed| Storage::unseal_keys(sealed, &code).ok()).unwrap_or_default();
        self.keep_keys(key_backup, glean(sent.as_bytes())).await?;
        seal_of_code(&code).seal(b"keys", &fs::read_to_string(key_backup)?)
    }
}

impl Storage {
    /// The key backup that [`Engine::seal_keys`] sealed.
    #[doc(hidden)]
    pub fn unseal_keys(sealed: &[u8], recovery_code: &str) -> Result<String> {
        seal_of_code(recovery_code).open(b"keys", sealed).ok().context("the recovery code does not open these keys")
    }
}
