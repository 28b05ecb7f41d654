//! The dates, lengths and rules of a calendar, as wall-clock times in no zone.

use chrono::{Duration, NaiveDate, NaiveDateTime, TimeZone};
use rrule::{Frequency, RRule, Tz, Unvalidated};

const MOST_A_DAY: usize = 12;
/// Of the dates that one rule is followed through, past ones included.
const MOST_STEPS: usize = 200_000;

/// A date or a time, as it is written.
#[derive(Clone, Copy)]
pub(super) struct Written {
    pub(super) wall: NaiveDateTime,
    pub(super) is_a_date: bool,
    pub(super) is_utc: bool,
}

impl Written {
    pub(super) fn read(value: &str) -> Result<Self, String> {
        let plain = value.trim().to_ascii_uppercase().replace(['-', ':'], "");
        let (digits, is_utc) = (plain.trim_end_matches('Z'), plain.ends_with('Z'));
        let wall = match digits.len() {
            8 => NaiveDate::parse_from_str(digits, "%Y%m%d").map(NaiveDateTime::from),
            13 => NaiveDateTime::parse_from_str(digits, "%Y%m%dT%H%M"),
            _ => NaiveDateTime::parse_from_str(digits, "%Y%m%dT%H%M%S"),
        };
        let wall = wall.map_err(|_| format!("\"{}\" is not a date.", value.chars().take(40).collect::<String>()))?;
        Ok(Self { wall, is_a_date: digits.len() == 8, is_utc })
    }
}

/// "PT1H30M".
pub(super) fn length(value: &str) -> Option<Duration> {
    let parts =
        value.trim().trim_start_matches(['+', 'P']).split_inclusive(char::is_alphabetic).filter(|part| *part != "T");
    let seconds = parts.map(|part| {
        let (_, size) = [('W', 604_800), ('D', 86_400), ('H', 3600), ('M', 60), ('S', 1)]
            .into_iter()
            .find(|unit| part.ends_with(unit.0))?;
        Some(i64::from(part[..part.len() - 1].parse::<u32>().ok()?) * size)
    });
    seconds.sum::<Option<i64>>().map(Duration::seconds)
}

pub(super) struct Rule {
    rule: RRule<Unvalidated>,
    /// Apart, since the library takes a date for its first second, and knows no zone that a file defines.
    pub(super) until: Option<Written>,
}

impl Rule {
    pub(super) fn read(given: &str) -> Result<Self, String> {
        let given = given.to_ascii_uppercase().replace(' ', "");
        let parts = given.split(';').filter(|part| !part.is_empty() && !part.starts_with("X-"));
        let (until, rest): (Vec<_>, Vec<_>) = parts.partition(|part| part.starts_with("UNTIL="));
        let rule: RRule<Unvalidated> = rest.join(";").parse().map_err(|_| invalid())?;
        let hours = match rule.get_freq() {
            Frequency::Hourly if rule.get_by_hour().is_empty() => 24 / usize::from(rule.get_interval().max(1)),
            _ => rule.get_by_hour().len(),
        };
        let a_day = hours.max(1) * rule.get_by_minute().len().max(1) * rule.get_by_second().len().max(1);
        if rule.get_freq() > Frequency::Hourly || a_day > MOST_A_DAY {
            return Err("It repeats too often to be an appointment.".into());
        }
        Ok(Self { rule, until: until.first().map(|part| Written::read(&part[6..])).transpose()? })
    }

    /// Its starts from `first`, which is always one, to `last`, whatever `until` says.
    pub(super) fn starts(&self, first: NaiveDateTime, last: NaiveDateTime) -> Result<Vec<NaiveDateTime>, String> {
        let set = self.rule.clone().build(Tz::UTC.from_utc_datetime(&first)).map_err(|_| invalid())?.limit();
        let later = set.into_iter().map(|start| start.naive_utc()).skip_while(|start| *start == first);
        let most = self.rule.get_count().map_or(MOST_STEPS, |count| MOST_STEPS.min(count as usize));
        let starts: Vec<_> = [first].into_iter().chain(later.take_while(|start| *start <= last)).take(most).collect();
        if starts.len() == MOST_STEPS { Err("It has repeated too many times.".into()) } else { Ok(starts) }
    }

    /// Where one word says it truly.
    pub(super) fn repeat(&self) -> Option<porchlight_engine::Repeat> {
        use porchlight_engine::Repeat::{Daily, Fortnightly, Monthly, Weekdays, Weekly, Yearly};
        let days: Vec<_> = self.rule.get_by_weekday().iter().map(ToString::to_string).collect();
        match (self.rule.get_freq(), self.rule.get_interval(), days.len()) {
            (Frequency::Daily | Frequency::Weekly, 1, 5) if !days.iter().any(|day| day.starts_with('S')) => {
                Some(Weekdays)
            }
            (Frequency::Daily, 1, 0) => Some(Daily),
            (Frequency::Weekly, 1, ..=1) => Some(Weekly),
            (Frequency::Weekly, 2, ..=1) => Some(Fortnightly),
            (Frequency::Monthly, 1, _) => Some(Monthly),
            (Frequency::Yearly, 1, _) => Some(Yearly),
            _ => None,
        }
    }
}

fn invalid() -> String {
    "Its rule for repeating is not valid.".into()
}
