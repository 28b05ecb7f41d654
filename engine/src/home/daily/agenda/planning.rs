//! Adding, completing, moving and cancelling plans.

use schemars::JsonSchema;
use serde::Deserialize;
use time::{Date, Duration};

use super::{Event, Plan, PlanId, PlanKind};
use crate::{
    base::{Refusal, WallTime, error::text, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::{
        advice::harmless,
        names,
        when::{self, Repeat, When},
    },
};

pub(super) const MOST_PLANS: usize = 2000;
pub(super) const LONGEST_TITLE: usize = 200;
/// A plan that is over is let go after this long. The log keeps it.
const KEPT: Duration = Duration::days(30);

/// An appointment, a visit or a reminder to add.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPlan {
    /// What it is, or who is coming.
    pub title: String,
    /// As it was said, such as "tomorrow at 4" or "every Monday at 9 am", or 2027-03-01 16:00.
    pub when: String,
    /// outing if left out. A visit is someone coming in; at_home is a call or the like.
    pub kind: Option<PlanKind>,
    /// How long it lasts. 60 if left out.
    pub minutes: Option<u16>,
    pub place: Option<String>,
    pub repeat: Option<Repeat>,
}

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

fn coming(step: &Step, when: When, kind: PlanKind) -> Result<(Date, WallTime), Refusal> {
    let latest = if kind == PlanKind::Reminder { 22 } else { 21 };
    when.coming(step.home().zone(), step.now, WallTime::new(7, 0)..WallTime::new(latest, 0))
}

fn audit(step: &mut Step, actor: Actor, kind: PlanKind) {
    step.audit(
        actor,
        Action::Changed(if kind == PlanKind::Reminder { Setting::Reminders } else { Setting::Appointments }),
    );
}

pub(super) fn insert(step: &mut Step, plan: Plan) -> Result<PlanId, Refusal> {
    let (agenda, oldest) = (&step.home().agenda, step.home().zone().date(step.now) - KEPT);
    let over: Vec<_> = agenda
        .all
        .iter()
        .filter(|(_, kept)| kept.plan.repeat.is_none() && kept.plan.date < oldest)
        .map(|(id, _)| *id)
        .collect();
    if agenda.all.len() - over.len() >= MOST_PLANS {
        return Err(refusal("refuse-too-many").with("most", MOST_PLANS));
    }
    let id = PlanId(agenda.count);
    over.into_iter().for_each(|id| step.record(Event::Dropped { id }));
    step.record(Event::Planned { id, plan });
    Ok(id)
}

pub(crate) fn add(step: &mut Step, actor: Actor, new: &NewPlan) -> Result<Plan, Refusal> {
    step.home().allow(actor, Right::Look)?;
    step.home().may_promise()?;
    let (kind, mut when) = (new.kind.unwrap_or(PlanKind::Outing), When::read(&new.when, step.home().zone(), step.now)?);
    when.repeat = new.repeat.or(when.repeat);
    let ((date, time), minutes) = (coming(step, when, kind)?, new.minutes.unwrap_or(60));
    if !(5..=16 * 60).contains(&minutes) {
        return Err(refusal("refuse-length"));
    }
    let place = new
        .place
        .as_deref()
        .filter(|place| !place.trim().is_empty())
        .map(|place| text(place, LONGEST_TITLE))
        .transpose()?;
    let title = harmless(&new.title, LONGEST_TITLE)?;
    let mut plan = Plan {
        kind,
        title,
        place,
        date,
        time: Some(time),
        minutes,
        repeat: when.repeat,
        by: actor,
        uid: None,
        calendar: None,
    };
    plan.date = (0..3).map(|ahead| date + Duration::days(ahead)).find(|date| plan.falls_on(*date)).unwrap_or(date);
    // A retry adds nothing.
    if !step
        .home()
        .agenda
        .all
        .values()
        .any(|kept| kept.plan == plan && kept.completed.is_empty() && kept.left_out.is_empty())
    {
        insert(step, plan.clone())?;
        audit(step, actor, kind);
    }
    Ok(plan)
}

/// The plan that is meant, as it stands on the date that is meant.
fn find(step: &Step, actor: Actor, is_reminder: bool, which: &WhichPlan) -> Result<(PlanId, Plan), Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let when = which.day.as_deref().map(|day| When::read(day, home.zone(), step.now)).transpose()?;
    let mut open = when.map_or_else(
        || home.next_occasions(step.now),
        |when| home.occasions(when.date.unwrap_or(home.zone().date(step.now)), 1),
    );
    let is_at = |time: Option<WallTime>| {
        when.and_then(|when| when.hour).is_none_or(|hour| hour.settle(|one| Some(one) == time).ok() == time)
    };
    open.retain(|one| {
        !one.completed
            && (one.plan.kind == PlanKind::Reminder) == is_reminder
            && home.may_see_plan(actor, one.plan)
            && is_at(one.plan.time)
    });
    // Of several with one title, the next is meant.
    let mut seen = std::collections::HashSet::new();
    open.retain(|one| seen.insert(one.plan.title.to_lowercase()));
    let found = names::choose(&which.title, open.iter().map(|one| (one, one.plan.title.as_str())))?;
    Ok((found.id, Plan { date: found.date, ..found.plan.clone() }))
}

pub(crate) fn complete(step: &mut Step, actor: Actor, is_reminder: bool, which: &WhichPlan) -> Result<Plan, Refusal> {
    let (id, plan) = find(step, actor, is_reminder, which)?;
    step.record(Event::Completed { id, date: plan.date });
    audit(step, actor, plan.kind);
    Ok(plan)
}

/// Returns what was taken out: one date, or all of a plan that repeats.
pub(crate) fn cancel(step: &mut Step, actor: Actor, is_reminder: bool, which: &WhichPlan) -> Result<Plan, Refusal> {
    let (id, plan) = find(step, actor, is_reminder, which)?;
    let is_one_of_many = plan.repeat.is_some() && which.all != Some(true);
    step.record(if is_one_of_many { Event::LeftOut { id, date: plan.date } } else { Event::Dropped { id } });
    audit(step, actor, plan.kind);
    Ok(Plan { repeat: plan.repeat.filter(|_| !is_one_of_many), ..plan })
}

/// A new day alone keeps the time, and a new time alone keeps the day.
pub(crate) fn shift(
    step: &mut Step,
    actor: Actor,
    is_reminder: bool,
    which: &WhichPlan,
    to: &str,
) -> Result<Plan, Refusal> {
    step.home().may_promise()?;
    let mut to = When::read(to, step.home().zone(), step.now)?;
    let old = cancel(step, actor, is_reminder, which)?;
    to.date = to.date.or(Some(old.date).filter(|date| *date >= step.home().zone().date(step.now)));
    to.hour = to.hour.or(old.time.map(when::Hour::Sure));
    let (date, time) = coming(step, to, old.kind)?;
    let minutes = if old.time.is_some() { old.minutes } else { 60 };
    let plan = Plan { date, time: Some(time), minutes, repeat: to.repeat.or(old.repeat), ..old };
    insert(step, plan.clone()).map(|_| plan)
}
