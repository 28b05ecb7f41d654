//! What a sensor reports about the house, and not about her. Each is a plain notice: Porchlight is no alarm system.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::incident::{self, Move, Trigger};
use crate::{
    base::Timestamp,
    home::{
        Step,
        message::Topic,
        sensing::{
            cover,
            sensors::{self, SensorId, SensorKind},
        },
    },
};

/// The same trouble from the same sensor is not told again within this long.
const TOLD_FOR: Duration = Duration::hours(6);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hazard {
    Tamper,
    Flood,
    Freeze,
    Temperature,
    CarbonMonoxide,
    /// The plan that lets the sensor report has ended.
    Subscription,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Told { sensor: SensorId, hazard: Hazard },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hazards(BTreeMap<(SensorId, Hazard), Timestamp>);

impl Hazards {
    pub(crate) fn recent(&self, now: Timestamp) -> impl Iterator<Item = (SensorId, Hazard, Timestamp)> {
        self.0.iter().filter(move |(_, at)| now - **at < TOLD_FOR).map(|(&(sensor, hazard), &at)| (sensor, hazard, at))
    }

    pub(in crate::home) fn apply(&mut self, &Event::Told { sensor, hazard }: &Event, at: Timestamp) {
        self.0.insert((sensor, hazard), at);
    }
}

/// `false` if there was nothing to tell.
pub(crate) fn warn(step: &mut Step, device: &str, hazard: Hazard) -> bool {
    if step.home().erasure.has_stopped_care() {
        return false;
    }
    let Some(sensor) = sensors::find_or_add(step, device, SensorKind::Unknown) else { return false };
    let is_news = step.home().hazards.0.get(&(sensor, hazard)).is_none_or(|told| (step.now - *told).abs() >= TOLD_FOR);
    if is_news && incident::decide(step, Trigger::Hazard) == Move::Tell {
        step.record(Event::Told { sensor, hazard });
        step.tell_all(cover::everyone_concerned(step.home()), &Topic::Hazard { sensor, hazard });
    }
    is_news
}
