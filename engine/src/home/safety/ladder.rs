//! Who is contacted next, and when, until someone takes an alert on.

use time::Duration;

use super::{
    alerts::{self, Alert, AlertId, Contact, Ending, Event, Stall},
    hazards::Hazard,
    incident::Urgency,
    progress,
    reason::Reason,
};
use crate::{
    base::Timestamp,
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{audit::Action, channel::ChannelId, circle::MemberId, rights::Actor},
    },
};

const TURN: Duration = Duration::minutes(5);
/// After this long, and once everyone has had two turns, they come less often.
const BRISK_FOR: Duration = Duration::hours(2);
const SLOW_TURN: Duration = Duration::minutes(30);
const GIVE_UP_AFTER: Duration = Duration::days(2);
/// The same call again this soon is the same breath, and nobody has had time to act on the first.
const REPEAT: Duration = Duration::minutes(2);

pub(super) fn raise(step: &mut Step, by: Actor, reasons: Vec<Reason>, urgency: Urgency) {
    step.audit(by, Action::RaisedAlert);
    step.record(Event::Raised { reasons, urgent: urgency == Urgency::Urgent });
    contact_next(step);
    progress::begin(step);
}

/// Begins the open alert afresh. It goes at once to the top of the ladder, and to all who have had it.
pub(super) fn resend(step: &mut Step, by: Actor, reasons: Vec<Reason>, urgency: Urgency) {
    let Some(before) = alerts::open(step.home()).cloned() else { return };
    let is_repeat = is_repeat(&before, &reasons, step.now);
    step.audit(by, Action::RaisedAlert);
    let reasons = before.with_earlier_words(reasons);
    step.record(Event::Joined { reasons, urgent: urgency == Urgency::Urgent, restart: !is_repeat });
    if is_repeat {
        return;
    }
    let Some(alert) = alerts::open(step.home()) else { return };
    let mut members = before.involved(by);
    members.retain(|&member| !step.home().channels_of(member).is_empty());
    members.extend(next(step.home(), alert, step.now).filter(|first| !members.contains(first)));

    let mut next_at = step.now + TURN;
    // However often she calls, whoever has yet to hear keeps their turn.
    if before.urgent && reachable(step.home()).any(|member| !members.contains(&member)) {
        next_at = next_at.min(before.next_at);
    }
    for member in members {
        step.record(Event::Contacted { member: Some(member), next_at });
        step.tell(member, Topic::Alert { alert: before.id, again: false });
    }
    progress::begin(step);
}

fn is_repeat(alert: &Alert, reasons: &[Reason], now: Timestamp) -> bool {
    let is_same_call = |new: &Reason| match (new, alert.reasons.first()) {
        (Reason::Help { .. }, Some(Reason::Help { .. })) => true,
        (Reason::RaisedBy(one), Some(Reason::RaisedBy(other))) => one == other,
        (new, Some(old)) => new.hazard() == Some(Hazard::Button) && new.is_like(old),
        _ => false,
    };
    let is_new_danger = |new: &Reason| match new {
        Reason::Hazard { hazard, .. } => *hazard != Hazard::Button && !alert.reasons.contains(new),
        _ => false,
    };
    now - alert.renewed_at < REPEAT && reasons.first().is_some_and(is_same_call) && !reasons.iter().any(is_new_danger)
}

/// Those on the ladder who have a channel.
pub(crate) fn reachable(home: &Home) -> impl Iterator<Item = MemberId> {
    home.circle.ladder().filter(|(_, member)| !member.channels.is_empty()).map(|(id, _)| id)
}

fn turns(alert: &Alert, member: MemberId) -> u32 {
    alert.contact_with(member).map_or(0, |contact| contact.turns)
}

/// Whoever has had the fewest turns. Among those, whoever is on duty leads, and whoever is away comes last. Then
/// keyholders lead in an emergency, and otherwise people who are awake. All this only ever changes the order.
fn next(home: &Home, alert: &Alert, now: Timestamp) -> Option<MemberId> {
    reachable(home).min_by_key(|&id| {
        let raised_it = alert.reasons.first() == Some(&Reason::RaisedBy(Actor::Member(id)));
        let has_key = home.circle.get(id).is_some_and(|member| member.keyholder);
        let comes_later = if alert.urgent { !has_key } else { home.is_quiet_for(id, now) };
        (turns(alert, id), raised_it, home.readiness(id, now), comes_later)
    })
}

fn contact_next(step: &mut Step) {
    let Some(alert) = alerts::open(step.home()) else { return };
    let (id, member) = (alert.id, next(step.home(), alert, step.now));
    let had = member.map_or(0, |member| turns(alert, member));
    let wait = if had >= 2 && step.now - alert.renewed_at >= BRISK_FOR { SLOW_TURN } else { TURN };
    step.record(Event::Contacted { member, next_at: step.now + wait });
    step.tell_all(member, &Topic::Alert { alert: id, again: had > 0 });
}

/// Gives the next turn now, if it is someone's first and nobody has taken the alert on.
pub(super) fn hurry(step: &mut Step) {
    let Some(alert) = alerts::open(step.home()) else { return };
    if alert.acknowledged.is_none() && reachable(step.home()).any(|member| turns(alert, member) == 0) {
        contact_next(step);
    }
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| alerts::open(step.home()).map(|alert| alert.next_at),
    act: |step| {
        let is_hopeless = |alert: &Alert| step.now - alert.renewed_at >= GIVE_UP_AFTER && alert.acknowledged.is_none();
        if alerts::open(step.home()).is_some_and(is_hopeless) {
            alerts::end(step, Ending::Lapsed);
        } else {
            contact_next(step);
        }
    },
};

/// The open alert, if it is this one and has yet to get through to this member.
fn awaiting(home: &Home, id: AlertId, member: MemberId) -> Option<&Alert> {
    let alert = alerts::open(home).filter(|alert| alert.id == id)?;
    alert.contact_with(member).is_none_or(|contact| !contact.is_reached).then_some(alert)
}

pub(crate) fn delivered(step: &mut Step, id: AlertId, member: MemberId) {
    if awaiting(step.home(), id, member).is_some() {
        step.record(Event::Delivered { member });
        progress::review(step);
    }
}

/// They have answered the open alert, so it reached them. She hears of the answer, which says more.
pub(crate) fn answered(step: &mut Step, member: MemberId) {
    if alerts::open(step.home()).is_some_and(|alert| awaiting(step.home(), alert.id, member).is_some()) {
        step.record(Event::Delivered { member });
    }
}

/// Whether every channel of a contact is at least as badly off as `stall`.
fn has_stalled(home: &Home, contact: &Contact, stall: Stall) -> bool {
    let is_stalled = |(channel, _)| contact.stalls.get(&channel).is_some_and(|&known| known >= stall);
    !contact.is_reached && home.circle.channels(contact.member).all(is_stalled)
}

/// One channel is not getting an alert through. When none is, the next person need not wait their
/// turn: in an emergency at the first sign, and otherwise once they have all failed.
pub(crate) fn stalled(step: &mut Step, id: AlertId, member: MemberId, channel: ChannelId, stall: Stall) {
    let Some(contact) = awaiting(step.home(), id, member).and_then(|alert| alert.contact_with(member)) else { return };
    if contact.stalls.get(&channel).is_some_and(|&known| known >= stall) {
        return;
    }
    step.record(Event::Stalled { member, channel, stall });
    let home = step.home().clone();
    let Some(alert) = alerts::open(&home) else { return };
    if alert.contact_with(member).is_some_and(|contact| has_stalled(&home, contact, Stall::Failed)) {
        step.record(Event::Undeliverable { member });
    }
    let enough = if alert.urgent { Stall::Slow } else { Stall::Failed };
    if alert.latest_contacts().all(|contact| has_stalled(&home, contact, enough)) {
        hurry(step);
    }
    progress::review(step);
}
