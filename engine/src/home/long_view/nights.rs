//! How often she was up in a night, and whether her last nights stand out from the weeks before.
//!
//! The night trips marker needs her bedtime and waking to be found, and many trips blur both: in real homes it can fall
//! as trips rise. So sudden change goes by a plainer count, within the hours that she usually sleeps.

use dayrhythm::{Marker, Room, Sight};
use time::{Date, Duration};

use super::{Finding, mean};
use crate::{
    base::{Span, Timestamp, WallTime},
    home::{Home, sensing::scene::Scene},
};

/// Of her usual night, at each end.
const MARGIN: Duration = Duration::HOUR;
/// Movement closer than this is one time up.
const APART_MINUTES: i32 = 15;

const NIGHTS: usize = 3;
const USUAL_NIGHTS: usize = 28;
const FEWEST_USUAL_NIGHTS: usize = 7;
/// Her last nights' mean must be up by this many, by this factor, and by this many standard errors.
const MORE: f32 = 0.9;
const FACTOR: f32 = 1.9;
const ERRORS: f32 = 2.0;

/// In the night before `date`. `None` if the sensors could not have shown it.
pub(in crate::home) fn times_up(home: &Home, scene: &Scene, date: Date) -> Option<u8> {
    let zone = home.zone();
    let bedtime = zone.next(zone.at(date.previous_day()?, WallTime::new(12, 0)), home.profile.bedtime);
    let night = Span { start: bedtime + MARGIN, end: zone.next(bedtime, home.profile.waking) - MARGIN };
    let is_seen = scene.sight == Sight::Motion && !scene.unseen_since(night.start).contains(&Room::Bathroom);
    let up = scene.activity.iter().filter(|one| one.room != Room::Bedroom && night.contains(Timestamp::of(one.at)));
    let up: Vec<_> = up.collect();
    let count = up.chunk_by(|one, next| next.at.minutes_since(one.at) < APART_MINUTES).count();
    (is_seen && scene.watched_since(home, night.end) <= night.start).then_some(count as u8)
}

/// Her nights before last night, newest first: how many days ago, and how often she was up. Where only a bed mat
/// shows that, and on days that format 1 stored, the marker stands in.
fn earlier(home: &Home, today: Date) -> impl Iterator<Item = (i64, f32)> {
    let days = home.days_here().rev().map(move |(date, day)| ((today - date).whole_days(), day));
    let counted =
        days.filter_map(|(age, day)| Some((age, day.times_up.map(f32::from).or(day.measure(Marker::NightTrips))?)));
    counted.filter(|(age, _)| *age > 0)
}

pub(super) fn more_trips(home: &Home, today: Date, last_night: Option<f32>) -> Option<Finding> {
    let (recent, usual): (Vec<_>, Vec<_>) =
        earlier(home, today).take(NIGHTS - 1 + USUAL_NIGHTS).partition(|(age, _)| *age < NIGHTS as i64);
    let recent: Vec<_> = recent.into_iter().map(|(_, trips)| trips).chain(last_night).collect();
    let usual = || usual.iter().map(|(_, trips)| *trips);
    let (before, lately) = (mean(usual())?, mean(recent.iter().copied())?);
    let error = (mean(usual().map(|trips| (trips - before).powi(2)))? / recent.len() as f32).sqrt();
    let least = (before * FACTOR).max(before + MORE).max(before + ERRORS * error);
    // One bad night is no change.
    let is_lasting = recent.iter().filter(|&&trips| trips > before + 0.5).count() >= 2;
    let is_found = usual().count() >= FEWEST_USUAL_NIGHTS && is_lasting && lately >= least;
    is_found.then_some(Finding::NightTrips { nights: recent.len() as u8, lately, before })
}
