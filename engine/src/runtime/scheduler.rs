//! The tick: noticing outages, and waking the homes that are due. Any number of nodes may run it.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration as Elapsed, Instant},
};

use anyhow::{Result, anyhow};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Engine, entries::place, homes::Failure};
use crate::{
    Error, HomeId, Timestamp,
    home::{self, uptime::TOLERANCE},
    store::Sweep,
    time::Span,
};

const PULSE: &str = "pulse";
const PULSE_EVERY: Elapsed = Elapsed::from_secs(30);
const SWEEP_EVERY: Elapsed = Elapsed::from_secs(3600);
/// With no good tick for this long, nobody is watching.
const STALLED_AFTER: Elapsed = Elapsed::from_secs(60);
/// A home that could not be woken is left for this long, so that it cannot crowd out the rest.
const RETRY_AFTER: Elapsed = Elapsed::from_secs(15);
const WAKING_AT_ONCE: usize = 64;

/// When any node was last known to be running, and the latest gaps in that.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Pulse {
    at: Timestamp,
    outages: Vec<Span>,
}

#[derive(Default)]
pub(super) struct Scheduler {
    /// Held through a tick, or a move of the simulated clock.
    turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    outages: Arc<[Span]>,
    ticked: Option<Instant>,
    pulsed: Option<(Instant, Timestamp)>,
    swept: Option<Instant>,
    write_failed: bool,
    stopped: HashMap<HomeId, Instant>,
}

/// Whether this node is doing its job.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Health {
    pub ticking: bool,
    pub writable: bool,
    /// Homes that are due and cannot be woken. The log says why.
    pub stopped_homes: usize,
}

fn is_older(then: Option<Instant>, than: Elapsed) -> bool {
    then.is_none_or(|then| then.elapsed() >= than)
}

impl Engine {
    fn state(&self) -> parking_lot::MutexGuard<'_, State> {
        self.0.scheduler.state.lock()
    }

    pub(super) fn outages(&self) -> Arc<[Span]> {
        self.state().outages.clone()
    }

    pub(super) fn note_write_fault(&self) {
        self.state().write_failed = true;
    }

    pub fn health(&self) -> Health {
        let state = self.state();
        Health {
            ticking: !is_older(state.ticked, STALLED_AFTER),
            writable: !state.write_failed,
            stopped_homes: state.stopped.len(),
        }
    }

    /// A simulated clock is kept in the store, so it outlasts a restart and nodes share it.
    pub(super) async fn resume_clock(&self) -> Result<()> {
        if let Some(pulse) = self.get::<Pulse>(PULSE).await? {
            self.0.clock.now_after(pulse.at);
            self.state().outages = pulse.outages.into();
        }
        Ok(())
    }

    /// Wakes the homes that are due. Call it every few seconds.
    pub async fn tick(&self) -> Result<()> {
        let _turn = self.0.scheduler.turn.lock().await;
        let was_set_back = self.pulse().await.inspect_err(|_| self.note_write_fault())?;
        let homes = if was_set_back { self.store().homes().await? } else { self.store().due_homes(self.now()).await? };
        self.wake_all(homes).await?;
        if is_older(self.state().swept, SWEEP_EVERY) {
            self.store().sweep(Sweep::ExpiredBy(self.now())).await?;
            self.state().swept = Some(Instant::now());
        }
        self.0.outbox.nudge();
        self.state().ticked = Some(Instant::now());
        Ok(())
    }

    /// Records that this node is running and, if none was, the outage. Call it before taking any
    /// request. Returns whether the clock has been set back.
    pub async fn pulse(&self) -> Result<bool> {
        if self.0.clock.is_simulated() {
            self.resume_clock().await?;
        }
        let is_recent = |(real, then): (Instant, Timestamp)| {
            real.elapsed() < PULSE_EVERY && (self.now() - then).abs() < PULSE_EVERY
        };
        let (pulsed, write_failed) = {
            let state = self.state();
            (state.pulsed, state.write_failed)
        };
        if !write_failed && pulsed.is_some_and(is_recent) {
            return Ok(false);
        }
        self.evict_erased().await?;
        self.write_pulse(|| self.now(), true).await
    }

    async fn write_pulse(&self, now: impl Fn() -> Timestamp, may_be_outage: bool) -> Result<bool> {
        loop {
            let (old, expect) = self.get_to_change::<Pulse>(PULSE).await?;
            self.0.clock.now_after(old.as_ref().map(|old| old.at).unwrap_or_default());
            let now = now();
            let Pulse { at, mut outages } = old.unwrap_or(Pulse { at: now, outages: Vec::new() });
            let gap = Some(Span { start: at, end: now }).filter(|gap| may_be_outage && gap.length() > TOLERANCE);
            outages.retain(|outage| outage.end <= now && now - outage.end < Duration::days(3));
            outages.extend(gap);
            if self.put(place(PULSE), &Pulse { at: now, outages: outages.clone() }, expect).await? {
                gap.iter()
                    .for_each(|gap| tracing::warn!("nobody was watching for {} minutes", gap.length().whole_minutes()));
                let mut state = self.state();
                (state.outages, state.pulsed, state.write_failed) =
                    (outages.into(), Some((Instant::now(), now)), false);
                return Ok(at - now > TOLERANCE);
            }
        }
    }

    async fn wake_all(&self, mut homes: Vec<HomeId>) -> Result<()> {
        {
            let stopped = &mut self.state().stopped;
            if !stopped.is_empty() {
                let due: std::collections::HashSet<_> = homes.iter().collect();
                stopped.retain(|home, _| due.contains(home));
                homes.retain(|home| is_older(stopped.get(home).copied(), RETRY_AFTER));
            }
        }
        // Each in a task of its own, so that even a panic stops only its home.
        let wake = |id| {
            let engine = self.clone();
            async move {
                (
                    id,
                    tokio::spawn(async move { engine.wake(id).await })
                        .await
                        .unwrap_or_else(|panic| Err(anyhow!(panic))),
                )
            }
        };
        let mut woken = stream::iter(homes).map(wake).buffer_unordered(WAKING_AT_ONCE);
        while let Some((id, result)) = woken.next().await {
            metrics::counter!("porchlight_wakes_total").increment(1);
            match result {
                Ok(()) => drop(self.state().stopped.remove(&id)),
                Err(fault) => {
                    tracing::error!(home = %id, "this home is not being watched: {fault:#}");
                    self.state().stopped.insert(id, Instant::now());
                }
            }
            // A long round is not an outage.
            self.pulse().await?;
        }
        metrics::gauge!("porchlight_stopped_homes").set(self.state().stopped.len() as f64);
        Ok(())
    }

    async fn wake(&self, id: HomeId) -> Result<()> {
        let woken = self.transact(id, |step, extras| {
            extras.woken = true;
            home::wake(step);
            let people = || step.home().circle.everyone().filter_map(|(_, member)| member.person).collect();
            Ok(step.home().erasure.destroy_at.map(|at| (at <= step.now, people())))
        });
        match woken.await {
            Ok(Some((is_overdue, people))) => self.destroy_if_ready(id, is_overdue, people).await,
            Ok(None) | Err(Failure::Gone) => Ok(()),
            Err(failure) => Err(Error::from(failure).into()),
        }
    }

    /// Moves a simulated clock to `to` as uptime, and wakes nobody.
    pub async fn skip_to(&self, to: Timestamp) -> Result<()> {
        self.write_pulse(|| to.max(self.now()), false).await?;
        self.0.clock.set(to.max(self.now()));
        Ok(())
    }

    /// Passes time on a simulated clock, waking each home at each of its deadlines and delivering
    /// what follows.
    pub async fn pass(&self, time: Duration) -> Result<Timestamp> {
        let _turn = self.0.scheduler.turn.lock().await;
        self.resume_clock().await?;
        let until = self.now() + time;
        loop {
            self.wake_all(self.store().due_homes(self.now()).await?).await?;
            self.drain().await?;
            if self.now() >= until {
                return Ok(self.now());
            }
            let next = match self.store().next_due().await? {
                // A stopped home stays due, and must not stop time.
                Some(due) if due <= self.now() => self.now() + Duration::MINUTE,
                due => due.unwrap_or(until),
            };
            self.skip_to(next.min(until)).await?;
        }
    }
}
