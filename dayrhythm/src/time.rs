//! Three notions of time, and the zone that converts between them.

use std::fmt;

pub(crate) const DAY: i32 = 24 * 60;

/// A moment, in seconds since 1970-01-01T00:00Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instant(pub i64);

impl Instant {
    /// This moment, so many minutes later.
    pub fn plus_minutes(self, minutes: i32) -> Self {
        Self(self.0 + i64::from(minutes) * 60)
    }

    /// Whole minutes elapsed since `earlier`.
    pub fn minutes_since(self, earlier: Self) -> i32 {
        ((self.0 - earlier.0) / 60) as i32
    }
}

/// A local date, in days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(pub i32);

impl Date {
    /// The following date.
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }

    /// The date before.
    pub fn previous(self) -> Self {
        Self(self.0 - 1)
    }

    /// Whether this is a Saturday or a Sunday.
    pub fn is_weekend(self) -> bool {
        (self.0 + 3).rem_euclid(7) >= 5
    }
}

/// A wall-clock time, in minutes since a date's midnight. It runs past 24:00, so that a bedtime
/// of half past midnight is later than one of eleven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClockTime(pub i32);

impl ClockTime {
    /// When one day of a rhythm ends and the next begins: later than bedtime, earlier than waking.
    pub const DAY_START: Self = Self::new(4, 0);

    /// The time at this hour and minute.
    pub const fn new(hour: i32, minute: i32) -> Self {
        Self(hour * 60 + minute)
    }

    /// The hour on a 24-hour clock.
    pub fn hour(self) -> i32 {
        self.0.rem_euclid(DAY) / 60
    }

    /// The minute of the hour.
    pub fn minute(self) -> i32 {
        self.0.rem_euclid(60)
    }

    /// Minutes forward round the clock from `earlier`.
    pub(crate) fn after(self, earlier: Self) -> i32 {
        (self.0 - earlier.0).rem_euclid(DAY)
    }

    /// Whether this lies in the stretch that runs forward round the clock from `start` to `end`.
    pub(crate) fn is_between(self, start: Self, end: Self) -> bool {
        self.after(start) < end.after(start)
    }

    pub(crate) fn plus(self, minutes: i32) -> Self {
        Self(self.0 + minutes)
    }
}

/// As people say it: "4 pm", "10:40 am".
impl fmt::Display for ClockTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hour = (self.hour() + 11) % 12 + 1;
        let half = if self.hour() < 12 { "am" } else { "pm" };
        match self.minute() {
            0 => write!(f, "{hour} {half}"),
            minute => write!(f, "{hour}:{minute:02} {half}"),
        }
    }
}

/// The rules of a time zone.
pub trait Zone {
    /// Seconds east of UTC at this moment.
    fn offset(&self, at: Instant) -> i32;

    /// The rhythm day that holds this moment, and the time on it: 01:00 on Tuesday is 25:00 on
    /// Monday, since days start at [`ClockTime::DAY_START`].
    fn locate(&self, at: Instant) -> (Date, ClockTime) {
        let start = ClockTime::DAY_START.0;
        let minutes = (at.0 + i64::from(self.offset(at))).div_euclid(60) - i64::from(start);
        let day = i64::from(DAY);
        let time = ClockTime(minutes.rem_euclid(day) as i32 + start);
        (Date(minutes.div_euclid(day) as i32), time)
    }

    /// When the wall clock shows `time`. A time that spring skips comes an hour later (02:30
    /// becomes 03:30), and one that autumn repeats is its first showing.
    fn instant(&self, date: Date, time: ClockTime) -> Instant {
        let wall = (i64::from(date.0) * i64::from(DAY) + i64::from(time.0)) * 60;
        let fits = |offset: i32| self.offset(Instant(wall - i64::from(offset))) == offset;
        let before = self.offset(Instant(wall - 86_400));
        let after = self.offset(Instant(wall + 86_400));
        let offset = if !fits(before) && fits(after) { after } else { before };
        Instant(wall - i64::from(offset))
    }
}

/// A zone without daylight saving, in seconds east of UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FixedOffset(pub i32);

impl FixedOffset {
    /// Greenwich.
    pub const UTC: Self = Self(0);
}

impl Zone for FixedOffset {
    fn offset(&self, _: Instant) -> i32 {
        self.0
    }
}

/// The first moment from `from` on at which the wall clock shows `time`.
pub(crate) fn next_showing(zone: &dyn Zone, from: Instant, time: ClockTime) -> Instant {
    let (date, now) = zone.locate(from);
    zone.instant(date, now.plus(time.after(now)))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Summer time from 02:00 on day 10 to 02:00 on day 20.
    struct Changing;

    impl Zone for Changing {
        fn offset(&self, at: Instant) -> i32 {
            let summer = 10 * 86_400 + 7200..20 * 86_400 + 3600;
            if summer.contains(&at.0) { 3600 } else { 0 }
        }
    }

    #[test]
    fn a_skipped_time_comes_an_hour_later() {
        let at = Changing.instant(Date(10), ClockTime::new(2, 30));
        assert_eq!(Changing.locate(at), (Date(9), ClockTime::new(27, 30)));
    }

    #[test]
    fn a_repeated_time_is_its_first_showing() {
        let at = Changing.instant(Date(20), ClockTime::new(1, 30));
        assert_eq!(at, Instant(20 * 86_400 + 1800));
    }

    #[test]
    fn times_read_as_people_say_them() {
        let said = [(0, 5), (12, 0), (16, 0), (24, 30)].map(|(h, m)| ClockTime::new(h, m).to_string());
        assert_eq!(said, ["12:05 am", "12 pm", "4 pm", "12:30 am"]);
    }
}
