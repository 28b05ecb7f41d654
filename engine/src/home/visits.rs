//! Expected visitors. What the sensors see while one is there is not her activity.

use serde::{Deserialize, Serialize};
use time::{Date, Duration};

use super::{
    Home, Step,
    audit::{Action, Setting},
    circle::LONGEST_NAME,
    rights::{Actor, Right},
};
use crate::{
    Timestamp, WallTime,
    error::{Refusal, refusal, text},
    time::Span,
};

const MOST_VISITS: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Visit {
    pub(crate) visitor: String,
    /// The date of the visit, or of the first if it repeats.
    pub(crate) date: Date,
    pub(crate) start: WallTime,
    pub(crate) end: WallTime,
    pub(crate) weekly: bool,
}

impl Visit {
    pub(crate) fn falls_on(&self, date: Date) -> bool {
        date == self.date || self.weekly && date > self.date && date.weekday() == self.date.weekday()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Expected(Visit),
    Dropped(Visit),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Visits(pub(crate) Vec<Visit>);

impl Visits {
    pub(super) fn apply(&mut self, event: &Event) {
        let (Event::Expected(visit) | Event::Dropped(visit)) = event;
        self.0.retain(|other| other != visit);
        if let Event::Expected(_) = event {
            self.0.push(visit.clone());
        }
    }
}

impl Home {
    /// When visitors were, or are, expected on the three days up to `now`.
    pub(crate) fn expected_visits(&self, now: Timestamp) -> Vec<Span> {
        if self.visits.0.is_empty() {
            return Vec::new();
        }
        let zone = self.zone();
        let on = |date: Date| {
            let visits = self.visits.0.iter().filter(move |visit| visit.falls_on(date));
            visits.map(move |visit| Span { start: zone.at(date, visit.start), end: zone.at(date, visit.end) })
        };
        (0..3).rev().map(|back| zone.date(now) - Duration::days(back)).flat_map(on).collect()
    }
}

pub(crate) fn expect(step: &mut Step, actor: Actor, mut visit: Visit) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    visit.visitor = text(&visit.visitor, LONGEST_NAME)?;
    let today = step.home().zone().date(step.now);
    if visit.end <= visit.start {
        return Err(refusal("refuse-visit-order"));
    }
    if visit.date < today {
        return Err(refusal("refuse-past"));
    }
    let is_over = |old: &&Visit| !old.weekly && old.date < today - Duration::days(3);
    for over in step.home().visits.0.iter().filter(is_over).cloned().collect::<Vec<_>>() {
        step.record(Event::Dropped(over));
    }
    if step.home().visits.0.len() >= MOST_VISITS {
        return Err(refusal("refuse-too-many").with("most", MOST_VISITS));
    }
    step.record(Event::Expected(visit));
    step.audit(actor, Action::Changed(Setting::Visits));
    Ok(())
}

/// Cancels a visitor's coming visits, and returns their name.
pub(crate) fn cancel(step: &mut Step, actor: Actor, visitor: &str) -> Result<String, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let visits = step.home().visits.clone();
    let names: std::collections::BTreeSet<&str> = visits.0.iter().map(|visit| visit.visitor.as_str()).collect();
    let name = crate::names::choose(visitor, names.into_iter().map(|name| (name, name)))?;
    for visit in visits.0.iter().filter(|visit| visit.visitor == name) {
        step.record(Event::Dropped(visit.clone()));
    }
    step.audit(actor, Action::Changed(Setting::Visits));
    Ok(name.to_owned())
}
