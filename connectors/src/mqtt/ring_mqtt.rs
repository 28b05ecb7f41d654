//! ring-mqtt: `…/<location>/<alarm or camera>/<device>/…`. `ON` means open, and there is no last will.

use std::collections::HashSet;

use porchlight_engine::{Hazard, NewSensor, Observation, SensorKind};
use serde_json::Value;

use super::{LOW_BATTERY, News, state};
use crate::naming;

#[derive(Default)]
pub(super) struct Location {
    /// It has lost Ring's cloud, and what it repeats meanwhile is old.
    is_cut_off: bool,
    tampered: HashSet<String>,
}

/// The device's id, whether it is a camera, and the rest of the topic.
fn parts(topic: &str) -> Option<(String, bool, &str)> {
    let (is_camera, (_, rest)) = topic
        .split_once("/alarm/")
        .map(|parts| (false, parts))
        .or(topic.split_once("/camera/").map(|parts| (true, parts)))?;
    rest.split_once('/').map(|(device, rest)| (format!("ring-mqtt/{device}"), is_camera, rest))
}

fn kind(rest: &str) -> Option<SensorKind> {
    match rest {
        "motion/state" => Some(SensorKind::Motion),
        "contact/state" => Some(SensorKind::Contact),
        _ => None,
    }
}

/// The sensor that a Home Assistant discovery message names, and its topic.
pub(super) fn named(payload: &[u8]) -> Option<(String, NewSensor)> {
    let config: Value = serde_json::from_slice(payload).ok()?;
    let topic = config["state_topic"].as_str()?;
    let (device, _, rest) = parts(topic)?;
    let name = config["device"]["name"].as_str().or(config["name"].as_str())?;
    Some((topic.to_owned(), naming::sensor(&device, kind(rest)?, name)))
}

impl Location {
    /// `None` if the topic is not one of ring-mqtt's.
    pub(super) fn read(&mut self, topic: &str, payload: &[u8]) -> Option<Vec<News>> {
        let (device, is_camera, rest) = parts(topic)?;
        Some(match (rest, payload) {
            ("status", b"online" | b"offline") if is_camera => {
                vec![state(&device, if payload == b"online" { Observation::Online } else { Observation::Offline })]
            }
            // An alarm device's status is that of the whole location.
            ("status", b"online" | b"offline") => {
                self.is_cut_off = payload == b"offline";
                vec![News::Bridge(!self.is_cut_off)]
            }
            _ if self.is_cut_off => Vec::new(),
            ("info/state", _) if is_camera => vec![News::Bridge(true)],
            ("info/state", _) => self.info(device, &serde_json::from_slice(payload).unwrap_or_default()),
            ("ding/state", b"ON") => vec![News::Rang(device)],
            (_, b"ON" | b"OFF") => Vec::from_iter(
                kind(rest).and_then(|kind| naming::state(kind, payload == b"ON")).map(|seen| state(&device, seen)),
            ),
            _ => Vec::new(),
        })
    }

    /// It repeats every five minutes, which makes it the bridge's heartbeat.
    fn info(&mut self, device: String, info: &Value) -> Vec<News> {
        let is_low = info["batteryLevel"].as_f64().map(|percent| percent <= LOW_BATTERY);
        let battery_low = is_low.max(info["batteryStatus"].as_str().map(|status| ["low", "failed"].contains(&status)));
        let observation = if info["commStatus"].as_str().is_none_or(|status| status == "ok") {
            Observation::Online
        } else {
            Observation::Offline
        };
        let mut news = vec![News::Bridge(true), News::State { device: device.clone(), observation, battery_low }];
        if info["tamperStatus"] != "tamper" {
            self.tampered.remove(&device);
        } else if self.tampered.insert(device.clone()) {
            news.push(News::Hazard(device, Hazard::Tamper));
        }
        news
    }
}
