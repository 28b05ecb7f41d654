//! Markers in words: what was seen, what is usual, and by how much it usually varies.

use dayrhythm::{ClockTime, Marker};

use super::{Voice, join, say};
use crate::{
    base::WallTime,
    home::{
        long_view::{Finding, drift::Drift},
        people::circle::Level,
        safety::reason::Departure,
    },
};

/// A value in its marker's unit: "7:30 am", "twice", "an hour".
pub(crate) fn marker_value(voice: &Voice, marker: Marker, value: i32) -> String {
    match marker {
        _ if marker.is_time() => voice.clock(WallTime::of(ClockTime(value))),
        Marker::NightTrips => say!(voice, "time-times", count = value),
        _ => voice.span(value),
    }
}

pub(crate) fn departure(voice: &Voice, departure: &Departure) -> Option<String> {
    let &Departure { marker, seen, not_yet, median, spread } = departure;
    let usual = match marker {
        Marker::NightTrips => median + spread,
        _ => (median + 2) / 5 * 5,
    };
    // An alert keeps its reasons for hours, and "it is 10:38" would not stay true.
    let clock = voice.home.zone().local(voice.now);
    let minutes_since = (i32::from(clock.hour()) * 60 + i32::from(clock.minute()) - seen).rem_euclid(24 * 60);
    let tense = match (not_yet, minutes_since) {
        (false, _) => "seen",
        (true, 0..=3) => "late",
        (true, _) => "missed",
    };
    voice.level.shows(marker).then(|| {
        let (seen, usual) = (marker_value(voice, marker, seen), marker_value(voice, marker, usual));
        join([
            say!(voice, format!("{tense}-{marker}"), seen = seen),
            say!(voice, format!("usual-{marker}"), usual = usual, varies = voice.span(spread)),
        ])
    })
}

pub(crate) fn drift(voice: &Voice, drift: &Drift) -> Option<String> {
    let amount = |mean: f32| match drift.marker {
        Marker::GoingOut => format!("{:.0}", mean * 7.0),
        Marker::NightTrips => format!("{mean:.1}"),
        marker => marker_value(voice, marker, (mean / 5.0).round() as i32 * 5),
    };
    let sentence = match drift.marker {
        Marker::GoingOut => "drift-going_out",
        Marker::NightTrips => "drift-night_trips",
        _ => "drift-other",
    };
    let label = say!(voice, format!("marker-{}", drift.marker));
    voice
        .level
        .shows(drift.marker)
        .then(|| say!(voice, sentence, label = label, lately = amount(drift.lately), before = amount(drift.before)))
}

/// It names no day, so that it reads the same in the morning and in a report.
pub(crate) fn finding(voice: &Voice, finding: &Finding) -> Option<String> {
    let clock = |at| voice.clock(voice.home.zone().time(at));
    Some(match *finding {
        Finding::Slow(ref slow) => drift(voice, slow)?,
        _ if voice.level < Level::Rhythm => return None,
        Finding::NightTrips { nights, lately, before } => {
            say!(
                voice,
                "found-trips",
                nights = nights,
                lately = format!("{lately:.1}"),
                before = format!("{before:.1}")
            )
        }
        Finding::OutAtNight { at, minutes } => say!(voice, "found-out", at = clock(at), minutes = minutes),
        Finding::DoorOpen { since } => say!(voice, "found-door", at = clock(since)),
    })
}
