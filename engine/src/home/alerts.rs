//! Alerts. One incident is one alert, however many reasons join it.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    Home, Step,
    audit::Action,
    check_in,
    circle::MemberId,
    ladder,
    message::Topic,
    reason::Reason,
    rights::{Actor, Right},
};
use crate::{
    Timestamp,
    error::{Refusal, refusal},
};

/// "I'm on it" holds the ladder for this long.
const ACKNOWLEDGEMENT: Duration = Duration::minutes(20);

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
    Undeliverable {
        member: MemberId,
    },
    Acknowledged {
        by: Actor,
        lapses_at: Timestamp,
    },
    MovementSeen,
    Ended(Ending),
}

#[derive(Clone, Debug)]
pub(crate) struct Contact {
    pub(crate) member: MemberId,
    pub(crate) first_at: Timestamp,
    /// Since the ladder last began.
    pub(crate) turns: u32,
    pub(crate) delivered: bool,
    pub(crate) undeliverable: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Alert {
    pub(crate) id: AlertId,
    pub(crate) raised_at: Timestamp,
    /// When the ladder last began.
    pub(crate) renewed_at: Timestamp,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) urgent: bool,
    pub(crate) contacts: Vec<Contact>,
    pub(crate) next_at: Timestamp,
    pub(crate) acknowledged: Option<(Actor, Timestamp)>,
    /// Who last acknowledged it and then let that lapse.
    pub(crate) lapsed: Option<Actor>,
    pub(crate) movement_seen: bool,
    pub(crate) ended: Option<(Ending, Timestamp)>,
}

impl Alert {
    fn contact(&mut self, member: MemberId, at: Timestamp) -> &mut Contact {
        let index = self.contacts.iter().position(|contact| contact.member == member).unwrap_or_else(|| {
            self.contacts.push(Contact { member, first_at: at, turns: 0, delivered: false, undeliverable: false });
            self.contacts.len() - 1
        });
        &mut self.contacts[index]
    }

    /// Everyone who has been drawn in, less `except`.
    fn involved(&self, except: Actor) -> Vec<MemberId> {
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
}

/// The latest alerts, oldest first. Only the last can be open.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alerts(pub(crate) Vec<Alert>);

impl Alerts {
    const REMEMBERED: usize = 50;

    pub(crate) fn get(&self, id: AlertId) -> Option<&Alert> {
        self.0.iter().rev().find(|alert| alert.id == id)
    }

    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) {
        let id = AlertId(self.0.last().map_or(1, |last| last.id.0 + 1));
        match (event, self.0.last_mut()) {
            (Event::Raised { reasons, urgent }, _) => {
                self.0.drain(..(self.0.len() + 1).saturating_sub(Self::REMEMBERED));
                self.0.push(Alert {
                    id,
                    raised_at: at,
                    renewed_at: at,
                    reasons: reasons.clone(),
                    urgent: *urgent,
                    contacts: Vec::new(),
                    next_at: at,
                    acknowledged: None,
                    lapsed: None,
                    movement_seen: false,
                    ended: None,
                });
            }
            (_, None) => {}
            (Event::Joined { reasons, urgent, restart }, Some(alert)) => {
                // The newest lead, and replace older reasons of their kind.
                let kind = std::mem::discriminant;
                alert.reasons.retain(|old| reasons.iter().all(|new| kind(new) != kind(old)));
                alert.reasons.splice(..0, reasons.iter().cloned());
                alert.urgent |= urgent;
                if *restart {
                    (alert.renewed_at, alert.next_at, alert.acknowledged, alert.movement_seen) = (at, at, None, false);
                    alert.contacts.iter_mut().for_each(|contact| contact.turns = 0);
                }
            }
            (Event::Contacted { member, next_at }, Some(alert)) => {
                alert.lapsed = alert.acknowledged.take().map(|(by, _)| by).or(alert.lapsed);
                alert.next_at = *next_at;
                member.iter().for_each(|&member| alert.contact(member, at).turns += 1);
            }
            (Event::Delivered { member }, Some(alert)) => alert.contact(*member, at).delivered = true,
            (Event::Undeliverable { member }, Some(alert)) => alert.contact(*member, at).undeliverable = true,
            (Event::Acknowledged { by, lapses_at }, Some(alert)) => {
                (alert.acknowledged, alert.next_at) = (Some((*by, at)), *lapses_at);
            }
            (Event::MovementSeen, Some(alert)) => alert.movement_seen = true,
            (Event::Ended(ending), Some(alert)) => alert.ended = Some((*ending, at)),
        }
    }

    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.0.last_mut().into_iter().flat_map(|alert| {
            [&mut alert.renewed_at, &mut alert.next_at].into_iter().chain(alert.ended.iter_mut().map(|(_, at)| at))
        })
    }
}

pub(crate) fn open(home: &Home) -> Option<&Alert> {
    home.alerts.0.last().filter(|alert| alert.ended.is_none())
}

pub(super) fn raise(step: &mut Step, actor: Actor, reasons: Vec<Reason>, urgent: bool) {
    step.audit(actor, Action::RaisedAlert);
    match open(step.home()) {
        None => step.record(Event::Raised { reasons, urgent }),
        Some(alert) => {
            // Saying "help" twice in a row must not send the ladder back to the top, but it does
            // overrule an "I'm on it" that has brought nobody.
            let restart = urgent && !alert.urgent
                || alert.movement_seen
                || alert.acknowledged.is_some_and(|(_, at)| step.now - at >= ladder::TURN);
            step.record(Event::Joined { reasons, urgent, restart });
            if !restart {
                return;
            }
        }
    }
    ladder::contact_next(step);
    if let Some(alert) = open(step.home()).map(|alert| alert.id) {
        step.tell(MemberId::RESIDENT, Topic::CircleAlerted { alert });
    }
}

/// "I'm on it" or, with `reached`, "I have seen or spoken to her".
pub(crate) fn acknowledge(step: &mut Step, actor: Actor, reached: bool) -> Result<AlertId, Refusal> {
    step.home().allow(actor, Right::Acknowledge)?;
    let alert = open(step.home()).ok_or(refusal("refuse-no-alert"))?;
    let (id, others) = (alert.id, alert.involved(actor));
    let is_news = alert.acknowledged.is_none_or(|(by, _)| by != actor);
    if reached {
        step.audit(actor, Action::MarkedReached);
        end(step, Ending::Reached { by: actor });
        return Ok(id);
    }
    step.record(Event::Acknowledged { by: actor, lapses_at: step.now + ACKNOWLEDGEMENT });
    step.audit(actor, Action::Acknowledged);
    if is_news {
        step.tell_all(others.into_iter().chain([MemberId::RESIDENT]), &Topic::Acknowledged { alert: id, by: actor });
    }
    Ok(id)
}

/// Ends the open alert, if there is one, and tells everyone who was drawn in.
pub(super) fn end(step: &mut Step, ending: Ending) -> bool {
    let Some(alert) = open(step.home()) else { return false };
    let (id, listeners) = (alert.id, alert.involved(Actor::Porchlight));
    step.record(Event::Ended(ending));
    step.tell_all(listeners, &Topic::AlertEnded { alert: id });
    true
}

/// Says, once, that there is movement again. It ends nothing: it may be someone else's.
pub(super) fn note_movement(step: &mut Step) {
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
