//! The kinds of signal, as a recording and `POST /demo/signal` name them.

use anyhow::{Context, Result, bail};
use porchlight_engine::{Hazard, Observation, Report, Timestamp};

#[rustfmt::skip]
const KINDS: [(&str, Observation, Option<Hazard>); 20] = [
    ("motion",          Observation::Motion,      None),
    ("open",            Observation::Opened,      None),
    ("close",           Observation::Closed,      None),
    ("offline",         Observation::Offline,     None),
    ("online",          Observation::Online,      None),
    ("in_bed",          Observation::InBed,       None),
    ("out_of_bed",      Observation::OutOfBed,    None),
    ("seated",          Observation::Seated,      None),
    ("stood",           Observation::Stood,       None),
    ("present",         Observation::Present,     None),
    ("absent",          Observation::Absent,      None),
    ("used",            Observation::Used,        None),
    ("button",          Observation::Hazard,      Some(Hazard::Button)),
    ("fall",            Observation::Hazard,      Some(Hazard::Fall)),
    ("smoke",           Observation::Hazard,      Some(Hazard::Smoke)),
    ("gas",             Observation::Hazard,      Some(Hazard::Gas)),
    ("carbon_monoxide", Observation::Hazard,      Some(Hazard::CarbonMonoxide)),
    ("water",           Observation::Hazard,      Some(Hazard::Flood)),
    ("clear",           Observation::Clear,       None),
    ("temperature",     Observation::Temperature, None),
];
/// Past these it is not a room's temperature in °C. It may be in °F.
const CELSIUS: std::ops::RangeInclusive<f64> = -40.0..=60.0;

/// What one sensor says, with no time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Signal {
    pub(crate) observation: Observation,
    pub(crate) hazard: Option<Hazard>,
    celsius: Option<f64>,
}

impl From<Observation> for Signal {
    fn from(observation: Observation) -> Self {
        Self { observation, hazard: None, celsius: None }
    }
}

fn celsius(given: &str) -> Result<f64> {
    let number = given.trim_end_matches(['C', 'c', '°', ' ']).replace(',', ".").replace('−', "-");
    let celsius = number.parse().ok().filter(|celsius| CELSIUS.contains(celsius));
    celsius.with_context(|| format!("a temperature needs a value in °C, from -40 to 60, and has \"{given:.40}\""))
}

impl Signal {
    pub(crate) fn read(kind: &str, value: &str) -> Result<Self> {
        let name = kind.trim().to_lowercase().replace([' ', '-'], "_");
        let name = match name.as_str() {
            "opened" => "open",
            "closed" => "close",
            name => name,
        };
        let Some(&(_, observation, hazard)) = KINDS.iter().find(|row| row.0 == name) else {
            bail!("\"{kind:.40}\" is not a kind. The kinds are {}", KINDS.map(|row| row.0).join(", "));
        };
        let celsius = (observation == Observation::Temperature).then(|| celsius(value)).transpose()?;
        Ok(Self { observation, hazard, celsius })
    }

    pub(crate) fn is_health(self) -> bool {
        matches!(self.observation, Observation::Offline | Observation::Online)
    }

    pub(crate) fn is_motion_or_door(self) -> bool {
        matches!(self.observation, Observation::Motion | Observation::Opened | Observation::Closed)
    }

    /// An alarm works wherever it is.
    pub(crate) fn needs_a_room(self) -> bool {
        !self.is_health() && !matches!(self.observation, Observation::Hazard | Observation::Clear)
    }

    pub(crate) fn report(self, device: &str, at: Timestamp) -> Report {
        let mut report = Report::new(device, self.observation, at);
        (report.hazard, report.celsius) = (self.hazard, self.celsius);
        report
    }
}
