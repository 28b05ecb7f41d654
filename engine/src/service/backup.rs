//! Backups, in one format for both stores: lines of JSON, then their SHA-256.
//!
//! A data backup holds only sealed bytes. A key backup opens them, and is kept apart and briefly,
//! so that an erased home cannot come back. Both are stored formats.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{BufRead, BufReader, BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::runtime::{Engine, RESTORING, SERVER_KEY};
use crate::{
    base::{
        HomeId,
        seal::{Key, Seal},
    },
    store::{Dump, Entry, Expect, Storage, Sweep},
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    /// `install` tells which key backup opens it.
    PorchlightData {
        format: u32,
        install: String,
    },
    PorchlightKeys {
        format: u32,
    },
    Home(Dump),
    Entry(Entry),
    Key {
        name: String,
        key: String,
    },
    Sha256(String),
}

/// What a restore brought back.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Restored {
    pub homes: usize,
    /// Homes left out because the key backup has no key for them: they have been erased.
    pub keyless_homes: usize,
}

/// A private file that takes its name only once it is whole.
struct Writer {
    file: BufWriter<NamedTempFile>,
    sum: Sha256,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

impl Writer {
    fn new(path: &Path) -> Result<Self> {
        let file = NamedTempFile::new_in(folder_of(path))
            .with_context(|| format!("writing in {}", folder_of(path).display()))?;
        Ok(Self { file: BufWriter::new(file), sum: Sha256::new() })
    }

    fn write(&mut self, line: &Line) -> Result<()> {
        let text = serde_json::to_vec(line)?;
        self.sum.update(&text);
        self.file.write_all(&text)?;
        Ok(self.file.write_all(b"\n")?)
    }

    fn finish(mut self, path: &Path) -> Result<()> {
        self.write(&Line::Sha256(hex::encode(self.sum.clone().finalize())))?;
        let file = self.file.into_inner()?;
        file.as_file().sync_all()?;
        file.persist(path).with_context(|| format!("writing {}", path.display()))?;
        Ok(File::open(folder_of(path))?.sync_all()?)
    }
}

/// The lines of a backup whose checksum holds.
fn read(path: &Path) -> Result<impl Iterator<Item = Result<Line>>> {
    let lines = || {
        File::open(path).map(|file| BufReader::new(file).lines()).with_context(|| format!("reading {}", path.display()))
    };
    let (mut sum, mut last) = (Sha256::new(), String::new());
    for line in lines()? {
        sum.update(std::mem::replace(&mut last, line.with_context(|| format!("{} is not a backup", path.display()))?));
    }
    let is_whole =
        matches!(serde_json::from_str(&last), Ok(Line::Sha256(given)) if given == hex::encode(sum.finalize()));
    ensure!(is_whole, "{} is not a whole backup: its checksum is missing or wrong", path.display());
    Ok(lines()?.map(|line| serde_json::from_str(&line?).context("the backup was written by a newer Porchlight")))
}

impl Engine {
    /// Writes a data backup while serving. Each home is saved as of one moment.
    pub async fn back_up(&self, path: &Path) -> Result<usize> {
        let mut writer = Writer::new(path)?;
        writer.write(&Line::PorchlightData { format: FORMAT, install: self.0.seal.name("install") })?;
        let mut homes = 0;
        for id in self.store().homes().await? {
            let dump = {
                let _still = self.lock(id).await;
                self.store().dump(id).await?
            };
            homes += usize::from(dump.is_some());
            dump.map_or(Ok(()), |dump| writer.write(&Line::Home(dump)))?;
            tokio::task::yield_now().await;
        }
        self.store().entries("").await?.into_iter().try_for_each(|entry| writer.write(&Line::Entry(entry)))?;
        writer.finish(path).map(|()| homes)
    }

    /// Writes the keys that open data backups.
    pub async fn back_up_keys(&self, path: &Path) -> Result<()> {
        let (keys, mut writer) = (&self.0.storage.keys, Writer::new(path)?);
        writer.write(&Line::PorchlightKeys { format: FORMAT })?;
        let erased = self.erased_homes().await?;
        for name in
            keys.names().await?.into_iter().filter(|name| !name.parse().is_ok_and(|home| erased.contains(&home)))
        {
            if let Some(key) = keys.get(&name).await? {
                writer.write(&Line::Key { name, key: hex::encode(key) })?;
            }
        }
        writer.finish(path)
    }
}

fn read_keys(path: &Path) -> Result<BTreeMap<String, Key>> {
    let mut lines = read(path)?;
    ensure!(
        matches!(lines.next().transpose()?, Some(Line::PorchlightKeys { format: FORMAT })),
        "{} is not a key backup",
        path.display()
    );
    let mut keys = BTreeMap::new();
    for line in lines {
        if let Line::Key { name, key } = line? {
            ensure!(
                name == SERVER_KEY || name.parse::<HomeId>().is_ok(),
                "the key backup holds a key of an unknown kind"
            );
            keys.insert(name, hex::FromHex::from_hex(key)?);
        }
    }
    Ok(keys)
}

impl Storage {
    /// Fills an empty store from a data backup and a key backup. Both are checked first.
    pub async fn restore(&self, data: &Path, keys: &Path) -> Result<Restored> {
        let (mut lines, keys) = (read(data)?, read_keys(keys)?);
        let Some(Line::PorchlightData { format: FORMAT, install }) = lines.next().transpose()? else {
            bail!("{} is not a data backup that this Porchlight can read", data.display());
        };
        let server = keys.get(SERVER_KEY).filter(|&&key| Seal::new(key).name("install") == install);
        let server = *server.context("the key backup comes from another install than the data backup")?;
        let (store, resuming) = (&self.store, self.store.entry(RESTORING).await?.is_some());
        ensure!(
            resuming || store.homes().await?.is_empty(),
            "this store already holds a home. Restore into an empty one"
        );

        let mark = Entry { name: RESTORING.into(), owner: None, expires: None, sealed: Vec::new() };
        store.put(mark, Expect::Anything).await?;
        for old in store.entries("").await?.into_iter().filter(|old| old.name != RESTORING) {
            store.sweep(Sweep::Named(old.name)).await?;
        }
        if self.keys.create(SERVER_KEY, server).await? != server {
            self.keys.destroy(SERVER_KEY).await?;
            self.keys.create(SERVER_KEY, server).await?;
        }
        let (mut restored, mut keyless) = (Restored::default(), Vec::new());
        for line in lines {
            match line? {
                Line::Home(dump) => match keys.get_key_value(&dump.home.to_string()) {
                    Some((name, key)) => {
                        self.keys.create(name, *key).await?;
                        store.delete(dump.home).await?;
                        store.restore(dump).await?;
                        restored.homes += 1;
                    }
                    None => keyless.push(Some(dump.home.to_string())),
                },
                Line::Entry(entry) if !keyless.contains(&entry.owner) => _ = store.put(entry, Expect::Anything).await?,
                _ => {}
            }
        }
        store.sweep(Sweep::Named(RESTORING.into())).await?;
        Ok(Restored { keyless_homes: keyless.len(), ..restored })
    }
}
