//! A dose falls due, she is reminded, and if it is not logged one caregiver is told, once.

use dayrhythm::Sight;
use time::{Date, Duration};

use super::{Dose, Event, MedicineId, Settlement, Slot};
use crate::{
    base::{Span, Timestamp},
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{
            audit::Action,
            circle::{MemberId, Role},
            rights::Actor,
        },
        safety::{
            alerts, check_in,
            incident::{self, Move, Trigger},
            reason::Reason,
            stillness,
        },
    },
};

pub(crate) const MISSED_AFTER: Duration = Duration::HOUR;
pub(super) const SNOOZE: Duration = Duration::minutes(30);
/// After an outage, slots this far back are still written.
const LOOK_BACK: Duration = Duration::WEEK;
const LATE: Duration = Duration::minutes(5);
/// A reminder this late could bring a dose too close to the next, so none is sent.
const STALE: Duration = Duration::hours(4);
/// Her time to log a dose once she has answered a check-in.
const AFTER_CHECK_IN: Duration = Duration::minutes(15);

/// The slots of a day that have yet to be written, with when each is due.
pub(crate) fn coming_on(home: &Home, date: Date) -> impl Iterator<Item = (Slot, Timestamp)> {
    home.medicines.all.iter().flat_map(move |(&id, medicine)| {
        let slots = home.medicines.unwritten_on(id, date).map(move |slot| (slot, home.zone().at(date, slot.time)));
        slots.filter(|(_, at)| medicine.since.is_some_and(|since| *at >= since))
    })
}

/// A medicine's slots that have yet to be written, in order, with when each is due.
fn to_come(home: &Home, id: MedicineId, now: Timestamp) -> impl Iterator<Item = (Slot, Timestamp)> {
    let since = home.medicines.get(id).and_then(|medicine| medicine.since).into_iter();
    let since = since.map(move |since| since.max(now - LOOK_BACK).max(home.erasure.cancelled_at.unwrap_or_default()));
    since.flat_map(move |since| {
        let slots = home.medicines.unwritten_from(id, home.zone().date(since));
        slots.map(|slot| (slot, home.zone().at(slot.date, slot.time))).filter(move |(_, at)| *at >= since)
    })
}

/// The same, after those that are waiting to be logged.
pub(crate) fn ahead(home: &Home, id: MedicineId, now: Timestamp) -> impl Iterator<Item = (Slot, Timestamp)> {
    let waiting = waiting(home).filter(move |(slot, _)| slot.medicine == id).map(|(slot, dose)| (slot, dose.due_at));
    waiting.chain(to_come(home, id, now))
}

/// Each medicine's next slot.
fn next_slots(home: &Home, now: Timestamp) -> impl Iterator<Item = (Slot, Timestamp)> {
    let all = home.medicines.iter().filter(|_| !home.erasure.has_stopped_care());
    all.filter_map(move |(id, _)| to_come(home, id, now).next())
}

/// Whether any dose falls due before `end`.
pub(crate) fn falls_before(home: &Home, now: Timestamp, end: Timestamp) -> bool {
    next_slots(home, now).any(|(_, at)| at < end)
}

pub(super) fn write_due(step: &mut Step) {
    while let Some((slot, due_at)) = { next_slots(step.home(), step.now).find(|(_, at)| *at <= step.now) } {
        step.record(Event::Written { slot, due_at });
    }
}

/// Doses that are neither settled nor given up on.
pub(crate) fn waiting(home: &Home) -> impl Iterator<Item = (Slot, &Dose)> {
    home.medicines.unsettled().filter(|(_, dose)| dose.missed.is_none() && !home.erasure.has_stopped_care())
}

/// Today's doses whose time to be logged has run out.
pub(crate) fn overdue(home: &Home, now: Timestamp) -> Vec<Slot> {
    let is_overdue = |(slot, dose): &(Slot, &Dose)| dose.missed_at <= now && slot.date == home.zone().date(now);
    home.medicines.unsettled().filter(is_overdue).map(|(slot, _)| slot).collect()
}

/// The first on the ladder who may see her medicines and can be reached. Duty and absence count first, and then
/// family comes before helpers.
pub(crate) fn caregiver(home: &Home, now: Timestamp) -> Option<MemberId> {
    let able = home.circle.ladder().filter(|(_, member)| member.medicines && !member.channels.is_empty());
    able.min_by_key(|(id, member)| (home.readiness(*id, now), member.role != Role::Family)).map(|(id, _)| id)
}

/// `true` if the dose was set aside.
fn suspend(step: &mut Step, slot: Slot) -> bool {
    let is_suspended = !step.home().care(step.now).doses;
    if is_suspended {
        step.record(Event::Settled { slot, by: Actor::Porchlight, outcome: Settlement::Suspended, taken_at: None });
    }
    is_suspended
}

/// She may have taken any dose that was open in a time whose records are lost, so she is reminded of none. Gives whether there was one.
pub(in crate::home) fn give_up_as_unknown(step: &mut Step, missing: Span) -> bool {
    write_due(step);
    let was_open = |(_, dose): &(Slot, &Dose)| dose.missed.is_none() || missing.start - dose.due_at < Duration::DAY;
    let slots: Vec<_> = step.home().medicines.unsettled().filter(was_open).map(|(slot, _)| slot).collect();
    for &slot in &slots {
        step.record(Event::Settled { slot, by: Actor::Porchlight, outcome: Settlement::Unknown, taken_at: None });
    }
    !slots.is_empty()
}

pub(in crate::home) const REMINDER: Duty = Duty {
    due: |step| {
        if step.home().uptime.went_back.is_some() {
            return None;
        }
        let reminders = waiting(step.home()).filter_map(|(_, dose)| dose.remind_at);
        let next = reminders.chain(next_slots(step.home(), step.now).map(|(_, at)| at)).min()?;
        // If it is her who has just come in, this dose is her first at home.
        Some(next.max(step.home().pause.resume_at.filter(|_| !step.home().care(step.now).doses).unwrap_or(next)))
    },
    act: remind,
};

fn remind(step: &mut Step) {
    write_due(step);
    let now = step.now;
    let due = waiting(step.home())
        .filter_map(|(slot, dose)| Some((slot, dose.remind_at.filter(|at| *at <= now)?, dose.missed_at)));
    let mut slots = Vec::new();
    for (slot, remind_at, missed_at) in due.collect::<Vec<_>>() {
        if suspend(step, slot) {
            continue;
        }
        if now - remind_at > STALE {
            step.record(Event::Missed { slot, told: None });
            continue;
        }
        // An outage must not use up her time to log it.
        let at_least = if now - remind_at > LATE { SNOOZE } else { Duration::MINUTE };
        step.record(Event::Reminded { slot, missed_at: missed_at.max(now + at_least) });
        slots.push(slot);
    }
    if !slots.is_empty() {
        step.tell(MemberId::RESIDENT, Topic::DosesDue(slots));
    }
}

/// While she is being asked how she is, family hears nothing of her doses either.
fn deadlines(step: &Step) -> Vec<(Slot, Timestamp)> {
    let home = step.home();
    let answered = home.check_ins.past.last().filter(|past| past.outcome != check_in::Closure::Escalated);
    let earliest = answered.map(|past| past.closed_at + AFTER_CHECK_IN).unwrap_or_default();
    if incident::decide(step, Trigger::MissedDose) == Move::Wait || home.uptime.went_back.is_some() {
        return Vec::new();
    }
    let reminded = waiting(home).filter(|(_, dose)| dose.remind_at.is_none());
    reminded.map(|(slot, dose)| (slot, dose.missed_at.max(earliest))).collect()
}

/// Her last movement, if it is daytime, she has not been seen up, and nothing has come from her since `due_at`.
fn still_since(step: &Step, due_at: Timestamp) -> Option<Timestamp> {
    let (home, scene, zone) = (step.home(), step.scene(), step.home().zone());
    let morning = zone.day_start(zone.rhythm_day(step.now));
    if home.profile.night().contain(zone.time(step.now)) || home.is_quiet_for(MemberId::RESIDENT, step.now) {
        return None;
    }
    let was_watched_all_morning =
        home.is_watched() && scene.sight == Sight::Motion && scene.watched_since(home, Span::OPEN) <= morning;
    if !was_watched_all_morning {
        return None;
    }
    let was_up = scene.activity.iter().any(|signal| signal.at >= morning.instant() && signal.room.is_daytime());
    let was_heard = home.check_ins.last_sign.max(home.check_ins.past.last().map(|past| past.closed_at)) > Some(due_at);
    let had_a_visitor = scene.visits.iter().any(|visit| visit.end >= morning);
    if was_up || was_heard || had_a_visitor || scene.is_out() {
        return None;
    }
    scene.last_activity().filter(|&last| last < due_at)
}

pub(in crate::home) const MISSED: Duty = Duty {
    due: |step| deadlines(step).into_iter().map(|(_, at)| at).min(),
    act: |step| {
        let now = step.now;
        let mut slots: Vec<_> =
            deadlines(step).into_iter().filter(|(_, at)| *at <= now).map(|(slot, _)| slot).collect();
        slots.retain(|&slot| !suspend(step, slot));
        let doses = slots.iter().filter_map(|slot| step.home().medicines.doses.get(slot));
        if let Some(due_at) = doses.map(|dose| dose.due_at).min() {
            miss(step, &slots, due_at);
        }
    },
};

fn miss(step: &mut Step, slots: &[Slot], due_at: Timestamp) {
    let not_up_since = still_since(step, due_at);
    let trigger = if not_up_since.is_some() { Trigger::MissedDoseAbed } else { Trigger::MissedDose };
    let reasons = match (incident::decide(step, trigger), not_up_since) {
        (Move::Ask(_), Some(since)) => stillness::refreshed(step, &[Reason::NotUp { since }]),
        _ => vec![Reason::DosesNotLogged([&overdue(step.home(), step.now), slots].concat())],
    };
    let told = match incident::report(step, trigger, Actor::Porchlight, reasons) {
        Move::Tell | Move::Mention if alert_tells_caregiver(step, slots) => None,
        Move::Tell | Move::Mention => tell(step, caregiver(step.home(), step.now), slots),
        Move::TellHer => tell(step, None, slots),
        // They are given up on only once her question is over.
        _ => return,
    };
    slots.iter().for_each(|&slot| step.record(Event::Missed { slot, told }));
}

/// No second alarm, if the open one names these doses and goes to whoever would be told.
fn alert_tells_caregiver(step: &Step, slots: &[Slot]) -> bool {
    let home = step.home();
    let Some(alert) = alerts::open(home) else { return false };
    let names_them = |reason: &Reason| matches!(reason, Reason::DosesNotLogged(named) if slots.iter().all(|slot| named.contains(slot)));
    alert.reasons.iter().any(names_them) && caregiver(home, step.now).is_none_or(|id| alert.contact_with(id).is_some())
}

/// Tells a caregiver or, with none, her.
fn tell(step: &mut Step, caregiver: Option<MemberId>, slots: &[Slot]) -> Option<MemberId> {
    step.tell(caregiver.unwrap_or(MemberId::RESIDENT), Topic::DosesMissed(slots.to_vec()));
    if caregiver.is_some() {
        step.audit(Actor::Porchlight, Action::RaisedAlert);
    }
    caregiver
}
