//! Calendars that are fetched again by themselves.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    calendar::{self, CalendarFile, Imported},
    merge::cut,
};
use crate::{
    base::{Refusal, Timestamp, ids::is_given_back, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::{Action, Setting},
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
    language::names,
};

const EVERY: Duration = Duration::hours(3);
/// Whoever added it is told once it has failed for this long.
const PATIENCE: Duration = Duration::DAY;
const MOST: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Its address opens the calendar to anyone, so it is a `secret`, which no export has.
    Added {
        id: u32,
        name: String,
        secret: String,
        by: Actor,
    },
    Removed {
        id: u32,
    },
    /// One server has taken this turn to fetch it.
    Fetching {
        id: u32,
    },
    /// What now keeps it, or some of its entries, from being read.
    Found {
        id: u32,
        failure: Option<String>,
        left_out: Vec<String>,
    },
    Told {
        id: u32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Subscription {
    pub(crate) name: String,
    address: String,
    pub(crate) by: Actor,
    fetched_at: Timestamp,
    /// Why it cannot be read, and since when.
    pub(crate) failure: Option<(String, Timestamp)>,
    pub(crate) left_out: Vec<String>,
    is_told: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Subscriptions {
    pub(crate) all: BTreeMap<u32, Subscription>,
    count: u32,
}

impl Subscriptions {
    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) {
        let mut edit = |id, change: &dyn Fn(&mut Subscription)| self.all.get_mut(&id).into_iter().for_each(change);
        match *event {
            Event::Fetching { id } => edit(id, &|one| one.fetched_at = at),
            Event::Told { id } => edit(id, &|one| one.is_told = true),
            Event::Found { id, ref failure, ref left_out } => edit(id, &|one| {
                let since = one.failure.as_ref().map_or(at, |(_, since)| *since);
                (one.failure, one.left_out) = (failure.clone().map(|cause| (cause, since)), left_out.clone());
                one.is_told &= failure.is_some();
            }),
            Event::Added { id, ref name, ref secret, by } => {
                let (name, address) = (name.clone(), secret.clone());
                self.all.insert(
                    id,
                    Subscription {
                        name,
                        address,
                        by,
                        fetched_at: at,
                        failure: None,
                        left_out: Vec::new(),
                        is_told: false,
                    },
                );
                self.count = self.count.max(id + 1);
            }
            Event::Removed { id } => drop(self.all.remove(&id)),
        }
    }
}

fn record(step: &mut Step, event: Event) {
    step.record(super::Event::Subscription(event));
}

pub(crate) fn id(home: &Home, id: u32) -> String {
    format!("{}-c{id}", home.tag())
}

fn note(step: &mut Step, id: u32, failure: Option<String>, left_out: &[String]) {
    let (one, left_out) =
        (&step.home().agenda.subscriptions.all[&id], &left_out[..left_out.len().min(names::MOST_SPOKEN)]);
    if (one.failure.as_ref().map(|(cause, _)| cause), &one.left_out[..]) != (failure.as_ref(), left_out) {
        record(step, Event::Found { id, failure, left_out: left_out.into() });
    }
}

/// Takes in what was fetched from an address, and keeps fetching it.
pub(crate) fn add(step: &mut Step, actor: Actor, address: &str, file: &CalendarFile) -> Result<Imported, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let (subscriptions, address) = (&step.home().agenda.subscriptions, address.trim());
    let known = subscriptions.all.iter().find(|(_, one)| one.address == address).map(|(id, _)| *id);
    if known.is_none() && subscriptions.all.len() >= MOST {
        return Err(refusal("refuse-too-many").with("most", MOST));
    }
    let host =
        address.split('/').nth(2).and_then(|host| host.rsplit('@').next()).and_then(|host| host.split('?').next());
    let (id, name) =
        (known.unwrap_or(subscriptions.count), file.name.as_deref().or(host).and_then(cut).unwrap_or_default());
    record(step, Event::Added { id, name, secret: address.into(), by: actor });
    note(step, id, None, &file.left_out);
    calendar::import(step, actor, file, Some(id))
}

/// Ends one, by its id or its name, and takes out what is to come of it. Returns its name.
pub(crate) fn remove(step: &mut Step, actor: Actor, given: Option<&str>) -> Result<(String, Imported), Refusal> {
    let home = step.home().clone();
    home.allow(actor, Right::Arrange)?;
    let all = || home.agenda.subscriptions.all.iter().map(|(id, one)| (*id, one.name.as_str()));
    let by_id = all().map(|(own, _)| own).find(|own| given.is_some_and(|given| is_given_back(&id(&home, *own), given)));
    let id = match (by_id, given, &Vec::from_iter(all())[..]) {
        (Some(id), ..) | (_, None, &[(id, _)]) => id,
        (.., []) => return Err(refusal("refuse-no-subscription")),
        (_, Some(name), _) => names::choose(name, all())?,
        (_, None, _) => return Err(names::which(all().map(|(_, name)| name))),
    };
    record(step, Event::Removed { id });
    step.audit(actor, Action::Changed(Setting::Appointments));
    Ok((
        home.agenda.subscriptions.all[&id].name.clone(),
        calendar::import(step, actor, &CalendarFile::default(), Some(id))?,
    ))
}

/// Those that are due, by their addresses. Once this is committed, no other server fetches them.
pub(crate) fn take_turn(step: &mut Step) -> Vec<(u32, String)> {
    let (home, now, mut due) = (step.home().clone(), step.now, Vec::new());
    let all = home.agenda.subscriptions.all.iter().filter(|_| !home.erasure.has_stopped_care());
    // A clock that was set back must not hold it up.
    for (&id, one) in all.filter(|(_, one)| (now - one.fetched_at).abs() >= EVERY) {
        if home.allow(one.by, Right::Arrange).is_err() {
            // Someone who has left the circle no longer writes in her diary.
            record(step, Event::Removed { id });
            step.audit(Actor::Porchlight, Action::Changed(Setting::Appointments));
            continue;
        }
        record(step, Event::Fetching { id });
        due.push((id, one.address.clone()));
    }
    due
}

/// `Err` is for an import that was refused halfway, whose draft must be dropped.
pub(crate) fn refresh(step: &mut Step, id: u32, file: &CalendarFile) -> Result<(), Refusal> {
    let Some(by) = step.home().agenda.subscriptions.all.get(&id).map(|one| one.by) else { return Ok(()) };
    let Imported { added, changed, dropped, overruled, .. } = calendar::import(step, by, file, Some(id))?;
    if added.len() + changed.len() + dropped.len() + overruled.len() > 0 {
        step.audit(Actor::Porchlight, Action::Changed(Setting::Appointments));
    }
    for plan in overruled {
        step.tell(by.member().unwrap_or(MemberId::RESIDENT), Topic::PlanOverruled { plan });
    }
    note(step, id, None, &file.left_out);
    Ok(())
}

/// What it had stays as it was.
pub(crate) fn fail(step: &mut Step, id: u32, cause: &str) {
    let Some(before) = step.home().agenda.subscriptions.all.get(&id).cloned() else { return };
    note(step, id, Some(cause.into()), &[]);
    if !before.is_told && before.failure.is_some_and(|(_, since)| step.now - since >= PATIENCE) {
        record(step, Event::Told { id });
        step.tell(before.by.member().unwrap_or(MemberId::RESIDENT), Topic::CalendarFailing { calendar: id });
    }
}
