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
    base::{Span, Timestamp},
    home::sensing::uptime::{REMEMBERED, SetBack, TOLERANCE, Upsets},
};

const PULSE: &str = "pulse";
const EVERY: Elapsed = Elapsed::from_secs(30);

/// When any node was last known to be running. This is a stored format.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Pulse {
    at: Timestamp,
    #[serde(flatten)]
    upsets: Upsets,
}

impl Pulse {
    /// `expected` is what this node's clock would show had nobody moved it.
    fn next(&self, now: Timestamp, expected: Option<Timestamp>, may_be_outage: bool) -> Self {
        let Upsets { mut outages, mut set_backs } = self.upsets.clone();
        // Once one node has recorded it, the shared pulse is no longer ahead.
        if let Some(from) = expected.filter(|&from| from - now > TOLERANCE && self.at - now > Duration::MINUTE) {
            set_backs.push(SetBack { from, to: now });
            outages.clear();
        }
        set_backs.retain(|set_back| now - set_back.to < REMEMBERED);
        outages.retain(|outage| outage.end <= now && now - outage.end < REMEMBERED);
        if may_be_outage && now - self.at > TOLERANCE {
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
}

impl Known {
    fn learn(&mut self, upsets: Upsets) {
        self.was_set_back |= upsets.set_backs.iter().any(|one| !self.upsets.set_backs.contains(one));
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
        if let Some(pulse) = self.get::<Pulse>(PULSE).await? {
            self.0.clock.now_after(pulse.at);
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
        self.write_pulse(|| self.now(), true).await
    }

    async fn write_pulse(&self, now: impl Fn() -> Timestamp, may_be_outage: bool) -> Result<bool> {
        loop {
            let (old, expect) = self.get_to_change::<Pulse>(PULSE).await?;
            self.0.clock.now_after(old.as_ref().map(|old| old.at).unwrap_or_default());
            let (now, expected) = (now(), self.expected());
            let old = old.unwrap_or(Pulse { at: now, upsets: Upsets::default() });
            let new = old.next(now, expected, may_be_outage);
            if self.put(place(PULSE), &new, expect).await? {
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
        Ok(())
    }
}
