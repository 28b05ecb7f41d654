//! Alerts and, for her alone, check-ins.

use schemars::JsonSchema;
use serde::Serialize;

use super::Told;
use crate::{
    Reading,
    home::{alerts, check_in::Outcome, rights::Actor},
    wording::{self, Voice, join, say},
};

const SHOWN: usize = 20;

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Alerts {
    /// Newest first.
    pub alerts: Vec<Alert>,
    /// Only the resident is given these.
    pub check_ins: Option<Vec<CheckIn>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlertState {
    Open,
    Acknowledged,
    Ended,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Alert {
    pub raised_at: String,
    /// The same, as it is spoken.
    pub when: String,
    pub urgent: bool,
    pub state: AlertState,
    pub reasons: Vec<String>,
    /// Who has taken it on, or how it ended.
    pub progress: String,
    pub contacted: Vec<Contact>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Contact {
    pub name: String,
    pub at: String,
    pub delivered: bool,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckIn {
    pub asked_at: String,
    pub reasons: Vec<String>,
    pub outcome: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Answer {
    pub understood_as: Reading,
    /// Whether the summary ends in a question, whose answer should be passed on in the same way.
    pub expects_reply: bool,
}

pub(super) fn progress(voice: &Voice, alert: &alerts::Alert) -> String {
    match (alert.ended, alert.acknowledged) {
        (Some((how, _)), _) => wording::ending(voice, how),
        (None, Some((by, _))) => say!(voice, "notice-acknowledged", by = voice.actor(by)),
        (None, None) => say!(voice, "alert-untaken"),
    }
}

fn alert(voice: &Voice, alert: &alerts::Alert) -> Alert {
    let zone = voice.home.zone();
    let contact = |c: &alerts::Contact| Contact {
        name: voice.actor(Actor::Member(c.member)),
        at: zone.rfc3339(c.first_at),
        delivered: c.delivered,
    };
    Alert {
        raised_at: zone.rfc3339(alert.raised_at),
        when: voice.moment(alert.raised_at),
        urgent: alert.urgent,
        state: match (alert.ended, alert.acknowledged) {
            (Some(_), _) => AlertState::Ended,
            (None, Some(_)) => AlertState::Acknowledged,
            (None, None) => AlertState::Open,
        },
        reasons: wording::reasons(voice, &alert.reasons),
        progress: progress(voice, alert),
        contacted: alert.contacts.iter().map(contact).collect(),
    }
}

pub(crate) fn alerts(voice: &Voice) -> Told<Alerts> {
    let home = voice.home;
    let alerts: Vec<_> = home.alerts.0.iter().rev().take(SHOWN).map(|one| alert(voice, one)).collect();
    let check_in = |past: &crate::home::check_in::Past| CheckIn {
        asked_at: home.zone().rfc3339(past.opened_at),
        reasons: wording::reasons(voice, &past.reasons),
        outcome: match past.outcome {
            Outcome::UnwellInPrivate { .. } => say!(voice, "outcome-private"),
            outcome => voice.term("outcome", outcome),
        },
    };
    let summary = match alerts.first() {
        None => say!(voice, "alerts-none"),
        Some(last) if last.state == AlertState::Ended => {
            join([say!(voice, "alerts-last", when = &last.when), last.progress.clone()])
        }
        Some(open) => join(
            [say!(voice, "alerts-open", when = &open.when)]
                .into_iter()
                .chain(open.reasons.clone())
                .chain([open.progress.clone()]),
        ),
    };
    (
        summary,
        Alerts { alerts, check_ins: voice.is_hers().then(|| home.check_ins.past.iter().rev().map(check_in).collect()) },
    )
}
