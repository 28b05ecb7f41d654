//! What an outage of the server, or a clock that is set back, means for a home.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use time::Duration;

use crate::{
    base::{Span, Timestamp},
    home::{Home, Step},
};

/// Clocks that differ by less than this are taken to agree.
pub(crate) const TOLERANCE: Duration = Duration::minutes(2);
/// Outages are remembered for longer than any silence or open day.
pub(crate) const REMEMBERED: Duration = Duration::days(3);
/// Signals are moved with a clock that is set back by no more than this. Further, they would land in days that are closed.
pub(crate) const SMALL_SET_BACK: Duration = Duration::hours(3);

/// A running server saw its clock go straight from one time to an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetBack {
    pub(crate) from: Timestamp,
    pub(crate) to: Timestamp,
}

/// The home was brought back from a backup, which ends at `since`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WentBack {
    pub(crate) since: Timestamp,
    /// Something is known to have been stored after that.
    pub(crate) is_certain: bool,
}

/// What has lately happened to time itself, on all nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Upsets {
    pub(crate) outages: Vec<Span>,
    #[serde(default)]
    pub(crate) set_backs: Vec<SetBack>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// The server was down, or its clock jumped forward. Either way nobody was watching.
    Outage(Span),
    /// The clock is behind the home's last event, and it is not known by how much it was moved.
    ClockSetBack {
        from: Timestamp,
    },
    ClockMoved(SetBack),
    WentBack(WentBack),
    /// That has been allowed for.
    CaughtUp,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Uptime {
    pub(crate) outages: Vec<Span>,
    /// Those of them in which the server was down, or whose records are lost.
    pub(super) missed: Vec<Span>,
    pub(in crate::home) went_back: Option<WentBack>,
    /// The `from` of the latest set-backs that have been allowed for.
    set_backs: Vec<Timestamp>,
}

pub(in crate::home) fn apply(home: &mut Home, event: &Event, at: Timestamp) {
    let uptime = Arc::make_mut(&mut home.uptime);
    match *event {
        Event::Outage(span) => {
            uptime.outages.retain(|old| old.end > at - REMEMBERED);
            uptime.outages.push(span);
            uptime.missed.retain(|old| old.end > at - REMEMBERED);
            uptime.missed.push(span);
            Arc::make_mut(&mut home.check_ins).allow_for(span);
            home.erasure.allow_for(span);
        }
        Event::WentBack(went_back) => uptime.went_back = Some(went_back),
        Event::CaughtUp => uptime.went_back = None,
        Event::ClockSetBack { from } => {
            forget_the_future(home, at);
            move_deadlines(home, from - at, at);
        }
        Event::ClockMoved(SetBack { from, to }) => {
            uptime.set_backs.push(from);
            if from == to {
                return;
            }
            if from - to <= SMALL_SET_BACK {
                move_signals(home, from - to);
            } else {
                forget_the_future(home, at);
            }
            move_deadlines(home, from - to, at);
        }
    }
}

/// A silence is as long as it was, so she is asked no later for it.
fn move_signals(home: &mut Home, by: Duration) {
    let signals = Arc::make_mut(&mut home.signals).0.iter_mut();
    let outages = Arc::make_mut(&mut home.uptime).outages.iter_mut();
    let times = signals
        .flat_map(|signal| [&mut signal.occurred_at, &mut signal.received_at])
        .chain(outages.flat_map(|outage| [&mut outage.start, &mut outage.end]))
        .chain(&mut Arc::make_mut(&mut home.sensors).watching_since);
    times.for_each(|time| *time = *time - by);
}

/// What seemed to happen after `now` cannot be placed, so the watch starts afresh.
fn forget_the_future(home: &mut Home, now: Timestamp) {
    let Uptime { outages, missed, .. } = Arc::make_mut(&mut home.uptime);
    missed.retain(|old| old.end <= now);
    outages.retain(|old| old.end <= now);
    outages.push(Span { start: now - Duration::HOUR, end: now });
    let signals = &mut Arc::make_mut(&mut home.signals).0;
    signals.retain(|signal| signal.occurred_at <= now);
    signals.iter_mut().for_each(|signal| signal.received_at = signal.received_at.min(now));
    Arc::make_mut(&mut home.sensors).watching_since.iter_mut().for_each(|since| *since = now.min(*since));
    Arc::make_mut(&mut home.contact).notes.values_mut().for_each(|after| *after = now.min(*after));
    Arc::make_mut(&mut home.agenda).times().for_each(|attended| *attended = now.min(*attended));
    Arc::make_mut(&mut home.medicines).rewind(now);
    Arc::make_mut(&mut home.long_view).rewind(now, home.profile.zone.date(now));
    Arc::make_mut(&mut home.contact).on_board.clear();
    Arc::make_mut(&mut home.days).reopen(home.profile.zone.rhythm_day(now));
}

/// A wait goes on by elapsed time. What is due by the wall clock, as a dose is, stays where it is.
fn move_deadlines(home: &mut Home, by: Duration, now: Timestamp) {
    home.as_of = now;
    let busy_at = &mut Arc::make_mut(&mut home.pantry).busy_at;
    *busy_at = now.min(*busy_at);
    let times = Arc::make_mut(&mut home.check_ins)
        .times()
        .chain(Arc::make_mut(&mut home.alerts).times())
        .chain(Arc::make_mut(&mut home.drill).times())
        .chain(Arc::make_mut(&mut home.medicines).waits(now + by))
        .chain(Arc::make_mut(&mut home.hazards).times())
        .chain(Arc::make_mut(&mut home.climate).times())
        .chain(home.sensor_test.times())
        .chain(home.pause.times())
        .chain(home.whereabouts.times())
        .chain(home.erasure.times());
    times.for_each(|time| *time = *time - by);
}

/// Starts a step, first telling the home of anything that has happened to time itself.
pub(crate) fn begin(home: Home, now: Timestamp, upsets: &Upsets) -> Step {
    let mut step = Step::new(home, now);
    for &set_back in &upsets.set_backs {
        if !step.home().uptime.set_backs.contains(&set_back.from) {
            step.record(Event::ClockMoved(set_back));
        }
    }
    let as_of = step.home().as_of;
    if now < as_of - TOLERANCE {
        step.record(Event::ClockSetBack { from: as_of });
        return step;
    }
    step.now = now.max(as_of);
    let known = step.home().uptime.outages.last().map(|outage| outage.end).max(step.home().sensors.watching_since);
    let is_news = |outage: &&Span| outage.end > known.unwrap_or(as_of) && outage.end <= now;
    for &outage in upsets.outages.iter().filter(is_news) {
        step.record(Event::Outage(outage));
        super::missed::tell_of_outage(&mut step, outage);
    }
    step
}

/// A new home has no deadlines from before any set-back.
pub(crate) fn found(step: &mut Step, upsets: &Upsets) {
    for &SetBack { from, .. } in &upsets.set_backs {
        step.record(Event::ClockMoved(SetBack { from, to: from }));
    }
}
