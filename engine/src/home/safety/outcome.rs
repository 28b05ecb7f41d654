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
const JUST_ENDED: Duration = Duration::hours(12);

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

    /// Whether those who were part of it may be asleep again, and nothing is asked of them.
    pub(crate) fn is_old_news(&self, now: Timestamp) -> bool {
        self.ended.is_some_and(|(_, at)| now - at > Duration::HOUR) && !self.was_for_hospital()
    }

    pub(crate) fn was_for_hospital(&self) -> bool {
        self.outcome.as_ref().is_some_and(|given| given.what == AlertOutcome::Hospital)
    }
}

/// The alert that is meant. With none named it is the open one, unless that has yet to reach the speaker and an
/// earlier one is still to be accounted for. With none open, it is one that has only just ended.
pub(crate) fn meant(home: &Home, actor: Actor, about: About, now: Timestamp) -> Option<&Alert> {
    let lately = last_ended(home, now).filter(|alert| alert.ended.is_some_and(|(_, at)| now - at < JUST_ENDED));
    let has_heard = |open: &&Alert| actor.member().is_none_or(|id| open.involved(Actor::Porchlight).contains(&id));
    let unaccounted =
        lately.filter(|alert| alert.outcome.is_none() && alert.ended.is_some_and(|(how, _)| how != Ending::SheIsFine));
    let alert = match about {
        About::Anything => alerts::open(home).filter(|open| has_heard(open) || unaccounted.is_none()).or(lately),
        About::Alert(id) => home.alerts.get(id),
        About::Question(_) | About::Unknown => None,
    };
    alert.filter(|alert| alert.can_be_accounted_for(now))
}

/// A key that names no alert may be a late one, so it never ends an alert that is open.
pub(crate) fn last_ended(home: &Home, now: Timestamp) -> Option<&Alert> {
    home.alerts.0.iter().rfind(|alert| alert.ended.is_some()).filter(|alert| alert.can_be_accounted_for(now))
}

/// The last alert that took her to hospital, if the watch has yet to allow for that.
pub(crate) fn unheeded(home: &Home, now: Timestamp) -> Option<&Alert> {
    let alert = home.alerts.0.iter().rfind(|alert| alert.outcome.is_some()).filter(|alert| alert.was_for_hospital())?;
    let has_come_home = home.pause.last_ended.is_some_and(|at| at > alert.raised_at);
    let is_allowed_for = home.pause.is_open_ended() || home.erasure.has_stopped_care();
    (!has_come_home && !is_allowed_for && alert.can_be_accounted_for(now)).then_some(alert)
}

/// Whether saying "hospital" of this alert pauses the watch. It never does once there has been another.
pub(crate) fn wants_a_pause(home: &Home, id: AlertId, now: Timestamp) -> bool {
    unheeded(home, now).zip(home.alerts.0.last()).is_some_and(|(alert, last)| alert.id == id && last.id == id)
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
    let alert = meant(step.home(), actor, about, step.now).ok_or(refusal("refuse-no-alert"))?;
    let id = alert.id;
    // A helper corrects only their own account.
    if alert.outcome.as_ref().is_some_and(|old| old.by != actor && outcome.is_some_and(|new| new != old.what)) {
        step.home().allow(actor, Right::Arrange)?;
    }
    let is_news = keep(step, actor, id, outcome, note);
    let says_hospital = outcome == Some(AlertOutcome::Hospital);
    let pauses =
        says_hospital && wants_a_pause(step.home(), id, step.now) && step.home().allow(actor, Right::Arrange).is_ok();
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
    } else if (is_news || pauses) && alerts::open(step.home()).is_none() {
        others.extend(told);
    } else {
        // While a newer alert is open, word of an ending would mislead.
        return Ok(id);
    }
    step.tell_others(actor, others, &Topic::AlertEnded { alert: id });
    Ok(id)
}
