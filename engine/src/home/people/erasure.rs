//! Her request to be forgotten, up to the moment when the key is destroyed.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    audit::Action,
    circle::MemberId,
    rights::{Actor, Right},
};
use crate::{
    base::{Refusal, Span, Timestamp, refusal},
    home::{
        Duty, Home, Step,
        message::Topic,
        safety::{alerts, check_in},
    },
};

const CONFIRM_WITHIN: Duration = Duration::minutes(10);
/// A speaker cannot tell who spoke, so she has this long to say that it was not her.
const GRACE: Duration = Duration::DAY;
/// How long the last message to the circle may hold up the key's destruction.
const FAREWELL: Duration = Duration::minutes(5);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    ReadBack,
    Requested { erase_at: Timestamp },
    Cancelled,
    Began { destroy_at: Timestamp },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Erasure {
    read_back_at: Option<Timestamp>,
    pub(crate) erase_at: Option<Timestamp>,
    /// Set once there is no way back, and no token works.
    pub(crate) destroy_at: Option<Timestamp>,
    pub(crate) cancelled_at: Option<Timestamp>,
}

impl Erasure {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::ReadBack => self.read_back_at = Some(at),
            Event::Requested { erase_at } => self.erase_at = Some(erase_at),
            Event::Cancelled => *self = Self { cancelled_at: Some(at), ..Self::default() },
            Event::Began { destroy_at } => self.destroy_at = Some(destroy_at),
        }
    }

    /// An outage, or a clock that jumps, must not use up her time to cancel.
    pub(in crate::home) fn allow_for(&mut self, outage: Span) {
        self.erase_at = self.erase_at.map(|at| (at + outage.length()).min(outage.end + GRACE));
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        [&mut self.read_back_at, &mut self.erase_at, &mut self.destroy_at, &mut self.cancelled_at].into_iter().flatten()
    }

    pub(crate) fn has_stopped_care(&self) -> bool {
        self.erase_at.is_some() || self.destroy_at.is_some()
    }
}

impl Home {
    /// Nothing is set for later while an erasure waits, since it would not come.
    pub(crate) fn may_promise(&self) -> Result<(), Refusal> {
        if self.erasure.has_stopped_care() { Err(refusal("refuse-erasure-waiting")) } else { Ok(()) }
    }
}

pub(crate) fn read_back(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    step.record(Event::ReadBack);
    Ok(())
}

/// Her spoken yes. Returns when the home will be erased.
pub(crate) fn confirm(step: &mut Step, actor: Actor) -> Result<Timestamp, Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    let erasure = step.home().erasure;
    if let Some(erase_at) = erasure.erase_at {
        return Ok(erase_at);
    }
    if erasure.read_back_at.is_none_or(|at| step.now - at > CONFIRM_WITHIN) {
        return Err(refusal("refuse-erasure-unheard"));
    }
    let erase_at = step.now + GRACE;
    step.record(Event::Requested { erase_at });
    step.audit(actor, Action::AskedForErasure);
    check_in::stand_down(step, actor);
    // She is told too, by her own channels, in case it was someone else who spoke.
    let everyone = step.home().circle.everyone().map(|(id, _)| id).collect::<Vec<_>>();
    step.tell_all(everyone, &Topic::ErasureRequested { at: erase_at });
    Ok(erase_at)
}

/// For someone known to be her, or the operator: no time to cancel.
pub(crate) fn erase_now(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    step.audit(actor, Action::AskedForErasure);
    begin(step);
    Ok(())
}

pub(crate) fn cancel(step: &mut Step, actor: Actor) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Privacy)?;
    if step.home().erasure.erase_at.is_none() || step.home().erasure.destroy_at.is_some() {
        return Err(refusal("refuse-no-erasure"));
    }
    step.record(Event::Cancelled);
    step.audit(actor, Action::CancelledErasure);
    step.tell_all(step.home().circle.others(), &Topic::ErasureCancelled);
    Ok(())
}

fn begin(step: &mut Step) {
    step.record(Event::Began { destroy_at: step.now + FAREWELL });
    check_in::abandon(step);
    step.tell_all([MemberId::RESIDENT].into_iter().chain(step.home().circle.others()), &Topic::Erased);
}

pub(in crate::home) const DUTY: Duty = Duty {
    // An alert or a question is seen through first. Destroying the key is the engine's work, not a rule's,
    // and it looks often at whether the circle has been told.
    due: |step| {
        let home = step.home();
        if let Some(destroy_at) = home.erasure.destroy_at {
            return Some(destroy_at.min(step.now + Duration::seconds(10)));
        }
        home.erasure.erase_at.filter(|_| alerts::open(home).is_none() && home.check_ins.open.is_none())
    },
    act: |step| {
        if step.home().erasure.destroy_at.is_none() {
            begin(step);
        }
    },
};
