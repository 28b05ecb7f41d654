//! Slow change, which a baseline would follow without remark.

use dayrhythm::{Marker, Rhythm};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use statrs::stats_tests::{
    Alternative,
    mannwhitneyu::{MannWhitneyUMethod, mannwhitneyu},
};
use time::{Date, Weekday};

use super::days::Event;
use crate::home::{Step, message::Topic, people::circle::MemberId};

const RECENT_DAYS: usize = 14;
/// Strict, because seven markers are tested every week.
const SIGNIFICANCE: f64 = 0.005;

/// A marker's mean over her last two weeks, against the weeks before. For going out, the measure
/// is the share of days on which she did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drift {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) marker: Marker,
    pub(crate) before: f32,
    pub(crate) lately: f32,
}

fn find(rhythm: &Rhythm, marker: Marker) -> Option<Drift> {
    let measure = |(_, value): (_, Option<i32>)| match marker {
        Marker::GoingOut => Some(f32::from(value.is_some())),
        _ => value.map(|value| value as f32),
    };
    let lately: Vec<f32> = rhythm.history(marker).take(RECENT_DAYS).filter_map(measure).collect();
    let earlier: Vec<f32> = rhythm.history(marker).skip(RECENT_DAYS).filter_map(measure).collect();
    if lately.len() < 10 || earlier.len() < RECENT_DAYS {
        return None;
    }
    let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
    let drift = Drift { marker, before: mean(&earlier), lately: mean(&lately) };
    let worth_saying = match marker {
        Marker::GoingOut => 0.25,
        Marker::NightTrips => 0.7,
        Marker::Activity => drift.before * 0.2,
        _ => 40.0,
    };
    let method = MannWhitneyUMethod::AsymptoticInclContinuityCorrection;
    let (_, chance) = mannwhitneyu(&lately, &earlier, method, Alternative::TwoSided).ok()?;
    (chance < SIGNIFICANCE && (drift.lately - drift.before).abs() >= worth_saying).then_some(drift)
}

/// After each Sunday. A drift is told once, when it first shows.
pub(super) fn report_weekly(step: &mut Step, closed: Date) {
    if closed.weekday() != Weekday::Sunday || !step.home().is_watched() {
        return;
    }
    let days = step.home().days.clone();
    let drifts: Vec<Drift> = Marker::ALL.iter().filter_map(|&marker| find(&days.rhythm, marker)).collect();
    let new: Vec<Drift> =
        drifts.iter().copied().filter(|d| days.drifts.iter().all(|old| old.marker != d.marker)).collect();
    if drifts != days.drifts {
        step.record(Event::Drifted(drifts));
    }
    if !new.is_empty() {
        step.tell_all([MemberId::RESIDENT].into_iter().chain(step.home().circle.family()), &Topic::Drift(new));
    }
}
