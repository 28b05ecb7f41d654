//! An outside door that stands open at night. She is told at once, and nobody else is woken.
//!
//! A door that stays open all the same, night after night, is wanted open, or its sensor loses its closings. She is then
//! left in peace, until it has been shut at night for three months.

use time::Duration;

use super::{
    incident::{self, Move, Trigger},
    whereabouts::Whereabouts,
};
use crate::{
    base::{Span, Timestamp, WallTime, time::Hours},
    home::{
        Duty, Home, Step, long_view,
        message::Topic,
        people::circle::MemberId,
        sensing::{observation::Observation, sensors::SensorId},
    },
};

const OPEN_FOR: Duration = Duration::minutes(15);
/// So that she hears of it before she is in bed.
const BEFORE_BED_MINUTES: i32 = 30;
/// From then on, an open door is part of her morning.
const DAWN: WallTime = WallTime::new(5, 0);
const A_HABIT: usize = 2;
/// After a pause or an outage, an older opening is no news.
const STALE: Duration = Duration::hours(6);

/// A door's openings and closings, newest first.
fn swings(home: &Home, id: SensorId) -> impl Iterator<Item = (bool, Timestamp)> {
    let own = home.signals.0.iter().rev().filter(move |signal| signal.sensor == id);
    own.filter_map(move |signal| match home.sensors.get(id)?.reads(signal.observation)? {
        Observation::Opened => Some((true, signal.occurred_at)),
        Observation::Closed => Some((false, signal.occurred_at)),
        _ => None,
    })
}

/// Since when it has been open. A sensor that loses its closings cannot say.
pub(crate) fn open_since(home: &Home, id: SensorId) -> Option<Timestamp> {
    let mut swings = swings(home, id);
    let (_, since) = swings.next().filter(|(is_open, _)| *is_open)?;
    swings.next().is_none_or(|(was_open, _)| !was_open).then_some(since)
}

/// From that opening to its closing.
pub(in crate::home) fn opening(home: &Home, id: SensorId, since: Timestamp) -> Span {
    let closings = swings(home, id).take_while(|(_, at)| *at > since).filter(|(is_open, _)| !is_open);
    Span { start: since, end: closings.last().map_or(Span::OPEN, |(_, at)| at) }
}

fn worth_saying_at(home: &Home, since: Timestamp) -> Timestamp {
    let evening = WallTime::of(dayrhythm::ClockTime(home.profile.bedtime.clock_time().0 - BEFORE_BED_MINUTES));
    home.zone().outside(Some(Hours { start: DAWN.min(home.profile.waking), end: evening }), since + OPEN_FOR)
}

/// The first door that has yet to be noted: when to tell her, and since when it has been open.
fn untold(step: &Step) -> Option<(Timestamp, SensorId, Timestamp)> {
    let home = step.home();
    let doors = home.sensors.iter().filter(|(_, one)| one.room().is_some_and(dayrhythm::Room::is_outside_door));
    let open = doors.filter_map(|(id, _)| Some((id, open_since(home, id)?)));
    let new =
        open.filter(|(id, since)| home.long_view.doors_noted.get(id) != Some(since) && step.scene().is_working(*id));
    let timed = new.map(|(id, since)| (worth_saying_at(home, since), id, since));
    let is_wanted = |&(at, ..): &(Timestamp, _, _)| {
        step.now < at + STALE && home.care(at).doors && home.whereabouts_at(at) != Whereabouts::BackBy
    };
    timed.filter(is_wanted).min().filter(|_| incident::decide(step, Trigger::DoorOpen) == Move::TellHer)
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| untold(step).map(|(at, ..)| at),
    act: |step| {
        let Some((_, sensor, since)) = untold(step) else { return };
        step.record(long_view::Event::DoorFoundOpen { sensor, since });
        if step.home().long_view.open_nights(step.now) < A_HABIT {
            step.tell(MemberId::RESIDENT, Topic::DoorOpen { sensor, since });
        }
    },
};
