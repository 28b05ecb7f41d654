//! What a connector can report, and the one meaning of each report.

use serde::{Deserialize, Serialize};

use super::kinds::SensorKind;
use crate::{base::Timestamp, home::safety::hazards::Hazard};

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
    /// A kettle or the like has been switched on.
    Used,
    Idle,
    /// A radar sees nobody.
    Absent,
    /// A radar sees someone, moving or not.
    Present,
    Stood,
    Seated,
    OutOfBed,
    InBed,
    /// A phone or fob has gone out of range.
    Left,
    Arrived,
    /// A button that may be for anything. One that says it is for an emergency reports a `Hazard`.
    Pressed,
    /// The report's hazard has begun.
    Hazard,
    Clear,
    Temperature,
}

/// What an observation says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// The sensor's own health, and nothing of the home.
    Health,
    /// Someone has done something, and the sensor stays in this state.
    Activity,
    /// The sensor has gone back to rest.
    Calm,
    /// Where she is, or is no longer. Never that she is well.
    Place,
    /// Something that may lead to a question, an alert or a notice.
    Trigger,
    /// Something that was not her.
    NotHer,
}

impl Observation {
    /// What it means, and the kind of sensor that reports it.
    #[rustfmt::skip]
    const fn row(self) -> (Meaning, SensorKind) {
        use {Meaning::*, SensorKind as Kind};
        match self {
            Self::Removed | Self::Offline
            | Self::Added | Self::Online  => (Health,   Kind::Unknown),
            Self::Motion                  => (Activity, Kind::Motion),
            Self::Opened | Self::Closed   => (Activity, Kind::Contact),
            Self::Used                    => (Activity, Kind::Appliance),
            Self::Still                   => (Calm,     Kind::Motion),
            Self::Idle                    => (Calm,     Kind::Appliance),
            Self::InBed | Self::OutOfBed  => (Place,    Kind::BedMat),
            Self::Seated | Self::Stood    => (Place,    Kind::ChairMat),
            Self::Present | Self::Absent  => (Place,    Kind::Radar),
            Self::Arrived | Self::Left    => (Place,    Kind::Tracker),
            Self::Pressed                 => (Trigger,  Kind::Button),
            Self::Hazard | Self::Clear    => (Trigger,  Kind::Alarm),
            Self::Temperature             => (Trigger,  Kind::Thermometer),
            Self::OtherMotion             => (NotHer,   Kind::Motion),
            Self::Doorbell                => (NotHer,   Kind::Doorbell),
        }
    }

    pub(super) const fn meaning(self) -> Meaning {
        self.row().0
    }

    pub(super) const fn kind(self) -> SensorKind {
        self.row().1
    }

    pub(super) fn is_state(self) -> bool {
        matches!(self.meaning(), Meaning::Activity | Meaning::Calm | Meaning::Place)
    }

    /// Of a state, whether it is on, or open.
    pub(super) fn is_on(self) -> Option<bool> {
        self.is_state().then(|| self.kind().observation(true) == Some(self))
    }

    /// Whether the sensor itself sent it, and so its hub is there too.
    pub(super) fn shows_life(self) -> bool {
        self == Self::Online || self.meaning() != Meaning::Health
    }

    /// Its turn among those of one instant. She gets up before she moves, and moves before she settles.
    #[doc(hidden)]
    pub fn turn(self) -> (u8, Self) {
        match self.meaning() {
            Meaning::Health => (0, self),
            Meaning::Place if self.is_on() == Some(false) => (1, self),
            _ => (2, self),
        }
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
    /// Which has begun or cleared. A `Clear` with none clears them all.
    pub hazard: Option<Hazard>,
    /// For a `Temperature`.
    pub celsius: Option<f64>,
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
            hazard: None,
            celsius: None,
        }
    }

    /// The kind of sensor that would send it.
    pub(super) fn sender(&self) -> SensorKind {
        if self.form == Form::Heartbeat && self.observation.meaning() == Meaning::Health {
            return SensorKind::Hub;
        }
        self.hazard.map_or(self.observation.kind(), Hazard::sensor_kind)
    }
}
