//! Noticing that she has come home before her pause has ended. It may be a neighbour with a key, so
//! family is asked. Unless they say so the watch resumes, since that is the safer mistake.

use dayrhythm::{Room, Signal};
use time::Duration;

use super::{
    pause::{self, Event},
    whereabouts::{A_NIGHT, AN_ERRAND},
};
use crate::{
    base::{Refusal, Span, Timestamp, ids::is_given_back, refusal},
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{
            audit::Action,
            circle::MemberId,
            rights::{Actor, Right},
        },
        sensing::scene::Scene,
    },
};

/// With no door seen, movement that goes on for this long is someone who came in by a door with no sensor.
const LIVED_IN: Duration = Duration::hours(2);
pub(super) const TIME_TO_OBJECT: Duration = Duration::minutes(45);

/// Her activity since the house last stood empty, if it has in this pause.
fn since_empty<'a>(home: &Home, scene: &'a Scene, enough: Duration) -> Option<&'a [Signal]> {
    let (activity, pause) = (&scene.activity, home.pause);
    let ends_emptiness = |&index: &usize| {
        let start = index.checked_sub(1).map_or(pause.occupied_at, |before| Timestamp::of(activity[before].at));
        let silence = Span { start, end: Timestamp::of(activity[index].at) };
        // Of older signals only each sensor's last is kept, and the gaps between those are no silences.
        if silence.end < home.days.horizon {
            return false;
        }
        let (watched, went_out) =
            (silence.length() - scene.blind_during(silence), dayrhythm::is_outing(&activity[..index]));
        if went_out {
            // Once someone else has been in and gone out, she may be the very next to come.
            return watched >= if pause.had_visitor { AN_ERRAND } else { enough };
        }
        // Where only doors speak for her, a long silence at home is common.
        watched >= A_NIGHT && (!home.profile.pets || scene.sight == dayrhythm::Sight::Motion)
    };
    let first = activity.partition_point(|signal| Timestamp::of(signal.at) <= pause.occupied_at);
    (first..activity.len()).rfind(ends_emptiness).map(|index| &activity[index..])
}

/// A pause with no end has no course to run, so a house that goes on being lived in is asked about too, unless by guests.
fn since_she_should_have_left<'a>(home: &Home, scene: &'a Scene, now: Timestamp) -> Option<&'a [Signal]> {
    let by = home.pause.occupied_at + A_NIGHT;
    let first = scene.activity.partition_point(|signal| Timestamp::of(signal.at) <= by.max(home.days.horizon));
    (home.pause.is_open_ended() && home.guests_until(now).is_none()).then(|| &scene.activity[first..])
}

fn has_come_in(home: &Home, since: &[Signal]) -> bool {
    let room_of = |id| home.sensors.get(id).and_then(|sensor| sensor.room());
    if let Some(door) = since.iter().find(|signal| signal.room.is_outside_door()) {
        // Any movement will do after a door, even where it might be a pet's.
        let mut later = home.stirs_in(Span { start: Timestamp::of(door.at), end: Span::OPEN });
        return later.any(|signal| room_of(signal.sensor).is_some_and(|room| !room.is_outside_door()));
    }
    let (Some(first), Some(last)) = (since.first(), since.last()) else { return false };
    let has_walked = since.iter().any(|signal| signal.room != first.room);
    let sees_a_door = home.sensors.iter().any(|(id, _)| room_of(id).is_some_and(Room::is_outside_door));
    has_walked && (!sees_a_door || Timestamp::of(last.at) - Timestamp::of(first.at) >= LIVED_IN)
}

pub(in crate::home) fn notice(step: &mut Step) {
    let home = step.home();
    let Some(enough) = home.care(step.now).ends_after.filter(|_| home.pause.resume_at.is_none()) else { return };
    let scene = step.scene();
    let since = since_empty(home, &scene, enough).or_else(|| since_she_should_have_left(home, &scene, step.now));
    if !since.is_some_and(|since| has_come_in(home, since)) {
        return;
    }
    step.record(Event::SomeoneCameIn { resume_at: step.now + TIME_TO_OBJECT });
    step.tell(MemberId::RESIDENT, Topic::BackDuringPause);
    step.tell_all(step.home().circle.family(), &Topic::IsSheHome { homecoming: step.home().pause.homecomings });
}

/// Whether this question, or with none any, still waits for an answer.
pub(crate) fn is_waiting(home: &Home, homecoming: Option<u32>) -> bool {
    home.pause.resume_at.is_some() && homecoming.is_none_or(|number| number == home.pause.homecomings)
}

/// The id of the question that is waiting.
pub(crate) fn id(home: &Home) -> Option<String> {
    is_waiting(home, None).then(|| format!("{}-h{}", home.tag(), home.pause.homecomings))
}

/// Whoever came in is not her, so the pause goes on. An answer to an earlier question changes nothing.
pub(crate) fn deny(step: &mut Step, actor: Actor, about: Option<&str>) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let waiting = id(step.home()).ok_or(refusal("refuse-nobody-came"))?;
    if about.is_some_and(|about| !is_given_back(&waiting, about)) {
        return Err(refusal("refuse-other-homecoming"));
    }
    let pause = step.home().pause.current;
    let until = pause.ok_or(refusal("refuse-nobody-came"))?.end;
    step.record(Event::SomeoneElse);
    step.audit(actor, Action::Paused { until });
    step.tell_all(pause::listeners(step, actor), &Topic::Paused { by: actor, until });
    Ok(())
}

/// Someone who has come and gone while she is in hospital was not her, and whoever comes next is asked about afresh.
fn conclude(step: &mut Step) {
    if !step.home().pause.is_open_ended() || !step.scene().has_left(step.now) {
        return pause::end(step, Actor::Porchlight);
    }
    step.record(Event::SomeoneElse);
    step.tell_all(pause::listeners(step, Actor::Porchlight), &Topic::LeftAgain);
}

pub(in crate::home) const DUTY: Duty = Duty { due: |step| step.home().pause.resume_at, act: conclude };
