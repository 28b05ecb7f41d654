//! What a Zigbee device is, going by what its definition exposes and never by the name that it was given.

use porchlight_engine::{Hazard, SensorKind};
use serde_json::{Value, json};

use crate::{
    naming::has,
    sense::{Sense, is_emergency},
};

/// The type that a property must have. `gas` is an alarm on one device and a meter on another.
#[derive(Clone, Copy)]
enum Shape {
    Binary,
    Numeric,
    /// An enum, with the values that count as on.
    Among(&'static [&'static str]),
}

/// Each property that is understood, less any suffix for a zone.
#[rustfmt::skip]
const TABLE: &[(&str, Shape, Sense)] = {
    use {Hazard::*, Sense::{Alarm, Battery, Celsius, Switch, Watts}, SensorKind::{Contact, Motion, Radar, Unassigned}, Shape::*};
    &[
        ("occupancy",           Binary,                        Switch(Motion)),
        ("pir_detection",       Binary,                        Switch(Motion)),
        ("movement",            Among(&["movement"]),          Switch(Motion)),
        ("motion_state",        Among(&["large"]),             Switch(Motion)),
        ("human_motion_state",  Among(&["large", "active", "motion"]), Switch(Motion)),
        ("presence_state",      Among(&["motion", "large_movement"]), Switch(Motion)),
        ("presence",            Binary,                        Switch(Radar)),
        ("presence_state",      Among(&["presence", "motion", "stationary", "peaceful", "small_movement", "large_movement"]), Switch(Radar)),
        ("status",              Among(&["occupied", "sitting", "on_the_bed", "low_posture", "falling"]), Switch(Radar)),
        ("contact",             Binary,                        Switch(Contact)),
        ("opening_state",       Among(&["open", "tilted"]),    Switch(Contact)),
        ("pressure",            Binary,                        Switch(Unassigned)),
        ("pressure_state",      Among(&["sit", "sedentary"]),  Switch(Unassigned)),
        ("vibration",           Binary,                        Switch(Unassigned)),
        ("sos",                 Binary,                        Alarm(Button)),
        ("fall_status",         Among(&["fall_alarm"]),        Alarm(Fall)),
        ("fall_down_status",    Among(&["fall"]),              Alarm(Fall)),
        ("status",              Among(&["falling"]),           Alarm(Fall)),
        ("smoke",               Binary,                        Alarm(Smoke)),
        ("smoke_state",         Among(&["alarm"]),             Alarm(Smoke)),
        ("heat",                Binary,                        Alarm(Smoke)),
        ("gas",                 Binary,                        Alarm(Gas)),
        ("gas_sensor_state",    Among(&["alarm"]),             Alarm(Gas)),
        ("carbon_monoxide",     Binary,                        Alarm(CarbonMonoxide)),
        ("co_state",            Among(&["alarm"]),             Alarm(CarbonMonoxide)),
        ("co",                  Numeric,                       Alarm(CarbonMonoxide)),
        ("water_leak",          Binary,                        Alarm(Flood)),
        ("water_leakage_state", Among(&["water_leakage_yes"]), Alarm(Flood)),
        ("tamper",              Binary,                        Alarm(Tamper)),
        ("fault",               Binary,                        Alarm(Fault)),
        ("temperature",         Numeric,                       Celsius),
        ("power",               Numeric,                       Watts),
        ("battery",             Numeric,                       Battery),
        ("battpercentage",      Numeric,                       Battery),
        ("battery_low",         Binary,                        Battery),
        ("battery_state",       Among(&["low"]),               Battery),
        ("battery_level",       Among(&["low"]),               Battery),
    ]
};

/// A bare `alarm` says nothing of its cause, so the model's description must.
const BARE_ALARMS: [(&[&str], Sense); 5] = [
    (&["smoke", "heat"], Sense::Alarm(Hazard::Smoke)),
    (&["gas"], Sense::Alarm(Hazard::Gas)),
    (&["leak", "leakage", "flood"], Sense::Alarm(Hazard::Flood)),
    (&["door", "opening"], Sense::Switch(SensorKind::Contact)),
    (&["motion", "pir"], Sense::Switch(SensorKind::Motion)),
];
/// These are heeded from any device, since a definition may be incomplete.
const ALWAYS: [&str; 7] = ["smoke", "gas", "carbon_monoxide", "water_leak", "tamper", "battery", "battery_low"];
const RADAR_PROPERTIES: [&str; 4] = ["radar", "distance", "motion_state", "occupancy_sensitivity"];

/// One property of a device's messages.
#[derive(Clone, Debug)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) sense: Sense,
    /// Empty for a number.
    on: Vec<Value>,
}

impl Property {
    /// `None` while it has no value.
    pub(super) fn is_on(&self, message: &Value) -> Option<bool> {
        let value = &message[&self.name];
        let Some(on) = self.on.first() else { return self.sense.is_on_at(value.as_f64()?) };
        let is_same = |on: &Value| {
            on == value || on.as_str().zip(value.as_str()).is_some_and(|(on, value)| on.eq_ignore_ascii_case(value))
        };
        let is_known = std::mem::discriminant(on) == std::mem::discriminant(value) && value != "unknown";
        is_known.then(|| self.on.iter().any(is_same))
    }
}

/// "water_leak" for "water_leak_alarm_1".
fn stem(property: &str) -> &str {
    let bare = property.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let bare = bare.strip_suffix('_').unwrap_or(property);
    bare.strip_suffix("_alarm").unwrap_or(bare)
}

fn strings(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str)
}

fn property(expose: &Value, shape: Shape, sense: Sense) -> Option<Property> {
    let name = expose["property"].as_str()?;
    let is_type = |wanted| expose["type"].as_str().is_none_or(|given| given == wanted);
    // Whatever its suffix and its `value_on`, a `contact` that is true is closed.
    let is_contact = stem(name) == "contact" && expose["value_on"].as_str().is_none();
    let on = match shape {
        Shape::Binary if is_type("binary") && is_contact => vec![json!(false)],
        Shape::Binary if is_type("binary") => vec![expose.get("value_on").cloned().unwrap_or(json!(true))],
        Shape::Numeric if is_type("numeric") => Vec::new(),
        Shape::Among(on) if strings(&expose["values"]).any(|value| on.contains(&value.to_lowercase().as_str())) => {
            on.iter().map(|&value| value.into()).collect()
        }
        _ => return None,
    };
    // What can be set, such as a switch for "gas alarm", is no report of danger.
    let is_setting = matches!(sense, Sense::Alarm(_))
        && stem(name) != name
        && expose["access"].as_u64().is_some_and(|access| access & 2 != 0);
    (!is_setting).then(|| Property { name: name.to_owned(), sense, on })
}

fn rows(expose: &Value) -> impl Iterator<Item = Property> {
    let name = stem(expose["property"].as_str().unwrap_or_default());
    TABLE.iter().filter(move |row| row.0 == name).filter_map(|&(_, shape, sense)| property(expose, shape, sense))
}

/// A definition from `bridge/devices`.
pub(super) struct Definition<'a>(pub(super) &'a Value);

impl Definition<'_> {
    fn exposes(&self) -> impl Iterator<Item = &Value> {
        self.0["exposes"].as_array().into_iter().flatten()
    }

    fn expose(&self, property: &str) -> Option<&Value> {
        self.exposes().find(|expose| expose["property"] == property)
    }

    fn has_type(&self, wanted: &str) -> bool {
        self.exposes().any(|expose| expose["type"] == wanted)
    }

    fn is_described_as(&self, any_of: &[&str]) -> bool {
        has(self.0["description"].as_str().unwrap_or_default(), any_of)
    }

    pub(super) fn actions(&self) -> impl Iterator<Item = &str> {
        self.expose("action").into_iter().flat_map(|action| strings(&action["values"]))
    }

    fn is_fob(&self) -> bool {
        let has_only_buttons =
            self.expose("action").is_some() && self.exposes().count() <= 5 && self.expose("battery").is_some();
        self.expose("presence").is_some() && (has_only_buttons || self.is_described_as(&["fob", "arrival"]))
    }

    fn is_radar(&self) -> bool {
        let names = || self.exposes().filter_map(|expose| expose["property"].as_str());
        if self.is_described_as(&["radar", "mmwave", "microwave"])
            || names().any(|name| RADAR_PROPERTIES.iter().any(|part| name.contains(part)))
        {
            return true;
        }
        let has_zones = self.expose("occupancy_2").is_some() && self.expose("occupancy_1").is_some();
        let says_presence = self.is_described_as(&["presence", "fall"])
            || names().any(|name| name == "presence" || name == "presence_state");
        (has_zones || says_presence) && !self.is_described_as(&["pir"])
    }

    fn is_pad(&self) -> bool {
        self.is_described_as(&["bed", "pad", "mat", "strap", "level"])
            || self.expose("work_state").is_some() && self.expose("occupancy").is_some()
    }

    fn listed(&self) -> Vec<Property> {
        let mut all: Vec<_> = self.exposes().flat_map(rows).collect();
        if !all.iter().any(|one| one.sense.hazard().is_some() || matches!(one.sense, Sense::Switch(_))) {
            all.extend(self.bare_alarms());
        }
        // An alarm's own judgement is better than our reading of its level.
        if all.iter().any(|one| one.sense == Sense::Alarm(Hazard::CarbonMonoxide) && !one.on.is_empty()) {
            all.retain(|one| stem(&one.name) != "co");
        }
        all
    }

    fn bare_alarms(&self) -> Vec<Property> {
        let Some(&(_, sense)) = BARE_ALARMS.iter().find(|(words, _)| self.is_described_as(words)) else {
            return Vec::new();
        };
        let is_report = |expose: &&Value| expose["access"].as_u64().is_none_or(|access| access & 2 == 0);
        let alarms = ["alarm", "alarm_1"].into_iter().filter_map(|name| self.expose(name)).filter(is_report);
        alarms.filter_map(|expose| property(expose, Shape::Binary, sense)).collect()
    }

    /// What a switch means on this device. `None` if it is not about her.
    fn corrected(&self, property: &Property, kind: SensorKind) -> Option<SensorKind> {
        let (name, has_presence) = (stem(&property.name), self.expose("presence").is_some());
        // A keypad wakes as a hand comes near, and a thermostat's occupancy is its schedule.
        if self.expose("action_code").is_some() || self.has_type("climate") {
            return None;
        }
        if self.is_fob() {
            return (name == "presence").then_some(SensorKind::Tracker);
        }
        Some(match name {
            "occupancy" | "contact" if self.is_pad() => SensorKind::Unassigned,
            "occupancy" if self.is_described_as(&["vibration"]) => SensorKind::Unassigned,
            "occupancy" if self.is_radar() && !has_presence => SensorKind::Radar,
            "presence" if !self.is_radar() => SensorKind::Motion,
            _ => kind,
        })
    }

    /// The properties for which it is relied on.
    pub(super) fn properties(&self) -> Vec<Property> {
        let mut all = self.listed();
        all.retain_mut(|property| {
            let Sense::Switch(kind) = property.sense else { return true };
            let Some(corrected) = self.corrected(property, kind) else { return false };
            // A pad closes its contact under her.
            if (kind, corrected) == (SensorKind::Contact, SensorKind::Unassigned) && property.on == [false] {
                property.on = vec![json!(true)];
            }
            property.sense = Sense::Switch(corrected);
            true
        });
        let kind = self.kind(&all);
        all.retain(|property| match property.sense {
            Sense::Switch(its) => its == kind || (kind, its) == (SensorKind::Radar, SensorKind::Motion),
            // On a door, a plug or a leak sensor it is not the room's.
            Sense::Celsius => matches!(kind, SensorKind::Thermometer | SensorKind::Motion | SensorKind::Radar),
            Sense::Watts => kind == SensorKind::Plug,
            Sense::Alarm(Hazard::Fault) => kind == SensorKind::Alarm,
            Sense::Alarm(_) | Sense::Battery => true,
        });
        all
    }

    /// Those that it does not list, and is believed about all the same.
    pub(super) fn unlisted(&self) -> Vec<Property> {
        let rows = TABLE.iter().filter(|(name, ..)| ALWAYS.contains(name) && self.expose(name).is_none());
        rows.filter_map(|&(name, shape, sense)| property(&json!({ "property": name }), shape, sense)).collect()
    }

    pub(super) fn kind(&self, properties: &[Property]) -> SensorKind {
        use SensorKind::*;
        let gives = |kind| properties.iter().any(|property| property.sense.kind() == kind);
        if let Some(kind) =
            [Radar, Motion, Contact, Tracker, Alarm, Fall, HelpButton, Unassigned].into_iter().find(|&kind| gives(kind))
        {
            return kind;
        }
        if self.actions().next().is_some() && self.actions().all(is_emergency) {
            return HelpButton;
        }
        if self.cue().is_some() {
            return if self.has_type("light") { Lamp } else { Chime };
        }
        if gives(Plug) && !self.has_type("climate") && (self.has_type("switch") || self.expose("state").is_some()) {
            return Plug;
        }
        if self.expose("action").is_some() && !self.has_type("climate") {
            return Button;
        }
        let measures_other_things = self.has_type("switch")
            || self.has_type("climate")
            || gives(Plug)
            || self.is_described_as(&["soil", "plant", "water", "pool", "probe", "valve"]);
        if gives(Thermometer) && !measures_other_things { Thermometer } else { NotUnderstood }
    }

    /// What to publish to have it draw her attention. A burglar siren is too loud for that.
    pub(super) fn cue(&self) -> Option<Value> {
        if self.has_type("light") {
            let has_effect = |effect: &&str| {
                self.expose("effect").is_some_and(|effects| strings(&effects["values"]).any(|its| its == *effect))
            };
            return Some(
                ["breathe", "blink"]
                    .into_iter()
                    .find(has_effect)
                    .map_or(json!({ "state": "ON" }), |effect| json!({ "effect": effect })),
            );
        }
        let on = self
            .expose("alarm")
            .filter(|_| self.expose("melody").is_some())?
            .get("value_on")
            .cloned()
            .unwrap_or(json!(true));
        strings(&self.expose("volume")?["values"]).find(|volume| *volume == "low")?;
        self.expose("duration")?;
        Some(json!({ "volume": "low", "duration": 5, "alarm": on }))
    }

    /// Whether the bridge, and not the device, may be what clears its occupancy.
    pub(super) fn may_clear_by_timer(&self) -> bool {
        self.0["options"]
            .as_array()
            .is_none_or(|options| options.iter().any(|option| option["property"] == "occupancy_timeout"))
    }
}
