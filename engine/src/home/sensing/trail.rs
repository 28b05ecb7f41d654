//! Follows a home's signals in order of time, and keeps those that were her doing.

use dayrhythm::{Mat, Rest, Room, SignalKind};
use time::Duration;

use super::{
    kinds::SensorKind,
    liveness::{Condition, Liveness},
    observation::Observation,
    sensors::{Sensor, SensorId},
    signals::Signal,
};
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// One room's movements within this long are one episode.
const EPISODE: i64 = 180;
/// A sensor that fires this often, for this long, with no other joining in, is not seeing her.
const STUCK: (Duration, Duration) = (Duration::minutes(15), Duration::hours(5));
/// At night, movement in the bedroom this soon after the bathroom is more likely her than a pet.
const BACK_TO_BED: Duration = Duration::minutes(15);

/// A signal, with its sensor and the room that it shows.
#[derive(Clone, Copy)]
pub(super) struct Sighting<'a> {
    pub(super) signal: &'a Signal,
    pub(super) sensor: &'a Sensor,
    pub(super) room: Room,
}

impl Sighting<'_> {
    pub(super) fn at(self) -> Timestamp {
        self.signal.occurred_at
    }
}

pub(super) struct Trail<'a> {
    pub(super) home: &'a Home,
    visits: &'a [Span],
    pub(super) liveness: Liveness<'a>,
    pub(super) activity: Vec<dayrhythm::Signal>,
    pub(super) last: Option<Signal>,
    pub(super) last_stir: Option<Timestamp>,
    pub(super) rests: Vec<Rest>,
    /// The mat of the last rest, and its room.
    pub(super) resting_on: Option<(SensorId, Room)>,
    /// Each mat that has reported.
    pub(super) mats: Vec<(SensorId, Mat)>,
    /// Her stays in the bathroom, as a radar shows them.
    pub(super) stays: Vec<Span>,
    episode_start: i64,
    /// The sensor that has been firing alone, and from when to when.
    solo: Option<(SensorId, Span)>,
    motion_sensors: usize,
}

impl<'a> Trail<'a> {
    pub(super) fn of(home: &'a Home, visits: &'a [Span]) -> Self {
        let is_motion = |sensor: &Sensor| sensor.kind == SensorKind::Motion && sensor.room().is_some();
        let mut trail = Self {
            home,
            visits,
            liveness: Liveness::new(&home.sensors),
            activity: Vec::with_capacity(home.signals.0.len()),
            last: None,
            last_stir: None,
            rests: Vec::new(),
            resting_on: None,
            mats: Vec::new(),
            stays: Vec::new(),
            episode_start: 0,
            solo: None,
            motion_sensors: home.sensors.iter().filter(|(_, sensor)| is_motion(sensor)).count(),
        };
        for (index, signal) in home.signals.0.iter().enumerate() {
            if let Some(sensor) = home.sensors.get(signal.sensor) {
                trail.follow(signal, sensor, &home.signals.0[index + 1..]);
            }
        }
        trail
    }

    fn follow(&mut self, signal: &Signal, sensor: &Sensor, later: &[Signal]) {
        self.liveness.follow(signal, sensor);
        let Some(observation) = sensor.reads(signal.observation) else { return };
        let (at, condition) = (signal.occurred_at, self.condition(signal.sensor));
        if signal.standing.is_some() && sensor.kind == SensorKind::Motion {
            condition.on_since = (observation == Observation::Motion).then_some(at);
        }
        if matches!(observation, Observation::Arrived | Observation::Left) {
            condition.occupied_since = (observation == Observation::Arrived).then_some(at);
        }
        let done = change(observation, condition).filter(|_| signal.has_happened());
        if done.is_some() {
            condition.last_active = Some(at);
        }
        let Some(room) = sensor.room() else { return };
        let sighting = Sighting { signal, sensor, room };
        match observation {
            Observation::InBed => self.get_on(sighting, Mat::Bed),
            Observation::OutOfBed => self.get_off(sighting, Mat::Bed, later),
            Observation::Seated => self.get_on(sighting, Mat::Chair),
            Observation::Stood => self.get_off(sighting, Mat::Chair, later),
            Observation::Present => self.enter(sighting),
            Observation::Absent => self.leave(sighting, later),
            _ => done.into_iter().for_each(|kind| self.act(sighting, kind)),
        }
    }

    pub(super) fn condition(&mut self, id: SensorId) -> &mut Condition {
        &mut self.liveness.conditions[usize::from(id.0)]
    }

    pub(super) fn is_visited(&self, at: Timestamp) -> bool {
        self.visits.iter().any(|visit| visit.contains(at))
    }

    pub(super) fn is_night(&self, at: Timestamp) -> bool {
        self.home.profile.night().contain(self.home.zone().time(at))
    }

    pub(super) fn last_room(&self) -> Option<Room> {
        self.activity.last().map(|signal| signal.room)
    }

    pub(super) fn was_seen_within(&self, length: Duration, of: Timestamp) -> bool {
        self.last.is_some_and(|last| of - last.occurred_at <= length)
    }

    fn act(&mut self, sighting: Sighting, kind: SignalKind) {
        if self.is_stuck(sighting, kind) {
            return;
        }
        self.last_stir = Some(sighting.at());
        if self.home.is_suspect(sighting.sensor) && !self.is_back_to_bed(sighting) {
            return;
        }
        self.keep(sighting, kind);
    }

    fn is_stuck(&mut self, sighting: Sighting, kind: SignalKind) -> bool {
        let (id, at) = (sighting.signal.sensor, sighting.at());
        let run = self.solo.filter(|(solo, run)| *solo == id && at - run.end <= STUCK.0);
        let run = Span { start: run.map_or(at, |(_, run)| run.start), end: at };
        self.solo = Some((id, run));
        let is_stuck = kind == SignalKind::Motion && self.motion_sensors > 1 && run.length() >= STUCK.1;
        self.condition(id).stuck_since = is_stuck.then_some(run.start + STUCK.1);
        is_stuck
    }

    /// Without it, each trip in the night would end in the last room that the pet cannot reach.
    fn is_back_to_bed(&self, sighting: Sighting) -> bool {
        let is_from_the_bathroom = matches!(self.last_room(), Some(Room::Bathroom | Room::Hall));
        let is_soon = self.was_seen_within(BACK_TO_BED, sighting.at());
        // A mat that no pet can trip says it better.
        let is_sure_mat = |(_, mat): (_, &Sensor)| mat.kind == SensorKind::BedMat && mat.is_pet_proof;
        sighting.room == Room::Bedroom
            && is_from_the_bathroom
            && is_soon
            && self.is_night(sighting.at())
            && !self.home.sensors.iter().any(is_sure_mat)
    }

    /// Counts it as her activity, unless it may have been a visitor's.
    pub(super) fn keep(&mut self, sighting: Sighting, kind: SignalKind) {
        if self.is_visited(sighting.at()) || !sighting.signal.has_happened() {
            return;
        }
        self.end_what_is_elsewhere(sighting);
        let next = dayrhythm::Signal { at: sighting.at().instant(), room: sighting.room, kind };
        let is_same_episode = self.activity.last().is_some_and(|last| {
            kind == SignalKind::Motion
                && (last.room, last.kind) == (next.room, kind)
                && next.at.0 - self.episode_start < EPISODE
        });
        if is_same_episode {
            self.activity.pop();
        } else {
            self.episode_start = next.at.0;
        }
        self.activity.push(next);
        self.last = Some(*sighting.signal);
    }
}

/// What a report says was done, unless it only repeats a state.
fn change(observation: Observation, condition: &mut Condition) -> Option<SignalKind> {
    let open = match observation {
        Observation::Motion => return Some(SignalKind::Motion),
        Observation::Used => return Some(SignalKind::Open),
        Observation::Opened => true,
        Observation::Closed => false,
        _ => return None,
    };
    // Two openings in a row are a lost closing, unless the sensor has been away in between.
    let is_repeat = open == condition.open && (!open || condition.may_repeat);
    (condition.open, condition.may_repeat) = (open, false);
    (!is_repeat).then_some(if open { SignalKind::Open } else { SignalKind::Close })
}
