//! What a Home Assistant entity is, and what its states report.

use porchlight_engine::{Form, Hazard, NewSensor, Observation, Report, SensorKind, Timestamp};
use time::{Duration, OffsetDateTime, format_description::well_known::Rfc3339};

use crate::{
    naming,
    sense::{self, Sense},
};

/// Each domain and device class that is understood.
#[rustfmt::skip]
const TABLE: &[(&str, &str, Sense)] = {
    use {Hazard::*, Sense::{Alarm, Battery, Celsius, Switch, Watts}, SensorKind::{Contact, Motion, Tracker, Unassigned}};
    &[
        ("binary_sensor",  "motion",          Switch(Motion)),
        ("binary_sensor",  "occupancy",       Switch(Motion)),
        // A radar, a mat, or a phone at home.
        ("binary_sensor",  "presence",        Switch(Unassigned)),
        ("binary_sensor",  "vibration",       Switch(Unassigned)),
        ("binary_sensor",  "door",            Switch(Contact)),
        ("binary_sensor",  "garage_door",     Switch(Contact)),
        ("binary_sensor",  "opening",         Switch(Contact)),
        ("binary_sensor",  "window",          Switch(Contact)),
        ("binary_sensor",  "smoke",           Alarm(Smoke)),
        ("binary_sensor",  "heat",            Alarm(Smoke)),
        ("binary_sensor",  "gas",             Alarm(Gas)),
        ("binary_sensor",  "carbon_monoxide", Alarm(CarbonMonoxide)),
        ("binary_sensor",  "moisture",        Alarm(Flood)),
        ("binary_sensor",  "cold",            Alarm(Freeze)),
        ("binary_sensor",  "tamper",          Alarm(Tamper)),
        ("binary_sensor",  "battery",         Battery),
        ("sensor",         "battery",         Battery),
        ("sensor",         "carbon_monoxide", Alarm(CarbonMonoxide)),
        ("sensor",         "temperature",     Celsius),
        ("sensor",         "power",           Watts),
        ("device_tracker", "",                Switch(Tracker)),
        ("person",         "",                Switch(Tracker)),
    ]
};
/// Home Assistant has no class for a fall, so these states of an enum stand for one.
const FALLEN: [&str; 3] = ["fall", "fall_alarm", "falling"];
/// A press this recent is taken from a heartbeat too, in case its own push was lost.
const FRESH_PRESS: Duration = Duration::minutes(6);

/// An entity, with the attributes that say what it is.
pub(super) struct Entity<'a> {
    /// What the engine knows it by.
    pub(super) device: String,
    pub(super) id: &'a str,
    pub(super) name: &'a str,
    pub(super) area: Option<&'a str>,
    pub(super) class: &'a str,
    pub(super) unit: Option<&'a str>,
    pub(super) event_type: &'a str,
}

/// Its state, and what that was before.
#[derive(Clone, Copy)]
pub(super) struct Change<'a> {
    pub(super) from: Option<&'a str>,
    pub(super) to: &'a str,
    pub(super) at: Timestamp,
}

fn is_unavailable(state: &str) -> bool {
    ["unavailable", "unknown", ""].contains(&state)
}

fn time_of(state: &str) -> Option<Timestamp> {
    OffsetDateTime::parse(state, &Rfc3339).ok().map(Timestamp::from)
}

impl Entity<'_> {
    fn domain(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    fn sense(&self, state: &str) -> Option<Sense> {
        if let Some(row) = TABLE.iter().find(|row| (row.0, row.1) == (self.domain(), self.class)) {
            return Some(row.2);
        }
        // The `action: fall` of a tilt sensor is a dropped object.
        let is_fall =
            (naming::has(self.id, &["fall"]) || FALLEN.contains(&state)) && !naming::has(self.id, &["action"]);
        match (self.domain(), self.class) {
            ("sensor", "" | "enum") | ("binary_sensor", "" | "safety" | "problem") if is_fall => {
                Some(Sense::Alarm(Hazard::Fall))
            }
            ("binary_sensor", "") => Some(Sense::Switch(naming::kind_of(self.id).unwrap_or(SensorKind::Unassigned))),
            _ => None,
        }
    }

    /// Whether it is a temperature that could be in either scale.
    pub(super) fn lacks_unit(&self, state: &str) -> bool {
        self.sense(state) == Some(Sense::Celsius) && !is_unavailable(state) && self.level(state).is_none()
    }

    pub(super) fn sensor(&self, state: &str) -> NewSensor {
        let sense = self.sense(state);
        let (kind, hazard) = match (self.domain(), self.class) {
            ("event", "doorbell") => (SensorKind::Doorbell, None),
            ("event", "" | "button") => {
                (SensorKind::Button, sense::is_emergency(self.event_type).then_some(Hazard::Button))
            }
            _ => (sense.map_or(SensorKind::NotUnderstood, Sense::kind), sense.and_then(Sense::hazard)),
        };
        let mut sensor = NewSensor::new(&self.device, kind, self.name);
        sensor.room = naming::room_in(self.area.unwrap_or_default(), self.name, kind).map(str::to_owned);
        sensor.hazards.extend(hazard);
        sensor
    }

    /// In °C or watts, if it is one of those.
    fn level(&self, state: &str) -> Option<f64> {
        let level: f64 = state.parse().ok()?;
        match (self.class, self.unit) {
            ("temperature", Some("°F")) => Some((level - 32.0) / 1.8),
            ("temperature", Some("K")) => Some(level - 273.15),
            ("temperature", unit) => (unit == Some("°C")).then_some(level),
            ("power", Some("kW")) => Some(level * 1000.0),
            _ => Some(level),
        }
    }

    fn reading(&self, sense: Sense, state: &str) -> Option<Report> {
        let is_on = match (self.domain(), sense) {
            _ if is_unavailable(state) => return None,
            ("binary_sensor", _) => ["on", "off"].contains(&state).then_some(state == "on")?,
            (_, Sense::Switch(_)) => state == "home",
            (_, Sense::Alarm(Hazard::Fall)) => FALLEN.contains(&state),
            _ => return sense.measured(&self.device, self.level(state)?),
        };
        sense.switched(&self.device, is_on)
    }

    pub(super) fn reports(&self, change: Change) -> Vec<Report> {
        let is_dead = is_unavailable(change.to) && (self.domain(), change.to) != ("event", "unknown");
        if is_dead {
            return vec![sense::state(&self.device, Observation::Offline)];
        }
        let told = if self.domain() == "event" { Vec::from_iter(self.press(change)) } else { self.states(change) };
        [sense::state(&self.device, Observation::Online)].into_iter().chain(told).collect()
    }

    fn states(&self, Change { from, to, .. }: Change) -> Vec<Report> {
        let Some(sense) = self.sense(to).or(from.and_then(|from| self.sense(from))) else { return Vec::new() };
        let Some(mut new) = self.reading(sense, to) else { return Vec::new() };
        let old = from.and_then(|from| self.reading(sense, from));
        if from.is_some() && old.is_none() {
            new.form = Form::Found;
        }
        // The old state makes up for a push that was lost. An alarm that is over must not be raised by it.
        let is_worth_telling =
            |old: &Report| old.observation != Observation::Hazard && sense != Sense::Celsius && sense != Sense::Battery;
        let mut old = old.filter(is_worth_telling);
        old.iter_mut().for_each(|old| old.form = Form::Found);
        old.into_iter().chain([new]).collect()
    }

    /// Its state is the time of the last press, and a restart restores an old one.
    fn press(&self, Change { from, to, at }: Change) -> Option<Report> {
        let pressed_at = time_of(to)?;
        let is_new = from.and_then(time_of).map_or(at - pressed_at < FRESH_PRESS, |before| before < pressed_at);
        let mut report = match self.class {
            "doorbell" => Report::new(&self.device, Observation::Doorbell, at),
            "" | "button" => {
                sense::press(&self.device, if self.event_type.is_empty() { "press" } else { self.event_type })?
            }
            _ => return None,
        };
        report.dedupe_keys.push(format!("{} pressed {}", self.device, pressed_at.millis()));
        is_new.then_some(report)
    }
}
