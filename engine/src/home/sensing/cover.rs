//! Watching the watcher: saying so when the home, or one sensor, cannot be seen.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{scene::Scene, sensors::SensorId};
use crate::{
    base::Timestamp,
    home::{Duty, Home, Step, message::Topic, people::circle::MemberId, safety::hazards::Hazard},
};

/// Long enough for a router to restart unremarked.
const BLIND_FOR: Duration = Duration::minutes(15);
const OFFLINE_FOR: Duration = Duration::minutes(30);
/// No room is in motion for this long without a break.
const ON_FOR: Duration = Duration::hours(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Trouble {
    Offline,
    Silent,
    Stuck,
    LowBattery,
    /// It says so itself, and that is told as a hazard.
    Faulty,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    BlindnessTold,
    SightRestored,
    TroubleFound { sensor: SensorId, trouble: Trouble },
    TroubleOver { sensor: SensorId, trouble: Trouble },
}

/// What people have been told, so that they are told once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cover {
    pub(crate) blindness_told: bool,
    pub(crate) troubles: BTreeSet<(SensorId, Trouble)>,
}

impl Cover {
    pub(in crate::home) fn apply(&mut self, event: &Event) {
        match *event {
            Event::BlindnessTold => self.blindness_told = true,
            Event::SightRestored => self.blindness_told = false,
            Event::TroubleFound { sensor, trouble } => drop(self.troubles.insert((sensor, trouble))),
            Event::TroubleOver { sensor, trouble } => drop(self.troubles.remove(&(sensor, trouble))),
        }
    }
}

/// Those at hand or, if she has nobody yet, herself.
pub(super) fn minders(home: &Home, now: Timestamp) -> Vec<MemberId> {
    Some(home.at_hand(now)).filter(|members| !members.is_empty()).unwrap_or(vec![MemberId::RESIDENT])
}

/// She is told too, since she may hear which sensor it is and her family may not.
pub(crate) fn everyone_concerned(home: &Home, now: Timestamp) -> BTreeSet<MemberId> {
    minders(home, now).into_iter().chain([MemberId::RESIDENT]).collect()
}

pub(in crate::home) const BLINDNESS: Duty = Duty {
    due: |step| {
        let untold = step.home().is_watched() && !step.home().cover.blindness_told;
        step.scene().blind_since().filter(|_| untold).map(|since| since + BLIND_FOR)
    },
    act: |step| {
        let since = step.scene().blind_since().unwrap_or(step.now);
        step.record(Event::BlindnessTold);
        step.tell_all(minders(step.home(), step.now), &Topic::Blind { since });
    },
};

/// Each sensor's present troubles, with the time from which each is worth a notice.
fn troubles(home: &Home, scene: &Scene) -> Vec<(SensorId, Trouble, Timestamp)> {
    // Sensors come back from a power cut one by one, and each is given time to.
    let sighted_since = scene.blind.last().map(|blind| blind.end).unwrap_or_default();
    let mut found = Vec::new();
    for (id, sensor) in home.sensors.iter().filter(|(id, _)| !scene.condition(*id).removed) {
        let condition = scene.condition(id);
        let hub_offline = sensor.hub.and_then(|hub| scene.condition(hub).offline_since);
        let offline = condition.offline_since.or(hub_offline).filter(|_| sensor.is_relied_on());
        let has_battery_to_mind = sensor.is_relied_on() || !sensor.kind.is_spare();
        let each = [
            (Trouble::Offline, offline.map(|since| since.max(sighted_since) + OFFLINE_FOR)),
            (
                Trouble::Silent,
                scene
                    .silent_since(home, id)
                    .filter(|_| !home.cover.troubles.contains(&(id, Trouble::Offline)) && offline.is_none()),
            ),
            (Trouble::Stuck, condition.stuck_since.or(condition.on_since.map(|since| since + ON_FOR))),
            (Trouble::LowBattery, (sensor.battery_low && has_battery_to_mind).then_some(Timestamp::default())),
        ];
        found.extend(each.into_iter().filter_map(|(trouble, at)| Some((id, trouble, at?))));
    }
    found
}

/// The troubles that can be shown now. A sensor that has only just come on is not stuck yet.
pub(crate) fn present(home: &Home, scene: &Scene, now: Timestamp) -> Vec<(SensorId, Trouble)> {
    let found =
        troubles(home, scene).into_iter().filter(|&(_, trouble, from)| trouble != Trouble::Stuck || from <= now);
    let faults = home.hazards.sounding(now).filter(|&(_, hazard, _)| hazard == Hazard::Fault);
    faults
        .map(|(sensor, ..)| (sensor, Trouble::Faulty))
        .chain(found.map(|(sensor, trouble, _)| (sensor, trouble)))
        .collect()
}

fn untold(step: &Step) -> Vec<(SensorId, Trouble, Timestamp)> {
    let (home, scene) = (step.home(), step.scene());
    let mut found =
        if home.is_watched() && scene.blind_since().is_none() { troubles(home, &scene) } else { Vec::new() };
    found.retain(|&(sensor, trouble, _)| !home.cover.troubles.contains(&(sensor, trouble)));
    found
}

pub(in crate::home) const TROUBLE: Duty = Duty {
    due: |step| untold(step).into_iter().map(|(.., at)| at).min(),
    act: |step| {
        let (now, mut links_told) = (step.now, BTreeSet::new());
        for (sensor, trouble, _) in untold(step).into_iter().filter(|(.., at)| *at <= now) {
            step.record(Event::TroubleFound { sensor, trouble });
            // A link that is down is one piece of news, however many sensors come by it.
            let link = broken_link(step.home(), sensor).filter(|_| trouble == Trouble::Offline);
            if link.is_none_or(|link| links_told.insert(link)) {
                step.tell_all(everyone_concerned(step.home(), step.now), &Topic::SensorTrouble { sensor, trouble });
            }
        }
    },
};

fn broken_link(home: &Home, sensor: SensorId) -> Option<String> {
    let link = home.link_of(home.sensors.get(sensor)?)?;
    link.trouble().map(|_| link.source.hub(&link.account))
}

pub(in crate::home) fn note_recovery(step: &mut Step) {
    let cover = step.home().cover.clone();
    if cover.blindness_told && step.scene().blind_since().is_none() {
        step.record(Event::SightRestored);
        step.tell_all(minders(step.home(), step.now), &Topic::SeeingAgain);
    }
    if !cover.troubles.is_empty() {
        let present = troubles(step.home(), &step.scene());
        for &(sensor, trouble) in cover.troubles.iter().filter(|told| !present.iter().any(|p| (p.0, p.1) == **told)) {
            step.record(Event::TroubleOver { sensor, trouble });
        }
    }
}
