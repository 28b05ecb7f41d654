//! A home run from a recording, through the very rules that run live, with no store.

use std::{collections::VecDeque, sync::Arc};

use crate::{
    base::{Error, Timestamp},
    home::{
        self, Home, Step,
        people::{
            channel::ChannelKind,
            circle::{self, Member, MemberId, Role},
            rights::Actor,
        },
        profile::{HomeSettings, Profile},
        safety::{about::About, alerts, answer, check_in},
        sensing::{
            days,
            observation::Report,
            reports,
            sensors::{self, NewSensor},
        },
    },
    language::{Heard, reader::heard::FINE},
    present::wording::{self, Voice},
};

/// Finding the next deadline reads two days of signals, so reports this close together share one search. A deadline
/// that one of them sets is met at most this late.
const BURST: time::Duration = time::Duration::MINUTE;

/// A time at which she would have been asked, or her family alerted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Disturbance {
    pub at: Timestamp,
    pub reasons: Vec<String>,
}

/// She answers each check-in "fine" at once, and each alert is seen to at once. A clone goes its own way from there.
#[derive(Clone, Debug)]
pub struct Replay {
    home: Home,
    now: Timestamp,
    /// No deadline comes before this.
    calm_until: Timestamp,
    /// Until then the last search stands, whatever is reported.
    burst_until: Timestamp,
    days: Arc<Vec<days::ClosedDay>>,
    /// Those that reports have caused, and that [`Replay::run_until`] has yet to give.
    pending: VecDeque<Disturbance>,
    notices: Arc<Vec<Disturbance>>,
}

/// Answers whatever is open.
fn settle(step: &mut Step) -> Option<Disturbance> {
    let (alert, question) = (alerts::open(step.home()).cloned(), step.home().check_ins.open.clone());
    let reasons = alert.as_ref().map(|alert| &alert.reasons).or(question.as_ref().map(|open| &open.reasons))?;
    let reasons = wording::reasons(&Voice::of(step, Actor::Operator), reasons);
    if let Some(open) = question {
        check_in::delivered(step, open.id, open.ask);
        answer::answer(step, &Heard::key(FINE), About::Anything);
    }
    if alerts::open(step.home()).is_some() {
        alerts::acknowledge(step, Actor::Operator, About::Anything, true).ok()?;
    }
    Some(Disturbance { at: step.now, reasons })
}

impl Replay {
    pub fn new(settings: &HomeSettings, start: Timestamp) -> Result<Self, Error> {
        Self::starting(Profile::default().changed(settings).map_err(|refusal| wording::plainly(&refusal))?, start)
    }

    fn starting(profile: Profile, start: Timestamp) -> Result<Self, Error> {
        let resident = Member::new("The resident", Role::Resident).map_err(|refusal| wording::plainly(&refusal))?;
        let mut step = Step::new(Home::default(), start);
        step.record(profile);
        step.record(circle::Event::Added(resident));
        Ok(Self {
            home: step.finish().0,
            now: start,
            calm_until: start,
            burst_until: start,
            days: Arc::default(),
            pending: VecDeque::new(),
            notices: Arc::default(),
        })
    }

    /// A home with the settings and sensors of `present`, once it has lived through `history` up to `now`.
    pub(crate) fn of(present: &Home, history: &[Report], now: Timestamp) -> Result<Self, Error> {
        let start = history.first().map_or(now, |first| first.occurred_at);
        let mut replay = Self::starting((*present.profile).clone(), start)?;
        replay
            .step(|step| present.sensors.iter().for_each(|(_, one)| step.record(sensors::Event::Found(one.as_new()))));
        for report in history {
            while replay.run_until(report.occurred_at).is_some() {}
            replay.report(report);
        }
        while replay.run_until(now).is_some() {}
        Ok(replay)
    }

    fn step<T>(&mut self, work: impl FnOnce(&mut Step) -> T) -> T {
        let mut step = Step::new(std::mem::take(&mut self.home), self.now);
        let result = work(&mut step);
        let (home, effects) = step.finish();
        self.home = home;
        let changes = effects.messages.iter().filter(|message| message.is_of_a_change());
        for message in changes.filter(|message| message.to == MemberId::RESIDENT) {
            let step = Step::new(self.home.clone(), self.now);
            let (_, words) = wording::message(&Voice::of(&step, Actor::Operator), message, ChannelKind::Simulated);
            Arc::make_mut(&mut self.notices).push(Disturbance { at: self.now, reasons: vec![words] });
        }
        for event in effects.events {
            if let home::Event::Day(days::Event::Closed(day)) = event {
                Arc::make_mut(&mut self.days).push(*day);
            }
        }
        result
    }

    /// The days that have ended.
    pub(crate) fn days(&self) -> &[days::ClosedDay] {
        &self.days
    }

    /// Each notice of a slow or sudden change, or of an open door.
    #[doc(hidden)]
    pub fn notices(&self) -> &[Disturbance] {
        &self.notices
    }

    /// How often she was up in the night before each day that has ended, as sudden change counts it.
    #[doc(hidden)]
    pub fn night_trips(&self) -> impl Iterator<Item = (time::Date, u8)> {
        self.home.days_here().filter_map(|(date, day)| Some((date, day.times_up?)))
    }

    /// Adds a sensor, unless the home has it.
    pub fn discover(&mut self, sensor: &NewSensor) {
        self.step(|step| sensors::discover(step, sensor));
    }

    /// Takes in a report at the time that it occurred. Call [`Replay::run_until`] first.
    pub fn report(&mut self, report: &Report) {
        self.now = self.now.max(report.occurred_at);
        let caused = self.step(|step| {
            reports::report(step, report);
            reports::react(step);
            settle(step)
        });
        self.pending.extend(caused);
        self.calm_until = self.now;
    }

    /// Lets time pass up to, but not including, `until`. Stops at the first check-in.
    pub fn run_until(&mut self, until: Timestamp) -> Option<Disturbance> {
        if let Some(caused) = self.pending.pop_front() {
            return Some(caused);
        }
        while self.calm_until.max(self.burst_until) < until {
            let earliest = self.calm_until.max(self.now);
            self.calm_until = self.step(|step| home::due(step)).map_or(until, |due| due.max(earliest));
            self.burst_until = self.calm_until.min(self.now + BURST);
            if self.calm_until >= until {
                break;
            }
            self.now = self.calm_until;
            self.calm_until = self.now + time::Duration::SECOND;
            let asked = self.step(|step| {
                home::wake(step);
                settle(step)
            });
            if asked.is_some() {
                return asked;
            }
        }
        self.now = self.now.max(until);
        None
    }
}
