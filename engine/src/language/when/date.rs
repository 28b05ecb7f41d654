//! Dates by their names and numbers, and lengths of time.

use time::{Date, Duration, Month, Weekday};

use super::{
    pattern,
    plain::{Rest, plain},
};
use crate::base::{Cycle, Refusal, cycle::days_from, refusal};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
pub(crate) const MONTH: &str = r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
pub(crate) const WEEKDAY: &str = r"(?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?";
/// A date with no year that was no longer ago than this may be the one that has passed.
const LATELY: Duration = Duration::days(92);

pub(crate) fn weekday(word: &str) -> Option<Weekday> {
    let is_one = pattern!("^", WEEKDAY, "$").is_match(word);
    let mut all = (0..7).map(|ahead| Weekday::Monday.nth_next(ahead));
    all.find(|day| is_one && day.to_string()[..3].eq_ignore_ascii_case(&word[..3]))
}

/// From one weekday to another, both included.
pub(crate) fn weekday_range(first: Weekday, last: Weekday) -> impl Iterator<Item = Weekday> {
    let length = (7 + last.number_from_monday() - first.number_from_monday()) % 7;
    (0..=length).map(move |ahead| first.nth_next(ahead))
}

/// In order and once each. All seven are none, which means every day.
pub(crate) fn in_order(mut days: Vec<Weekday>) -> Vec<Weekday> {
    days.sort_by_key(|day| day.number_from_monday());
    days.dedup();
    if days.len() == 7 { Vec::new() } else { days }
}

/// Weekdays by name, [`in_order`].
pub(crate) fn weekdays(given: &[String]) -> Result<Vec<Weekday>, Refusal> {
    let mut days = Vec::new();
    for words in given.iter().map(|words| plain(words)) {
        let (first, last) = match &*words {
            "daily" | "every day" | "everyday" => ("monday", "sunday"),
            "weekday" | "weekdays" => ("monday", "friday"),
            "weekend" | "weekends" => ("saturday", "sunday"),
            words => words.split_once(" to ").unwrap_or((words, words)),
        };
        let (first, last) = weekday(first).zip(weekday(last)).ok_or(refusal("refuse-weekday").with("given", &words))?;
        days.extend(weekday_range(first, last));
    }
    Ok(in_order(days))
}

fn month(given: &str) -> Option<Month> {
    let by_name = || MONTHS.iter().zip(1..).find(|(name, _)| given.starts_with(*name)).map(|(_, number)| number);
    Month::try_from(given.parse::<u8>().ok().or_else(by_name)?).ok()
}

fn year(given: &str) -> Option<i32> {
    given.parse().ok().map(|year| if given.len() == 2 { 2000 + year } else { year })
}

/// The last day of a month that is named with its year and no day, as packs have it.
pub(crate) fn end_of_month(given: &str) -> Option<Date> {
    let plain = plain(given);
    let words = pattern!(r"^(?:(?:exp|expires|expiry|best before|use by|end|of|in):? )*").replace(&plain, "");
    let (one, other) = words.split_once([' ', '/', '.', '-'])?;
    let (named, of) = if one.len() == 4 && year(one).is_some() { (other, one) } else { (one, other) };
    let is_month = pattern!("^(?:[0-9]{1,2}|", MONTH, ")$").is_match(named);
    let (month, year) = (month(named).filter(|_| is_month)?, year(of).filter(|_| of.len() == 4)?);
    Date::from_calendar_date(year, month, month.length(year)).ok()
}

/// The same day of a later month, or its last.
pub(crate) fn months_after(date: Date, months: i32) -> Option<Date> {
    let count = date.year() * 12 + i32::from(u8::from(date.month())) - 1 + months;
    let (year, month) = (count / 12, Month::January.nth_next((count % 12) as u8));
    Date::from_calendar_date(year, month, date.day().min(month.length(year))).ok()
}

/// So many days, weeks, fortnights, months or years later.
pub(crate) fn later(date: Date, count: u16, unit: &str) -> Option<Date> {
    let days = |each: i64| date.checked_add(Duration::days(i64::from(count) * each));
    match unit {
        "day" => days(1),
        "week" => days(7),
        "fortnight" => days(14),
        "month" => months_after(date, count.into()),
        _ => months_after(date, i32::from(count) * 12),
    }
}

/// A date that was named.
pub(super) struct Named {
    pub(super) date: Date,
    /// With no year, the same date that has lately passed.
    pub(super) passed: Option<Date>,
}

fn named(today: Date, of: &str, of_month: &str, day: &str) -> Option<Named> {
    let on = |year| Date::from_calendar_date(year, month(of_month)?, day.parse().ok()?).ok();
    if let Some(year) = year(of) {
        return Some(Named { date: on(year)?, passed: None });
    }
    let mut years = (today.year() - 1..today.year() + 5).filter_map(on);
    let passed = years.clone().find(|date| (today - LATELY..today).contains(date));
    Some(Named { date: years.find(|date| *date >= today)?, passed })
}

impl Rest {
    /// "The second Tuesday", as a cycle's parts.
    pub(super) fn nth_weekday(&mut self) -> Option<Cycle> {
        let found = self.take(pattern!(r"\b(1st|2nd|3rd|4th|last) (", WEEKDAY, r")\b"))?;
        Some(Cycle::Nth { nth: found[1][..1].parse().unwrap_or(Cycle::LAST), weekday: weekday(&found[2])? })
    }

    /// Its year, month and day as they were written.
    fn date_parts(&mut self) -> Result<Option<[String; 3]>, Refusal> {
        let pick = |found: Vec<String>, order: [usize; 3]| Some(order.map(|index| found[index].clone()));
        if let Some(found) = self.take(pattern!(r"\b([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?:t|\b)")) {
            return Ok(pick(found, [1, 2, 3]));
        }
        // In "at 10 March 3rd", the 10 is no day.
        let is_after_a_time = pattern!(r"(?:\bat [0-9 ]+|[:.][0-9]{2} )", MONTH, r" (?:the )?[0-9]{1,2}(?:\D|$)");
        let day_first = pattern!(r"\b([0-9]{1,2})(?:st|nd|rd|th)?[ -](?:of )?", MONTH, r"\b(?:[ -]([0-9]{4}))?");
        if !is_after_a_time.is_match(&self.0)
            && let Some(found) = self.take(day_first)
        {
            return Ok(pick(found, [3, 2, 1]));
        }
        let month_first = pattern!(r"\b", MONTH, r" (?:the )?([0-9]{1,2})(?:st|nd|rd|th)?\b(?: ([0-9]{4}))?");
        if let Some(found) = self.take(month_first) {
            return Ok(pick(found, [3, 1, 2]));
        }
        self.rewrite(pattern!(r"\b([0-9]{1,2})[.-]([0-9]{1,2})[.-]([0-9]{4}|[0-9]{2})\b"), "$1/$2/$3");
        let Some(found) = self.take(pattern!(r"\b([0-9]{1,2})/([0-9]{1,2})(?:/([0-9]{4}|[0-9]{2}))?\b")) else {
            return Ok(None);
        };
        let [first, second] = [1, 2].map(|index| found[index].parse::<u8>().unwrap_or_default());
        if first <= 12 && second <= 12 && first != second {
            return Err(refusal("refuse-day-or-month").with("given", &found[0]));
        }
        Ok(pick(found, if first < second { [3, 1, 2] } else { [3, 2, 1] }))
    }

    /// "The second Tuesday of March", or of this month or the next.
    fn nth_of_month(&mut self, today: Date) -> Option<Date> {
        let words = pattern!(r"\b((?:1st|2nd|3rd|4th|last) ", WEEKDAY, r") (?:of|in) (next month|", MONTH, r")\b");
        let found = self.take(words)?;
        let (cycle, month) = (Rest(found[1].clone()).nth_weekday()?, month(&found[2]).unwrap_or(today.month().next()));
        days_from(today).take(400).find(|&date| date.month() == month && cycle.has(date, date))
    }

    /// The outer `None` is for a date that no calendar has.
    pub(super) fn calendar_date(&mut self, today: Date) -> Result<Option<Option<Named>>, Refusal> {
        let coming = |date: Option<Date>| Ok(date.map(|date| Some(Named { date, passed: None })));
        if let Some(date) = self.nth_of_month(today) {
            return coming(Some(date));
        }
        if let Some(found) = self.take(pattern!(r"\b(?:end|last day) of ", MONTH, r"\b")) {
            let is_it =
                |date: &Date| Some(date.month()) == month(&found[1]) && date.day() == date.month().length(date.year());
            return coming(days_from(today).take(400).find(is_it));
        }
        if let Some([year, month, day]) = self.date_parts()? {
            return Ok(named(today, &year, &month, &day).map(Some));
        }
        // "The 2nd Saturday" is not Saturday the 2nd.
        if Self(self.0.clone()).nth_weekday().is_some_and(|nth| !matches!(nth, Cycle::Nth { nth: Cycle::LAST, .. })) {
            return Err(refusal("refuse-which-week"));
        }
        let Some(found) = self.take(pattern!(r"\b([0-9]{1,2})(?:st|nd|rd|th)\b( (?:of )?next month)?")) else {
            return Ok(Some(None));
        };
        let is_it = |date: &Date| found[2].is_empty() || date.month() == today.month().next();
        coming(days_from(today).take(62).filter(is_it).find(|date| date.day().to_string() == found[1]))
    }
}
