//! Logging, skipping, snoozing and undoing doses.

use schemars::JsonSchema;
use serde::Deserialize;
use time::Duration;

use super::{
    Entry, Event, MedicineId, Settlement, Slot, due,
    which::{self, NEAR, Report},
};
use crate::{
    base::{Refusal, Timestamp, ids::is_given_back, refusal},
    home::{
        Home, Step,
        daily::pantry,
        message::Topic,
        people::{
            audit::{Action, Setting},
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
};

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

/// The same, of any recent dose.
// `DoseReport` is released whole, so it cannot gain fields, and its `time` is a time of day alone.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseEntry {
    /// The medicine. If left out, all that are due now.
    pub name: Option<String>,
    /// Which dose, by when it is due, such as 08:00, "last night" or "Saturday". Only needed when asked.
    pub time: Option<String>,
    /// Or the dose's id, from list_medications or get_weekly_summary. Then no other is logged.
    pub id: Option<String>,
    /// When it was taken, if not just now, such as "8:30 pm" or "yesterday at 9 pm".
    pub taken_at: Option<String>,
    /// True if the dose is being left out on purpose.
    pub skipped: Option<bool>,
    /// True only once the speaker, told that it is already logged, says that a second dose really was taken.
    pub confirmed: Option<bool>,
    /// With confirmed: the entry from the result that said it was already logged.
    pub entry: Option<String>,
}

impl From<&DoseReport> for DoseEntry {
    fn from(report: &DoseReport) -> Self {
        let DoseReport { name, time, skipped, confirmed } = report.clone();
        Self { name, time, skipped, confirmed, ..Self::default() }
    }
}

pub(crate) enum Logged {
    Settled(Vec<Slot>, Settlement),
    AsNeeded(MedicineId, Timestamp),
    /// With whoever was told.
    Second(MedicineId, Vec<MemberId>),
    /// Nothing was written, because this entry stands for the very dose that was named.
    Stands(MedicineId, Entry),
    /// The same, where it could have been a second dose.
    Already(MedicineId, Entry),
    Which(Vec<Slot>),
}

fn settle(step: &mut Step, actor: Actor, slots: Vec<Slot>, outcome: Settlement, taken_at: Option<Timestamp>) -> Logged {
    for &slot in &slots {
        if !step.home().medicines.doses.contains_key(&slot) {
            step.record(Event::Written { slot, due_at: step.home().zone().at(slot.date, slot.time) });
        }
        step.record(Event::Settled { slot, by: actor, outcome, taken_at });
        if outcome == Settlement::Logged {
            count_last(step, slot.medicine, Some(slot), -1.0);
        }
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Logged::Settled(slots, outcome)
}

/// Moves the stock by the dose in a slot or, with none, by the last that was outside the schedule.
fn count_last(step: &mut Step, id: MedicineId, slot: Option<Slot>, doses: f64) {
    let medicines = step.home().medicines.clone();
    let extra = || medicines.extras.iter().rfind(|extra| extra.medicine == id)?.amount.as_deref();
    pantry::count_doses(step, id, slot.map_or_else(extra, |slot| medicines.amount(slot)), doses);
}

/// Her "done" in answer to a reminder of these slots.
pub(crate) fn confirm(step: &mut Step, slots: &[Slot]) -> Option<Logged> {
    let (medicines, first) = (step.home().medicines.clone(), slots.first()?);
    match medicines.still_unsettled(slots) {
        slots if slots.is_empty() => Some(Logged::Stands(first.medicine, medicines.doses.get(first)?.entry?)),
        slots => Some(settle(step, Actor::RESIDENT, slots, Settlement::Logged, None)),
    }
}

/// The id of a medicine's last entry, by which a confirmation or an undo names what it answers.
pub(crate) fn last_entry_id(home: &Home, id: MedicineId) -> Option<String> {
    let (slot, entry) = home.medicines.last_entry(id)?;
    // Two entries can share an instant, so what each is for is named too.
    let place = match slot {
        Some(slot) => format!("{}-{}", slot.date, slot.time),
        None => home.medicines.extras.iter().filter(|extra| extra.medicine == id).count().to_string(),
    };
    Some(format!("{}-e{}-{place}-{}", home.tag(), id.0, entry.at.millis()))
}

fn check_is_last(home: &Home, id: MedicineId, entry: &str) -> Result<(), Refusal> {
    if last_entry_id(home, id).is_some_and(|last| is_given_back(&last, entry)) {
        return Ok(());
    }
    Err(refusal("refuse-other-entry").with("given", home.medicines.name(id)))
}

/// Logs the very dose that a button stands for, or nothing.
fn log_one(
    step: &mut Step,
    actor: Actor,
    id: &str,
    outcome: Settlement,
    taken_at: Option<&str>,
) -> Result<Logged, Refusal> {
    let dose = which::with_id(step, id)?;
    if let Some(entry) = dose.entry {
        return Ok(Logged::Stands(dose.slot.medicine, entry));
    }
    let taken_at = taken_at.map(|given| which::taken_at(step, given, Some(dose.due_at))).transpose()?;
    if outcome == Settlement::Logged && taken_at.unwrap_or(step.now) < dose.earliest {
        return Err(refusal("refuse-too-early").with("given", step.home().medicines.name(dose.slot.medicine)));
    }
    Ok(settle(step, actor, vec![dose.slot], outcome, taken_at))
}

pub(crate) fn log(step: &mut Step, actor: Actor, given: &DoseEntry) -> Result<Logged, Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let outcome = if given.skipped == Some(true) { Settlement::Skipped } else { Settlement::Logged };
    let taken_at = given.taken_at.as_deref().filter(|_| outcome == Settlement::Logged);
    if let Some(id) = &given.id {
        return log_one(step, actor, id, outcome, taken_at);
    }
    let taken_at = taken_at.map(|given| which::taken_at(step, given, None)).transpose()?;
    let (ids, is_named) = (which::medicines(step, given.name.as_deref())?, given.name.is_some());
    let could_be_a_second_dose = outcome == Settlement::Logged && is_named;
    let is_confirmed = given.confirmed == Some(true);
    // A yes to "that is logged already" never settles a dose that has fallen due since.
    if let (Some(entry), &[id]) = (given.entry.as_deref().filter(|_| could_be_a_second_dose && is_confirmed), &ids[..])
    {
        check_is_last(step.home(), id, entry)?;
        let last = step.home().medicines.last_entry(id).map(|(_, entry)| entry);
        return extra(step, actor, id, last, is_confirmed, taken_at);
    }
    let report = Report { medicines: &ids, is_named, at: taken_at.unwrap_or(step.now), outcome };
    let mut doubts = if given.time.is_none() && !is_confirmed { report.doubts(step) } else { Vec::new() };
    if !doubts.is_empty() {
        doubts.sort();
        return Ok(Logged::Which(doubts));
    }
    let slots = report.means(step, given.time.as_deref())?;
    if which::differ_in_time(&slots) {
        return Ok(Logged::Which(slots));
    }
    if !slots.is_empty() {
        return Ok(settle(step, actor, slots, outcome, taken_at));
    }
    let named = given.time.as_deref().map(|time| report.named(step, time)).transpose()?.unwrap_or_default();
    let standing = named.iter().find_map(|one| Some((one.slot.medicine, one.entry?))).or_else(|| report.repeats(step));
    match (standing, &ids[..]) {
        (Some((id, entry)), _) if !could_be_a_second_dose => Ok(Logged::Already(id, entry)),
        (_, &[id]) if outcome == Settlement::Logged => {
            extra(step, actor, id, standing.map(|(_, entry)| entry), is_confirmed, taken_at)
        }
        _ => Err(refusal("refuse-no-dose-due")),
    }
}

/// A dose that no slot stands for.
fn extra(
    step: &mut Step,
    actor: Actor,
    id: MedicineId,
    last: Option<Entry>,
    is_confirmed: bool,
    taken_at: Option<Timestamp>,
) -> Result<Logged, Refusal> {
    let (at, home) = (taken_at.unwrap_or(step.now), step.home());
    let is_as_needed =
        home.medicines.get(id).is_some_and(|medicine| medicine.as_needed_on(home.zone().date(at)).is_some());
    let last = last.filter(|entry| !is_as_needed || (at - entry.taken_at).abs() < NEAR);
    match last {
        _ if is_confirmed => {}
        Some(entry) => return Ok(Logged::Already(id, entry)),
        None if !is_as_needed => return Err(refusal("refuse-dose-off-schedule").with("given", home.medicines.name(id))),
        None => {}
    }
    step.record(Event::ExtraLogged {
        medicine: id,
        by: actor,
        taken_at,
        is_as_needed: Some(is_as_needed && last.is_none()),
    });
    count_last(step, id, None, -1.0);
    step.audit(actor, Action::Changed(Setting::Doses));
    if is_as_needed && last.is_none() {
        return Ok(Logged::AsNeeded(id, at));
    }
    let told = hearers(step, actor);
    step.tell_all(told.clone(), &Topic::ExtraDose { medicine: id, at });
    Ok(Logged::Second(id, told))
}

/// Who is told of an extra dose.
fn hearers(step: &Step, actor: Actor) -> Vec<MemberId> {
    let home = step.home();
    let may_hear = |&id: &MemberId| {
        Actor::Member(id) != actor && home.circle.get(id).is_some_and(|m| m.medicines && !m.channels.is_empty())
    };
    let at_hand: Vec<_> = home.at_hand(step.now).into_iter().filter(may_hear).collect();
    if at_hand.is_empty() { home.circle.family().into_iter().filter(may_hear).collect() } else { at_hand }
}

/// Puts off what is due, once. Returns the slots, and when she will be reminded again.
pub(crate) fn snooze(step: &mut Step, actor: Actor, given: &DoseEntry) -> Result<(Vec<Slot>, Timestamp), Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    if let Some(id) = &given.id {
        let dose = which::with_id(step, id)?;
        return snooze_where(step, actor, |slot| *slot == dose.slot);
    }
    let ids = which::medicines(step, given.name.as_deref())?;
    let report = Report { medicines: &ids, is_named: given.name.is_some(), at: step.now, outcome: Settlement::Logged };
    let named = given.time.as_deref().map(|time| report.named(step, time)).transpose()?;
    let is_named = |slot: &Slot| named.as_ref().is_none_or(|named| named.iter().any(|one| one.slot == *slot));
    snooze_where(step, actor, |slot| ids.contains(&slot.medicine) && is_named(slot))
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

/// Takes back a medicine's last entry, if it is from the last day and is the one that is meant.
pub(crate) fn undo(
    step: &mut Step,
    actor: Actor,
    name: &str,
    meant: Option<&str>,
) -> Result<(MedicineId, Entry), Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let id = step.home().medicines.find(name, step.home().zone().date(step.now))?;
    if let Some(entry) = meant {
        check_is_last(step.home(), id, entry)?;
    }
    let last = step.home().medicines.last_entry(id).filter(|(_, entry)| step.now - entry.at < Duration::DAY);
    let (slot, entry) = last.ok_or(refusal("refuse-nothing-to-undo"))?;
    if entry.outcome == Settlement::Logged {
        count_last(step, id, slot, 1.0);
    }
    let extra = step.home().medicines.extras.iter().rfind(|extra| extra.medicine == id);
    if slot.is_none() && extra.is_some_and(|extra| !extra.is_as_needed) {
        step.tell_all(hearers(step, actor), &Topic::ExtraUndone { medicine: id, at: entry.taken_at });
    }
    step.record(slot.map_or(Event::ExtraUndone { medicine: id }, |slot| Event::Unsettled { slot }));
    // One that has yet to fall due follows the schedule again.
    if let Some(slot) =
        slot.filter(|slot| step.home().medicines.doses.get(slot).is_some_and(|dose| dose.due_at > step.now))
    {
        step.record(Event::Withdrawn { slot });
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Ok((id, entry))
}
