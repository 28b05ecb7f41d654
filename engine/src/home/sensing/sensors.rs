//! A home's sensors, whatever their maker: each has a kind and a place.

use std::{fmt, str::FromStr};

use dayrhythm::Room;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::{
    base::{Refusal, Timestamp, error::text, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
};

pub(crate) const MOST_SENSORS: usize = 200;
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
}

impl NewSensor {
    pub fn new(device: impl Into<String>, kind: SensorKind, name: impl Into<String>) -> Self {
        Self { device: device.into(), kind, name: name.into(), room: None, hub: None, simulated: false }
    }
}

/// What a sensor senses. A `hub` senses nothing, but the others go dark with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SensorKind {
    Motion,
    Contact,
    Doorbell,
    Hub,
    Unknown,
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
        match given.trim().to_lowercase().replace([' ', '-'], "_").as_str() {
            "outdoors" | "outside" => Ok(Self::Outdoors),
            "living_room" | "lounge" => Ok(Self::Room(Room::Living)),
            "dining_room" => Ok(Self::Room(Room::Dining)),
            "hallway" => Ok(Self::Room(Room::Hall)),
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
}

impl Sensor {
    /// The room in which it can show her, if any.
    pub(crate) fn room(&self) -> Option<Room> {
        match (self.place?, self.kind) {
            (Place::Outdoors, _) | (_, SensorKind::Doorbell | SensorKind::Hub | SensorKind::Unknown) => None,
            // A camera at a door looks outward.
            (Place::Room(room), SensorKind::Motion) if room.is_outside_door() => None,
            (Place::Room(room), _) => Some(room),
        }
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
    if sensors.all.len() >= MOST_SENSORS || device.is_empty() || device.len() > LONGEST_DEVICE_ID {
        return None;
    }
    let (device, name) = (device.to_owned(), first_name(id));
    step.record(Event::Found(Sensor {
        device,
        name,
        kind,
        place: None,
        hub: None,
        simulated: false,
        battery_low: false,
        has_heartbeat: false,
    }));
    Some(id)
}

/// Adds a sensor that a connector has found. What people have named or placed stays as it is.
pub(crate) fn discover(step: &mut Step, found: &NewSensor) {
    let Some(id) = find_or_add(step, &found.device, found.kind) else { return };
    let hub = found.hub.as_deref().and_then(|hub| find_or_add(step, hub, SensorKind::Hub));
    let name: String = found.name.chars().take(LONGEST_NAME - 4).collect();
    let is_taken = |name: &str| {
        step.home().sensors.iter().any(|(other, s)| other != id && s.name.to_lowercase() == name.to_lowercase())
    };
    let name =
        text(&name, LONGEST_NAME).ok().map(|name| if is_taken(&name) { format!("{name} {}", id.0 + 1) } else { name });
    edit(step, id, |sensor| {
        if let Some(name) = name.filter(|_| sensor.name == first_name(id)) {
            sensor.name = name;
        }
        if sensor.kind == SensorKind::Unknown {
            sensor.kind = found.kind;
        }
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

/// Changes to one sensor.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SensorSettings {
    /// The sensor, by name.
    pub sensor: String,
    /// bedroom, bathroom, kitchen, living, dining, hall, office, front_door, back_door, other or outdoors.
    pub room: Option<String>,
    /// A new name.
    pub name: Option<String>,
}

pub(crate) fn place(step: &mut Step, actor: Actor, settings: &SensorSettings) -> Result<SensorId, Refusal> {
    step.home().allow(actor, Right::PlaceSensors)?;
    let sensors = &step.home().sensors;
    let by_name =
        || crate::language::names::choose(&settings.sensor, sensors.iter().map(|(id, s)| (id, s.name.as_str())));
    let id = sensors.of_device(&settings.sensor).map_or_else(by_name, Ok)?;
    let room = settings.room.as_deref();
    let place = room.map(|room| room.parse().map_err(|_| refusal("refuse-room").with("given", room))).transpose()?;
    let name = settings.name.as_deref().map(|name| text(name, LONGEST_NAME)).transpose()?;
    if let Some(name) = &name
        && sensors.iter().any(|(other, s)| other != id && s.name.to_lowercase() == name.to_lowercase())
    {
        return Err(refusal("refuse-name-taken").with("given", name));
    }
    edit(step, id, |sensor| {
        sensor.place = place.or(sensor.place);
        sensor.name = name.unwrap_or(sensor.name.clone());
    });
    step.audit(actor, Action::Changed(Setting::Sensors));
    Ok(id)
}
