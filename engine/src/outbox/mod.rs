//! Delivery. A message is committed with the decision that owes it, and its row stays until its
//! outcome is committed too, so it goes at least once.
//!
//! Invariant: no courier sees words that are not yet in her audit log.

mod answers;
mod courier;
mod parcel;

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

pub use answers::Reply;
pub(crate) use answers::take;
use anyhow::Result;
pub use courier::{Button, Courier, Letter, Outcome};
pub(crate) use parcel::{Parcel, arrived};
use time::Duration;
use tokio::sync::{Notify, Semaphore, watch};

use crate::{
    Channel, ChannelKind, Engine, Error, HomeId,
    home::{Step, audit::Action, replies},
    runtime::homes::Failure,
    seal::Seal,
    store::Row,
    wording::{self, Voice},
};

/// Longer than a wait for a turn and a send. If a node dies, another takes over after this.
const LEASE: Duration = Duration::seconds(90);
const MOST_IN_FLIGHT: usize = 1024;
/// Each kind has turns of its own, so a slow one delays no other.
const AT_ONCE_PER_KIND: usize = 64;
const WAIT_FOR_TURN: std::time::Duration = std::time::Duration::from_secs(2);

pub(crate) struct Outbox {
    couriers: HashMap<ChannelKind, (Arc<dyn Courier>, Semaphore)>,
    news: Notify,
    leasing: tokio::sync::Mutex<()>,
    in_flight: watch::Sender<HashSet<(HomeId, u64)>>,
}

impl Outbox {
    pub(crate) fn new(couriers: Vec<(ChannelKind, Arc<dyn Courier>)>) -> Self {
        let couriers =
            couriers.into_iter().map(|(kind, courier)| (kind, (courier, Semaphore::new(AT_ONCE_PER_KIND)))).collect();
        Self { couriers, news: Notify::new(), leasing: Default::default(), in_flight: watch::Sender::default() }
    }

    pub(crate) fn nudge(&self) {
        self.news.notify_one();
    }

    /// Those that people can add by an address.
    pub(crate) fn kinds(&self) -> Vec<ChannelKind> {
        let mut kinds: Vec<_> = self.couriers.keys().copied().filter(|kind| *kind != ChannelKind::Screen).collect();
        kinds.sort();
        kinds
    }

    pub(crate) fn courier(&self, kind: ChannelKind) -> Option<&dyn Courier> {
        self.couriers.get(&kind).map(|(courier, _)| &**courier)
    }
}

impl Engine {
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
        let (now, flying) = (self.now(), outbox.in_flight.borrow().len());
        if flying > MOST_IN_FLIGHT / 2 {
            return Ok(true);
        }
        let rows = self.store().lease(now, now + LEASE, MOST_IN_FLIGHT - flying).await?;
        let busy = flying + rows.len() > 0;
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
                if outbox.in_flight.borrow().len() == MOST_IN_FLIGHT / 2 {
                    outbox.nudge();
                }
            });
        }
        Ok(busy)
    }

    async fn carry(&self, home: HomeId, row: Row) -> Result<(), Failure> {
        let seal = self.seal_of(home).await?.ok_or(Failure::Gone)?;
        let stored = Parcel::of(&seal, &row)?;
        let prepared = self.transact(home, |step, extras| {
            let mut parcel = stored.clone();
            let Some((index, channel)) = parcel.route(step.home(), step.now) else {
                extras.settled.push(row.id);
                return Ok(None);
            };
            parcel.channel = index;
            let letter = write(step, &seal, home, row.id, &parcel, channel.clone())?;
            let digest = Some(seal.name(&format!("{} {}", letter.channel.address, letter.text)));
            if parcel.pending.is_none() && parcel.audited != digest {
                let sent = Action::Sent { what: letter.kind, channel: letter.channel.kind, text: letter.text.clone() };
                step.audit(parcel.message.reader(step.home()), sent);
                parcel.audited = digest;
                extras.parcels.push((Some(row.id), step.now + LEASE, parcel.clone()));
            }
            Ok(Some((parcel, letter)))
        });
        let Some((parcel, letter)) = prepared.await? else { return Ok(()) };

        let kind = letter.channel.kind;
        let outcome = self.attempt(&parcel, &letter).await;
        if let Some(Outcome::Retry { cause, .. } | Outcome::Failed { cause }) = &outcome {
            tracing::warn!(%home, channel = kind.name(), "a message did not go: {cause}");
        }
        self.transact(home, |step, extras| {
            match &outcome {
                Some(outcome) => parcel.clone().conclude(step, extras, row.id, kind, outcome),
                None => extras.parcels.push((Some(row.id), step.now + Duration::seconds(5), parcel.clone())),
            }
            if let Some(Outcome::Answered(words)) = &outcome {
                replies::answer_aloud(step, &parcel.message, kind, words);
            }
            Ok(())
        })
        .await
    }

    /// `None` if the channel is too busy to try.
    async fn attempt(&self, parcel: &Parcel, letter: &Letter) -> Option<Outcome> {
        let Some((courier, turns)) = self.0.outbox.couriers.get(&letter.channel.kind) else {
            return Some(Outcome::Failed { cause: "this server is not set up for that channel".into() });
        };
        let _turn = tokio::time::timeout(WAIT_FOR_TURN, turns.acquire()).await.ok()?;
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
        Some(outcome)
    }
}

fn write(step: &Step, seal: &Seal, home: HomeId, id: u64, parcel: &Parcel, channel: Channel) -> Result<Letter> {
    let message = &parcel.message;
    let voice = Voice::of(step, message.reader(step.home()));
    let (title, text) = wording::message(&voice, message, channel.kind);
    let buttons = wording::buttons(&voice, message);
    let ticket =
        (!buttons.is_empty()).then(|| answers::ticket(seal, home, message, channel.kind, step.now)).transpose()?;
    Ok(Letter {
        id: format!("{home}-{id:x}"),
        home,
        at: step.now,
        to: voice.actor(voice.reader),
        role: voice.role,
        language: voice.language,
        kind: message.sending(),
        loudness: message.loudness(step.home(), step.now),
        simulated: step.home().is_simulated(),
        channel,
        title,
        text,
        buttons,
        ticket,
        message: message.clone(),
    })
}
