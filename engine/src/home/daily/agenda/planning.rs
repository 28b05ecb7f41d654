//! Adding plans.

use schemars::JsonSchema;
use serde::Deserialize;
use time::{Date, Duration};

use super::{Event, Plan, PlanId, PlanKind, kind};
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
        when::{Repeat, When},
    },
};

pub(super) const MOST_PLANS: usize = 2000;
pub(super) const LONGEST_TITLE: usize = 200;
/// A plan that is over is let go after this long. The log keeps it.
pub(super) const KEPT: Duration = Duration::days(30);

/// An appointment, a visit or a reminder to add.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPlan {
    /// What it is, or who is coming.
    pub title: String,
    /// As it was said, such as "tomorrow at 4" or "every Monday at 9 am", or 2027-03-01 16:00.
    pub when: String,
    /// A visit is someone coming in; at_home is a call or the like. If left out it goes by the title, or else is outing.
    pub kind: Option<PlanKind>,
    /// How long it lasts. 60 if left out.
    pub minutes: Option<u16>,
    pub place: Option<String>,
    pub repeat: Option<Repeat>,
}

/// A plan, and one of its dates by its key.
pub(crate) type Dated = (PlanId, Date);

pub(super) fn coming(step: &Step, when: &When, kind: PlanKind) -> Result<(Date, WallTime), Refusal> {
    let latest = if kind == PlanKind::Reminder { 22 } else { 21 };
    when.coming(step.home().zone(), step.now, WallTime::new(7, 0)..WallTime::new(latest, 0))
}

pub(super) fn audit(step: &mut Step, actor: Actor, kind: PlanKind) {
    step.audit(
        actor,
        Action::Changed(if kind == PlanKind::Reminder { Setting::Reminders } else { Setting::Appointments }),
    );
}

/// Lets go of the plans that are long over.
pub(super) fn clear_out(step: &mut Step) {
    let (agenda, zone) = (step.home().agenda.clone(), step.home().zone().clone());
    let oldest = zone.date(step.now) - KEPT;
    for (&id, kept) in &agenda.all {
        // One that was cancelled here is kept while its calendar has it, or an import would bring it back.
        let last_known =
            kept.source.as_ref().map_or(kept.plan.date, |source| source.last_key().unwrap_or(kept.plan.date));
        if last_known < oldest && kept.first(id, &zone, oldest, |_| true).is_none() {
            step.record(Event::Dropped { id });
        }
    }
}

pub(super) fn next_id(step: &Step) -> Result<PlanId, Refusal> {
    let agenda = &step.home().agenda;
    (agenda.all.len() < MOST_PLANS)
        .then_some(PlanId(agenda.count))
        .ok_or(refusal("refuse-too-many").with("most", MOST_PLANS))
}

pub(super) fn insert(step: &mut Step, plan: Plan) -> Result<Dated, Refusal> {
    clear_out(step);
    let (id, first) = (next_id(step)?, plan.date);
    step.record(Event::Planned { id, plan });
    Ok((id, first))
}

pub(super) fn length(minutes: u16) -> Result<u16, Refusal> {
    (5..=16 * 60).contains(&minutes).then_some(minutes).ok_or(refusal("refuse-length"))
}

/// The same plan, on the dates that these words give.
pub(super) fn dated(step: &Step, plan: Plan, when: &When) -> Result<Plan, Refusal> {
    let (date, time) = coming(step, when, plan.kind)?;
    let (cycle, until) = (when.often.as_ref().map(|often| often.cycle(date)), when.last_day(date));
    if until.is_some_and(|until| until < date) {
        return Err(refusal("refuse-course").with("given", &plan.title));
    }
    Ok(Plan { date, time: Some(time), repeat: cycle.as_ref().and_then(Repeat::of), cycle, until, ..plan })
}

/// With `asks`, nothing is added while its kind is in doubt, and the result is `None`.
pub(crate) fn add(step: &mut Step, actor: Actor, new: &NewPlan, asks: bool) -> Result<Option<Dated>, Refusal> {
    let (home, zone) = (step.home(), step.home().zone());
    home.allow(actor, Right::Look)?;
    home.may_promise()?;
    let when = match new.repeat {
        Some(repeat) => When::read_repeating(&new.when, repeat, zone, step.now)?,
        None => When::read(&new.when, zone, step.now)?,
    };
    let place = new.place.as_deref().filter(|place| !place.trim().is_empty());
    let (title, place) =
        (harmless(&new.title, LONGEST_TITLE)?, place.map(|place| text(place, LONGEST_TITLE)).transpose()?);
    let kind = new.kind.or_else(|| kind::of(&title, place.as_deref()));
    let minutes = length(new.minutes.unwrap_or(60))?;
    let plan =
        dated(step, Plan { place, minutes, ..Plan::new(kind.unwrap_or(PlanKind::Outing), title, actor) }, &when)?;
    if asks && kind.is_none() {
        return Ok(None);
    }
    // A retry adds nothing.
    if let Some((&id, _)) = home.agenda.all.iter().find(|(_, kept)| kept.plan == plan && kept.is_untouched()) {
        return Ok(Some((id, plan.date)));
    }
    audit(step, actor, plan.kind);
    insert(step, plan).map(Some)
}
