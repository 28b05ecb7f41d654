//! When each sensor, each room and the whole home could be seen.

use dayrhythm::Room;

use super::{
    observation::Observation,
    sensors::{Sensor, SensorId, Sensors},
    signals::Signal,
};
use crate::base::{Span, Timestamp};

/// One sensor's state after its last signal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Condition {
    pub(crate) offline_since: Option<Timestamp>,
    pub(crate) removed: bool,
    pub(crate) last_heard: Option<Timestamp>,
    pub(crate) last_active: Option<Timestamp>,
    pub(crate) stuck_since: Option<Timestamp>,
    /// Since when a motion sensor that reports its state has been on.
    pub(super) on_since: Option<Timestamp>,
    /// Since when a mat has been lain on, a radar has seen someone, or a tracker has been at home.
    pub(super) occupied_since: Option<Timestamp>,
    pub(super) open: bool,
    /// It has been out of touch since it last changed, so its next report may only repeat its state.
    pub(super) may_repeat: bool,
}

/// Follows signals in order of time.
pub(super) struct Liveness<'a> {
    sensors: &'a Sensors,
    pub(super) conditions: Vec<Condition>,
    pub(super) blind: Vec<Span>,
    pub(super) unseen: Vec<(Room, Span)>,
}

impl<'a> Liveness<'a> {
    pub(super) fn new(sensors: &'a Sensors) -> Self {
        Self {
            sensors,
            conditions: vec![Condition::default(); sensors.iter().len()],
            blind: Vec::new(),
            unseen: Vec::new(),
        }
    }

    pub(super) fn follow(&mut self, signal: &Signal, sensor: &Sensor) {
        let at = signal.occurred_at;
        let condition = &mut self.conditions[usize::from(signal.sensor.0)];
        let before = (condition.offline_since, condition.removed);
        match signal.observation {
            Observation::Removed => condition.removed = true,
            Observation::Offline => condition.offline_since = condition.offline_since.or(Some(at)),
            // A heartbeat that was still on its way does not undo a removal.
            Observation::Online => (condition.offline_since, condition.last_heard) = (None, Some(at)),
            _ => (condition.offline_since, condition.last_heard, condition.removed) = (None, Some(at), false),
        }
        let mut changed = before != (condition.offline_since, condition.removed);
        if signal.observation.shows_life()
            && let Some(hub) = sensor.hub.and_then(|hub| self.conditions.get_mut(usize::from(hub.0)))
        {
            changed |= hub.offline_since.take().is_some();
            hub.last_heard = Some(at);
        }
        if changed {
            self.survey(at);
        }
    }

    pub(super) fn is_working(&self, id: SensorId, sensor: &Sensor) -> bool {
        let is_up = |id: SensorId| {
            self.conditions.get(usize::from(id.0)).is_some_and(|c| c.offline_since.is_none() && !c.removed)
        };
        is_up(id) && sensor.hub.is_none_or(is_up)
    }

    fn survey(&mut self, at: Timestamp) {
        let placed = self.sensors.iter().filter_map(|(id, sensor)| Some((id, sensor, sensor.room()?)));
        let placed: Vec<_> =
            placed.map(|(id, sensor, room)| (id, sensor.kind, room, self.is_working(id, sensor))).collect();
        for &(id, .., working) in &placed {
            self.conditions[usize::from(id.0)].may_repeat |= !working;
        }
        // A working door says little about someone whose rooms have all gone dark.
        let has_indoor = placed
            .iter()
            .any(|(id, _, room, _)| !room.is_outside_door() && !self.conditions[usize::from(id.0)].removed);
        let is_blind = !placed.iter().any(|&(_, _, room, working)| working && !(has_indoor && room.is_outside_door()));
        match self.blind.last_mut().filter(|span| span.end == Span::OPEN) {
            Some(span) if !is_blind => span.end = at,
            None if is_blind && !placed.is_empty() => self.blind.push(Span { start: at, end: Span::OPEN }),
            _ => {}
        }
        for &room in Room::ALL {
            // A fridge door cannot stand in for the kitchen's motion sensor.
            let main = placed.iter().filter(|p| p.2 == room && (p.1.watches_a_room() || room.is_outside_door()));
            let is_unseen = main.clone().next().is_some() && !main.clone().any(|p| p.3);
            match self.unseen.iter_mut().find(|(other, span)| *other == room && span.end == Span::OPEN) {
                Some((_, span)) if !is_unseen => span.end = at,
                None if is_unseen => self.unseen.push((room, Span { start: at, end: Span::OPEN })),
                _ => {}
            }
        }
    }
}
