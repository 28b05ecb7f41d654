//! How often something comes round.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::{Date, Weekday};

use super::{
    date::{WEEKDAY, in_order, weekday, weekday_range},
    pattern,
    plain::Rest,
};
use crate::base::{Cycle, Refusal, refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Repeat {
    Daily,
    Weekdays,
    Weekly,
    Fortnightly,
    Monthly,
    Yearly,
}

impl Repeat {
    /// Its days, if it begins on `first`.
    pub(crate) fn cycle(self, first: Date) -> Cycle {
        match self {
            Self::Daily => Cycle::DAILY,
            Self::Weekdays => Cycle::weekly(weekday_range(Weekday::Monday, Weekday::Friday).collect()),
            Self::Weekly => Cycle::weekly(vec![first.weekday()]),
            Self::Fortnightly => Cycle::Weeks { every: 2, days: vec![first.weekday()] },
            Self::Monthly => Cycle::Months { every: 1, day: first.day() },
            Self::Yearly => Cycle::Months { every: 12, day: first.day() },
        }
    }

    /// As it would be said.
    pub(super) fn words(self) -> &'static str {
        match self {
            Self::Daily => "daily",
            Self::Weekdays => "weekdays",
            Self::Weekly => "weekly",
            Self::Fortnightly => "fortnightly",
            Self::Monthly => "monthly",
            Self::Yearly => "yearly",
        }
    }

    /// The one that is true of a cycle, if any is. It may say less.
    pub(crate) fn of(cycle: &Cycle) -> Option<Self> {
        match *cycle {
            _ if *cycle == Self::Weekdays.cycle(Date::MIN) => Some(Self::Weekdays),
            Cycle::Days { every: 1, .. } => Some(Self::Daily),
            Cycle::Weeks { every: 1, .. } => Some(Self::Weekly),
            Cycle::Weeks { every: 2, .. } => Some(Self::Fortnightly),
            Cycle::Months { every: 1, .. } | Cycle::Nth { .. } => Some(Self::Monthly),
            Cycle::Months { every: 12, .. } => Some(Self::Yearly),
            _ => None,
        }
    }
}

/// What was said of how often.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Often {
    /// The words name its days.
    On(Cycle),
    /// So many weeks apart, on the weekday of its first date.
    Weeks(u16),
    /// So many months apart, on the day of its first date.
    Months(u16),
}

impl Often {
    pub(crate) fn cycle(&self, first: Date) -> Cycle {
        match *self {
            Self::On(ref cycle) => cycle.clone(),
            Self::Weeks(every) => Cycle::Weeks { every, days: vec![first.weekday()] },
            Self::Months(every) => Cycle::Months { every, day: first.day() },
        }
    }
}

impl Rest {
    /// "Every two weeks" is 2 and "week".
    fn interval(&mut self) -> Option<(u16, String)> {
        let spellings = [
            (pattern!(r"\b(?:every|each) (morning|afternoon|evening|night)\b"), "every day $1"),
            (pattern!(r"\b(?:everyday|daily|once a day)\b"), "every day"),
            (pattern!(r"\bfortnightly\b|\b(?:every|once a) fortnight\b"), "every 2 weeks"),
            (pattern!(r"\b(?:annually|yearly)\b"), "every year"),
            (pattern!(r"\b(week|month)ly\b"), "every $1"),
            (pattern!(r"\bonce a (week|month|year)\b"), "every $1"),
        ];
        spellings.into_iter().for_each(|(pattern, with)| self.rewrite(pattern, with));
        let every =
            pattern!(r"\b(?:once )?(?:every|each) (?:(other|[1-9][0-9]?)(?:nd|rd|th)? )?(day|week|month|year)s?\b");
        let found = self.take(every)?;
        Some((if found[1].is_empty() { 1 } else { found[1].parse().unwrap_or(2) }, found[2].clone()))
    }

    /// A run of weekdays that is not where it starts.
    fn listed_weekdays(&mut self) -> Option<Vec<Weekday>> {
        self.rewrite(pattern!(r"\bweekdays?\b"), "monday to friday");
        self.rewrite(pattern!(r"\bweekends?\b"), "saturday to sunday");
        let run = pattern!(
            r"\b((?:starting|beginning|from) (?:on |next |this )?)?",
            WEEKDAY,
            r"\b(?: (?:and |to |through |every |on )*",
            WEEKDAY,
            r"\b)*"
        );
        let found = run.captures(&self.0).filter(|found| found.get(1).is_none() || found[0].contains(" to "))?;
        let (mut days, mut is_range) = (Vec::new(), false);
        for word in found[0].split(' ') {
            match (weekday(word), days.last()) {
                (Some(day), Some(&first)) if is_range => days.extend(weekday_range(first, day)),
                (day, _) => days.extend(day),
            }
            is_range = ["to", "through"].contains(&word);
        }
        self.rewrite(run, " ");
        Some(days)
    }

    fn weekly(&mut self, every: u16) -> Option<Often> {
        let mut days = self.listed_weekdays()?;
        if let Some(but) = self.take(pattern!(r"\b(?:except|but not|but)\b")).and_then(|_| self.listed_weekdays()) {
            days.retain(|day| !but.contains(day));
        }
        let is_any = !days.is_empty();
        is_any.then(|| match in_order(days) {
            all if all.is_empty() => Often::On(Cycle::DAILY),
            days => Often::On(Cycle::Weeks { every, days }),
        })
    }

    fn monthly(&mut self, every: u16) -> Result<Often, Refusal> {
        // Two days of each month are two series.
        if pattern!(r"[0-9](?:st|nd|rd|th) (?:and )?(?:the )?(?:[0-9]+(?:st|nd|rd|th)|last)\b").is_match(&self.0) {
            return Err(refusal("refuse-one-series"));
        }
        if every == 1
            && let Some(cycle) = self.nth_weekday()
        {
            self.take(pattern!(r"\bevery\b"));
            return Ok(Often::On(cycle));
        }
        if self.take(pattern!(r"\blast day\b")).is_some() {
            return Ok(Often::On(Cycle::Months { every, day: 31 }));
        }
        let has_a_date = pattern!(super::date::MONTH, r"\b|[0-9][/-][0-9]").is_match(&self.0);
        if !has_a_date && pattern!(r"\b", WEEKDAY, r"\b").is_match(&self.0) {
            return Err(refusal("refuse-which-week"));
        }
        let day = (!has_a_date).then(|| self.take(pattern!(r"\b([1-9]|[12][0-9]|3[01])(?:st|nd|rd|th)\b"))).flatten();
        let day = day.and_then(|found| found[1].parse().ok());
        Ok(day.map_or(Often::Months(every), |day| Often::On(Cycle::Months { every, day })))
    }

    pub(super) fn often(&mut self) -> Result<Option<Often>, Refusal> {
        self.rewrite(pattern!(r"\b(?:of|in) the month\b"), "every month");
        self.rewrite(pattern!(r"\b(?:every day|daily) (except|but)\b"), "every monday to sunday $1");
        let interval = self.interval();
        // Said twice, it is said once.
        if interval.is_some() && Self(self.0.clone()).interval() == interval {
            self.interval();
        }
        if let Some((every, "month")) = interval.as_ref().map(|(every, unit)| (*every, unit.as_str())) {
            return self.monthly(every).map(Some);
        }
        if pattern!(r"\bevery (?:1st|2nd|3rd|4th|last) ", WEEKDAY).is_match(&self.0) {
            return Err(refusal("refuse-which-week"));
        }
        self.rewrite(pattern!(r"\balternate\b"), "every other");
        let is_plural = pattern!(r"\b(?:\w{3,6}days|weekends)\b|\bweekday\b").is_match(&self.0);
        self.rewrite(pattern!(r"\b(morning|afternoon|evening|night)s\b"), "$1");
        let each = self.take(pattern!(r"\b(?:(?:every|each) )+(other )?"));
        let weeks = if each.as_ref().is_some_and(|found| !found[1].is_empty()) { 2 } else { 1 };
        Ok(match interval.as_ref().map(|(every, unit)| (*every, unit.as_str())) {
            // One weekday beside "daily" is the day on which it begins.
            Some((1, "day")) if Self(self.0.clone()).listed_weekdays().is_some_and(|days| days.len() > 1) => {
                self.weekly(1)
            }
            Some((1, "day")) => Some(Often::On(Cycle::DAILY)),
            Some((every, "day")) => Some(Often::On(Cycle::Days { every, on: 1 })),
            Some((every, "week")) => self.weekly(every.max(weeks)).or(Some(Often::Weeks(every))),
            Some((every, _)) => Some(Often::Months(every * 12)),
            None if each.is_some() || is_plural => Some(self.weekly(weeks).ok_or(refusal("refuse-how-often"))?),
            None => None,
        })
    }
}
