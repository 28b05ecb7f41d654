//! Where sensors' reports come in.

use anyhow::Result;

use super::{Engine, claims, homes::Failure};
use crate::{
    Error, HomeId, Report, SensorKind, Source,
    home::{sensors, signals},
};

/// What became of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intake {
    /// It is on disk.
    Stored,
    Duplicate,
    /// Its home is gone or being erased, or has as many sensors as it can.
    Ignored,
}

/// A sensor as its connector knows it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewSensor {
    pub device: String,
    pub kind: SensorKind,
    pub name: String,
    /// A room's name, if the connector can tell.
    pub room: Option<String>,
    pub simulated: bool,
}

impl NewSensor {
    pub fn new(device: impl Into<String>, kind: SensorKind, name: impl Into<String>) -> Self {
        Self { device: device.into(), kind, name: name.into(), room: None, simulated: false }
    }
}

impl Engine {
    /// The home that an outside account reports to.
    pub async fn home_of(&self, source: Source, account: &str) -> Result<Option<HomeId>> {
        Ok(self.store().claimants(&claims::account(&self.0.seal, source, account)).await?.pop())
    }

    /// Stores reports in one commit. If any is a duplicate, none is stored.
    pub async fn report(&self, home: HomeId, reports: &[Report]) -> Result<Intake> {
        let stored = self.transact(home, |step, extras| {
            extras.dedupe_keys = reports.iter().flat_map(|report| report.dedupe_keys.clone()).collect();
            let kept = reports.iter().filter(|report| signals::report(step, report)).count();
            signals::react(step);
            Ok(kept > 0)
        });
        match stored.await {
            Ok(true) => Ok(Intake::Stored),
            Ok(false) | Err(Failure::Gone) => Ok(Intake::Ignored),
            Err(Failure::Duplicate) => Ok(Intake::Duplicate),
            Err(failure) => Err(Error::from(failure).into()),
        }
    }

    /// Adds the sensors that the home does not have. What people have named or placed stays.
    pub async fn discover(&self, home: HomeId, found: &[NewSensor]) -> Result<(), Error> {
        let discovered = self.transact(home, |step, _| {
            found.iter().for_each(|sensor| sensors::discover(step, sensor));
            Ok(())
        });
        Ok(discovered.await?)
    }
}
