//! Completing, moving, editing and cancelling a plan, on one date or on all that are to come. The past stays as it was.

use schemars::JsonSchema;
use serde::Deserialize;
use time::Duration;

use super::{
    Change, Dates, Event, Occasion, Plan, PlanKind,
    planning::{self, Dated, LONGEST_TITLE},
};
use crate::{
    base::{Cycle, Refusal, WallTime, Zone, error::text, ids::is_given_back, refusal},
    home::{
        Home, Step,
        people::rights::{Actor, Right},
    },
    language::{
        advice::harmless,
        names,
        when::{self, Hour, Often, When, pattern},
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
    /// It has become another series, which has none of the changes that were made to single dates.
    pub(crate) lost_exceptions: bool,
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
    let (home, id) = (step.home(), one.id);
    let is_imported = home.agenda.all[&id].source.is_some();
    // All that is to come includes whatever its calendar may yet put earlier.
    let is_the_next = home.coming_occasion(id, step.now).is_some_and(|next| next.key == one.key);
    let from = if is_the_next { one.key.min(home.zone().date(step.now) + Duration::DAY) } else { one.key };
    step.record(match () {
        () if is_whole && is_imported => Event::Ended { id, from },
        () if is_whole && one.key > one.plan.date => Event::Ended { id, from: one.key },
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

/// "Half an hour later", from when it is now.
fn by_length(one: &Occasion, to: &str, zone: &Zone) -> Option<When> {
    let to = to.trim().to_lowercase();
    let found = pattern!(r"^(?:by )?(.+) (later|earlier)$").captures(&to)?;
    let minutes =
        when::minutes(&found[1]).filter(|minutes| *minutes < 1e6)? * if &found[2] == "later" { 1.0 } else { -1.0 };
    let start = zone.local(one.span.start);
    let wall = start.date().with_time(start.time()) + Duration::minutes(minutes as i64);
    Some(When::at(wall.date(), one.time.map(|_| zone.time(zone.resolve(wall)))))
}

/// Where it is to go. A new day alone keeps the time, and a new time alone keeps the day.
fn target(step: &Step, one: &Occasion, is_whole: bool, given: &str) -> Result<When, Refusal> {
    let (zone, today) = (step.home().zone(), step.home().zone().date(step.now));
    let mut to = by_length(one, given, zone).map_or_else(|| When::read(given, zone, step.now), Ok)?;
    let suits = |time: &WallTime| to.part.as_ref().is_none_or(|part| part.contains(time));
    to.hour = to.hour.or(one.time.filter(suits).map(Hour::Sure));
    let ahead = (one.date - today).whole_days();
    match to.date {
        _ if to.often.is_some() => {}
        None => to.date = Some(one.date).filter(|date| *date >= today),
        // The series goes to that day of its own week.
        Some(date) if to.by_weekday && is_whole => {
            let days =
                i64::from(date.weekday().number_from_monday()) - i64::from(one.date.weekday().number_from_monday());
            to.date = Some(date.max(one.date + Duration::days(days)));
        }
        Some(_) if to.by_weekday && ahead > 7 || to.by_day_of_month && ahead > 31 => {
            return Err(refusal("refuse-which-date").with("given", given));
        }
        Some(_) => {}
    }
    Ok(to)
}

/// Its days are other days, so it is another series.
fn begin_afresh(step: &mut Step, one: &Occasion, to: &When) -> Result<Dated, Refusal> {
    cancel(step, one, one.is_of_series);
    let (place, minutes) = (one.place.map(str::to_owned), if one.time.is_some() { one.hours.minutes } else { 60 });
    let plan =
        planning::dated(step, Plan { place, minutes, ..Plan::new(one.kind, one.title.into(), one.plan.by) }, to)?;
    planning::insert(step, Plan { until: plan.until.or(one.plan.until.filter(|until| *until >= plan.date)), ..plan })
}

fn shift(step: &mut Step, one: &Occasion, is_whole: bool, to: &str) -> Result<Dated, Refusal> {
    step.home().may_promise()?;
    let (zone, regular) = (step.home().zone().clone(), step.home().agenda.all[&one.id].regular());
    // The rest of a series is moved from where the series has this date, wherever it was put by itself.
    let from = regular.occasion(one.id, &zone, one.key).filter(|_| is_whole).unwrap_or(*one);
    let mut to = target(step, &from, is_whole, to)?;
    let (date, time) = match to.date {
        Some(date) if to.hour.is_none() && to.part.is_none() && to.often.is_none() && date >= zone.date(step.now) => {
            (date, None)
        }
        _ => planning::coming(step, &to, one.kind).map(|(date, time)| (date, Some(time)))?,
    };
    let has_other_days = is_whole && regular.source.is_none() && date != from.date && to.often.is_none();
    if let Some(cycle) = one.plan.cycle().filter(|_| has_other_days) {
        to.often = Some(from_another_day(cycle)?);
    }
    if to.often.is_some() {
        return begin_afresh(step, one, &to);
    }
    if is_whole {
        let (days_later, new_time) = ((date - from.date).whole_days() as i16, time.filter(|_| time != from.time));
        record(step, one, true, Change { days_later, time: new_time, ..Change::default() })?;
    }
    if !is_whole || one.span.start != from.span.start {
        record(step, one, false, Change { date: Some(date), time, ..Change::default() })?;
    }
    Ok((one.id, one.key))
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
        minutes,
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
    let is_another = now.is_some_and(|(id, _)| id != one.id);
    let lost_exceptions = is_another && before.agenda.all[&one.id].has_exceptions_after(one.key);
    Ok(Changed { was, now, is_whole: is_whole || is_another, lost_exceptions, before })
}
