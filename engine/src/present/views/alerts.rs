//! Alerts and, for her alone, check-ins.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Choice, Told};
use crate::{
    base::Timestamp,
    home::{
        people::rights::{Actor, Right},
        safety::{
            alerts,
            check_in::Closure,
            outcome::{self, AlertOutcome},
        },
    },
    language::Reading,
    present::wording::{self, Voice, join, say},
};

const SHOWN: usize = 20;
const MISSED_DOSE_OPEN: time::Duration = time::Duration::hours(18);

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

/// A missed dose goes to one caregiver, once, and ends when the dose is logged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AlertKind {
    Wellbeing,
    MissedDose,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Alert {
    /// For acknowledge_alert. Not to be read aloud.
    pub id: String,
    pub kind: AlertKind,
    pub raised_at: String,
    /// The same, as it is spoken.
    pub when: String,
    pub urgent: bool,
    pub state: AlertState,
    pub reasons: Vec<String>,
    /// Who has taken it on, or how it ended.
    pub progress: String,
    pub contacted: Vec<Contact>,
    pub outcome: Option<AlertOutcome>,
    /// Whether what happened can still be said, or corrected.
    pub takes_outcome: bool,
    /// She is in hospital, and the reader can pause the watch by giving that outcome again.
    pub wants_pause: bool,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Acknowledged {
    /// If the summary asks what happened, the answers to that.
    pub options: Vec<Choice>,
}

/// Each answer names its alert, so that a late one cannot end the next.
pub(crate) fn what_happened(voice: &Voice, id: alerts::AlertId) -> Acknowledged {
    let choice = |(label, outcome): (&str, AlertOutcome)| {
        let mut choice = Choice::new(say!(voice, label), "outcome", outcome);
        choice.with.insert("alert".into(), voice.home.alert_id(id).into());
        choice
    };
    let all = [
        ("button-false-alarm", AlertOutcome::FalseAlarm),
        ("button-helped", AlertOutcome::Helped),
        ("button-hospital", AlertOutcome::Hospital),
    ];
    Acknowledged { options: all.map(choice).into() }
}

impl Alert {
    /// An open alert about her comes before a missed dose, and both before what has ended.
    #[doc(hidden)]
    pub fn rank(&self) -> u8 {
        match (self.state, self.kind) {
            (AlertState::Ended, _) => 2,
            (_, AlertKind::MissedDose) => 1,
            (_, AlertKind::Wellbeing) => 0,
        }
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Contact {
    pub name: String,
    pub at: String,
    /// Not known for a missed dose.
    pub delivered: Option<bool>,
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

pub(crate) fn progress(voice: &Voice, alert: &alerts::Alert) -> String {
    match (alert.ended, alert.acknowledged) {
        (Some(_), _) => wording::life::ending(voice, alert),
        (None, Some((by, _))) => join(
            [say!(voice, "notice-acknowledged", by = voice.actor(by))]
                .into_iter()
                .chain(wording::life::notes(voice, alert)),
        ),
        (None, None) if voice.is_hers() => wording::delivery(voice, alert),
        (None, None) => say!(voice, "alert-untaken"),
    }
}

fn alert(voice: &Voice, alert: &alerts::Alert) -> Alert {
    let zone = voice.home.zone();
    let contact = |c: &alerts::Contact| Contact {
        name: voice.actor(Actor::Member(c.member)),
        at: zone.rfc3339(c.first_at),
        delivered: Some(c.delivered),
    };
    Alert {
        id: voice.home.alert_id(alert.id),
        kind: AlertKind::Wellbeing,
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
        outcome: alert.outcome.as_ref().map(|given| given.what),
        takes_outcome: !voice.is_hers() && alert.can_be_accounted_for(voice.now),
        wants_pause: !voice.is_hers()
            && voice.may(Right::Arrange)
            && outcome::wants_a_pause(voice.home, alert.id, voice.now),
    }
}

/// One for each message that went to a caregiver, with when it was raised.
pub(super) fn missed_doses(voice: &Voice) -> Vec<(Timestamp, Alert)> {
    let (home, zone) = (voice.home, voice.home.zone());
    let told =
        home.medicines.doses.iter().filter_map(|(slot, dose)| Some((dose.missed?.0, dose.missed?.1?, *slot, dose)));
    let mut told: Vec<_> = told.filter(|_| voice.may(Right::Medicines)).collect();
    told.sort_by_key(|(at, ..)| *at);
    let alerts = told.chunk_by(|one, other| one.0 == other.0).map(|group| {
        let ((at, member, ..), slots) = (group[0], group.iter().map(|one| one.2).collect::<Vec<_>>());
        let is_unsettled = !home.medicines.still_unsettled(&slots).is_empty();
        let last = group
            .iter()
            .filter_map(|one| Some((one.3.entry?, one.3)))
            .max_by_key(|(entry, _)| entry.at)
            .filter(|_| !is_unsettled);
        let alert = Alert {
            id: format!("{}-d{}", home.tag(), at.millis()),
            kind: AlertKind::MissedDose,
            raised_at: zone.rfc3339(at),
            when: voice.moment(at),
            urgent: false,
            state: if is_unsettled && voice.now - at < MISSED_DOSE_OPEN { AlertState::Open } else { AlertState::Ended },
            reasons: vec![say!(voice, "dose-was-missed", doses = voice.doses(&slots))],
            progress: last.map_or_else(
                || say!(voice, "dose-not_logged"),
                |(entry, dose)| wording::medicines::entry(voice, entry, super::doses::minutes_late(dose)),
            ),
            contacted: vec![Contact {
                name: voice.actor(Actor::Member(member)),
                at: zone.rfc3339(at),
                delivered: None,
            }],
            outcome: None,
            takes_outcome: false,
            wants_pause: false,
        };
        (at, alert)
    });
    alerts.collect()
}

pub(crate) fn alerts(voice: &Voice) -> Told<Alerts> {
    let home = voice.home;
    let mut alerts: Vec<_> = home
        .alerts
        .0
        .iter()
        .rev()
        .take(SHOWN)
        .map(|one| (one.raised_at, alert(voice, one)))
        .chain(missed_doses(voice))
        .collect();
    alerts.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    let is_shown = |(place, (_, alert)): &(usize, (_, Alert))| *place < SHOWN || alert.state != AlertState::Ended;
    let alerts: Vec<_> = alerts.into_iter().enumerate().filter(is_shown).map(|(_, (_, alert))| alert).collect();
    let check_in = |past: &crate::home::safety::check_in::Past| CheckIn {
        asked_at: home.zone().rfc3339(past.opened_at),
        reasons: wording::reasons(voice, &past.reasons),
        outcome: match past.outcome {
            Closure::UnwellInPrivate { .. } => say!(voice, "outcome-private"),
            outcome => voice.term("outcome", outcome),
        },
    };
    let summary = match alerts.iter().min_by_key(|alert| alert.rank()) {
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
