//! Zigbee2MQTT: its list of devices, whether it is there, and which device a message is from.

mod definition;
mod device;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use device::Device;
use porchlight_engine::{Observation, Timestamp};
use serde_json::Value;
use time::Duration;

use super::News;
use crate::sense::state;

/// `bridge/health` comes every ten minutes, so this forgives one that is lost.
const SILENT_FOR: Duration = Duration::minutes(25);

pub(super) struct Network {
    says_online: bool,
    /// When it last sent anything or, until it has, when listening began.
    heard_at: Timestamp,
    /// It has spoken on this connection, so the broker holds its last will.
    has_spoken: bool,
    /// Older versions send no `bridge/health`, and may be silent all night.
    sends_health: bool,
    /// By friendly name. The id is from the radio's address, so a sensor can be renamed.
    devices: HashMap<String, Device>,
}

fn is_online(payload: &[u8]) -> bool {
    payload == b"online" || serde_json::from_slice::<Value>(payload).is_ok_and(|payload| payload["state"] == "online")
}

impl Network {
    pub(super) fn new(now: Timestamp) -> Self {
        Self { says_online: false, heard_at: now, has_spoken: false, sends_health: false, devices: HashMap::new() }
    }

    /// `None` unless it says that it is online. A broker that lost power with it goes on saying so for ever.
    pub(super) fn is_up(&self, now: Timestamp) -> Option<bool> {
        let trusts_its_will = self.has_spoken && !self.sends_health;
        self.says_online.then(|| trusts_its_will || now - self.heard_at < SILENT_FOR)
    }

    /// `topic` is what follows the prefix.
    pub(super) fn read(&mut self, topic: &str, payload: &[u8], is_retained: bool, now: Timestamp) -> Vec<News> {
        if !is_retained && (["bridge/state", "bridge/health"].contains(&topic) || self.devices.contains_key(topic)) {
            (self.heard_at, self.has_spoken) = (now, true);
        }
        let json = || serde_json::from_slice::<Value>(payload).unwrap_or_default();
        match topic {
            "bridge/state" => self.note_state(is_online(payload), is_retained),
            "bridge/health" => {
                (self.sends_health, self.says_online) = (true, self.says_online || !is_retained);
                Vec::from_iter((!is_retained).then_some(News::Bridge(true)))
            }
            "bridge/devices" => json().as_array().map(|devices| self.list(devices)).unwrap_or_default(),
            _ => self.read_device(topic, payload, &json()),
        }
    }

    fn note_state(&mut self, is_online: bool, is_retained: bool) -> Vec<News> {
        self.says_online = is_online;
        if is_online && !is_retained {
            self.devices.values_mut().for_each(Device::note_restart);
        }
        vec![News::Bridge(is_online)]
    }

    fn read_device(&mut self, topic: &str, payload: &[u8], message: &Value) -> Vec<News> {
        if let Some(device) = self.devices.get_mut(topic) {
            return device.reports(message).into_iter().map(News::Report).collect();
        }
        let Some(name) = topic.strip_suffix("/availability") else { return self.read_unlisted(topic, message) };
        let observation = if is_online(payload) { Observation::Online } else { Observation::Offline };
        let device = self.devices.get(name).filter(|_| !payload.is_empty());
        Vec::from_iter(device.map(|device| News::Report(state(&device.sensor.device, observation))))
    }

    /// An alarm or a call for help is heeded even before the list names its device.
    fn read_unlisted(&mut self, topic: &str, message: &Value) -> Vec<News> {
        if topic.starts_with("bridge/") || topic.split('/').any(|part| part == "set" || part == "get") {
            return Vec::new();
        }
        let mut device = Device::new(&format!("zigbee/unlisted/{topic}"), topic, &Value::Null);
        let reports = device.reports(message);
        if !reports.iter().any(|report| report.observation == Observation::Hazard) {
            return Vec::new();
        }
        let found = News::Sensor(device.sensor.clone());
        self.devices.insert(topic.to_owned(), device);
        [found].into_iter().chain(reports.into_iter().map(News::Report)).collect()
    }

    fn list(&mut self, listed: &[Value]) -> Vec<News> {
        let before: HashMap<_, _> =
            self.devices.drain().map(|(_, device)| (device.sensor.device.clone(), device)).collect();
        let mut news = Vec::new();
        for entry in listed.iter().filter(|entry| entry["type"] != "Coordinator" && entry["disabled"] != true) {
            let (Some(address), Some(name)) = (entry["ieee_address"].as_str(), entry["friendly_name"].as_str()) else {
                continue;
            };
            let mut device = Device::new(&format!("zigbee/{address}"), name, &entry["definition"]);
            before.get(&device.sensor.device).into_iter().for_each(|before| device.remember(before));
            news.extend([
                News::Sensor(device.sensor.clone()),
                News::Report(state(&device.sensor.device, Observation::Added)),
            ]);
            self.devices.insert(name.to_owned(), device);
        }
        let gone = before.keys().filter(|id| self.devices.values().all(|device| device.sensor.device != **id));
        gone.map(|id| News::Report(state(id, Observation::Removed))).chain(news).collect()
    }

    pub(super) fn has_cues(&self) -> bool {
        self.devices.values().any(|device| device.cue.is_some())
    }

    /// The topic and the message that flash or ring a device.
    pub(super) fn cue(&self, id: &str) -> Option<(String, String)> {
        let (name, device) = self.devices.iter().find(|(_, device)| device.sensor.device == id)?;
        Some((format!("{name}/set"), device.cue.as_ref()?.to_string()))
    }
}
