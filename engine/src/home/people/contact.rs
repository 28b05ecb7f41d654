//! Members' channels: which they have, and whether those work.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    audit::{Action, Setting},
    channel::{Channel, ChannelId, ChannelKind, Via},
    circle::{self, Circle, MemberId},
    rights::{Actor, Right},
};
use crate::{
    base::{PersonId, Refusal, Timestamp, Zone, refusal},
    home::{Duty, Home, Step, message::Topic},
};

const MOST_CHANNELS: usize = 8;
/// Too few to guess a topic from.
const ENDING: usize = 4;
/// Failures in a row after which somebody is told.
const FAILING: u8 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Failed {
        member: MemberId,
        kind: ChannelKind,
        #[serde(default)]
        channel: Option<ChannelId>,
    },
    Worked {
        member: MemberId,
        kind: ChannelKind,
        #[serde(default)]
        channel: Option<ChannelId>,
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
    /// This person added the channel for themselves, while signed in.
    Owned {
        channel: ChannelId,
        person: PersonId,
    },
    /// One entry in her log stands for their board of homes until then.
    OnBoard {
        member: MemberId,
        until: Timestamp,
    },
    /// From now on the home can be found by the phones on which she is called.
    Listed,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Contactability {
    failures: BTreeMap<ChannelId, u8>,
    /// Each member's next daily note is the first after this.
    pub(in crate::home) notes: BTreeMap<MemberId, Timestamp>,
    paired_by: BTreeMap<String, Actor>,
    owners: BTreeMap<ChannelId, PersonId>,
    pub(crate) on_board: BTreeMap<MemberId, Timestamp>,
    pub(crate) is_listed: bool,
}

impl Contactability {
    pub(in crate::home) fn apply(&mut self, event: &Event, circle: &Circle) {
        match *event {
            Event::Failed { member, kind, channel } => {
                for id in meant(circle, member, Via { kind, channel }) {
                    *self.failures.entry(id).or_default() += 1;
                }
            }
            Event::Worked { member, kind, channel } => {
                meant(circle, member, Via { kind, channel }).for_each(|id| _ = self.failures.remove(&id));
            }
            Event::NoteScheduled { member, after } => drop(self.notes.insert(member, after)),
            Event::Paired { ref address, by } => drop(self.paired_by.insert(address.clone(), by)),
            Event::Owned { channel, person } => drop(self.owners.insert(channel, person)),
            Event::OnBoard { member, until } => drop(self.on_board.insert(member, until)),
            Event::Listed => self.is_listed = true,
        }
    }

    pub(crate) fn is_failing(&self, channel: ChannelId) -> bool {
        self.failures.get(&channel).is_some_and(|&count| count >= FAILING)
    }
}

/// Those of a member's channels that `via` stands for.
pub(crate) fn meant(circle: &Circle, member: MemberId, via: Via) -> impl Iterator<Item = ChannelId> {
    circle.channels(member).filter(move |(id, channel)| via.is(*id, channel.kind)).map(|(id, _)| id)
}

impl Home {
    /// Empty for someone who has left.
    pub(crate) fn channels_of(&self, member: MemberId) -> &[Channel] {
        self.circle.get(member).map_or(&[], |member| &member.channels)
    }

    /// The channel as its courier needs it: with the secret of the link that signs in for it, if it has none.
    pub(crate) fn signed_in(&self, channel: &Channel) -> Channel {
        let link = self.links.behind(channel.address.trim()).filter(|_| channel.kind.is_an_entity());
        Channel { secret: channel.secret.clone().or(link.and_then(|link| link.secret.clone())), ..channel.clone() }
    }

    /// Those by which only the member can get a link. One that someone else added may lead to that someone.
    pub(crate) fn private_channels(&self, member: MemberId) -> Vec<(ChannelId, &Channel)> {
        let Some(person) = self.circle.get(member).and_then(|member| member.person) else { return Vec::new() };
        let own = self.circle.channels(member).filter(|(id, _)| self.contact.owners.get(id) == Some(&person));
        own.filter(|(_, channel)| !channel.kind.is_loud() && !channel.kind.is_in_the_home()).collect()
    }

    /// A member's channel of this kind at this address.
    pub(crate) fn via(&self, member: MemberId, kind: ChannelKind, address: &str) -> Option<Via> {
        let (id, _) = self.circle.channels(member).find(|(_, one)| one.kind == kind && one.address == address)?;
        Some(Via { kind, channel: Some(id) })
    }

    /// What tells a channel from the member's others of its kind, if they have any: the last few
    /// characters of its address, or of the part before an @.
    pub(crate) fn channel_ending(&self, member: MemberId, id: ChannelId) -> Option<String> {
        let (_, channel) = self.circle.channels(member).find(|(other, _)| *other == id)?;
        let has_twin = self.circle.channels(member).any(|(other, one)| other != id && one.kind == channel.kind);
        let name: Vec<char> = channel.address.split('@').next()?.chars().collect();
        has_twin.then(|| String::from_iter(&name[name.len().saturating_sub(ENDING)..]))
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

/// A screen that someone paired may be their own phone, so it goes when they leave or stop managing. Returns whether there was one.
pub(super) fn unpair_screens_of(step: &mut Step, member: MemberId) -> bool {
    let mut channels = step.home().channels_of(MemberId::RESIDENT).to_vec();
    let before = channels.len();
    channels.retain(|channel| step.home().contact.paired_by.get(&channel.address) != Some(&Actor::Member(member)));
    let had_one = channels.len() < before;
    if had_one {
        circle::edit(step, MemberId::RESIDENT, |her| her.channels = channels);
        step.tell_all(crate::home::sensing::cover::everyone_concerned(step.home(), step.now), &Topic::ScreenUnpaired);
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
    circle::guard_place(step, actor, id)?;
    let is_first = |(place, one): &(usize, &Channel)| !channels[..*place].iter().any(|earlier| earlier.is_same(one));
    let distinct = channels.iter().enumerate().filter(is_first).map(|(_, one)| one.clone()).collect();
    let is_ended = |(_, old): &(_, &Channel)| old.kind.is_a_chat() && !channels.iter().any(|one| one.is_same(old));
    let ended = step.home().circle.channels(id).filter(is_ended);
    // Its keyboard would stay on show, and its reader would go on waiting for alerts there.
    let farewells: Vec<_> = ended.map(|(id, old)| Topic::ChatEnded(id, old.clone())).collect();
    let old = step.home().circle.channels(id).map(|(id, channel)| (id, channel.clone())).collect();
    circle::edit(step, id, |member| member.channels = distinct);
    if id == MemberId::RESIDENT {
        super::manager::oversee(step, actor, old)?;
    }
    step.audit(actor, Action::Changed(Setting::Channels(id)));
    farewells.into_iter().for_each(|farewell| step.tell(id, farewell));
    if is_yet_to_be_listed(step.home()) {
        step.record(Event::Listed);
    }
    Ok(())
}

fn is_yet_to_be_listed(home: &Home) -> bool {
    !home.contact.is_listed && home.channels_of(MemberId::RESIDENT).iter().any(|one| one.kind == ChannelKind::Call)
}

/// A home is filed under a name only as that name first appears, and format 1 filed none under her phone.
pub(in crate::home) const LISTING: Duty =
    Duty { due: |step| is_yet_to_be_listed(step.home()).then_some(step.now), act: |step| step.record(Event::Listed) };

/// Marks the channels that a member has just given themselves.
pub(crate) fn own_all_but(step: &mut Step, member: MemberId, had: &[ChannelId]) {
    let circle = step.home().circle.clone();
    let Some(person) = circle.get(member).and_then(|member| member.person) else { return };
    for (channel, _) in circle.channels(member).filter(|(id, _)| !had.contains(id)) {
        step.record(Event::Owned { channel, person });
    }
}

pub(crate) fn worked(step: &mut Step, member: MemberId, via: Via) {
    if via.channel.is_some_and(|channel| step.home().contact.failures.contains_key(&channel)) {
        step.record(Event::Worked { member, kind: via.kind, channel: via.channel });
    }
}

/// Counts a failed message, and says so, once, by another channel.
///
/// Her own channels mostly carry check-ins, so news of them goes to family only when she has no
/// other. It never says what the messages were.
pub(crate) fn failed(step: &mut Step, member: MemberId, via: Via) {
    let (kind, channel) = (via.kind, via.channel);
    let is_failing = |home: &Home| channel.is_some_and(|channel| home.contact.is_failing(channel));
    if is_failing(step.home()) {
        return;
    }
    step.record(Event::Failed { member, kind, channel });
    let home = step.home();
    if is_failing(home) {
        let has_another = |id| home.circle.channels(id).any(|(other, _)| !home.contact.is_failing(other));
        let listener = [member]
            .into_iter()
            .chain(home.at_hand(step.now))
            .chain(home.circle.family())
            .chain([MemberId::RESIDENT])
            .find(|&id| has_another(id));
        step.tell_all(listener, &Topic::ChannelFailing { member, kind, channel });
    }
}

/// For a channel that its service says is closed, so that no alert need fail before anyone is told.
pub(crate) fn closed(step: &mut Step, member: MemberId, via: Via) {
    (0..FAILING).for_each(|_| failed(step, member, via));
}

/// Asks a member to ring her or, with no name, the first of her family. Gives whom, and when they will be asked.
pub(crate) fn ask_to_call(step: &mut Step, actor: Actor, name: Option<&str>) -> Result<(MemberId, Timestamp), Refusal> {
    step.home().allow(actor, Right::Answer)?;
    step.home().may_promise()?;
    let circle = &step.home().circle;
    let member = name
        .map_or(step.home().at_hand(step.now).first().copied().ok_or(refusal("refuse-empty-circle")), |name| {
            circle.find(name)
        })?;
    if member == MemberId::RESIDENT || step.home().channels_of(member).is_empty() {
        return Err(refusal("refuse-no-way-to-ask").with("given", circle.name(member)));
    }
    step.tell(member, Topic::CallWanted);
    Ok((member, step.home().outside_quiet_hours(member, step.now)))
}
