//! One Zigbee device, and what its messages report. Each repeats all of its state, but never an `action`.

use porchlight_engine::{Form, Hazard, NewSensor, Observation, Report, SensorKind};
use serde_json::Value;

use super::definition::{Definition, Property};
use crate::{
    naming,
    sense::{self, Sense, is_emergency},
};

/// What a motion sensor whose occupancy is cleared by the bridge's timer last said.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Timer {
    Off,
    MayBeOn,
    /// The bridge has restarted, and is about to repeat its cache.
    Restarted,
    /// It has repeated "on", and will until a real movement starts the timer again.
    Lost,
}

#[derive(Clone, Debug)]
pub(super) struct Device {
    pub(super) sensor: NewSensor,
    pub(super) cue: Option<Value>,
    properties: Vec<Property>,
    /// Without an "on", its "off" is the end of a press.
    has_on_action: bool,
    timer: Option<Timer>,
}

impl Device {
    pub(super) fn new(id: &str, name: &str, definition: &Value) -> Self {
        let definition = Definition(definition);
        let mut properties = definition.properties();
        let mut sensor = naming::sensor(id, definition.kind(&properties), name);
        sensor.hazards.extend(properties.iter().filter_map(|property| property.sense.hazard()));
        sensor.hazards.extend(definition.actions().any(is_emergency).then_some(Hazard::Button));
        sensor.is_certain = definition.0["exposes"].is_array();
        properties.extend(definition.unlisted());
        let timer = (sensor.kind == SensorKind::Motion && definition.may_clear_by_timer()).then_some(Timer::MayBeOn);
        let has_on_action = definition.actions().any(|action| action == "on");
        Self { sensor, cue: definition.cue(), properties, has_on_action, timer }
    }

    pub(super) fn remember(&mut self, before: &Self) {
        self.timer = self.timer.and(before.timer.or(self.timer));
    }

    pub(super) fn note_restart(&mut self) {
        self.timer = self.timer.map(|timer| if timer == Timer::Off { timer } else { Timer::Restarted });
    }

    pub(super) fn reports(&mut self, message: &Value) -> Vec<Report> {
        let mut senses: Vec<Sense> = Vec::new();
        for property in &self.properties {
            senses.extend((!senses.contains(&property.sense)).then_some(property.sense));
        }
        let mut reports: Vec<_> = self.press(message).into_iter().collect();
        for sense in senses {
            reports.extend(self.read(sense, message));
        }
        reports
    }

    fn press(&self, message: &Value) -> Option<Report> {
        let (device, kind) = (&self.sensor.device, self.sensor.kind);
        // An alarm's own test button shows that it can be heard.
        if kind == SensorKind::Alarm && message["test"] == true {
            return sense::press(device, "test");
        }
        let action = message["action"].as_str().filter(|&action| action != "off" || self.has_on_action)?;
        let is_button = matches!(kind, SensorKind::Button | SensorKind::HelpButton);
        sense::press(device, action).filter(|_| is_button || is_emergency(action))
    }

    /// Of several zones, any one counts.
    fn read(&mut self, sense: Sense, message: &Value) -> Vec<Report> {
        let device = &self.sensor.device;
        let mut own = self.properties.iter().filter(|property| property.sense == sense);
        if sense == Sense::Celsius {
            return Vec::from_iter(own.next().and_then(|one| sense.measured(device, message[&one.name].as_f64()?)));
        }
        let Some(is_on) = own.filter_map(|property| property.is_on(message)).max() else { return Vec::new() };
        match self.timer.filter(|_| sense == Sense::Switch(SensorKind::Motion)) {
            Some(timer) => self.by_timer(timer, is_on),
            None => Vec::from_iter(sense.switched(device, is_on)),
        }
    }

    fn by_timer(&mut self, timer: Timer, is_on: bool) -> Vec<Report> {
        let [motion, mut still] =
            [Observation::Motion, Observation::Still].map(|seen| sense::state(&self.sensor.device, seen));
        if is_on && matches!(timer, Timer::Restarted | Timer::Lost) {
            (self.timer, still.form) = (Some(Timer::Lost), Form::Found);
            return vec![still];
        }
        self.timer = Some(if is_on { Timer::MayBeOn } else { Timer::Off });
        match timer {
            // Only a movement could have started the timer that has now run out.
            Timer::Lost => vec![motion, still],
            _ => vec![if is_on { motion } else { still }],
        }
    }
}
