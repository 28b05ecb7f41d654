//! A medicine's directions as a tool is given them, and their checking.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Date;

use super::Regimen;
use crate::{
    base::{Cycle, Refusal, refusal},
    home::{Step, profile::wall_time},
    language::{advice::harmless, directions::Direction, when},
};

const MOST_TIMES: usize = 12;
const LONGEST_CYCLE_DAYS: u16 = 366;

/// One medicine and when it is due.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Medication {
    pub name: String,
    /// As on its label, such as 500 mg or 2 tablets.
    pub dose: Option<String>,
    /// Times of day, such as 08:00.
    #[serde(default)]
    pub times: Vec<String>,
    /// Weekdays, such as sunday. Every day if left out.
    #[serde(default)]
    pub days: Vec<String>,
    /// The first day, such as 2027-03-01.
    pub start_date: Option<String>,
    /// The last day.
    pub end_date: Option<String>,
    /// True for one with no set times.
    pub as_needed: Option<bool>,
}

/// One amount of a medicine, and when it is due. Give the name again for each other amount, or step of a taper.
// `Medication` is released whole, and flattening it would hide which argument has the wrong type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Directions {
    pub name: String,
    /// As on its label, such as 500 mg or 2 tablets.
    pub dose: Option<String>,
    /// Times of day, such as 08:00.
    #[serde(default)]
    pub times: Vec<String>,
    /// Weekdays, such as sunday. Every day if left out.
    #[serde(default)]
    pub days: Vec<String>,
    /// The first day, such as 2027-03-01. Today if left out.
    pub start_date: Option<String>,
    /// The last day.
    pub end_date: Option<String>,
    /// True for one with no set times.
    pub as_needed: Option<bool>,
    /// An interval in days, from start_date: 2 for every other day, 84 for every 12 weeks.
    pub every_days: Option<u16>,
    /// With every_days, for how many days running: 21 of 28 is 21 days on and 7 off.
    pub days_on: Option<u16>,
    /// An interval in months, from start_date.
    pub every_months: Option<u16>,
    /// With every_months, if it is not the day of start_date. 31 is the last of any month.
    pub day_of_month: Option<u8>,
    /// Other words of its label, such as "with food".
    pub note: Option<String>,
}

impl From<&Medication> for Directions {
    fn from(given: &Medication) -> Self {
        let Medication { name, dose, times, days, start_date, end_date, as_needed } = given.clone();
        Self { name, dose, times, days, start_date, end_date, as_needed, ..Self::default() }
    }
}

impl From<&Directions> for Medication {
    /// An interval stands in `days`, where it is refused, so that it cannot be saved again as daily.
    fn from(given: &Directions) -> Self {
        let Directions { name, dose, times, mut days, start_date, end_date, as_needed, .. } = given.clone();
        days.extend(given.every_days.map(|days| format!("every {days} days")));
        days.extend(given.every_months.map(|months| format!("every {months} months")));
        Self { name, dose, times, days, start_date, end_date, as_needed }
    }
}

impl From<&Direction> for Directions {
    fn from(read: &Direction) -> Self {
        let Direction { name, dose, note, times, cycle, start, end, is_as_needed } = read.clone();
        let regimen = Regimen { dose, note, times, cycle, start, end };
        Self { as_needed: is_as_needed.then_some(true), ..Self::of(&name, &regimen) }
    }
}

impl Directions {
    pub(crate) fn of(name: &str, regimen: &Regimen) -> Self {
        let plain = Self {
            name: name.into(),
            dose: regimen.dose.clone(),
            times: regimen.times.iter().map(ToString::to_string).collect(),
            start_date: regimen.start.map(|date| date.to_string()),
            end_date: regimen.end.map(|date| date.to_string()),
            as_needed: regimen.is_as_needed().then_some(true),
            note: regimen.note.clone(),
            ..Self::default()
        };
        match regimen.cycle {
            Cycle::Weeks { ref days, .. } => {
                Self { days: days.iter().map(|day| day.to_string().to_lowercase()).collect(), ..plain }
            }
            Cycle::Days { every: every @ 2.., on } => {
                Self { every_days: Some(every), days_on: (on > 1).then_some(on), ..plain }
            }
            Cycle::Months { every, day } => Self { every_months: Some(every), day_of_month: Some(day), ..plain },
            Cycle::Days { .. } | Cycle::Nth { .. } => plain,
        }
    }

    fn cycle(&self, first: Date) -> Result<Cycle, Refusal> {
        let (days, on, day) = (when::weekdays(&self.days)?, self.days_on, self.day_of_month);
        let cycle = match (self.every_days, self.every_months) {
            (None | Some(1), None) if on.is_none() && day.is_none() => Some(Cycle::weekly(days)),
            (Some(every @ 2..=LONGEST_CYCLE_DAYS), None) if day.is_none() && (1..every).contains(&on.unwrap_or(1)) => {
                let is_its_weekday = every % 7 == 0 && on.is_none() && days == [first.weekday()];
                (days.is_empty() || is_its_weekday).then_some(Cycle::Days { every, on: on.unwrap_or(1) })
            }
            (None, Some(every @ 1..=12)) if days.is_empty() && on.is_none() => Some(day.unwrap_or(first.day()))
                .filter(|day| (1..=31).contains(day))
                .map(|day| Cycle::Months { every, day }),
            _ => None,
        };
        cycle.ok_or(refusal("refuse-cycle").with("given", &self.name))
    }

    /// Its name and its regimen.
    pub(crate) fn checked(&self, step: &Step) -> Result<(String, Regimen), Refusal> {
        let (name, home) = (harmless(&self.name, 80)?, step.home());
        if self.times.len() > MOST_TIMES {
            return Err(refusal("refuse-too-many").with("most", MOST_TIMES));
        }
        let mut times = self.times.iter().map(|time| wall_time(time)).collect::<Result<Vec<_>, _>>()?;
        times.sort();
        times.dedup();
        if times.is_empty() != self.as_needed.unwrap_or(false) {
            return Err(refusal("refuse-dose-times").with("given", name));
        }
        let day =
            |given: &Option<String>| given.as_deref().map(|given| when::day(given, home.zone(), step.now)).transpose();
        let (today, mut start, end) = (home.zone().date(step.now), day(&self.start_date)?, day(&self.end_date)?);
        let cycle = self.cycle(start.unwrap_or(today))?;
        if cycle.is_counted() {
            // A new amount of a twelve-weekly injection is not due today.
            let saved = home.medicines.named(&name).into_iter().flat_map(|(_, medicine)| medicine.regimens_from(today));
            start = start.or(saved.filter(|old| old.cycle == cycle).find_map(|old| old.start)).or(Some(today));
        }
        let words = |given: &Option<String>, longest| {
            given.as_deref().filter(|words| !words.trim().is_empty()).map(|words| harmless(words, longest)).transpose()
        };
        let regimen = Regimen { dose: words(&self.dose, 60)?, note: words(&self.note, 160)?, times, cycle, start, end };
        let first = start.map_or(today, |start| start.max(today));
        if !regimen.lasts_to(first) {
            return Err(refusal("refuse-course").with("given", name));
        }
        if !regimen.is_as_needed() && regimen.dates(today).next().is_none() {
            return Err(refusal("refuse-never-due").with("given", name));
        }
        Ok((name, regimen))
    }
}
