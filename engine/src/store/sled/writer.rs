//! The one thread that writes. Whatever is waiting shares one sync.

use std::{
    collections::HashMap,
    fs::File,
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

use anyhow::Result;
use sled::Db;
use tokio::sync::oneshot;

use super::{
    Shared,
    dedupe::{Fingerprints, KEYS_A_NAME},
    index::Known,
    layout::{self, StoredHead, key},
    rewrite,
    tally::{Batch, Mark, Tally},
};
use crate::{
    base::{HomeId, Timestamp},
    store::{
        Commit, Dump, Entry, Expect, Log, PAGE, RESTORING, Record, Sweep, Verdict,
        ledger::{self, Change, Ledger, Line},
    },
};

const LARGEST_GROUP: usize = 512;
/// After a group of this size more are on their way, and a short wait spares them a sync of their own.
const BUSY: std::ops::Range<usize> = 8..LARGEST_GROUP;
const GATHER: Duration = Duration::from_micros(350);

pub(super) enum Job {
    Commit(Commit),
    Expire { home: HomeId, signals_before: u32, dedupe_keys_before: u32 },
    Restore(Dump),
    Delete(HomeId),
    Put(Entry, Expect),
    Sweep(Sweep),
    Beat(Timestamp),
    TidyLedger(Vec<Line>),
    Resume { position: u64, ledger: Vec<Line> },
}

pub(super) type Request = (Job, oneshot::Sender<Verdict>);

/// The data file, and what is kept of it outside sled.
pub(super) struct Files {
    pub(super) folder: PathBuf,
    pub(super) data: File,
    /// Its size when this process last wrote it afresh.
    pub(super) fresh_size: u64,
    pub(super) mark: Mark,
    pub(super) ledger: Ledger,
}

/// Runs until the store is dropped or a write fails. A failed write stays readable in sled's
/// memory, so after one nothing may be answered at all.
pub(super) fn run(shared: &Arc<Shared>, mut files: Files, requests: &mpsc::Receiver<Request>) {
    let mut fingerprints = Fingerprints::default();
    let (mut is_busy, mut has_reserve) = (false, false);
    while let Ok(first) = requests.recv() {
        if is_busy {
            thread::sleep(GATHER);
        }
        let (jobs, replies): (Vec<_>, Vec<_>) =
            [first].into_iter().chain(requests.try_iter()).take(LARGEST_GROUP).unzip();
        is_busy = BUSY.contains(&jobs.len());
        if shared.is_full() {
            shared.reserve.make_room();
            has_reserve = false;
        } else if !has_reserve {
            has_reserve = shared.reserve.refill();
        }
        let (mut tally, db) = (shared.index().tally, shared.db());
        let has_expired = jobs.iter().any(|job| matches!(job, Job::Expire { .. }));
        tally.position += 1;
        let group = Group {
            shared,
            db: &db,
            files: &mut files,
            fingerprints: &mut fingerprints,
            batch: Batch::default(),
            tally,
            has_written: false,
            lines: Vec::new(),
            homes: HashMap::new(),
            rows: Vec::new(),
        };
        let answer =
            |verdicts: Vec<_>| replies.into_iter().zip(verdicts).for_each(|(reply, verdict)| _ = reply.send(verdict));
        // The replies outlive the failure's being noted, so that whoever waits is given its cause.
        let written = group.write(jobs).inspect_err(|error| fail(shared, error)).map(answer);
        let mut rewritten = || if has_expired { rewrite::if_wasteful(shared, &mut files) } else { Ok(()) };
        if written.is_err() || rewritten().inspect_err(|error| fail(shared, error)).is_err() {
            return;
        }
    }
}

fn fail(shared: &Shared, error: &anyhow::Error) {
    shared.failure.send_replace(Some(format!("{error:#}")));
}

struct Group<'a> {
    shared: &'a Shared,
    db: &'a Db,
    files: &'a mut Files,
    fingerprints: &'a mut Fingerprints,
    batch: Batch,
    tally: Tally,
    has_written: bool,
    /// For the ledger.
    lines: Vec<Line>,
    /// What the index will show once the group is synced.
    homes: HashMap<HomeId, Option<Known>>,
    rows: Vec<(HomeId, u64, Option<Timestamp>)>,
}

impl Group<'_> {
    fn write(mut self, jobs: Vec<Job>) -> Result<Vec<Verdict>> {
        let has_beat = jobs.iter().any(|job| matches!(job, Job::Beat(_)));
        let mut verdicts = Vec::new();
        for job in jobs {
            verdicts.push(self.take(job)?);
            self.batch.end_job();
        }
        self.apply()?;
        if self.has_written {
            // `flush` alone leaves the bytes where a power cut takes them.
            self.db.flush()?;
            self.files.data.sync_data()?;
        } else {
            self.tally.position -= 1;
        }
        self.files.mark.write(self.tally)?;
        if has_beat || !self.lines.is_empty() {
            self.files.mark.sync()?;
        }
        // A restore writes what the ledger has already, or what is older.
        if !self.lines.is_empty() && layout::entries(self.db, &layout::entry_key(RESTORING))?.is_empty() {
            self.files.ledger.append(&self.lines)?;
        }
        let mut index = self.shared.index();
        index.tally = self.tally;
        self.homes.into_iter().for_each(|(home, known)| index.set_home(home, known));
        self.rows.into_iter().for_each(|(home, id, due)| index.set_row(home, id, due));
        Ok(verdicts)
    }

    fn apply(&mut self) -> Result<()> {
        if self.batch.is_empty() {
            return Ok(());
        }
        let _writing = self.shared.chunks.write();
        self.has_written = true;
        std::mem::take(&mut self.batch).apply(self.db, &mut self.tally)
    }

    fn enter(&mut self, change: Option<Change>) {
        self.lines.extend(change.map(|change| Line { position: self.tally.position, change }));
    }

    /// It only saves room, so a failure is not worth the store.
    fn tidy_ledger(&mut self, mut copy: Vec<Line>) {
        copy.retain(|line| line.position < self.tally.position);
        let tidy =
            |lines| ledger::tidied(ledger::joined(lines, copy), self.tally.beat, |home| self.known(home).is_some());
        let lines = ledger::read(&self.files.ledger.path).map(tidy);
        if let Err(fault) = lines.and_then(|lines| self.files.ledger.replace(&lines)) {
            tracing::warn!("tidying the ledger: {fault:#}");
        }
    }

    fn resume(&mut self, position: u64, ledger: &[Line]) -> Result<()> {
        self.tally.position = self.tally.position.max(position);
        self.has_written = true;
        Batch::default().apply_as_one(self.db, &mut self.tally)?;
        self.files.ledger.replace(ledger)
    }

    fn take(&mut self, job: Job) -> Result<Verdict> {
        // Only a home's first plain commit is sure not to read what the batch holds.
        if !matches!(&job, Job::Commit(commit) if commit.claimed.is_empty() && !self.homes.contains_key(&commit.home)) {
            self.apply()?;
        }
        match job {
            Job::Commit(commit) => return self.commit(&commit),
            Job::Put(entry, expect) => return self.put(&entry, &expect),
            Job::Expire { home, signals_before, dedupe_keys_before } => {
                self.expire(home, signals_before, dedupe_keys_before)?
            }
            Job::Restore(dump) => self.restore(&dump)?,
            Job::Delete(home) => self.delete(home)?,
            Job::Sweep(sweep) => self.sweep(&sweep)?,
            Job::Beat(at) => self.tally.beat = at,
            Job::TidyLedger(copy) => self.tidy_ledger(copy),
            Job::Resume { position, ledger } => self.resume(position, &ledger)?,
        }
        Ok(Verdict::Committed)
    }

    fn known(&self, home: HomeId) -> Option<Known> {
        self.homes.get(&home).copied().unwrap_or_else(|| self.shared.index().homes.get(&home).copied())
    }

    fn store_head(&mut self, home: HomeId, stored: StoredHead) -> Result<()> {
        self.batch.insert(key(layout::HEADS, home, &[]), serde_json::to_vec(&stored)?);
        self.homes.insert(home, Some(Known { head: stored.head, stored }));
        Ok(())
    }

    fn claim(&mut self, home: HomeId, claim: &str) {
        self.batch.insert(layout::claimant_key(claim), &home.0[..]);
        self.batch.insert(key(layout::CLAIMS, home, claim.as_bytes()), []);
    }

    fn commit(&mut self, commit: &Commit) -> Result<Verdict> {
        let (db, home, head) = (self.db, commit.home, commit.head);
        let old = self.known(home);
        if old.map_or(0, |old| old.head.version) + 1 != head.version {
            return Ok(Verdict::Conflict);
        }
        let dedupe_from = old.map_or(0, |old| old.stored.dedupe_from);
        if self.fingerprints.has_any(db, home, dedupe_from, &commit.dedupe_keys)? {
            return Ok(Verdict::Duplicate);
        }
        for claim in &commit.claimed {
            if db.get(layout::claimant_key(claim))?.is_some_and(|claimant| claimant != home.0) {
                return Ok(Verdict::ClaimTaken);
            }
        }

        let still_holds = |stored: &StoredHead| {
            let wakes_in_time = head.due.is_none_or(|due| stored.head.due.is_some_and(|stored| stored <= due));
            let shows_version =
                commit.records.iter().any(|record| record.log != Log::Signals || record.day == stored.day);
            wakes_in_time && shows_version && stored.head.signals_from == head.signals_from
        };
        match old.map(|old| old.stored).filter(still_holds) {
            Some(stored) => drop(self.homes.insert(home, Some(Known { head, stored }))),
            None => self.store_head(home, StoredHead { head, day: commit.day, dedupe_from })?,
        }
        self.put_records(commit, dedupe_from);
        for &id in &commit.settled {
            self.batch.remove(key(layout::ROWS, home, &id.to_be_bytes()));
            self.rows.push((home, id, None));
        }
        for row in &commit.rows {
            layout::put_row(&mut self.batch, home, row);
            self.rows.push((home, row.id, Some(row.due)));
        }
        for claim in &commit.released {
            self.batch.remove(layout::claimant_key(claim));
            self.batch.remove(key(layout::CLAIMS, home, claim.as_bytes()));
        }
        commit.claimed.iter().for_each(|claim| self.claim(home, claim));
        self.enter(commit.decisions.clone().map(|record| Change::Decided {
            home,
            record,
            claimed: commit.claimed.clone(),
            released: commit.released.clone(),
        }));
        Ok(Verdict::Committed)
    }

    /// A plain signal is then one key, which needs no batch.
    fn put_records(&mut self, commit: &Commit, dedupe_from: u32) {
        let (home, keys) = (commit.home, &commit.dedupe_keys[..]);
        let can_be_named = keys.len() <= KEYS_A_NAME && commit.day >= dedupe_from;
        let bears_them = |record: &Record| can_be_named && record.log == Log::Signals && record.day == commit.day;
        for record in &commit.records {
            layout::put_record(&mut self.batch, home, record, if bears_them(record) { keys } else { &[] });
        }
        if commit.records.iter().any(bears_them) {
            self.fingerprints.note(home, keys);
        } else {
            self.fingerprints.put(&mut self.batch, home, commit.day, commit.head.version, keys);
        }
    }

    fn expire(&mut self, home: HomeId, signals_before: u32, dedupe_keys_before: u32) -> Result<()> {
        let Some(known) = self.known(home) else { return Ok(()) };
        let db = self.db;
        let day = |day| layout::record_key(home, Log::Signals, day, 0);
        layout::remove_all(&mut self.batch, db.range(day(0)..day(signals_before)))?;
        self.fingerprints.expire(db, &mut self.batch, home, dedupe_keys_before)?;
        // The record that showed the version may just have gone.
        self.store_head(home, StoredHead { head: known.head, dedupe_from: dedupe_keys_before, ..known.stored })
    }

    fn restore(&mut self, dump: &Dump) -> Result<()> {
        let home = dump.home;
        dump.records.iter().for_each(|record| layout::put_record(&mut self.batch, home, record, &[]));
        let mut days = std::collections::BTreeMap::<u32, Vec<_>>::new();
        dump.dedupe_keys.iter().for_each(|&(key, day)| days.entry(day).or_default().push(key));
        days.iter().for_each(|(day, keys)| self.fingerprints.put(&mut self.batch, home, *day, 0, keys));
        for row in &dump.rows {
            layout::put_row(&mut self.batch, home, row);
            self.rows.push((home, row.id, Some(row.due)));
        }
        dump.claims.iter().for_each(|claim| self.claim(home, claim));
        self.store_head(home, StoredHead { head: dump.head, ..StoredHead::default() })
    }

    fn delete(&mut self, home: HomeId) -> Result<()> {
        let scan = |table| self.db.scan_prefix(key(table, home, &[]));
        for claim in scan(layout::CLAIMS).keys() {
            self.batch.remove(layout::claimant_key(str::from_utf8(&claim?[layout::PREFIX..])?));
        }
        for pair in scan(layout::ROWS) {
            self.rows.push((home, layout::row(pair)?.1.id, None));
        }
        for table in [layout::HEADS, layout::RECORDS, layout::ROWS, layout::CLAIMS] {
            layout::remove_all(&mut self.batch, scan(table))?;
        }
        self.fingerprints.expire(self.db, &mut self.batch, home, u32::MAX)?;
        self.homes.insert(home, None);
        Ok(())
    }

    fn put(&mut self, entry: &Entry, expect: &Expect) -> Result<Verdict> {
        let (db, key) = (self.db, layout::entry_key(&entry.name));
        let old = layout::entries(db, &key)?.pop();
        match (expect, &old) {
            (Expect::Anything, _) | (Expect::Nothing, None) => {}
            (Expect::Sealed(expected), Some(old)) if old.sealed == *expected => {}
            _ => return Ok(Verdict::Conflict),
        }
        layout::remove_all(&mut self.batch, db.scan_prefix(&key))?;
        layout::put_entry(&mut self.batch, entry)?;
        self.enter(Change::of_put(entry, old.is_none()));
        Ok(Verdict::Committed)
    }

    fn swept(&self, sweep: &Sweep) -> Result<Vec<Entry>> {
        let goes = |entry: &Entry| match sweep {
            Sweep::Named(name) => entry.name == *name,
            Sweep::OwnedBy(owner) => entry.owner.as_ref() == Some(owner),
            Sweep::ExpiredBy(now) => entry.expires.is_some_and(|expires| expires <= *now),
        };
        if let Sweep::Named(name) = sweep {
            return layout::entries(self.db, &layout::entry_key(name));
        }
        let (mut found, mut page) = (Vec::new(), layout::entries_after(self.db, "", PAGE)?);
        while let Some(last) = page.last() {
            let next = layout::entries_after(self.db, &last.name, PAGE)?;
            found.extend(std::mem::replace(&mut page, next).into_iter().filter(goes));
        }
        Ok(found)
    }

    fn sweep(&mut self, sweep: &Sweep) -> Result<()> {
        for entry in self.swept(sweep)? {
            layout::remove_all(&mut self.batch, self.db.scan_prefix(layout::entry_key(&entry.name)))?;
            // What has lapsed would lapse again.
            self.enter(Change::of_removal(&entry.name).filter(|_| !matches!(sweep, Sweep::ExpiredBy(_))));
        }
        Ok(())
    }
}
