//! How often something comes round, in words.

use time::Weekday;

use super::{Voice, say};
use crate::base::Cycle;

impl Voice<'_> {
    /// "every day", "on Monday and on Friday".
    pub(crate) fn weekdays(&self, days: &[Weekday]) -> String {
        let named = days.iter().map(|day| say!(self, "time-weekday", weekday = day.number_from_monday()));
        match days.iter().map(|day| day.number_from_monday()).collect::<Vec<_>>()[..] {
            [] => say!(self, "repeat-daily"),
            [1, 2, 3, 4, 5] => say!(self, "repeat-weekdays"),
            _ => self.list_all(named),
        }
    }

    pub(crate) fn cycle(&self, cycle: &Cycle) -> String {
        match *cycle {
            Cycle::Days { every: 1, .. } => say!(self, "repeat-daily"),
            Cycle::Days { every, on: 1 } if every % 7 == 0 => say!(self, "repeat-weeks", count = every / 7),
            Cycle::Days { every, on: 1 } => say!(self, "repeat-days", count = every),
            Cycle::Days { every, on } => say!(self, "repeat-on-off", on = on, off = every - on),
            Cycle::Weeks { every: 1, ref days } if days.len() == 5 => self.weekdays(days),
            Cycle::Weeks { every, ref days } => {
                format!("{} {}", say!(self, "repeat-weeks", count = every), self.weekdays(days))
            }
            Cycle::Months { every: 12, .. } => say!(self, "repeat-yearly"),
            Cycle::Months { every, day } => say!(self, "repeat-months", count = every, day = day),
            Cycle::Nth { nth, weekday } => say!(self, "repeat-nth", nth = nth, weekday = weekday.number_from_monday()),
        }
    }
}
