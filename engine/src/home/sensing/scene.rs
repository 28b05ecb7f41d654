//! What a home's signals show: her activity, and the times at which it could not be seen.
//!
//! A scene is worked out from the sorted signals each time, so it cannot depend on the order in
//! which they arrived.

use dayrhythm::{Room, Sight, SignalKind, View};
use time::Duration;

use super::{
    liveness::{Condition, Liveness},
    sensors::{SensorId, SensorKind},
    signals::{Observation, Signal},
};
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// One room's movements within this long are one episode.
const EPISODE: i64 = 180;
/// A sensor that fires this often, for this long, with no other joining in, is not seeing her.
const STUCK: (Duration, Duration) = (Duration::minutes(15), Duration::hours(5));
/// A shorter blind spell could not hide a morning, and spoils nothing.
pub(crate) const LONG_BLINDNESS: Duration = Duration::minutes(30);
/// How early a visitor may come, and how late they may leave.
const VISIT_SLACK: Duration = Duration::minutes(30);
const STILL_IN_VISIT: Duration = Duration::hours(3);
const STILL_BEFORE_VISIT: Duration = Duration::hours(3);

#[derive(Debug)]
pub(crate) struct Scene {
    /// Hers alone, as far as can be told.
    pub(crate) activity: Vec<dayrhythm::Signal>,
    /// The signal behind the last of that activity.
    pub(crate) last: Option<Signal>,
    /// The last movement of any kind, a pet's included.
    pub(crate) last_stir: Option<Timestamp>,
    /// Outages, and times with no working sensor. In order, and apart.
    pub(crate) blind: Vec<Span>,
    /// Expected visits that took place.
    pub(crate) visits: Vec<Span>,
    pub(crate) sight: Sight,
    conditions: Vec<(Condition, bool)>,
    unseen: Vec<(Room, Span)>,
}

impl Scene {
    pub(crate) fn of(home: &Home, now: Timestamp) -> Self {
        let visits = visits(home, now);
        let motion_sensors =
            home.sensors.iter().filter(|(_, s)| s.kind == SensorKind::Motion && s.room().is_some()).count();
        let mut liveness = Liveness::new(&home.sensors);
        let mut activity: Vec<dayrhythm::Signal> = Vec::with_capacity(home.signals.0.len());
        let (mut last, mut last_stir, mut episode_start) = (None::<Signal>, None, 0);
        // The sensor that has been firing alone, and from when to when.
        let mut solo: Option<(SensorId, Span)> = None;

        for signal in &home.signals.0 {
            let Some(sensor) = home.sensors.get(signal.sensor) else { continue };
            liveness.follow(signal, sensor);
            let (at, condition) = (signal.occurred_at, &mut liveness.conditions[usize::from(signal.sensor.0)]);
            if signal.standing.is_some() && sensor.kind == SensorKind::Motion {
                condition.on_since = (signal.observation == Observation::Motion).then_some(at);
            }
            let Some(kind) = change(signal.observation, condition).filter(|_| signal.is_activity()) else { continue };
            condition.last_active = Some(at);
            let Some(room) = sensor.room() else { continue };

            let run = solo.filter(|(id, run)| *id == signal.sensor && at - run.end <= STUCK.0);
            let run = Span { start: run.map_or(at, |(_, run)| run.start), end: at };
            solo = Some((signal.sensor, run));
            let is_stuck = kind == SignalKind::Motion && motion_sensors > 1 && run.length() >= STUCK.1;
            condition.stuck_since = is_stuck.then_some(run.start + STUCK.1);
            if is_stuck {
                continue;
            }
            last_stir = Some(at);
            if kind == SignalKind::Motion && home.profile.pets || visits.iter().any(|visit| visit.contains(at)) {
                continue;
            }

            let next = dayrhythm::Signal { at: at.instant(), room, kind };
            match activity.last_mut() {
                Some(same)
                    if kind == SignalKind::Motion
                        && (same.room, same.kind) == (room, kind)
                        && next.at.0 - episode_start < EPISODE =>
                {
                    *same = next;
                }
                _ => {
                    episode_start = next.at.0;
                    activity.push(next);
                }
            }
            last = Some(*signal);
        }

        let sight = sight(home, &liveness);
        let working = home.sensors.iter().map(|(id, sensor)| liveness.is_working(id, sensor));
        let conditions = liveness.conditions.iter().copied().zip(working).collect();
        let blind = merged(liveness.blind.into_iter().chain(home.uptime.outages.iter().copied()).collect());
        let mut scene = Self { activity, last, last_stir, blind, visits, sight, conditions, unseen: liveness.unseen };
        for (id, sensor) in home.sensors.iter().filter(|(_, sensor)| sensor.kind == SensorKind::Motion) {
            if let (Some(room), Some(start)) = (sensor.room(), scene.silent_since(home, id)) {
                scene.unseen.push((room, Span { start, end: Span::OPEN }));
            }
        }
        scene
    }

    pub(crate) fn condition(&self, id: SensorId) -> Condition {
        self.conditions.get(usize::from(id.0)).map(|(condition, _)| *condition).unwrap_or_default()
    }

    /// Whether it, and any hub that it reports through, is online.
    pub(crate) fn is_working(&self, id: SensorId) -> bool {
        self.conditions.get(usize::from(id.0)).is_some_and(|(_, working)| *working)
    }

    /// Since when a sensor has been taken for dead without its saying so.
    pub(crate) fn silent_since(&self, home: &Home, id: SensorId) -> Option<Timestamp> {
        home.days.silent.get(&id).copied().filter(|&since| self.condition(id).last_active.is_none_or(|at| at < since))
    }

    pub(crate) fn last_activity(&self) -> Option<Timestamp> {
        self.last.map(|signal| signal.occurred_at)
    }

    /// Since when the home cannot be seen, if that is so now.
    pub(crate) fn blind_since(&self) -> Option<Timestamp> {
        self.blind.last().filter(|span| span.end == Span::OPEN).map(|span| span.start)
    }

    pub(crate) fn blind_during(&self, span: Span) -> Duration {
        self.blind.iter().map(|blind| blind.overlap(span)).sum()
    }

    /// Rooms that are unseen now, or were for long at some time since `since`.
    pub(crate) fn unseen_since(&self, since: Timestamp) -> Vec<Room> {
        let counts = |span: &Span| span.end > since && span.length() >= LONG_BLINDNESS;
        // Time when nothing could be seen is accounted for as blindness.
        let is_own = |span: &Span| span.end == Span::OPEN || span.length() - self.blind_during(*span) >= LONG_BLINDNESS;
        let mut rooms: Vec<_> =
            self.unseen.iter().filter(|(_, span)| counts(span) && is_own(span)).map(|(room, _)| *room).collect();
        rooms.sort();
        rooms.dedup();
        rooms
    }

    /// The end of the last long break in the watch that began before `before`.
    pub(crate) fn watched_since(&self, home: &Home, before: Timestamp) -> Timestamp {
        let blind = self
            .blind
            .iter()
            .filter(|span| span.start < before && span.length() >= LONG_BLINDNESS)
            .map(|span| span.end);
        let others = [home.pause.last_ended, home.erasure.cancelled_at, home.sensors.watching_since];
        blind.chain(others.into_iter().flatten()).max().unwrap_or(Span::OPEN)
    }

    /// Her activity as `dayrhythm` takes it, with `unseen` from [`Scene::unseen_since`].
    pub(crate) fn view<'a>(&'a self, home: &'a Home, unseen: &'a [Room], before: Timestamp) -> View<'a> {
        let mut view = View::new(&self.activity, home.zone());
        (view.sight, view.unseen, view.watched_since) =
            (self.sight, unseen, self.watched_since(home, before).instant());
        view
    }
}

/// What the home can see with its working sensors or, while it is blind, with those that it has.
fn sight(home: &Home, liveness: &Liveness) -> Sight {
    let is_blind = liveness.blind.last().is_some_and(|span| span.end == Span::OPEN);
    let counted = home.sensors.iter().filter(|(id, sensor)| is_blind || liveness.is_working(*id, sensor));
    let (mut has_motion, mut has_indoor) = (false, false);
    for (kind, room) in counted.filter_map(|(_, sensor)| Some((sensor.kind, sensor.room()?))) {
        has_motion |= kind == SensorKind::Motion;
        has_indoor |= !room.is_outside_door();
    }
    match (has_motion, home.profile.pets) {
        (true, false) => Sight::Motion,
        (false, _) if has_indoor => Sight::Contacts,
        _ => Sight::Sparse,
    }
}

/// What a report says was done, unless it only repeats a state.
fn change(observation: Observation, condition: &mut Condition) -> Option<SignalKind> {
    let open = match observation {
        Observation::Motion => return Some(SignalKind::Motion),
        Observation::Opened => true,
        Observation::Closed => false,
        _ => return None,
    };
    // Two openings in a row are a lost closing, unless the sensor has been away in between.
    let is_repeat = open == condition.open && (!open || condition.may_repeat);
    (condition.open, condition.may_repeat) = (open, false);
    (!is_repeat).then_some(if open { SignalKind::Open } else { SignalKind::Close })
}

/// Each expected visit, from the door that let the visitor in. If a home's doors stay shut and
/// nothing new stirs, nobody came; if it has no door sensor, they are taken to have come on time.
fn visits(home: &Home, now: Timestamp) -> Vec<Span> {
    let is_door = |id| home.sensors.get(id).and_then(|sensor| sensor.room()).is_some_and(Room::is_outside_door);
    let took_place = |expected: Span| {
        if !home.sensors.iter().any(|(id, _)| is_door(id)) {
            return Some(expected);
        }
        let window = Span { start: expected.start - VISIT_SLACK, end: expected.end + VISIT_SLACK };
        let doors =
            home.signals.activity_in(window).filter(|s| s.observation == Observation::Opened && is_door(s.sensor));
        let mut times = doors.map(|signal| signal.occurred_at);
        let start = times.next().filter(|&at| at < expected.end).or_else(|| first_stir(home, expected))?;
        Some(Span { start, end: expected.end.max(times.next_back().unwrap_or(start) + Duration::minutes(2)) })
    };
    home.expected_visits(now).into_iter().filter_map(took_place).map(|visit| while_lively(home, visit)).collect()
}

/// A visit counts as over while nobody has stirred for hours of the day, however long it was meant to last.
fn while_lively(home: &Home, visit: Span) -> Span {
    let last_stir = home.signals.activity_in(visit).next_back();
    let given_up = last_stir.map_or(visit.start, |signal| signal.occurred_at) + STILL_IN_VISIT;
    let morning = home.zone().outside(Some(home.profile.night()), given_up);
    let end = if morning > given_up { morning + STILL_IN_VISIT } else { given_up };
    Span { end: end.min(visit.end), ..visit }
}

/// Movement that begins in a still house just when a visitor is due may have come by a door with no sensor.
fn first_stir(home: &Home, expected: Span) -> Option<Timestamp> {
    let window = Span { start: expected.start - STILL_BEFORE_VISIT, ..expected };
    let first = home.signals.activity_in(window).find(|signal| signal.observation == Observation::Motion)?;
    Some(first.occurred_at).filter(|&at| expected.contains(at))
}

fn merged(mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    spans
}
