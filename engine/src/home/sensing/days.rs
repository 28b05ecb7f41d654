//! Closing each day: summing it up, learning from it if it was ordinary, and letting its signals go.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use dayrhythm::{
    ClockTime, Day, Instant, Marker, Mat, RestDay, Rests, Rhythm, Room, Sensitivity, Trial, UsualHours, View,
};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr, Same};
use time::{Date, Duration};

use super::{
    kinds::SensorKind,
    scene::{LONG_BLINDNESS, Scene},
    sensors::SensorId,
    signals::Signal,
};
use crate::{
    base::{
        Span, Timestamp,
        zone::{calendar_date, rhythm_date},
    },
    home::{
        Duty, Home, Step,
        long_view::{
            self,
            drift::{self, Drift},
        },
        people::{
            audit::{Action, Setting},
            rights::Actor,
        },
        profile::Profile,
        safety::{
            reason::Departure,
            stays::{self, Spot},
        },
    },
};

/// A day is closed this long after it ends, which is longer than Ring goes on retrying.
const LATE_SIGNALS: Duration = Duration::minutes(90);
/// Days that views can look back on. The log keeps them all.
const SHOWN: usize = 35;

/// Why a day was not learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Exception {
    Blind,
    Paused,
    Visited,
    Unwell,
    Empty,
    /// Guests, or a move: what the sensors showed was not her own day.
    Unsettled,
}

/// A [`Day`] in the stored format, with what the rules made of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClosedDay {
    pub(crate) date: Date,
    #[serde(with = "As::<BTreeMap<DisplayFromStr, Same>>")]
    pub(crate) markers: BTreeMap<Marker, i32>,
    up_and_about: Option<i32>,
    #[serde(flatten)]
    stillness: Stillness,
    pub(crate) exception: Option<Exception>,
    departures: Vec<Departure>,
    /// The sensors that were active, if she was up and about to trip them.
    active: Option<Vec<SensorId>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    with_mats: Option<WithMats>,
    /// Her longest stay at each spot, in minutes.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    stays: BTreeMap<Spot, u16>,
    /// So no outing does not mean that she stayed in.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_door_unseen: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) times_up: Option<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Stillness {
    /// Hour, room and number of signals.
    #[serde(with = "As::<Vec<(Same, DisplayFromStr, Same)>>")]
    counts: Vec<(u8, Room, u16)>,
    /// Start in seconds, minutes and room.
    #[serde(with = "As::<Vec<(Same, Same, DisplayFromStr)>>")]
    silences: Vec<(i64, u16, Room)>,
    /// Questions and mean limit.
    #[serde(with = "As::<BTreeMap<DisplayFromStr, Same>>")]
    trials: BTreeMap<Sensitivity, (u16, u16)>,
}

impl From<&Day> for Stillness {
    fn from(day: &Day) -> Self {
        Self {
            counts: day.counts.clone(),
            silences: day.silences.iter().map(|silence| (silence.start.0, silence.minutes, silence.room)).collect(),
            trials: day.trials.iter().map(|(&setting, trial)| (setting, (trial.questions, trial.mean_limit))).collect(),
        }
    }
}

/// A [`RestDay`] in the stored format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct WithMats {
    off: Stillness,
    #[serde(with = "As::<BTreeMap<DisplayFromStr, Same>>")]
    on: BTreeMap<Mat, u16>,
}

impl ClosedDay {
    fn day(&self, stillness: &Stillness) -> Day {
        let silence = |&(start, minutes, room)| dayrhythm::Silence { start: Instant(start), minutes, room };
        let trial = |(&setting, &(questions, mean_limit))| (setting, Trial { questions, mean_limit });
        Day {
            date: rhythm_date(self.date),
            markers: self.markers.clone(),
            up_and_about: self.up_and_about.map(ClockTime),
            counts: stillness.counts.clone(),
            silences: stillness.silences.iter().map(silence).collect(),
            trials: stillness.trials.iter().map(trial).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Closed(Box<ClosedDay>),
    /// Signals before `horizon` are let go. `state` stands in for them.
    Opened {
        date: Date,
        horizon: Timestamp,
        state: Vec<Signal>,
    },
    SensorWentSilent {
        sensor: SensorId,
        since: Timestamp,
    },
    Drifted(Vec<Drift>),
}

/// A past day, as views show it.
#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) date: Date,
    pub(crate) hourly: [u16; 24],
    pub(crate) exception: Option<Exception>,
    pub(crate) departures: Vec<Departure>,
    pub(crate) stays: BTreeMap<Spot, u16>,
    active: Option<Vec<SensorId>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Days {
    pub(crate) rhythm: Rhythm,
    pub(crate) rests: Rests,
    /// Newest first.
    pub(crate) past: VecDeque<Summary>,
    /// The pauses that have ended within those days.
    pub(crate) pauses: Vec<Span>,
    pub(crate) drifts: Vec<Drift>,
    pub(crate) silent: BTreeMap<SensorId, Timestamp>,
    /// No signal received before this is needed to rebuild the home.
    pub(crate) horizon: Timestamp,
    open: Option<dayrhythm::Date>,
}

impl Days {
    pub(in crate::home) fn follow(&mut self, profile: &Profile, at: Timestamp) {
        let hours = UsualHours { waking: profile.waking.clock_time(), bedtime: profile.bedtime.clock_time() };
        self.rhythm.assume(hours);
        self.rests.assume(hours);
        self.open = self.open.or(Some(profile.zone.rhythm_day(at)));
    }

    /// What a setting would have meant in her last weeks, and over how many days. Off her mats, if she has them.
    pub(crate) fn trial(&self, sensitivity: Sensitivity) -> (Trial, usize) {
        let off_mats = self.rests.off_mats();
        let has_mats = self
            .past
            .iter()
            .take(3)
            .any(|day| day.stays.contains_key(&Spot::Bed) && day.stays.contains_key(&Spot::Chair));
        if has_mats && !off_mats.is_learning() { off_mats.trial(sensitivity) } else { self.rhythm.trial(sensitivity) }
    }

    /// What was usual in another house says nothing of this one.
    pub(in crate::home) fn learn_afresh(&mut self, profile: &Profile, at: Timestamp) {
        let mut past = std::mem::take(&mut self.past);
        past.iter_mut().for_each(|day| (day.active, day.stays) = (None, BTreeMap::new()));
        let pauses = std::mem::take(&mut self.pauses);
        *self = Self { past, pauses, horizon: self.horizon, open: self.open, ..Self::default() };
        self.follow(profile, at);
    }

    pub(in crate::home) fn note_pause(&mut self, pause: Span) {
        self.pauses.retain(|old| pause.end - old.end < Duration::days(SHOWN as i64));
        self.pauses.push(pause);
    }

    pub(in crate::home) fn reopen(&mut self, today: dayrhythm::Date) {
        self.open = self.open.min(Some(today));
        self.past.retain(|day| rhythm_date(day.date) < today);
        self.silent.clear();
        self.horizon = Timestamp::default();
    }
}

pub(in crate::home) fn apply(home: &mut Home, event: &Event) {
    let days = Arc::make_mut(&mut home.days);
    match event {
        Event::Closed(closed) => {
            let day = closed.day(&closed.stillness);
            if closed.exception.is_none() {
                days.rhythm.learn(&day, &home.profile.zone);
            }
            if let Some(mats) = closed.with_mats.as_ref().filter(|_| closed.exception.is_none()) {
                days.rests
                    .learn(&RestDay { off: closed.day(&mats.off), stillness: mats.on.clone() }, &home.profile.zone);
            }
            days.silent.retain(|sensor, _| closed.active.as_ref().is_none_or(|active| !active.contains(sensor)));
            // An imported day may be older than one that was watched only in part.
            days.past.retain(|day| day.date != closed.date);
            days.past.insert(
                days.past.partition_point(|day| day.date > closed.date),
                Summary {
                    date: closed.date,
                    hourly: day.hourly(),
                    exception: closed.exception,
                    departures: closed.departures.clone(),
                    stays: closed.stays.clone(),
                    active: closed.active.clone(),
                },
            );
            days.past.truncate(SHOWN);
        }
        Event::Opened { date, horizon, state } => {
            (days.open, days.horizon) = (Some(rhythm_date(*date)), *horizon);
            Arc::make_mut(&mut home.signals).forget_before(*horizon, state);
        }
        Event::SensorWentSilent { sensor, since } => drop(days.silent.insert(*sensor, *since)),
        Event::Drifted(drifts) => days.drifts.clone_from(drifts),
    }
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| Some(step.home().zone().day_start(step.home().days.open?.next()) + LATE_SIGNALS),
    act: |step| {
        let Some(date) = step.home().days.open else { return };
        let zone = step.home().zone().clone();
        let span = Span { start: zone.day_start(date), end: zone.day_start(date.next()) };
        if step.home().sensors.watching_since.is_some() && !step.home().erasure.has_stopped_care() {
            let closed = sum_up(step.home(), &step.scene(), date, span);
            step.record(Event::Closed(Box::new(closed)));
            note_silent_sensors(step, span);
            long_view::keep_visits(step, span);
            drift::report_weekly(step, calendar_date(date));
        }
        // After a long outage the days between hold nothing, and are passed over in one step.
        let next = date.next().max(zone.rhythm_day(step.now - LATE_SIGNALS));
        let horizon = zone.day_start(next) - Duration::hours(View::CONTEXT_HOURS.into());
        let state = step.home().signals.state_at(horizon);
        step.record(Event::Opened { date: calendar_date(next), horizon, state });
    },
};

/// Learns days that were worked out from a recording, and returns how many. Days are learned in
/// order, so only those after the last that she has lived with Porchlight can be.
pub(crate) fn import(step: &mut Step, actor: Actor, days: &[ClosedDay]) -> usize {
    let Days { past, open, .. } = &*step.home().days;
    let last = past.iter().find(|day| day.exception.is_none()).map(|day| day.date);
    let is_new =
        |day: &&ClosedDay| day.exception.is_none() && Some(day.date) > last && Some(rhythm_date(day.date)) < *open;
    let new: Vec<_> = days.iter().filter(is_new).collect();
    // The recording's sensors are not this home's.
    new.iter().for_each(|&day| step.record(Event::Closed(Box::new(ClosedDay { active: None, ..day.clone() }))));
    if !new.is_empty() {
        step.audit(actor, Action::Changed(Setting::History));
    }
    new.len()
}

fn exception(home: &Home, scene: &Scene, day: &Day, span: Span) -> Option<Exception> {
    let since_start = |at: Option<Timestamp>| at.is_some_and(|at| at >= span.start);
    let paused = home.pause.current.is_some_and(|pause| pause.start < span.end) || since_start(home.pause.last_ended);
    let alerted = home
        .alerts
        .0
        .last()
        .is_some_and(|alert| alert.raised_at < span.end && alert.ended.is_none_or(|(_, at)| at >= span.start));
    [
        (paused || since_start(home.erasure.cancelled_at), Exception::Paused),
        (scene.blind_during(span) >= LONG_BLINDNESS || since_start(home.sensors.watching_since), Exception::Blind),
        (!home.had_care(span, |care| care.learning), Exception::Unsettled),
        (since_start(home.whereabouts.moved_at), Exception::Unsettled),
        (scene.visits.iter().any(|visit| visit.overlap(span).is_positive()), Exception::Visited),
        (since_start(home.check_ins.last_unwell) || alerted, Exception::Unwell),
        (day.counts.is_empty(), Exception::Empty),
    ]
    .into_iter()
    .find_map(|(applies, exception)| applies.then_some(exception))
}

fn sum_up(home: &Home, scene: &Scene, date: dayrhythm::Date, span: Span) -> ClosedDay {
    let unseen = scene.unseen_since(span.start);
    let view = scene.view(home, &unseen, span.end);
    let mut day = home.days.rhythm.summarise(date, &view);
    let with_mats = (!scene.mats.is_empty()).then(|| home.days.rests.summarise(date, &view));
    let exception = exception(home, scene, &day, span);
    if matches!(exception, Some(Exception::Blind | Exception::Paused | Exception::Empty | Exception::Unsettled)) {
        // Read from part of a day, they would pass for facts about all of it.
        day.markers.clear();
    }
    let is_use = |s: &&Signal| s.is_use() && span.contains(s.occurred_at);
    let mut active: Vec<_> = home.signals.0.iter().filter(is_use).map(|signal| signal.sensor).collect();
    active.sort();
    active.dedup();
    let daytime_signals: u32 = day.counts.iter().filter(|(_, room, _)| room.is_daytime()).map(|c| u32::from(c.2)).sum();
    let judged =
        |departure: &Departure| exception != Some(Exception::Visited) || departure.marker == Marker::NightTrips;
    ClosedDay {
        date: calendar_date(date),
        departures: home.days.rhythm.deviations_of(&day).into_iter().map(Departure::from).filter(judged).collect(),
        active: (daytime_signals >= 10 && exception.is_none()).then_some(active),
        exception,
        up_and_about: day.up_and_about.map(|time| time.0),
        stillness: Stillness::from(&day),
        with_mats: with_mats.map(|day| WithMats { off: Stillness::from(&day.off), on: day.stillness }),
        stays: stays::longest(home, scene, span),
        times_up: long_view::nights::times_up(home, scene, calendar_date(date)),
        markers: day.markers,
        is_door_unseen: unseen.contains(&Room::FrontDoor) || !home.has_front_door(),
    }
}

/// A sensor that fired on each of her last lived-in days, and then on none, has probably died.
/// A door may simply have stayed shut, so it is given longer.
fn note_silent_sensors(step: &mut Step, day: Span) {
    let (days, sensors) = (step.home().days.clone(), step.home().sensors.clone());
    let lived: Vec<_> = days.past.iter().filter_map(|day| day.active.as_ref()).take(14).collect();
    for (id, sensor) in sensors.iter().filter(|(id, sensor)| sensor.room().is_some() && !days.silent.contains_key(id)) {
        let patience = match sensor.kind {
            SensorKind::Motion => 1,
            SensorKind::BedMat | SensorKind::Radar => 2,
            _ => 4,
        };
        let quiet = lived.iter().take_while(|active| !active.contains(&id)).count();
        if quiet == patience && lived.len() >= quiet + 7 && lived[quiet..].iter().all(|active| active.contains(&id)) {
            step.record(Event::SensorWentSilent { sensor: id, since: day.start });
        }
    }
}
