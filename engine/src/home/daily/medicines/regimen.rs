//! One amount of a medicine, with its times, its days and its dates.

use serde::{Deserialize, Serialize};
use time::{Date, Duration, Weekday};

use crate::base::{Cycle, WallTime, cycle::days_from, ids::fingerprint};

/// Further than any cycle runs.
pub(super) const HORIZON_DAYS: usize = 800;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Regimen {
    pub(crate) dose: Option<String>,
    /// From its label, such as "with food".
    pub(crate) note: Option<String>,
    /// In order. None for one that is used as needed.
    pub(crate) times: Vec<WallTime>,
    pub(crate) cycle: Cycle,
    /// A cycle that is counted has one, and is counted from it.
    pub(crate) start: Option<Date>,
    pub(crate) end: Option<Date>,
}

/// A medicine as format 1 stored it: a name and one regimen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Single {
    pub(super) name: String,
    dose: Option<String>,
    times: Vec<WallTime>,
    days: Vec<Weekday>,
    start: Option<Date>,
    end: Option<Date>,
}

impl From<&Single> for Regimen {
    fn from(single: &Single) -> Self {
        let Single { dose, times, days, start, end, .. } = single.clone();
        Self { dose, note: None, times, cycle: Cycle::weekly(days), start, end }
    }
}

impl Regimen {
    /// It changes when the regimen does, so a page that shows an older one acts on nothing.
    pub(crate) fn id(&self) -> String {
        fingerprint(self)
    }

    pub(crate) fn is_as_needed(&self) -> bool {
        self.times.is_empty()
    }

    pub(crate) fn lasts_to(&self, date: Date) -> bool {
        self.end.is_none_or(|end| date <= end)
    }

    pub(crate) fn holds_on(&self, date: Date) -> bool {
        self.start.is_none_or(|start| start <= date) && self.lasts_to(date)
    }

    pub(crate) fn times_on(&self, date: Date) -> &[WallTime] {
        if self.holds_on(date) && self.cycle.has(self.start.unwrap_or(date), date) { &self.times } else { &[] }
    }

    /// The days from `from` on which it is due.
    pub(crate) fn dates(&self, from: Date) -> impl Iterator<Item = Date> {
        let days = days_from(self.start.map_or(from, |start| start.max(from))).take(HORIZON_DAYS);
        days.take_while(|date| self.lasts_to(*date) && !self.is_as_needed())
            .filter(|date| !self.times_on(*date).is_empty())
    }

    /// What is left of it if it ends before `date`.
    pub(super) fn before(&self, date: Date) -> Option<Self> {
        let end = self.end.unwrap_or(Date::MAX).min(date - Duration::DAY);
        self.start.is_none_or(|start| start <= end).then(|| Self { end: Some(end), ..self.clone() })
    }

    /// The first dose from `from` that both would give.
    pub(super) fn clash(&self, other: &Self, from: Date) -> Option<(Date, WallTime)> {
        let time = *self.times.iter().find(|time| other.times.contains(time))?;
        let from = other.start.map_or(from, |start| start.max(from));
        self.dates(from).find(|date| !other.times_on(*date).is_empty()).map(|date| (date, time))
    }

    /// Whether the two give the same doses from `from` on.
    pub(super) fn is_same_from(&self, other: &Self, from: Date) -> bool {
        let rest = |one: &Self| Self { start: one.start.filter(|start| *start > from), ..one.clone() };
        rest(self) == rest(other) && self.dates(from).take(30).eq(other.dates(from).take(30))
    }
}
