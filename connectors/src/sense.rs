//! What one value from a device stands for. Each outside system has one table from its own names to these.

use porchlight_engine::{Form, Hazard, Observation, Report, SensorKind, Timestamp};

/// In percent.
const LOW_BATTERY: f64 = 15.0;
/// More than anything draws on standby.
const IN_USE_WATTS: f64 = 20.0;
/// The lowest level at which a household alarm must sound, in time.
const CARBON_MONOXIDE_PPM: f64 = 50.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sense {
    /// On or off, as a sensor of this kind is.
    Switch(SensorKind),
    Alarm(Hazard),
    /// Low or not, or in percent.
    Battery,
    Celsius,
    Watts,
}

/// A report of how things stand. Its time is set when it is passed on.
pub(crate) fn state(device: &str, observation: Observation) -> Report {
    let mut report = Report::new(device, observation, Timestamp::default());
    report.form = Form::State;
    report
}

/// What a button's action reports. `None` for one that is no press.
pub(crate) fn press(device: &str, action: &str) -> Option<Report> {
    let action = action.to_lowercase();
    let is_press =
        !action.is_empty() && !["release", "heartbeat", "battery", "wakeup"].iter().any(|word| action.contains(word));
    let mut report = Report::new(device, Observation::Pressed, Timestamp::default());
    if is_emergency(&action) {
        (report.observation, report.hazard) = (Observation::Hazard, Some(Hazard::Button));
    }
    is_press.then_some(report)
}

pub(crate) fn is_emergency(action: &str) -> bool {
    ["emergency", "sos", "panic"].iter().any(|word| action.eq_ignore_ascii_case(word))
}

impl Sense {
    /// The kind of a sensor that gives only this.
    pub(crate) fn kind(self) -> SensorKind {
        match self {
            Self::Switch(kind) => kind,
            Self::Alarm(hazard) => hazard.sensor_kind(),
            Self::Battery => SensorKind::Battery,
            Self::Celsius => SensorKind::Thermometer,
            Self::Watts => SensorKind::Plug,
        }
    }

    /// The hazard for which such a sensor is relied on.
    pub(crate) fn hazard(self) -> Option<Hazard> {
        let Self::Alarm(hazard) = self else { return None };
        (hazard.sensor_kind() != SensorKind::Unknown).then_some(hazard)
    }

    pub(crate) fn switched(self, device: &str, is_on: bool) -> Option<Report> {
        let mut report = state(device, Observation::Added);
        match self {
            Self::Alarm(hazard) => {
                report.observation = if is_on { Observation::Hazard } else { Observation::Clear };
                report.hazard = Some(hazard);
            }
            Self::Battery => report.battery_low = Some(is_on),
            _ => report.observation = self.kind().observation(is_on)?,
        }
        Some(report)
    }

    /// Whether a number counts as on.
    pub(crate) fn is_on_at(self, level: f64) -> Option<bool> {
        match self {
            Self::Battery => Some(level <= LOW_BATTERY),
            Self::Watts => Some(level >= IN_USE_WATTS),
            Self::Alarm(Hazard::CarbonMonoxide) => Some(level >= CARBON_MONOXIDE_PPM),
            _ => None,
        }
    }

    pub(crate) fn measured(self, device: &str, level: f64) -> Option<Report> {
        if self != Self::Celsius {
            return self.switched(device, self.is_on_at(level)?);
        }
        let mut report = state(device, Observation::Temperature);
        report.celsius = Some(level);
        Some(report)
    }
}
