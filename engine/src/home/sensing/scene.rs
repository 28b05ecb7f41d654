//! What a home's signals show: her activity, and the times at which it could not be seen.
//!
//! A scene is worked out from the sorted signals each time, so it cannot depend on the order in
//! which they arrived.

use dayrhythm::{Mat, Rest, Room, Sight, View};
use time::Duration;

use super::{
    kinds::SensorKind,
    liveness::{Condition, Liveness},
    sensors::{Sensor, SensorId},
    signals::Signal,
    trail::Trail,
    visits::visits,
};
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// A shorter blind spell could not hide a morning, and spoils nothing.
pub(crate) const LONG_BLINDNESS: Duration = Duration::minutes(30);
const OUT_AFTER: Duration = Duration::minutes(5);
/// With this many rooms that no pet can trip, she cannot be about for long unseen.
const ENOUGH_ROOMS: usize = 3;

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
    /// Her rests on mats, and the mats that can be relied on now.
    pub(crate) rests: Vec<Rest>,
    pub(crate) mats: Vec<Mat>,
    /// Her stays in the bathroom, as a radar shows them.
    pub(crate) stays: Vec<Span>,
    /// Rooms in which all movement may be a pet's.
    pub(crate) suspect_rooms: Vec<Room>,
    /// The front door was the last sign of her, but what she carries, or a radar in the hall, says that she is in.
    pub(crate) has_stayed_in: bool,
    sees_return_to_bed: bool,
    conditions: Vec<(Condition, bool)>,
    unseen: Vec<(Room, Span)>,
}

impl Scene {
    pub(crate) fn of(home: &Home, now: Timestamp) -> Self {
        let visits = visits(home, now);
        let mut trail = Trail::of(home, &visits);
        let mats = trail.reliable_mats(now);
        let Trail { liveness, activity, last, last_stir, rests, stays, .. } = trail;
        let eyes = Eyes::of(home, &liveness);
        let working = home.sensors.iter().map(|(id, sensor)| liveness.is_working(id, sensor));
        let mut scene = Self {
            has_stayed_in: dayrhythm::is_outing(&activity) && is_shown_at_home(home, &liveness),
            conditions: liveness.conditions.iter().copied().zip(working).collect(),
            blind: merged(liveness.blind.into_iter().chain(home.uptime.outages.iter().copied()).collect()),
            unseen: liveness.unseen,
            sight: eyes.sight(home),
            sees_return_to_bed: eyes.trusted.contains(&Room::Bathroom) && eyes.sees_bedroom_despite_pets(home),
            suspect_rooms: eyes.suspect,
            activity,
            last,
            last_stir,
            visits,
            rests,
            mats,
            stays,
        };
        for (id, sensor) in home.sensors.iter().filter(|(_, sensor)| sensor.kind.watches_a_room()) {
            if let (Some(room), Some(start)) = (sensor.room(), scene.silent_since(home, id)) {
                scene.unseen.push((room, Span { start, end: Span::OPEN }));
            }
        }
        scene
    }

    /// Whether she has gone out, and not come back.
    pub(crate) fn is_out(&self) -> bool {
        dayrhythm::is_outing(&self.activity) && !self.has_stayed_in
    }

    /// The same, once enough silence has followed the door to show that it was not the post.
    pub(crate) fn has_left(&self, now: Timestamp) -> bool {
        self.is_out() && self.last_activity().is_some_and(|last| now - last >= OUT_AFTER)
    }

    /// The rest that she is in now.
    pub(crate) fn rest(&self) -> Option<Rest> {
        self.rests.last().copied().filter(|rest| rest.end.is_none())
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

    /// Rooms that are unseen now, or were for long at some time since `since`. A pet's rooms are among them.
    pub(crate) fn unseen_since(&self, since: Timestamp) -> Vec<Room> {
        let counts = |span: &Span| span.end > since && span.length() >= LONG_BLINDNESS;
        // Time when nothing could be seen is accounted for as blindness.
        let is_own = |span: &Span| span.end == Span::OPEN || span.length() - self.blind_during(*span) >= LONG_BLINDNESS;
        let mut rooms: Vec<_> =
            self.unseen.iter().filter(|(_, span)| counts(span) && is_own(span)).map(|(room, _)| *room).collect();
        rooms.extend(self.suspect_rooms.iter().filter(|_| self.sight == Sight::Motion));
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
        (view.rests, view.mats, view.sees_return_to_bed) = (&self.rests, &self.mats, self.sees_return_to_bed);
        view
    }
}

/// What the home can see with its working sensors or, while it is blind, with those that it has.
struct Eyes {
    /// Rooms in which movement is hers.
    trusted: Vec<Room>,
    suspect: Vec<Room>,
    /// Whether a door or an appliance indoors can show her.
    has_indoor: bool,
}

impl Eyes {
    fn of(home: &Home, liveness: &Liveness) -> Self {
        let is_blind = liveness.blind.last().is_some_and(|span| span.end == Span::OPEN);
        let counted = home.sensors.iter().filter(|(id, sensor)| is_blind || liveness.is_working(*id, sensor));
        let mut eyes = Self { trusted: Vec::new(), suspect: Vec::new(), has_indoor: false };
        for (sensor, room) in counted.filter_map(|(_, sensor)| Some((sensor, sensor.room()?))) {
            let rooms = if home.is_suspect(sensor) { &mut eyes.suspect } else { &mut eyes.trusted };
            if sensor.kind.watches_a_room() && !rooms.contains(&room) {
                rooms.push(room);
            }
            eyes.has_indoor |= !room.is_outside_door() && !sensor.kind.is_mat();
        }
        eyes.suspect.retain(|room| !eyes.trusted.contains(room));
        eyes
    }

    fn sight(&self, home: &Home) -> Sight {
        if !self.trusted.is_empty() && (self.suspect.is_empty() || self.trusted.len() >= ENOUGH_ROOMS) {
            return Sight::Motion;
        }
        let has_pets_about = home.profile.pets && !self.suspect.is_empty();
        if self.has_indoor && !has_pets_about { Sight::Contacts } else { Sight::Sparse }
    }

    fn sees_bedroom_despite_pets(&self, home: &Home) -> bool {
        home.profile.pets && (self.trusted.contains(&Room::Bedroom) || self.suspect.contains(&Room::Bedroom))
    }
}

fn is_shown_at_home(home: &Home, liveness: &Liveness) -> bool {
    let can_tell = |sensor: &Sensor| match sensor.kind {
        SensorKind::Radar => sensor.room() == Some(Room::Hall) && !home.is_suspect(sensor),
        kind => kind == SensorKind::HerTracker,
    };
    let mut telling =
        home.sensors.iter().filter(|(id, sensor)| can_tell(sensor) && liveness.is_working(*id, sensor)).peekable();
    telling.peek().is_some() && telling.all(|(id, _)| liveness.conditions[usize::from(id.0)].occupied_since.is_some())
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

impl Home {
    pub(crate) fn has_front_door(&self) -> bool {
        self.sensors.iter().any(|(_, sensor)| sensor.room() == Some(Room::FrontDoor))
    }
}
