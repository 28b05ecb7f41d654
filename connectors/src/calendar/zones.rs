//! The time zones that a file names, or defines for itself.

use std::{cell::OnceCell, collections::HashMap};

use chrono::{Duration, NaiveDateTime};
use icalendar::parser::Component;
use porchlight_engine::{Timestamp, Zone};

use super::{
    parts::{Part, find, text},
    times::{Rule, Written},
};

/// The zones that Outlook most often names in its own way, for a file that does not define them.
const WINDOWS_ZONES: [(&str, &str); 15] = [
    ("(UTC+00:00) Dublin, Edinburgh, Lisbon, London", "Europe/London"),
    ("(UTC-05:00) Eastern Time (US & Canada)", "America/New_York"),
    ("(UTC-06:00) Central Time (US & Canada)", "America/Chicago"),
    ("(UTC-08:00) Pacific Time (US & Canada)", "America/Los_Angeles"),
    ("(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi", "Asia/Kolkata"),
    ("GMT Standard Time", "Europe/London"),
    ("W. Europe Standard Time", "Europe/Berlin"),
    ("Romance Standard Time", "Europe/Paris"),
    ("Eastern Standard Time", "America/New_York"),
    ("Central Standard Time", "America/Chicago"),
    ("Mountain Standard Time", "America/Denver"),
    ("US Mountain Standard Time", "America/Phoenix"),
    ("Pacific Standard Time", "America/Los_Angeles"),
    ("India Standard Time", "Asia/Kolkata"),
    ("AUS Eastern Standard Time", "Australia/Sydney"),
];

/// From each wall-clock time on, in order, the offset from UTC.
type Offsets = Vec<(NaiveDateTime, Duration)>;

#[derive(Clone)]
pub(super) enum Clock<'a> {
    Named(Zone),
    Defined(&'a Offsets),
}

impl Clock<'_> {
    /// A time that spring skips comes an hour later, and one that autumn repeats is its first showing.
    pub(super) fn instant(&self, wall: NaiveDateTime) -> Timestamp {
        let seconds = wall.and_utc().timestamp();
        match self {
            Self::Named(zone) => {
                let wall = time::OffsetDateTime::from_unix_timestamp(seconds.clamp(0, i64::from(u32::MAX) * 8))
                    .unwrap_or(time::OffsetDateTime::UNIX_EPOCH);
                zone.resolve(wall.date().with_time(wall.time()))
            }
            Self::Defined(offsets) => {
                let (_, offset) = offsets[offsets.partition_point(|(from, _)| *from <= wall).saturating_sub(1)];
                Timestamp::from_millis((seconds - offset.num_seconds()) * 1000)
            }
        }
    }
}

/// "-0500".
fn offset(value: &str) -> Option<Duration> {
    let digits: i64 = value.replace(':', "").get(..5)?.parse().ok()?;
    Some(Duration::minutes(digits / 100 * 60 + digits % 100))
}

fn offsets(zone: &Component, last: NaiveDateTime) -> Option<Offsets> {
    let mut all = Offsets::new();
    for season in &zone.components {
        let (first, to) = (Written::read(text(season, "DTSTART")?).ok()?.wall, offset(text(season, "TZOFFSETTO")?)?);
        let from = text(season, "TZOFFSETFROM").map_or(Some(to), offset)?;
        let mut starts = vec![first];
        if let Some(rule) = text(season, "RRULE") {
            let rule = Rule::read(rule).ok().filter(|rule| rule.repeat() == Some(porchlight_engine::Repeat::Yearly))?;
            starts =
                rule.starts(first, rule.until.map_or(last, |until| last.min(until.wall + Duration::days(1)))).ok()?;
        }
        for value in find(season, "RDATE").flat_map(|dates| dates.val.as_str().split(',')) {
            starts.push(Written::read(value).ok()?.wall);
        }
        all.extend(starts.into_iter().map(|start| (start + (to - from).max(Duration::zero()), to)));
    }
    all.sort();
    Some(all).filter(|all| !all.is_empty())
}

pub(super) struct Zones<'a> {
    pub(super) home: Zone,
    /// Each is worked out when it is first used.
    defined: HashMap<String, (Component<'a>, OnceCell<Option<Offsets>>)>,
    last: NaiveDateTime,
}

/// With no commas or quotes, which are escaped in one place and not in another.
fn key(name: &str) -> String {
    name.replace(['\\', '"', ','], "").trim().to_lowercase()
}

impl<'a> Zones<'a> {
    pub(super) fn new(home: &Zone, parts: &'a [Part], last: NaiveDateTime) -> Self {
        let zones = parts.iter().filter(|part| part.kind == "VTIMEZONE").filter_map(Part::parsed);
        let defined = zones.filter_map(|zone| Some((key(text(&zone, "TZID")?), (zone, OnceCell::new())))).collect();
        Self { home: home.clone(), defined, last }
    }

    /// A name such as Europe/London goes before the file's own rules, which are often cut to a year or two.
    pub(super) fn named(&self, name: &str) -> Result<Clock<'_>, String> {
        // "/mozilla.org/20050126_1/America/Chicago".
        let mut endings = [0].into_iter().chain(name.match_indices('/').map(|(at, _)| at + 1)).map(|at| &name[at..]);
        let by_place =
            endings.find_map(|ending| ending.parse().ok().filter(|_| ending.contains('/'))).map(Clock::Named);
        let by_file = || {
            let (zone, known) = self.defined.get(&key(name))?;
            known.get_or_init(|| offsets(zone, self.last)).as_ref().map(Clock::Defined)
        };
        let by_name = || {
            WINDOWS_ZONES
                .iter()
                .find(|pair| key(pair.0) == key(name))
                .map_or(name, |pair| pair.1)
                .parse()
                .ok()
                .map(Clock::Named)
        };
        by_place
            .or_else(by_file)
            .or_else(by_name)
            .ok_or_else(|| format!("The time zone \"{}\" is not known.", name.chars().take(60).collect::<String>()))
    }
}
