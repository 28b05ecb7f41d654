//! Keys in a schema of their own, wrapped by a master key that the database never sees.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, bail};
use async_trait::async_trait;

use super::connect::Database;
use crate::{
    base::seal::{Key, Seal},
    store::{KeyStore, key_folder},
};

const STEPS: &[&str] = &["create table porchlight_keys.keys (name text primary key, wrapped bytea not null)"];

pub(in crate::store) struct WrappedKeys {
    database: Database,
    master: Seal,
}

impl WrappedKeys {
    pub(in crate::store) async fn open(url: &str, master_key_file: &Path) -> Result<Self> {
        let database = Database::connect(url, 4)?;
        database.migrate("porchlight_keys", STEPS).await?;
        let is_new = database.query("select from porchlight_keys.keys limit 1", &[]).await?.is_empty();
        let master = match key_folder::read_key(master_key_file)? {
            Some(master) => master,
            None if is_new => key_folder::create_key(master_key_file, rand::random())?,
            None => bail!(
                "this database has a master key already. Copy it from another node to {}",
                master_key_file.display()
            ),
        };
        Ok(Self { database, master: Seal::new(master) })
    }

    fn unwrap(&self, name: &str, wrapped: &[u8]) -> Result<Key> {
        self.master
            .open(name.as_bytes(), wrapped)
            .context("the master key is not the one that this database was set up with")
    }
}

#[async_trait]
impl KeyStore for WrappedKeys {
    async fn get(&self, name: &str) -> Result<Option<Key>> {
        let rows = self.database.query("select wrapped from porchlight_keys.keys where name = $1", &[&name]).await?;
        rows.first().map(|row| self.unwrap(name, row.get(0))).transpose()
    }

    async fn create(&self, name: &str, key: Key) -> Result<Key> {
        let sql = "insert into porchlight_keys.keys values ($1, $2) on conflict do nothing";
        self.database.query(sql, &[&name, &self.master.seal(name.as_bytes(), &key)?]).await?;
        self.get(name).await?.context("a key vanished as it was written")
    }

    async fn destroy(&self, name: &str) -> Result<()> {
        self.database.query("delete from porchlight_keys.keys where name = $1", &[&name]).await?;
        // A deleted row stays in the table's file until that is rewritten.
        self.database.query("vacuum full porchlight_keys.keys", &[]).await.map(drop)
    }

    async fn all(&self) -> Result<BTreeMap<String, Key>> {
        let rows = self.database.query("select name, wrapped from porchlight_keys.keys", &[]).await?;
        let keys = rows.iter().map(|row| Ok((row.get(0), self.unwrap(row.get(0), row.get(1))?)));
        keys.collect()
    }
}
