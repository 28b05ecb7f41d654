//! Her usual day, and how the last days compare.

use dayrhythm::Zone as _;
use schemars::JsonSchema;
use serde::Serialize;
use time::Duration;

use super::Told;
use crate::{
    base::{
        Span, Timestamp,
        zone::{calendar_date, rhythm_date},
    },
    home::sensing::{
        days::{Exception, Summary},
        scene::Scene,
    },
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
    /// How her recent weeks differ from her first three.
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
    /// Signals in each hour of the clock, from midnight. None is counted during a pause.
    pub hourly: Vec<u16>,
    /// The hours of the clock in which the watch was paused, if only for a part.
    pub paused_hours: Vec<u8>,
    /// Those in which the sensors may not have been seen.
    pub unwatched_hours: Vec<u8>,
    /// Whether all of it was watched. If not, a quiet hour means nothing.
    pub watched: bool,
    pub notes: Vec<String>,
}

fn pauses(voice: &Voice) -> Vec<Span> {
    let current = voice.home.pause.current.map(|pause| Span { end: voice.now + Duration::MILLISECOND, ..pause });
    voice.home.days.pauses.iter().copied().chain(current).collect()
}

/// The hours of the clock on one of her days that any of `spans` touches.
fn hours_in(voice: &Voice, date: dayrhythm::Date, spans: &[Span]) -> Vec<u8> {
    let (zone, mut hours) = (voice.home.zone(), Vec::new());
    let mut start = zone.day_start(date);
    while start < zone.day_start(date.next()) {
        let hour = Span { start, end: start + Duration::HOUR };
        if spans.iter().any(|span| span.overlap(hour).is_positive()) {
            hours.push(zone.local(start).hour());
        }
        start = hour.end;
    }
    hours
}

fn this_day(voice: &Voice, scene: &Scene, watched: bool) -> Day {
    let (home, zone, pauses) = (voice.home, voice.home.zone(), pauses(voice));
    let (today, mut hourly) = (zone.rhythm_day(voice.now), vec![0; 24]);
    let is_shown = |at| at >= zone.day_start(today) && !pauses.iter().any(|pause| pause.contains(at));
    for signal in scene.activity.iter().filter(|signal| is_shown(Timestamp::of(signal.at))) {
        hourly[zone.locate(signal.at).1.hour() as usize] += 1;
    }
    let began = home.erasure.cancelled_at.max(home.sensors.watching_since).filter(|_| !home.erasure.has_stopped_care());
    let before = Span { start: Timestamp::default(), end: began.unwrap_or(Span::OPEN) };
    Day {
        date: calendar_date(today).to_string(),
        hourly,
        paused_hours: hours_in(voice, today, &pauses),
        unwatched_hours: hours_in(voice, today, &[&scene.blind[..], &[before]].concat()),
        watched,
        notes: Vec::new(),
    }
}

fn past_day(voice: &Voice, day: &Summary) -> Day {
    let paused_hours = hours_in(voice, rhythm_date(day.date), &pauses(voice));
    let watched = !matches!(day.exception, Some(Exception::Blind | Exception::Paused));
    // With no pause to mark, she had asked for erasure.
    let is_withheld = day.exception == Some(Exception::Paused) && paused_hours.is_empty();
    let count = |hour: u8| if is_withheld || paused_hours.contains(&hour) { 0 } else { day.hourly[usize::from(hour)] };
    Day {
        date: day.date.to_string(),
        hourly: (0..24).map(count).collect(),
        unwatched_hours: (0..24).filter(|_| !watched).collect(),
        paused_hours,
        watched,
        notes: day.departures.iter().filter_map(|departure| wording::departure(voice, departure)).collect(),
    }
}

fn drifts(voice: &Voice) -> Vec<String> {
    let shown = voice.home.days.drifts.iter().filter(|_| voice.home.allow_long_view(voice.reader).is_ok());
    shown.filter_map(|drift| wording::drift(voice, drift)).collect()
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

    let past = home.days.past.iter().take(DAYS_SHOWN - 1).map(|day| past_day(voice, day));
    let days = [this_day(voice, scene, watched)].into_iter().chain(past).collect();

    let drift = drifts(voice);
    if sentences.is_empty() {
        sentences.push(say!(voice, if learned.is_learning() { "status-learning" } else { "rhythm-none" }));
    }
    // The days learned leave out those on which she said that she was unwell, which is hers to know.
    let days_learned = if voice.is_hers() { learned.days_learned() } else { learned.days_learned().min(7) };
    (join(sentences.into_iter().chain(drift.iter().take(2).cloned())), Rhythm { days_learned, markers, days, drift })
}

/// The last seven days, in a few sentences.
pub(super) fn last_week(voice: &Voice) -> Vec<String> {
    let (home, since) = (voice.home, voice.home.zone().date(voice.now) - Duration::WEEK);
    let days = home.days.past.iter().filter(|day| {
        day.date >= since
            && !matches!(
                day.exception,
                Some(Exception::Blind | Exception::Paused | Exception::Empty | Exception::Unsettled)
            )
    });
    let different =
        days.clone().filter(|day| day.departures.iter().any(|departure| voice.level.shows(departure.marker))).count();
    let judged = match days.count() {
        0 => say!(voice, "week-unwatched"),
        _ if home.days.rhythm.is_learning() => say!(voice, "status-learning"),
        watched => say!(voice, "week-rhythm", watched = watched, usual = watched - different),
    };
    let alerts = home.alerts.0.iter().filter(|alert| home.zone().date(alert.raised_at) >= since).count();
    let drift = drifts(voice).into_iter().take(1);
    [judged].into_iter().chain((alerts > 0).then(|| say!(voice, "week-alerts", count = alerts))).chain(drift).collect()
}
