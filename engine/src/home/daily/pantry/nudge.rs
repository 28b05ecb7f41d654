//! One word to her for each shortage, at a moment when it interrupts nothing.

use time::Duration;

use super::{Event, Item};
use crate::{
    base::Timestamp,
    home::{
        Duty, Home, Step,
        message::{NIGHT, Topic},
        people::circle::MemberId,
        safety::alerts,
    },
    language::names,
};

/// A conversation is over once she has been silent for this long.
const LULL: Duration = Duration::minutes(10);

fn untold(home: &Home, now: Timestamp) -> impl Iterator<Item = &Item> {
    let is_seen_to = move |item: &Item| {
        let mut booked = home.deliveries.coming(now).flat_map(|(_, booking)| &booking.items);
        home.pantry.list.contains_key(&names::key(&item.name)) || booked.any(|name| names::is_same(name, &item.name))
    };
    home.pantry.items.values().filter(move |item| !item.nudged && home.is_low(item, now) && !is_seen_to(item))
}

/// The first time from `from` at which a nudge may be given, if one is owed.
fn earliest(home: &Home, now: Timestamp, from: Timestamp) -> Option<Timestamp> {
    let is_calm = home.is_watched() && home.check_ins.open.is_none() && alerts::open(home).is_none();
    untold(home, now).next().filter(|_| is_calm)?;
    Some(home.outside_quiet_hours(MemberId::RESIDENT, home.zone().outside(Some(NIGHT), from.max(now))))
}

/// Notes that she is talking, while that can matter.
pub(crate) fn hold(step: &mut Step) {
    if step.now - step.home().pantry.busy_at >= Duration::MINUTE && untold(step.home(), step.now).next().is_some() {
        step.record(Event::SheSpoke);
    }
}

/// The shortages to tell her of now, which then count as told.
pub(crate) fn take(step: &mut Step) -> Vec<String> {
    let is_time = earliest(step.home(), step.now, step.now) == Some(step.now);
    let items: Vec<_> = untold(step.home(), step.now).filter(|_| is_time).cloned().collect();
    items.iter().for_each(|item| step.record(Event::Stocked(Item { nudged: true, ..item.clone() })));
    items.into_iter().map(|item| item.name).collect()
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| {
        let home = step.home();
        earliest(home, step.now, home.pantry.busy_at.max(home.check_ins.last_sign.unwrap_or_default()) + LULL)
    },
    act: |step| {
        let names = take(step);
        if !names.is_empty() {
            step.tell(MemberId::RESIDENT, Topic::RunningLow(names));
        }
    },
};
