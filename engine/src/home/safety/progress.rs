//! Telling her the truth about an alert: whom it has reached or, within two minutes, that it has reached nobody.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    alerts::{self, Alert, Event},
    ladder,
};
use crate::home::{Duty, Home, Step, message::Topic, people::circle::MemberId};

/// Most channels answer at once, so her first word waits this long to be a firm one.
const FIRST_WORD: Duration = Duration::seconds(15);
/// This leaves time for a tick, and for the message to her, within the two minutes.
const LAST_WORD: Duration = Duration::seconds(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Progress {
    Trying,
    NobodyReached,
    Reached,
}

/// How the alert stands since it was last sent afresh.
pub(crate) fn of(home: &Home, alert: &Alert) -> Progress {
    if alert.acknowledged.is_some() || alert.contacts.iter().any(|contact| contact.is_reached) {
        return Progress::Reached;
    }
    let has_failed = |member| alert.contact_with(member).is_some_and(|contact| contact.undeliverable);
    if alert.reported == Some(Progress::NobodyReached) || ladder::reachable(home).all(has_failed) {
        return Progress::NobodyReached;
    }
    Progress::Trying
}

/// Whether an alert is open that she has been told has reached nobody, and that still has not.
pub(crate) fn is_unheard(home: &Home) -> bool {
    alerts::open(home).is_some_and(|alert| alert.reported == Some(Progress::NobodyReached))
}

/// An alert has just gone out, or out again.
pub(super) fn begin(step: &mut Step) {
    step.record(Event::ReportOwed { by: step.now + FIRST_WORD });
    review(step);
}

/// Tells her as soon as there is something firm to tell.
pub(super) fn review(step: &mut Step) {
    let Some(alert) = alerts::open(step.home()) else { return };
    let progress = of(step.home(), alert);
    let is_owed = alert.report_by.is_some() || alert.reported.is_some_and(|told| told != progress);
    if progress != Progress::Trying && is_owed {
        report(step, progress);
    }
}

fn report(step: &mut Step, progress: Progress) {
    let Some(alert) = alerts::open(step.home()).map(|alert| alert.id) else { return };
    step.record(Event::Reported(progress));
    let topic = if progress == Progress::NobodyReached {
        Topic::NobodyReached { alert }
    } else {
        Topic::CircleAlerted { alert }
    };
    step.tell(MemberId::RESIDENT, topic);
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| alerts::open(step.home())?.report_by,
    act: |step| {
        let Some(alert) = alerts::open(step.home()) else { return };
        let (last_word_at, is_urgent) = (alert.renewed_at + LAST_WORD, alert.urgent);
        if step.now < last_word_at {
            report(step, Progress::Trying);
            return step.record(Event::ReportOwed { by: last_word_at });
        }
        report(step, Progress::NobodyReached);
        if is_urgent {
            ladder::hurry(step);
        }
    },
};
