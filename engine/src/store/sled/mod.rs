//! The store for one machine.

pub(crate) mod aside;
mod dedupe;
mod index;
mod layout;
mod open;
mod reserve;
mod rewrite;
mod tally;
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
use index::{Index, Known};
use layout::{key, record_key};
pub use open::FolderInUse;
use open::{Damage, Whole, is_damage};
use parking_lot::{Mutex, MutexGuard, RwLock};
use reserve::Reserve;
use sled::Db;
use tally::{Batch, Mark, Tally};
use tokio::sync::{oneshot, watch};
use writer::{Files, Job, Request};

use super::{
    Commit, Cursor, DAMAGED, Dump, Entry, Expect, Head, LEDGER, Log, MARK, Record, Row, STORE, Store, Sweep, Verdict,
    ledger::{Change, Ledger, Line},
};
use crate::base::{HomeId, Timestamp};

struct Shared {
    /// Only the writer replaces it.
    db: RwLock<Arc<Db>>,
    index: Mutex<Index>,
    /// sled's scans are not snapshots, so one that must be whole keeps writes out.
    chunks: RwLock<()>,
    failure: watch::Sender<Option<String>>,
    reserve: Reserve,
    /// As of the last write or tick. Asking the disk at each commit would slow them all.
    was_full: AtomicBool,
}

impl Shared {
    fn db(&self) -> Arc<Db> {
        self.db.read().clone()
    }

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

/// The store, unless it is damaged or has lost what the mark says that it held.
fn open_sound(folder: &Path, mark: Tally, was_used: bool) -> Result<Whole> {
    let whole = open::open(folder)?;
    ensure!(!(whole.is_new && was_used), Damage("it is empty, and its keys show that it was not"));
    ensure!(whole.tally.position >= mark.position, Damage("its latest writes have gone"));
    Ok(whole)
}

impl Sled {
    /// A damaged store is set aside, for an empty one that holds [`DAMAGED`]. `was_used` if there are keys for it.
    pub(super) fn open(data: &Path, was_used: bool) -> Result<Self> {
        let folder = data.join(STORE);
        let opened = || {
            let mut lock = open::lock(&folder)?;
            // Opening writes too.
            let reserve = Reserve::beside(&folder)?;
            reserve.make_room();
            let (mark, mut first) = (Mark::open(&data.join(MARK))?, Batch::default());
            let (mut marked, (mut ledger, reached)) =
                (mark.read().unwrap_or_default(), Ledger::open(&data.join(LEDGER))?);
            marked.position = marked.position.max(reached.unwrap_or(0));
            let mut whole = match open_sound(&folder, marked, was_used) {
                Err(fault) if is_damage(&fault) => {
                    let aside = aside::set_aside(data, &[STORE])?;
                    tracing::error!("the store is damaged, and is kept in {}: {fault:#}", aside.display());
                    lock = open::lock(&folder)?;
                    // Without the mark, it is not known how far it had come.
                    let sealed = mark.read().map_or(0, |_| marked.position).to_be_bytes().into();
                    layout::put_entry(&mut first, &Entry { name: DAMAGED.into(), owner: None, expires: None, sealed })?;
                    let mut empty = open::open(&folder)?;
                    empty.tally.position = marked.position;
                    empty
                }
                whole => whole?,
            };
            if marked.position == whole.tally.position && marked.beat > Timestamp::default() {
                whole.tally.beat = marked.beat;
            }
            if reached.is_none() && whole.tally.position > 0 {
                tracing::error!("the ledger was lost, so a backup from before now may undo what was decided since");
                ledger.append(&[Line { position: whole.tally.position, change: Change::Gap }])?;
            }
            let files =
                Files { data: whole.begin(&folder, first)?, fresh_size: 0, folder: folder.clone(), mark, ledger };
            let (mut sled, (requests, queue)) = (Self::reading(whole, reserve, lock), mpsc::channel());
            let shared = sled.shared.clone();
            let thread =
                thread::Builder::new().name("store".into()).spawn(move || writer::run(&shared, files, &queue))?;
            sled.writer = Some((requests, thread));
            anyhow::Ok(sled)
        };
        opened().with_context(|| format!("opening the store in {}", folder.display()))
    }

    /// A store that was set aside, for reading, if what is left of it adds up.
    pub(super) fn remains(data: &Path, aside: &Path) -> Result<Self> {
        let folder = aside.join(STORE);
        ensure!(folder.exists(), "it has been removed");
        let lock = open::lock(&folder)?;
        // sled makes these again from its log.
        let whole = open::open(&folder).or_else(|_| {
            open::remove_files(&folder, |name, _| name == "conf" || name.starts_with("snap."))?;
            open::open(&folder)
        })?;
        ensure!(!whole.is_new, "it is empty");
        Ok(Self::reading(whole, Reserve::beside(&data.join(STORE))?, lock))
    }

    fn reading(Whole { db, tally, mut index, .. }: Whole, reserve: Reserve, lock: std::fs::File) -> Self {
        index.tally = tally;
        let (index, chunks, failure) = (Mutex::new(index), RwLock::default(), watch::Sender::new(None));
        let shared =
            Shared { db: Arc::new(db).into(), index, chunks, failure, was_full: reserve.is_full().into(), reserve };
        Self { shared: Arc::new(shared), writer: None, _lock: lock }
    }

    /// Damage that a read meets ends the process, so that the next start mends it.
    fn read<T>(&self, read: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        read(&*self.db()?).inspect_err(|fault| {
            if is_damage(fault) {
                self.shared.failure.send_replace(Some(format!("it is damaged: {fault:#}")));
            }
        })
    }

    async fn write(&self, job: Job) -> Result<Verdict> {
        let (reply, verdict) = oneshot::channel();
        if let Some((requests, _)) = &self.writer {
            // If the writer has stopped, so has `reply`.
            drop(requests.send((job, reply)));
        }
        verdict.await.map_err(|_| self.db().err().unwrap_or_else(|| anyhow!("the store's writer has stopped")))
    }

    fn db(&self) -> Result<Arc<Db>> {
        match &*self.shared.failure.borrow() {
            Some(cause) => Err(anyhow!("the store cannot be written: {cause}")),
            None => Ok(self.shared.db()),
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

    async fn changes(&self, home: HomeId, after: u64, most: usize) -> Result<Option<(Head, Vec<Record>)>> {
        self.read(|db| {
            let Some(head) = self.head(home) else { return Ok(None) };
            let care = record_key(home, Log::Care, 0, after + 1)..record_key(home, Log::Care, 1, 0);
            let signals = record_key(home, Log::Signals, head.signals_from, 0)..record_key(home, Log::Audit, 0, 0);
            let mut records = layout::records(db, care, most)?;
            records.extend(layout::records(db, signals, usize::MAX)?);
            records.retain(|record| record.version > after && record.version <= head.version);
            records.sort_by_key(|record| (record.version, record.log));
            Ok(Some((head, records)))
        })
    }

    async fn audit(&self, home: HomeId, before: u64, most: usize) -> Result<Vec<Record>> {
        let synced = self.head(home).unwrap_or_default().version;
        let key = |version| record_key(home, Log::Audit, 0, version);
        let end = key(before.min(synced + 1));
        self.read(|db| {
            let keys = db.range(key(0)..end.clone()).keys().rev();
            let firsts = keys.filter(|key| key.as_ref().map_or(true, |key| key.ends_with(&[0, 0]))).take(most);
            let Some(start) = firsts.last().transpose()? else { return Ok(Vec::new()) };
            Ok(layout::records(db, start.to_vec()..end, usize::MAX)?.into_iter().rev().collect())
        })
    }

    async fn records(&self, home: HomeId, (log, day, version): Cursor, most: usize) -> Result<Vec<Record>> {
        let rest = record_key(home, log, day, version + 1)..record_key(home, Log::Audit, 1, 0);
        let _whole = self.shared.chunks.read();
        self.read(|db| layout::records(db, rest, most))
    }

    async fn claimants(&self, prefix: &str) -> Result<Vec<HomeId>> {
        let homes = self.db()?.scan_prefix(layout::claimant_key(prefix)).values();
        homes.map(|home| layout::bytes(&home?, 0).map(HomeId)).collect()
    }

    async fn claimant(&self, claim: &str) -> Result<Option<HomeId>> {
        self.db()?.get(layout::claimant_key(claim))?.map(|home| layout::bytes(&home, 0).map(HomeId)).transpose()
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
    async fn outline(&self, home: HomeId) -> Result<Option<Dump>> {
        let known = self.shared.index().homes.get(&home).copied();
        let (db, Some(Known { head, stored })) = (self.db()?, known) else { return Ok(None) };
        let scan = |table| db.scan_prefix(key(table, home, &[]));
        let dedupe_keys = dedupe::read(&db, home, stored.dedupe_from)?;
        let claims = scan(layout::CLAIMS).keys().map(|key| Ok(String::from_utf8(key?[layout::PREFIX..].to_vec())?));
        let claims = claims.collect::<Result<_>>()?;
        Ok(Some(Dump { home, head, records: Vec::new(), dedupe_keys, claims, rows: self.rows(home).await? }))
    }

    async fn restore(&self, dump: Dump) -> Result<()> {
        self.write(Job::Restore(dump)).await.map(drop)
    }

    async fn delete(&self, home: HomeId) -> Result<()> {
        self.write(Job::Delete(home)).await.map(drop)
    }

    async fn entry(&self, name: &str) -> Result<Option<Entry>> {
        let _whole = self.shared.chunks.read();
        Ok(self.read(|db| layout::entries(db, &layout::entry_key(name)))?.pop())
    }

    async fn entries(&self, prefix: &str) -> Result<Vec<Entry>> {
        let _whole = self.shared.chunks.read();
        self.read(|db| layout::entries(db, &layout::entry_prefix(prefix)))
    }

    async fn entries_after(&self, name: &str, most: usize) -> Result<Vec<Entry>> {
        let _whole = self.shared.chunks.read();
        self.read(|db| layout::entries_after(db, name, most))
    }

    async fn put(&self, entry: Entry, expect: Expect) -> Result<bool> {
        Ok(self.write(Job::Put(entry, expect)).await? == Verdict::Committed)
    }

    async fn sweep(&self, sweep: Sweep) -> Result<()> {
        self.write(Job::Sweep(sweep)).await.map(drop)
    }

    fn position(&self) -> Option<u64> {
        Some(self.shared.index().tally.position)
    }

    async fn resume(&self, position: u64, ledger: Vec<Line>) -> Result<()> {
        self.write(Job::Resume { position, ledger }).await.map(drop)
    }

    async fn tidy_ledger(&self, copy: Vec<Line>) -> Result<()> {
        self.write(Job::TidyLedger(copy)).await.map(drop)
    }

    async fn beat(&self, at: Timestamp) -> Result<()> {
        self.write(Job::Beat(at)).await.map(drop)
    }

    fn last_beat(&self) -> Option<Timestamp> {
        Some(self.shared.index().tally.beat).filter(|at| *at > Timestamp::default())
    }

    fn is_full(&self) -> bool {
        self.shared.is_full()
    }

    async fn failure(&self) -> String {
        let mut failure = self.shared.failure.subscribe();
        failure.wait_for(Option::is_some).await.ok().and_then(|cause| cause.clone()).unwrap_or_default()
    }
}
