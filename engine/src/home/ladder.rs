//! Who is contacted next, and when, until someone takes an alert on.

use time::Duration;

use super::{
    Duty, Home, Step,
    alerts::{self, Alert, AlertId, Ending, Event},
    circle::MemberId,
    message::Topic,
    reason::Reason,
    rights::Actor,
};
use crate::Timestamp;

pub(super) const TURN: Duration = Duration::minutes(5);
/// After this long, and once everyone has had two turns, they come less often.
const BRISK_FOR: Duration = Duration::hours(2);
const SLOW_TURN: Duration = Duration::minutes(30);
const GIVE_UP_AFTER: Duration = Duration::days(2);

fn turns(alert: &Alert, member: MemberId) -> u32 {
    alert.contacts.iter().find(|contact| contact.member == member).map_or(0, |contact| contact.turns)
}

/// Whoever has had the fewest turns. Among those, keyholders lead in an emergency, and otherwise
/// people who are awake. Quiet hours only ever change the order.
fn next(home: &Home, alert: &Alert, now: Timestamp) -> Option<MemberId> {
    let reachable = home.circle.ladder().filter(|(_, member)| !member.channels.is_empty());
    let next = reachable.min_by_key(|&(id, member)| {
        let knows = alert.reasons.first() == Some(&Reason::RaisedBy(Actor::Member(id)));
        let later = if alert.urgent { !member.keyholder } else { home.is_quiet_for(id, now) };
        (turns(alert, id), knows, later)
    });
    next.map(|(id, _)| id)
}

pub(super) fn contact_next(step: &mut Step) {
    let Some(alert) = alerts::open(step.home()) else { return };
    let (id, member) = (alert.id, next(step.home(), alert, step.now));
    let had = member.map_or(u32::MAX, |member| turns(alert, member));
    let wait = if had >= 2 && step.now - alert.renewed_at >= BRISK_FOR { SLOW_TURN } else { TURN };
    step.record(Event::Contacted { member, next_at: step.now + wait });
    step.tell_all(member, &Topic::Alert { alert: id, again: had > 0 });
}

pub(super) const DUTY: Duty = Duty {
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

pub(crate) fn delivered(step: &mut Step, id: AlertId, member: MemberId) {
    let is_news = |alert: &Alert| alert.id == id && !alert.contacts.iter().any(|c| c.member == member && c.delivered);
    if alerts::open(step.home()).is_some_and(is_news) {
        step.record(Event::Delivered { member });
    }
}

/// No channel of this member works, so anyone not yet tried need not wait their turn.
pub(crate) fn undeliverable(step: &mut Step, id: AlertId, member: MemberId) {
    let is_news = |alert: &&Alert| {
        alert.id == id && !alert.contacts.iter().any(|c| c.member == member && (c.delivered || c.undeliverable))
    };
    let Some(alert) = alerts::open(step.home()).filter(is_news) else { return };
    let someone_new = next(step.home(), alert, step.now).is_some_and(|next| turns(alert, next) == 0);
    let move_on = someone_new && alert.acknowledged.is_none();
    step.record(Event::Undeliverable { member });
    if move_on {
        contact_next(step);
    }
}
