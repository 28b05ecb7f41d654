//! Saving and stopping medicines, so that a change neither doubles nor loses today's doses.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Event, Medicine, MedicineId, Slot};
use crate::{
    base::{Refusal, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
        profile::wall_time,
    },
    language::{advice::harmless, names, when},
};

const MOST_MEDICINES: usize = 50;
const MOST_TIMES: usize = 12;

/// One medicine and when it is due.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Medication {
    pub name: String,
    /// As on its label, such as 500 mg or 2 tablets.
    pub dose: Option<String>,
    /// Times of day, such as 08:00.
    #[serde(default)]
    pub times: Vec<String>,
    /// Weekdays, such as sunday. Every day if left out.
    #[serde(default)]
    pub days: Vec<String>,
    /// The first day, such as 2027-03-01.
    pub start_date: Option<String>,
    /// The last day.
    pub end_date: Option<String>,
    /// True for one with no set times.
    pub as_needed: Option<bool>,
}

impl From<&Medicine> for Medication {
    fn from(medicine: &Medicine) -> Self {
        Self {
            name: medicine.name.clone(),
            dose: medicine.dose.clone(),
            times: medicine.times.iter().map(ToString::to_string).collect(),
            days: medicine.days.iter().map(|day| day.to_string().to_lowercase()).collect(),
            start_date: medicine.start.map(|date| date.to_string()),
            end_date: medicine.end.map(|date| date.to_string()),
            as_needed: medicine.times.is_empty().then_some(true),
        }
    }
}

pub(crate) fn checked(step: &Step, given: &Medication) -> Result<Medicine, Refusal> {
    let name = harmless(&given.name, 80)?;
    if given.times.len() > MOST_TIMES {
        return Err(refusal("refuse-too-many").with("most", MOST_TIMES));
    }
    let mut times = given.times.iter().map(|time| wall_time(time)).collect::<Result<Vec<_>, _>>()?;
    times.sort();
    times.dedup();
    if times.is_empty() != given.as_needed.unwrap_or(false) {
        return Err(refusal("refuse-dose-times").with("given", name));
    }
    let day = |given: &Option<String>| {
        given.as_deref().map(|given| when::day(given, step.home().zone(), step.now)).transpose()
    };
    let (start, end) = (day(&given.start_date)?, day(&given.end_date)?);
    if end.is_some_and(|end| end < start.unwrap_or(end).max(step.home().zone().date(step.now))) {
        return Err(refusal("refuse-course").with("given", name));
    }
    let dose =
        given.dose.as_deref().filter(|dose| !dose.trim().is_empty()).map(|dose| harmless(dose, 60)).transpose()?;
    Ok(Medicine { name, dose, times, days: when::weekdays(&given.days)?, start, end })
}

/// Adds medicines, or changes those of the same name. With `only`, all others are stopped.
pub(crate) fn save(step: &mut Step, actor: Actor, given: &[Medication], only: bool) -> Result<Vec<Medicine>, Refusal> {
    step.home().allow(actor, Right::EditMedicines)?;
    step.home().may_promise()?;
    let too_many = || refusal("refuse-too-many").with("most", MOST_MEDICINES);
    if given.len() > MOST_MEDICINES {
        return Err(too_many());
    }
    if given.is_empty() && !only {
        return Err(refusal("refuse-no-medicine-named"));
    }
    let mut medicines: Vec<Medicine> = Vec::new();
    for given in given {
        let medicine = checked(step, given)?;
        if medicines.iter().any(|other| names::is_same(&other.name, &medicine.name)) {
            return Err(refusal("refuse-medicine-twice").with("given", medicine.name));
        }
        medicines.push(medicine);
    }
    let before = step.home().medicines.clone();
    for (id, _) in
        before.iter().filter(|(_, old)| only && !medicines.iter().any(|new| names::is_same(&new.name, &old.name)))
    {
        step.record(Event::Stopped { id });
    }
    medicines.iter().for_each(|medicine| put(step, medicine.clone()));
    if step.home().medicines.iter().count() > MOST_MEDICINES {
        return Err(too_many());
    }
    step.audit(actor, Action::Changed(Setting::Medicines));
    Ok(medicines)
}

fn put(step: &mut Step, medicine: Medicine) {
    // What has just fallen due is written under the schedule that it fell due by.
    super::due::write_due(step);
    let (medicines, zone, now) = (step.home().medicines.clone(), step.home().zone().clone(), step.now);
    // One that is stopped and started again keeps its record, so that today's dose is not asked for twice.
    let known = medicines.all.iter().find(|(_, kept)| names::is_same(&kept.medicine.name, &medicine.name));
    let id = known.map_or(MedicineId(medicines.all.len() as u32), |(id, _)| *id);
    let today = zone.date(now);
    let (slot, new_times) = (|time| Slot { date: today, time, medicine: id }, medicine.times_on(today).to_vec());
    let old_times = known.map_or(&[][..], |(_, kept)| kept.medicine.times_on(today));
    let mut covered = known.map_or(Vec::new(), |(_, kept)| kept.covered.clone());
    covered.retain(|slot| slot.date == today);

    // A time that goes and one that comes are the same dose, moved. The nearest are paired first.
    let gone = old_times.iter().filter(|time| !new_times.contains(time));
    let mut pairs: Vec<_> = gone
        .flat_map(|&old| new_times.iter().filter(|time| !old_times.contains(time)).map(move |&new| (old, new)))
        .collect();
    pairs.sort_by_key(|(old, new)| (old.clock_time().0 - new.clock_time().0).abs());
    // A time that had passed when it was saved is taken to have had its dose, unless it is put right at once.
    let is_correction = known.and_then(|(_, kept)| kept.since).is_some_and(|since| now - since < Duration::HOUR);
    let mut follow_ups = Vec::new();
    while let Some(&(old, new)) = pairs.first() {
        pairs.retain(|pair| pair.0 != old && pair.1 != new);
        let (written, due_at) = (medicines.doses.get(&slot(old)), zone.at(today, new));
        if written.is_some() || covered.contains(&slot(old)) || zone.at(today, old) < now && !is_correction {
            covered.push(slot(new));
            let is_waiting = written.is_some_and(|dose| dose.entry.is_none() && dose.missed.is_none());
            follow_ups.extend((is_waiting && due_at > now).then_some(Event::PutOff {
                slot: slot(old),
                remind_at: due_at,
                snoozed: false,
            }));
        } else if due_at < now && zone.at(today, old) >= now {
            follow_ups.push(Event::Written { slot: slot(new), due_at: now });
        }
    }
    step.record(Event::Saved { id, medicine, covered });
    follow_ups.into_iter().for_each(|event| step.record(event));
}

pub(crate) fn stop(step: &mut Step, actor: Actor, name: &str) -> Result<MedicineId, Refusal> {
    step.home().allow(actor, Right::EditMedicines)?;
    let id = step.home().medicines.find(name)?;
    step.record(Event::Stopped { id });
    step.audit(actor, Action::Changed(Setting::Medicines));
    Ok(id)
}
