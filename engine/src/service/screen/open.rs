//! What a screen shows, and keeping that up to date while it is lit.

use std::time::Duration;

use super::{
    Screen,
    post::{self, Posted},
};
use crate::{
    base::Error,
    home::{Step, people::rights::Actor},
    present::{
        views::{self, Board},
        wording::Voice,
    },
    service::runtime::{Follower, Moment},
};

fn is_wanted(step: &Step, letter: &Posted) -> bool {
    letter.message.is_current(step.home(), step.now) && step.now < letter.expires
}

fn draw(step: &Step, posted: &[Posted]) -> Board {
    let wanted = posted.iter().filter(|one| is_wanted(step, one) && !one.is_put_away);
    let letters = wanted.map(|one| (&*one.id, &*one.text, &one.message));
    views::board::board(&Voice::of(step, Actor::RESIDENT), &step.scene(), letters)
}

/// A screen that is lit. It reads the store only when that has changed.
pub struct OpenScreen {
    screen: Screen,
    follower: Follower,
    /// `None` until it has first been drawn.
    posted: Option<Vec<Posted>>,
}

impl Screen {
    /// What to show now. Reading it delivers nothing.
    pub async fn board(&self) -> Result<Board, Error> {
        Ok(self.read().await?.0)
    }

    async fn read(&self) -> Result<(Board, Vec<Posted>), Error> {
        let posted = self.posted().await?;
        let over = |step: &Step| Vec::from_iter(posted.iter().filter(|one| !is_wanted(step, one)));
        let (board, over) = self.run(|step, _| Ok((draw(step, &posted), over(step)))).await?;
        for one in over {
            self.engine.drop_note(self.home, &post::name(&self.address, &one.id)).await?;
        }
        Ok((board, posted))
    }

    #[doc(hidden)]
    pub fn open(self) -> OpenScreen {
        OpenScreen { follower: self.engine.follower([self.home]), screen: self, posted: None }
    }
}

impl OpenScreen {
    /// The board, as soon as it may have changed, or none after `heartbeat`.
    pub async fn next(&mut self, heartbeat: Duration) -> Result<Option<Board>, Error> {
        let Screen { engine, home, .. } = &self.screen;
        let remembered = match &self.posted {
            Some(posted) => match self.follower.next(heartbeat).await {
                Moment::Heartbeat => return Ok(None),
                Moment::NewMinute => engine.recollect(*home, |step| draw(step, posted)).await,
                Moment::News => None,
            },
            None => None,
        };
        if remembered.is_some() {
            return Ok(remembered);
        }
        let (board, posted) = self.screen.read().await?;
        self.posted = Some(posted);
        Ok(Some(board))
    }
}
