//! The days on which something comes round, whether a dose or an appointment.

use serde::{Deserialize, Serialize};
use time::{Date, Weekday};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cycle {
    /// The first `on` days of every so many.
    Days { every: u16, on: u16 },
    /// In order from Monday, on which a week begins.
    Weeks { every: u16, days: Vec<Weekday> },
    /// The 31st is the last day of a shorter month.
    Months { every: u16, day: u8 },
    /// Of every month.
    Nth { nth: u8, weekday: Weekday },
}

impl Cycle {
    pub(crate) const DAILY: Self = Self::Days { every: 1, on: 1 };
    /// As `nth`, the last, whether it is the fourth or the fifth.
    pub(crate) const LAST: u8 = 5;

    /// With no days, every day.
    pub(crate) fn weekly(days: Vec<Weekday>) -> Self {
        if days.is_empty() { Self::DAILY } else { Self::Weeks { every: 1, days } }
    }

    /// Whether its days depend on when it began.
    pub(crate) fn is_counted(&self) -> bool {
        matches!(self, Self::Days { every: 2.., .. } | Self::Weeks { every: 2.., .. } | Self::Months { every: 2.., .. })
    }

    pub(crate) fn has(&self, first: Date, date: Date) -> bool {
        let (passed, month_length) = ((date - first).whole_days(), date.month().length(date.year()));
        let months = |date: Date| date.year() * 12 + i32::from(u8::from(date.month()));
        match *self {
            _ if date < first => false,
            Self::Days { every, on } => passed % i64::from(every) < i64::from(on),
            Self::Weeks { every, ref days } => {
                let weeks = (passed + i64::from(first.weekday().number_days_from_monday())) / 7;
                weeks % i64::from(every) == 0 && days.contains(&date.weekday())
            }
            Self::Months { every, day } => {
                (months(date) - months(first)) % i32::from(every) == 0 && date.day() == day.min(month_length)
            }
            Self::Nth { nth: Self::LAST, weekday } => date.weekday() == weekday && date.day() + 7 > month_length,
            Self::Nth { nth, weekday } => date.weekday() == weekday && date.day().div_ceil(7) == nth,
        }
    }

    /// The first day from `from` on which it could begin.
    pub(crate) fn first_from(&self, from: Date) -> Date {
        days_from(from).take(62).find(|&date| self.has(date, date)).unwrap_or(from)
    }
}

pub(crate) fn days_from(first: Date) -> impl Iterator<Item = Date> + Clone {
    std::iter::successors(Some(first), |date| date.next_day())
}
