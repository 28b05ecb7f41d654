//! Zigbee2MQTT. Every message repeats all of a device's state, and `contact: false` means open.

use std::collections::HashMap;

use porchlight_engine::{Hazard, Observation, SensorKind};
use serde_json::Value;

use super::{LOW_BATTERY, News, state};
use crate::naming;

const KINDS: [(&str, SensorKind); 3] =
    [("occupancy", SensorKind::Motion), ("presence", SensorKind::Motion), ("contact", SensorKind::Contact)];
const HAZARDS: [(&str, Hazard); 3] =
    [("tamper", Hazard::Tamper), ("water_leak", Hazard::Flood), ("carbon_monoxide", Hazard::CarbonMonoxide)];

#[derive(Default)]
pub(super) struct Network {
    pub(super) is_up: bool,
    /// By friendly name. The id is from the radio's address, so a sensor can be renamed.
    devices: HashMap<String, String>,
    /// Each message repeats a hazard for as long as it lasts.
    raised: Vec<(String, Hazard)>,
}

fn is_online(payload: &[u8]) -> bool {
    payload == b"online" || serde_json::from_slice::<Value>(payload).is_ok_and(|payload| payload["state"] == "online")
}

impl Network {
    /// `topic` is what follows the prefix.
    pub(super) fn read(&mut self, topic: &str, payload: &[u8]) -> Vec<News> {
        let json = || serde_json::from_slice::<Value>(payload).unwrap_or_default();
        let available = topic.strip_suffix("/availability").and_then(|name| self.devices.get(name));
        match (topic, self.devices.get(topic).cloned(), available) {
            ("bridge/state", ..) => {
                self.is_up = is_online(payload);
                vec![News::Bridge(self.is_up)]
            }
            ("bridge/devices", ..) => json().as_array().map(|devices| self.list(devices)).unwrap_or_default(),
            (_, Some(device), _) => self.states(&device, &json()),
            (.., Some(device)) if !payload.is_empty() => {
                vec![state(device, if is_online(payload) { Observation::Online } else { Observation::Offline })]
            }
            _ => Vec::new(),
        }
    }

    fn list(&mut self, devices: &[Value]) -> Vec<News> {
        let sensor = |device: &Value| {
            let exposes = |name: &str| {
                device["definition"]["exposes"]
                    .as_array()
                    .is_some_and(|all| all.iter().any(|one| one["property"] == name))
            };
            let kind = KINDS.iter().find(|(name, _)| exposes(name)).map(|(_, kind)| *kind);
            let kind = kind.or((exposes("water_leak") || exposes("carbon_monoxide")).then_some(SensorKind::Unknown))?;
            Some(naming::sensor(
                &format!("zigbee/{}", device["ieee_address"].as_str()?),
                kind,
                device["friendly_name"].as_str()?,
            ))
        };
        let sensors: Vec<_> = devices.iter().filter_map(sensor).collect();
        let before = std::mem::replace(
            &mut self.devices,
            sensors.iter().map(|sensor| (sensor.name.clone(), sensor.device.clone())).collect(),
        );
        let gone = before.into_values().filter(|device| sensors.iter().all(|sensor| sensor.device != *device));
        let listed =
            sensors.iter().flat_map(|sensor| [News::Sensor(sensor.clone()), state(&sensor.device, Observation::Added)]);
        gone.map(|device| state(&device, Observation::Removed)).chain(listed).collect()
    }

    fn states(&mut self, device: &str, values: &Value) -> Vec<News> {
        let battery_low =
            values["battery"].as_f64().map(|percent| percent <= LOW_BATTERY).max(values["battery_low"].as_bool());
        let observation = KINDS
            .iter()
            .find_map(|&(name, kind)| naming::state(kind, values[name].as_bool()? != (kind == SensorKind::Contact)));
        let mut news = Vec::from_iter(observation.map(|observation| News::State {
            device: device.into(),
            observation,
            battery_low,
        }));
        for (name, hazard) in HAZARDS {
            let (this, Some(is_raised)) = ((device.to_owned(), hazard), values[name].as_bool()) else { continue };
            news.extend((is_raised && !self.raised.contains(&this)).then(|| News::Hazard(device.into(), hazard)));
            self.raised.retain(|other| *other != this);
            self.raised.extend(is_raised.then_some(this));
        }
        news
    }
}
