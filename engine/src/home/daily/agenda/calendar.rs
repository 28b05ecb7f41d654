//! Appointments from another calendar, and the feed that another calendar reads.

use super::{
    Event, Plan, PlanKind,
    planning::{self, LONGEST_TITLE},
};
use crate::{
    base::{Refusal, Timestamp, error::text},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
};

/// One date of a calendar's event.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CalendarEvent {
    pub uid: String,
    pub title: String,
    pub place: Option<String>,
    pub start: Timestamp,
    pub end: Timestamp,
    pub all_day: bool,
}

/// What a calendar holds from today on.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CalendarFile {
    pub events: Vec<CalendarEvent>,
    /// Of every event that it names, cancelled ones included.
    pub uids: Vec<String>,
    /// A whole calendar has one, and a single invitation does not.
    pub name: Option<String>,
}

/// Makes the coming appointments that came from this calendar match it. Returns how many came, and how many went.
pub(crate) fn import(step: &mut Step, actor: Actor, file: &CalendarFile) -> Result<(usize, usize), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let (zone, before) = (step.home().zone().clone(), step.home().agenda.clone());
    let cut = |words: &str| text(&words.chars().take(LONGEST_TITLE).collect::<String>(), LONGEST_TITLE).ok();
    let calendar = file.name.as_deref().and_then(cut);
    let plans = file.events.iter().filter_map(|event| {
        let (date, time) = (zone.date(event.start), Some(zone.time(event.start)).filter(|_| !event.all_day));
        let minutes = (event.end - event.start).whole_minutes().clamp(5, 24 * 60) as u16;
        let (title, place) = (cut(&event.title)?, event.place.as_deref().and_then(cut));
        Some(Plan {
            kind: PlanKind::Outing,
            title,
            place,
            date,
            time,
            minutes,
            repeat: None,
            by: actor,
            uid: cut(&event.uid),
            calendar: calendar.clone(),
        })
    });
    let mut plans: Vec<_> = plans.collect();
    let named: std::collections::HashSet<_> = file.uids.iter().filter_map(|uid| cut(uid)).collect();
    // An export leaves deleted events out. Two people can each have a calendar called "Home".
    let is_from_it = |plan: &Plan| {
        plan.uid.as_ref().is_some_and(|uid| named.contains(uid))
            || calendar.is_some() && (&plan.calendar, plan.by) == (&calendar, actor)
    };
    let mut dropped = 0;
    for (&id, kept) in before.all.iter().filter(|(_, kept)| is_from_it(&kept.plan)) {
        let wanted = Plan { by: actor, ..kept.plan.clone() };
        match plans.iter().position(|plan| *plan == wanted) {
            Some(index) => drop(plans.swap_remove(index)),
            None if kept.plan.date >= zone.date(step.now) => {
                step.record(Event::Dropped { id });
                dropped += 1;
            }
            None => {}
        }
    }
    let count = plans.len();
    plans.into_iter().try_for_each(|plan| planning::insert(step, plan).map(drop))?;
    step.audit(actor, Action::Changed(Setting::Appointments));
    Ok((count, dropped))
}

/// Her consent to a feed, or its end. Any earlier address stops working.
pub(crate) fn set_feed(step: &mut Step, actor: Actor, digest: Option<String>) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    step.record(Event::FeedSet { digest });
    step.audit(actor, Action::Changed(Setting::Feed));
    Ok(())
}
