//! The courier for kitchen screens. A letter is left in the store, since the screen may be
//! connected to another node, and is delivered once the screen says that it has shown it.

use std::{sync::Weak, time::Duration};

use anyhow::{Context, Result};
use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use super::Screen;
use crate::{
    base::Timestamp,
    home::{message::Message, people::channel::Channel},
    service::{
        outbox::{Courier, Letter, Outcome},
        runtime::{Engine, Inner, Moment},
    },
};

/// A screen that is lit answers within this time. One that does not has until the letter is followed up.
const PATIENCE: Duration = Duration::from_millis(2400);

/// This is a stored format.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Posted {
    pub(super) id: String,
    pub(super) message: Message,
    pub(super) text: String,
    pub(super) expires: Timestamp,
    pub(super) is_shown: bool,
    pub(super) is_put_away: bool,
}

pub(super) fn name(address: &str, letter: &str) -> String {
    format!("screen/{address}/{letter}")
}

impl Screen {
    pub(super) async fn posted(&self) -> Result<Vec<Posted>> {
        self.engine.notes(self.home, &name(&self.address, "")).await
    }

    pub(super) async fn keep(&self, posted: &Posted) -> Result<()> {
        self.engine.keep_note(self.home, &name(&self.address, &posted.id), posted).await?;
        self.engine.spread(self.home);
        Ok(())
    }
}

pub(crate) struct Post(pub(crate) Weak<Inner>);

impl Post {
    /// A receipt is the home, the screen and the letter.
    fn open<'a>(&self, receipt: &'a str) -> Result<(Screen, &'a str)> {
        let [home, address, letter] = receipt.split(' ').collect::<Vec<_>>()[..] else {
            anyhow::bail!("not a receipt")
        };
        let engine = Engine(self.0.upgrade().context("the engine has stopped")?);
        Ok((Screen { engine, home: home.parse()?, address: address.into() }, letter))
    }

    async fn is_shown(&self, receipt: &str) -> Result<bool> {
        let (screen, letter) = self.open(receipt)?;
        // A letter that has gone was no longer wanted.
        Ok(screen.posted().await?.iter().all(|one| one.id != letter || one.is_shown))
    }

    async fn leave(&self, letter: &Letter) -> Result<Outcome> {
        let receipt = format!("{} {} {}", letter.home, letter.channel.address, letter.id);
        let (id, message, text) = (letter.id.clone(), letter.message.clone(), letter.text.clone());
        let (screen, expires) = (self.open(&receipt)?.0, letter.at + message.lifetime());
        // A screen that is off prunes nothing itself.
        for old in screen.posted().await?.iter().filter(|old| old.expires <= letter.at) {
            screen.engine.drop_note(screen.home, &name(&screen.address, &old.id)).await?;
        }
        let follower = screen.engine.follower([screen.home]);
        screen.keep(&Posted { id, message, text, expires, is_shown: false, is_put_away: false }).await?;
        let shown = async {
            while follower.next(PATIENCE).await != Moment::News || !self.is_shown(&receipt).await? {}
            Ok(Outcome::Delivered)
        };
        let outcome = tokio::time::timeout(PATIENCE, shown).await;
        outcome.unwrap_or(Ok(Outcome::Pending { receipt }))
    }
}

fn retry(fault: anyhow::Error) -> Outcome {
    Outcome::Retry { cause: format!("{fault:#}"), after: None }
}

#[async_trait]
impl Courier for Post {
    fn admit(&self, _: Channel) -> Result<Channel, String> {
        Err("A kitchen screen is added by pairing it.".into())
    }

    async fn send(&self, letter: &Letter) -> Outcome {
        self.leave(letter).await.unwrap_or_else(retry)
    }

    async fn follow(&self, receipt: &str) -> Outcome {
        let outcome = |is_shown| {
            if is_shown { Outcome::Delivered } else { Outcome::Failed { cause: "the screen did not show it".into() } }
        };
        self.is_shown(receipt).await.map_or_else(retry, outcome)
    }
}
