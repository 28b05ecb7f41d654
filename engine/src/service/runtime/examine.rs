//! What an operator may know of the homes: whether each can do its job, and nothing of anyone's day.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Engine, homes::Failure};
use crate::{
    base::Error,
    home::{
        Step,
        people::circle::MemberId,
        safety::{ladder, progress},
    },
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
    pub clock_behind_minutes: i64,
}

impl Examination {
    fn add(&mut self, id: &str, step: &Step) {
        let (home, scene) = (step.home(), step.scene());
        let is_watched = home.sensors.iter().any(|(id, sensor)| sensor.room().is_some() && scene.is_working(id));
        for (list, is_so) in [
            (&mut self.unwatched, !is_watched),
            (&mut self.resident_unreachable, home.channels_of(MemberId::RESIDENT).is_empty()),
            (&mut self.circle_unreachable, ladder::reachable(home).next().is_none()),
            (&mut self.unheard, progress::is_unheard(home)),
        ] {
            list.extend(is_so.then(|| id.to_owned()));
        }
        let named =
            home.circle.unreachable().into_iter().map(|member| format!("{} (home {id})", home.circle.name(member)));
        self.members_unreachable.extend(named);
    }
}

impl Engine {
    pub async fn count_homes(&self) -> Result<usize> {
        Ok(self.store().homes().await?.len())
    }

    /// Reads every home.
    pub async fn examine(&self) -> Result<Examination> {
        let mut found = Examination::default();
        for id in self.store().homes().await? {
            match self.peek(id, |step| step.home().clone()).await {
                Ok(home) => {
                    if !self.0.clock.is_simulated() {
                        let behind = (home.as_of - self.now()).whole_minutes();
                        found.clock_behind_minutes = found.clock_behind_minutes.max(behind);
                    }
                    found.add(&id.to_string(), &Step::new(home, self.now()));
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
