//! What an operator may know of the homes: whether each can do its job, and nothing of anyone's day.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Engine, homes::Failure};
use crate::{Error, home::circle::MemberId};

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
    pub clock_behind_minutes: i64,
}

impl Engine {
    pub async fn count_homes(&self) -> Result<usize> {
        Ok(self.store().homes().await?.len())
    }

    /// Reads every home.
    pub async fn examine(&self) -> Result<Examination> {
        let mut found = Examination::default();
        for id in self.store().homes().await? {
            let looked = self.peek(id, |step| {
                let (home, scene) = (step.home(), step.scene());
                let is_watched =
                    home.sensors.iter().any(|(id, sensor)| sensor.room().is_some() && scene.is_working(id));
                let reachable: Vec<_> = home
                    .circle
                    .everyone()
                    .filter(|(_, member)| !member.channels.is_empty())
                    .map(|(id, _)| id)
                    .collect();
                (
                    [
                        is_watched,
                        reachable.contains(&MemberId::RESIDENT),
                        reachable.iter().any(|id| *id != MemberId::RESIDENT),
                    ],
                    home.as_of,
                )
            });
            match looked.await {
                Ok((able, as_of)) => {
                    let lists = [&mut found.unwatched, &mut found.resident_unreachable, &mut found.circle_unreachable];
                    lists
                        .into_iter()
                        .zip(able)
                        .filter(|(_, is_able)| !is_able)
                        .for_each(|(list, _)| list.push(id.to_string()));
                    if !self.0.clock.is_simulated() {
                        found.clock_behind_minutes =
                            found.clock_behind_minutes.max((as_of - self.now()).whole_minutes());
                    }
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
