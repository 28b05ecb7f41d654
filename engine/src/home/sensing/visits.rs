//! When an expected visitor was in the home, so that what stirred was not hers alone.

use dayrhythm::Room;
use time::Duration;

use super::observation::Observation;
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// How early a visitor may come, and how late they may leave.
const VISIT_SLACK: Duration = Duration::minutes(30);
const STILL_IN_VISIT: Duration = Duration::hours(3);
const STILL_BEFORE_VISIT: Duration = Duration::hours(3);

/// Each expected visit, from the door that let the visitor in. If a home's doors stay shut and
/// nothing new stirs, nobody came; if it has no door sensor, they are taken to have come on time.
pub(super) fn visits(home: &Home, now: Timestamp) -> Vec<Span> {
    let is_door = |id| home.sensors.get(id).and_then(|sensor| sensor.room()).is_some_and(Room::is_outside_door);
    let took_place = |expected: Span| {
        if !home.sensors.iter().any(|(id, _)| is_door(id)) {
            return Some(expected);
        }
        let window = Span { start: expected.start - VISIT_SLACK, end: expected.end + VISIT_SLACK };
        let doors = home.stirs_in(window).filter(|s| s.observation == Observation::Opened && is_door(s.sensor));
        let mut times = doors.map(|signal| signal.occurred_at);
        let start = times.next().filter(|&at| at < expected.end).or_else(|| first_stir(home, expected))?;
        Some(Span { start, end: expected.end.max(times.next_back().unwrap_or(start) + Duration::minutes(2)) })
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
