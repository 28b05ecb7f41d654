//! The pulse that all nodes share, by which an outage or a clock that is set back is noticed.

use std::{
    sync::Arc,
    time::{Duration as Elapsed, Instant},
};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Engine, entries::place};
use crate::{
    base::{Span, Timestamp, seal::Seal},
    home::sensing::{
        missed,
        uptime::{REMEMBERED, SetBack, TOLERANCE, Upsets},
    },
    store::{Entry, Expect, Store},
};

const PULSE: &str = "pulse";
/// Each costs an idle card two blocks.
const EVERY: Elapsed = Elapsed::from_secs(70);
/// Since the last, of which up to half may have been uptime.
const OUTAGE: Duration = Duration::seconds(150);

/// When any node was last known to be running. This is a stored format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Pulse {
    /// The store's beat stands in for it, if it keeps one.
    pub(super) at: Timestamp,
    #[serde(flatten)]
    pub(super) upsets: Upsets,
}

fn open(entry: &Entry, seal: &Seal) -> Result<Pulse> {
    seal.open(entry.name.as_bytes(), &entry.sealed)
}

pub(super) async fn stored(store: &dyn Store, seal: &Seal) -> Result<Option<Pulse>> {
    let pulse = store.entry(PULSE).await?.map(|entry| open(&entry, seal)).transpose()?;
    Ok(pulse.map(|pulse| Pulse { at: store.last_beat().unwrap_or(pulse.at), ..pulse }))
}

pub(crate) async fn last(store: &dyn Store, seal: &Seal) -> Result<Option<Timestamp>> {
    Ok(stored(store, seal).await?.map(|pulse| pulse.at))
}

/// Whether this is the server's key, as far as the store can tell.
pub(crate) async fn opens_with(store: &dyn Store, seal: &Seal) -> Result<bool> {
    Ok(store.entry(PULSE).await?.is_none_or(|entry| open(&entry, seal).is_ok()))
}

pub(crate) fn time_in(entry: &Entry, seal: &Seal) -> Option<Timestamp> {
    Some(open(Some(entry).filter(|entry| entry.name == PULSE)?, seal).ok()?.at)
}

/// For a store that has been restored.
pub(crate) async fn set(store: &dyn Store, seal: &Seal, at: Timestamp) -> Result<()> {
    let sealed = seal.seal(PULSE.as_bytes(), &Pulse { at, ..stored(store, seal).await?.unwrap_or_default() })?;
    store.put(Entry { name: PULSE.into(), owner: None, expires: None, sealed }, Expect::Anything).await?;
    store.beat(at).await.map(drop)
}

impl Pulse {
    /// `expected` is what this node's clock would show had nobody moved it.
    fn next(&self, now: Timestamp, expected: Option<Timestamp>, may_be_outage: bool) -> Self {
        let Upsets { mut outages, mut set_backs } = self.upsets.clone();
        // Once one node has recorded it, the shared pulse is no longer ahead.
        if let Some(from) = expected.filter(|&from| from - now > TOLERANCE && self.at - now > Duration::seconds(30)) {
            set_backs.push(SetBack { from, to: now });
            outages.clear();
        }
        set_backs.retain(|set_back| now - set_back.to < REMEMBERED);
        outages.retain(|outage| outage.end <= now && now - outage.end < REMEMBERED);
        if may_be_outage && now - self.at > OUTAGE {
            tracing::warn!("nobody was watching for {} minutes", (now - self.at).whole_minutes());
            outages.push(Span { start: self.at, end: now });
        }
        Self { at: now, upsets: Upsets { outages, set_backs } }
    }
}

/// What this node knows of the pulse.
#[derive(Default)]
pub(super) struct Known {
    upsets: Arc<Upsets>,
    /// Its own last, by the clock that cannot be moved and by the one that can.
    last: Option<(Instant, Timestamp)>,
    /// Every home's deadlines may have to be moved.
    pub(super) was_set_back: bool,
    /// Every home may have to tell its circle.
    pub(super) was_out: bool,
}

impl Known {
    fn learn(&mut self, upsets: Upsets) {
        self.was_set_back |= upsets.set_backs.iter().any(|one| !self.upsets.set_backs.contains(one));
        self.was_out |=
            upsets.outages.iter().any(|one| missed::is_worth_telling(*one) && !self.upsets.outages.contains(one));
        self.upsets = upsets.into();
    }
}

impl Engine {
    /// What this node's clock would show had nobody moved it since its last pulse.
    fn expected(&self) -> Option<Timestamp> {
        let (real, then) = self.state().pulse.last.filter(|_| !self.0.clock.is_simulated())?;
        Some(then + self.0.clock.run_since(real))
    }

    /// What a home must be told before it does anything. A clock that has just gone back is recorded first.
    pub(super) async fn upsets(&self) -> Result<Arc<Upsets>> {
        let expected = self.expected();
        if expected.is_some_and(|expected| expected - self.now() > TOLERANCE) && !self.store().is_full() {
            Box::pin(self.write_pulse(|| self.now(), true)).await?;
        }
        Ok(self.state().pulse.upsets.clone())
    }

    /// A simulated clock is kept in the store, so it outlasts a restart and nodes share it.
    pub(super) async fn resume_clock(&self) -> Result<()> {
        if let Some(pulse) = stored(self.store(), &self.0.seal).await? {
            if self.now() < self.0.clock.now_after(pulse.at) && self.0.clock.is_simulated() {
                self.0.news.tell(None);
            }
            self.state().pulse.learn(pulse.upsets);
        }
        Ok(())
    }

    /// Records that this node is running and, if none was, the outage. Call it before taking any
    /// request. Returns whether the clock has been set back.
    pub async fn pulse(&self) -> Result<bool> {
        if self.0.clock.is_simulated() {
            self.resume_clock().await?;
        }
        self.reconsider_clock();
        // Signals are refused meanwhile, so this time will count as an outage.
        if self.store().is_full() {
            self.note_write_fault();
            return Ok(false);
        }
        let is_recent =
            |(real, then): (Instant, Timestamp)| real.elapsed() < EVERY && (self.now() - then).abs() < EVERY;
        let (last, write_failed) = {
            let state = self.state();
            (state.pulse.last, state.write_failed)
        };
        if !write_failed && last.is_some_and(is_recent) {
            return Ok(false);
        }
        self.evict_erased().await?;
        self.loss().await?;
        self.write_pulse(|| self.now(), true).await
    }

    async fn write_pulse(&self, now: impl Fn() -> Timestamp, may_be_outage: bool) -> Result<bool> {
        loop {
            let (old, expect) = self.get_to_change::<Pulse>(PULSE).await?;
            let beat = self.store().last_beat();
            let old = old.map(|old| Pulse { at: beat.unwrap_or(old.at), ..old });
            self.0.clock.now_after(old.as_ref().map(|old| old.at).unwrap_or_default());
            let (now, expected, is_first) = (now(), self.expected(), old.is_none());
            let old = old.unwrap_or(Pulse { at: now, upsets: Upsets::default() });
            let new = old.next(now, expected, may_be_outage);
            let is_only_a_beat = beat.is_some() && !is_first && new.upsets == old.upsets;
            if is_only_a_beat || self.put(place(PULSE), &new, expect).await? {
                self.store().beat(now).await?;
                self.expect_clock_at(now);
                let (mut state, is_behind) = (self.state(), old.at - now > TOLERANCE);
                state.pulse.learn(new.upsets);
                state.pulse.was_set_back |= is_behind;
                (state.pulse.last, state.write_failed) = (Some((Instant::now(), now)), false);
                return Ok(is_behind);
            }
        }
    }

    /// Moves a simulated clock to `to` as uptime, and wakes nobody.
    pub async fn skip_to(&self, to: Timestamp) -> Result<()> {
        self.write_pulse(|| to.max(self.now()), false).await?;
        self.0.clock.set(to.max(self.now()));
        self.0.news.tell(None);
        Ok(())
    }
}
