//! What an outage of the server, or a clock that is set back, means for a home.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Home, Step};
use crate::{Timestamp, time::Span};

/// Clocks that differ by less than this are taken to agree.
pub(crate) const TOLERANCE: Duration = Duration::minutes(2);
/// Outages are remembered for longer than any silence or open day.
const REMEMBERED: Duration = Duration::days(3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// The server was down, or its clock jumped forward. Either way nobody was watching.
    Outage(Span),
    ClockSetBack {
        from: Timestamp,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Uptime {
    pub(crate) outages: Vec<Span>,
}

pub(super) fn apply(home: &mut Home, event: &Event, at: Timestamp) {
    let outages = &mut Arc::make_mut(&mut home.uptime).outages;
    match *event {
        Event::Outage(span) => {
            outages.retain(|old| old.end > at - REMEMBERED);
            outages.push(span);
            Arc::make_mut(&mut home.check_ins).allow_for(span);
            home.erasure.allow_for(span);
        }
        Event::ClockSetBack { from } => {
            // What seemed to happen after now cannot be placed, so the watch starts afresh.
            outages.retain(|old| old.end <= at);
            outages.push(Span { start: at - Duration::HOUR, end: at });
            home.as_of = at;
            let back = |time: &mut Timestamp| *time = *time - (from - at);
            let at_latest_now = |time: &mut Timestamp| *time = at.min(*time);
            Arc::make_mut(&mut home.signals).0.retain(|signal| signal.occurred_at <= at);
            Arc::make_mut(&mut home.signals).0.iter_mut().for_each(|signal| at_latest_now(&mut signal.received_at));
            Arc::make_mut(&mut home.sensors).watching_since.iter_mut().for_each(at_latest_now);
            Arc::make_mut(&mut home.reach).notes.values_mut().for_each(at_latest_now);
            Arc::make_mut(&mut home.agenda).times().for_each(at_latest_now);
            at_latest_now(&mut Arc::make_mut(&mut home.pantry).busy_at);
            Arc::make_mut(&mut home.medicines).rewind(at);
            Arc::make_mut(&mut home.days).reopen(home.profile.zone.rhythm_day(at));
            Arc::make_mut(&mut home.check_ins).times().for_each(back);
            Arc::make_mut(&mut home.alerts).times().for_each(back);
            Arc::make_mut(&mut home.drill).times().for_each(back);
            home.pause.times().chain(home.erasure.times()).for_each(back);
        }
    }
}

/// Starts a step, first telling the home of anything that has happened to time itself.
pub(crate) fn begin(home: Home, now: Timestamp, outages: &[Span]) -> Step {
    let as_of = home.as_of;
    if now < as_of - TOLERANCE {
        let mut step = Step::new(home, now);
        step.record(Event::ClockSetBack { from: as_of });
        return step;
    }
    let known = home.uptime.outages.last().map(|outage| outage.end).max(home.sensors.watching_since);
    let mut step = Step::new(home, now.max(as_of));
    for &outage in outages.iter().filter(|outage| known.is_some_and(|known| outage.end > known) && outage.end <= now) {
        step.record(Event::Outage(outage));
    }
    step
}
