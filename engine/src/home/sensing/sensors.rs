//! A home's sensors, whatever their maker: each has a kind and a place.

use std::{collections::BTreeSet, fmt, str::FromStr};

use dayrhythm::Room;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{
    kinds::{Purpose, SensorKind},
    observation::Observation,
};
use crate::{
    base::{Timestamp, error::text},
    home::{Home, Step, safety::hazards::Hazard},
};

pub(crate) const MOST_SENSORS: usize = 200;
/// Lamps, plugs and what is not understood have room of their own, so they cannot crowd out an alarm.
const MOST_SPARE: usize = 200;
pub(crate) const LONGEST_DEVICE_ID: usize = 512;
pub(crate) const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct SensorId(pub(crate) u16);

/// A sensor as its connector knows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewSensor {
    pub device: String,
    pub kind: SensorKind,
    pub name: String,
    /// A room's name, if the connector can tell.
    pub room: Option<String>,
    /// The device through which it reports, if any.
    pub hub: Option<String>,
    pub simulated: bool,
    /// Those that it can report.
    pub hazards: Vec<Hazard>,
    /// The kind is from what the device exposes, and corrects an earlier one that no person gave.
    pub is_certain: bool,
    /// Its name and room are kept up at the source, and follow it until a person changes them here.
    pub follows_source: bool,
}

impl NewSensor {
    pub fn new(device: impl Into<String>, kind: SensorKind, name: impl Into<String>) -> Self {
        let (device, name) = (device.into(), name.into());
        Self {
            device,
            kind,
            name,
            room: None,
            hub: None,
            simulated: false,
            hazards: Vec::new(),
            is_certain: false,
            follows_source: false,
        }
    }
}

/// Where a sensor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Room(Room),
    /// What happens outdoors is not her activity.
    Outdoors,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Room(room) => room.fmt(f),
            Self::Outdoors => f.write_str("outdoors"),
        }
    }
}

impl FromStr for Place {
    type Err = dayrhythm::UnknownName;

    fn from_str(given: &str) -> Result<Self, Self::Err> {
        let given = given.trim().to_lowercase().replace(['_', '-'], " ");
        let english = crate::language::words::meanings("rooms").find(|(word, _)| *word == given);
        match english.map_or(&*given, |(_, room)| room).replace(' ', "_").as_str() {
            "outdoors" => Ok(Self::Outdoors),
            name => name.parse().map(Self::Room),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sensor {
    /// Its maker's id, which is never shown.
    pub(crate) device: String,
    pub(crate) name: String,
    pub(crate) kind: SensorKind,
    /// Until it is placed nothing that it reports counts: it might be looking at the street.
    #[serde(with = "As::<Option<DisplayFromStr>>")]
    pub(crate) place: Option<Place>,
    pub(crate) hub: Option<SensorId>,
    /// Its last report was marked as simulated.
    pub(crate) simulated: bool,
    pub(crate) battery_low: bool,
    /// It is a hub whose silence means that it is down.
    pub(crate) has_heartbeat: bool,
    /// What its connector takes it for, once a person has said what it is.
    #[serde(default)]
    pub(crate) found_as: Option<SensorKind>,
    /// It says on for off.
    #[serde(default)]
    pub(crate) is_reversed: bool,
    /// A person has said that no pet can trip it.
    #[serde(default)]
    pub(crate) is_pet_proof: bool,
    #[serde(default)]
    pub(crate) draws_attention: bool,
    #[serde(default)]
    pub(crate) hazards: BTreeSet<Hazard>,
    /// The name and the room that a source which it follows last gave.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_source: Option<(String, Option<String>)>,
}

impl Sensor {
    fn new(id: SensorId, device: &str, kind: SensorKind) -> Self {
        Self {
            device: device.to_owned(),
            name: first_name(id),
            kind,
            place: None,
            hub: None,
            simulated: false,
            battery_low: false,
            has_heartbeat: false,
            found_as: None,
            is_reversed: false,
            is_pet_proof: false,
            draws_attention: false,
            hazards: BTreeSet::new(),
            at_source: None,
        }
    }

    /// For a replay, which has no heartbeats.
    pub(crate) fn as_new(&self) -> Self {
        Self { has_heartbeat: false, battery_low: false, ..self.clone() }
    }

    /// Whether it counts for nothing, for want of a room.
    pub(crate) fn is_unplaced(&self) -> bool {
        let needs_a_room = self.kind.purpose() == Purpose::ShowsHer || self.kind == SensorKind::Thermometer;
        needs_a_room && self.place.is_none() && self.whereabouts().is_none()
    }

    /// Takes over a new name or room, where the last ones from the source still stand.
    fn follow_source(&mut self, name: String, room: Option<String>) {
        let place = |room: &Option<String>| room.as_deref().and_then(|room| room.parse().ok());
        let Some((old_name, old_room)) = self.at_source.replace((name.clone(), room.clone())) else { return };
        if self.name == old_name {
            self.name = name;
        }
        if self.place == place(&old_room) {
            self.place = place(&room).or(self.place);
        }
    }

    /// The room that it is in, whatever it senses.
    pub(crate) fn whereabouts(&self) -> Option<Room> {
        match self.place {
            Some(Place::Room(room)) => Some(room),
            Some(Place::Outdoors) => None,
            None => self.kind.usual_room(),
        }
    }

    /// The room in which it can show her, if any.
    pub(crate) fn room(&self) -> Option<Room> {
        let room = self.whereabouts().filter(|_| self.kind.purpose() == Purpose::ShowsHer)?;
        // A camera at a door looks outward.
        Some(room).filter(|room| !(self.kind.watches_a_room() && room.is_outside_door()))
    }

    /// Whether anything rests on it, so that people should hear if it fails.
    pub(crate) fn is_relied_on(&self) -> bool {
        self.room().is_some() || self.kind.purpose() == Purpose::Guards || !self.hazards.is_empty()
    }

    /// What its report means, now that a person has said what it is.
    pub(in crate::home) fn reads(&self, observation: Observation) -> Option<Observation> {
        let Some(is_on) = observation.is_on() else { return Some(observation) };
        // It was a motion sensor before its connector could tell presence from movement.
        let was_motion = self.kind == SensorKind::Motion && observation.kind() == SensorKind::Radar;
        let Some(found_as) = self.found_as.or(was_motion.then_some(SensorKind::Motion)) else {
            return Some(observation);
        };
        if found_as == SensorKind::Radar && observation.kind() == SensorKind::Motion {
            // Its movement is beside its presence, and is no second switch.
            return Some(observation).filter(|_| self.kind.watches_a_room());
        }
        // A mat that is wired to a door sensor closes it.
        let is_closed_by_her = observation.kind() == SensorKind::Contact && self.kind.is_mat();
        self.kind.observation(is_on ^ is_closed_by_her ^ self.is_reversed)
    }
}

impl Home {
    /// Whether a pet may be behind what this sensor reports.
    pub(crate) fn is_suspect(&self, sensor: &Sensor) -> bool {
        self.profile.pets && !sensor.is_pet_proof && (sensor.kind.watches_a_room() || sensor.kind.is_mat())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Found(Sensor),
    Changed { id: SensorId, sensor: Sensor },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sensors {
    all: Vec<Sensor>,
    /// When a sensor could first show her.
    pub(crate) watching_since: Option<Timestamp>,
}

impl Sensors {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let (Event::Found(sensor) | Event::Changed { sensor, .. }) = event;
        self.watching_since = self.watching_since.or(sensor.room().map(|_| at));
        match event {
            Event::Found(_) => self.all.push(sensor.clone()),
            Event::Changed { id, .. } => {
                self.all.get_mut(usize::from(id.0)).into_iter().for_each(|old| old.clone_from(sensor))
            }
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (SensorId, &Sensor)> + Clone {
        self.all.iter().enumerate().map(|(index, sensor)| (SensorId(index as u16), sensor))
    }

    pub(crate) fn get(&self, id: SensorId) -> Option<&Sensor> {
        self.all.get(usize::from(id.0))
    }

    fn has_room_for(&self, kind: SensorKind) -> bool {
        let alike = self.all.iter().filter(|sensor| sensor.kind.is_spare() == kind.is_spare()).count();
        let most = if kind.is_spare() { MOST_SPARE } else { MOST_SENSORS };
        alike < most && self.all.len() < MOST_SENSORS + MOST_SPARE
    }

    pub(crate) fn of_device(&self, device: &str) -> Option<SensorId> {
        self.iter().find(|(_, sensor)| sensor.device == device).map(|(id, _)| id)
    }
}

/// The sensor for a device, added unplaced if it is new. `None` past the limits.
pub(crate) fn find_or_add(step: &mut Step, device: &str, kind: SensorKind) -> Option<SensorId> {
    let sensors = &step.home().sensors;
    if let Some(id) = sensors.of_device(device) {
        return Some(id);
    }
    let id = SensorId(sensors.all.len() as u16);
    if !sensors.has_room_for(kind) || device.is_empty() || device.len() > LONGEST_DEVICE_ID {
        return None;
    }
    step.record(Event::Found(Sensor::new(id, device, kind)));
    Some(id)
}

/// Adds a sensor that a connector has found. What people have named or placed stays as it is.
pub(crate) fn discover(step: &mut Step, found: &NewSensor) {
    let Some(id) = find_or_add(step, &found.device, found.kind) else { return };
    let hub = found.hub.as_deref().and_then(|hub| find_or_add(step, hub, SensorKind::Hub));
    // It went when its link was ended, and that has been made again.
    if hub.is_some() && step.scene().condition(id).removed {
        step.record(super::states::signal(step, id, Observation::Added, step.now));
    }
    let name: String = found.name.chars().take(LONGEST_NAME - 4).collect();
    let is_taken = |name: &str| {
        step.home().sensors.iter().any(|(other, s)| other != id && s.name.to_lowercase() == name.to_lowercase())
    };
    let name =
        text(&name, LONGEST_NAME).ok().map(|name| if is_taken(&name) { format!("{name} {}", id.0 + 1) } else { name });
    edit(step, id, |sensor| {
        if let Some(name) = name.clone().filter(|_| found.follows_source) {
            sensor.follow_source(name, found.room.clone());
        }
        if let Some(name) = name.filter(|_| sensor.name == first_name(id)) {
            sensor.name = name;
        }
        let is_correction = found.is_certain && sensor.found_as.is_none();
        if sensor.kind.gives_way_to(found.kind) || is_correction {
            sensor.kind = found.kind;
        }
        sensor.hazards.extend(&found.hazards);
        sensor.place = sensor.place.or(found.room.as_deref().and_then(|room| room.parse().ok()));
        sensor.hub = hub.or(sensor.hub);
        sensor.simulated |= found.simulated;
    });
}

fn first_name(id: SensorId) -> String {
    format!("Sensor {}", id.0 + 1)
}

/// Records a change to a sensor, if it is one.
pub(crate) fn edit(step: &mut Step, id: SensorId, change: impl FnOnce(&mut Sensor)) {
    let Some(old) = step.home().sensors.get(id) else { return };
    let mut sensor = old.clone();
    change(&mut sensor);
    if sensor != *old {
        step.record(Event::Changed { id, sensor });
    }
}
