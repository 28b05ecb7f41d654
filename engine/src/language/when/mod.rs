//! Days and times as people say them. What could mean two things is a question.

mod date;
mod hour;
mod plain;
mod repeat;
#[cfg(test)]
mod tests;

use std::ops::Range;

use time::{Date, Duration};

use self::plain::{Rest, plain};
pub use self::repeat::Repeat;
pub(crate) use self::{
    date::{MONTH, WEEKDAY, end_of_month, in_order, later, weekday, weekday_range, weekdays},
    hour::Hour,
    repeat::Often,
};
use crate::base::{Refusal, Timestamp, WallTime, Zone, error::text, refusal};

const FURTHEST: Duration = Duration::days(5 * 366);
/// A date with no year that was no longer ago than this is not next year's.
const JUST_PASSED: Duration = Duration::days(14);
/// Before this, a night's hours belong to the next day.
const SMALL_HOURS_END: WallTime = WallTime::new(5, 0);

/// A pattern that is compiled once.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::language::words::regex(&[$($part),+].concat()));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// A length of time, such as "a couple of hours", in minutes.
pub fn minutes(given: &str) -> Option<f64> {
    let span = pattern!(
        r"^(?:(?:for|about|around|the|next|an?|1) )*?(?:([0-9.]+) ?)?(minute|hour|day|week|fortnight|month)s?(?: or so)?$"
    );
    let plain = plain(given);
    let plain = pattern!(r"([0-9]) and a half (\w+)|([0-9]) (\w+) and a half").replace(&plain, "$1$3.5 $2$4");
    let found = span.captures(&plain)?;
    let units = [
        ("minute", 1.0),
        ("hour", 60.0),
        ("day", 1440.0),
        ("week", 10_080.0),
        ("fortnight", 20_160.0),
        ("month", 43_200.0),
    ];
    let (_, unit) = units.into_iter().find(|(name, _)| *name == &found[2])?;
    // "For days" says no length.
    let count = found.get(1).map_or((!plain.ends_with('s')).then_some(1.0), |count| count.as_str().parse().ok())?;
    Some(unit * count)
}

/// Whether these words are a day, a time or both. A bare number could be anything, and so could "first".
pub(crate) fn is_a_time(given: &str) -> bool {
    let bare = pattern!(r"^(?:(?:the|of|on|for|in|this|from) )*[0-9]*(?: (?:the|of|on|for|in|this|from|at|[0-9]+))*$");
    let plain = plain(given);
    let is_bare =
        bare.is_match(&plain) || pattern!(r"^(?:the )?(?:1st|2nd)$").is_match(&plain) && !given.contains(['1', '2']);
    let has_loose_end =
        pattern!(r"^(?:and|sharp|about|coming) | (?:and|about|around|coming|beginning)$").is_match(&plain);
    let read = || When::read(given, &Zone::default(), time::macros::datetime!(2028-01-01 0:00 UTC).into());
    // These are asked about when the time is used.
    let is_asked_later = |why: Refusal| ["refuse-wrong-weekday", "refuse-which-week"].contains(&why.sentence);
    !is_bare
        && !has_loose_end
        && read().map_or_else(is_asked_later, |when| when.date.is_some() || when.hour.is_some() || when.often.is_some())
}

/// A time of day with its am or pm, or its part of the day, and nothing else.
pub(crate) fn time_of_day(given: &str) -> Option<WallTime> {
    let mut rest = Rest(plain(given));
    let part = rest.part_of_day();
    let Hour::Sure(time) = rest.hour(part.as_deref(), false)?? else { return None };
    rest.is_understood().then_some(time)
}

/// When something that repeats is over.
#[derive(Clone, Debug, PartialEq)]
enum End {
    On(Date),
    /// So many days, weeks or months from its first date.
    After(u16, String),
}

/// What was said of a time. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct When {
    pub(crate) date: Option<Date>,
    /// The date came from a weekday's name, so it may as well be another week's.
    pub(crate) by_weekday: bool,
    /// Or from a number with no month.
    pub(crate) by_day_of_month: bool,
    /// The date has no year, and has lately passed.
    passed: Option<Date>,
    pub(crate) hour: Option<Hour>,
    /// The morning, afternoon, evening or night that was named.
    pub(crate) part: Option<Range<WallTime>>,
    pub(crate) often: Option<Often>,
    end: Option<End>,
}

/// The hours of a part of the day, as generously as people use its name.
pub(crate) fn hours_of(part: &str) -> Range<WallTime> {
    let (start, end) = match part {
        "morning" => (4, 12),
        "afternoon" => (12, 17),
        "evening" => (16, 24),
        _ => (18, 24),
    };
    WallTime::new(start, 0)..WallTime::new(end, 0)
}

impl Rest {
    /// "In an hour and a half".
    fn minutes_from_now(&mut self) -> Option<f64> {
        self.rewrite(pattern!(r"^(.+ (?:minute|hour)s?) from now$"), "in $1");
        let lengths =
            pattern!(r"^in (.*?(?:minute|hour)s?(?: and a half)?)(?: (?:and )?([0-9]+ minutes?))?(?:'? time)?$");
        let found = lengths.captures(&self.0)?;
        let total = found.iter().skip(1).flatten().map(|length| minutes(length.as_str())).sum();
        self.0.clear();
        total
    }

    /// "In six months", "a week from" and "Tuesday week".
    fn days_on(&mut self) -> Option<(u16, String)> {
        self.rewrite(pattern!(r"\b(", WEEKDAY, r"|today|tomorrow) (week|fortnight)\b"), "a $2 from $1");
        self.rewrite(pattern!(r"\b(week|fortnight)(s?) (?:on )?(", WEEKDAY, r"|today|tomorrow)\b"), "$1$2 from $3");
        let ahead = pattern!(
            r"\b(in )?(an?|[0-9]{1,3}) (day|week|fortnight|month|year)s?\b(?:'s?)?(?: time)?( from(?: now)?| after)?"
        );
        ahead.captures(&self.0).filter(|found| found.get(1).or(found.get(4)).is_some())?;
        self.take(ahead).map(|found| (found[2].parse().unwrap_or(1), found[3].clone()))
    }

    fn end(&mut self, zone: &Zone, now: Timestamp) -> Result<Option<End>, Refusal> {
        if let Some(found) =
            self.take(pattern!(r"\bfor (?:the next )?(an?|[0-9]{1,3}) (day|week|fortnight|month|year)s?\b"))
        {
            return Ok(Some(End::After(found[1].parse().unwrap_or(1), found[2].clone())));
        }
        let until = self.take(pattern!(r"\b(?:until|till|ending) (.+?)( at .*)?$"));
        let Some(found) = until else { return Ok(None) };
        self.0 += &found[2];
        Ok(Some(End::On(day(&found[1], zone, now)?)))
    }
}

impl When {
    pub(crate) fn at(date: Date, time: Option<WallTime>) -> Self {
        Self { date: Some(date), hour: time.map(Hour::Sure), ..Self::default() }
    }

    pub(crate) fn read(given: &str, zone: &Zone, now: Timestamp) -> Result<Self, Refusal> {
        let given = text(given, 100)?;
        let exactly = |at: Timestamp| Self::at(zone.date(at), Some(zone.time(at)));
        if let Ok(instant) = time::OffsetDateTime::parse(&given, &time::format_description::well_known::Rfc3339) {
            return Ok(exactly(instant.into()));
        }
        let (mut rest, today, unclear) =
            (Rest(plain(&given)), zone.date(now), || refusal("refuse-when").with("given", &given));
        rest.rewrite(pattern!(r"([0-9.]+ [a-z]+) later"), "in $1");
        if let Some(minutes) = rest.minutes_from_now().filter(|minutes| *minutes < 1e6) {
            return Ok(exactly(now + Duration::minutes(minutes.round() as i64)));
        }
        // "10 to 12" is as likely two hours as ten minutes short of one.
        if pattern!(r"\b(?:5|10) (?:to|till) [0-9]|\bfrom \S+ (?:to|till) [0-9]").is_match(&given.to_lowercase()) {
            return Err(unclear());
        }
        let mut when = Self { end: rest.end(zone, now)?, often: rest.often()?, ..Self::default() };
        let is_24_hour = pattern!(r"^[0-9]{4}-").is_match(&rest.0);
        let is_of_the_night = pattern!(r"night\b").is_match(&rest.0.replace("fortnight", ""));
        when.read_date(&mut rest, today, &given)?;
        let is_today = pattern!(r"^(?:this (?:morning|afternoon|evening)|tonight)$").is_match(&rest.0);
        when.date = when.date.or(is_today.then_some(today));
        let part = rest.part_of_day();
        (when.part, when.hour) =
            (part.as_deref().map(hours_of), rest.hour(part.as_deref(), is_24_hour).ok_or_else(unclear)?);
        if is_of_the_night {
            when.pass_midnight(zone, now)?;
        }
        let is_near = when.date.is_none_or(|date| (date - today).abs() <= FURTHEST);
        let says_when = when.date.is_some() || when.hour.is_some() || when.often.is_some() || when.part.is_some();
        let ends_a_series = when.end.is_none() || when.often.is_some();
        (rest.is_understood() && is_near && says_when && ends_a_series).then_some(when).ok_or_else(unclear)
    }

    /// The same, with how often it is given apart. Words that say that themselves must agree.
    pub(crate) fn read_repeating(given: &str, repeat: Repeat, zone: &Zone, now: Timestamp) -> Result<Self, Refusal> {
        let says_it = |often: &Often| Repeat::of(&often.cycle(zone.date(now))) == Some(repeat);
        match Self::read(given, zone, now) {
            Ok(when) if when.often.as_ref().is_some_and(says_it) => Ok(when),
            Ok(when) if when.date.is_some() && when.often.is_none() && !when.by_weekday => {
                Ok(Self { often: Rest(repeat.words().into()).often()?, ..when })
            }
            _ => Self::read(&format!("{} {given}", repeat.words()), zone, now),
        }
    }

    fn read_date(&mut self, rest: &mut Rest, today: Date, given: &str) -> Result<(), Refusal> {
        let unclear = || refusal("refuse-when").with("given", given);
        rest.rewrite(pattern!(r"\b(", WEEKDAY, r"|week|month) next( at| [0-9]|$)"), "next $1$2");
        let is_next_week = rest.take(pattern!(r"\b(?:of )?next week\b")).is_some();
        let days_on = rest.days_on();
        let names_a_weekday = pattern!(r"\b", WEEKDAY, r"\b").is_match(&rest.0);
        self.by_day_of_month =
            pattern!("[0-9](?:st|nd|rd|th)").is_match(&rest.0) && !pattern!(MONTH, r"\b|month").is_match(&rest.0);
        if let Some(named) = rest.calendar_date(today)?.ok_or_else(unclear)? {
            (self.date, self.passed) = (Some(named.date), named.passed);
        }
        if let Some(found) = rest.take(pattern!(r"\b(yesterday|today|tomorrow|overmorrow)\b")) {
            let ahead = ["yesterday", "today", "tomorrow", "overmorrow"].iter().position(|word| *word == found[1]);
            self.date = Some(today + Duration::days(ahead.unwrap_or(1) as i64 - 1));
        }
        match rest.take(pattern!(r"\b(next |last )?(", WEEKDAY, r")\b")) {
            Some(found) if self.date.is_some() => {
                let is_on_it = |date: &Date| Some(date.weekday()) == weekday(&found[2]);
                let date = [self.date, self.passed.take()].into_iter().flatten().find(is_on_it);
                self.date = Some(date.ok_or(refusal("refuse-wrong-weekday").with("given", given))?);
            }
            Some(found) => {
                let day = weekday(&found[2]).ok_or_else(unclear)?;
                let sunday = (today - Duration::DAY).next_occurrence(time::Weekday::Sunday);
                self.by_weekday = !is_next_week && days_on.is_none() && found[1] != "last ";
                self.date = Some(match &*found[1] {
                    _ if is_next_week => sunday.next_occurrence(day),
                    "last " => today.prev_occurrence(day),
                    "next " => today.next_occurrence(day),
                    _ => (today - Duration::DAY).next_occurrence(day),
                });
            }
            None if is_next_week => return Err(unclear()),
            None => {}
        }
        if let Some((count, unit)) = days_on {
            // A month from a Tuesday is no Tuesday.
            if names_a_weekday && !["week", "fortnight"].contains(&&*unit) {
                return Err(unclear());
            }
            self.date = Some(later(self.date.unwrap_or(today), count, &unit).ok_or_else(unclear)?);
        }
        Ok(())
    }

    /// One o'clock on Friday night is on Saturday.
    fn pass_midnight(&mut self, zone: &Zone, now: Timestamp) -> Result<(), Refusal> {
        let Some(Hour::Sure(time)) = self.hour else { return Ok(()) };
        if time >= SMALL_HOURS_END {
            return Ok(());
        }
        if let Some(Often::On(cycle)) = &self.often
            && !matches!(cycle, crate::base::Cycle::Days { .. })
        {
            return Err(refusal("refuse-which-night"));
        }
        let is_this_very_night = self.date == Some(zone.date(now)) && zone.time(now) < time;
        self.date = self.date.map(|date| if is_this_very_night { date } else { date + Duration::DAY });
        Ok(())
    }

    /// The coming date and time that is meant. An hour with no am or pm is taken to be in `likely`.
    pub(crate) fn coming(
        &self,
        zone: &Zone,
        now: Timestamp,
        likely: Range<WallTime>,
    ) -> Result<(Date, WallTime), Refusal> {
        let today = zone.date(now);
        if self.often.is_none() && self.passed.is_some_and(|passed| today - passed <= JUST_PASSED) {
            return Err(refusal("refuse-past"));
        }
        let is_only_today = self.date == Some(today) && !self.by_weekday && self.often.is_none();
        let fits = |time| likely.contains(&time) && !(is_only_today && zone.at(today, time) < now);
        let time = self.hour.ok_or(refusal("refuse-what-time"))?.settle(fits)?;
        let date = self.date.unwrap_or(today);
        let date = match zone.at(date, time) > now - Duration::MINUTE {
            true => date,
            false if self.by_weekday => date + Duration::WEEK,
            false if self.date.is_none() => date + Duration::DAY,
            false => return Err(refusal("refuse-past")),
        };
        Ok((self.often.as_ref().map_or(date, |often| often.cycle(date).first_from(date)), time))
    }

    /// The last day of a series that begins on `first`, if it has one.
    pub(crate) fn last_day(&self, first: Date) -> Option<Date> {
        match self.end.as_ref()? {
            End::On(date) => Some(*date),
            End::After(count, unit) => later(first, *count, unit)?.previous_day(),
        }
    }

    /// Its date, where what is spoken of has happened.
    pub(crate) fn past_date(&self, today: Date) -> Option<Date> {
        let date = self.passed.or(self.date)?;
        Some(if self.by_weekday && date > today { date - Duration::WEEK } else { date })
    }
}

/// A day, with no time. With no year, it is the coming one unless that has only just passed.
pub(crate) fn day(given: &str, zone: &Zone, now: Timestamp) -> Result<Date, Refusal> {
    let when = When::read(given, zone, now)?;
    match when.passed {
        Some(passed) if zone.date(now) - passed <= JUST_PASSED => Ok(passed),
        Some(_) => Err(refusal("refuse-which-year").with("given", given)),
        None => when.date.ok_or(refusal("refuse-date").with("given", given)),
    }
}
