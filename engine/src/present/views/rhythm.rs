//! Her usual day, and how the last days compare.

use dayrhythm::Zone as _;
use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    base::{Span, Timestamp, zone::calendar_date},
    home::sensing::{days::Exception, scene::Scene},
    present::wording::{self, Voice, join, marker_value, say},
};

const DAYS_SHOWN: usize = 14;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rhythm {
    pub days_learned: usize,
    pub markers: Vec<Marker>,
    /// Today first. Each runs from 04:00 to 04:00.
    pub days: Vec<Day>,
    /// Slow changes over the last weeks.
    pub drift: Vec<String>,
}

/// Numbers are minutes after midnight for a time of day, and otherwise minutes or a count.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Marker {
    pub marker: String,
    pub label: String,
    pub median: i32,
    /// About two days in three lie within this of the median.
    pub spread: i32,
    /// That range in words.
    pub band: [String; 2],
    pub usual: String,
    pub value: Option<i32>,
    pub today: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Day {
    pub date: String,
    /// Signals in each hour of the clock, from midnight. Empty while paused.
    pub hourly: Vec<u16>,
    /// Whether all of it was watched. If not, a quiet hour means nothing.
    pub watched: bool,
    pub notes: Vec<String>,
}

pub(crate) fn rhythm(voice: &Voice, scene: &Scene) -> Told<Rhythm> {
    use dayrhythm::Marker::{Activity, GoingOut, LastMovement, LongestStillness, Waking};
    let (home, zone, learned) = (voice.home, voice.home.zone(), &voice.home.days.rhythm);
    let today = zone.rhythm_day(voice.now);
    let (unseen, watched) = (scene.unseen_since(zone.day_start(today)), super::sleep::morning_was_seen(voice, scene));
    let so_far = dayrhythm::Day::markers_so_far(today, &scene.view(home, &unseen, Span::OPEN), voice.now.instant());

    let (mut markers, mut sentences) = (Vec::new(), Vec::new());
    for &marker in dayrhythm::Marker::ALL.iter().filter(|&&marker| voice.level.shows(marker)) {
        let Some(baseline) = learned.baseline(marker, today) else { continue };
        let step = if marker.is_time() { 5.0 } else { 1.0 };
        let (median, spread) = (((baseline.median / step).round() * step) as i32, baseline.spread.round() as i32);
        // These three are not known until the day is over.
        let value = so_far
            .get(&marker)
            .copied()
            .filter(|_| watched && !matches!(marker, LastMovement | Activity | LongestStillness));
        let usual = marker_value(voice, marker, median);
        if matches!(marker, Waking | GoingOut | LastMovement) {
            sentences.push(say!(voice, format!("usual-{marker}"), usual = &usual, varies = voice.span(spread)));
        }
        let (label, today) =
            (say!(voice, format!("marker-{marker}")), value.map(|value| marker_value(voice, marker, value)));
        let band = [(median - spread).max(0), median + spread].map(|edge| match marker {
            dayrhythm::Marker::NightTrips => edge.to_string(),
            _ => marker_value(voice, marker, edge),
        });
        markers.push(Marker { band, marker: marker.to_string(), label, median, spread, usual, value, today });
    }

    let mut hourly = vec![0; if home.is_watched() { 24 } else { 0 }];
    let from = zone.day_start(today).max(home.pause.last_ended.unwrap_or_default());
    for signal in scene.activity.iter().filter(|signal| Timestamp::of(signal.at) >= from) {
        hourly.get_mut(zone.locate(signal.at).1.hour() as usize).into_iter().for_each(|count| *count += 1);
    }
    let mut days = vec![Day { date: calendar_date(today).to_string(), hourly, watched, notes: Vec::new() }];
    days.extend(home.days.past.iter().take(DAYS_SHOWN - 1).map(|day| Day {
        date: day.date.to_string(),
        hourly: if day.exception == Some(Exception::Paused) { Vec::new() } else { day.hourly.to_vec() },
        watched: !matches!(day.exception, Some(Exception::Blind | Exception::Paused)),
        notes: day.departures.iter().filter_map(|departure| wording::departure(voice, departure)).collect(),
    }));

    let drift: Vec<_> = home.days.drifts.iter().filter_map(|drift| wording::drift(voice, drift)).collect();
    if sentences.is_empty() {
        sentences.push(say!(voice, if learned.is_learning() { "status-learning" } else { "rhythm-none" }));
    }
    // The days learned leave out those on which she said that she was unwell, which is hers to know.
    let days_learned = if voice.is_hers() { learned.days_learned() } else { learned.days_learned().min(7) };
    (join(sentences.into_iter().chain(drift.iter().take(2).cloned())), Rhythm { days_learned, markers, days, drift })
}

/// The last seven days, in a few sentences.
pub(super) fn last_week(voice: &Voice) -> Vec<String> {
    let (home, since) = (voice.home, voice.home.zone().date(voice.now) - time::Duration::WEEK);
    let days = home.days.past.iter().filter(|day| {
        day.date >= since && !matches!(day.exception, Some(Exception::Blind | Exception::Paused | Exception::Empty))
    });
    let different =
        days.clone().filter(|day| day.departures.iter().any(|departure| voice.level.shows(departure.marker))).count();
    let judged = match days.count() {
        0 => say!(voice, "week-unwatched"),
        _ if home.days.rhythm.is_learning() => say!(voice, "status-learning"),
        watched => say!(voice, "week-rhythm", watched = watched, usual = watched - different),
    };
    let alerts = home.alerts.0.iter().filter(|alert| home.zone().date(alert.raised_at) >= since).count();
    let drift = home.days.drifts.iter().filter_map(|drift| wording::drift(voice, drift)).take(1);
    [judged].into_iter().chain((alerts > 0).then(|| say!(voice, "week-alerts", count = alerts))).chain(drift).collect()
}
