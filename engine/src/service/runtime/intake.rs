//! Where sensors' reports come in.

use anyhow::Result;

use super::{Engine, homes::Failure};
use crate::{
    base::{Error, HomeId},
    home::{
        safety::{
            attention::{self, Cue},
            hazards::{self, Hazard},
        },
        sensing::{
            observation::Report,
            reports,
            sensors::{self, NewSensor},
        },
    },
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

impl Intake {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stored => "stored",
            Self::Duplicate => "duplicate",
            Self::Ignored => "ignored",
        }
    }
}

impl Engine {
    /// Tells her and her family of trouble with the house. It is a duplicate if they have just been told.
    pub async fn warn(&self, home: HomeId, device: &str, hazard: Hazard) -> Result<Intake> {
        match self.transact(home, |step, _| Ok(hazards::warn(step, device, hazard))).await {
            Ok(is_news) => Ok(if is_news { Intake::Stored } else { Intake::Duplicate }),
            Err(Failure::Gone) => Ok(Intake::Ignored),
            Err(failure) => Err(Error::from(failure).into()),
        }
    }

    /// Stores reports in one commit. If any is a duplicate, none is stored.
    pub async fn report(&self, home: HomeId, reports: &[Report]) -> Result<Intake> {
        let stored = self.transact(home, |step, extras| {
            extras.dedupe_keys = reports.iter().flat_map(|report| report.dedupe_keys.clone()).collect();
            let kept = reports.iter().filter(|report| reports::report(step, report)).count();
            reports::react(step);
            Ok(kept > 0)
        });
        match stored.await {
            Ok(true) => Ok(Intake::Stored),
            Ok(false) | Err(Failure::Gone) => Ok(Intake::Ignored),
            Err(Failure::Duplicate) => Ok(Intake::Duplicate),
            Err(failure) => Err(Error::from(failure).into()),
        }
    }

    /// The lamps and chimes that should be drawing her attention now.
    #[doc(hidden)]
    pub async fn cue(&self, home: HomeId) -> Result<Option<Cue>, Error> {
        Ok(self.peek(home, attention::cue).await?)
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
