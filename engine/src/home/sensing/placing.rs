//! What a person says of a sensor: its name, its room, and what it really is.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    kinds::{Purpose, SensorKind},
    sensors::{self, LONGEST_NAME, Place, Sensor, SensorId, Sensors},
};
use crate::{
    base::{Refusal, error::text, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::names,
};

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

/// Changes to one sensor. What is left out stays as it is.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SensorSetup {
    /// The sensor, by name.
    pub sensor: String,
    /// bedroom, bathroom, kitchen, living, dining, hall, office, front_door, back_door, other or outdoors.
    pub room: Option<String>,
    /// A new name.
    pub name: Option<String>,
    /// What it really is, from the choices that list_sensors gives for it.
    pub kind: Option<SensorKind>,
    /// True if no pet can trip it.
    pub pet_proof: Option<bool>,
    /// True if it says on when it should say off.
    pub reversed: Option<bool>,
    /// For a lamp or chime: true to have it draw her attention to a question.
    pub draws_attention: Option<bool>,
}

impl From<SensorSettings> for SensorSetup {
    fn from(SensorSettings { sensor, room, name }: SensorSettings) -> Self {
        Self { sensor, room, name, ..Self::default() }
    }
}

impl Sensors {
    /// By its maker's id, or by its name.
    pub(crate) fn find(&self, given: &str) -> Result<SensorId, Refusal> {
        let by_name = || names::choose(given, self.iter().map(|(id, sensor)| (id, sensor.name.as_str())));
        self.of_device(given).map_or_else(by_name, Ok)
    }
}

impl Sensor {
    /// What a person may say that it is.
    pub(crate) fn choices(&self) -> &'static [SensorKind] {
        self.found_as.unwrap_or(self.kind).choices()
    }
}

pub(crate) fn place(step: &mut Step, actor: Actor, setup: &SensorSetup) -> Result<SensorId, Refusal> {
    step.home().allow(actor, Right::PlaceSensors)?;
    let sensors = &step.home().sensors;
    let id = sensors.find(&setup.sensor)?;
    let place = setup.room.as_deref().map(room).transpose()?;
    let name = setup.name.as_deref().map(|name| free_name(sensors, id, name)).transpose()?;
    sensors.get(id).map_or(Ok(()), |sensor| check(sensor, setup))?;
    sensors::edit(step, id, |sensor| {
        sensor.place = place.or(sensor.place);
        sensor.name = name.unwrap_or(sensor.name.clone());
        sensor.is_pet_proof = setup.pet_proof.unwrap_or(sensor.is_pet_proof);
        sensor.is_reversed = setup.reversed.unwrap_or(sensor.is_reversed);
        sensor.draws_attention = setup.draws_attention.unwrap_or(sensor.draws_attention);
        let kind = setup.kind.unwrap_or(sensor.kind);
        if kind != sensor.kind || sensor.is_reversed {
            sensor.found_as = sensor.found_as.or(Some(sensor.kind));
        }
        sensor.kind = kind;
    });
    step.audit(actor, Action::Changed(Setting::Sensors));
    Ok(id)
}

fn room(given: &str) -> Result<Place, Refusal> {
    given.parse().map_err(|_| refusal("refuse-room").with("given", given))
}

fn free_name(sensors: &Sensors, id: SensorId, given: &str) -> Result<String, Refusal> {
    let name = text(given, LONGEST_NAME)?;
    if sensors.iter().any(|(other, sensor)| other != id && sensor.name.to_lowercase() == name.to_lowercase()) {
        return Err(refusal("refuse-name-taken").with("given", name));
    }
    Ok(name)
}

fn check(sensor: &Sensor, setup: &SensorSetup) -> Result<(), Refusal> {
    let refused = |sentence| Err(refusal(sentence).with("given", &sensor.name));
    let kind = setup.kind.unwrap_or(sensor.kind);
    if kind != sensor.kind && !sensor.choices().contains(&kind) {
        return refused("refuse-sensor-kind");
    }
    if setup.reversed == Some(true) && !sensor.choices().contains(&SensorKind::BedMat) {
        return refused("refuse-not-reversible");
    }
    if setup.draws_attention == Some(true) && kind.purpose() != Purpose::Cues {
        return refused("refuse-not-a-lamp");
    }
    Ok(())
}
