//! The signals that a home holds.

use serde::{Deserialize, Serialize};

use super::{
    observation::{Meaning, Observation},
    sensors::SensorId,
};
use crate::{
    base::{Span, Timestamp},
    home::Home,
};

/// What a signal from a sensor that reports its state stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stated {
    Changed,
    Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Signal {
    pub(crate) occurred_at: Timestamp,
    pub(crate) observation: Observation,
    pub(crate) sensor: SensorId,
    pub(crate) received_at: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) standing: Option<Stated>,
}

impl Signal {
    pub(crate) fn is_activity(&self) -> bool {
        self.observation.meaning() == Meaning::Activity && self.has_happened()
    }

    /// Whether it is something that happened then, and not how things were found.
    pub(super) fn has_happened(&self) -> bool {
        self.standing != Some(Stated::Found)
    }

    /// Whether someone, or something, has just worked the sensor.
    pub(crate) fn is_use(&self) -> bool {
        matches!(self.observation.meaning(), Meaning::Activity | Meaning::Place) && self.has_happened()
    }
}

/// The signals that rules can still need, in order of occurrence whatever their order of arrival.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Signals(pub(crate) Vec<Signal>);

impl Signals {
    /// Of one sensor's like reports within a clock minute only the last is held, so a chattering
    /// sensor cannot make a home grow without bound. The log keeps them all.
    pub(in crate::home) fn insert(&mut self, signal: Signal) {
        let minute = |signal: &Signal| signal.occurred_at.millis() / 60_000;
        let start = self.0.partition_point(|other| minute(other) < minute(&signal));
        let mut same_minute = self.0[start..].iter().take_while(|other| minute(other) == minute(&signal));
        let kind = |signal: &Signal| (signal.sensor, signal.observation, signal.standing);
        if let Some(twin) = same_minute.position(|other| kind(other) == kind(&signal)) {
            if self.0[start + twin].occurred_at >= signal.occurred_at {
                return;
            }
            self.0.remove(start + twin);
        }
        let order = |signal: &Signal| (signal.occurred_at, signal.observation.turn(), *signal);
        self.0.insert(self.0.partition_point(|other| order(other) < order(&signal)), signal);
    }

    /// The few signals before `horizon` that give each sensor's state at that time.
    pub(super) fn state_at(&self, horizon: Timestamp) -> Vec<Signal> {
        let mut kept: Vec<Signal> = Vec::new();
        for signal in self.0.iter().rev().filter(|signal| signal.occurred_at < horizon) {
            let mut later = kept.iter().filter(|later| later.sensor == signal.sensor).map(|later| later.observation);
            let outdated = match signal.observation {
                Observation::Offline => later.any(|later| later >= Observation::Offline),
                observation => later.any(|later| later == observation),
            };
            if !outdated {
                kept.push(*signal);
            }
        }
        kept.reverse();
        kept
    }

    pub(super) fn forget_before(&mut self, horizon: Timestamp, state: &[Signal]) {
        self.0.splice(..self.0.partition_point(|signal| signal.occurred_at < horizon), state.iter().copied());
    }
}

impl Home {
    /// What sensors in its rooms saw anyone do, a pet or a visitor included.
    pub(in crate::home) fn stirs_in(&self, span: Span) -> impl DoubleEndedIterator<Item = &Signal> {
        let rest = &self.signals.0[self.signals.0.partition_point(|signal| signal.occurred_at < span.start)..];
        let is_indoors =
            |signal: &Signal| self.sensors.get(signal.sensor).is_some_and(|sensor| sensor.room().is_some());
        let within = &rest[..rest.partition_point(|signal| signal.occurred_at < span.end)];
        within.iter().filter(move |signal| signal.is_activity() && is_indoors(signal))
    }
}
