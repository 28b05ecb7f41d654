//! One message on its way by one channel, and what follows from each outcome. No I/O.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::Outcome;
use crate::{
    base::{Timestamp, seal::Seal},
    home::{
        Home, Step,
        message::{Loudness, Message, Topic},
        people::{
            audit::Sending,
            channel::{Channel, ChannelId, ChannelKind, Via},
            circle::MemberId,
            contact,
            drill::{self, Arrival},
        },
        safety::{alerts::Stall, check_in, ladder},
    },
    service::runtime::homes::Extras,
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
    #[serde(default)]
    by: Option<ChannelId>,
    /// In place of `by`, format 1 held a place among the reader's channels.
    #[serde(default, rename = "channel")]
    place: usize,
    /// The channels that this message has been down before this one.
    #[serde(default)]
    tried: Vec<ChannelId>,
    /// The other channels have parcels of their own.
    alone: bool,
    attempts: u8,
    expires: Timestamp,
    /// The receipt that is being followed, and until when.
    pub(super) pending: Option<(String, Timestamp)>,
    /// A digest of the words and address that her audit log holds.
    pub(super) audited: Option<String>,
}

/// An outbox row to write: its id unless it is new, and when it is due.
pub(crate) type Posting = (Option<u64>, Timestamp, Parcel);

fn suitable<'a>(message: &'a Message, home: &'a Home, now: Timestamp) -> Vec<(ChannelId, &'a Channel)> {
    let mut channels = message.channels(home);
    let is_out = matches!(message.topic, Topic::Ask { .. })
        && home.check_ins.open.as_ref().is_some_and(|open| open.finds_her_out());
    let loudness = message.loudness(home, now);
    // Mere news rings or speaks only where there is no other way, and never in quiet hours.
    let has_quiet_way = channels.iter().any(|(_, channel)| !channel.kind.is_loud());
    let hush = loudness == Loudness::Silent || loudness == Loudness::Normal && has_quiet_way;
    // A speaker in the home is the natural place for a reminder.
    let may_speak = loudness == Loudness::Normal && message.sending() == Sending::Reminder;
    let suits = |kind: ChannelKind| {
        if kind.is_in_the_home() {
            !is_out && (may_speak || !hush || !kind.is_loud())
        } else {
            !(hush && kind.is_loud())
        }
    };
    channels.retain(|(_, channel)| suits(channel.kind));
    channels
}

impl Parcel {
    fn new(message: Message, by: ChannelId, tried: Vec<ChannelId>, alone: bool, due: Timestamp) -> Posting {
        let (by, expires) = (Some(by), due + message.lifetime());
        (None, due, Self { message, by, place: 0, tried, alone, attempts: 0, expires, pending: None, audited: None })
    }

    /// The new outbox rows for a message.
    pub(crate) fn pack(message: Message, home: &Home, now: Timestamp) -> Vec<Posting> {
        let mut due = message.not_before(home, now);
        if suitable(&message, home, due).is_empty() {
            due = home.outside_quiet_hours(message.to, due);
        }
        let alone = message.uses_every_channel(home, now);
        let channels = suitable(&message, home, due).into_iter().take(if alone { usize::MAX } else { 1 });
        channels.map(|(by, _)| Self::new(message.clone(), by, Vec::new(), alone, due)).collect()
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

    /// For a clock that has been set back. `None` if it waits for a time of day, and not for time to pass.
    pub(crate) fn hastened(mut self, now: Timestamp) -> Option<Self> {
        self.pending.iter_mut().for_each(|(_, until)| *until = (now + FOLLOW_FOR).min(*until));
        let has_begun = self.attempts > 0 || self.audited.is_some() || !self.tried.is_empty();
        (has_begun || self.is_pressing()).then_some(self)
    }

    fn is_pressing(&self) -> bool {
        matches!(self.message.sending(), Sending::CheckIn | Sending::Alert)
            || matches!(self.message.topic, Topic::NobodyReached { .. })
    }

    /// Settles on the channel to use now: its own or, if that has gone or no longer suits, the next.
    /// `None` if the message is no longer to be sent.
    pub(super) fn route(&mut self, home: &Home, now: Timestamp) -> Option<(Via, Channel)> {
        if !self.message.is_current(home, now) || now >= self.expires {
            return None;
        }
        if self.by.is_none() {
            let ids: Vec<_> = self.message.channels(home).into_iter().map(|(id, _)| id).collect();
            (self.by, self.tried) = (ids.get(self.place).copied(), ids.into_iter().take(self.place).collect());
        }
        let own = suitable(&self.message, home, now).into_iter().find(|(id, _)| Some(*id) == self.by);
        let (id, channel) = own.or_else(|| self.next_channel(home, now).filter(|_| !self.alone))?;
        let channel = channel.clone();
        if self.by != Some(id) {
            (self.by, self.attempts, self.pending) = (Some(id), 0, None);
        }
        Some((Via { kind: channel.kind, channel: Some(id) }, channel))
    }

    fn next_channel<'a>(&'a self, home: &'a Home, now: Timestamp) -> Option<(ChannelId, &'a Channel)> {
        suitable(&self.message, home, now).into_iter().find(|(id, _)| Some(*id) != self.by && !self.tried.contains(id))
    }

    /// Starts the reader's next channel, if this parcel has not already. `false` if none is left.
    fn pass_on(&mut self, step: &Step, extras: &mut Extras, after: Duration) -> bool {
        let Some((next, _)) = self.next_channel(step.home(), step.now) else { return false };
        if !self.alone {
            let tried = self.tried.iter().copied().chain(self.by).collect();
            extras.parcels.push(Self::new(self.message.clone(), next, tried, false, step.now + after));
            self.alone = true;
        }
        true
    }

    /// Records what became of an attempt, and writes or settles the row.
    pub(super) fn conclude(mut self, step: &mut Step, extras: &mut Extras, id: u64, via: Via, outcome: &Outcome) {
        let followed_until = self.pending.as_ref().map(|(_, until)| *until);
        let again = match (outcome, followed_until) {
            (Outcome::Delivered | Outcome::Answered(_), _) => self.succeed(step, extras, via),
            (Outcome::Pending { receipt }, None) => {
                self.pending = Some((receipt.clone(), step.now + FOLLOW_FOR));
                Some(FOLLOW_EVERY)
            }
            // Sending again because the service cannot say what happened would ring her twice.
            (Outcome::Pending { .. } | Outcome::Retry { .. }, Some(until)) if step.now < until => Some(FOLLOW_EVERY),
            (Outcome::Retry { after, .. }, None) => self.retry(step, extras, via, *after),
            (Outcome::Failed { .. }, _) => self.fail(step, extras, via, Arrival::Failed),
            _ => self.fail(step, extras, via, Arrival::Unconfirmed),
        };
        match again {
            Some(wait) => extras.parcels.push((Some(id), step.now + wait, self)),
            None => extras.settled.push(id),
        }
    }

    /// `None` for a shop.
    fn member(&self, step: &Step) -> Option<MemberId> {
        self.message.reader(step.home()).member()
    }

    // Each of these three gives the wait before another attempt, if there is to be one.

    fn succeed(&mut self, step: &mut Step, extras: &mut Extras, via: Via) -> Option<Duration> {
        self.member(step).into_iter().for_each(|member| contact::worked(step, member, via));
        arrived(step, &self.message, via, Arrival::Delivered);
        if self.message.sending() == Sending::CheckIn {
            self.pass_on(step, extras, NEXT_CHANNEL_AFTER);
        }
        None
    }

    fn retry(
        &mut self,
        step: &mut Step,
        extras: &mut Extras,
        via: Via,
        after: Option<std::time::Duration>,
    ) -> Option<Duration> {
        self.attempts = self.attempts.saturating_add(1);
        let is_spent = self.attempts >= PATIENCE;
        let has_next = (self.is_pressing() || is_spent) && self.pass_on(step, extras, Duration::ZERO);
        self.stall(step, if is_spent { Stall::Failed } else { Stall::Slow });
        if self.attempts == PATIENCE {
            self.member(step).into_iter().for_each(|member| contact::failed(step, member, via));
            if !has_next {
                self.give_up(step);
            }
        }
        let backoff = (Duration::seconds(5) * (1_i32 << self.attempts.min(8))).min(Duration::minutes(15));
        let wait = after.and_then(|after| Duration::try_from(after).ok()).map_or(backoff, |after| after.max(backoff));
        (self.is_pressing() || !has_next).then_some(wait)
    }

    fn fail(&mut self, step: &mut Step, extras: &mut Extras, via: Via, arrival: Arrival) -> Option<Duration> {
        if arrival == Arrival::Failed {
            self.member(step).into_iter().for_each(|member| contact::failed(step, member, via));
        }
        if let Topic::Drill { drill } = self.message.topic {
            drill::arrived(step, drill, self.message.to, via, arrival);
        }
        self.stall(step, Stall::Failed);
        if !self.pass_on(step, extras, Duration::ZERO) {
            self.give_up(step);
        }
        None
    }

    /// Tells the ladder that this channel is not getting its alert through.
    pub(super) fn stall(&self, step: &mut Step, stall: Stall) {
        if let (Topic::Alert { alert, .. }, Some(channel)) = (&self.message.topic, self.by) {
            ladder::stalled(step, *alert, self.message.to, channel, stall);
        }
    }

    /// Whoever was told that this message would go is told that it has not.
    fn give_up(&self, step: &mut Step) {
        match self.message.topic {
            Topic::Unwell => step.tell(MemberId::RESIDENT, Topic::UnwellUnsent { member: self.message.to }),
            Topic::CallWanted => step.tell(MemberId::RESIDENT, Topic::CallUnasked { member: self.message.to }),
            Topic::Delivery { booking, .. } => {
                let booker = step.home().deliveries.booking(booking).and_then(|(booking, _)| booking.by.member());
                step.tell_all(booker, &Topic::DeliveryUnsent { booking });
            }
            _ => {}
        }
    }
}

/// Tells the rule that is waiting for a message that it has arrived.
pub(crate) fn arrived(step: &mut Step, message: &Message, via: Via, arrival: Arrival) {
    match message.topic {
        Topic::Reply(ref owed) => owed.said.gives().into_iter().for_each(|given| arrived(step, given, via, arrival)),
        Topic::Ask { check_in, ask } => check_in::delivered(step, check_in, ask),
        Topic::Alert { alert, .. } => ladder::delivered(step, alert, message.to),
        Topic::Drill { drill } => drill::arrived(step, drill, message.to, via, arrival),
        _ => {}
    }
}
