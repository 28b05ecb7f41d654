//! Where sensors' reports come in.

use anyhow::Result;

use super::{Engine, claims, homes::Failure};
use crate::{
    base::{Error, HomeId},
    home::{
        people::rights::Actor,
        safety::{
            attention::{self, Cue},
            hazards::{self, Hazard},
        },
        sensing::{
            links::{self, Source},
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
    /// The home that an outside account reports to.
    pub async fn home_of(&self, source: Source, account: &str) -> Result<Option<HomeId>> {
        Ok(self.store().claimants(&claims::account(&self.0.seal, source, account)).await?.pop())
    }

    /// Every linked account of one source, with its home.
    pub async fn links(&self, source: Source) -> Result<Vec<(HomeId, String)>> {
        let (mut homes, mut links) = (self.store().claimants(&format!("{}/", source.name())).await?, Vec::new());
        homes.sort();
        homes.dedup();
        for home in homes {
            // A home that cannot be read is reported by the tick.
            let own = self.peek(home, |step| step.home().links.0.clone()).await.unwrap_or_default();
            links.extend(own.into_iter().filter(|link| link.source == source).map(|link| (home, link.account)));
        }
        Ok(links)
    }

    /// Ends a link that its service has ended.
    pub async fn unlink(&self, home: HomeId, source: Source, account: &str) -> Result<(), Error> {
        Ok(self
            .transact(home, |step, _| Ok(links::unlink(step, Actor::Porchlight, source, Some(account))))
            .await
            .map(drop)?)
    }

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
