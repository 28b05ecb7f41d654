//! Which doses a report means. Where two could be meant, both are given, so that the speaker is asked.

use time::Duration;

use super::{Entry, MedicineId, Settlement, Slot};
use crate::{
    base::{Refusal, Timestamp, WallTime, refusal},
    home::Step,
    language::when::When,
};

/// A dose may be logged this long before it is due, and a second report this soon is taken for a repeat.
pub(super) const NEAR: Duration = Duration::hours(2);
/// An unlogged dose this old is not confused with a newer one.
const OLD: Duration = Duration::hours(6);

/// Unsettled slots, with when each is due.
type Open = Vec<(Slot, Timestamp)>;

pub(super) struct Meant {
    pub(super) slots: Vec<Slot>,
    /// The entry that the report may only be repeating.
    pub(super) recent: Option<(MedicineId, Entry)>,
}

/// The one that is named or, with no name, all of them.
pub(super) fn medicines(step: &Step, name: Option<&str>) -> Result<Vec<MedicineId>, Refusal> {
    if let Some(name) = name {
        return Ok(vec![step.home().medicines.find(name)?]);
    }
    let all: Vec<_> = step.home().medicines.iter().map(|(id, _)| id).collect();
    if all.is_empty() {
        return Err(refusal("medicines-none"));
    }
    Ok(all)
}

pub(super) fn doses(
    step: &Step,
    ids: &[MedicineId],
    time: Option<&str>,
    outcome: Settlement,
) -> Result<Meant, Refusal> {
    let open: Open = ids.iter().flat_map(|&id| unsettled(step, id)).collect();
    let recent = recent_entry(step, ids, &open);
    let meant = match time {
        Some(given) => at_time(step, read_time(step, ids, &open, given)?, open, outcome),
        None => likeliest(step, open, recent.is_some() && outcome == Settlement::Logged),
    };
    let mut slots: Vec<_> = meant.into_iter().map(|(slot, _)| slot).collect();
    slots.sort();
    slots.dedup();
    Ok(Meant { slots, recent })
}

pub(super) fn differ_in_time(slots: &[Slot]) -> bool {
    slots.first().zip(slots.last()).is_some_and(|(first, last)| (first.date, first.time) != (last.date, last.time))
}

/// A medicine's unsettled slots from last night to the end of today, and any that is nearly due after that.
fn unsettled(step: &Step, id: MedicineId) -> Open {
    let (medicines, zone) = (&step.home().medicines, step.home().zone());
    let today = zone.date(step.now);
    let is_free = |dose: &super::Dose| dose.entry.is_none_or(|entry| entry.outcome == Settlement::Suspended);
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

fn recent_entry(step: &Step, ids: &[MedicineId], open: &Open) -> Option<(MedicineId, Entry)> {
    let (medicines, zone) = (&step.home().medicines, step.home().zone());
    let entries = ids.iter().filter_map(|&id| Some((id, medicines.last_entry(id)?.1)));
    let (id, entry) = entries.max_by_key(|(_, entry)| entry.at)?;
    // While the next dose is far off, a report is likelier to be about last night's.
    let lately = if open.iter().all(|(_, at)| *at > step.now + OLD) { Duration::DAY } else { NEAR };
    (step.now - entry.at < lately || zone.date(entry.at) == zone.date(step.now)).then_some((id, entry))
}

/// The time of day at which a dose of this medicine, or of any, is due.
pub(super) fn time_named(step: &Step, name: Option<&str>, given: &str) -> Result<WallTime, Refusal> {
    let ids = medicines(step, name)?;
    let open: Open = ids.iter().flat_map(|&id| unsettled(step, id)).collect();
    read_time(step, &ids, &open, given)
}

/// The one time of these medicines that `given` can be.
fn read_time(step: &Step, ids: &[MedicineId], open: &Open, given: &str) -> Result<WallTime, Refusal> {
    let scheduled = ids.iter().filter_map(|&id| step.home().medicines.get(id)).flat_map(|one| one.times.clone());
    let times: Vec<_> = scheduled.chain(open.iter().map(|(slot, _)| slot.time)).collect();
    let unknown = || refusal("refuse-no-dose-at").with("given", given);
    let hour = When::read(given, step.home().zone(), step.now)?.hour.ok_or_else(unknown)?;
    let time = hour.settle(|time| times.contains(&time))?;
    if !times.contains(&time) {
        return Err(unknown());
    }
    Ok(time)
}

/// The doses at that time of day, on the nearest day that has any.
fn at_time(step: &Step, time: WallTime, mut open: Open, outcome: Settlement) -> Open {
    open.retain(|(slot, _)| slot.time == time);
    if outcome == Settlement::Logged {
        open = open.into_iter().filter_map(|(slot, at)| already_due(step, slot, at)).collect();
    }
    let nearest = open.iter().min_by_key(|(_, at)| (*at - step.now).abs()).map(|(slot, _)| slot.date);
    open.retain(|(slot, _)| Some(slot.date) == nearest);
    open
}

/// In the morning, "the 8 pm one" has been taken only if it is last night's.
fn already_due(step: &Step, slot: Slot, at: Timestamp) -> Option<(Slot, Timestamp)> {
    if at <= step.now + OLD {
        return Some((slot, at));
    }
    let earlier = Slot { date: slot.date - Duration::DAY, ..slot };
    let Some(dose) = step.home().medicines.doses.get(&earlier) else { return Some((slot, at)) };
    dose.entry.is_none().then_some((earlier, dose.due_at))
}

/// With no time given: those due about now, or else those overdue, or else the next.
fn likeliest(step: &Step, mut open: Open, may_be_a_repeat: bool) -> Open {
    let now = step.now;
    open.retain(|&(slot, at)| !is_too_soon_after_the_last(step, slot, at));
    let only =
        |keep: &dyn Fn(Timestamp) -> bool| -> Open { open.iter().copied().filter(|&(_, at)| keep(at)).collect() };

    let fresh = only(&|at| (now - OLD..=now + NEAR).contains(&at));
    if !fresh.is_empty() {
        return fresh;
    }
    let overdue = only(&|at| at <= now);
    if !overdue.is_empty() || may_be_a_repeat {
        return overdue;
    }
    let next = open.iter().map(|&(_, at)| at).min();
    only(&|at| Some(at) == next)
}

/// Soon after an entry, only a dose that has fallen due since is plainly another.
fn is_too_soon_after_the_last(step: &Step, slot: Slot, at: Timestamp) -> bool {
    let Some((logged, entry)) = step.home().medicines.last_entry(slot.medicine) else { return false };
    let was_for_an_earlier_day = logged.is_some_and(|logged| logged.date < slot.date);
    if was_for_an_earlier_day && at <= step.now {
        return false;
    }
    step.now - entry.at < NEAR && !(entry.at..=step.now).contains(&at)
}
