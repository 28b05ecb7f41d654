//! The limits that a mat makes possible: longer on it, and shorter off it.

use super::{
    features::Context,
    limit::{HOUR, NEVER},
};
use crate::{
    ClockTime, Limit, Marker, Mat, RestLimit, RestRule, Rests, Rhythm, Room, Rule, Sensitivity, Sight, View, is_outing,
    time::next_showing,
};

/// From leaving her bed at night.
const OUT_OF_BED: i32 = 45;
/// If she has pottered about since, she is given at least this from her last movement.
const AFTER_POTTERING: i32 = 30;
/// A faded count under this means once at most, lately.
const SELDOM: f32 = 1.5;
const STILL_BY_DAY: i32 = HOUR;
/// A rest by day is never questioned sooner.
const SHORTEST_REST: i32 = 4 * HOUR;
const LONGEST_REST: i32 = 12 * HOUR;
const LONGEST_NIGHT: i32 = 16 * HOUR;
/// Past her usual waking.
const LIE_IN: i32 = 150;
/// A rest that begins this long before her bedtime may last the night.
const EARLY_NIGHT: i32 = 2 * HOUR;
const LATEST_RISING: ClockTime = ClockTime::new(14, 30);

fn indoors() -> impl Iterator<Item = Room> {
    // One room of each place that `Habits` tells apart.
    [Room::Bedroom, Room::Bathroom, Room::Kitchen, Room::Living, Room::Hall].into_iter()
}

impl Rests {
    /// How long the silence after the view's last signal may last, given what `rhythm` has learned without the mats.
    pub fn limit(&self, rhythm: &Rhythm, view: &View, sensitivity: Sensitivity) -> Option<RestLimit> {
        let usual = rhythm.limit(view, sensitivity)?;
        let context = Context::new(rhythm, view);
        if let Some(rest) = view.rest() {
            let minutes = self.on_mat(rest.mat, &context, view).max(usual.minutes.min(LONGEST_NIGHT));
            return Some(RestLimit::new(Limit { minutes, rule: Rule::Stillness, ..usual }, RestRule::On(rest.mat)));
        }
        if view.mats.is_empty() || is_outing(view.signals) {
            return Some(RestLimit { limit: usual, rule: None });
        }
        let learned = self.learned(usual, &context, view, sensitivity);
        let fixed = self.out_of_bed(&context, view).or_else(|| self.still_by_day(rhythm, &context, view));
        Some(match fixed.filter(|&(minutes, _)| minutes <= learned.limit.minutes && usual.rule != Rule::NightDoor) {
            Some((minutes, rule)) => RestLimit::new(Limit { minutes, rule: Rule::Stillness, ..usual }, rule),
            None => learned,
        })
    }

    fn on_mat(&self, mat: Mat, context: &Context, view: &View) -> i32 {
        let (hours, since) = (context.hours, context.last.at);
        let until = |time| next_showing(view.zone, since, time).minutes_since(since);
        let early = if mat == Mat::Bed { 2 * EARLY_NIGHT } else { EARLY_NIGHT };
        let by_day = (self.longest_stillness(mat) * 3 / 2).clamp(SHORTEST_REST, LONGEST_REST);
        if !context.time.is_between(hours.bedtime.plus(-early), hours.waking.plus(-HOUR)) {
            return by_day;
        }
        let latest = self.off.history(Marker::Waking).filter_map(|(_, time)| time).max().map(ClockTime);
        let lie_in = latest.map_or(0, |latest| latest.min(LATEST_RISING).0 + 30 - hours.waking.0).max(LIE_IN);
        (until(hours.waking) + lie_in).min(LONGEST_NIGHT)
    }

    /// With one mat alone, only the hours and rooms that it speaks for gain by it.
    fn learned(&self, usual: Limit, context: &Context, view: &View, sensitivity: Sensitivity) -> RestLimit {
        let (bed, chair) = (view.mats.contains(&Mat::Bed), view.mats.contains(&Mat::Chair));
        let (bedtime, waking) = (context.hours.bedtime, context.hours.waking);
        let by_night = bed && context.time.is_between(bedtime, waking) && !context.room.is_daytime();
        let by_day =
            chair && context.time.is_between(waking, bedtime.plus(-2 * EARLY_NIGHT)) && context.room != Room::Bedroom;
        let applies = (bed && chair || by_night || by_day) && view.sight == Sight::Motion && !self.off.is_learning();
        match applies.then(|| self.off.limit(view, sensitivity)).flatten() {
            Some(limit) if bed && chair || limit.minutes < usual.minutes => RestLimit::new(limit, RestRule::Off),
            _ => RestLimit { limit: usual, rule: None },
        }
    }

    /// She left her bed in the night, and it is not her way to stay still elsewhere then.
    fn out_of_bed(&self, context: &Context, view: &View) -> Option<(i32, RestRule)> {
        let (bedtime, waking) = (context.hours.bedtime, context.hours.waking);
        let left = view.rests.last().filter(|rest| rest.mat == Mat::Bed && view.mats.contains(&Mat::Bed))?.end?;
        let up_for = context.last.at.minutes_since(left);
        let end = waking.plus(-HOUR);
        let is_night = |time: ClockTime| time.is_between(bedtime, end);
        if !is_night(context.time) || !is_night(context.time.plus(-up_for)) || !(0..=8 * HOUR).contains(&up_for) {
            return None;
        }
        let long: f32 = indoors().map(|room| self.off.habits.outlasting(room, bedtime, end, OUT_OF_BED).1).sum();
        let minutes = if up_for < OUT_OF_BED { (OUT_OF_BED - up_for).max(AFTER_POTTERING) } else { OUT_OF_BED };
        (long < SELDOM).then_some((minutes, RestRule::OutOfBed))
    }

    /// She is off her chair, and is never still for long in that room by day.
    fn still_by_day(&self, rhythm: &Rhythm, context: &Context, view: &View) -> Option<(i32, RestRule)> {
        let known = if self.off.is_learning() { rhythm } else { &self.off };
        let (start, end) = (context.hours.waking, context.hours.bedtime.plus(-HOUR));
        let is_seen = view.sight == Sight::Motion && view.unseen.is_empty() && !context.room.is_outside_door();
        let could_be_resting =
            !view.mats.contains(&Mat::Chair) || context.room == Room::Bedroom && !view.mats.contains(&Mat::Bed);
        if !is_seen || could_be_resting || known.is_learning() || !context.time.is_between(start, end) {
            return None;
        }
        let (_, long) = known.habits.outlasting(context.room, start, end, STILL_BY_DAY);
        (long < NEVER && known.nuisance() < 0.8).then_some((STILL_BY_DAY, RestRule::Off))
    }
}
