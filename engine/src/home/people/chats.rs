//! Chats on Telegram: her consent to them, and the links by which people join.
//!
//! Invariant: no chat is a channel without her consent. Whoever writes from a chat acts as its member, so only she
//! can give herself one.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    audit::Action,
    channel::{Channel, ChannelKind},
    circle::{self, MemberId},
    contact,
    rights::{Actor, Right},
};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{Home, Step, message::Topic},
};

const LINK_LIFETIME: Duration = Duration::days(7);
/// However often it is wanted, she is asked no oftener.
const BETWEEN_ASKS: Duration = Duration::DAY;

/// A link that has yet to be opened.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Offer {
    /// Of its code, which is never stored.
    pub(crate) digest: String,
    member: MemberId,
    by: Actor,
    /// Among the member's channels.
    place: usize,
    expires: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Asked { by: Actor },
    Decided { is_allowed: bool },
    Offered(Offer),
    Joined { member: MemberId },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chats {
    pub(crate) is_allowed: bool,
    /// At most one for each member.
    pub(crate) offers: Vec<Offer>,
    /// How often she has been asked. It is the question's id.
    asks: u32,
    last_asked: Option<Timestamp>,
    /// Who is waiting for her answer.
    asker: Option<Actor>,
}

impl Chats {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Asked { by } => (self.asks, self.last_asked, self.asker) = (self.asks + 1, Some(at), Some(by)),
            Event::Decided { is_allowed } => {
                (self.is_allowed, self.asker) = (is_allowed, None);
                self.offers.retain(|_| is_allowed);
            }
            Event::Offered(ref offer) => {
                self.offers.retain(|old| old.member != offer.member);
                self.offers.push(offer.clone());
            }
            Event::Joined { member } => self.offers.retain(|offer| offer.member != member),
        }
    }

    pub(crate) fn was_just_asked(&self, now: Timestamp) -> bool {
        self.last_asked.is_some_and(|at| now - at < BETWEEN_ASKS)
    }

    /// The question that she has yet to answer, if any.
    pub(crate) fn question(&self) -> Option<Topic> {
        self.asker.map(|by| Topic::MayChat { ask: self.asks, by })
    }
}

/// Asks for her consent on someone's behalf. `false` if she was asked too lately, or cannot be.
pub(crate) fn ask(step: &mut Step, by: Actor) -> bool {
    let home = step.home();
    if home.chats.was_just_asked(step.now) || home.channels_of(MemberId::RESIDENT).is_empty() {
        return false;
    }
    step.record(Event::Asked { by });
    step.tell(MemberId::RESIDENT, Topic::MayChat { ask: step.home().chats.asks, by });
    true
}

/// Her consent, or its end. Gives those whose chats went with it.
pub(crate) fn decide(step: &mut Step, actor: Actor, is_allowed: bool) -> Result<Vec<MemberId>, Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    let asker = step.home().chats.asker.and_then(Actor::member);
    step.record(Event::Decided { is_allowed });
    step.audit(actor, Action::DecidedOnChats { is_allowed });
    step.tell_all(asker, &Topic::ChatsDecided { is_allowed });
    let has_one = |(_, member): &(_, &circle::Member)| member.channels.iter().any(|one| one.kind.is_a_chat());
    let losers: Vec<_> = step.home().circle.everyone().filter(has_one).map(|(id, _)| id).collect();
    if is_allowed {
        return Ok(Vec::new());
    }
    for &member in &losers {
        contact::set_channels(step, actor, member, &without_chats(step.home(), member))?;
    }
    Ok(losers)
}

fn without_chats(home: &Home, member: MemberId) -> Vec<Channel> {
    home.channels_of(member).iter().filter(|channel| !channel.kind.is_a_chat()).cloned().collect()
}

/// Whether `actor` may give this member a chat. Her doing so herself is her consent.
pub(crate) fn permit(step: &mut Step, actor: Actor, member: MemberId) -> Result<(), Refusal> {
    if member == MemberId::RESIDENT {
        step.home().allow(actor, Right::Privacy)?;
    }
    if step.home().chats.is_allowed {
        return Ok(());
    }
    if actor != Actor::RESIDENT {
        return Err(refusal("refuse-chat-consent"));
    }
    decide(step, actor, true).map(drop)
}

/// Gives the time until which the link works.
pub(crate) fn offer(step: &mut Step, by: Actor, member: MemberId, digest: String, place: usize) -> Timestamp {
    let expires = step.now + LINK_LIFETIME;
    step.record(Event::Offered(Offer { digest, member, by, place, expires }));
    expires
}

/// Makes a chat the channel of whoever the link is for, in place of any that they had.
pub(crate) fn join(step: &mut Step, digest: &str, kind: ChannelKind, chat: &str) -> Result<(), Refusal> {
    let home = step.home();
    let offer = home.chats.offers.iter().find(|offer| offer.digest == digest && step.now < offer.expires);
    let &Offer { member, by, place, .. } = offer.ok_or(refusal("refuse-chat-link"))?;
    // Like an invitation, it ends when whoever gave it no longer could.
    let right = if by == Actor::Member(member) { Right::Look } else { Right::Manage };
    if home.circle.get(member).is_none() || home.allow(by, right).is_err() {
        return Err(refusal("refuse-chat-link"));
    }
    if home.circle.everyone().any(|(other, _)| other != member && home.via(other, kind, chat).is_some()) {
        return Err(refusal("refuse-chat-taken"));
    }
    let mut channels = without_chats(home, member);
    channels.insert(place.min(channels.len()), Channel { kind, address: chat.into(), secret: None });
    contact::set_channels(step, by, member, &channels)?;
    step.record(Event::Joined { member });
    Ok(())
}
