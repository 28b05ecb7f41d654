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
        ("binary_sensor",  "safety",          Switch(Unassigned)),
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
/// A barometer can be `falling` too, so unless its name says "fall" it must have been one of these.
const UPRIGHT: [&str; 8] =
    ["unoccupied", "occupied", "sitting", "on_the_bed", "low_posture", "maybe_fall", "fall_warning", "none"];
/// Their `heat` is no fire.
const HEATERS: [&str; 8] = ["boiler", "heating", "heater", "thermostat", "radiator", "pump", "tank", "overheated"];
/// A press this recent is taken from a heartbeat too, in case its own push was lost.
const FRESH_PRESS: Duration = Duration::minutes(6);
/// In place of an old state, for something that was watched and had reported nothing.
pub(super) const AT_REST: &str = "off";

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

/// A state that shows an enum with these options to be a fall sensor.
pub(super) fn fall_among(options: Vec<&str>) -> Option<&'static str> {
    let has = |any_of: &[&str]| options.iter().any(|option| any_of.contains(option));
    (has(&["fall_alarm"]) || has(&FALLEN) && has(&UPRIGHT)).then_some("fall_alarm")
}

fn time_of(state: &str) -> Option<Timestamp> {
    OffsetDateTime::parse(state, &Rfc3339).ok().map(Timestamp::from)
}

impl Entity<'_> {
    fn domain(&self) -> &str {
        self.id.split('.').next().unwrap_or_default()
    }

    fn is_named(&self, any_of: &[&str]) -> bool {
        naming::has(self.id, any_of) || naming::has(self.name, any_of)
    }

    /// Older set-ups give a button's last action as the state of a sensor.
    fn is_action(&self) -> bool {
        self.domain() == "sensor" && self.id.ends_with("_action")
    }

    fn is_fall(&self, Change { from, to, .. }: Change) -> bool {
        let states = [from.unwrap_or_default(), to];
        let is_among = |wanted: &[&str]| states.iter().any(|state| wanted.contains(state));
        !self.is_action()
            && (self.is_named(&["fall"]) || is_among(&["fall_alarm"]) || is_among(&FALLEN) && is_among(&UPRIGHT))
    }

    /// Home Assistant has no class for a fall or a call for help, so there the name must say.
    fn sense(&self, change: Change) -> Option<Sense> {
        match (self.domain(), self.class) {
            ("sensor", "" | "enum") | ("binary_sensor", "" | "safety" | "problem") if self.is_fall(change) => {
                Some(Sense::Alarm(Hazard::Fall))
            }
            ("binary_sensor", "" | "safety") if self.is_named(&["sos", "panic"]) => Some(Sense::Alarm(Hazard::Button)),
            ("binary_sensor", "heat") if self.is_named(&HEATERS) => None,
            ("binary_sensor", "") => Some(Sense::Switch(naming::kind_of(self.id).unwrap_or(SensorKind::Unassigned))),
            row => TABLE.iter().find(|(domain, class, _)| (*domain, *class) == row).map(|(.., sense)| *sense),
        }
    }

    /// Whether it is a temperature that could be in either scale.
    pub(super) fn lacks_unit(&self, change: Change) -> bool {
        self.sense(change) == Some(Sense::Celsius) && !is_unavailable(change.to) && self.level(change.to).is_none()
    }

    pub(super) fn sensor(&self, change: Change) -> NewSensor {
        let sense = self.sense(change);
        let (kind, hazard) = match (self.domain(), self.class) {
            ("event", "doorbell") => (SensorKind::Doorbell, None),
            ("event", "" | "button") => {
                (SensorKind::Button, sense::is_emergency(self.event_type).then_some(Hazard::Button))
            }
            _ if self.is_action() => (SensorKind::Button, None),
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
        // A button has no state until its first press.
        let is_button =
            self.domain() == "event" || self.is_action() || self.sense(change) == Some(Sense::Alarm(Hazard::Button));
        if change.to == "unavailable" || is_unavailable(change.to) && !is_button {
            return vec![sense::state(&self.device, Observation::Offline)];
        }
        let told = match self.domain() {
            "event" => Vec::from_iter(self.press(change)),
            _ if self.is_action() => Vec::from_iter(self.action(change)),
            _ => self.states(change),
        };
        [sense::state(&self.device, Observation::Online)].into_iter().chain(told).collect()
    }

    fn action(&self, Change { from, to, .. }: Change) -> Option<Report> {
        let is_restored = from.is_some_and(|from| from == to || ["unknown", "unavailable"].contains(&from));
        sense::press(&self.device, to).filter(|_| !is_restored && !["unknown", "None"].contains(&to))
    }

    pub(super) fn states(&self, change: Change) -> Vec<Report> {
        let (Change { from, to, .. }, Some(sense)) = (change, self.sense(change)) else { return Vec::new() };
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
        let is_fresh = from == Some(AT_REST) || at - pressed_at < FRESH_PRESS;
        let is_new = from.and_then(time_of).map_or(is_fresh, |before| before < pressed_at);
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
