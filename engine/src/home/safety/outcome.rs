//! What an alert turned out to be. It is what the others are told, and it goes in her report.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    about::About,
    alerts::{self, Alert, AlertId, Ending, Event},
    pause,
};
use crate::{
    base::{Refusal, Timestamp, error::text, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::Action,
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
};

const LONGEST_NOTE: usize = 500;
/// For this long after its end, what happened can still be said or corrected.
const STILL_FRESH: Duration = Duration::days(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AlertOutcome {
    FalseAlarm,
    Helped,
    Hospital,
}

/// An outcome or a note, and who gave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Given<T> {
    pub(crate) what: T,
    pub(crate) by: Actor,
}

pub(crate) fn note(given: Option<&str>) -> Result<Option<String>, Refusal> {
    given.filter(|words| !words.trim().is_empty()).map(|words| text(words, LONGEST_NOTE)).transpose()
}

impl Alert {
    pub(crate) fn can_be_accounted_for(&self, now: Timestamp) -> bool {
        self.ended.is_none_or(|(_, at)| now - at < STILL_FRESH)
    }

    pub(crate) fn was_for_hospital(&self) -> bool {
        self.outcome.as_ref().is_some_and(|given| given.what == AlertOutcome::Hospital)
    }
}

/// The alert that is meant: the one named or, with none, the open or last one.
pub(crate) fn meant(home: &Home, about: About, now: Timestamp) -> Option<&Alert> {
    let alert = match about {
        About::Anything => home.alerts.0.last(),
        About::Alert(id) => home.alerts.get(id),
        About::Question(_) | About::Unknown => None,
    };
    alert.filter(|alert| alert.can_be_accounted_for(now))
}

/// A key that names no alert may be a late one, so it never ends an alert that is open.
pub(crate) fn last_ended(home: &Home, now: Timestamp) -> Option<&Alert> {
    home.alerts.0.iter().rfind(|alert| alert.ended.is_some()).filter(|alert| alert.can_be_accounted_for(now))
}

/// Whether this alert took her to hospital, and the watch has yet to allow for that.
pub(crate) fn wants_a_pause(home: &Home, id: AlertId) -> bool {
    let Some(alert) = home.alerts.get(id).filter(|alert| alert.was_for_hospital()) else { return false };
    let has_come_home = home.pause.last_ended.is_some_and(|at| at > alert.raised_at);
    !has_come_home && !home.pause.is_open_ended() && !home.erasure.has_stopped_care()
}

/// `false` if it says nothing new.
pub(super) fn keep(
    step: &mut Step,
    by: Actor,
    id: AlertId,
    outcome: Option<AlertOutcome>,
    note: Option<String>,
) -> bool {
    let Some(alert) = step.home().alerts.get(id) else { return false };
    let outcome = outcome.filter(|new| alert.outcome.as_ref().is_none_or(|old| old.what != *new));
    let note = note.filter(|new| alert.notes.iter().all(|old| old.what != *new));
    if outcome.is_none() && note.is_none() {
        return false;
    }
    step.record(Event::Accounted { alert: id, by, outcome, note });
    step.audit(by, Action::SaidWhatHappened);
    true
}

/// Says what happened. An alert that is open ends with it.
pub(crate) fn give(
    step: &mut Step,
    actor: Actor,
    about: About,
    outcome: Option<AlertOutcome>,
    note: Option<String>,
) -> Result<AlertId, Refusal> {
    step.home().allow(actor, Right::Acknowledge)?;
    let id = meant(step.home(), about, step.now).ok_or(refusal("refuse-no-alert"))?.id;
    let is_news = keep(step, actor, id, outcome, note);
    let says_hospital = outcome == Some(AlertOutcome::Hospital);
    let pauses = says_hospital && wants_a_pause(step.home(), id) && step.home().allow(actor, Right::Arrange).is_ok();
    if pauses {
        pause::begin_without_end(step, actor);
    }
    let Some(alert) = step.home().alerts.get(id) else { return Ok(id) };
    let (mut told, is_open) = (alert.involved(Actor::Porchlight), alert.ended.is_none());
    told.push(MemberId::RESIDENT);
    // Family must know that the watch is off, or that they are asked to turn it off.
    let mut others = if says_hospital { step.home().circle.family() } else { Vec::new() };
    others.retain(|member| !told.contains(member));
    if is_open {
        step.audit(actor, Action::MarkedReached);
        alerts::end(step, Ending::Reached { by: actor });
    } else if is_news || pauses {
        others.extend(told);
    } else {
        return Ok(id);
    }
    step.tell_all(
        others.into_iter().filter(|&member| Actor::Member(member) != actor),
        &Topic::AlertEnded { alert: id },
    );
    Ok(id)
}
