//! Pausing the watch while she is away: until a time or, as in hospital, until she comes home.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    back_by, check_in,
    whereabouts::{A_NIGHT, Whereabouts},
};
use crate::{
    base::{Refusal, Span, Timestamp, WallTime, ids::is_given_back, refusal},
    home::{
        Duty, Home, Step,
        message::{NIGHT, Topic},
        people::{
            audit::Action,
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
    language::when::{Hour, When},
};

const LONGEST: Duration = Duration::days(30);
/// For one whose end is named, where a slip of a digit is plain to see.
pub(crate) const FURTHEST_END: Duration = Duration::days(366);
const EVENING: WallTime = WallTime::new(19, 0);
/// A silence runs on through a shorter pause, so a slip of the finger cannot hide it.
const BRIEF: Duration = Duration::minutes(30);
/// A pause of more than this is for a stay somewhere, unless she is seen about the house.
const STAY: Duration = Duration::hours(48);
const SEEN_LATELY: Duration = Duration::HOUR;
/// A pause that is given again with an end this close is the same pause, and is not news.
const SAME_END: Duration = Duration::minutes(10);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Began {
        until: Timestamp,
        suspends_doses: bool,
    },
    BeganWithoutEnd,
    EndForetold,
    /// Only in format 1, where nothing followed from it.
    ReturnNoticed,
    SomeoneCameIn {
        resume_at: Timestamp,
    },
    SomeoneElse,
    Ended,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pause {
    pub(crate) current: Option<Span>,
    /// How often one has been begun or changed. It is the current one's id.
    count: u32,
    /// Of the last pause that was long enough for her to have been anywhere.
    pub(crate) last_ended: Option<Timestamp>,
    pub(super) kind: Whereabouts,
    is_end_foretold: bool,
    /// Someone has come in, and the watch resumes then unless it is not her.
    pub(crate) resume_at: Option<Timestamp>,
    /// How often that has happened, in any pause. It is the question's id.
    pub(crate) homecomings: u32,
    /// Movement up to this time is accounted for.
    pub(super) occupied_at: Timestamp,
    pub(super) had_visitor: bool,
}

impl Pause {
    fn begin(&mut self, kind: Whereabouts, until: Timestamp, at: Timestamp) {
        self.current = Some(Span { start: self.current.map_or(at, |old| old.start), end: until });
        self.count += 1;
        // Pausing afresh is also a way to say that it is not her.
        self.had_visitor |= self.resume_at.take().is_some();
        // Whoever has just named an end that is close needs no warning of it.
        (self.kind, self.occupied_at, self.is_end_foretold) = (kind, at, until - at < STAY);
    }

    pub(crate) fn is_open_ended(&self) -> bool {
        self.kind == Whereabouts::InHospital
    }

    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Began { until, suspends_doses: false } => self.begin(Whereabouts::Away, until, at),
            Event::Began { until, suspends_doses: true } => self.begin(Whereabouts::AwayWithoutDoses, until, at),
            Event::BeganWithoutEnd => self.begin(Whereabouts::InHospital, Span::OPEN, at),
            Event::EndForetold => self.is_end_foretold = true,
            Event::ReturnNoticed => {}
            Event::SomeoneCameIn { resume_at } => {
                (self.resume_at, self.homecomings) = (Some(resume_at), self.homecomings + 1);
            }
            Event::SomeoneElse => (self.resume_at, self.had_visitor, self.occupied_at) = (None, true, at),
            Event::Ended => {
                let is_brief = self.current.is_some_and(|pause| at - pause.start < BRIEF);
                let last_ended = if is_brief { self.last_ended } else { Some(at) };
                *self = Self { last_ended, count: self.count, homecomings: self.homecomings, ..Self::default() };
            }
        }
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        let span = self.current.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]);
        span.filter(|time| **time != Span::OPEN)
            .chain(&mut self.last_ended)
            .chain(&mut self.resume_at)
            .chain([&mut self.occupied_at])
    }
}

/// Whether the watch is paused and, as far as can be told, she is not at home.
pub(super) fn is_away(step: &Step) -> bool {
    let Some(pause) = step.home().pause.current else { return false };
    let scene = step.scene();
    if scene.is_out() || step.home().pause.is_open_ended() && step.home().pause.resume_at.is_none() {
        return true;
    }
    let silence = scene.last_activity().map(|last| step.now - last);
    if pause.length() > STAY {
        return step.home().pause.had_visitor || silence.is_none_or(|silence| silence >= SEEN_LATELY);
    }
    silence.is_some_and(|silence| silence >= A_NIGHT)
}

pub(crate) fn is_same_end(one: Timestamp, other: Timestamp) -> bool {
    (one - other).abs() <= SAME_END
}

/// She and her family, less whoever acted.
pub(in crate::home) fn listeners(step: &Step, actor: Actor) -> Vec<MemberId> {
    let everyone = [MemberId::RESIDENT].into_iter().chain(step.home().circle.family());
    everyone.filter(|&id| Actor::Member(id) != actor).collect()
}

/// When a pause "until Sunday" ends. She may be back at any time in a day or a morning, so it lasts to the end of that.
pub(crate) fn end_named(step: &Step, given: &str) -> Result<Timestamp, Refusal> {
    let (zone, profile) = (step.home().zone(), &step.home().profile);
    let given = given.trim().to_lowercase();
    let given = ["until ", "till "].iter().find_map(|word| given.strip_prefix(word)).unwrap_or(&given);
    if given.starts_with("from ") {
        return Err(refusal("refuse-pause-later"));
    }
    let mut when = When::read(given, zone, step.now)?;
    let bedtime = if profile.bedtime < profile.waking { WallTime::new(23, 59) } else { profile.bedtime };
    let part_ends = when.part.as_ref().map(|part| part.end).filter(|end| *end < WallTime::new(24, 0));
    when.hour = when.hour.or(Some(Hour::Sure(part_ends.unwrap_or(bedtime))));
    let (date, time) = when.coming(zone, step.now, profile.waking..bedtime)?;
    Ok(zone.at(date, time))
}

pub(crate) fn end_after(step: &Step, hours: f64) -> Result<Timestamp, Refusal> {
    let length = Some(Duration::milliseconds((hours * 3_600_000.0).round() as i64))
        .filter(|length| (Duration::MINUTE..=LONGEST).contains(length));
    Ok(step.now + length.ok_or(refusal("refuse-pause-length"))?)
}

/// `until` is [`Span::OPEN`] for a pause with no end, which always suspends doses.
pub(crate) fn pause(step: &mut Step, actor: Actor, until: Timestamp, suspends_doses: bool) -> Result<(), Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    step.home().may_promise()?;
    let before = step.home().pause;
    if until == Span::OPEN {
        begin_without_end(step, actor);
    } else {
        begin(step, actor, until, suspends_doses)?;
    }
    if before.resume_at.is_some() || before.current.is_none_or(|pause| !is_same_end(pause.end, until)) {
        step.tell_all(listeners(step, actor), &Topic::Paused { by: actor, until });
    }
    Ok(())
}

fn begin(step: &mut Step, actor: Actor, until: Timestamp, suspends_doses: bool) -> Result<(), Refusal> {
    if suspends_doses && step.home().care(step.now).doses {
        step.home().allow(actor, Right::EditMedicines)?;
    }
    if !(Duration::MINUTE..=FURTHEST_END).contains(&(until - step.now)) {
        return Err(refusal("refuse-pause-length"));
    }
    step.record(Event::Began { until, suspends_doses });
    step.audit(actor, Action::Paused { until });
    check_in::stand_down(step, actor);
    Ok(())
}

/// She is in other hands, and a question about her illness would ring in an empty house.
pub(super) fn begin_without_end(step: &mut Step, actor: Actor) {
    step.record(Event::BeganWithoutEnd);
    step.audit(actor, Action::Paused { until: Span::OPEN });
    let is_of_illness = |open: &check_in::CheckIn| open.concerns_illness() && !open.concerns_danger();
    if step.home().check_ins.open.as_ref().is_some_and(is_of_illness) {
        step.record(check_in::Event::Closed(check_in::Closure::Withdrawn));
    }
    check_in::stand_down(step, actor);
    if step.home().check_ins.follow_up_at.is_some() {
        step.record(check_in::Event::FollowUpDropped);
    }
}

pub(crate) fn id(home: &Home) -> Option<String> {
    home.pause.current.map(|_| format!("{}-p{}", home.tag(), home.pause.count))
}

/// Ends the pause, unless the one that is meant has given way to another. Gives the sentence to answer with.
pub(crate) fn resume(step: &mut Step, actor: Actor, meant: Option<&str>) -> Result<&'static str, Refusal> {
    step.home().allow(actor, Right::Arrange)?;
    let current = id(step.home());
    if current.as_ref().zip(meant).is_some_and(|(current, meant)| !is_given_back(current, meant)) {
        return Err(refusal("refuse-other-pause"));
    }
    step.home().may_promise()?;
    if actor == Actor::RESIDENT && back_by::come_in(step) && current.is_none() {
        return Ok("done-back-in");
    }
    if current.is_none() {
        return Ok("done-not-paused");
    }
    end(step, actor);
    Ok("notice-resumed")
}

pub(super) fn end(step: &mut Step, actor: Actor) {
    step.record(Event::Ended);
    step.audit(actor, Action::Resumed);
    step.tell_all(listeners(step, actor), &Topic::Resumed { by: actor });
}

fn timed_end(home: &Home) -> Option<Timestamp> {
    home.pause.current.map(|pause| pause.end).filter(|_| !home.pause.is_open_ended())
}

pub(in crate::home) const DUTY: Duty =
    Duty { due: |step| timed_end(step.home()), act: |step| end(step, Actor::Porchlight) };

/// A day before it ends, or as near to that as daytime allows.
fn warning_at(home: &Home) -> Option<Timestamp> {
    let (zone, at) = (home.zone(), timed_end(home).filter(|_| !home.pause.is_end_foretold)? - Duration::DAY);
    Some(if zone.time(at) >= NIGHT.start { zone.at(zone.date(at), EVENING) } else { zone.outside(Some(NIGHT), at) })
}

pub(in crate::home) const WARNING: Duty = Duty {
    due: |step| warning_at(step.home()),
    act: |step| {
        let Some(until) = timed_end(step.home()) else { return };
        step.record(Event::EndForetold);
        step.tell_all(listeners(step, Actor::Porchlight), &Topic::PauseEnding { until });
    },
};
