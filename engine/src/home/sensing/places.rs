//! Where mats and radar put her. Mats drop out, stick, die and get sat on by cats, and a radar sees her
//! as well on the floor as on her feet, so each is believed only as far as the other sensors bear it out.

use dayrhythm::{Mat, Rest, Room, SignalKind};
use time::Duration;

use super::{
    observation::Meaning,
    signals::Signal,
    trail::{Sighting, Trail},
};
use crate::base::{Span, Timestamp};

/// Off and on again within this long, with nobody seen elsewhere, she never left.
const DROPOUT: Duration = Duration::minutes(2);
/// A sensor that she passed on her way may report this long after she has settled.
const LAG: Duration = Duration::seconds(30);
/// She is seen on her way to a mat.
const ON_HER_WAY: Duration = Duration::minutes(15);
const ON_HER_WAY_WITH_PETS: Duration = Duration::minutes(10);
const JUST_LEFT: Duration = Duration::hours(3);
/// On for this long while she is about, a mat is stuck.
const STUCK: Duration = Duration::hours(18);

/// Unused for this long, a mat may have died.
fn idle_limit(mat: Mat) -> Duration {
    if mat == Mat::Bed { Duration::hours(36) } else { Duration::days(4) }
}

impl Trail<'_> {
    fn open_rest(&mut self) -> Option<&mut Rest> {
        self.rests.last_mut().filter(|rest| rest.end.is_none())
    }

    fn open_stay(&mut self) -> Option<&mut Span> {
        self.stays.last_mut().filter(|stay| stay.end == Span::OPEN)
    }

    /// Notes a mat's or a radar's state. `false` if it was so already.
    fn switch(&mut self, sighting: Sighting, is_on: bool) -> bool {
        let condition = self.condition(sighting.signal.sensor);
        if condition.occupied_since.is_some() == is_on {
            return false;
        }
        condition.occupied_since = is_on.then_some(sighting.at());
        condition.last_active = Some(sighting.at());
        true
    }

    fn note_mat(&mut self, sighting: Sighting, mat: Mat) {
        if !self.mats.contains(&(sighting.signal.sensor, mat)) {
            self.mats.push((sighting.signal.sensor, mat));
        }
    }

    pub(super) fn get_on(&mut self, sighting: Sighting, mat: Mat) {
        self.note_mat(sighting, mat);
        if !self.switch(sighting, true) || !self.is_her_weight(sighting, mat) {
            return;
        }
        let start = sighting.at().instant();
        self.open_rest().into_iter().for_each(|rest| rest.end = Some(start));
        self.keep(sighting, SignalKind::Motion);
        self.rests.push(Rest { mat, start, end: None });
        self.resting_on = Some((sighting.signal.sensor, sighting.room));
    }

    /// Anything else on the mat would pass off her collapse as a rest.
    fn is_her_weight(&self, sighting: Sighting, mat: Mat) -> bool {
        let at = sighting.at();
        let is_bedtime = mat == Mat::Bed && (self.is_night(at) || self.is_night(at + Duration::hours(3)));
        if self.home.is_suspect(sighting.sensor) {
            return is_bedtime && (self.was_seen_within(ON_HER_WAY_WITH_PETS, at) || self.is_only_sign_of_bedtime(at));
        }
        is_bedtime
            || self.is_visited(at)
            || self.was_seen_within(ON_HER_WAY, at)
            || self.last_room().is_none_or(|room| room == sighting.room)
            || !self.watched_rooms().any(|room| room == sighting.room)
    }

    /// With no sensor that a pet cannot trip, nothing could have seen her go to bed.
    fn is_only_sign_of_bedtime(&self, at: Timestamp) -> bool {
        let left = self.rests.last().and_then(|rest| rest.end).map(Timestamp::of);
        let is_up_in_the_night = left.is_some_and(|left| at - left < Duration::hours(8));
        !is_up_in_the_night && self.watched_rooms().next().is_none()
    }

    fn watched_rooms(&self) -> impl Iterator<Item = Room> {
        let sensors = self.home.sensors.iter().filter(|(id, sensor)| self.liveness.is_working(*id, sensor));
        let trusted = sensors.filter(|(_, sensor)| sensor.kind.watches_a_room() && !self.home.is_suspect(sensor));
        trusted.filter_map(|(_, sensor)| sensor.room())
    }

    pub(super) fn get_off(&mut self, sighting: Sighting, mat: Mat, later: &[Signal]) {
        self.note_mat(sighting, mat);
        let (id, at) = (sighting.signal.sensor, sighting.at());
        if self.condition(id).last_active.is_none() && sighting.signal.has_happened() {
            // Its first word is that she has left it, so she was on it.
            self.get_on(sighting, mat);
        }
        if self.is_dropout(sighting, later) || !self.switch(sighting, false) {
            return;
        }
        let is_its_rest = self.resting_on.is_some_and(|(on, _)| on == id);
        let Some(rest) = self.open_rest().filter(|_| is_its_rest) else { return };
        rest.end = Some(at.instant());
        if sighting.signal.has_happened() {
            self.keep(sighting, SignalKind::Motion);
        } else {
            // When she left is not known, and the rest must not go on covering her silence.
            self.rests.pop();
        }
    }

    fn is_dropout(&self, sighting: Sighting, later: &[Signal]) -> bool {
        for signal in later.iter().take_while(|signal| signal.occurred_at - sighting.at() <= DROPOUT) {
            let Some(sensor) = self.home.sensors.get(signal.sensor) else { continue };
            let Some(observation) = sensor.reads(signal.observation) else { continue };
            if signal.sensor == sighting.signal.sensor && observation.meaning() == Meaning::Place {
                return observation.is_on() == Some(true);
            }
            let is_elsewhere = sensor.room().is_some_and(|room| room != sighting.room);
            if is_elsewhere && signal.is_activity() && !self.home.is_suspect(sensor) {
                return false;
            }
        }
        false
    }

    /// Only coming in from another room is activity: a radar loses someone who lies still, and finds them again.
    pub(super) fn enter(&mut self, sighting: Sighting) {
        if !self.switch(sighting, true) || self.home.is_suspect(sighting.sensor) {
            return;
        }
        if self.last_room() != Some(sighting.room) {
            self.keep(sighting, SignalKind::Motion);
        }
        if sighting.room == Room::Bathroom && self.open_stay().is_none() {
            self.stays.push(Span { start: sighting.at(), end: Span::OPEN });
        }
    }

    pub(super) fn leave(&mut self, sighting: Sighting, later: &[Signal]) {
        if self.is_dropout(sighting, later) || !self.switch(sighting, false) || sighting.room != Room::Bathroom {
            return;
        }
        self.open_stay().into_iter().for_each(|stay| stay.end = sighting.at());
    }

    /// She is seen in this room, so whatever is on a mat or before a radar in another is not her.
    pub(super) fn end_what_is_elsewhere(&mut self, sighting: Sighting) {
        let at = sighting.at();
        let is_off_the_mat = self.resting_on.is_some_and(|(_, room)| room != sighting.room);
        if let Some(rest) = self.open_rest().filter(|rest| is_off_the_mat && at - Timestamp::of(rest.start) > LAG) {
            rest.end = Some(at.instant());
        }
        if let Some(stay) = self.open_stay().filter(|stay| sighting.room != Room::Bathroom && at - stay.start > LAG) {
            stay.end = at;
        }
    }

    /// The mats that would show her on them now. Marks those that are stuck.
    pub(super) fn reliable_mats(&mut self, now: Timestamp) -> Vec<Mat> {
        let mut reliable = Vec::new();
        for (id, mat) in self.mats.clone() {
            let Some(sensor) = self.home.sensors.get(id) else { continue };
            let is_under_her = self.resting_on.is_some_and(|(on, _)| on == id) && self.open_rest().is_some();
            let last_seen = self.last.map(|last| last.occurred_at);
            // It was working when she left it, and she has not been seen near it since.
            let is_elsewhere = self.last_room().is_some_and(|room| Some(room) != sensor.room());
            let has_just_left = mat == Mat::Bed
                && is_elsewhere
                && self.condition(id).last_active.is_some_and(|at| now - at < JUST_LEFT);
            let is_counted = (self.liveness.is_working(id, sensor) || has_just_left)
                && (mat == Mat::Bed || !self.home.is_suspect(sensor));
            let condition = self.condition(id);
            // She has been about since something else got on it, so it would not show her lying down.
            let weighed_down_since = condition.occupied_since.filter(|&since| !is_under_her && last_seen > Some(since));
            condition.stuck_since = weighed_down_since.map(|since| since + STUCK);
            let is_in_use = condition.last_active.is_some_and(|at| now - at < idle_limit(mat));
            if is_counted && is_in_use && weighed_down_since.is_none() && !reliable.contains(&mat) {
                reliable.push(mat);
            }
        }
        reliable
    }
}
