//! Logging, skipping, snoozing and undoing doses. Where two could be meant, it asks which.

use schemars::JsonSchema;
use serde::Deserialize;
use time::Duration;

use super::{Entry, Event, MedicineId, Outcome, Slot, due};
use crate::{
    Timestamp,
    error::{Refusal, refusal},
    home::{
        Step,
        audit::{Action, Setting},
        circle::MemberId,
        message::Topic,
        pantry,
        rights::{Actor, Right},
    },
    when::When,
};

/// A dose may be logged this long before it is due, and a second report this soon is taken for a repeat.
const NEAR: Duration = Duration::hours(2);
/// An unlogged dose this old is not confused with a newer one.
const OLD: Duration = Duration::hours(6);

/// A report that a dose was taken, or left out.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct DoseReport {
    /// The medicine. If left out, all that are due now.
    pub name: Option<String>,
    /// Which dose, by the time at which it is due, such as 08:00. Only needed when asked.
    pub time: Option<String>,
    /// True if the dose is being left out on purpose.
    pub skipped: Option<bool>,
    /// True only once the speaker, told that it is already logged, says that a second dose really was taken.
    pub confirmed: Option<bool>,
}

pub(crate) enum Logged {
    Settled(Vec<Slot>, Outcome),
    AsNeeded(MedicineId),
    /// With whoever was told.
    Second(MedicineId, Vec<MemberId>),
    /// Nothing was written, because this entry stands.
    Already(MedicineId, Entry),
    Which(Vec<Slot>),
}

/// A medicine's unsettled slots from last night to the end of today, and any that is nearly due after that.
fn unsettled(step: &Step, id: MedicineId) -> Vec<(Slot, Timestamp)> {
    let (medicines, zone) = (&step.home().medicines, step.home().zone());
    let today = zone.date(step.now);
    let is_free = |dose: &super::Dose| dose.entry.is_none_or(|entry| entry.outcome == Outcome::Suspended);
    let written = medicines.doses.iter().filter(|(slot, dose)| slot.medicine == id && is_free(dose));
    let unwritten = [today, today + Duration::DAY].into_iter().flat_map(|date| medicines.unwritten_on(id, date));
    let mut slots: Vec<_> = written
        .map(|(slot, dose)| (*slot, dose.due_at))
        .chain(unwritten.map(|slot| (slot, zone.at(slot.date, slot.time))))
        .collect();
    slots.sort();
    let is_current =
        |(slot, at): &(Slot, Timestamp)| slot.date == today || (step.now - OLD..=step.now + NEAR).contains(at);
    // At breakfast, last night's unlogged dose is likelier than tonight's, which must not lose its reminder.
    let since = medicines.last_entry(id).map(|(_, entry)| entry.at).unwrap_or_default().max(step.now - Duration::DAY);
    let is_all_far_off = slots.iter().filter(|one| is_current(one)).all(|(_, at)| *at > step.now + OLD);
    let last_night = slots.iter().rfind(|(slot, at)| is_all_far_off && slot.date < today && *at > since).copied();
    slots.retain(|one| is_current(one) || Some(*one) == last_night);
    slots
}

fn settle(step: &mut Step, actor: Actor, slots: Vec<Slot>, outcome: Outcome) -> Logged {
    for &slot in &slots {
        if !step.home().medicines.doses.contains_key(&slot) {
            step.record(Event::Written { slot, due_at: step.home().zone().at(slot.date, slot.time) });
        }
        step.record(Event::Settled { slot, by: actor, outcome });
        if outcome == Outcome::Logged {
            pantry::count_doses(step, slot.medicine, -1.0);
        }
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Logged::Settled(slots, outcome)
}

/// Her "done" in answer to a reminder of these slots.
pub(crate) fn confirm(step: &mut Step, slots: &[Slot]) -> Option<Logged> {
    let (medicines, first) = (step.home().medicines.clone(), slots.first()?);
    step.record(crate::home::check_in::Event::SignOfLife);
    match medicines.still_unsettled(slots) {
        slots if slots.is_empty() => Some(Logged::Already(first.medicine, medicines.doses.get(first)?.entry?)),
        slots => Some(settle(step, Actor::RESIDENT, slots, Outcome::Logged)),
    }
}

pub(crate) fn log(step: &mut Step, actor: Actor, report: &DoseReport) -> Result<Logged, Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let (medicines, now) = (step.home().medicines.clone(), step.now);
    let outcome = if report.skipped == Some(true) { Outcome::Skipped } else { Outcome::Logged };
    let ids = match &report.name {
        Some(name) => vec![medicines.find(name)?],
        None => medicines.iter().map(|(id, _)| id).collect(),
    };
    if ids.is_empty() {
        return Err(refusal("medicines-none"));
    }
    let mut open: Vec<_> = ids.iter().flat_map(|&id| unsettled(step, id)).collect();
    let last = ids.iter().filter_map(|&id| Some((id, medicines.last_entry(id)?.1))).max_by_key(|(_, entry)| entry.at);
    let today = step.home().zone().date(now);
    // While the next dose is far off, a report is likelier to be about last night's.
    let lately = if open.iter().all(|(_, at)| *at > now + OLD) { Duration::DAY } else { NEAR };
    let last = last.filter(|(_, entry)| now - entry.at < lately || step.home().zone().date(entry.at) == today);

    if let Some(given) = &report.time {
        let unknown = || refusal("refuse-no-dose-at").with("given", given);
        let mut times = ids
            .iter()
            .filter_map(|&id| medicines.get(id))
            .flat_map(|medicine| medicine.times.clone())
            .collect::<Vec<_>>();
        times.extend(open.iter().map(|(slot, _)| slot.time));
        let hour = When::read(given, step.home().zone(), now)?.hour.ok_or_else(unknown)?;
        let time =
            Some(hour.settle(|time| times.contains(&time))?).filter(|time| times.contains(time)).ok_or_else(unknown)?;
        // In the morning, "the 8 pm one" has been taken only if it is last night's.
        let meant = |(slot, at): (Slot, Timestamp)| {
            let earlier = Slot { date: slot.date - Duration::DAY, ..slot };
            match medicines.doses.get(&earlier).filter(|_| outcome == Outcome::Logged && at > now + OLD) {
                Some(dose) => dose.entry.is_none().then_some((earlier, dose.due_at)),
                None => Some((slot, at)),
            }
        };
        open = open.into_iter().filter(|(slot, _)| slot.time == time).filter_map(meant).collect();
        let nearest = open.iter().min_by_key(|(_, at)| (*at - now).abs()).map(|(slot, _)| slot.date);
        open.retain(|(slot, _)| Some(slot.date) == nearest);
    } else {
        // Soon after an entry, only a dose that has fallen due since is plainly another.
        let is_repeat = |(slot, at): &(Slot, Timestamp)| {
            medicines
                .last_entry(slot.medicine)
                .filter(|(logged, _)| logged.is_none_or(|logged| logged.date >= slot.date || *at > now))
                .is_some_and(|(_, entry)| now - entry.at < NEAR && !(entry.at..=now).contains(at))
        };
        open.retain(|one| !is_repeat(one));
        let is_fresh = |at: &Timestamp| (now - OLD..=now + NEAR).contains(at);
        if open.iter().any(|(_, at)| is_fresh(at)) {
            open.retain(|(_, at)| is_fresh(at));
        } else if open.iter().any(|(_, at)| *at <= now) || last.is_some() && outcome == Outcome::Logged {
            open.retain(|(_, at)| *at <= now);
        } else if let Some(first) = open.iter().map(|(_, at)| *at).min() {
            open.retain(|(_, at)| *at == first);
        }
    }

    let mut slots: Vec<_> = open.into_iter().map(|(slot, _)| slot).collect();
    slots.sort();
    slots.dedup();
    match (slots.first().zip(slots.last()), last, &ids[..]) {
        (Some((first, last)), ..) if (first.date, first.time) != (last.date, last.time) => Ok(Logged::Which(slots)),
        (Some(_), ..) => Ok(settle(step, actor, slots, outcome)),
        (None, Some((id, entry)), _) if outcome == Outcome::Skipped || report.name.is_none() => {
            Ok(Logged::Already(id, entry))
        }
        (None, _, &[id]) if outcome == Outcome::Logged => extra(step, actor, id, last.map(|(_, entry)| entry), report),
        _ => Err(refusal("refuse-no-dose-due")),
    }
}

/// A dose that no slot stands for.
fn extra(
    step: &mut Step,
    actor: Actor,
    id: MedicineId,
    last: Option<Entry>,
    report: &DoseReport,
) -> Result<Logged, Refusal> {
    let is_as_needed = step.home().medicines.get(id).is_some_and(|medicine| medicine.times.is_empty());
    let last = last.filter(|entry| !is_as_needed || step.now - entry.at < NEAR);
    match last {
        _ if report.confirmed == Some(true) => {}
        Some(entry) => return Ok(Logged::Already(id, entry)),
        None if !is_as_needed => {
            return Err(refusal("refuse-dose-off-schedule").with("given", step.home().medicines.name(id)));
        }
        None => {}
    }
    step.record(Event::ExtraLogged { medicine: id, by: actor });
    pantry::count_doses(step, id, -1.0);
    step.audit(actor, Action::Changed(Setting::Doses));
    if is_as_needed && last.is_none() {
        return Ok(Logged::AsNeeded(id));
    }
    let home = step.home();
    let may_hear = |&id: &MemberId| {
        Actor::Member(id) != actor && home.circle.get(id).is_some_and(|m| m.medicines && !m.channels.is_empty())
    };
    let told: Vec<_> = home.circle.family().into_iter().filter(may_hear).collect();
    step.tell_all(told.clone(), &Topic::ExtraDose { medicine: id, at: step.now });
    Ok(Logged::Second(id, told))
}

/// Puts off what is due, once. Returns the slots, and when she will be reminded again.
pub(crate) fn snooze(step: &mut Step, actor: Actor, name: Option<&str>) -> Result<(Vec<Slot>, Timestamp), Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let id = name.map(|name| step.home().medicines.find(name)).transpose()?;
    snooze_where(step, actor, |slot| id.is_none_or(|id| id == slot.medicine))
}

/// Puts off those of the doses that are due now which are `wanted`.
pub(crate) fn snooze_where(
    step: &mut Step,
    actor: Actor,
    wanted: impl Fn(&Slot) -> bool,
) -> Result<(Vec<Slot>, Timestamp), Refusal> {
    step.home().may_promise()?;
    due::write_due(step);
    let is_meant = |(slot, dose): &(Slot, &super::Dose)| wanted(slot) && step.now < dose.missed_at;
    let due: Vec<_> = due::waiting(step.home()).filter(is_meant).map(|(slot, dose)| (slot, dose.snoozed)).collect();
    let slots: Vec<_> = due.iter().filter(|(_, snoozed)| !snoozed).map(|(slot, _)| *slot).collect();
    if slots.is_empty() {
        return Err(refusal(if due.is_empty() { "refuse-no-dose-due" } else { "refuse-snoozed" }));
    }
    let remind_at = step.now + due::SNOOZE;
    slots.iter().for_each(|&slot| step.record(Event::PutOff { slot, remind_at, snoozed: true }));
    step.audit(actor, Action::Changed(Setting::Doses));
    Ok((slots, remind_at))
}

/// Takes back a medicine's last entry, if it is from the last day.
pub(crate) fn undo(step: &mut Step, actor: Actor, name: &str) -> Result<(MedicineId, Entry), Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let id = step.home().medicines.find(name)?;
    let last = step.home().medicines.last_entry(id).filter(|(_, entry)| step.now - entry.at < Duration::DAY);
    let (slot, entry) = last.ok_or(refusal("refuse-nothing-to-undo"))?;
    step.record(slot.map_or(Event::ExtraUndone { medicine: id }, |slot| Event::Unsettled { slot }));
    if entry.outcome == Outcome::Logged {
        pantry::count_doses(step, id, 1.0);
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Ok((id, entry))
}
