//! Pausing the watch while she is away. A pause always has an end.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    Duty, Step,
    audit::Action,
    check_in,
    circle::MemberId,
    message::Topic,
    rights::{Actor, Right},
};
use crate::{
    Timestamp,
    error::{Refusal, refusal},
    time::Span,
};

const LONGEST: Duration = Duration::days(30);
/// A silence runs on through a shorter pause, so a slip of the finger cannot hide it.
const BRIEF: Duration = Duration::minutes(30);
/// Activity after this much silence means that someone has come home.
const ABSENCE: Duration = Duration::hours(16);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Began { until: Timestamp, suspends_doses: bool },
    ReturnNoticed,
    Ended,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pause {
    pub(crate) current: Option<Span>,
    /// Of the last pause that was long enough for her to have been anywhere.
    pub(crate) last_ended: Option<Timestamp>,
    pub(crate) suspends_doses: bool,
    return_noticed: bool,
}

impl Pause {
    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Began { until, suspends_doses } => {
                self.suspends_doses = suspends_doses;
                self.current = Some(Span { start: self.current.map_or(at, |old| old.start), end: until })
            }
            Event::ReturnNoticed => self.return_noticed = true,
            Event::Ended => {
                let is_brief = self.current.is_some_and(|pause| at - pause.start < BRIEF);
                *self = Self {
                    current: None,
                    last_ended: if is_brief { self.last_ended } else { Some(at) },
                    ..Self::default()
                };
            }
        }
    }

    pub(super) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.current.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]).chain(&mut self.last_ended)
    }
}

/// She and her family, less whoever acted.
fn listeners(step: &Step, actor: Actor) -> Vec<MemberId> {
    let everyone = [MemberId::RESIDENT].into_iter().chain(step.home().circle.family());
    everyone.filter(|&id| Actor::Member(id) != actor).collect()
}

pub(crate) fn pause(step: &mut Step, actor: Actor, hours: f64, suspends_doses: bool) -> Result<Timestamp, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    if suspends_doses {
        step.home().allow(actor, Right::EditMedicines)?;
    }
    let length =
        Duration::checked_seconds_f64(hours * 3600.0).filter(|length| (Duration::MINUTE..=LONGEST).contains(length));
    let until = step.now + length.ok_or(refusal("refuse-pause-length"))?;
    step.record(Event::Began { until, suspends_doses });
    step.audit(actor, Action::Paused { until });
    check_in::stand_down(step, actor);
    step.tell_all(listeners(step, actor), &Topic::Paused { by: actor, until });
    Ok(until)
}

/// `false` if the watch was not paused.
pub(crate) fn resume(step: &mut Step, actor: Actor) -> Result<bool, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    if step.home().erasure.has_stopped_care() {
        return Err(refusal("refuse-erasure-waiting"));
    }
    let was_paused = step.home().pause.current.is_some();
    if was_paused {
        end(step, actor);
    }
    Ok(was_paused)
}

fn end(step: &mut Step, actor: Actor) {
    step.record(Event::Ended);
    step.audit(actor, Action::Resumed);
    step.tell_all(listeners(step, actor), &Topic::Resumed { by: actor });
}

pub(super) const DUTY: Duty =
    Duty { due: |step| step.home().pause.current.map(|pause| pause.end), act: |step| end(step, Actor::Porchlight) };

/// Offers, once, to resume when the empty home comes to life.
pub(super) fn note_return(step: &mut Step) {
    let pause = step.home().pause;
    let Some(current) = pause.current.filter(|_| !pause.return_noticed) else { return };
    let is_return = |pair: &[dayrhythm::Signal]| {
        let (before, after) = (Timestamp::of(pair[0].at), Timestamp::of(pair[1].at));
        after > current.start && after - before >= ABSENCE
    };
    if step.scene().activity.windows(2).any(is_return) {
        step.record(Event::ReturnNoticed);
        step.tell(MemberId::RESIDENT, Topic::BackDuringPause);
    }
}
