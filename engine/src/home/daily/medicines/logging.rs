//! Logging, skipping, snoozing and undoing doses.

use schemars::JsonSchema;
use serde::Deserialize;
use time::Duration;

use super::{
    Entry, Event, MedicineId, Settlement, Slot, due,
    which::{self, Meant, NEAR},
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

pub(crate) enum Logged {
    Settled(Vec<Slot>, Settlement),
    AsNeeded(MedicineId),
    /// With whoever was told.
    Second(MedicineId, Vec<MemberId>),
    /// Nothing was written, because this entry stands.
    Already(MedicineId, Entry),
    Which(Vec<Slot>),
}

fn settle(step: &mut Step, actor: Actor, slots: Vec<Slot>, outcome: Settlement) -> Logged {
    for &slot in &slots {
        if !step.home().medicines.doses.contains_key(&slot) {
            step.record(Event::Written { slot, due_at: step.home().zone().at(slot.date, slot.time) });
        }
        step.record(Event::Settled { slot, by: actor, outcome });
        if outcome == Settlement::Logged {
            pantry::count_doses(step, slot.medicine, -1.0);
        }
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Logged::Settled(slots, outcome)
}

/// Her "done" in answer to a reminder of these slots.
pub(crate) fn confirm(step: &mut Step, slots: &[Slot]) -> Option<Logged> {
    let (medicines, first) = (step.home().medicines.clone(), slots.first()?);
    match medicines.still_unsettled(slots) {
        slots if slots.is_empty() => Some(Logged::Already(first.medicine, medicines.doses.get(first)?.entry?)),
        slots => Some(settle(step, Actor::RESIDENT, slots, Settlement::Logged)),
    }
}

/// The id of a medicine's last entry, by which a confirmation or an undo names what it answers.
pub(crate) fn last_entry_id(home: &Home, id: MedicineId) -> Option<String> {
    let (slot, entry) = home.medicines.last_entry(id)?;
    // Two entries can share an instant, so what each is for is named too.
    let place = match slot {
        Some(slot) => format!("{}-{}", slot.date, slot.time),
        None => home.medicines.extras.iter().filter(|(medicine, _)| *medicine == id).count().to_string(),
    };
    Some(format!("{}-e{}-{place}-{}", home.tag(), id.0, entry.at.millis()))
}

fn check_is_last(home: &Home, id: MedicineId, entry: &str) -> Result<(), Refusal> {
    if last_entry_id(home, id).is_some_and(|last| is_given_back(&last, entry)) {
        return Ok(());
    }
    Err(refusal("refuse-other-entry").with("given", home.medicines.name(id)))
}

/// `after` is the entry of which the speaker was told "that is logged already".
pub(crate) fn log(step: &mut Step, actor: Actor, report: &DoseReport, after: Option<&str>) -> Result<Logged, Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let outcome = if report.skipped == Some(true) { Settlement::Skipped } else { Settlement::Logged };
    let ids = which::medicines(step, report.name.as_deref())?;
    let is_second_dose = outcome == Settlement::Logged && report.confirmed == Some(true) && report.name.is_some();
    // A yes to that never settles a dose that has fallen due since.
    if let (Some(entry), &[id]) = (after.filter(|_| is_second_dose), &ids[..]) {
        check_is_last(step.home(), id, entry)?;
        let last = step.home().medicines.last_entry(id).map(|(_, entry)| entry);
        return extra(step, actor, id, last, report);
    }
    let Meant { slots, recent } = which::doses(step, &ids, report.time.as_deref(), outcome)?;
    if which::differ_in_time(&slots) {
        return Ok(Logged::Which(slots));
    }
    if !slots.is_empty() {
        return Ok(settle(step, actor, slots, outcome));
    }
    let could_be_a_second_dose = outcome == Settlement::Logged && report.name.is_some();
    if let Some((id, entry)) = recent
        && !could_be_a_second_dose
    {
        return Ok(Logged::Already(id, entry));
    }
    if let [id] = ids[..]
        && outcome == Settlement::Logged
    {
        return extra(step, actor, id, recent.map(|(_, entry)| entry), report);
    }
    Err(refusal("refuse-no-dose-due"))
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
pub(crate) fn snooze(
    step: &mut Step,
    actor: Actor,
    name: Option<&str>,
    time: Option<&str>,
) -> Result<(Vec<Slot>, Timestamp), Refusal> {
    step.home().allow(actor, Right::Medicines)?;
    let id = name.map(|name| step.home().medicines.find(name)).transpose()?;
    let time = time.map(|given| which::time_named(step, name, given)).transpose()?;
    snooze_where(step, actor, |slot| {
        id.is_none_or(|id| id == slot.medicine) && time.is_none_or(|time| time == slot.time)
    })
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
    let id = step.home().medicines.find(name)?;
    if let Some(entry) = meant {
        check_is_last(step.home(), id, entry)?;
    }
    let last = step.home().medicines.last_entry(id).filter(|(_, entry)| step.now - entry.at < Duration::DAY);
    let (slot, entry) = last.ok_or(refusal("refuse-nothing-to-undo"))?;
    step.record(slot.map_or(Event::ExtraUndone { medicine: id }, |slot| Event::Unsettled { slot }));
    if entry.outcome == Settlement::Logged {
        pantry::count_doses(step, id, 1.0);
    }
    step.audit(actor, Action::Changed(Setting::Doses));
    Ok((id, entry))
}
