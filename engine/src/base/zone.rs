//! Time zones. The only module that knows where the rules come from.

use std::{fmt, str::FromStr};

use dayrhythm::{ClockTime, Instant, Zone as _};
use serde::{Deserialize, Serialize};
use time::{Date, Duration, OffsetDateTime, PrimitiveDateTime, UtcOffset, format_description::well_known::Rfc3339};

use super::{Timestamp, WallTime, time::Hours};

const JULIAN_1970: i32 = 2_440_588;

/// An IANA time zone, with rules built into the binary.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone(jiff::tz::TimeZone);

impl Zone {
    /// This instant on the zone's wall clock.
    pub fn local(&self, at: Timestamp) -> OffsetDateTime {
        let offset = UtcOffset::from_whole_seconds(self.offset(at.instant())).unwrap_or(UtcOffset::UTC);
        (OffsetDateTime::UNIX_EPOCH + Duration::seconds(at.instant().0)).to_offset(offset)
    }

    /// RFC 3339 to the second, with the zone's offset.
    pub fn rfc3339(&self, at: Timestamp) -> String {
        let text = self.local(at).format(&Rfc3339).unwrap_or_default();
        text.replace('Z', "+00:00")
    }

    /// When the wall clock shows this. A time that spring skips comes an hour later, and one that
    /// autumn repeats is its first showing.
    pub fn resolve(&self, wall: PrimitiveDateTime) -> Timestamp {
        let minute = WallTime::new(wall.hour().into(), wall.minute().into());
        self.at(wall.date(), minute) + Duration::new(wall.second().into(), wall.nanosecond() as i32)
    }

    pub(crate) fn at(&self, date: Date, time: WallTime) -> Timestamp {
        Timestamp::of(self.instant(rhythm_date(date), time.clock_time()))
    }

    pub(crate) fn date(&self, at: Timestamp) -> Date {
        self.local(at).date()
    }

    pub(crate) fn time(&self, at: Timestamp) -> WallTime {
        WallTime::of(self.locate(at.instant()).1)
    }

    /// The first time after `at` that the wall clock shows `time`.
    pub(crate) fn next(&self, at: Timestamp, time: WallTime) -> Timestamp {
        let today = self.at(self.date(at), time);
        if today > at { today } else { self.at(self.date(at) + Duration::DAY, time) }
    }

    /// `at`, or the end of `hours` if it falls in them.
    pub(crate) fn outside(&self, hours: Option<Hours>, at: Timestamp) -> Timestamp {
        let Some(hours) = hours.filter(|hours| hours.contain(self.time(at))) else { return at };
        // In the hour that autumn repeats, the end may have shown once already and be about to again.
        let minutes_left = (hours.end.clock_time().0 - self.time(at).clock_time().0).rem_euclid(24 * 60);
        let by_elapsed_time =
            Timestamp::from_millis(at.millis() / 60_000 * 60_000) + Duration::minutes(minutes_left.into());
        let by_the_wall = self.next(at, hours.end);
        if self.time(by_elapsed_time) == hours.end { by_the_wall.min(by_elapsed_time) } else { by_the_wall }
    }

    /// The rhythm day, from 04:00 to 04:00, that holds `at`.
    pub(crate) fn rhythm_day(&self, at: Timestamp) -> dayrhythm::Date {
        self.locate(at.instant()).0
    }

    pub(crate) fn day_start(&self, date: dayrhythm::Date) -> Timestamp {
        Timestamp::of(self.instant(date, ClockTime::DAY_START))
    }
}

pub(crate) fn rhythm_date(date: Date) -> dayrhythm::Date {
    dayrhythm::Date(date.to_julian_day() - JULIAN_1970)
}

pub(crate) fn calendar_date(date: dayrhythm::Date) -> Date {
    Date::from_julian_day(date.0 + JULIAN_1970).unwrap_or(Date::MAX)
}

impl dayrhythm::Zone for Zone {
    fn offset(&self, at: Instant) -> i32 {
        jiff::Timestamp::from_second(at.0).map_or(0, |at| self.0.to_offset(at).seconds())
    }
}

impl Default for Zone {
    fn default() -> Self {
        Self(jiff::tz::TimeZone::UTC)
    }
}

impl FromStr for Zone {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let zone = jiff::tz::TimeZone::get(name.trim()).ok().filter(|zone| !zone.is_unknown());
        zone.map(Self).ok_or_else(|| format!("{name:?} is not a time zone such as Europe/London"))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.iana_name().unwrap_or("UTC"))
    }
}

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Zone> for String {
    fn from(zone: Zone) -> Self {
        zone.to_string()
    }
}
