//! When an expected visitor was in the home, so that what stirred was not hers alone.

use dayrhythm::Room;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{observation::Observation, sensors::SensorId};
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// How early a visitor may come, and how late they may leave.
const VISIT_SLACK: Duration = Duration::minutes(30);
const STILL_IN_VISIT: Duration = Duration::hours(3);
const STILL_BEFORE_VISIT: Duration = Duration::hours(3);

/// The door shuts, and is opened again to bring something in.
const COMING_IN: Duration = Duration::minutes(2);

/// When an outside door opened around a booked visit. A door cannot say for whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attendance {
    pub(crate) arrived: Timestamp,
    pub(crate) left: Option<Timestamp>,
    /// If it opened again after that, the last time that it did.
    pub(crate) or_at: Option<Timestamp>,
}

fn is_door(home: &Home, id: SensorId) -> bool {
    home.sensors.get(id).and_then(|sensor| sensor.room()).is_some_and(Room::is_outside_door)
}

/// The time in which a door may be for that visit.
fn around(expected: Span) -> Span {
    Span { start: expected.start - VISIT_SLACK, end: expected.end + VISIT_SLACK }
}

fn openings(home: &Home, expected: Span) -> impl DoubleEndedIterator<Item = Timestamp> {
    let window = around(expected);
    let doors = home.stirs_in(window).filter(|one| one.observation == Observation::Opened && is_door(home, one.sensor));
    doors.map(|signal| signal.occurred_at)
}

/// `None` for a visit in a pause, when she has asked not to be watched.
pub(crate) fn attendance(home: &Home, expected: Span) -> Option<Attendance> {
    if let Some(kept) = home.long_view.visits.get(&expected.start) {
        return Some(*kept);
    }
    let around = around(expected);
    let mut pauses = home.days.pauses.iter().chain(&home.pause.current);
    if pauses.any(|pause| pause.overlap(around).is_positive()) || around.start < home.days.horizon {
        return None;
    }
    let mut times: Vec<_> = openings(home, expected).collect();
    times.dedup_by(|next, kept| *next - *kept < COMING_IN);
    let arrived = times.first().copied().filter(|&at| at < expected.end)?;
    Some(Attendance { arrived, left: times.get(1).copied(), or_at: times.iter().skip(2).next_back().copied() })
}

/// Each expected visit, from the door that let the visitor in. If a home's doors stay shut and
/// nothing new stirs, nobody came; if it has no door sensor, they are taken to have come on time.
pub(super) fn visits(home: &Home, now: Timestamp) -> Vec<Span> {
    let took_place = |expected: Span| {
        if !home.sensors.iter().any(|(id, _)| is_door(home, id)) {
            return Some(expected);
        }
        let mut times = openings(home, expected);
        let start = times.next().filter(|&at| at < expected.end).or_else(|| first_stir(home, expected))?;
        Some(Span { start, end: expected.end.max(times.next_back().unwrap_or(start) + COMING_IN) })
    };
    home.expected_visits(now).into_iter().filter_map(took_place).map(|visit| while_lively(home, visit)).collect()
}

/// A visit counts as over while nobody has stirred for hours of the day, however long it was meant to last.
fn while_lively(home: &Home, visit: Span) -> Span {
    let last_stir = home.stirs_in(visit).next_back();
    let given_up = last_stir.map_or(visit.start, |signal| signal.occurred_at) + STILL_IN_VISIT;
    let morning = home.zone().outside(Some(home.profile.night()), given_up);
    let end = if morning > given_up { morning + STILL_IN_VISIT } else { given_up };
    Span { end: end.min(visit.end), ..visit }
}

/// Movement that begins in a still house just when a visitor is due may have come by a door with no sensor.
fn first_stir(home: &Home, expected: Span) -> Option<Timestamp> {
    let window = Span { start: expected.start - STILL_BEFORE_VISIT, ..expected };
    let first = home.stirs_in(window).find(|signal| signal.observation == Observation::Motion)?;
    Some(first.occurred_at).filter(|&at| expected.contains(at))
}
