//! Reports that give a sensor's state, again and again. Only a change is something that she did.
//!
//! The last state is read from the home's own signals, so it outlasts a restart and all nodes agree.

use time::Duration;

use super::{
    liveness::Condition,
    observation::{Form, Meaning, Observation, Report},
    sensors::SensorId,
    signals::{Signal, Stated},
};
use crate::{
    base::Timestamp,
    home::{Duty, Step},
};

/// A state that differs this soon after a gap may have changed at any time within it.
const JUST_BACK: Duration = Duration::minutes(3);
/// A motion sensor stays on for about this long after the last movement.
const HOLD: Duration = Duration::minutes(3);
/// One that stays on for longer than this may be stuck, so only its start counts.
const LONGEST_MOTION: Duration = Duration::minutes(30);
/// Heartbeats come every five minutes, so this forgives one that is lost.
const HEARTBEAT_LAPSE: Duration = Duration::minutes(12);
const KEEP_HEARTBEAT_EVERY: Duration = Duration::minutes(3);
/// An event from a service's history is taken for one already held if it is this close.
const SAME_EVENT: Duration = Duration::MINUTE;

pub(super) fn signal(step: &Step, sensor: SensorId, observation: Observation, occurred_at: Timestamp) -> Signal {
    Signal { occurred_at, observation, sensor, received_at: step.now, standing: None }
}

/// The signals to record for a report about sensor `id` at `at`.
pub(super) fn signals(step: &Step, id: SensorId, report: &Report, at: Timestamp) -> Vec<Signal> {
    let new = signal(step, id, report.observation, at);
    match report.form {
        Form::Event => vec![in_its_turn(step, new)],
        Form::Recalled => Vec::from_iter((!is_held(step, &new)).then_some(new)),
        form if new.observation.is_state() => change(step, new, form),
        form => Vec::from_iter(is_news_of_health(step.scene().condition(id), &new, form).then_some(new)),
    }
}

fn own(step: &Step, sensor: SensorId) -> impl Iterator<Item = &Signal> {
    step.home().signals.0.iter().rev().filter(move |signal| signal.sensor == sensor)
}

fn is_held(step: &Step, new: &Signal) -> bool {
    let is_close = |held: &Signal| (held.occurred_at - new.occurred_at).abs() <= SAME_EVENT;
    own(step, new.sensor).any(|held| held.observation == new.observation && is_close(held))
}

/// A radar reports both presence and movement, and each is a state of its own.
fn last_state<'a>(step: &'a Step, new: &Signal) -> Option<&'a Signal> {
    let kind = new.observation.kind();
    own(step, new.sensor).find(|held| held.observation.is_state() && held.observation.kind() == kind)
}

/// Two changes of place can share an instant, and their order is what says where she is.
fn in_its_turn(step: &Step, new: Signal) -> Signal {
    if new.observation.meaning() != Meaning::Place {
        return new;
    }
    match last_state(step, &new).map(|last| last.occurred_at) {
        Some(last) if (Duration::ZERO..Duration::SECOND).contains(&(last - new.occurred_at)) => {
            Signal { occurred_at: last + Duration::MILLISECOND, ..new }
        }
        _ => new,
    }
}

fn is_news_of_health(condition: Condition, new: &Signal, form: Form) -> bool {
    let is_long_unheard = condition.last_heard.is_none_or(|heard| new.occurred_at - heard >= KEEP_HEARTBEAT_EVERY);
    match new.observation {
        Observation::Online => condition.offline_since.is_some() || form == Form::Heartbeat && is_long_unheard,
        Observation::Offline => condition.offline_since.is_none(),
        Observation::Removed => !condition.removed,
        Observation::Added => condition.removed,
        _ => true,
    }
}

fn change(step: &Step, new: Signal, form: Form) -> Vec<Signal> {
    let Some(last) = last_state(step, &new) else { return vec![Signal { standing: Some(Stated::Found), ..new }] };
    if last.observation == new.observation || new.occurred_at < last.occurred_at - Duration::SECOND {
        return Vec::new();
    }
    // Two changes can share an instant, and their order is what says how things stand.
    let new = Signal { occurred_at: new.occurred_at.max(last.occurred_at + Duration::MILLISECOND), ..new };
    if form == Form::Found || is_after_a_gap(step, new.sensor) {
        return vec![Signal { standing: Some(Stated::Found), ..new }];
    }
    let new = Signal { standing: Some(Stated::Changed), ..new };
    last_movement(last, &new).into_iter().chain([new]).collect()
}

fn is_after_a_gap(step: &Step, sensor: SensorId) -> bool {
    let scene = step.scene();
    !scene.is_working(sensor) || scene.blind.last().is_some_and(|gap| gap.end > step.now - JUST_BACK)
}

/// A motion sensor that stayed on was seeing her until just before it cleared.
fn last_movement(last: &Signal, cleared: &Signal) -> Option<Signal> {
    if last.observation != Observation::Motion || !last.is_activity() {
        return None;
    }
    let was_on_for = cleared.occurred_at - last.occurred_at;
    let movement = Signal { occurred_at: cleared.occurred_at - HOLD, observation: Observation::Motion, ..*cleared };
    (HOLD + Duration::MINUTE..=LONGEST_MOTION).contains(&was_on_for).then_some(movement)
}

/// Each hub that should be beating: when it was last heard, and when it is given up on.
fn lapses(step: &Step) -> Vec<(SensorId, Timestamp, Timestamp)> {
    let running_since = step.home().uptime.outages.last().map(|outage| outage.end).unwrap_or_default();
    let lapse = |id| {
        let condition = Some(step.scene().condition(id))
            .filter(|condition| condition.offline_since.is_none() && !condition.removed)?;
        condition.last_heard.map(|heard| (id, heard, heard.max(running_since) + HEARTBEAT_LAPSE))
    };
    step.home().sensors.iter().filter(|(_, sensor)| sensor.has_heartbeat).filter_map(|(id, _)| lapse(id)).collect()
}

/// A bridge that dies says nothing, so its silence is blind time from when it was last heard.
pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| lapses(step).into_iter().map(|(.., at)| at).min(),
    act: |step| {
        let now = step.now;
        for (sensor, heard, _) in lapses(step).into_iter().filter(|(.., at)| *at <= now) {
            step.record(signal(step, sensor, Observation::Offline, heard + Duration::MILLISECOND));
        }
    },
};
