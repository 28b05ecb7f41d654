//! How today differs from her usual day.

use crate::{Baseline, ClockTime, Date, Day, Instant, Marker, Rhythm, Room, Sight, View, marker::Reader};

/// Spreads from the median at which a marker is worth noting.
const NOTED: f32 = 3.0;
/// Spreads from the median at which it is concerning, if its cap allows.
const CONCERNING: f32 = 4.5;
/// She is never asked about keeping to bed before the first time, nor later than the second.
const KEPT_TO_BED: (ClockTime, ClockTime) = (ClockTime::new(10, 30), ClockTime::new(14, 30));

/// How much a deviation matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Shown to those who look; nobody is disturbed.
    WorthNoting,
    /// A reason to ask her.
    Concerning,
}

/// What a marker showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seen {
    /// This value, in the marker's unit.
    Value(i32),
    /// Nothing yet, at this time.
    NotBy(ClockTime),
}

/// A marker outside its usual range. `Display` explains it in English.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Deviation {
    /// Which marker.
    pub marker: Marker,
    /// What was seen.
    pub seen: Seen,
    /// What is usual.
    pub usual: Baseline,
    /// How much it matters.
    pub severity: Severity,
}

impl Rhythm {
    /// The markers of the day in progress that are already outside their usual range.
    pub fn deviations(&self, view: &View, now: Instant) -> Vec<Deviation> {
        let (date, time) = view.zone.locate(now);
        let reader = Reader::new(view, date, now);
        let kept_to_bed = self.kept_to_bed_at(view, now).is_some_and(|at| at <= now);
        // What she did while nobody watched is unknown, not late.
        let seen_all_day = view.watched_since <= view.zone.instant(date, ClockTime::DAY_START);
        let deviation = |marker: Marker| {
            if marker.is_suspended(view) || !seen_all_day {
                return None;
            }
            let seen = match (marker, reader.read(marker)) {
                // Neither is known until the day is over.
                (Marker::LastMovement | Marker::Activity, _) => return None,
                (_, Some(value)) => Seen::Value(value),
                (_, None) if marker.is_time() => Seen::NotBy(time),
                (_, None) => return None,
            };
            self.compare(marker, date, seen, kept_to_bed)
        };
        Marker::ALL.iter().copied().filter_map(deviation).collect()
    }

    /// The markers of a finished day that were outside their usual range.
    pub fn deviations_of(&self, day: &Day) -> Vec<Deviation> {
        let compare = |(&marker, &value)| self.compare(marker, day.date, Seen::Value(value), false);
        day.markers.iter().filter_map(compare).collect()
    }

    fn compare(&self, marker: Marker, date: Date, seen: Seen, kept_to_bed: bool) -> Option<Deviation> {
        let usual = self.baseline(marker, date)?;
        let distance = match (seen, marker) {
            (Seen::NotBy(time), _) => usual.distance(time.0),
            // A quiet night or a short rest is no news.
            (Seen::Value(value), Marker::NightTrips | Marker::LongestStillness) => usual.distance(value),
            (Seen::Value(value), _) => usual.distance(value).abs(),
        };
        let severity = if kept_to_bed { marker.cap() } else { Severity::WorthNoting };
        (distance >= NOTED).then_some(Deviation { marker, seen, usual, severity })
    }

    /// When to ask, if she goes on moving only between bedroom, hall and bathroom on the day that
    /// holds `now`. Silence cannot find such a day. `None` once she is up and about, before she
    /// has stirred, and where the sensors could have missed her.
    pub fn kept_to_bed_at(&self, view: &View, now: Instant) -> Option<Instant> {
        let (date, _) = view.zone.locate(now);
        let at = |time| view.zone.instant(date, time);
        let morning = view.between(at(ClockTime::new(6, 0)), Instant(now.0 + 1));
        let could_miss_her = view.sight != Sight::Motion
            || view.unseen.iter().any(|room| room.is_daytime() && *room != Room::BackDoor)
            || view.watched_since > at(ClockTime::new(6, 0));
        if could_miss_her || morning.is_empty() || morning.iter().any(|s| s.room.is_daytime()) {
            return None;
        }
        let usual = self.usually_up_and_about(date)?;
        let late = ClockTime((usual.median + CONCERNING * usual.spread) as i32);
        let after_her_latest = self.latest_up_and_about().map_or(late, |latest| latest.plus(30));
        let time = late.max(after_her_latest).clamp(KEPT_TO_BED.0, KEPT_TO_BED.1);
        Some(at(time.max(ClockTime((usual.median + 2.0 * usual.spread) as i32))))
    }
}
