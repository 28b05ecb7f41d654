//! A manager, whom she names to run the home, and what keeps one from seeing more than she allows.
//!
//! Whoever holds a channel or a place in the circle sees what it is sent. So a manager may not touch those of a member
//! who sees more, and she is told of any change to her own, by the channels that she had, and can refuse it.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    audit::Action,
    channel::{Channel, ChannelId, ChannelKind},
    circle::{self, Member, MemberId, Role},
    contact, invites,
    rights::{Actor, Right},
};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{Home, Step, message::Topic},
};

/// Her screen stays paired for this long after a change, so that she can refuse it there.
pub(crate) const TIME_TO_REFUSE: Duration = Duration::DAY;
const MOST_UNANSWERED: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    ChannelsChanged {
        by: Actor,
        old: Vec<(ChannelId, Channel)>,
        added: Vec<Channel>,
    },
    /// She has answered, or has set her channels herself.
    Settled,
}

#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) number: u32,
    pub(crate) at: Timestamp,
    pub(crate) by: Actor,
    pub(crate) old: Vec<(ChannelId, Channel)>,
    pub(crate) added: Vec<Channel>,
}

/// What managers have done to her channels, and she has yet to answer. Oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    count: u32,
    waiting: Vec<Change>,
}

impl Changes {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let Event::ChannelsChanged { by, old, added } = event.clone() else { return self.waiting.clear() };
        self.count += 1;
        self.waiting.retain(|change| at - change.at < TIME_TO_REFUSE * 7);
        self.waiting.push(Change { number: self.count, at, by, old, added });
    }

    pub(crate) fn get(&self, number: u32) -> Option<&Change> {
        self.waiting.iter().find(|change| change.number == number)
    }

    /// Those that she is still being given time for.
    pub(crate) fn fresh(&self, now: Timestamp) -> impl Iterator<Item = &Change> {
        self.waiting.iter().filter(move |change| now - change.at < TIME_TO_REFUSE)
    }
}

impl Home {
    /// The actor, if it is by her leave that they run the home.
    pub(crate) fn as_manager(&self, actor: Actor) -> Option<&Member> {
        self.circle.get(actor.member()?).filter(|member| member.manager && self.circle.is_handed_over())
    }
}

/// Only she names one, and not where the speaker could be anyone. She can take it back from anywhere, and they can resign.
pub(crate) fn name(
    step: &mut Step,
    actor: Actor,
    id: MemberId,
    is_manager: bool,
    is_own_sign_in: bool,
) -> Result<(), Refusal> {
    if step.home().circle.get(id).is_some_and(|member| member.manager == is_manager) {
        return Ok(());
    }
    if is_manager || actor != Actor::Member(id) {
        step.home().allow(actor, Right::Privacy)?;
    }
    if id == MemberId::RESIDENT {
        return Err(refusal("refuse-which-manager"));
    }
    if is_manager && !is_own_sign_in {
        return Err(refusal("refuse-manager-here"));
    }
    circle::edit(step, id, |member| member.manager = is_manager);
    step.audit(actor, Action::NamedManager { member: id, is_manager });
    step.tell_others(actor, [MemberId::RESIDENT, id], &Topic::Manager { member: id, is_manager });
    if !is_manager {
        contact::unpair_screens_of(step, id);
        invites::withdraw_those_of(step, id);
    }
    Ok(())
}

/// A key is guarded apart.
pub(super) fn sees_more(one: &Member, than: &Member) -> bool {
    one.level > than.level
        || one.medicines && !than.medicines
        || one.sees_card() && !than.sees_card()
        || one.role == Role::Family && than.role == Role::Helper
}

/// Checks a change to her channels that has just been made, and tells her of it.
pub(super) fn oversee(step: &mut Step, actor: Actor, old: Vec<(ChannelId, Channel)>) -> Result<(), Refusal> {
    let home = step.home();
    if home.as_manager(actor).is_none() {
        if !home.channel_changes.waiting.is_empty() {
            step.record(Event::Settled);
        }
        return Ok(());
    }
    let now: Vec<_> = home.circle.channels(MemberId::RESIDENT).collect();
    let is_new = |id: &ChannelId| old.iter().all(|(other, _)| other != id);
    let added: Vec<_> = now.iter().filter(|(id, _)| is_new(id)).map(|&(_, channel)| channel.clone()).collect();
    let gone: Vec<_> = old.iter().filter(|(id, _)| now.iter().all(|(other, _)| other != id)).collect();
    if added.is_empty() && gone.is_empty() {
        return Ok(());
    }
    let unanswered = home.channel_changes.fresh(step.now).count();
    let loses_a_screen = gone.iter().any(|(_, channel)| channel.kind == ChannelKind::Screen);
    if now.is_empty() || loses_a_screen && (unanswered > 0 || !added.is_empty()) || unanswered >= MOST_UNANSWERED {
        return Err(refusal("refuse-her-channels"));
    }
    step.record(Event::ChannelsChanged { by: actor, old, added });
    step.tell(MemberId::RESIDENT, Topic::NewChannels { change: step.home().channel_changes.count });
    Ok(())
}

/// Her answer. A refusal gives her back the channels that she had before this change. Gives the sentence to say.
pub(crate) fn answer(step: &mut Step, number: u32, is_wanted: bool) -> Result<&'static str, Refusal> {
    let Some(Change { by, old, added, .. }) = step.home().channel_changes.get(number).cloned() else {
        return Ok("answer-over");
    };
    if is_wanted {
        // A screen that she has agreed to is hers, and stays when its manager goes.
        for screen in added.into_iter().filter(|one| one.kind == ChannelKind::Screen) {
            step.record(contact::Event::Paired { address: screen.address, by: Actor::RESIDENT });
        }
        // A later change has its own notice, which this does not answer.
        if number == step.home().channel_changes.count {
            step.record(Event::Settled);
        }
        return Ok("done-channels-kept");
    }
    let allows_chats = step.home().chats.is_allowed;
    let old: Vec<_> = old.into_iter().map(|(_, one)| one).filter(|one| allows_chats || !one.kind.is_a_chat()).collect();
    contact::set_channels(step, Actor::RESIDENT, MemberId::RESIDENT, &old)?;
    step.tell_all(by.member(), &Topic::ChannelsRefused);
    Ok("done-channels-refused")
}
