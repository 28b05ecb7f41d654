//! Durable storage. A store sees only sealed bytes, opaque ids and deadlines.
//!
//! Invariant: when a write returns, it is on disk, whole. `contract.rs` holds both stores to this
//! and to everything else that the engine relies on.

#[cfg(test)]
mod contract;
mod key_folder;
pub(crate) mod ledger;
mod postgres;
mod sled;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use async_trait::async_trait;
pub use key_folder::private_folder;
use serde::{Deserialize, Serialize};
use serde_with::{As, base64::Base64};

pub use self::sled::FolderInUse;
pub(crate) use self::sled::aside;
use crate::base::seal::Key;
use crate::base::{HomeId, Timestamp};

/// In the data folder.
pub(crate) const STORE: &str = "store";
pub(crate) const KEYS: &str = "keys";
pub(crate) const MARK: &str = "mark";
pub(crate) const LEDGER: &str = "ledger";
/// This entry stands in a store that has taken a damaged one's place, until it is filled. It holds that one's position.
pub(crate) const DAMAGED: &str = "damaged";
/// This entry stands while a restore is under way.
pub(crate) const RESTORING: &str = "restoring";
/// The records that are read at a time, so that memory does not grow with a home's years.
pub(crate) const PAGE: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Log {
    Care,
    Signals,
    Audit,
}

impl Log {
    pub(crate) const ALL: [Self; 3] = [Self::Care, Self::Signals, Self::Audit];
}

/// What one commit added to one log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) log: Log,
    pub(crate) version: u64,
    /// The day under which a signal is filed, and with which it expires. 0 in the other logs.
    pub(crate) day: u32,
    #[serde(with = "As::<Base64>")]
    pub(crate) sealed: Vec<u8>,
}

/// A record's log, day and version, by which a home's records are in order.
pub(crate) type Cursor = (Log, u32, u64);
pub(crate) const START: Cursor = (Log::Care, 0, 0);

impl Record {
    pub(crate) fn cursor(&self) -> Cursor {
        (self.log, self.day, self.version)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Head {
    /// The number of commits so far.
    pub(crate) version: u64,
    /// A store may wake a home before this, and never after.
    pub(crate) due: Option<Timestamp>,
    /// Signals filed before this day are not needed to rebuild the home.
    pub(crate) signals_from: u32,
}

/// A row of the outbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub(crate) id: u64,
    pub(crate) due: Timestamp,
    #[serde(with = "As::<Base64>")]
    pub(crate) sealed: Vec<u8>,
}

pub(crate) type DedupeKey = [u8; 12];

/// One atomic change to a home. It succeeds only if the home is at `head.version - 1`.
#[derive(Clone, Debug)]
pub(crate) struct Commit {
    pub(crate) home: HomeId,
    pub(crate) head: Head,
    /// Today, with which the dedupe keys expire.
    pub(crate) day: u32,
    pub(crate) records: Vec<Record>,
    /// The part of its care record that goes in the ledger too.
    pub(crate) decisions: Option<Record>,
    /// New or changed rows.
    pub(crate) rows: Vec<Row>,
    pub(crate) settled: Vec<u64>,
    pub(crate) dedupe_keys: Vec<DedupeKey>,
    pub(crate) claimed: Vec<String>,
    pub(crate) released: Vec<String>,
    /// It must go through even if the store [is full](Store::is_full).
    pub(crate) is_vital: bool,
}

/// Unless it is `Committed`, nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Committed,
    Conflict,
    Duplicate,
    ClaimTaken,
}

/// All that a store holds of one home, at one version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dump {
    pub(crate) home: HomeId,
    pub(crate) head: Head,
    pub(crate) records: Vec<Record>,
    pub(crate) rows: Vec<Row>,
    #[serde(with = "As::<Vec<(Base64, serde_with::Same)>>")]
    pub(crate) dedupe_keys: Vec<(DedupeKey, u32)>,
    pub(crate) claims: Vec<String>,
}

impl Dump {
    pub(crate) fn empty(home: HomeId) -> Self {
        Self {
            home,
            head: Head::default(),
            records: Vec::new(),
            rows: Vec::new(),
            dedupe_keys: Vec::new(),
            claims: Vec::new(),
        }
    }
}

/// A value outside any log: a credential, say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// The home or person with whom it goes.
    pub(crate) owner: Option<String>,
    pub(crate) expires: Option<Timestamp>,
    #[serde(with = "As::<Base64>")]
    pub(crate) sealed: Vec<u8>,
}

/// What must be there for an entry to be written.
#[derive(Clone, Debug)]
pub(crate) enum Expect {
    Anything,
    Nothing,
    Sealed(Vec<u8>),
}

#[derive(Clone, Debug)]
pub(crate) enum Sweep {
    Named(String),
    OwnedBy(String),
    ExpiredBy(Timestamp),
}

pub(crate) type Heard = Box<dyn Fn(Option<HomeId>) + Send + Sync>;

#[async_trait]
pub(crate) trait Store: Send + Sync {
    async fn commit(&self, commit: Commit) -> Result<Verdict>;
    async fn version(&self, home: HomeId) -> Result<Option<u64>>;
    /// The care records, and the signals still needed, that came after a version: in order of
    /// version, care first. Of care records, only the first `most`.
    async fn changes(&self, home: HomeId, after: u64, most: usize) -> Result<Option<(Head, Vec<Record>)>>;
    /// Audit records before a version, newest first.
    async fn audit(&self, home: HomeId, before: u64, most: usize) -> Result<Vec<Record>>;
    /// The homes that hold a claim beginning with `prefix`.
    async fn claimants(&self, prefix: &str) -> Result<Vec<HomeId>>;
    /// The home that holds this very claim, where no claim begins with another.
    async fn claimant(&self, claim: &str) -> Result<Option<HomeId>> {
        Ok(self.claimants(claim).await?.pop())
    }
    async fn homes(&self) -> Result<Vec<HomeId>>;
    async fn due_homes(&self, now: Timestamp) -> Result<Vec<HomeId>>;
    /// The earliest deadline of any home or row.
    async fn next_due(&self) -> Result<Option<Timestamp>>;
    /// Hands out due rows, oldest first, and hides them from everyone until `until`.
    async fn lease(&self, now: Timestamp, until: Timestamp, most: usize) -> Result<Vec<(HomeId, Row)>>;
    async fn rows(&self, home: HomeId) -> Result<Vec<Row>>;
    /// A dedupe key may also go with the signals that it came with.
    async fn expire(&self, home: HomeId, signals_before: u32, dedupe_keys_before: u32) -> Result<()>;
    /// A dump without its records.
    async fn outline(&self, home: HomeId) -> Result<Option<Dump>>;
    /// The next records of all three logs. Some may be later than any outline.
    async fn records(&self, home: HomeId, after: Cursor, most: usize) -> Result<Vec<Record>>;

    async fn dump(&self, home: HomeId) -> Result<Option<Dump>> {
        let Some(outline) = self.outline(home).await? else { return Ok(None) };
        let mut records = self.records(home, START, i32::MAX as usize).await?;
        records.retain(|record| record.version <= outline.head.version);
        Ok(Some(Dump { records, ..outline }))
    }

    /// Adds a home that is not there.
    async fn restore(&self, dump: Dump) -> Result<()>;
    async fn delete(&self, home: HomeId) -> Result<()>;

    async fn entry(&self, name: &str) -> Result<Option<Entry>>;
    /// In order of name.
    async fn entries(&self, prefix: &str) -> Result<Vec<Entry>>;
    /// The next in order of name.
    async fn entries_after(&self, name: &str, most: usize) -> Result<Vec<Entry>>;
    /// `false` if the expectation did not hold.
    async fn put(&self, entry: Entry, expect: Expect) -> Result<bool>;
    async fn sweep(&self, sweep: Sweep) -> Result<()>;

    /// How far its writes have come, if it keeps a [ledger].
    fn position(&self) -> Option<u64> {
        None
    }

    /// Goes on from a restored store's position, with its ledger.
    async fn resume(&self, _position: u64, _ledger: Vec<ledger::Line>) -> Result<()> {
        Ok(())
    }

    /// Drops what later lines have replaced, and takes back what only a copy of it has.
    async fn tidy_ledger(&self, _copy: Vec<ledger::Line>) -> Result<()> {
        Ok(())
    }

    /// Notes that the server is running, more cheaply than an entry could. A store that has no such way does nothing.
    async fn beat(&self, _at: Timestamp) -> Result<()> {
        Ok(())
    }

    fn last_beat(&self) -> Option<Timestamp> {
        None
    }

    /// Tells the other processes that something of this home has changed.
    fn announce(&self, _home: HomeId) {}

    async fn finish_announcing(&self) -> Result<()> {
        Ok(())
    }

    /// Calls `heard` with each home that another process announces, or with none if any may have been missed.
    fn listen(&self, _heard: Heard) {}

    /// Whether so little room is left that only vital commits are taken.
    fn is_full(&self) -> bool {
        false
    }

    /// Resolves, with the cause, if the store can never be written again by this process.
    async fn failure(&self) -> String {
        std::future::pending().await
    }
}

/// Keys are kept apart from the data, so that destroying one erases a home from every copy.
#[async_trait]
pub(crate) trait KeyStore: Send + Sync {
    async fn get(&self, name: &str) -> Result<Option<Key>>;
    /// Keeps `key` unless the name has one already, and returns whichever stands.
    async fn create(&self, name: &str, key: Key) -> Result<Key>;
    async fn destroy(&self, name: &str) -> Result<()>;
    /// Those that can be read.
    async fn all(&self) -> Result<BTreeMap<String, Key>>;
}

/// An open store and its key store.
#[derive(Clone)]
pub struct Storage {
    pub(crate) store: Arc<dyn Store>,
    pub(crate) keys: Arc<dyn KeyStore>,
    /// `None` with PostgreSQL.
    pub(crate) folder: Option<PathBuf>,
}

impl Storage {
    /// sled in `folder/store`, with keys in `folder/keys`. A damaged store is set aside, and no engine
    /// opens the empty one in its place until that has been restored.
    ///
    /// # Errors
    /// [`FolderInUse`] if another process has it open.
    pub fn folder(folder: &Path) -> Result<Self> {
        let has_keys = std::fs::read_dir(folder.join(KEYS)).is_ok_and(|mut keys| keys.next().is_some());
        let store = Arc::new(sled::Sled::open(folder, has_keys)?);
        Ok(Self {
            store,
            keys: Arc::new(key_folder::KeyFolder::open(&folder.join(KEYS))?),
            folder: Some(folder.into()),
        })
    }

    /// What is left of the store that was last set aside, if that adds up. A power cut just after it was leaves an empty one above it.
    pub(crate) fn remains(&self) -> Option<Arc<dyn Store>> {
        let data = self.folder.as_ref()?;
        let opened = aside::latest_first(data).take(2).map(|aside| sled::Sled::remains(data, &aside));
        let warn = |fault: &anyhow::Error| tracing::warn!("nothing is taken from a damaged store: {fault:#}");
        Some(Arc::new(opened.into_iter().find_map(|remains| remains.inspect_err(warn).ok())?))
    }

    /// PostgreSQL, migrated if need be. Keys go in a schema of their own, in `keys_url` if it is
    /// given, wrapped by the key in `master_key_file`. That file is created for a new database.
    pub async fn postgres(url: &str, keys_url: Option<&str>, master_key_file: &Path) -> Result<Self> {
        let store = Arc::new(postgres::Postgres::open(url).await?);
        let keys = postgres::WrappedKeys::open(keys_url.unwrap_or(url), master_key_file).await?;
        Ok(Self { store, keys: Arc::new(keys), folder: None })
    }
}
