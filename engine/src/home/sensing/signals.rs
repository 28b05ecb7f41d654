//! What sensors report, in the engine's terms.

use serde::{Deserialize, Serialize};

use super::{
    cover,
    sensors::{self, SensorId, SensorKind},
    states,
};
use crate::{
    base::{Span, Timestamp},
    home::{
        Step,
        safety::{alerts, check_in, homecoming},
    },
};

/// What a sensor observed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Observation {
    // At the same instant they count in this order, so that a report of life has the last word.
    Removed,
    Offline,
    Added,
    /// A heartbeat, or a return to service. Never activity.
    Online,
    /// A motion sensor has cleared. Never activity.
    Still,
    /// Movement that is known not to be a person: a vehicle, a parcel, an animal.
    OtherMotion,
    Doorbell,
    Opened,
    Closed,
    Motion,
}

/// What an observation says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The sensor's own health, and nothing of the home.
    Health,
    /// Someone has done something, and the sensor stays in this state.
    Activity,
    /// The sensor has gone back to rest.
    Rest,
    /// Something that was not her.
    NotHer,
}

impl Observation {
    /// What it means, and the kind of sensor that reports it.
    #[rustfmt::skip]
    pub(super) const fn meaning(self) -> (Meaning, SensorKind) {
        use {Meaning::*, SensorKind as Kind};
        match self {
            Self::Removed | Self::Offline
            | Self::Added | Self::Online  => (Health,   Kind::Unknown),
            Self::Motion                  => (Activity, Kind::Motion),
            Self::Opened | Self::Closed   => (Activity, Kind::Contact),
            Self::Still                   => (Rest,     Kind::Motion),
            Self::OtherMotion             => (NotHer,   Kind::Motion),
            Self::Doorbell                => (NotHer,   Kind::Doorbell),
        }
    }

    pub(super) fn is_state(self) -> bool {
        matches!(self.meaning().0, Meaning::Activity | Meaning::Rest)
    }

    /// Whether the sensor itself sent it, and so its hub is there too.
    pub(super) fn shows_life(self) -> bool {
        self == Self::Online || self.meaning().0 != Meaning::Health
    }
}

/// How a report is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// This has just happened.
    #[default]
    Event,
    /// This is how things stand. It may be said many times, and counts only if it is a change.
    State,
    /// This is how things were found, since who knows when. It is never activity.
    Found,
    /// This comes from a service's history, and may have come live already.
    Recalled,
    /// This hub is there, and will say so every five minutes.
    Heartbeat,
}

/// What a signal from a sensor that reports its state stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stated {
    Changed,
    Found,
}

/// One event from a connector.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The maker's id for the device.
    pub device: String,
    pub observation: Observation,
    pub occurred_at: Timestamp,
    pub form: Form,
    pub battery_low: Option<bool>,
    /// The event is a duplicate if any of these has been seen before.
    pub dedupe_keys: Vec<String>,
    /// The device through which this one reports, if any.
    pub hub: Option<String>,
    pub simulated: bool,
}

impl Report {
    pub fn new(device: impl Into<String>, observation: Observation, occurred_at: Timestamp) -> Self {
        Self {
            device: device.into(),
            observation,
            occurred_at,
            form: Form::Event,
            battery_low: None,
            dedupe_keys: Vec::new(),
            hub: None,
            simulated: false,
        }
    }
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
        self.observation.meaning().0 == Meaning::Activity && self.standing != Some(Stated::Found)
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
        self.0.insert(self.0.partition_point(|other| *other < signal), signal);
    }

    pub(in crate::home) fn activity_in(&self, span: Span) -> impl DoubleEndedIterator<Item = &Signal> {
        let rest = &self.0[self.0.partition_point(|signal| signal.occurred_at < span.start)..];
        rest[..rest.partition_point(|signal| signal.occurred_at < span.end)]
            .iter()
            .filter(|signal| signal.is_activity())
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

/// Takes in a report. `false` if it was not kept: she has asked for erasure, or a limit is reached.
pub(crate) fn report(step: &mut Step, report: &Report) -> bool {
    if step.home().erasure.has_stopped_care() {
        return false;
    }
    let kind = match report.observation.meaning() {
        (Meaning::Health, _) if report.form == Form::Heartbeat => SensorKind::Hub,
        (_, kind) => kind,
    };
    // A bridge also tells of its lamps and plugs.
    if kind == SensorKind::Unknown
        && report.form != Form::Event
        && step.home().sensors.of_device(&report.device).is_none()
    {
        return false;
    }
    let hub = report.hub.as_deref().and_then(|hub| sensors::find_or_add(step, hub, SensorKind::Hub));
    let Some(id) = sensors::find_or_add(step, &report.device, kind) else { return false };
    sensors::edit(step, id, |sensor| {
        if sensor.kind == SensorKind::Unknown || kind == SensorKind::Doorbell {
            sensor.kind = kind;
        }
        sensor.hub = hub.or(sensor.hub);
        sensor.has_heartbeat |= report.form == Form::Heartbeat;
        sensor.battery_low = report.battery_low.unwrap_or(sensor.battery_low);
        if report.form == Form::Event {
            sensor.simulated = report.simulated;
        }
    });
    // A sensor's clock may run ahead, and must not buy her time that has not passed.
    let occurred_at = report.occurred_at.min(step.now);
    states::signals(step, id, report, occurred_at).into_iter().for_each(|signal| step.record(signal));
    true
}

/// What follows at once from new signals. They only ever calm things: questions and alerts come
/// from deadlines.
pub(crate) fn react(step: &mut Step) {
    check_in::withdraw_if_contradicted(step);
    alerts::note_movement(step);
    cover::note_recovery(step);
    homecoming::notice(step);
}
