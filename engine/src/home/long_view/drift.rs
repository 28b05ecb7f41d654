//! Slow change, against a baseline that stays put. What is learned for the watch would follow it without remark.

use dayrhythm::Marker;
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};
use statrs::stats_tests::{
    Alternative,
    mannwhitneyu::{MannWhitneyUMethod, mannwhitneyu},
};
use time::{Date, Duration, Weekday};

use super::{Event, Finding, mean};
use crate::home::{Home, Step, message::Topic, people::circle::MemberId, sensing::days};

const RECENT_DAYS: usize = 14;
const FEWEST_DAYS: usize = 10;
/// Days from before a long absence are not how she is lately.
const LATELY: Duration = Duration::days(28);
/// A marker that goes on moving is told of no oftener.
const BETWEEN_NOTICES: Duration = Duration::days(28);
/// A drift that had gone, and comes back after this, is news again.
const FORGOTTEN_AFTER: Duration = Duration::days(180);
/// Strict, because seven markers are tested every week.
const SIGNIFICANCE: f64 = 0.005;

/// A marker's mean over her last weeks, against her baseline. For going out, the measure
/// is the share of days on which she did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Drift {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) marker: Marker,
    pub(crate) before: f32,
    pub(crate) lately: f32,
}

impl Drift {
    fn size(self) -> f32 {
        (self.lately - self.before).abs()
    }

    fn worth_saying(self) -> f32 {
        match self.marker {
            Marker::GoingOut => 0.25,
            Marker::NightTrips => 0.7,
            Marker::Activity => self.before * 0.2,
            _ => 40.0,
        }
    }
}

/// With too few recent days to judge by, what was last found stands.
fn find(home: &Home, baseline: &[Date], closed: Date, marker: Marker) -> Option<Drift> {
    // A day says only yes or no of going out, so that needs twice as many.
    let stretch: u8 = if marker == Marker::GoingOut { 2 } else { 1 };
    let is_recent = |date: Date| Some(&date) > baseline.last() && closed - date < LATELY * stretch;
    let recent =
        home.days_here().rev().take_while(|(date, _)| is_recent(*date)).take(RECENT_DAYS * usize::from(stretch));
    let lately: Vec<f32> = recent.filter_map(|(_, day)| day.measure(marker)).collect();
    let earlier: Vec<f32> = baseline.iter().filter_map(|date| home.long_view.days.get(date)?.measure(marker)).collect();
    if lately.len().min(earlier.len()) < FEWEST_DAYS {
        return home.days.drifts.iter().copied().find(|old| old.marker == marker);
    }
    let drift = Drift { marker, before: mean(earlier.iter().copied())?, lately: mean(lately.iter().copied())? };
    let method = MannWhitneyUMethod::AsymptoticInclContinuityCorrection;
    let (_, chance) = mannwhitneyu(&lately, &earlier, method, Alternative::TwoSided).ok()?;
    (chance < SIGNIFICANCE && drift.size() >= drift.worth_saying()).then_some(drift)
}

/// A drift is told when it first shows, and again once it has gone as far again as is worth saying.
fn is_news(step: &Step, drift: Drift) -> bool {
    let home = step.home();
    let here = home.long_view.told.iter().rev().take_while(|(at, _)| Some(*at) > home.whereabouts.moved_at);
    let mut told = here.filter_map(|&(at, finding)| match finding {
        Finding::Slow(old) if old.marker == drift.marker => Some((step.now - at, old)),
        _ => None,
    });
    let had_gone = home.days.drifts.iter().all(|old| old.marker != drift.marker);
    let Some((age, old)) = told.next() else { return had_gone };
    let has_grown = (drift.lately - old.lately).abs() >= drift.worth_saying() && drift.size() > old.size();
    age >= BETWEEN_NOTICES && has_grown || age >= FORGOTTEN_AFTER && had_gone
}

/// After each Sunday.
pub(in crate::home) fn report_weekly(step: &mut Step, closed: Date) {
    let home = step.home();
    if closed.weekday() != Weekday::Sunday || !home.notices_change(step.now) {
        return;
    }
    let baseline = home.baseline();
    let drifts: Vec<Drift> = Marker::ALL.iter().filter_map(|&marker| find(home, &baseline, closed, marker)).collect();
    let new: Vec<Drift> = drifts.iter().copied().filter(|&drift| is_news(step, drift)).collect();
    if drifts != home.days.drifts {
        step.record(days::Event::Drifted(drifts));
    }
    new.iter().for_each(|&drift| step.record(Event::Found(Finding::Slow(drift))));
    if !new.is_empty() {
        step.tell_all([MemberId::RESIDENT].into_iter().chain(step.home().circle.family()), &Topic::Drift(new));
    }
}
