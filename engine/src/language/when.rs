//! Days and times as people say them. What could mean two things is a question.

use std::{collections::HashMap, ops::Range, sync::LazyLock};

use regex::{Captures, Regex};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::{Date, Duration, Month, Weekday};

use super::fold::fold;
use crate::base::{Refusal, Timestamp, WallTime, Zone, error::text, refusal};

const FURTHEST: Duration = Duration::days(5 * 366);
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = r"(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
pub(crate) const WEEKDAY: &str = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:days?)?";
/// In words, of those that another language gives the English for.
const LONGEST_PHRASE: usize = 4;
const FILLERS: [&str; 9] = ["at", "on", "the", "in", "this", "of", "for", "from", "starting"];

/// A pattern that is compiled once.
macro_rules! pattern {
    ($($part:expr),+) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::language::words::regex(&[$($part),+].concat()));
        &*PATTERN
    }};
}
pub(crate) use pattern;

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

/// A time of day that may lack its am or pm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hour {
    Sure(WallTime),
    Either([WallTime; 2]),
}

impl Hour {
    /// `part` is "am", "pm" or a part of the day.
    pub(crate) fn read(hour: &str, minute: Option<&str>, part: Option<&str>) -> Option<Self> {
        let (is_padded, hour, minute) =
            (hour.starts_with('0'), hour.parse::<u16>().ok()?, minute.unwrap_or("0").parse().ok()?);
        let [am, pm] = [0, 12].map(|added| WallTime::new(hour % 12 + added, minute));
        Some(match part {
            _ if hour > 23 || minute > 59 => return None,
            Some("am" | "morning") if hour > 12 => return None,
            _ if hour > 12 => Self::Sure(pm),
            Some("am" | "morning") => Self::Sure(am),
            Some("night" | "tonight") if hour % 12 < 5 => Self::Sure(am),
            Some(_) => Self::Sure(pm),
            None if is_padded => Self::Sure(am),
            None => Self::Either([am, pm]),
        })
    }

    /// The one reading that `fits`.
    pub(crate) fn settle(self, fits: impl Fn(WallTime) -> bool) -> Result<WallTime, Refusal> {
        match self {
            Self::Sure(time) => Ok(time),
            Self::Either([am, pm]) if fits(am) != fits(pm) => Ok(if fits(am) { am } else { pm }),
            Self::Either([am, _]) => {
                let digits = format!("{}:{:02}", (am.clock_time().hour() + 11) % 12 + 1, am.clock_time().minute());
                Err(refusal("refuse-am-or-pm").with("given", digits.trim_end_matches(":00")))
            }
        }
    }
}

pub(crate) fn weekday(word: &str) -> Option<Weekday> {
    let is_one = pattern!("^", WEEKDAY, "$").is_match(word);
    let mut all = (0..7).map(|ahead| Weekday::Monday.nth_next(ahead));
    all.find(|day| is_one && day.to_string()[..3].eq_ignore_ascii_case(&word[..3]))
}

/// Weekdays by name, in order and once each. None at all means every day.
pub(crate) fn weekdays(given: &[String]) -> Result<Vec<Weekday>, Refusal> {
    let mut days = Vec::new();
    for word in given.iter().map(|word| plain(word)) {
        let from_monday = |range: Range<u8>| range.map(|ahead| Weekday::Monday.nth_next(ahead));
        match &*word {
            "daily" | "every day" | "everyday" => days.extend(from_monday(0..7)),
            "weekday" | "weekdays" => days.extend(from_monday(0..5)),
            "weekend" | "weekends" => days.extend(from_monday(5..7)),
            _ => days.push(weekday(&word).ok_or(refusal("refuse-weekday").with("given", &word))?),
        }
    }
    days.sort_by_key(|day| day.number_from_monday());
    days.dedup();
    Ok(if days.len() == 7 { Vec::new() } else { days })
}

/// Lower case, with each word in the spelling that the patterns know.
fn plain(given: &str) -> String {
    static KNOWN: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
        ["numbers", "times"]
            .into_iter()
            .flat_map(super::words::meanings)
            .map(|(said, meant)| (fold(said), meant))
            .collect()
    });
    let folded = fold(given)
        .replace([',', '¿'], " ")
        .replace("a.m", "am")
        .replace("p.m", "pm")
        .replace("a. m", "am")
        .replace("p. m", "pm");
    let words: Vec<_> = folded.split_whitespace().map(|word| word.trim_end_matches(['.', '?', '।'])).collect();
    let (mut rest, mut plain) = (&words[..], Vec::new());
    while let Some(first) = rest.first() {
        let longest = (1..=LONGEST_PHRASE.min(rest.len()))
            .rev()
            .find_map(|length| Some((length, *KNOWN.get(&rest[..length].join(" "))?)));
        let (length, meant) = longest.unwrap_or((1, first));
        plain.extend(Some(meant).filter(|meant| !meant.is_empty()));
        rest = &rest[length..];
    }
    plain.join(" ").replace(" :", ":")
}

/// A length of time, such as "a couple of hours", in minutes.
pub fn minutes(given: &str) -> Option<f64> {
    let span = pattern!(
        r"^(?:(?:for|about|around|the|next|an?|1) )*?(?:([0-9.]+) ?)?(minute|hour|day|week|fortnight|month)s?(?: or so)?$"
    );
    let plain = plain(given);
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

/// Whether these words are a day, a time or both. A bare number could be anything.
pub(crate) fn is_a_time(given: &str) -> bool {
    let is_bare = pattern!(r"^(?:(?:the|of|on|for|in|this|from) )*[0-9]*(?: (?:the|of|on|for|in|this|from|at))*$")
        .is_match(&plain(given));
    let read = || When::read(given, &Zone::default(), time::macros::datetime!(2028-01-01 0:00 UTC).into());
    // Which weekday a date falls on is checked when it is used.
    !is_bare && read().map_or_else(|why| why.sentence == "refuse-wrong-weekday", |_| true)
}

/// A time of day with its am or pm, or its part of the day, and nothing else.
pub(crate) fn time_of_day(given: &str) -> Option<WallTime> {
    let mut rest = Rest(plain(given));
    let part = rest.take(pattern!(r"\b(morning|afternoon|evening|night|tonight)\b")).map(|found| found[1].clone());
    let Hour::Sure(time) = rest.hour(part.as_deref())?? else { return None };
    rest.is_understood().then_some(time)
}

/// What was said of a time. Any part may be missing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct When {
    pub(crate) date: Option<Date>,
    /// The date came from a weekday's name, so it may as well be next week's.
    by_weekday: bool,
    pub(crate) hour: Option<Hour>,
    /// Of a morning or an afternoon that was named.
    pub(crate) part_ends: Option<WallTime>,
    pub(crate) repeat: Option<Repeat>,
}

/// Words, from which each part is taken as it is understood.
struct Rest(String);

impl Rest {
    fn take(&mut self, pattern: &Regex) -> Option<Vec<String>> {
        let groups =
            |found: Captures| found.iter().map(|group| group.map_or("", |group| group.as_str()).to_owned()).collect();
        let taken = pattern.captures(&self.0).map(groups)?;
        self.0 = pattern.replace(&self.0, " ").into_owned();
        Some(taken)
    }

    fn is_understood(&self) -> bool {
        self.0.split_whitespace().all(|word| FILLERS.contains(&word))
    }

    fn repeat(&mut self) -> Option<Repeat> {
        self.0 = pattern!(r"\bevery (morning|afternoon|evening|night)\b").replace(&self.0, "daily $1").into_owned();
        self.0 = pattern!(r"\b(\w{3,6}day)s\b").replace(&self.0, "every $1").into_owned();
        let patterns = [
            (pattern!(r"\b(every )*weekday\b"), Repeat::Weekdays),
            (pattern!(r"\b(every ?day|daily|each day)\b"), Repeat::Daily),
            (pattern!(r"\b(every (2 weeks|other week|fortnight)|fortnightly)\b"), Repeat::Fortnightly),
            (pattern!(r"\b(every month|monthly)\b"), Repeat::Monthly),
            (pattern!(r"\b(every year|yearly)\b"), Repeat::Yearly),
            (pattern!(r"\b(every week|weekly)\b"), Repeat::Weekly),
        ];
        let named = patterns.into_iter().find_map(|(pattern, repeat)| self.take(pattern).map(|_| repeat));
        named.or_else(|| {
            let found = self.take(pattern!(r"\b(?:every )+(other )?(", WEEKDAY, r")\b"))?;
            self.0 += &format!(" {}", found[2]);
            Some(if found[1].is_empty() { Repeat::Weekly } else { Repeat::Fortnightly })
        })
    }

    /// The outer `None` is for a date that no calendar has.
    fn calendar_date(&mut self, today: Date) -> Result<Option<Option<Date>>, Refusal> {
        let named = |name: &str| {
            MONTHS.iter().position(|month| name.starts_with(month)).map_or(0, |index| index + 1).to_string()
        };
        let (year, month, day) =
            if let Some(found) = self.take(pattern!(r"\b([0-9]{4})[-/]([0-9]{1,2})[-/]([0-9]{1,2})(?:t|\b)")) {
                (found[1].clone(), found[2].clone(), found[3].clone())
            } else if let Some(found) =
                self.take(pattern!(r"\b([0-9]{1,2})(?:st|nd|rd|th)? (?:of )?", MONTH, r"\b(?: ([0-9]{4}))?"))
            {
                (found[3].clone(), named(&found[2]), found[1].clone())
            } else if let Some(found) =
                self.take(pattern!(r"\b", MONTH, r" (?:the )?([0-9]{1,2})(?:st|nd|rd|th)?\b(?: ([0-9]{4}))?"))
            {
                (found[3].clone(), named(&found[1]), found[2].clone())
            } else if let Some(found) = self.take(pattern!(r"\b([0-9]{1,2})/([0-9]{1,2})(?:/([0-9]{4}))?\b")) {
                let [first, second] = [1, 2].map(|index| found[index].parse::<u8>().unwrap_or_default());
                if first <= 12 && second <= 12 && first != second {
                    return Err(refusal("refuse-day-or-month").with("given", &found[0]));
                }
                (found[3].clone(), first.min(second).to_string(), first.max(second).to_string())
            } else if let Some(found) = self.take(pattern!(r"\b([0-9]{1,2})(?:st|nd|rd|th)\b")) {
                let mut coming = std::iter::successors(Some(today), |day| day.next_day()).take(62);
                return Ok(coming.find(|day| day.day().to_string() == found[1]).map(Some));
            } else {
                return Ok(Some(None));
            };
        let of = |year| {
            Date::from_calendar_date(year, Month::try_from(month.parse::<u8>().ok()?).ok()?, day.parse().ok()?).ok()
        };
        let next = || (today.year()..today.year() + 5).filter_map(of).find(|date| *date >= today);
        Ok(year.parse().map_or_else(|_| next(), of).map(Some))
    }

    fn hour(&mut self, part: Option<&str>) -> Option<Option<Hour>> {
        if let Some(found) = self.take(pattern!(r"\b(?:12 )?(noon|midnight)\b")) {
            return Some(Hour::read("12", None, Some(if found[1] == "noon" { "pm" } else { "am" })));
        }
        let clock = pattern!(
            r"\b(half past |quarter past )?([0-9]{1,2})(?:[:.]([0-9]{2})(?::[0-9]{2})?)?(?: o'clock)? ?(am|pm)?\b"
        );
        let Some(found) = self.take(clock) else { return Some(None) };
        let given = |index: usize| Some(&*found[index]).filter(|group| !group.is_empty());
        let minute = given(1).map(|words| if words.starts_with("half") { "30" } else { "15" }).or(given(3));
        // After a numeric date, 10:30 is on the 24-hour clock.
        let part = given(4).or(part.filter(|part| *part != "24")).or(part
            .filter(|_| minute.is_some())
            .map(|_| if found[2].as_str() < "12" || found[2].len() == 1 { "am" } else { "pm" }));
        Hour::read(&found[2], minute, part).map(Some)
    }
}

impl When {
    pub(crate) fn read(given: &str, zone: &Zone, now: Timestamp) -> Result<Self, Refusal> {
        let given = text(given, 100)?;
        let exactly = |at: Timestamp| Self {
            date: Some(zone.date(at)),
            hour: Some(Hour::Sure(zone.time(at))),
            ..Self::default()
        };
        if let Ok(instant) = time::OffsetDateTime::parse(&given, &time::format_description::well_known::Rfc3339) {
            return Ok(exactly(instant.into()));
        }
        let (mut rest, today, unclear) =
            (Rest(plain(&given)), zone.date(now), || refusal("refuse-when").with("given", &given));
        let is_iso = pattern!(r"^[0-9]{4}-").is_match(&rest.0);
        rest.0 = pattern!(r"([0-9]+ [a-z]+) later").replace(&rest.0, "in $1").into_owned();
        let mut when = Self { repeat: rest.repeat(), ..Self::default() };
        if let Some(found) = rest.take(pattern!(r"\bin (an?|[0-9]{1,3}) (minute|hour|day|week)s?\b")) {
            let count: i64 = found[1].parse().unwrap_or(1);
            match &*found[2] {
                "minute" => when = exactly(now + Duration::minutes(count)),
                "hour" => when = exactly(now + Duration::hours(count)),
                unit => when.date = Some(today + Duration::days(count * if unit == "week" { 7 } else { 1 })),
            }
        }
        when.date = rest.calendar_date(today)?.ok_or_else(unclear)?.or(when.date);
        let part = rest.take(pattern!(r"\b(morning|afternoon|evening|night|tonight)\b")).map(|found| found[1].clone());
        when.part_ends = match part.as_deref() {
            Some("morning") => Some(WallTime::new(12, 0)),
            Some("afternoon") => Some(WallTime::new(17, 0)),
            _ => None,
        };
        if let Some(found) = rest.take(pattern!(r"\b(yesterday|today|tomorrow|overmorrow)\b")) {
            let ahead = ["yesterday", "today", "tomorrow", "overmorrow"].iter().position(|word| *word == found[1]);
            when.date = Some(today + Duration::days(ahead.unwrap_or(1) as i64 - 1));
        }
        if let Some(found) = rest.take(pattern!(r"\b(next )?(", WEEKDAY, r")\b")) {
            let day = weekday(&found[2]).ok_or_else(unclear)?;
            let from = if found[1].is_empty() { today - Duration::DAY } else { today };
            if when.date.is_some_and(|date| date.weekday() != day) {
                return Err(refusal("refuse-wrong-weekday").with("given", &given));
            }
            (when.by_weekday, when.date) = (when.date.is_none(), when.date.or(Some(from.next_occurrence(day))));
        }
        when.hour = rest.hour(part.as_deref().or(is_iso.then_some("24"))).ok_or_else(unclear)?.or(when.hour);
        let is_near = when.date.is_none_or(|date| (date - today).abs() <= FURTHEST);
        (rest.is_understood() && is_near && (when.date.is_some() || when.hour.is_some()))
            .then_some(when)
            .ok_or_else(unclear)
    }

    /// The coming date and time that is meant. An hour with no am or pm is taken to be in `likely`.
    pub(crate) fn coming(
        self,
        zone: &Zone,
        now: Timestamp,
        likely: Range<WallTime>,
    ) -> Result<(Date, WallTime), Refusal> {
        let today = zone.date(now);
        let is_only_today = self.date == Some(today) && !self.by_weekday && self.repeat.is_none();
        let fits = |time| likely.contains(&time) && !(is_only_today && zone.at(today, time) < now);
        let time = self.hour.ok_or(refusal("refuse-what-time"))?.settle(fits)?;
        let date = self.date.unwrap_or(today);
        match zone.at(date, time) > now - Duration::MINUTE {
            true => Ok((date, time)),
            false if self.by_weekday => Ok((date + Duration::WEEK, time)),
            false if self.date.is_none() => Ok((date + Duration::DAY, time)),
            false => Err(refusal("refuse-past")),
        }
    }
}

/// A day, with no time.
pub(crate) fn day(given: &str, zone: &Zone, now: Timestamp) -> Result<Date, Refusal> {
    When::read(given, zone, now)?.date.ok_or(refusal("refuse-date").with("given", given))
}

#[cfg(test)]
mod tests {
    use time::macros::datetime;

    use super::*;

    /// On a Tuesday at noon.
    fn meant(words: &str) -> String {
        let (zone, now) = ("Europe/London".parse().unwrap(), datetime!(2026-11-17 12:00 UTC).into());
        let read = When::read(words, &zone, now).and_then(|when| {
            let (date, time) = when.coming(&zone, now, WallTime::new(7, 0)..WallTime::new(21, 0))?;
            Ok(format!("{date} {time}{}", when.repeat.map_or(String::new(), |repeat| format!(" {repeat:?}"))))
        });
        read.unwrap_or_else(|refusal| refusal.sentence.into())
    }

    #[test]
    fn a_length_of_time_is_read_in_any_language_and_never_guessed() {
        let said =
            ["three hours", "a couple of days", "an hour and a half", "तीन हफ़्ते", "media hora", "una semana", "2h"];
        assert_eq!(
            said.map(minutes),
            [Some(180.0), Some(2880.0), Some(90.0), Some(30_240.0), Some(30.0), Some(10_080.0), None]
        );
        assert_eq!(["a few hours", "days", "a while"].map(minutes), [None; 3]);
    }

    #[test]
    fn a_time_is_understood_or_asked_about() {
        for (words, expected) in [
            ("tomorrow at 4", "2026-11-18 16:00"),
            ("Tomorrow, 10:30", "2026-11-18 10:30"),
            ("Friday at half past two", "2026-11-20 14:30"),
            ("tuesday at 9 a.m.", "2026-11-24 09:00"),
            ("today at 8", "2026-11-17 20:00"),
            ("tonight at 9", "2026-11-17 21:00"),
            ("in half an hour", "2026-11-17 12:30"),
            ("2026-12-01T08:15", "2026-12-01 08:15"),
            ("2026-12-01 7:15", "2026-12-01 07:15"),
            ("2026-12-01T08:15:00-05:00", "2026-12-01 13:15"),
            ("March 3rd at noon", "2027-03-03 12:00"),
            ("25/12 at 1", "2026-12-25 13:00"),
            ("every Monday at 9", "2026-11-23 09:00 Weekly"),
            ("on Mondays at 9", "2026-11-23 09:00 Weekly"),
            ("weekdays at 9", "2026-11-18 09:00 Weekdays"),
            ("every evening at 7", "2026-11-17 19:00 Daily"),
            ("कल शाम सात बजे", "2026-11-18 19:00"),
            ("कल सुबह साढ़े नौ बजे", "2026-11-18 09:30"),
            ("बीस मिनट बाद", "2026-11-17 12:20"),
            ("mañana a las nueve y media de la mañana", "2026-11-18 09:30"),
            ("pasado manana a la una", "2026-11-19 13:00"),
            ("el 3 de marzo a las 5 de la tarde", "2027-03-03 17:00"),
            ("dentro de media hora", "2026-11-17 12:30"),
            ("todos los miércoles a las once", "2026-11-18 11:00 Weekly"),
            ("esta noche a las 9", "2026-11-17 21:00"),
            ("tomorrow at 8", "refuse-am-or-pm"),
            ("3/4 at 10", "refuse-day-or-month"),
            ("Monday 1 December at 10", "refuse-wrong-weekday"),
            ("tomorrow", "refuse-what-time"),
            ("yesterday at 4", "refuse-past"),
            ("30 February at 10", "refuse-when"),
            ("tomorrow at 25:00", "refuse-when"),
            ("9999-12-31 10:00", "refuse-when"),
            ("after lunch tomorrow at 4", "refuse-when"),
        ] {
            assert_eq!(meant(words), expected, "{words}");
        }
    }
}
