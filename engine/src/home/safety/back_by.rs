//! She has said that she is stepping out, and when she will be back. Coming in ends it, and running over asks her.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{check_in, silence::last_word};
use crate::{
    base::{Refusal, Span, Timestamp, refusal},
    home::{
        Home, Step,
        people::{
            audit::Action,
            rights::{Actor, Right},
        },
        sensing::scene::Scene,
    },
};

const USUAL_MINUTES: f64 = 60.0;
const MINUTES: std::ops::RangeInclusive<f64> = 5.0..=720.0;
/// To find her coat. Movement in this time is not her return.
const GETTING_READY: Duration = Duration::minutes(10);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Expected { by: Timestamp },
}

pub(crate) fn expect(step: &mut Step, actor: Actor, minutes: Option<f64>) -> Result<Timestamp, Refusal> {
    step.home().allow(actor, Right::Answer)?;
    step.home().may_promise()?;
    let minutes = Some(minutes.unwrap_or(USUAL_MINUTES)).filter(|minutes| MINUTES.contains(minutes));
    let by = step.now + Duration::minutes(minutes.ok_or(refusal("refuse-back-by-length"))?.round() as i64);
    if step.home().pause.current.is_some() || step.scene().blind_since().is_some() || step.scene().last.is_none() {
        return Err(refusal("refuse-back-by-unwatched"));
    }
    check_in::stand_down(step, actor);
    step.record(Event::Expected { by });
    step.audit(actor, Action::SteppedOut { back_by: by });
    Ok(by)
}

/// When she is due back, unless she has come in or has been heard from since then.
pub(crate) fn due(home: &Home, scene: &Scene) -> Option<Timestamp> {
    let Span { start, end } = home.whereabouts.back_by?;
    let last = scene.activity.last().map(|signal| (Timestamp::of(signal.at), signal.room));
    let is_at_a_door = |room| matches!(room, dayrhythm::Room::FrontDoor | dayrhythm::Room::BackDoor);
    let mut since_she_spoke = scene.activity.iter().rev().take_while(|signal| Timestamp::of(signal.at) >= start);
    // If no door has shown her going, she may have been slow to leave by one that has no sensor.
    let is_seen_going = since_she_spoke.any(|signal| is_at_a_door(signal.room));
    let margin = GETTING_READY.min((end - start) / 2);
    let ready_by = if is_seen_going { start + margin } else { end - margin };
    let has_come_in =
        last.is_some_and(|(at, room)| at > end || at > ready_by && !is_at_a_door(room) && !scene.is_out());
    let is_accounted_for =
        last_word(home).is_some_and(|word| word >= end) || home.pause.last_ended.is_some_and(|ended| ended > start);
    (!has_come_in && !is_accounted_for).then_some(end)
}

/// She says that she is in again. `false` if she was not expected.
pub(super) fn come_in(step: &mut Step) -> bool {
    let was_expected = step.home().whereabouts.back_by.is_some_and(|span| span.contains(step.now));
    if was_expected {
        step.record(Event::Expected { by: step.now });
        step.record(check_in::Event::SignOfLife);
    }
    was_expected
}
