//! Fetching calendars, when someone asks and again by themselves.

use anyhow::Result;

use super::{Engine, claims, homes::Failure};
use crate::{
    base::{Error, HomeId, Zone},
    home::{
        daily::agenda::{calendar::CalendarFile, subscriptions},
        people::rights::Actor,
    },
    present::wording::Voice,
};

/// A calendar, or a sentence that says why there is none.
type Read = Result<CalendarFile, String>;

impl Engine {
    pub(crate) async fn read_calendar(&self, text: Result<String, String>, zone: Zone) -> Result<Read, Error> {
        let (outside, now) = (self.outside()?, self.now());
        let reading = tokio::task::spawn_blocking(move || outside.read_calendar(&text?, &zone, now));
        Ok(reading.await.unwrap_or(Err("It could not be read.".into())))
    }

    pub(crate) async fn fetch_calendar(&self, address: &str, zone: Zone) -> Result<Read, Error> {
        self.read_calendar(self.outside()?.fetch_calendar(address).await, zone).await
    }

    /// Fetches the calendars whose turn has come. Call it every few minutes, on any number of nodes.
    #[doc(hidden)]
    pub async fn refresh_calendars(&self) -> Result<()> {
        for home in self.store().claimants(&claims::subscribed(&self.0.seal)).await? {
            if let Err(Error::Fault(fault)) = self.refresh_calendars_of(home).await {
                tracing::error!(%home, "its calendars were not fetched: {fault:#}");
            }
        }
        Ok(())
    }

    async fn refresh_calendars_of(&self, home: HomeId) -> Result<(), Error> {
        let (due, zone) =
            self.transact(home, |step, _| Ok((subscriptions::take_turn(step), step.home().zone().clone()))).await?;
        for (id, address) in due {
            let file = self.fetch_calendar(&address, zone.clone()).await?;
            let refreshed = self.transact(home, |step, _| {
                let file = file.as_ref().map_err(|cause| Failure::Refused(cause.clone()))?;
                subscriptions::refresh(step, id, file)
                    .map_err(|why| Failure::Refused(Voice::of(step, Actor::Operator).refusal(&why)))
            });
            match refreshed.await {
                Err(Failure::Refused(cause)) => {
                    let noted = self.transact(home, |step, _| {
                        subscriptions::fail(step, id, &cause);
                        Ok(())
                    });
                    noted.await?;
                }
                done => done?,
            }
        }
        Ok(())
    }
}
