//! What an operator may know of the homes: whether each can do its job, and nothing of anyone's day.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Engine, homes::Failure};
use crate::{
    base::Error,
    home::{
        Step,
        people::{circle::MemberId, rights::Actor, ways::Ways},
        safety::progress,
    },
    present::{
        views::{TwoWay, two_way::two_way},
        wording::Voice,
    },
    service::backup::Loss,
};

/// The lists hold homes' ids.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Examination {
    pub homes: usize,
    pub unreadable: Vec<String>,
    /// No working sensor has a room.
    pub unwatched: Vec<String>,
    pub resident_unreachable: Vec<String>,
    pub circle_unreachable: Vec<String>,
    /// Each person who has no channel, by name and home.
    #[serde(default)]
    pub members_unreachable: Vec<String>,
    /// An open alert has got through to nobody.
    #[serde(default)]
    pub unheard: Vec<String>,
    /// She can be asked, and no answer could come back.
    #[serde(default)]
    pub resident_unheard: Vec<String>,
    /// Each person, after their home.
    #[serde(default)]
    pub people: Vec<(String, TwoWay)>,
    pub clock_behind_minutes: i64,
    /// While it is not believed.
    #[serde(default)]
    pub clock_ahead_minutes: i64,
    #[serde(default)]
    pub loss: Option<Loss>,
}

impl Examination {
    fn add(&mut self, id: &str, step: &Step, ways: &Ways) {
        let (home, scene) = (step.home(), step.scene());
        let is_watched = home.sensors.iter().any(|(id, sensor)| sensor.room().is_some() && scene.is_working(id));
        let can_ask = ways.can_tell(home, MemberId::RESIDENT);
        for (list, is_so) in [
            (&mut self.unwatched, !is_watched),
            (&mut self.resident_unreachable, !can_ask),
            (&mut self.resident_unheard, can_ask && !ways.can_hear(home, MemberId::RESIDENT)),
            (&mut self.circle_unreachable, !home.circle.ladder().any(|(member, _)| ways.can_tell(home, member))),
            (&mut self.unheard, progress::is_unheard(home)),
        ] {
            list.extend(is_so.then(|| id.to_owned()));
        }
        let named =
            home.circle.unreachable().into_iter().map(|member| format!("{} (home {id})", home.circle.name(member)));
        self.members_unreachable.extend(named);
        let people = two_way(&Voice::of(step, Actor::Operator), ways);
        self.people.extend(people.into_iter().map(|person| (id.to_owned(), person)));
    }
}

impl Engine {
    pub async fn count_homes(&self) -> Result<usize> {
        Ok(self.store().homes().await?.len())
    }

    #[doc(hidden)]
    pub async fn has_homes(&self) -> Result<bool> {
        // Every home has a deadline, if only for the end of its day.
        Ok(self.store().next_due().await?.is_some())
    }

    /// Reads every home.
    pub async fn examine(&self) -> Result<Examination> {
        let (mut found, services) = (Examination::default(), self.services().await?);
        let ahead = self.0.clock.doubt().map_or(0, |ahead| ahead.whole_minutes());
        (found.clock_behind_minutes, found.clock_ahead_minutes) = ((-ahead).max(0), ahead.max(0));
        found.loss = self.loss().await?;
        for id in self.store().homes().await? {
            match self.peek(id, |step| step.home().clone()).await {
                Ok(home) => {
                    if !self.0.clock.is_simulated() {
                        let behind = (home.as_of - self.now()).whole_minutes();
                        found.clock_behind_minutes = found.clock_behind_minutes.max(behind);
                    }
                    let ways = services.ways(&home);
                    found.add(&id.to_string(), &Step::new(home, self.now()), &ways);
                }
                Err(Failure::Gone) => continue,
                Err(failure) => {
                    tracing::error!(home = %id, "{}", Error::from(failure));
                    found.unreadable.push(id.to_string());
                }
            }
            found.homes += 1;
        }
        Ok(found)
    }
}
