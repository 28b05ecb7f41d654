//! The tick: waking the homes that are due. Any number of nodes may run it.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration as Elapsed, Instant},
};

use anyhow::{Result, anyhow};
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use rand::seq::SliceRandom;
use serde::Serialize;
use time::Duration;

use super::{Engine, claims, homes::Failure, pulse};
use crate::{
    base::{Error, HomeId, Timestamp},
    home,
    service::outbox::{Parcel, Posting},
    store::Sweep,
};

const SWEEP_EVERY: Elapsed = Elapsed::from_secs(3600);
/// With no good tick for this long, nobody is watching.
const STALLED_AFTER: Elapsed = Elapsed::from_secs(60);
/// A home that could not be woken is left for this long, so that it cannot crowd out the rest.
const RETRY_AFTER: Elapsed = Elapsed::from_secs(15);
const WAKING_AT_ONCE: usize = 64;
/// Of a crowd that is due, a node takes this many at random and then asks again, so that nodes seldom take the same.
const SHARE: usize = 256;
/// Of homes that are not due, and may have something to say. A server with no more than this reads them all as it starts.
const LOOKS_A_TICK: usize = 200;

#[derive(Default)]
pub(super) struct Scheduler {
    /// Held through a tick, or a move of the simulated clock.
    turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) pulse: pulse::Known,
    ticked: Option<Instant>,
    swept: Option<Instant>,
    pub(super) write_failed: bool,
    pub(super) doubted_since: Option<Timestamp>,
    has_lost_data: bool,
    stopped: HashMap<HomeId, Instant>,
    to_look_at: Vec<HomeId>,
}

/// Whether this node is doing its job.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Health {
    pub ticking: bool,
    pub writable: bool,
    /// Homes that cannot be read or woken. The log says why.
    pub stopped_homes: usize,
    /// The store was damaged, no backup brought all of it back, and the operator has not yet said that they know.
    pub data_lost: bool,
}

fn is_older(then: Option<Instant>, than: Elapsed) -> bool {
    then.is_none_or(|then| then.elapsed() >= than)
}

impl Engine {
    pub(super) fn state(&self) -> parking_lot::MutexGuard<'_, State> {
        self.0.scheduler.state.lock()
    }

    pub(super) fn note_write_fault(&self) {
        self.state().write_failed = true;
    }

    pub(crate) fn note_loss(&self, is_open: bool) {
        self.state().has_lost_data = is_open;
    }

    pub(super) fn note_stopped(&self, home: HomeId) {
        self.state().stopped.entry(home).or_insert_with(Instant::now);
    }

    pub fn health(&self) -> Health {
        let state = self.state();
        Health {
            ticking: !is_older(state.ticked, STALLED_AFTER),
            writable: !state.write_failed,
            stopped_homes: state.stopped.len(),
            data_lost: state.has_lost_data,
        }
    }

    /// Whether records are lost or cannot be read. On a shared database, one stopped home does not count against a server.
    #[doc(hidden)]
    pub fn is_damaged(&self) -> bool {
        let health = self.health();
        health.data_lost || health.stopped_homes > 0 && self.0.storage.folder.is_some()
    }

    /// Whether any home has an alert that has got through to nobody.
    pub async fn has_unheard_alert(&self) -> Result<bool> {
        Ok(!self.store().claimants(&claims::unheard(&self.0.seal)).await?.is_empty())
    }

    /// Wakes the homes that are due. Call it every few seconds.
    pub async fn tick(&self) -> Result<()> {
        let _turn = self.0.scheduler.turn.lock().await;
        self.pulse().await.inspect_err(|_| self.note_write_fault())?;
        self.wake_due().await?;
        self.look_round().await?;
        self.evict_resting();
        if is_older(self.state().swept, SWEEP_EVERY) && !self.store().is_full() {
            self.store().sweep(Sweep::ExpiredBy(self.now())).await?;
            self.state().swept = Some(Instant::now());
        }
        self.0.outbox.nudge();
        self.state().ticked = Some(Instant::now());
        Ok(())
    }

    /// Reading a home tells it of an outage, and shows whether it can be read.
    async fn look_round(&self) -> Result<()> {
        let (was_out, is_starting) = {
            let mut state = self.state();
            (std::mem::take(&mut state.pulse.was_out), state.ticked.is_none())
        };
        if was_out || is_starting {
            let homes = self.store().homes().await?;
            self.state().to_look_at = if was_out || homes.len() <= LOOKS_A_TICK { homes } else { Vec::new() };
        }
        for _ in 0..LOOKS_A_TICK {
            let Some(home) = self.state().to_look_at.pop() else { break };
            if let Err(Failure::Fault(fault)) = self.peek(home, |_| ()).await {
                tracing::error!(%home, "this home is not being watched: {fault:#}");
            }
        }
        Ok(())
    }

    /// Each at most once, since one that fails stays due.
    async fn wake_each_due(&self) -> Result<()> {
        let (now, mut tried) = (self.now(), HashSet::new());
        loop {
            let mut homes = self.store().due_homes(now).await?;
            homes.extend(self.state().stopped.keys());
            homes.retain(|home| !tried.contains(home));
            let is_last = homes.len() <= SHARE || self.0.storage.folder.is_some();
            homes.shuffle(&mut rand::rng());
            homes.truncate(if is_last { usize::MAX } else { SHARE });
            homes.retain(|home| tried.insert(*home));
            self.wake_all(homes).await?;
            if is_last {
                return Ok(());
            }
        }
    }

    /// Stored deadlines go by the old clock until their home is woken, so after a set-back all are.
    async fn wake_due(&self) -> Result<()> {
        if !self.state().pulse.was_set_back {
            return self.wake_each_due().await;
        }
        let homes = self.store().homes().await?;
        self.state().pulse.was_set_back = false;
        self.wake_all(homes.clone()).await?;
        for home in homes {
            if let Err(Failure::Fault(fault)) = self.hasten_letters(home).await {
                tracing::error!(%home, "its letters may be late: {fault:#}");
            }
        }
        Ok(())
    }

    /// A retry or a next channel goes now, and not when the clock has caught up.
    async fn hasten_letters(&self, home: HomeId) -> Result<(), Failure> {
        let (seal, now) = (self.seal_of(home).await?.ok_or(Failure::Gone)?, self.now());
        let mut waiting: Vec<Posting> = Vec::new();
        for row in self.store().rows(home).await? {
            let parcel = Parcel::of(&seal, &row)?.hastened(now).filter(|_| !self.0.outbox.is_sending(home, row.id));
            waiting.extend(parcel.map(|parcel| (Some(row.id), now, parcel)));
        }
        let hastened = self.transact(home, |_, extras| {
            extras.parcels.clone_from(&waiting);
            Ok(())
        });
        hastened.await
    }

    async fn wake_all(&self, mut homes: Vec<HomeId>) -> Result<()> {
        homes.retain(|home| is_older(self.state().stopped.get(home).copied(), RETRY_AFTER));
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

    /// The earliest deadline of any home or letter.
    #[doc(hidden)]
    pub async fn next_deadline(&self) -> Result<Option<Timestamp>> {
        self.store().next_due().await
    }

    /// Passes time on a simulated clock, waking each home at each of its deadlines and delivering
    /// what follows.
    pub async fn pass(&self, time: Duration) -> Result<Timestamp> {
        let _turn = self.0.scheduler.turn.lock().await;
        self.resume_clock().await?;
        let until = self.now() + time;
        loop {
            self.refresh_calendars().await?;
            self.wake_due().await?;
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
