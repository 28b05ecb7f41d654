//! Instants and wall-clock times.

use std::{
    fmt,
    ops::{Add, Sub},
    str::FromStr,
};

use serde::{Deserialize, Serialize};
use time::{Duration, OffsetDateTime};

const DAY_MILLIS: i64 = 86_400_000;

/// An instant, stored as milliseconds since 1970-01-01T00:00Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Timestamp(i64);

impl Timestamp {
    /// The start of the year 9000. Clamping to it keeps all later arithmetic in range.
    const LATEST: i64 = 221_845_392_000_000;

    pub fn from_millis(millis: i64) -> Self {
        Self(millis.clamp(0, Self::LATEST))
    }

    pub fn millis(self) -> i64 {
        self.0
    }

    /// Whole UTC days since 1970, by which signals are filed and expire.
    pub(crate) fn day(self) -> u32 {
        (self.0 / DAY_MILLIS) as u32
    }

    pub(crate) fn instant(self) -> dayrhythm::Instant {
        dayrhythm::Instant(self.0 / 1000)
    }

    pub(crate) fn of(instant: dayrhythm::Instant) -> Self {
        Self::from_millis(instant.0.saturating_mul(1000))
    }
}

impl From<OffsetDateTime> for Timestamp {
    fn from(at: OffsetDateTime) -> Self {
        Self::from_millis((at.unix_timestamp_nanos() / 1_000_000) as i64)
    }
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self::from_millis(self.0.saturating_add(span.whole_milliseconds() as i64))
    }
}

impl Sub<Duration> for Timestamp {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        self + -span
    }
}

impl Sub for Timestamp {
    type Output = Duration;

    fn sub(self, earlier: Self) -> Duration {
        Duration::milliseconds(self.0 - earlier.0)
    }
}

/// A time of day on the wall clock, written "07:30".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct WallTime(u16);

impl WallTime {
    pub(crate) const fn new(hour: u16, minute: u16) -> Self {
        Self(hour * 60 + minute)
    }

    pub(crate) fn clock_time(self) -> dayrhythm::ClockTime {
        dayrhythm::ClockTime(i32::from(self.0))
    }

    pub(crate) fn of(time: dayrhythm::ClockTime) -> Self {
        Self(time.0.rem_euclid(24 * 60) as u16)
    }
}

/// Reads times as people type them: "22:00", "22:00:00", "7.30", "10pm", "7:30 A.M.", "noon".
impl FromStr for WallTime {
    type Err = String;

    fn from_str(given: &str) -> Result<Self, String> {
        let read = || {
            let text = given.to_lowercase().replace(' ', "").replace("a.m.", "am").replace("p.m.", "pm");
            let text = text.replace("noon", "12pm").replace("midday", "12pm").replace("midnight", "12am");
            let half = [("am", 0), ("pm", 12)].into_iter().find(|(suffix, _)| text.ends_with(suffix));
            let digits = half.map_or(&text[..], |_| &text[..text.len() - 2]);
            let parts: Vec<u16> = digits.split([':', '.']).map(|part| part.parse().ok()).collect::<Option<_>>()?;
            let (hour, minute) = match parts[..] {
                // A bare "7" could be morning or evening.
                [hour] if half.is_some() || hour > 12 => (hour, 0),
                [hour, minute] | [hour, minute, 0..60] => (hour, minute),
                _ => return None,
            };
            let hour = match half {
                Some((_, added)) => (1..=12).contains(&hour).then_some(hour % 12 + added)?,
                None if (hour, minute) == (24, 0) => 0,
                None => hour,
            };
            (hour < 24 && minute < 60).then(|| Self::new(hour, minute))
        };
        read().ok_or_else(|| format!("{given:?} is not a time of day such as 07:30 or 10 pm"))
    }
}

impl fmt::Display for WallTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.0 / 60, self.0 % 60)
    }
}

impl TryFrom<String> for WallTime {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<WallTime> for String {
    fn from(time: WallTime) -> Self {
        time.to_string()
    }
}

/// A stretch of every day. It may run over midnight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hours {
    pub(crate) start: WallTime,
    pub(crate) end: WallTime,
}

impl Hours {
    pub(crate) fn contain(self, time: WallTime) -> bool {
        if self.start <= self.end {
            (self.start..self.end).contains(&time)
        } else {
            time >= self.start || time < self.end
        }
    }
}

/// A stretch of time, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub(crate) start: Timestamp,
    pub(crate) end: Timestamp,
}

impl Span {
    /// The end of a span that has not ended.
    pub(crate) const OPEN: Timestamp = Timestamp(Timestamp::LATEST);

    pub(crate) fn contains(self, at: Timestamp) -> bool {
        (self.start..self.end).contains(&at)
    }

    pub(crate) fn overlap(self, other: Self) -> Duration {
        (self.end.min(other.end) - self.start.max(other.start)).max(Duration::ZERO)
    }

    pub(crate) fn length(self) -> Duration {
        self.end - self.start
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("22:00", "22:00"),
            ("10 PM", "22:00"),
            ("7.30", "07:30"),
            ("12:15 a.m.", "00:15"),
            ("noon", "12:00"),
            ("24:00", "00:00"),
        ] {
            assert_eq!(typed.parse::<WallTime>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn an_ambiguous_or_impossible_time_is_refused() {
        for typed in ["7", "25:00", "13 pm", "7:75", "", "soon", "65535:00"] {
            assert!(typed.parse::<WallTime>().is_err(), "{typed}");
        }
    }
}
