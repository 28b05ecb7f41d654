//! Times, as people and spreadsheets write them.

use std::{path::Path, sync::LazyLock};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use porchlight_engine::{Timestamp, Zone};
use regex::Regex;
use time::{Date, Duration, Month, Time, UtcOffset, macros::datetime};

use super::{recording::Recording, table};

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

static SPELLING: LazyLock<Regex> = LazyLock::new(|| {
    let date = r"([0-9]{1,4}|[a-z]{3,9})[-/. ]+([0-9]{1,2}|[a-z]{3,9})[-/., ]+([0-9]{1,4})";
    let time = r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,]([0-9]{1,9}))?)?\s*([ap])?(?:\.?m\.?)?";
    Regex::new(&format!(r"^{date}[t, ]+{time}\s*(z|utc|gmt|([+-])([0-9]{{2}}):?([0-9]{{2}})?)?$"))
        .expect("the pattern is tested")
});

#[derive(Clone, Copy, PartialEq, ValueEnum, serde::Serialize, serde::Deserialize)]
pub(crate) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// Reads the times of one file, which all put the day and the month in the same order.
pub(crate) struct Reader<'a> {
    zone: &'a Zone,
    pub(super) order: Option<DateOrder>,
    last: Timestamp,
}

fn month(given: &str) -> Option<Month> {
    let named = MONTHS.iter().position(|name| given.starts_with(name)).map(|index| index as u8 + 1);
    named.or(given.parse().ok())?.try_into().ok()
}

/// The order that a date gives away, if it does.
fn order_of(given: &str) -> Option<DateOrder> {
    let mut parts = given.split(['/', '-', '.', ' ']).map(|part| part.parse::<u8>().ok());
    match (parts.next()??, parts.next()??) {
        (13..=31, _) => Some(DateOrder::DayFirst),
        (_, 13..=31) => Some(DateOrder::MonthFirst),
        _ => given.split(' ').next()?.contains('.').then_some(DateOrder::DayFirst),
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(zone: &'a Zone, order: Option<DateOrder>, mut all: impl Iterator<Item: AsRef<str>>) -> Self {
        Self {
            zone,
            order: order.or_else(|| all.find_map(|given| order_of(given.as_ref()))),
            last: Timestamp::default(),
        }
    }

    fn date(&self, [first, second, third]: [&str; 3]) -> Result<Option<Date>> {
        let is_name = |part: &str| part.starts_with(char::is_alphabetic);
        let (year, month_given, day) = match self.order {
            _ if first.len() == 4 && !is_name(first) => (first, second, third),
            _ if is_name(first) => (third, first, second),
            _ if is_name(second) => (third, second, first),
            Some(DateOrder::DayFirst) => (third, second, first),
            Some(DateOrder::MonthFirst) => (third, first, second),
            None => {
                bail!("no date in the file shows whether the day or the month comes first. Say which with --date-order")
            }
        };
        let year = year.parse().ok().map(|year| if year < 100 { year + 2000 } else { year });
        Ok((|| Date::from_calendar_date(year?, month(month_given)?, day.parse().ok()?).ok())())
    }

    pub(crate) fn read(&mut self, given: &str) -> Result<Timestamp> {
        let wrong = || anyhow!("\"{:.40}\" is not a date and time such as 2026-11-02 07:41:00", given);
        // A spreadsheet's own form: days since the end of 1899.
        if let Some(days) =
            given.replace(',', ".").parse::<f64>().ok().filter(|days| (30_000.0..80_000.0).contains(days))
        {
            return Ok(self
                .zone
                .resolve(datetime!(1899-12-30 0:00) + Duration::seconds((days * 86_400.0).round() as i64)));
        }
        let lowered = given.to_lowercase();
        let found = SPELLING.captures(&lowered).ok_or_else(wrong)?;
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        let number = |index| part(index).parse::<u8>().unwrap_or(0);
        let hour = match part(8) {
            "a" => number(4) % 12,
            "p" => number(4) % 12 + 12,
            _ => number(4),
        };
        let time = Time::from_hms_nano(hour, number(5), number(6), format!("{:0<9}", part(7)).parse()?)
            .map_err(|_| wrong())?;
        let date =
            self.date([1, 2, 3].map(part))?.filter(|date| (1970..2200).contains(&date.year())).ok_or_else(wrong)?;
        let wall = date.with_time(time);
        self.last = if part(9).is_empty() {
            // Of the hour that autumn repeats, the second is meant once the rows have passed the first.
            let (first, second) = (self.zone.resolve(wall), self.zone.resolve(wall) + Duration::HOUR);
            if first + Duration::MINUTE < self.last && self.last <= second && self.zone.local(second).time() == time {
                second
            } else {
                first
            }
        } else {
            let seconds = (i32::from(number(11)) * 60 + i32::from(number(12))) * if part(10) == "-" { -60 } else { 60 };
            wall.assume_offset(UtcOffset::from_whole_seconds(seconds).map_err(|_| wrong())?).into()
        };
        Ok(self.last)
    }
}

/// One time a line, under an optional heading.
pub(super) fn read_list(path: &Path, zone: &Zone, recording: &Recording) -> Result<Vec<Timestamp>> {
    let text = table::read_text(path)?;
    let lines = || {
        text.lines()
            .map(|line| line.trim_matches([' ', '\t', '"', ',', ';']))
            .zip(1..)
            .filter(|(line, _)| !line.is_empty())
    };
    let mut reader = Reader::new(zone, None, lines().map(|(line, _)| line));
    reader.order = reader.order.or(recording.date_order);
    let read = |(line, number): (&str, usize)| {
        let at = reader.read(line).with_context(|| format!("line {number}"))?;
        ensure!(
            at - recording.end() < Duration::days(366),
            "line {number}: that is over a year after the recording ends"
        );
        Ok(at)
    };
    lines().skip_while(|(line, _)| !line.contains(char::is_numeric)).map(read).collect()
}
