//! Completing, moving, editing and cancelling a plan, on one date or on all that are to come. The past stays as it was.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Change, Dates, Event, Hours, Occasion, Plan, PlanKind,
    planning::{self, Dated, LONGEST_TITLE},
};
use crate::{
    base::{Cycle, Refusal, error::text, ids::is_given_back, refusal},
    home::{
        Home, Step,
        people::rights::{Actor, Right},
    },
    language::{
        advice::harmless,
        names,
        when::{Hour, Often, When},
    },
};

const MOST_CHANGES: usize = 1000;

/// Which plan is meant.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhichPlan {
    /// Its title, or some words of it.
    pub title: String,
    /// Its day, or its day and time. The next one if left out.
    pub day: Option<String>,
    /// True for every date of one that repeats.
    pub all: Option<bool>,
}

/// What is to be done to a plan.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum PlanChange<'a> {
    Complete,
    Cancel,
    /// To a new day, time or both.
    Move(&'a str),
    /// What is left out stays. An empty place is none.
    Edit {
        title: Option<&'a str>,
        kind: Option<PlanKind>,
        place: Option<&'a str>,
        minutes: Option<u16>,
    },
}

/// A plan as a request names it.
#[derive(Clone, Copy)]
pub(crate) struct Wanted<'a> {
    pub(crate) is_reminder: bool,
    pub(crate) which: &'a WhichPlan,
    /// Then no other plan is meant, whatever its title.
    pub(crate) id: Option<&'a str>,
}

/// What was done, and the home as it was before.
pub(crate) struct Changed {
    pub(crate) before: Home,
    pub(crate) was: Dated,
    /// `None` once it is cancelled.
    pub(crate) now: Option<Dated>,
    pub(crate) is_whole: bool,
}

/// The date that is meant or, of a whole series, the first that has yet to begin.
fn find<'a>(home: &'a Home, step: &Step, actor: Actor, wanted: Wanted) -> Result<Occasion<'a>, Refusal> {
    let when = wanted.which.day.as_deref().map(|day| When::read(day, home.zone(), step.now)).transpose()?;
    let mut open = match &when {
        Some(when) => home.occasions(when.date.unwrap_or(home.zone().date(step.now)), 1),
        None => home.next_occasions(step.now),
    };
    let hour = when.and_then(|when| when.hour);
    open.retain(|one| {
        let is_at = hour.is_none_or(|hour| one.time.is_some_and(|time| hour.may_be(time)));
        !one.completed
            && (one.kind == PlanKind::Reminder) == wanted.is_reminder
            && home.may_see_plan(actor, one)
            && is_at
    });
    let found = match wanted.id {
        Some(id) => {
            *open.iter().find(|one| is_given_back(&home.plan_id(one.id), id)).ok_or(refusal("refuse-other-plan"))?
        }
        None => {
            // Of several with one title, the next is meant.
            let mut seen = std::collections::HashSet::new();
            open.retain(|one| seen.insert(one.title.to_lowercase()));
            *names::choose(&wanted.which.title, open.iter().map(|one| (one, one.title)))?
        }
    };
    let is_past = wanted.which.all == Some(true) && found.is_of_series && found.span.start < step.now;
    Ok(home.coming_occasion(found.id, step.now).filter(|_| is_past).unwrap_or(found))
}

fn cancel(step: &mut Step, one: &Occasion, is_whole: bool) {
    let (id, is_imported) = (one.id, step.home().agenda.all[&one.id].source.is_some());
    step.record(match () {
        () if is_whole && (is_imported || one.key > one.plan.date) => Event::Ended { id, from: one.key },
        () if !is_whole && (is_imported || one.is_of_series) => Event::LeftOut { id, date: one.key },
        () => Event::Dropped { id },
    });
}

fn record(step: &mut Step, one: &Occasion, is_whole: bool, change: Change) -> Result<Dated, Refusal> {
    if step.home().agenda.all[&one.id].changes.len() >= MOST_CHANGES {
        return Err(refusal("refuse-too-many").with("most", MOST_CHANGES));
    }
    step.record(Event::Changed {
        id: one.id,
        dates: if is_whole { Dates::From(one.key) } else { Dates::One(one.key) },
        change,
    });
    Ok((one.id, one.key))
}

/// The same series from another day. One of several weekdays needs them all said again.
fn from_another_day(cycle: Cycle) -> Result<Often, Refusal> {
    match cycle {
        Cycle::Weeks { every, days } if days.len() == 1 => Ok(Often::Weeks(every)),
        Cycle::Months { every, .. } => Ok(Often::Months(every)),
        Cycle::Days { .. } => Ok(Often::On(cycle)),
        Cycle::Weeks { .. } | Cycle::Nth { .. } => Err(refusal("refuse-how-often")),
    }
}

/// A new day alone keeps the time, and a new time alone keeps the day.
fn shift(step: &mut Step, one: &Occasion, is_whole: bool, to: &str) -> Result<Dated, Refusal> {
    step.home().may_promise()?;
    let (zone, is_imported) = (step.home().zone().clone(), step.home().agenda.all[&one.id].source.is_some());
    let mut to = When::read(to, &zone, step.now)?;
    let stays_all_day = to.hour.is_none() && one.time.is_none() && to.often.is_none();
    to.hour = to.hour.or(one.time.map(Hour::Sure));
    if to.often.is_none() {
        to.date = to.date.or(Some(one.date).filter(|date| *date >= zone.date(step.now)));
    }
    let (date, hours) = if stays_all_day {
        (to.date.filter(|date| *date >= zone.date(step.now)).ok_or(refusal("refuse-past"))?, one.hours)
    } else {
        let (date, time) = planning::coming(step, &to, one.kind)?;
        let length = if one.time.is_some() { one.hours } else { Hours { time: None, minutes: 60, more_days: 0 } };
        (date, Hours { time: Some(time), ..length })
    };
    if let Some(cycle) = one.plan.cycle().filter(|_| is_whole && !is_imported && date != one.date && to.often.is_none())
    {
        to.often = Some(from_another_day(cycle)?);
    }
    if to.often.is_some() {
        // Its days are other days, so it is another series.
        cancel(step, one, one.is_of_series);
        let (place, minutes) = (one.place.map(str::to_owned), hours.minutes);
        let plan =
            planning::dated(step, Plan { place, minutes, ..Plan::new(one.kind, one.title.into(), one.plan.by) }, &to)?;
        return planning::insert(
            step,
            Plan { until: plan.until.or(one.plan.until.filter(|until| *until >= plan.date)), ..plan },
        );
    }
    let days_later = if is_whole { (date - one.date).whole_days() as i16 } else { 0 };
    let hours = Some(hours).filter(|hours| *hours != one.hours || !is_whole);
    record(step, one, is_whole, Change { date: (!is_whole).then_some(date), days_later, hours, ..Change::default() })
}

/// What differs from how it stands.
fn edits(
    one: &Occasion,
    title: Option<&str>,
    kind: Option<PlanKind>,
    place: Option<&str>,
    minutes: Option<u16>,
) -> Result<Change, Refusal> {
    if kind.is_some_and(|kind| (kind == PlanKind::Reminder) != (one.kind == PlanKind::Reminder)) {
        return Err(refusal("refuse-kind"));
    }
    let minutes = minutes
        .filter(|minutes| *minutes != one.hours.minutes && one.time.is_some())
        .map(planning::length)
        .transpose()?;
    let place = place.map(|place| if place.trim().is_empty() { Ok(String::new()) } else { text(place, LONGEST_TITLE) });
    Ok(Change {
        title: title.map(|title| harmless(title, LONGEST_TITLE)).transpose()?.filter(|title| title != one.title),
        kind: kind.filter(|kind| *kind != one.kind),
        place: place.transpose()?.filter(|place| place != one.place.unwrap_or_default()),
        hours: minutes.map(|minutes| Hours { minutes, more_days: 0, ..one.hours }),
        ..Change::default()
    })
}

pub(crate) fn change(step: &mut Step, actor: Actor, wanted: Wanted, change: PlanChange) -> Result<Changed, Refusal> {
    let before = step.home().clone();
    before.allow(actor, Right::Look)?;
    let one = find(&before, step, actor, wanted)?;
    let (was, is_whole) = ((one.id, one.key), one.is_of_series && wanted.which.all == Some(true));
    let now = match change {
        PlanChange::Complete => {
            step.record(Event::Completed { id: one.id, date: one.key });
            Some(was)
        }
        PlanChange::Cancel => {
            cancel(step, &one, is_whole);
            None
        }
        PlanChange::Move(to) => Some(shift(step, &one, is_whole, to)?),
        // What is changed of a single imported entry holds wherever its calendar moves it.
        PlanChange::Edit { title, kind, place, minutes } => {
            let from =
                if one.is_of_series { one } else { Occasion { key: time::macros::date!(1970 - 01 - 01), ..one } };
            record(step, &from, is_whole || !one.is_of_series, edits(&one, title, kind, place, minutes)?)?;
            Some(was)
        }
    };
    planning::audit(step, actor, one.kind);
    let is_whole = is_whole || now.is_some_and(|(id, _)| id != one.id);
    Ok(Changed { was, now, is_whole, before })
}
