//! The one way in which a home is read or changed.
//!
//! Invariant: a result is returned only if the home was at the version that the work saw, and all
//! that the work decided is on disk. Memory is a cache that a version check refreshes, so nodes
//! may race: the loser reads what the winner wrote, and decides again.

use std::{sync::Arc, time::Instant};

use anyhow::{Context, Result, anyhow};
use time::Duration;
use tokio::sync::{Mutex, OwnedMutexGuard};

use super::{Engine, claims, records};
use crate::{
    base::{Error, HomeId, refusal, seal::Seal},
    home::{self, Effects, Event, Home, Step, safety::alerts, sensing::uptime},
    present::wording,
    service::outbox::{Parcel, Posting},
    store::{Commit, DedupeKey, Head, Log, PAGE, Verdict},
};

/// Each lost race means that another node won one, so this is only reached under a flood.
const MOST_RACES: usize = 200;
/// Longer than Ring keeps an undelivered event.
const DEDUPE_DAYS: u32 = 7;

/// Homes in memory. Past this, the half that has rested longest is let go.
const MOST_HELD: usize = 20_000;

pub(super) type Slot = Arc<Mutex<Option<Loaded>>>;

pub(crate) struct Loaded {
    home: Home,
    head: Head,
    seal: Seal,
    used: Instant,
}

/// What goes into a commit beside the step's own effects.
#[derive(Default)]
pub(crate) struct Extras {
    pub(crate) dedupe_keys: Vec<String>,
    pub(crate) parcels: Vec<Posting>,
    pub(crate) settled: Vec<u64>,
    /// The home has been woken, and must not be due again at once.
    pub(crate) woken: bool,
    /// It must go through on a full disk.
    pub(crate) is_vital: bool,
    /// Its keys are kept even if nothing else changes.
    is_once: bool,
}

impl Extras {
    /// Makes this the only commit that is ever made for something that may be handed in again.
    pub(crate) fn once(&mut self, id: &str) {
        self.dedupe_keys.push(format!("once/{id}"));
        self.is_once = true;
    }
}

#[derive(Debug)]
pub(crate) enum Failure {
    Refused(String),
    Duplicate,
    ClaimTaken,
    /// There is no such home, or no longer.
    Gone,
    Fault(anyhow::Error),
}

impl From<anyhow::Error> for Failure {
    fn from(fault: anyhow::Error) -> Self {
        Self::Fault(fault)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(sentence) => Self::Refused(sentence),
            Failure::ClaimTaken => wording::plainly(&refusal("refuse-claim-taken")),
            Failure::Gone => wording::plainly(&refusal("refuse-no-home")),
            Failure::Duplicate => wording::plainly(&refusal("refuse-done-already")),
            Failure::Fault(fault) => Self::Fault(fault),
        }
    }
}

/// Whether a commit is part of an incident or of a letter's way, and must go through on a full disk.
/// A new question about a silence is not: signals are being refused, so the silence means nothing.
fn is_vital(before: &Home, after: &Home, extras: &Extras) -> bool {
    let is_alerting = alerts::open(before).is_some() || alerts::open(after).is_some();
    let is_asking = before.check_ins.open.is_some()
        || after.check_ins.open.as_ref().is_some_and(|open| open.is_hers() || open.concerns_danger());
    extras.is_vital
        || is_alerting
        || is_asking
        || !extras.settled.is_empty()
        || extras.parcels.iter().any(|(row, ..)| row.is_some())
}

impl Engine {
    /// Keeps this node's other work off a home.
    pub(crate) async fn lock(&self, id: HomeId) -> OwnedMutexGuard<Option<Loaded>> {
        let slot = self.0.slots.lock().entry(id).or_default().clone();
        slot.lock_owned().await
    }

    pub(super) async fn evict(&self, id: HomeId) {
        *self.lock(id).await = None;
        self.0.slots.lock().remove(&id);
    }

    pub(super) fn evict_resting(&self) {
        let mut slots = self.0.slots.lock();
        if slots.len() <= MOST_HELD {
            return;
        }
        // One that anybody holds is in use, and must stay the only one for its home.
        let used = |slot: &Slot| {
            Some(slot.try_lock().ok().filter(|_| Arc::strong_count(slot) == 1)?.as_ref().map(|one| one.used))
        };
        let mut resting: Vec<_> = slots.iter().filter_map(|(id, slot)| Some((used(slot)?, *id))).collect();
        resting.sort_unstable();
        resting.iter().take(slots.len() - MOST_HELD / 2).for_each(|(_, id)| _ = slots.remove(id));
    }

    /// Reads a home as this node last saw it, without asking the store. `None` if it is not in memory.
    pub(crate) async fn recollect<T>(&self, id: HomeId, read: impl FnOnce(&Step) -> T) -> Option<T> {
        let mut slot = self.lock(id).await;
        let loaded = slot.as_mut()?;
        loaded.used = Instant::now();
        Some(read(&Step::new(loaded.home.clone(), self.now().max(loaded.home.as_of))))
    }

    /// Runs `work` on a draft of the home and commits what it records. It may run more than once.
    pub(crate) async fn transact<T>(
        &self,
        id: HomeId,
        mut work: impl FnMut(&mut Step, &mut Extras) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let mut slot = self.lock(id).await;
        for race in 0..MOST_RACES {
            if slot.is_none() || race > 0 {
                // Taken out, so that a load which fails halfway leaves nothing behind.
                let old = slot.take();
                let loaded = self.load(id, old).await.inspect_err(|_| self.note_stopped(id));
                *slot = loaded.with_context(|| format!("loading home {id}"))?;
            }
            let Some(loaded) = slot.as_mut() else {
                self.0.slots.lock().remove(&id);
                return Err(Failure::Gone);
            };
            loaded.used = Instant::now();
            let upsets = self.upsets().await?;
            let now = self.0.clock.now_after(loaded.home.as_of);
            let (mut step, mut extras) = (uptime::begin(loaded.home.clone(), now, &upsets), Extras::default());
            step.is_clock_doubted = self.0.clock.doubt().is_some();
            let result = work(&mut step, &mut extras);
            let verdict = match result {
                Ok(_) => self.commit(id, loaded, step, extras).await?,
                Err(_) => self.confirm(id, loaded).await?,
            };
            match verdict {
                Verdict::Committed => return result,
                Verdict::Duplicate => return Err(Failure::Duplicate),
                Verdict::ClaimTaken => return Err(Failure::ClaimTaken),
                Verdict::Conflict => metrics::counter!("porchlight_commit_conflicts_total").increment(1),
            }
        }
        Err(anyhow!("home {id} lost {MOST_RACES} races in a row").into())
    }

    /// Reads a home without leaving a trace. Never for anything that a member will see.
    pub(crate) async fn peek<T>(&self, id: HomeId, read: impl Fn(&Step) -> T) -> Result<T, Failure> {
        self.transact(id, |step, _| Ok(read(step))).await
    }

    /// Starts a home with what `step` has recorded.
    pub(crate) async fn found(&self, id: HomeId, mut step: Step) -> Result<HomeId, Failure> {
        uptime::found(&mut step, &*self.upsets().await?);
        let seal = Seal::new(self.0.storage.keys.create(&id.to_string(), rand::random()).await?);
        let (mut slot, mut loaded) =
            (self.lock(id).await, Loaded { home: Home::default(), head: Head::default(), seal, used: Instant::now() });
        if self.commit(id, &mut loaded, step, Extras::default()).await? != Verdict::Committed {
            self.0.storage.keys.destroy(&id.to_string()).await?;
            return Err(Failure::ClaimTaken);
        }
        *slot = Some(loaded);
        Ok(id)
    }

    /// The home's key, if it still has one.
    pub(crate) async fn seal_of(&self, id: HomeId) -> Result<Option<Seal>> {
        let slot = self.0.slots.lock().get(&id).cloned();
        if let Some(slot) = slot
            && let Some(loaded) = &*slot.lock().await
        {
            return Ok(Some(loaded.seal.clone()));
        }
        Ok(self.0.storage.keys.get(&id.to_string()).await?.map(Seal::new))
    }

    async fn load(&self, id: HomeId, old: Option<Loaded>) -> Result<Option<Loaded>> {
        let after = old.as_ref().map_or(0, |old| old.head.version);
        let Some((mut head, mut records)) = self.store().changes(id, after, PAGE).await? else { return Ok(None) };
        let (mut home, seal) = match old {
            Some(old) => (old.home, old.seal),
            None if self.finish_erasure(id).await? => return Ok(None),
            None => (
                Home { id: Some(id), ..Home::default() },
                Seal::new(self.0.storage.keys.get(&id.to_string()).await?.context("its key is missing")?),
            ),
        };
        loop {
            let page_end =
                records.iter().filter(|record| record.log == Log::Care).nth(PAGE - 1).map(|last| last.version);
            for record in records.iter().take_while(|record| page_end.is_none_or(|end| record.version <= end)) {
                let body = records::read::<Event>(&seal, record)?;
                body.events.iter().for_each(|event| home.apply(event, body.at));
            }
            let Some(end) = page_end else { return Ok(Some(Loaded { home, head, seal, used: Instant::now() })) };
            let Some(next) = self.store().changes(id, end, PAGE).await? else { return Ok(None) };
            (head, records) = next;
        }
    }

    async fn confirm(&self, id: HomeId, loaded: &Loaded) -> Result<Verdict> {
        let is_current = self.store().version(id).await? == Some(loaded.head.version);
        Ok(if is_current { Verdict::Committed } else { Verdict::Conflict })
    }

    async fn commit(&self, id: HomeId, loaded: &mut Loaded, step: Step, mut extras: Extras) -> Result<Verdict> {
        let now = step.now;
        let mut due = if step.has_events() || extras.woken { home::due(&step) } else { loaded.head.due };
        if extras.woken {
            due = due.map(|due| due.max(now + Duration::SECOND));
        }
        let (home, Effects { events, audit, messages }) = step.finish();
        extras.parcels.extend(messages.into_iter().flat_map(|message| Parcel::pack(message, &home, now)));
        if events.is_empty()
            && audit.is_empty()
            && extras.parcels.is_empty()
            && extras.settled.is_empty()
            && !extras.woken
            && !extras.is_once
        {
            return self.confirm(id, loaded).await;
        }

        let (seal, version) = (&loaded.seal, loaded.head.version + 1);
        let head = Head { version, due, signals_from: home.days.horizon.day() };
        let is_news = !events.is_empty() || !audit.is_empty();
        let has_ledger = self.0.storage.folder.is_some();
        let decisions: Vec<_> = events.iter().filter(|event| has_ledger && event.is_a_decision(now)).collect();
        let decisions = records::write(seal, Log::Care, version, now, decisions)?;
        let (signals, care): (Vec<_>, Vec<_>) = events.into_iter().partition(|event| matches!(event, Event::Signal(_)));
        let records = [
            records::write(seal, Log::Care, version, now, care)?,
            records::write(seal, Log::Signals, version, now, signals)?,
            records::write(seal, Log::Audit, version, now, audit)?,
        ];
        let new_ids = version << 16..;
        let rows = extras
            .parcels
            .iter()
            .zip(new_ids)
            .map(|((id, due, parcel), new_id)| parcel.row(seal, id.unwrap_or(new_id), *due));
        let dedupe_key = |key: &String| -> DedupeKey { seal.digest(key).first_chunk().copied().unwrap_or_default() };
        let (claimed, released) = claims::changes(&self.0.seal, id, &loaded.home, &home);
        let moves_a_person = claimed.iter().chain(&released).any(|claim| claims::is_of_a_person(claim));
        let commit = Commit {
            decisions,
            is_vital: is_vital(&loaded.home, &home, &extras),
            home: id,
            head,
            day: now.day(),
            records: records.into_iter().flatten().collect(),
            rows: rows.collect::<Result<_>>()?,
            settled: extras.settled,
            dedupe_keys: extras.dedupe_keys.iter().map(dedupe_key).collect(),
            claimed,
            released,
        };
        let verdict = self.store().commit(commit).await.inspect_err(|_| self.note_write_fault())?;
        if verdict != Verdict::Committed {
            return Ok(verdict);
        }

        let retention = home.profile.retention_days;
        let may_expire = version > 1
            && (head.signals_from, retention) != (loaded.head.signals_from, loaded.home.profile.retention_days);
        (loaded.home, loaded.head) = (home, head);
        if is_news {
            self.spread(id);
        }
        if moves_a_person {
            self.spread_of_server();
        }
        if extras.parcels.iter().any(|(_, due, _)| *due <= now) {
            self.0.outbox.nudge();
        }
        if may_expire {
            let before = |days: u32| now.day().saturating_sub(days);
            // The commit stands, and tomorrow's expiry covers today's.
            if let Err(fault) =
                self.store().expire(id, before(retention.into()).min(head.signals_from), before(DEDUPE_DAYS)).await
            {
                tracing::warn!(home = %id, "expiring old signals: {fault:#}");
            }
        }
        Ok(verdict)
    }
}
