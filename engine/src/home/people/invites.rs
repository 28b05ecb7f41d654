//! Invite codes, by which a person becomes a member, or the resident takes over her home.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    audit::Action,
    circle::{self, MemberId},
    rights::{Actor, Right},
};
use crate::{
    base::{PersonId, Refusal, Timestamp, refusal},
    home::{Step, message::Topic, sensing::cover},
};

const LIFETIME: Duration = Duration::days(7);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Invite {
    /// Of the code, which is never stored.
    pub(crate) digest: String,
    pub(crate) member: MemberId,
    pub(crate) expires: Timestamp,
    #[serde(default)]
    power: Power,
    #[serde(default)]
    by: Option<MemberId>,
}

/// What a code does if someone has the place already.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Power {
    /// A member's invitation. It no longer works.
    Joins,
    /// A member's replacement, of which she and the old holder hear at once.
    Replaces,
    /// Her own code or the operator's. They hear of it by day.
    #[default]
    Trusted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Issued(Invite),
    Ended { member: MemberId },
}

/// At most one for each member.
#[derive(Clone, Debug, Default)]
pub(crate) struct Invites(pub(crate) Vec<Invite>);

impl Invites {
    pub(in crate::home) fn apply(&mut self, event: &Event) {
        let (Event::Issued(Invite { member, .. }) | Event::Ended { member }) = event;
        self.0.retain(|invite| invite.member != *member);
        if let Event::Issued(invite) = event {
            self.0.push(invite.clone());
        }
    }

    pub(crate) fn find(&self, digest: &str, now: Timestamp) -> Result<&Invite, Refusal> {
        self.0.iter().find(|invite| invite.digest == digest && now < invite.expires).ok_or(refusal("refuse-invite"))
    }
}

/// Issues a code for a member's place. For one who has already signed in, it is the way back from a
/// lost password: whoever uses it takes the place over. So a member must ask for that in so many words.
pub(crate) fn issue(
    step: &mut Step,
    actor: Actor,
    member: MemberId,
    digest: String,
    replace: bool,
) -> Result<Timestamp, Refusal> {
    step.home().allow(actor, Right::Manage)?;
    if member == MemberId::RESIDENT {
        step.home().allow(actor, Right::HandOver)?;
    }
    circle::guard_place(step, actor, member)?;
    let power = match actor {
        Actor::RESIDENT | Actor::Operator => Power::Trusted,
        _ if replace => Power::Replaces,
        _ => Power::Joins,
    };
    let has_joined = holder(step, member).is_some();
    if has_joined && power == Power::Joins {
        return Err(refusal("refuse-joined").with("member", step.home().circle.name(member)));
    }
    let expires = step.now + LIFETIME;
    step.record(Event::Issued(Invite { digest, member, expires, power, by: actor.member() }));
    step.audit(actor, if has_joined { Action::OfferedNewSignIn { member } } else { Action::Invited { member } });
    Ok(expires)
}

pub(crate) fn holder(step: &Step, member: MemberId) -> Option<PersonId> {
    step.home().circle.get(member)?.person
}

pub(super) fn withdraw(step: &mut Step, member: MemberId) {
    if step.home().invites.0.iter().any(|invite| invite.member == member) {
        step.record(Event::Ended { member });
    }
}

/// Whoever she no longer trusts may have kept a code that they made.
pub(super) fn withdraw_those_of(step: &mut Step, giver: MemberId) {
    let open = step.home().invites.0.iter().filter(|invite| invite.by == Some(giver) && step.now < invite.expires);
    let invited: Vec<_> = open.map(|invite| invite.member).collect();
    if invited.is_empty() {
        return;
    }
    invited.iter().for_each(|&member| withdraw(step, member));
    let concerned = BTreeSet::from_iter(invited.iter().copied().chain([MemberId::RESIDENT]));
    step.tell_all(concerned, &Topic::InvitesWithdrawn(invited));
}

/// Those who were waiting on one hear of it, and so does whoever may have given it.
fn end_all(step: &mut Step) {
    let others = step.home().invites.0.iter().filter(|invite| invite.member != MemberId::RESIDENT);
    let invited: Vec<_> = others.filter(|invite| step.now < invite.expires).map(|invite| invite.member).collect();
    step.home().circle.others().into_iter().for_each(|other| withdraw(step, other));
    if !invited.is_empty() {
        let concerned = cover::everyone_concerned(step.home(), step.now).into_iter().chain(invited.clone());
        step.tell_all(BTreeSet::from_iter(concerned), &Topic::InvitesEnded(invited));
    }
}

pub(crate) fn accept(step: &mut Step, digest: &str, person: PersonId) -> Result<MemberId, Refusal> {
    let &Invite { member, power, .. } = step.home().invites.find(digest, step.now)?;
    if power == Power::Joins && holder(step, member).is_some() {
        return Err(refusal("refuse-invite"));
    }
    if step.home().circle.of_person(person).is_some_and(|other| other != member) {
        return Err(refusal("refuse-already-member"));
    }
    if member == MemberId::RESIDENT && !step.home().circle.is_handed_over() {
        // Codes that others handed out before she took charge are not hers to answer for.
        end_all(step);
    }
    seat(step, member, person, power);
    Ok(member)
}

/// Gives a member's place to a person.
fn seat(step: &mut Step, member: MemberId, person: PersonId, power: Power) {
    let is_replaced = holder(step, member).is_some_and(|holder| holder != person);
    withdraw(step, member);
    circle::edit(step, member, |seated| seated.person = Some(person));
    if is_replaced {
        step.audit(Actor::Member(member), Action::SignInReplaced);
        let news = Topic::SignInReplaced { member, can_wait: power == Power::Trusted };
        return step.tell_all(BTreeSet::from([MemberId::RESIDENT, member]), &news);
    }
    step.audit(Actor::Member(member), Action::Joined);
    step.tell(MemberId::RESIDENT, Topic::MemberJoined { member });
}
