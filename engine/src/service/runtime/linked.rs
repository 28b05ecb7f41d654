//! What a connector may know and say of its links.

use anyhow::Result;

use super::{Engine, claims};
use crate::{
    base::{Error, HomeId},
    home::{
        people::rights::Actor,
        sensing::{
            days,
            kinds::SensorKind,
            links::{self, Link, LinkState, Source},
            observation::Report,
        },
    },
    service::replay::Replay,
};

/// A sensor that has come by a link, and has not been removed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkedSensor {
    pub device: String,
    pub shows_her: bool,
    /// It would show her, if it had a room.
    pub needs_a_room: bool,
}

impl Engine {
    /// The home that an outside account reports to.
    pub async fn home_of(&self, source: Source, account: &str) -> Result<Option<HomeId>> {
        self.store().claimant(&claims::account(&self.0.seal, source, account)).await
    }

    /// Every linked account of one source, with its home.
    pub async fn links(&self, source: Source) -> Result<Vec<(HomeId, String)>> {
        Ok(self.whole_links(source).await?.into_iter().map(|(home, link)| (home, link.account)).collect())
    }

    #[doc(hidden)]
    pub async fn whole_links(&self, source: Source) -> Result<Vec<(HomeId, Link)>> {
        let (mut homes, mut links) = (self.store().claimants(&format!("{}/", source.name())).await?, Vec::new());
        homes.sort();
        homes.dedup();
        for home in homes {
            // A home that cannot be read is reported by the tick.
            let own = self.peek(home, |step| step.home().links.0.clone()).await.unwrap_or_default();
            links.extend(own.into_iter().filter(|link| link.source == source).map(|link| (home, link)));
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

    /// Says how a link stands, so that pages and notices can give the cause when its sensors go dark.
    #[doc(hidden)]
    pub async fn note_link(&self, home: HomeId, link: &Link, state: LinkState) -> Result<(), Error> {
        let noted = self.transact(home, |step, _| {
            links::note_state(step, link, state);
            Ok(())
        });
        Ok(noted.await?)
    }

    /// A link's sensors, and how it stands now.
    #[doc(hidden)]
    pub async fn linked(&self, home: HomeId, link: &Link) -> Result<(Vec<LinkedSensor>, Option<LinkState>), Error> {
        let listed = self.peek(home, |step| {
            let scene = step.scene();
            let sensors = step.home().devices_of(link, &scene).map(|sensor| LinkedSensor {
                device: sensor.device.clone(),
                shows_her: sensor.room().is_some(),
                needs_a_room: sensor.kind != SensorKind::Thermometer && sensor.is_unplaced(),
            });
            (sensors.collect(), step.home().links.0.iter().find(|own| own.is(link)).and_then(|own| own.state))
        });
        Ok(listed.await?)
    }

    /// Learns her days from what a link's sensors reported in the past, in order of time. It raises nothing.
    #[doc(hidden)]
    pub async fn recall(&self, home: HomeId, link: &Link, history: Vec<Report>) -> Result<(), Error> {
        let (present, now) = self.peek(home, |step| (step.home().clone(), step.now)).await?;
        let replay = tokio::task::spawn_blocking(move || Replay::of(&present, &history, now));
        let replay = replay.await.map_err(anyhow::Error::from)??;
        let learned = self.transact(home, |step, _| {
            let count = days::import(step, Actor::Porchlight, replay.days());
            step.record(links::Event::Recalled(link.bare(), count));
            Ok(())
        });
        Ok(learned.await?)
    }
}
