//! One message on its way by one channel, and what follows from each outcome. No I/O.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::Outcome;
use crate::{
    Channel, ChannelKind, Loudness, Sending, Timestamp,
    home::{
        Home, Step, check_in,
        drill::{self, Arrival},
        ladder,
        message::{Message, Topic},
        reach,
    },
    runtime::homes::Extras,
    seal::Seal,
    store::Row,
};

/// A speaker can report success and say nothing, so an unanswered ask goes on to her next channel.
const NEXT_CHANNEL_AFTER: Duration = Duration::minutes(4);
const FOLLOW_EVERY: Duration = Duration::seconds(15);
const FOLLOW_FOR: Duration = Duration::minutes(3);
/// After this many attempts a channel counts as having failed, though it may still be retried.
const PATIENCE: u8 = 3;
const PLACE: &[u8] = b"outbox";

/// This is a stored format.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Parcel {
    pub(super) message: Message,
    /// Its place among the reader's channels. It goes by the first from there that suits.
    pub(super) channel: usize,
    /// The later channels have parcels of their own.
    alone: bool,
    pub(super) attempts: u8,
    expires: Timestamp,
    /// The receipt that is being followed, and until when.
    pub(super) pending: Option<(String, Timestamp)>,
    /// A digest of the words and address that her audit log holds.
    pub(super) audited: Option<String>,
}

fn suitable<'a>(message: &Message, home: &'a Home, now: Timestamp) -> impl Iterator<Item = (usize, &'a Channel)> {
    let channels = message.channels(home);
    let is_out = matches!(message.topic, Topic::Ask { .. })
        && home.check_ins.open.as_ref().is_some_and(|open| open.finds_her_out());
    let loudness = message.loudness(home, now);
    // Mere news rings or speaks only where there is no other way, and never in quiet hours.
    let hush =
        loudness == Loudness::Silent || loudness == Loudness::Normal && channels.iter().any(|c| !c.kind.is_loud());
    // A speaker in the home is the natural place for a reminder.
    let may_speak = loudness == Loudness::Normal && message.sending() == Sending::Reminder;
    let suits = move |kind: ChannelKind| {
        if kind.is_in_the_home() {
            !is_out && (may_speak || !hush || !kind.is_loud())
        } else {
            !(hush && kind.is_loud())
        }
    };
    channels.iter().enumerate().filter(move |(_, channel)| suits(channel.kind))
}

impl Parcel {
    fn new(message: Message, channel: usize, alone: bool, due: Timestamp) -> (Option<u64>, Timestamp, Self) {
        let expires = due + message.lifetime();
        (None, due, Self { message, channel, alone, attempts: 0, expires, pending: None, audited: None })
    }

    /// The new outbox rows for a message.
    pub(crate) fn pack(message: Message, home: &Home, now: Timestamp) -> Vec<(Option<u64>, Timestamp, Self)> {
        let mut due = message.not_before(home, now);
        if suitable(&message, home, due).next().is_none() {
            due = home.outside_quiet_hours(message.to, due);
        }
        let channels = suitable(&message, home, due).map(|(index, _)| index);
        let alone = message.uses_every_channel(home, now);
        channels
            .take(if alone { usize::MAX } else { 1 })
            .map(|channel| Self::new(message.clone(), channel, alone, due))
            .collect()
    }

    pub(crate) fn row(&self, seal: &Seal, id: u64, due: Timestamp) -> Result<Row> {
        Ok(Row { id, due, sealed: seal.seal(PLACE, self)? })
    }

    pub(crate) fn of(seal: &Seal, row: &Row) -> Result<Self> {
        seal.open(PLACE, &row.sealed)
    }

    pub(crate) fn is_farewell(&self) -> bool {
        self.message.topic == Topic::Erased
    }

    /// The channel to use now. `None` if the message is no longer to be sent.
    pub(super) fn route<'a>(&self, home: &'a Home, now: Timestamp) -> Option<(usize, &'a Channel)> {
        let mut channels = suitable(&self.message, home, now);
        let found = channels.find(|(index, _)| *index == self.channel || !self.alone && *index > self.channel);
        found.filter(|_| self.message.is_current(home, now) && now < self.expires)
    }

    /// Starts the reader's next channel, if this parcel has not already. `false` if none is left.
    fn pass_on(&mut self, step: &Step, extras: &mut Extras, after: Duration) -> bool {
        let next = suitable(&self.message, step.home(), step.now).find(|(index, _)| *index > self.channel);
        if let Some((channel, _)) = next.filter(|_| !self.alone) {
            extras.parcels.push(Self::new(self.message.clone(), channel, false, step.now + after));
            self.alone = true;
        }
        next.is_some()
    }

    /// Records what became of an attempt, and writes or settles the row.
    pub(super) fn conclude(
        mut self,
        step: &mut Step,
        extras: &mut Extras,
        id: u64,
        kind: ChannelKind,
        outcome: &Outcome,
    ) {
        let is_pressing = matches!(self.message.sending(), Sending::CheckIn | Sending::Alert);
        let member = self.message.reader(step.home()).member();
        let deadline = self.pending.as_ref().map(|(_, deadline)| *deadline);
        let again = match outcome {
            Outcome::Delivered | Outcome::Answered(_) => {
                member.iter().for_each(|&member| reach::worked(step, member, kind));
                arrived(step, &self.message, kind, Arrival::Delivered);
                if self.message.sending() == Sending::CheckIn {
                    self.pass_on(step, extras, NEXT_CHANNEL_AFTER);
                }
                None
            }
            Outcome::Pending { receipt } if deadline.is_none() => {
                self.pending = Some((receipt.clone(), step.now + FOLLOW_FOR));
                Some(FOLLOW_EVERY)
            }
            // Sending again because the service cannot say what happened would ring her twice.
            Outcome::Pending { .. } | Outcome::Retry { .. } if deadline.is_some_and(|deadline| step.now < deadline) => {
                Some(FOLLOW_EVERY)
            }
            Outcome::Retry { after, .. } if deadline.is_none() => {
                self.attempts = self.attempts.saturating_add(1);
                if self.attempts == PATIENCE {
                    member.iter().for_each(|&member| reach::failed(step, member, kind));
                }
                let has_next = (is_pressing || self.attempts >= PATIENCE) && self.pass_on(step, extras, Duration::ZERO);
                if !has_next && self.attempts == PATIENCE {
                    self.give_up(step);
                }
                let backoff = (Duration::seconds(5) * (1_i32 << self.attempts.min(8))).min(Duration::minutes(15));
                let wait =
                    after.and_then(|after| Duration::try_from(after).ok()).map_or(backoff, |after| after.max(backoff));
                (is_pressing || !has_next).then_some(wait)
            }
            _ => {
                let has_failed = matches!(outcome, Outcome::Failed { .. });
                if has_failed {
                    member.iter().for_each(|&member| reach::failed(step, member, kind));
                }
                if let Topic::Drill { drill } = self.message.topic {
                    let arrival = if has_failed { Arrival::Failed } else { Arrival::Unconfirmed };
                    drill::arrived(step, drill, self.message.to, kind, arrival);
                }
                if !self.pass_on(step, extras, Duration::ZERO) {
                    self.give_up(step);
                }
                None
            }
        };
        match again {
            Some(wait) => extras.parcels.push((Some(id), step.now + wait, self)),
            None => extras.settled.push(id),
        }
    }

    fn give_up(&self, step: &mut Step) {
        match self.message.topic {
            Topic::Alert { alert, .. } => ladder::undeliverable(step, alert, self.message.to),
            Topic::Delivery { booking, .. } => {
                let booker = step.home().deliveries.booking(booking).and_then(|(booking, _)| booking.by.member());
                step.tell_all(booker, &Topic::DeliveryUnsent { booking });
            }
            _ => {}
        }
    }
}

/// Tells the rule that is waiting for a message that it has arrived.
pub(crate) fn arrived(step: &mut Step, message: &Message, kind: ChannelKind, arrival: Arrival) {
    match message.topic {
        Topic::Ask { check_in, ask } => check_in::delivered(step, check_in, ask),
        Topic::Alert { alert, .. } => ladder::delivered(step, alert, message.to),
        Topic::Drill { drill } => drill::arrived(step, drill, message.to, kind, arrival),
        _ => {}
    }
}
