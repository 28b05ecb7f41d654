//! Staying too long in one spot. She may be moving all the while, and unable to get up.

use std::collections::BTreeMap;

use dayrhythm::{Mat, Room};
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{night_stays, reason::Reason, silence::last_word, stillness::Concern};
use crate::{
    base::{Span, Timestamp},
    home::{
        Home,
        sensing::{kinds::SensorKind, scene::Scene},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spot {
    Bathroom,
    Bed,
    Chair,
    /// Any one room, once she has left her bed in the night.
    UpAtNight,
}

impl Spot {
    pub(super) fn of(mat: Mat) -> Self {
        if mat == Mat::Bed { Self::Bed } else { Self::Chair }
    }

    /// The shortest and the longest limit. Her own stays set it between them.
    fn bounds(self) -> (Duration, Duration) {
        match self {
            Self::Bathroom => (Duration::minutes(45), Duration::hours(2)),
            Self::Chair => (Duration::hours(10), Duration::hours(18)),
            Self::Bed => (Duration::hours(18), Duration::DAY),
            Self::UpAtNight => (Duration::minutes(45), Duration::hours(8)),
        }
    }
}

fn all(scene: &Scene) -> impl Iterator<Item = (Spot, Span)> {
    let span = |rest: &dayrhythm::Rest| Span {
        start: Timestamp::of(rest.start),
        end: rest.end.map_or(Span::OPEN, Timestamp::of),
    };
    let rests = scene.rests.iter().map(move |rest| (Spot::of(rest.mat), span(rest)));
    rests.chain(scene.stays.iter().map(|&stay| (Spot::Bathroom, stay)))
}

/// The longest of the stays that ended within a day, in minutes.
pub(in crate::home) fn longest(home: &Home, scene: &Scene, day: Span) -> BTreeMap<Spot, u16> {
    let mut longest = BTreeMap::<_, u16>::new();
    let at_night = night_stays::all(home, scene).into_iter().map(|stay| (Spot::UpAtNight, stay.span));
    for (spot, stay) in all(scene).chain(at_night).filter(|(_, stay)| day.contains(stay.end)) {
        let minutes = longest.entry(spot).or_default();
        *minutes = (*minutes).max(stay.length().min(Duration::DAY).whole_minutes() as u16);
    }
    longest
}

pub(super) fn limit(home: &Home, spot: Spot) -> Duration {
    let ordinary = home.days.past.iter().filter(|day| day.exception.is_none());
    let usual = ordinary.filter_map(|day| day.stays.get(&spot)).max().map_or(0, |&minutes| minutes.into());
    let (shortest, longest) = spot.bounds();
    (Duration::minutes(usual) * 1.25_f32).clamp(shortest, longest)
}

/// Whether she has been seen somewhere else since. A radar that loses her does not show that she has left.
pub(super) fn is_over(scene: &Scene, spot: Spot, since: Timestamp) -> bool {
    let stay = all(scene).find(|(its, stay)| *its == spot && stay.start == since);
    let Some((_, stay)) = stay.filter(|(_, stay)| stay.end != Span::OPEN) else { return false };
    let mut later = scene.activity.iter().rev().take_while(|signal| signal.at >= stay.end.instant());
    let room = match spot {
        Spot::Bathroom => Room::Bathroom,
        Spot::Bed | Spot::UpAtNight => Room::Bedroom,
        Spot::Chair => Room::Living,
    };
    later.any(|signal| signal.room != room)
}

pub(super) fn concern(home: &Home, scene: &Scene) -> Option<Concern> {
    let sees_bathroom = home.sensors.iter().any(|(id, sensor)| {
        sensor.kind == SensorKind::Radar && sensor.room() == Some(Room::Bathroom) && scene.is_working(id)
    });
    let open = all(scene).filter(|(spot, stay)| stay.end == Span::OPEN && (sees_bathroom || *spot != Spot::Bathroom));
    open.map(|(spot, stay)| for_stay(home, scene, spot, stay.start)).min_by_key(|concern| concern.at)
}

fn for_stay(home: &Home, scene: &Scene, spot: Spot, since: Timestamp) -> Concern {
    let watched_from = since.max(scene.watched_since(home, Span::OPEN));
    let mut at = watched_from + limit(home, spot);
    if let Some(word) = last_word(home).filter(|&word| word >= since) {
        // Each "fine" earns her as long again as she has been there, so a fan before a radar soon stops asking.
        at = at.max(word + limit(home, spot).max(word - since));
    }
    if spot != Spot::Bathroom {
        at = home.zone().outside(Some(home.profile.night()), at);
    }
    Concern { at, reasons: vec![Reason::LongStay { spot, since }] }
}
