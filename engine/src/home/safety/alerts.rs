//! Alerts. One incident is one alert, however many reasons join it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    about::About,
    check_in::{self, CheckInId},
    outcome::{self, AlertOutcome, Given},
    progress::Progress,
    reason::Reason,
};
use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::Action,
            channel::ChannelId,
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
};

/// "I'm on it" holds the ladder for this long.
const ACKNOWLEDGEMENT: Duration = Duration::minutes(20);
const MOST_NOTES: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AlertId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    SheIsFine,
    Reached {
        by: Actor,
    },
    /// Nobody ever answered. The watch starts again, and will raise another if need be.
    Lapsed,
}

/// How badly a channel is failing to get an alert through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stall {
    /// It hangs, or has asked to be tried again.
    Slow,
    Failed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Raised {
        reasons: Vec<Reason>,
        urgent: bool,
    },
    /// More reasons. With `restart`, the ladder begins again from the top.
    Joined {
        reasons: Vec<Reason>,
        urgent: bool,
        restart: bool,
    },
    /// `member` is none when there is nobody to contact.
    Contacted {
        member: Option<MemberId>,
        next_at: Timestamp,
    },
    Delivered {
        member: MemberId,
    },
    Stalled {
        member: MemberId,
        channel: ChannelId,
        stall: Stall,
    },
    /// All of their channels have failed.
    Undeliverable {
        member: MemberId,
    },
    /// What was last raised or joined came of this question.
    CameOf {
        question: CheckInId,
    },
    /// She must be told how it is getting on.
    ReportOwed {
        by: Timestamp,
    },
    Reported(Progress),
    Acknowledged {
        by: Actor,
        lapses_at: Timestamp,
    },
    MovementSeen,
    Ended(Ending),
    /// It alone may be about an alert that has ended.
    Accounted {
        alert: AlertId,
        by: Actor,
        outcome: Option<AlertOutcome>,
        note: Option<String>,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub(crate) member: MemberId,
    pub(crate) first_at: Timestamp,
    last_turn_at: Timestamp,
    /// At any time in this alert.
    pub(crate) delivered: bool,
    // The rest are since the ladder last began.
    pub(crate) turns: u32,
    pub(crate) is_reached: bool,
    pub(crate) undeliverable: bool,
    pub(super) stalls: BTreeMap<ChannelId, Stall>,
}

impl Contact {
    fn new(member: MemberId, at: Timestamp) -> Self {
        Self {
            member,
            first_at: at,
            last_turn_at: at,
            delivered: false,
            turns: 0,
            is_reached: false,
            undeliverable: false,
            stalls: BTreeMap::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Alert {
    pub(crate) id: AlertId,
    pub(crate) raised_at: Timestamp,
    /// When the ladder last began.
    pub(crate) renewed_at: Timestamp,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) urgent: bool,
    /// The question that it last came of.
    pub(crate) question: Option<CheckInId>,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) next_at: Timestamp,
    /// What she has been told since the ladder last began, and by when she must be told more.
    pub(crate) reported: Option<Progress>,
    pub(crate) report_by: Option<Timestamp>,
    pub(crate) acknowledged: Option<(Actor, Timestamp)>,
    /// Who last acknowledged it and then let that lapse.
    pub(crate) lapsed: Option<Actor>,
    pub(crate) movement_seen: bool,
    pub(crate) ended: Option<(Ending, Timestamp)>,
    pub(crate) outcome: Option<Given<AlertOutcome>>,
    /// The latest few, oldest first.
    pub(crate) notes: Vec<Given<String>>,
}

impl Alert {
    fn new(id: AlertId, reasons: Vec<Reason>, urgent: bool, at: Timestamp) -> Self {
        Self {
            id,
            raised_at: at,
            renewed_at: at,
            reasons,
            urgent,
            question: None,
            contacts: Vec::new(),
            next_at: at,
            reported: None,
            report_by: None,
            acknowledged: None,
            lapsed: None,
            movement_seen: false,
            ended: None,
            outcome: None,
            notes: Vec::new(),
        }
    }

    pub(crate) fn contact_with(&self, member: MemberId) -> Option<&Contact> {
        self.contacts.iter().find(|contact| contact.member == member)
    }

    /// Those whose turn it last was.
    pub(super) fn latest_contacts(&self) -> impl Iterator<Item = &Contact> {
        let latest = self.contacts.iter().map(|contact| contact.last_turn_at).max();
        self.contacts.iter().filter(move |contact| Some(contact.last_turn_at) == latest)
    }

    fn contact(&mut self, member: MemberId, at: Timestamp) -> &mut Contact {
        let index = self.contacts.iter().position(|contact| contact.member == member).unwrap_or_else(|| {
            self.contacts.push(Contact::new(member, at));
            self.contacts.len() - 1
        });
        &mut self.contacts[index]
    }

    /// Everyone who has been drawn in, less `except`.
    pub(super) fn involved(&self, except: Actor) -> Vec<MemberId> {
        let raisers =
            self.reasons.iter().filter_map(|reason| if let Reason::RaisedBy(by) = reason { by.member() } else { None });
        let helpers = self.acknowledged.map(|(by, _)| by).into_iter().chain(self.lapsed).filter_map(Actor::member);
        let mut members: Vec<_> =
            self.contacts.iter().map(|contact| contact.member).chain(raisers).chain(helpers).collect();
        members.sort();
        members.dedup();
        members.retain(|&member| Actor::Member(member) != except);
        members
    }

    /// A bare "help" must not wipe out her "I fell".
    pub(super) fn with_earlier_words(&self, mut reasons: Vec<Reason>) -> Vec<Reason> {
        let earlier = self.reasons.iter().find(|reason| matches!(reason, Reason::Help { .. }));
        if let (Some(Reason::Help { fell, words, again }), Some(Reason::Help { fell: had_fallen, words: said, .. })) =
            (reasons.first_mut(), earlier)
        {
            (*fell, *words, *again) = (*fell || *had_fallen, words.take().or(said.clone()), true);
        }
        reasons
    }

    /// The newest lead, and replace older reasons of their kind.
    fn join(&mut self, reasons: &[Reason]) {
        self.reasons.retain(|old| !reasons.iter().any(|new| new.is_like(old)));
        self.reasons.splice(..0, reasons.iter().cloned());
    }

    fn restart(&mut self, at: Timestamp) {
        (self.renewed_at, self.next_at, self.movement_seen) = (at, at, false);
        (self.acknowledged, self.question, self.reported) = (None, None, None);
        for contact in &mut self.contacts {
            *contact = Contact { delivered: contact.delivered, ..Contact::new(contact.member, contact.first_at) };
        }
    }

    fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Raised { .. } => {}
            Event::Joined { ref reasons, urgent, restart } => {
                self.join(reasons);
                self.urgent |= urgent;
                if restart {
                    self.restart(at);
                }
            }
            Event::Contacted { member, next_at } => {
                self.lapsed = self.acknowledged.take().map(|(by, _)| by).or(self.lapsed);
                self.next_at = next_at;
                if let Some(contact) = member.map(|member| self.contact(member, at)) {
                    (contact.turns, contact.last_turn_at) = (contact.turns + 1, at);
                }
            }
            Event::Delivered { member } => {
                let contact = self.contact(member, at);
                (contact.delivered, contact.is_reached) = (true, true);
            }
            Event::Stalled { member, channel, stall } => _ = self.contact(member, at).stalls.insert(channel, stall),
            Event::Undeliverable { member } => self.contact(member, at).undeliverable = true,
            Event::CameOf { question } => self.question = Some(question),
            Event::ReportOwed { by } => self.report_by = Some(by),
            Event::Reported(progress) => (self.reported, self.report_by) = (Some(progress), None),
            Event::Acknowledged { by, lapses_at } => {
                (self.acknowledged, self.next_at) = (Some((by, at)), lapses_at);
                // She is told who has taken it on, which says more.
                (self.reported, self.report_by) = (Some(Progress::Reached), None);
            }
            Event::MovementSeen => self.movement_seen = true,
            Event::Ended(ending) => self.ended = Some((ending, at)),
            Event::Accounted { by, outcome, ref note, .. } => {
                self.outcome = outcome.map(|what| Given { what, by }).or(self.outcome.take());
                self.notes.extend(note.clone().map(|what| Given { what, by }));
                self.notes.drain(..self.notes.len().saturating_sub(MOST_NOTES));
            }
        }
    }

    fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        let contacts = self.contacts.iter_mut().flat_map(|contact| [&mut contact.first_at, &mut contact.last_turn_at]);
        [&mut self.raised_at, &mut self.renewed_at, &mut self.next_at]
            .into_iter()
            .chain(&mut self.report_by)
            .chain(self.ended.iter_mut().map(|(_, at)| at))
            .chain(self.reasons.iter_mut().flat_map(Reason::times))
            .chain(contacts)
    }
}

/// The latest alerts, oldest first. Only the last can be open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alerts(pub(crate) Vec<Alert>);

impl Alerts {
    const REMEMBERED: usize = 50;

    pub(crate) fn get(&self, id: AlertId) -> Option<&Alert> {
        self.0.iter().rev().find(|alert| alert.id == id)
    }

    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        if let Event::Raised { reasons, urgent } = event {
            let id = AlertId(self.0.last().map_or(1, |last| last.id.0 + 1));
            self.0.drain(..(self.0.len() + 1).saturating_sub(Self::REMEMBERED));
            self.0.push(Alert::new(id, reasons.clone(), *urgent, at));
        }
        let is_meant = |one: &&mut Alert| !matches!(event, Event::Accounted { alert, .. } if *alert != one.id);
        self.0.iter_mut().rfind(is_meant).into_iter().for_each(|alert| alert.apply(event, at));
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.0.iter_mut().flat_map(Alert::times)
    }
}

pub(crate) fn open(home: &Home) -> Option<&Alert> {
    home.alerts.0.last().filter(|alert| alert.ended.is_none())
}

/// Adds reasons after those that the open alert has, and sends nothing.
pub(super) fn mention(step: &mut Step, more: Vec<Reason>) {
    let Some(alert) = open(step.home()) else { return };
    let kept = alert.reasons.iter().filter(|old| !more.iter().any(|new| new.is_like(old)));
    let reasons = kept.chain(&more).cloned().collect();
    step.record(Event::Joined { reasons, urgent: false, restart: false });
}

/// "I'm on it" or, with `reached`, "I have seen or spoken to her".
pub(crate) fn acknowledge(step: &mut Step, actor: Actor, about: About, reached: bool) -> Result<(), Refusal> {
    acknowledge_with(step, actor, about, reached, None)
}

pub(crate) fn acknowledge_with(
    step: &mut Step,
    actor: Actor,
    about: About,
    reached: bool,
    note: Option<String>,
) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Acknowledge)?;
    let is_meant = about == About::Anything || matches!(about, About::Alert(_)) && !step.home().is_over(about);
    let alert = open(step.home()).filter(|_| is_meant).ok_or(refusal("refuse-no-alert"))?;
    let (id, others) = (alert.id, alert.involved(actor));
    let is_new_hand = alert.acknowledged.is_none_or(|(by, _)| by != actor);
    let is_news = outcome::keep(step, actor, id, None, note) || is_new_hand;
    if reached {
        step.audit(actor, Action::MarkedReached);
        end(step, Ending::Reached { by: actor });
        return Ok(());
    }
    step.record(Event::Acknowledged { by: actor, lapses_at: step.now + ACKNOWLEDGEMENT });
    step.audit(actor, Action::Acknowledged);
    if is_news {
        step.tell_all(others.into_iter().chain([MemberId::RESIDENT]), &Topic::Acknowledged { alert: id, by: actor });
    }
    Ok(())
}

/// Ends the open alert, if there is one, and tells everyone who was drawn in. She is told too unless
/// it was her own doing, since she may be waiting for someone.
pub(super) fn end(step: &mut Step, ending: Ending) -> bool {
    let Some(alert) = open(step.home()) else { return false };
    let (id, mut listeners) = (alert.id, alert.involved(Actor::Porchlight));
    listeners.extend((ending != Ending::SheIsFine).then_some(MemberId::RESIDENT));
    step.record(Event::Ended(ending));
    step.tell_all(listeners, &Topic::AlertEnded { alert: id });
    true
}

/// Says, once, that there is movement again. It ends nothing: it may be someone else's.
pub(in crate::home) fn note_movement(step: &mut Step) {
    let Some(alert) = open(step.home()).filter(|alert| !alert.movement_seen) else { return };
    let scene = step.scene();
    let mut since = scene.activity.iter().rev().take_while(|signal| signal.at > alert.renewed_at.instant());
    let last_room = since.next().map(|signal| signal.room);
    let walked = since.any(|signal| Some(signal.room) != last_room);
    if walked || alert.reasons.first().is_some_and(|reason| check_in::contradicts(&scene, reason, alert.renewed_at)) {
        let (id, listeners) = (alert.id, alert.involved(Actor::Porchlight));
        step.record(Event::MovementSeen);
        step.tell_all(listeners, &Topic::MovingAgain { alert: id });
    }
}
