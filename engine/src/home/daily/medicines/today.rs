//! Storing a medicine's regimens so that today's doses are neither doubled nor lost.

use time::Duration;

use super::{Event, MedicineId, Regimen, Slot, due, times_on};
use crate::{base::WallTime, home::Step};

const CLOSE_MINUTES: i32 = 4 * 60;

/// A time that goes and one that comes are the same dose, moved. The nearest are paired first.
fn moved(old: &[WallTime], new: &[WallTime]) -> Vec<(WallTime, WallTime)> {
    let (gone, come) = (old.iter().filter(|time| !new.contains(time)), new.iter().filter(|time| !old.contains(time)));
    let mut all: Vec<_> = gone.flat_map(|&old| come.clone().map(move |&new| (old, new))).collect();
    all.sort_by_key(|(old, new)| (old.clock_time().0 - new.clock_time().0).abs());
    let mut pairs: Vec<(WallTime, WallTime)> = Vec::new();
    for (old, new) in all {
        if pairs.iter().all(|pair| pair.0 != old && pair.1 != new) {
            pairs.push((old, new));
        }
    }
    pairs
}

/// Its doses of which she is still being reminded.
pub(super) fn waiting(step: &Step, id: MedicineId) -> Vec<Slot> {
    due::waiting(step.home()).map(|(slot, _)| slot).filter(|slot| slot.medicine == id).collect()
}

pub(super) fn put(step: &mut Step, name: &str, regimens: Vec<Regimen>) {
    // What has just fallen due is written under the schedule that it fell due by.
    due::write_due(step);
    let (medicines, zone, now) = (step.home().medicines.clone(), step.home().zone().clone(), step.now);
    // One that is stopped and started again keeps its record, so that today's dose is not asked for twice.
    let (known, today) = (medicines.named(name), zone.date(now));
    let id = known.map_or(MedicineId(medicines.all.len() as u32), |(id, _)| id);
    let (slot, waiting) = (|time| Slot { date: today, time, medicine: id }, waiting(step, id));
    let (mut old_times, new_times) =
        (known.map_or(Vec::new(), |(_, old)| times_on(&old.regimens, today)), times_on(&regimens, today));
    let mut covered = known.map_or(Vec::new(), |(_, old)| old.covered.clone());
    covered.retain(|slot| slot.date == today);
    // So does a time that was removed after today's dose, and is now put back a little later.
    let is_close =
        |time: &WallTime| new_times.iter().any(|new| (new.clock_time().0 - time.clock_time().0).abs() <= CLOSE_MINUTES);
    let had = medicines.doses.keys().filter(|slot| (slot.medicine, slot.date) == (id, today) && covered.is_empty());
    old_times
        .extend(Vec::from_iter(had.map(|slot| slot.time).filter(|time| !old_times.contains(time) && is_close(time))));

    // A time that had passed when it was saved is taken to have had its dose, unless it is put right at once.
    let is_correction = known.and_then(|(_, old)| old.since).is_some_and(|since| now - since < Duration::HOUR);
    let (pairs, mut follow_ups) = (moved(&old_times, &new_times), Vec::new());
    for &(old, new) in &pairs {
        let (has_passed, due_at) = (zone.at(today, old) < now, zone.at(today, new));
        if medicines.doses.contains_key(&slot(old)) || covered.contains(&slot(old)) || has_passed && !is_correction {
            covered.push(slot(new));
            let own = waiting
                .iter()
                .find(|own| own.date == today && medicines.doses[own].time == old)
                .filter(|_| due_at > now);
            follow_ups.extend(own.map(|&slot| Event::PutOff { slot, remind_at: due_at, snoozed: false }));
        } else if due_at < now && !has_passed {
            follow_ups.push(Event::Written { slot: slot(new), due_at: now });
        }
    }
    // She is reminded of the amount as it now stands, and not at all of a dose that has gone.
    for own in waiting {
        let stood_at = medicines.doses[&own].time;
        let time = pairs.iter().find(|(old, _)| *old == stood_at).map_or(stood_at, |(_, new)| *new);
        match regimens.iter().find(|regimen| regimen.times_on(today).contains(&time)) {
            Some(regimen) => follow_ups.push(Event::Amended { slot: own, time, amount: regimen.dose.clone() }),
            None if own.date == today => follow_ups.push(Event::Withdrawn { slot: own }),
            None => {}
        }
    }
    step.record(Event::Scheduled { id, name: name.into(), regimens, covered });
    follow_ups.into_iter().for_each(|event| step.record(event));
}
