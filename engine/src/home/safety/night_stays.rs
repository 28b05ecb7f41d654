//! Out of bed in the night, and keeping to one room. There may be no silence: someone on the floor can
//! still trip the sensor above them.

use dayrhythm::{Mat, Room};
use time::Duration;

use super::{
    reason::Reason,
    silence::last_word,
    stays::{self, Spot},
    stillness::Concern,
};
use crate::{
    base::{Span, Timestamp, WallTime, time::Hours},
    home::{Home, sensing::scene::Scene},
};

/// A room that she reaches this soon is where she got up to go.
const ON_HER_WAY: Duration = Duration::minutes(5);
/// Leaving her bed this close to her usual waking is getting up.
const EARLY_START: Duration = Duration::hours(2);

pub(super) struct NightStay {
    left_bed_at: Timestamp,
    room: Room,
    pub(super) span: Span,
}

/// When the night that is under way at `at` ends. `None` by day.
fn morning(home: &Home, at: Timestamp) -> Option<Timestamp> {
    let hours = home.days.rhythm.usual_hours(home.zone().rhythm_day(at));
    let night = Hours { start: WallTime::of(hours.bedtime), end: WallTime::of(hours.waking) };
    Some(home.zone().outside(Some(night), at)).filter(|&morning| morning - at > EARLY_START)
}

fn while_up(scene: &Scene, left_bed_at: Timestamp, back_at: Timestamp, morning: Timestamp) -> Vec<NightStay> {
    let from = |at: Timestamp| scene.activity.partition_point(|signal| signal.at < at.instant());
    let (mut stays, mut next) = (Vec::new(), from(left_bed_at));
    for run in scene.activity[next..from(back_at.min(morning)).max(next)].chunk_by(|one, other| one.room == other.room)
    {
        next += run.len();
        let came_at = Timestamp::of(run[0].at);
        let start = if came_at - left_bed_at <= ON_HER_WAY { left_bed_at } else { came_at };
        let moved_on_at = scene.activity[next..]
            .iter()
            .find(|signal| signal.room != run[0].room)
            .map(|signal| Timestamp::of(signal.at));
        let end = moved_on_at.unwrap_or(Span::OPEN).min(back_at);
        stays.push(NightStay { left_bed_at, room: run[0].room, span: Span { start, end } });
    }
    stays
}

pub(super) fn all(home: &Home, scene: &Scene) -> Vec<NightStay> {
    let mut stays = Vec::new();
    for (index, rest) in scene.rests.iter().enumerate().filter(|(_, rest)| rest.mat == Mat::Bed) {
        let Some(left) = rest.end.map(Timestamp::of) else { continue };
        let Some(morning) = morning(home, left) else { continue };
        let back_at = scene.rests.get(index + 1).map_or(Span::OPEN, |next| Timestamp::of(next.start));
        stays.extend(while_up(scene, left, back_at, morning));
    }
    stays
}

/// Whether she has rested, or been seen in another room, since she was asked.
pub(super) fn is_over(scene: &Scene, room: Room, asked_at: Timestamp) -> bool {
    let mut since = scene.activity.iter().rev().take_while(|signal| signal.at >= asked_at.instant());
    scene.rest().is_some() || since.any(|signal| signal.room != room)
}

pub(super) fn concern(home: &Home, scene: &Scene) -> Option<Concern> {
    if !scene.mats.contains(&Mat::Bed) || scene.rest().is_some() {
        return None;
    }
    let stay = all(home, scene).pop().filter(|stay| stay.span.end == Span::OPEN && !stay.room.is_outside_door())?;
    // With no movement there, the silence speaks for itself. Once she has said that she is fine, she is only awake.
    let has_stirred = scene.last_activity()? - stay.span.start > ON_HER_WAY;
    if !has_stirred
        || last_word(home) >= Some(stay.left_bed_at)
        || scene.watched_since(home, Span::OPEN) > stay.left_bed_at
    {
        return None;
    }
    let at = stay.span.start + stays::limit(home, Spot::UpAtNight);
    let reason = Reason::UpAtNight { since: stay.left_bed_at, room: stay.room };
    (at < morning(home, stay.left_bed_at)?).then(|| Concern { at, reasons: vec![reason] })
}
