//! ring-mqtt: `…/<location>/<alarm, camera or lighting>/<device>/…`. `ON` means open, and there is no last will.

use porchlight_engine::{Form, Hazard, NewSensor, Observation, Report, SensorKind};
use serde_json::Value;

use super::News;
use crate::{
    naming,
    sense::{Sense, state},
};

/// Each `<name>/state` that is understood.
const TABLE: [(&str, Sense); 9] = [
    ("motion", Sense::Switch(SensorKind::Motion)),
    ("contact", Sense::Switch(SensorKind::Contact)),
    ("zone", Sense::Switch(SensorKind::Contact)),
    ("tilt", Sense::Switch(SensorKind::Contact)),
    ("smoke", Sense::Alarm(Hazard::Smoke)),
    ("co", Sense::Alarm(Hazard::CarbonMonoxide)),
    ("flood", Sense::Alarm(Hazard::Flood)),
    ("freeze", Sense::Alarm(Hazard::Freeze)),
    ("temperature", Sense::Celsius),
];

#[derive(Default)]
pub(super) struct Location {
    /// It has lost Ring's cloud, and what it repeats meanwhile is old.
    is_cut_off: bool,
}

/// The device's id, whether it is part of the alarm system, and the rest of the topic.
fn parts(topic: &str) -> Option<(String, bool, &str)> {
    let split = |family| Some((family == "/alarm/", topic.split_once(family)?.1));
    let (is_alarm, rest) = ["/alarm/", "/camera/", "/lighting/"].into_iter().find_map(split)?;
    rest.split_once('/').map(|(device, rest)| (format!("ring-mqtt/{device}"), is_alarm, rest))
}

pub(super) fn is_apart_from_the_alarm(topic: &str) -> bool {
    parts(topic).is_some_and(|(_, is_alarm, _)| !is_alarm)
}

fn sense(rest: &str) -> Option<Sense> {
    let name = rest.strip_suffix("/state")?;
    TABLE.iter().find(|row| row.0 == name).map(|row| row.1)
}

/// The sensor that a Home Assistant discovery message names, and its topic.
pub(super) fn named(payload: &[u8]) -> Option<(String, NewSensor)> {
    let config: Value = serde_json::from_slice(payload).ok()?;
    let topic = config["state_topic"].as_str()?;
    let (device, _, rest) = parts(topic)?;
    let (name, sense) = (config["device"]["name"].as_str().or(config["name"].as_str())?, sense(rest)?);
    let mut sensor = naming::sensor(&device, sense.kind(), name);
    sensor.hazards.extend(sense.hazard());
    Some((topic.to_owned(), sensor))
}

fn availability(device: &str, is_online: bool) -> Report {
    state(device, if is_online { Observation::Online } else { Observation::Offline })
}

fn reading(device: &str, rest: &str, payload: &[u8]) -> Option<Report> {
    match payload {
        b"ON" if rest == "ding/state" => {
            let mut rang = state(device, Observation::Doorbell);
            rang.form = Form::Recalled;
            Some(rang)
        }
        b"ON" | b"OFF" => sense(rest)?.switched(device, payload == b"ON"),
        _ => sense(rest)?.measured(device, str::from_utf8(payload).ok()?.parse().ok()?),
    }
}

fn info(device: &str, is_alarm: bool, info: &Value) -> Vec<Report> {
    let is_low = info["batteryLevel"].as_f64().and_then(|percent| Sense::Battery.is_on_at(percent));
    let is_low = is_low.max(info["batteryStatus"].as_str().map(|status| ["low", "failed"].contains(&status)));
    let battery = is_low.and_then(|is_low| Sense::Battery.switched(device, is_low));
    if !is_alarm {
        return Vec::from_iter(battery);
    }
    let tamper = Sense::Alarm(Hazard::Tamper).switched(device, info["tamperStatus"] == "tamper");
    let is_online = info["commStatus"].as_str().is_none_or(|status| status == "ok");
    [availability(device, is_online)].into_iter().chain(battery).chain(tamper.filter(|_| is_online)).collect()
}

impl Location {
    /// `None` if the topic is not one of ring-mqtt's.
    pub(super) fn read(&mut self, topic: &str, payload: &[u8]) -> Option<Vec<News>> {
        let (device, is_alarm, rest) = parts(topic)?;
        Some(match (rest, payload) {
            // An alarm device's status is that of the whole location.
            ("status", b"online" | b"offline") if is_alarm => {
                self.is_cut_off = payload == b"offline";
                vec![News::Bridge(!self.is_cut_off)]
            }
            ("status", b"online" | b"offline") => vec![News::Report(availability(&device, payload == b"online"))],
            _ if self.is_cut_off => Vec::new(),
            // It repeats every five minutes, which makes it the bridge's heartbeat.
            ("info/state", _) => {
                let reports = info(&device, is_alarm, &serde_json::from_slice(payload).unwrap_or_default());
                [News::Bridge(true)].into_iter().chain(reports.into_iter().map(News::Report)).collect()
            }
            _ => Vec::from_iter(reading(&device, rest, payload).map(News::Report)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(topic: &str, payload: &str) -> Vec<Report> {
        let news = Location::default().read(&format!("ring/home/{topic}"), payload.as_bytes()).unwrap();
        news.into_iter().filter_map(|news| if let News::Report(report) = news { Some(report) } else { None }).collect()
    }

    #[test]
    fn alarms_begin_and_clear() {
        let all = [
            ("smoke", Hazard::Smoke),
            ("co", Hazard::CarbonMonoxide),
            ("flood", Hazard::Flood),
            ("freeze", Hazard::Freeze),
        ];
        for (name, hazard) in all {
            let told = ["ON", "OFF"].map(|payload| read(&format!("alarm/1/{name}/state"), payload).remove(0));
            assert_eq!(
                told.map(|one| (one.observation, one.hazard)),
                [Observation::Hazard, Observation::Clear].map(|seen| (seen, Some(hazard)))
            );
        }
    }

    #[test]
    fn wired_doors_lights_and_a_cameras_battery_are_read() {
        assert_eq!(read("alarm/1/zone/state", "ON")[0].observation, Observation::Opened);
        assert_eq!(read("lighting/1/motion/state", "ON")[0].observation, Observation::Motion);
        assert_eq!(read("camera/1/info/state", r#"{"batteryLevel":7}"#)[0].battery_low, Some(true));
    }
}
