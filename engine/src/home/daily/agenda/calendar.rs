//! Appointments from another calendar, and the feed that another calendar reads.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use time::Date;

use super::{
    Change, Event, Kept, Plan, PlanId,
    merge::{self, Entry, cut},
    planning,
};
use crate::{
    base::{Refusal, Timestamp, WallTime},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::when::Repeat,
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
    /// When its series had it start, if it has been moved.
    pub original_start: Option<Timestamp>,
    /// How its series repeats, if that is simple.
    pub repeat: Option<Repeat>,
}

/// Which dates of an event a file speaks for. Those among them that it does not have are cancelled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Revised {
    All,
    /// By its original start.
    One(Timestamp),
    From(Timestamp),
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
    /// By UID, each with its sequence number. One that is not here is revised whole.
    pub revisions: HashMap<String, Vec<(Revised, u32)>>,
    /// Entries that could not be read, each as a sentence that names it and the cause.
    pub left_out: Vec<String>,
    /// It is an invitation or a cancellation, and says nothing of other events.
    pub is_a_message: bool,
}

/// What a calendar says of a plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    /// Its keys, in order.
    pub(super) dates: Vec<Date>,
    pub(super) exceptions: BTreeMap<Date, Change>,
    pub(super) sequence: u32,
    /// Of the dates that have been revised apart from the rest.
    pub(super) sequences: BTreeMap<Date, u32>,
    /// An event with several times a day is a plan for each.
    pub(super) strand: Option<WallTime>,
    pub(super) subscription: Option<u32>,
}

impl Source {
    pub(super) fn last_key(&self) -> Option<Date> {
        self.dates.last().max(self.sequences.keys().next_back()).copied()
    }
}

/// What came of an import.
#[derive(Default)]
pub(crate) struct Imported {
    pub(crate) added: Vec<PlanId>,
    pub(crate) changed: Vec<PlanId>,
    /// Titles, each with who had put it in.
    pub(crate) dropped: Vec<(String, Actor)>,
    /// Changed here, and since then in the calendar too, whose word stands.
    pub(crate) overruled: Vec<PlanId>,
    /// Changed here, and left so.
    pub(crate) kept: Vec<PlanId>,
    /// The file's version is older than the one that is here.
    pub(crate) outdated: Vec<PlanId>,
}

/// The plans that came from this very calendar, if the file is the whole of it. An export leaves deleted events out.
fn of_calendar(step: &Step, actor: Actor, file: &CalendarFile, subscription: Option<u32>) -> Vec<PlanId> {
    let name = file.name.as_deref().and_then(cut);
    let is_of_it = |kept: &Kept| match kept.source.as_ref().and_then(|source| source.subscription) {
        Some(own) => Some(own) == subscription,
        // Two people can each have a calendar called "Home".
        None => {
            name.is_some()
                && (&kept.plan.calendar, kept.plan.by) == (&name, actor)
                && (subscription.is_none() || kept.source.is_none())
        }
    };
    let all = step.home().agenda.all.iter().filter(|(_, kept)| is_of_it(kept));
    // Calendar apps put their calendar's name on a single event too.
    let is_one_new_event = subscription.is_none()
        && matches!(&file.uids[..], [only] if all.clone().all(|(_, kept)| kept.plan.uid != cut(only)));
    all.filter(|_| !file.is_a_message && !is_one_new_event).map(|(id, _)| *id).collect()
}

/// Format 1 kept each date of an import as a plan of its own, and took the title for a missing UID.
fn replace_single_dates(step: &mut Step, entries: &BTreeMap<String, Entry>) {
    let (agenda, zone) = (step.home().agenda.clone(), step.home().zone().clone());
    let events = entries.values().flat_map(|entry| &entry.events);
    let dates: HashSet<_> = events.map(|event| (&*event.title, zone.date(event.start))).collect();
    for (&id, Kept { plan, .. }) in agenda.all.iter().filter(|(_, kept)| kept.source.is_none()) {
        let Some(uid) = plan.uid.as_ref().filter(|_| plan.date >= zone.date(step.now)) else { continue };
        let start = zone.at(plan.date, plan.time.unwrap_or(WallTime::new(0, 0)));
        let is_revised = entries.get(uid).is_some_and(|entry| entry.sequence_for(&zone, start, None).is_some());
        if is_revised || *uid == plan.title && dates.contains(&(&*plan.title, plan.date)) {
            step.record(Event::Dropped { id });
        }
    }
}

/// Brings what came from this calendar up to date. Past dates, and changes made here, stay.
pub(crate) fn import(
    step: &mut Step,
    actor: Actor,
    file: &CalendarFile,
    subscription: Option<u32>,
) -> Result<Imported, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    planning::clear_out(step);
    let (mut entries, mut imported) = (merge::entries(file), Imported::default());
    replace_single_dates(step, &entries);
    let (agenda, today) = (step.home().agenda.clone(), step.home().zone().date(step.now));
    let named: HashSet<_> = file.uids.iter().filter_map(|uid| cut(uid)).collect();
    for id in of_calendar(step, actor, file, subscription) {
        let Kept { plan, source, .. } = &agenda.all[&id];
        match plan.uid.as_ref().filter(|uid| !named.contains(*uid)) {
            Some(uid) if source.is_some() => drop(entries.insert(uid.clone(), Entry::deleted())),
            Some(_) if plan.date >= today => {
                imported.dropped.push((plan.title.clone(), plan.by));
                step.record(Event::Dropped { id });
            }
            _ => {}
        }
    }
    let blank = Plan {
        calendar: file.name.as_deref().and_then(cut),
        ..Plan::new(super::PlanKind::AtHome, String::new(), actor)
    };
    let mut stored = HashMap::<_, Vec<_>>::new();
    for (&id, kept) in agenda.all.iter().filter(|(_, kept)| kept.source.is_some()) {
        stored.entry(kept.plan.uid.as_ref()).or_default().push((id, kept));
    }
    for (uid, entry) in &entries {
        let (blank, own) =
            (Plan { uid: Some(uid.clone()), ..blank.clone() }, stored.remove(&Some(uid)).unwrap_or_default());
        merge::update(step, &blank, entry, &own, subscription, &mut imported)?;
    }
    Ok(imported)
}

/// Her consent to a feed, or its end. Any earlier address stops working.
pub(crate) fn set_feed(step: &mut Step, actor: Actor, digest: Option<String>) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    step.record(Event::FeedSet { digest });
    step.audit(actor, Action::Changed(Setting::Feed));
    Ok(())
}
