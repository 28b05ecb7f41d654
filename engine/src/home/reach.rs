//! Members' channels: which they have, and whether those work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Home, Step,
    audit::{Action, Setting},
    channel::{Channel, ChannelKind},
    circle::{self, MemberId},
    message::Topic,
    rights::{Actor, Right},
};
use crate::{
    Timestamp, Zone,
    error::{Refusal, refusal},
};

const MOST_CHANNELS: usize = 8;
/// Failures in a row after which somebody is told.
const FAILING: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Failed {
        member: MemberId,
        kind: ChannelKind,
    },
    Worked {
        member: MemberId,
        kind: ChannelKind,
    },
    NoteScheduled {
        member: MemberId,
        after: Timestamp,
    },
    /// The kitchen screen at this address.
    Paired {
        address: String,
        by: Actor,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Reach {
    failures: BTreeMap<(MemberId, ChannelKind), u8>,
    /// Each member's next daily note is the first after this.
    pub(super) notes: BTreeMap<MemberId, Timestamp>,
    paired_by: BTreeMap<String, Actor>,
}

impl Reach {
    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Failed { member, kind } => *self.failures.entry((member, kind)).or_default() += 1,
            Event::Worked { member, kind } => drop(self.failures.remove(&(member, kind))),
            Event::NoteScheduled { member, after } => drop(self.notes.insert(member, after)),
            Event::Paired { ref address, by } => drop(self.paired_by.insert(address.clone(), by)),
        }
    }

    pub(crate) fn is_failing(&self, member: MemberId, kind: ChannelKind) -> bool {
        self.failures.get(&(member, kind)).is_some_and(|&count| count >= FAILING)
    }
}

impl Home {
    /// Empty for someone who has left.
    pub(crate) fn channels_of(&self, member: MemberId) -> &[Channel] {
        self.circle.get(member).map_or(&[], |member| &member.channels)
    }

    pub(crate) fn has_screen(&self, address: &str) -> bool {
        let mut channels = self.channels_of(MemberId::RESIDENT).iter();
        channels.any(|channel| channel.kind == ChannelKind::Screen && channel.address == address)
    }

    pub(crate) fn zone_of(&self, member: MemberId) -> &Zone {
        self.circle.get(member).and_then(|member| member.zone.as_ref()).unwrap_or(self.zone())
    }

    /// `at`, or the end of the member's quiet hours if it falls in them.
    pub(crate) fn outside_quiet_hours(&self, member: MemberId, at: Timestamp) -> Timestamp {
        self.zone_of(member).outside(self.circle.get(member).and_then(|member| member.quiet_hours), at)
    }

    pub(crate) fn is_quiet_for(&self, member: MemberId, at: Timestamp) -> bool {
        self.outside_quiet_hours(member, at) > at
    }
}

/// Makes a screen her first channel.
pub(crate) fn pair_screen(step: &mut Step, actor: Actor, address: String) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Manage)?;
    step.record(Event::Paired { address: address.clone(), by: actor });
    let others = step.home().channels_of(MemberId::RESIDENT).to_vec();
    set_channels(
        step,
        actor,
        MemberId::RESIDENT,
        &[vec![Channel { kind: ChannelKind::Screen, address, secret: None }], others].concat(),
    )
}

/// A screen that someone paired may be their own phone, so it goes when they do. Returns whether there was one.
pub(super) fn unpair_screens_of(step: &mut Step, member: MemberId) -> bool {
    let mut channels = step.home().channels_of(MemberId::RESIDENT).to_vec();
    let before = channels.len();
    channels.retain(|channel| step.home().reach.paired_by.get(&channel.address) != Some(&Actor::Member(member)));
    let had_one = channels.len() < before;
    if had_one {
        circle::edit(step, MemberId::RESIDENT, |her| her.channels = channels);
        step.tell_all(super::watch::cover::everyone_concerned(step.home()), &Topic::ScreenUnpaired);
    }
    had_one
}

/// The caller has checked that they are the actor's to set.
pub(crate) fn set_channels(step: &mut Step, actor: Actor, id: MemberId, channels: &[Channel]) -> Result<(), Refusal> {
    if channels.len() > MOST_CHANNELS {
        return Err(refusal("refuse-too-many").with("most", MOST_CHANNELS));
    }
    if id != MemberId::RESIDENT && channels.iter().any(|channel| channel.kind.is_in_the_home()) {
        return Err(refusal("refuse-speaker-for-member"));
    }
    circle::edit(step, id, |member| member.channels = channels.to_vec());
    channels.iter().for_each(|channel| worked(step, id, channel.kind));
    step.audit(actor, Action::Changed(Setting::Channels(id)));
    Ok(())
}

pub(crate) fn worked(step: &mut Step, member: MemberId, kind: ChannelKind) {
    if step.home().reach.failures.contains_key(&(member, kind)) {
        step.record(Event::Worked { member, kind });
    }
}

/// Counts a failed message, and says so, once, by another channel.
///
/// Her own channels mostly carry check-ins, so news of them goes to family only when she has no
/// other. It never says what the messages were.
pub(crate) fn failed(step: &mut Step, member: MemberId, kind: ChannelKind) {
    if step.home().reach.is_failing(member, kind) {
        return;
    }
    step.record(Event::Failed { member, kind });
    let home = step.home();
    if home.reach.is_failing(member, kind) {
        let has_another = |id| home.channels_of(id).iter().any(|c| !home.reach.is_failing(id, c.kind));
        let listener =
            [member].into_iter().chain(home.circle.family()).chain([MemberId::RESIDENT]).find(|&id| has_another(id));
        step.tell_all(listener, &Topic::ChannelFailing { member, kind });
    }
}
