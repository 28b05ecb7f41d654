//! Appointments, visits and reminders in words.

use time::Date;

use super::{Voice, say};
use crate::home::daily::agenda::Plan;

impl Voice<'_> {
    /// "4 pm tomorrow", or "tomorrow" for a whole day.
    pub(crate) fn time_of(&self, plan: &Plan, date: Date) -> String {
        plan.time.map_or_else(|| self.day(date), |time| self.moment(self.home.zone().at(date, time)))
    }

    /// "Dentist at 4 pm tomorrow, every week".
    pub(crate) fn plan(&self, plan: &Plan, date: Date) -> String {
        let (title, when) = (&plan.title, self.time_of(plan, date));
        let once = say!(self, if plan.time.is_some() { "plan-at" } else { "plan-on" }, title = title, when = when);
        plan.repeat.map_or(once.clone(), |repeat| format!("{once}, {}", self.term("repeat", repeat)))
    }
}
