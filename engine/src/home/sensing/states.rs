//! Reports that give a sensor's state, again and again. Only a change is something that she did.
//!
//! The last state is read from the home's own signals, so it outlasts a restart and all nodes agree.

use time::Duration;

use super::{
    sensors::SensorId,
    signals::{Form, Observation, Report, Signal, Stated},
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

/// The signals to record for a report about sensor `id` at `at`.
pub(super) fn signals(step: &Step, id: SensorId, report: &Report, at: Timestamp) -> Vec<Signal> {
    let observation = report.observation;
    let signal = |observation, occurred_at, standing| Signal {
        occurred_at,
        observation,
        sensor: id,
        received_at: step.now,
        standing,
    };
    let mut own = step.home().signals.0.iter().rev().filter(|signal| signal.sensor == id);
    let is_news = match (report.form, observation) {
        (Form::Event, _) => true,
        (Form::Recalled, _) => {
            !own.any(|held| held.observation == observation && (held.occurred_at - at).abs() <= SAME_EVENT)
        }
        _ if observation.is_state() => {
            return change(
                step,
                own.find(|held| held.observation.is_state()),
                signal(observation, at, Some(Stated::Changed)),
                report.form,
            );
        }
        (form, _) => {
            let condition = step.scene().condition(id);
            let is_overdue =
                form == Form::Heartbeat && condition.last_heard.is_none_or(|heard| at - heard >= KEEP_HEARTBEAT_EVERY);
            match observation {
                Observation::Online => condition.offline_since.is_some() || is_overdue,
                Observation::Offline => condition.offline_since.is_none(),
                Observation::Removed => !condition.removed,
                Observation::Added => condition.removed,
                _ => true,
            }
        }
    };
    Vec::from_iter(is_news.then(|| signal(observation, at, None)))
}

fn change(step: &Step, last: Option<&Signal>, new: Signal, form: Form) -> Vec<Signal> {
    let found = Signal { standing: Some(Stated::Found), ..new };
    let Some(last) = last else { return vec![found] };
    if last.observation == new.observation || new.occurred_at < last.occurred_at - Duration::SECOND {
        return Vec::new();
    }
    // Two changes can share an instant, and their order is what says how things stand.
    let occurred_at = new.occurred_at.max(last.occurred_at + Duration::MILLISECOND);
    let scene = step.scene();
    if form == Form::Found
        || !scene.is_working(new.sensor)
        || scene.blind.last().is_some_and(|gap| gap.end > step.now - JUST_BACK)
    {
        return vec![Signal { occurred_at, ..found }];
    }
    let was_on_for =
        Some(occurred_at - last.occurred_at).filter(|_| last.observation == Observation::Motion && last.is_activity());
    let last_movement = was_on_for.filter(|length| (HOLD + Duration::MINUTE..=LONGEST_MOTION).contains(length));
    let last_movement =
        last_movement.map(|_| Signal { occurred_at: occurred_at - HOLD, observation: Observation::Motion, ..new });
    last_movement.into_iter().chain([Signal { occurred_at, ..new }]).collect()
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
            let occurred_at = heard + Duration::MILLISECOND;
            step.record(Signal {
                occurred_at,
                observation: Observation::Offline,
                sensor,
                received_at: now,
                standing: None,
            });
        }
    },
};
