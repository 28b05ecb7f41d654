//! The store for one machine.

mod dedupe;
mod index;
mod layout;
mod open;
mod reserve;
mod writer;

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::{Context, Result, anyhow, ensure};
use async_trait::async_trait;
use index::Index;
use layout::{key, record_key};
pub use open::FolderInUse;
use parking_lot::{Mutex, MutexGuard, RwLock};
use reserve::Reserve;
use sled::Db;
use tokio::sync::{oneshot, watch};
use writer::{Job, Request};

use super::{Commit, Dump, Entry, Expect, Head, Log, Record, Row, Store, Sweep, Verdict};
use crate::base::{HomeId, Timestamp};

struct Shared {
    db: Db,
    index: Mutex<Index>,
    /// sled's scans are not snapshots, so one that must be whole keeps writes out.
    chunks: RwLock<()>,
    failure: watch::Sender<Option<String>>,
    reserve: Reserve,
    /// As of the last write or tick. Asking the disk at each commit would slow them all.
    was_full: AtomicBool,
}

impl Shared {
    fn index(&self) -> MutexGuard<'_, Index> {
        self.index.lock()
    }

    fn is_full(&self) -> bool {
        let is_full = self.reserve.is_full();
        self.was_full.store(is_full, Ordering::Relaxed);
        is_full
    }
}

pub(super) struct Sled {
    shared: Arc<Shared>,
    writer: Option<(mpsc::Sender<Request>, thread::JoinHandle<()>)>,
    _lock: std::fs::File,
}

impl Sled {
    pub(super) fn open(folder: &Path) -> Result<Self> {
        let opened = || {
            let (db, file, lock, reserve) = open::open(folder)?;
            let index = Mutex::new(Index::read(&db)?);
            let shared = Arc::new(Shared {
                db,
                index,
                chunks: RwLock::default(),
                failure: watch::Sender::new(None),
                was_full: reserve.is_full().into(),
                reserve,
            });
            let (requests, queue) = mpsc::channel();
            let for_writer = shared.clone();
            let thread =
                thread::Builder::new().name("store".into()).spawn(move || writer::run(&for_writer, &file, &queue))?;
            anyhow::Ok(Self { shared, writer: Some((requests, thread)), _lock: lock })
        };
        opened().with_context(|| format!("opening the store in {}", folder.display()))
    }

    async fn write(&self, job: Job) -> Result<Verdict> {
        let (reply, verdict) = oneshot::channel();
        if let Some((requests, _)) = &self.writer {
            // If the writer has stopped, so has `reply`.
            drop(requests.send((job, reply)));
        }
        verdict.await.map_err(|_| self.db().err().unwrap_or_else(|| anyhow!("the store's writer has stopped")))
    }

    fn db(&self) -> Result<&Db> {
        match &*self.shared.failure.borrow() {
            Some(cause) => Err(anyhow!("the store cannot be written: {cause}")),
            None => Ok(&self.shared.db),
        }
    }

    fn head(&self, home: HomeId) -> Option<Head> {
        self.shared.index().homes.get(&home).map(|known| known.head)
    }
}

impl Drop for Sled {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.writer.take() {
            drop(requests);
            drop(thread.join());
        }
    }
}

#[async_trait]
impl Store for Sled {
    async fn commit(&self, commit: Commit) -> Result<Verdict> {
        let is_full = || self.shared.was_full.load(Ordering::Relaxed) && self.shared.is_full();
        ensure!(commit.is_vital || !is_full(), "the disk is full, so only calls for help are stored. Free some room");
        self.write(Job::Commit(commit)).await
    }

    async fn version(&self, home: HomeId) -> Result<Option<u64>> {
        self.db()?;
        Ok(self.head(home).map(|head| head.version))
    }

    async fn changes(&self, home: HomeId, after: u64) -> Result<Option<(Head, Vec<Record>)>> {
        let (db, Some(head)) = (self.db()?, self.head(home)) else { return Ok(None) };
        let care = record_key(home, Log::Care, 0, after + 1)..record_key(home, Log::Care, 1, 0);
        let signals = record_key(home, Log::Signals, head.signals_from, 0)..record_key(home, Log::Audit, 0, 0);
        let mut records = layout::records(db.range(care))?;
        records.extend(layout::records(db.range(signals))?);
        records.retain(|record| record.version > after && record.version <= head.version);
        records.sort_by_key(|record| (record.version, record.log));
        Ok(Some((head, records)))
    }

    async fn audit(&self, home: HomeId, before: u64, most: usize) -> Result<Vec<Record>> {
        let (db, synced) = (self.db()?, self.head(home).unwrap_or_default().version);
        let key = |version| record_key(home, Log::Audit, 0, version);
        let end = key(before.min(synced + 1));
        let keys = db.range(key(0)..end.clone()).keys().rev();
        let firsts = keys.filter(|key| key.as_ref().map_or(true, |key| key.ends_with(&[0, 0]))).take(most);
        let Some(start) = firsts.last().transpose()? else { return Ok(Vec::new()) };
        Ok(layout::records(db.range(start.to_vec()..end))?.into_iter().rev().collect())
    }

    async fn claimants(&self, prefix: &str) -> Result<Vec<HomeId>> {
        let homes = self.db()?.scan_prefix(layout::claimant_key(prefix)).values();
        homes.map(|home| layout::bytes(&home?, 0).map(HomeId)).collect()
    }

    async fn homes(&self) -> Result<Vec<HomeId>> {
        let mut homes: Vec<_> = self.shared.index().homes.keys().copied().collect();
        homes.sort();
        Ok(homes)
    }

    async fn due_homes(&self, now: Timestamp) -> Result<Vec<HomeId>> {
        self.db()?;
        Ok(self.shared.index().due_homes.iter().take_while(|(due, _)| *due <= now).map(|(_, home)| *home).collect())
    }

    async fn next_due(&self) -> Result<Option<Timestamp>> {
        let index = self.shared.index();
        Ok(index.due_homes.first().map(|home| home.0).into_iter().chain(index.due_rows.first().map(|row| row.0)).min())
    }

    /// Leases are held in memory: if this process dies, no other can be holding one.
    async fn lease(&self, now: Timestamp, until: Timestamp, most: usize) -> Result<Vec<(HomeId, Row)>> {
        let (db, mut index) = (self.db()?, self.shared.index());
        let due: Vec<_> = index.due_rows.iter().take_while(|row| row.0 <= now).take(most).copied().collect();
        due.iter().for_each(|&(_, home, id)| index.set_row(home, id, Some(until)));
        drop(index);
        due.iter()
            .flat_map(|&(_, home, id)| db.scan_prefix(key(layout::ROWS, home, &id.to_be_bytes())))
            .map(layout::row)
            .collect()
    }

    async fn rows(&self, home: HomeId) -> Result<Vec<Row>> {
        self.db()?.scan_prefix(key(layout::ROWS, home, &[])).map(|pair| Ok(layout::row(pair)?.1)).collect()
    }

    async fn expire(&self, home: HomeId, signals_before: u32, dedupe_keys_before: u32) -> Result<()> {
        self.write(Job::Expire { home, signals_before, dedupe_keys_before }).await.map(drop)
    }

    /// Whole only while nothing commits to this home, which the engine sees to.
    async fn dump(&self, home: HomeId) -> Result<Option<Dump>> {
        let (db, Some(head)) = (self.db()?, self.head(home)) else { return Ok(None) };
        let scan = |table| db.scan_prefix(key(table, home, &[]));
        let mut records = layout::records(scan(layout::RECORDS))?;
        records.retain(|record| record.version <= head.version);
        let dedupe_keys = dedupe::read(db, home)?;
        let claims = scan(layout::CLAIMS).keys().map(|key| Ok(String::from_utf8(key?[layout::PREFIX..].to_vec())?));
        let claims = claims.collect::<Result<_>>()?;
        Ok(Some(Dump { home, head, records, dedupe_keys, claims, rows: self.rows(home).await? }))
    }

    async fn restore(&self, dump: Dump) -> Result<()> {
        self.write(Job::Restore(dump)).await.map(drop)
    }

    async fn delete(&self, home: HomeId) -> Result<()> {
        self.write(Job::Delete(home)).await.map(drop)
    }

    async fn entry(&self, name: &str) -> Result<Option<Entry>> {
        let _whole = self.shared.chunks.read();
        Ok(layout::entries(self.db()?, &layout::entry_key(name))?.pop())
    }

    async fn entries(&self, prefix: &str) -> Result<Vec<Entry>> {
        let _whole = self.shared.chunks.read();
        layout::entries(self.db()?, &layout::entry_prefix(prefix))
    }

    async fn put(&self, entry: Entry, expect: Expect) -> Result<bool> {
        Ok(self.write(Job::Put(entry, expect)).await? == Verdict::Committed)
    }

    async fn sweep(&self, sweep: Sweep) -> Result<()> {
        self.write(Job::Sweep(sweep)).await.map(drop)
    }

    fn is_full(&self) -> bool {
        self.shared.is_full()
    }

    async fn failure(&self) -> String {
        let mut failure = self.shared.failure.subscribe();
        failure.wait_for(Option::is_some).await.ok().and_then(|cause| cause.clone()).unwrap_or_default()
    }
}
