//! The geometry of the charts. Positions are percentages, so that a chart stretches and its words do not.

use porchlight_engine::views::{Day, Marker};

/// Her day runs from 04:00 to 04:00.
const FIRST_HOUR: usize = 4;
pub(super) const TICKS: [&str; 4] = ["06:00", "12:00", "18:00", "00:00"];

pub(super) struct Hour {
    pub(super) x: String,
    /// From 0 to 100, against the busiest hour.
    pub(super) share: u8,
    /// `busy`, `still`, `paused`, `unwatched` or `ahead`.
    pub(super) class: &'static str,
}

fn hours_into_day(time: &str) -> f64 {
    let (hour, minute) = crate::words::hour_and_minute(time);
    f64::from(hour + 24 - FIRST_HOUR as u8) % 24.0 + f64::from(minute) / 60.0
}

/// Where a time of day lies.
pub(super) fn across(time: &str) -> String {
    format!("{:.2}%", hours_into_day(time) / 0.24)
}

/// The hours of one of `days`, of which the first is today.
pub(super) fn hours(days: &[Day], day: &Day, now: &str) -> Vec<Hour> {
    let busiest = days.iter().flat_map(|day| &day.hourly).copied().max().unwrap_or_default().max(1);
    let hour = |column: usize| {
        let hour = ((column + FIRST_HOUR) % 24) as u8;
        let count = day.hourly.get(usize::from(hour)).copied().unwrap_or_default();
        let class = match count {
            1.. => "busy",
            _ if day.date == days[0].date && column as f64 > hours_into_day(now) => "ahead",
            _ if day.paused_hours.contains(&hour) => "paused",
            _ if day.unwatched_hours.contains(&hour) => "unwatched",
            _ => "still",
        };
        let share = (100.0 * (f64::from(count) / f64::from(busiest)).sqrt()) as u8;
        Hour { x: format!("{:.2}%", column as f64 / 0.24), share, class }
    };
    (0..24).map(hour).collect()
}

/// Where today's value lies on a line whose middle third is the usual band.
pub(super) fn against_band(marker: &Marker) -> Option<String> {
    let spreads = f64::from(marker.value? - marker.median) / f64::from(marker.spread.max(1));
    Some(format!("{:.1}%", (50.0 + spreads * 100.0 / 6.0).clamp(3.0, 97.0)))
}
