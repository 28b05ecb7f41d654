//! A simulated Zigbee2MQTT bridge: what it would publish for each row of a recording. No I/O.

use porchlight_engine::Observation;
use serde_json::{Value, json};

use crate::backtest::recording::{Recording, Row};

/// A topic under the bridge's prefix, and its payload.
pub(super) type Message = (String, Value);

pub(super) const DEVICES: &str = "bridge/devices";

struct Device {
    /// Among the recording's sensors.
    sensor: usize,
    name: String,
    is_contact: bool,
    is_open: bool,
}

impl Device {
    /// `contact: false` means open.
    fn state(&self, is_on: bool) -> Message {
        (self.name.clone(), if self.is_contact { json!({ "contact": !is_on }) } else { json!({ "occupancy": is_on }) })
    }

    fn listing(&self) -> Value {
        let property = if self.is_contact { "contact" } else { "occupancy" };
        let definition = json!({ "vendor": "Simulated", "exposes": [{ "type": "binary", "property": property }] });
        json!({ "ieee_address": format!("0x{:016x}", self.sensor + 1), "friendly_name": self.name, "definition": definition })
    }
}

fn availability(topic: String, is_online: bool) -> Message {
    (topic, json!({ "state": if is_online { "online" } else { "offline" } }))
}

pub(super) struct Bridge<'a> {
    recording: &'a Recording,
    devices: Vec<Device>,
    pub(super) is_up: bool,
}

impl<'a> Bridge<'a> {
    pub(super) fn new(recording: &'a Recording) -> Self {
        Self { recording, devices: Vec::new(), is_up: true }
    }

    pub(super) fn state(&self) -> Message {
        availability("bridge/state".into(), self.is_up)
    }

    /// The list of devices, and how each stands.
    pub(super) fn introduction(&self) -> Vec<Message> {
        let list = (DEVICES.to_owned(), self.devices.iter().map(Device::listing).collect());
        [list].into_iter().chain(self.devices.iter().map(|device| device.state(device.is_open))).collect()
    }

    /// A sensor joins with its first signal, as in a backtest. Its name gives its room.
    fn join(&mut self, sensor: usize, observation: Observation) -> Vec<Message> {
        let is_contact = observation != Observation::Motion;
        let room = self.recording.sensors[sensor].room.as_deref().unwrap_or("other").replace('_', " ");
        let name = format!("Simulated {room} {} {}", if is_contact { "contact" } else { "motion" }, sensor + 1);
        self.devices.push(Device { sensor, name, is_contact, is_open: false });
        self.introduction()
    }

    pub(super) fn play(&mut self, row: &Row) -> Vec<Message> {
        let Some(sensor) = row.sensor else {
            self.is_up = row.signal.observation == Observation::Online;
            return vec![self.state()];
        };
        let mut messages = Vec::new();
        let is_signal = row.signal.is_motion_or_door();
        if is_signal && !std::mem::replace(&mut self.is_up, true) {
            messages.push(self.state());
        }
        if is_signal && self.devices.iter().all(|device| device.sensor != sensor) {
            messages.extend(self.join(sensor, row.signal.observation));
        }
        let Some(device) = self.devices.iter_mut().find(|device| device.sensor == sensor) else { return messages };
        match row.signal.observation {
            Observation::Motion => messages.extend([device.state(true), device.state(false)]),
            Observation::Opened => {
                // Only a change of state counts, so a closing that the recording lost is put back.
                messages.extend(device.is_open.then(|| device.state(false)));
                messages.push(device.state(true));
            }
            Observation::Closed => messages.push(device.state(false)),
            other => messages.push(availability(format!("{}/availability", device.name), other == Observation::Online)),
        }
        device.is_open = if is_signal { row.signal.observation == Observation::Opened } else { device.is_open };
        messages
    }
}
