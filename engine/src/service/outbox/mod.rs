//! Delivery. A message is committed with the decision that owes it, and its row stays until its
//! outcome is committed too, so it goes at least once.
//!
//! Invariant: no courier sees words that are not yet in her audit log.

mod courier;
mod letter;
mod parcel;
mod services;

use std::{
    collections::{HashMap, HashSet},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering},
    },
};

use anyhow::Result;
pub use courier::{Courier, Fittings, Letter, Outcome};
pub(crate) use parcel::{Parcel, Posting, arrived};
use time::Duration;
use tokio::sync::{Notify, Semaphore, watch};

use super::{
    inbox,
    runtime::{Engine, homes::Failure},
};
use crate::{
    base::{Error, HomeId},
    home::{
        message::Loudness,
        people::{
            audit::Action,
            channel::{Address, ChannelKind},
        },
        safety::alerts::Stall,
    },
    language::Heard,
    store::Row,
};

/// Longer than a wait for a turn and a send. If a node dies, another takes over after this.
const LEASE: Duration = Duration::seconds(90);
const MOST_IN_FLIGHT: usize = 1024;
/// Each kind has turns of its own, so a slow one delays no other. An urgent letter needs no turn.
const AT_ONCE_PER_KIND: usize = 64;
const WAIT_FOR_TURN: std::time::Duration = std::time::Duration::from_secs(2);
/// A channel that has not answered an urgent letter by then holds up neither the ladder nor the outbox.
const SLOW: std::time::Duration = std::time::Duration::from_secs(4);

pub(crate) struct Outbox {
    couriers: parking_lot::RwLock<HashMap<ChannelKind, Arc<dyn Courier>>>,
    turns: parking_lot::Mutex<HashMap<ChannelKind, Arc<Semaphore>>>,
    news: Notify,
    leasing: tokio::sync::Mutex<()>,
    in_flight: watch::Sender<HashSet<(HomeId, u64)>>,
    /// How many of those are urgent, and have passed `SLOW`.
    hanging: AtomicUsize,
    is_public: AtomicBool,
}

impl Outbox {
    pub(crate) fn new(couriers: Vec<(ChannelKind, Arc<dyn Courier>)>) -> Self {
        Self {
            couriers: HashMap::from_iter(couriers).into(),
            turns: Default::default(),
            news: Notify::new(),
            leasing: Default::default(),
            in_flight: watch::Sender::default(),
            hanging: AtomicUsize::new(0),
            is_public: AtomicBool::new(false),
        }
    }

    pub(crate) fn nudge(&self) {
        self.news.notify_one();
    }

    pub(crate) fn is_sending(&self, home: HomeId, row: u64) -> bool {
        self.in_flight.borrow().contains(&(home, row))
    }

    /// Those in flight that count against the limit.
    fn load(&self) -> usize {
        self.in_flight.borrow().len().saturating_sub(self.hanging.load(Ordering::Relaxed))
    }

    /// Those that people can add by an address.
    pub(crate) fn kinds(&self) -> Vec<ChannelKind> {
        let mut kinds: Vec<_> =
            self.couriers.read().keys().copied().filter(|kind| kind.abilities().address != Address::Paired).collect();
        kinds.sort();
        kinds
    }

    pub(crate) fn courier(&self, kind: ChannelKind) -> Option<Arc<dyn Courier>> {
        self.couriers.read().get(&kind).cloned()
    }

    fn turns(&self, kind: ChannelKind) -> Arc<Semaphore> {
        self.turns.lock().entry(kind).or_insert_with(|| Arc::new(Semaphore::new(AT_ONCE_PER_KIND))).clone()
    }
}

impl Engine {
    /// Replaces the couriers that were given at opening. A letter on its way keeps the one that it has.
    #[doc(hidden)]
    pub fn carry_by(&self, couriers: Vec<(ChannelKind, Arc<dyn Courier>)>) {
        let mut all = self.0.outbox.couriers.write();
        all.retain(|kind, _| *kind == ChannelKind::Screen);
        all.extend(couriers);
    }

    /// Whether the links in letters open away from the home.
    #[doc(hidden)]
    pub fn note_address(&self, is_public: bool) {
        self.0.outbox.is_public.store(is_public, Ordering::Relaxed);
    }

    /// Delivers messages as they fall due, until it is dropped.
    pub async fn deliver(&self) {
        loop {
            self.0.outbox.news.notified().await;
            if let Err(fault) = self.dispatch().await {
                tracing::error!("reading the outbox: {fault:#}");
            }
        }
    }

    /// Returns once this node has tried every message that is due.
    pub async fn drain(&self) -> Result<()> {
        loop {
            let busy = self.dispatch().await?;
            self.finish_sending().await;
            if !busy {
                return Ok(());
            }
        }
    }

    /// Returns once this node is sending nothing.
    pub(crate) async fn finish_sending(&self) {
        drop(self.0.outbox.in_flight.subscribe().wait_for(HashSet::is_empty).await);
    }

    /// Starts on what is due. Returns whether anything was, or still is, in flight.
    async fn dispatch(&self) -> Result<bool> {
        let outbox = &self.0.outbox;
        let _leasing = outbox.leasing.lock().await;
        let (now, flying) = (self.now(), outbox.load());
        if flying > MOST_IN_FLIGHT / 2 {
            return Ok(true);
        }
        let rows = self.store().lease(now, now + LEASE, MOST_IN_FLIGHT - flying).await?;
        let busy = !rows.is_empty() || !outbox.in_flight.borrow().is_empty();
        for (home, row) in rows {
            if !outbox.in_flight.send_if_modified(|rows| rows.insert((home, row.id))) {
                continue;
            }
            let (engine, id) = (self.clone(), row.id);
            tokio::spawn(async move {
                let carrier = engine.clone();
                match tokio::spawn(async move { carrier.carry(home, row).await }).await {
                    Ok(Ok(()) | Err(Failure::Gone)) => {}
                    Ok(Err(failure)) => tracing::error!(%home, "sending a message: {}", Error::from(failure)),
                    Err(panic) => tracing::error!(%home, "sending a message: {panic}"),
                }
                let outbox = &engine.0.outbox;
                outbox.in_flight.send_modify(|rows| _ = rows.remove(&(home, id)));
                // There may be a backlog that the last round had no room for.
                if outbox.load() == MOST_IN_FLIGHT / 2 {
                    outbox.nudge();
                }
            });
        }
        Ok(busy)
    }

    async fn carry(&self, home: HomeId, row: Row) -> Result<(), Failure> {
        let seal = self.seal_of(home).await?.ok_or(Failure::Gone)?;
        let (stored, services) = (Parcel::of(&seal, &row)?, self.services().await?);
        let prepared = self.transact(home, |step, extras| {
            let mut parcel = stored.clone();
            let Some((via, channel)) = parcel.route(step.home(), step.now) else {
                extras.settled.push(row.id);
                return Ok(None);
            };
            let is_public = self.0.outbox.is_public.load(Ordering::Relaxed);
            let draft = letter::Draft { home, row: row.id, message: &parcel.message, via, channel, is_public };
            let letter = draft.write(step, &seal, &services.ways(step.home()))?;
            let digest = Some(seal.name(&format!("{} {}", letter.channel.address, letter.text)));
            if parcel.pending.is_none() && parcel.audited != digest {
                let sent = Action::Sent { what: letter.kind, channel: letter.channel.kind, text: letter.text.clone() };
                step.audit(parcel.message.reader(step.home()), sent);
                parcel.audited = digest;
                extras.parcels.push((Some(row.id), step.now + LEASE, parcel.clone()));
            }
            Ok(Some((parcel, via, letter)))
        });
        let Some((parcel, via, letter)) = prepared.await? else { return Ok(()) };

        let outcome = match letter.loudness {
            Loudness::Urgent => Some(self.attempt_urgently(&parcel, &letter).await),
            _ => self.attempt_in_turn(&parcel, &letter).await,
        };
        if let Some(Outcome::Retry { cause, .. } | Outcome::Failed { cause }) = &outcome {
            tracing::warn!(%home, channel = via.kind.name(), "a message did not go: {cause}");
        }
        let heard = if let Some(Outcome::Answered(words)) = &outcome { Some(Heard::reply(words)) } else { None };
        self.transact(home, |step, extras| {
            match &outcome {
                Some(outcome) => parcel.clone().conclude(step, extras, row.id, via, outcome),
                None => extras.parcels.push((Some(row.id), step.now + Duration::seconds(5), parcel.clone())),
            }
            if let Some(heard) = &heard {
                inbox::take_aloud(step, &parcel.message, via, heard);
            }
            Ok(())
        })
        .await
    }

    /// `None` if the channel is too busy to try.
    async fn attempt_in_turn(&self, parcel: &Parcel, letter: &Letter) -> Option<Outcome> {
        let turns = self.0.outbox.turns(letter.channel.kind);
        let _turn = tokio::time::timeout(WAIT_FOR_TURN, turns.acquire()).await.ok()?;
        Some(self.attempt(parcel, letter).await)
    }

    /// This goes by real time, since a channel hangs in real time even on a simulated clock.
    async fn attempt_urgently(&self, parcel: &Parcel, letter: &Letter) -> Outcome {
        let mut attempt = std::pin::pin!(self.attempt(parcel, letter));
        if let Ok(outcome) = tokio::time::timeout(SLOW, &mut attempt).await {
            return outcome;
        }
        let outbox = &self.0.outbox;
        outbox.hanging.fetch_add(1, Ordering::Relaxed);
        outbox.nudge();
        let moving_on = self.transact(letter.home, |step, _| {
            parcel.stall(step, Stall::Slow);
            Ok(())
        });
        // If that cannot be stored, neither can the outcome, which is reported.
        let (outcome, _) = tokio::join!(attempt, moving_on);
        outbox.hanging.fetch_sub(1, Ordering::Relaxed);
        outcome
    }

    async fn attempt(&self, parcel: &Parcel, letter: &Letter) -> Outcome {
        let Some(courier) = self.0.outbox.courier(letter.channel.kind) else {
            return Outcome::Failed { cause: "this server is not set up for that channel".into() };
        };
        let outcome = match &parcel.pending {
            Some((receipt, _)) => courier.follow(receipt).await,
            None => courier.send(letter).await,
        };
        let result = match outcome {
            Outcome::Delivered | Outcome::Answered(_) => "delivered",
            Outcome::Pending { .. } => "pending",
            Outcome::Unconfirmed => "unconfirmed",
            Outcome::Retry { .. } => "retry",
            Outcome::Failed { .. } => "failed",
        };
        metrics::counter!("porchlight_messages_total", "channel" => letter.channel.kind.name(), "result" => result)
            .increment(1);
        outcome
    }
}
