//! Asking her first. Until a check-in becomes an alert, it is hers alone.

use dayrhythm::{Rule, SignalKind};
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    alerts,
    hazards::Hazard,
    incident::{self, Move, Trigger, Urgency},
    night_stays,
    reason::{ByMat, Reason, Silence},
    stays, stillness,
};
use crate::{
    base::{Span, Timestamp},
    home::{
        Duty, Step,
        message::Topic,
        people::{circle::MemberId, rights::Actor},
        sensing::scene::Scene,
    },
};

const ANSWER_WINDOW: Duration = Duration::minutes(15);
const URGENT_WINDOW: Duration = Duration::minutes(5);
const HAZARD_WINDOW: Duration = Duration::minutes(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct CheckInId(pub(crate) u32);

/// How long a question waits before it becomes an alert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Patience {
    /// Two asks, with 15 minutes for each, and then a calm alert.
    Twice,
    /// One ask and five minutes, and then an urgent alert.
    Once,
    /// One ask and two minutes, whether or not it reaches her, and then an urgent alert.
    Brief,
}

impl Patience {
    fn window(self) -> Duration {
        match self {
            Self::Twice => ANSWER_WINDOW,
            Self::Once => URGENT_WINDOW,
            Self::Brief => HAZARD_WINDOW,
        }
    }

    /// Format 1 did not store it.
    fn of(reasons: &[Reason]) -> Self {
        match reasons.first() {
            Some(Reason::Silence(Silence { rule: Rule::NightDoor, .. }) | Reason::SoundedWrong) => Self::Once,
            _ => Self::Twice,
        }
    }
}

/// What she was last asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Question {
    HowAreYou,
    /// "Are you all right?", after a reply that was not understood.
    YesOrNo,
    /// "Shall I tell your family?", after she has said that she is unwell.
    OfferToTell,
    /// "Do you need help?", after a remark that sounded as if she might.
    NeedHelp,
    /// "Are you all right?", after a fall or smoke. Anything but a yes is an emergency.
    AllRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Closure {
    Fine,
    UnwellAndTold,
    /// She would rather nobody knew, and is asked again then.
    UnwellInPrivate {
        ask_again_at: Timestamp,
    },
    Withdrawn,
    Escalated,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Opened {
        reasons: Vec<Reason>,
        answer_by: Timestamp,
        #[serde(default)]
        patience: Option<Patience>,
        /// It is not the question that she was promised, which is still to come.
        #[serde(default)]
        keeps_follow_up: bool,
    },
    /// The present ask reached her, and her time to answer runs from now.
    Delivered {
        answer_by: Timestamp,
    },
    AskedAgain {
        answer_by: Timestamp,
    },
    NotUnderstood,
    SaidUnwell {
        answer_by: Timestamp,
    },
    Closed(Closure),
    /// She did something herself, so she was well enough to.
    SignOfLife,
    FollowUpPlanned {
        at: Timestamp,
    },
    FollowUpDropped,
}

#[derive(Clone, Debug)]
pub(crate) struct CheckIn {
    pub(crate) id: CheckInId,
    pub(crate) opened_at: Timestamp,
    /// The first is what opened it.
    pub(crate) reasons: Vec<Reason>,
    pub(crate) question: Question,
    patience: Patience,
    /// 1 or 2.
    pub(crate) ask: u8,
    pub(crate) answer_by: Timestamp,
    /// The last ask that reached her, and how many did.
    last_delivered: u8,
    delivered: u8,
    pub(super) misheard: bool,
}

impl CheckIn {
    fn new(
        id: CheckInId,
        reasons: Vec<Reason>,
        patience: Patience,
        opened_at: Timestamp,
        answer_by: Timestamp,
    ) -> Self {
        let question = match patience {
            Patience::Brief => Question::AllRight,
            _ if reasons.contains(&Reason::SoundedWrong) => Question::NeedHelp,
            _ => Question::HowAreYou,
        };
        Self {
            id,
            opened_at,
            reasons,
            question,
            patience,
            ask: 1,
            answer_by,
            last_delivered: 0,
            delivered: 0,
            misheard: false,
        }
    }

    fn arrive(&mut self, answer_by: Timestamp) {
        (self.answer_by, self.last_delivered) = (answer_by, self.ask);
        self.delivered += 1;
    }

    fn mishear(&mut self) {
        self.misheard = true;
        if self.question == Question::HowAreYou {
            self.question = Question::YesOrNo;
        }
    }

    fn become_offer(&mut self, at: Timestamp, answer_by: Timestamp) {
        self.reasons.retain(|reason| !matches!(reason, Reason::Unwell { .. }));
        self.reasons.push(Reason::Unwell { at });
        (self.question, self.answer_by, self.misheard) = (Question::OfferToTell, answer_by, false);
        (self.patience, self.last_delivered, self.delivered) = (Patience::Twice, self.ask, 1);
    }

    pub(crate) fn silence(&self) -> Option<Silence> {
        match self.reasons.first() {
            Some(Reason::Silence(silence)) => Some(*silence),
            _ => None,
        }
    }

    pub(crate) fn is_urgent(&self) -> bool {
        self.patience != Patience::Twice
    }

    /// Whether she is away from home, where only a phone can reach her.
    pub(crate) fn finds_her_out(&self) -> bool {
        self.silence().is_some_and(|silence| silence.rule == Rule::Outing)
    }

    pub(super) fn concerns_illness(&self) -> bool {
        self.reasons.iter().any(|reason| matches!(reason, Reason::Unwell { .. }))
    }

    /// Whether it is about a hazard, which no pause puts off.
    pub(crate) fn concerns_danger(&self) -> bool {
        matches!(self.reasons.first(), Some(Reason::Hazard { .. } | Reason::Climate(_)))
    }

    /// Whether it is about her own words, and not about what the sensors show.
    pub(crate) fn is_hers(&self) -> bool {
        self.concerns_illness() || self.question == Question::NeedHelp
    }
}

/// A closed check-in, as she can look back on it.
#[derive(Clone, Debug)]
pub(crate) struct Past {
    pub(crate) opened_at: Timestamp,
    pub(crate) closed_at: Timestamp,
    pub(crate) reasons: Vec<Reason>,
    pub(crate) outcome: Closure,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct CheckIns {
    pub(crate) open: Option<CheckIn>,
    /// The latest, oldest first. The log keeps them all.
    pub(crate) past: Vec<Past>,
    pub(crate) last_sign: Option<Timestamp>,
    pub(crate) last_unwell: Option<Timestamp>,
    /// When she has been told that she will be asked again. Only her own "fine" drops it.
    pub(crate) follow_up_at: Option<Timestamp>,
    /// When she had family told that she is unwell, if nothing has come of that since.
    pub(crate) told_unwell: Option<Timestamp>,
    count: u32,
}

impl CheckIns {
    const REMEMBERED: usize = 20;

    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Opened { ref reasons, answer_by, patience, keeps_follow_up } => {
                self.count += 1;
                self.follow_up_at = self.follow_up_at.filter(|_| keeps_follow_up);
                let patience = patience.unwrap_or(Patience::of(reasons));
                self.open = Some(CheckIn::new(CheckInId(self.count), reasons.clone(), patience, at, answer_by));
            }
            Event::Delivered { answer_by } => self.change_open(|open| open.arrive(answer_by)),
            Event::AskedAgain { answer_by } => self.change_open(|open| (open.answer_by, open.ask) = (answer_by, 2)),
            Event::NotUnderstood => self.change_open(CheckIn::mishear),
            Event::SaidUnwell { answer_by } => {
                self.change_open(|open| open.become_offer(at, answer_by));
                self.last_unwell = Some(at);
            }
            Event::Closed(closure) => self.close(closure, at),
            Event::SignOfLife => self.last_sign = Some(at),
            Event::FollowUpPlanned { at } => self.follow_up_at = Some(at),
            Event::FollowUpDropped => (self.follow_up_at, self.told_unwell) = (None, None),
        }
    }

    fn change_open(&mut self, change: impl FnOnce(&mut CheckIn)) {
        if let Some(open) = &mut self.open {
            change(open);
        }
    }

    fn close(&mut self, outcome: Closure, at: Timestamp) {
        let Some(open) = self.open.take() else { return };
        if open.concerns_illness() || self.follow_up_at.is_none() {
            self.told_unwell = (outcome == Closure::UnwellAndTold).then_some(at);
        }
        if let Closure::UnwellInPrivate { ask_again_at } = outcome {
            self.follow_up_at = Some(ask_again_at);
        }
        self.past.push(Past { opened_at: open.opened_at, closed_at: at, reasons: open.reasons, outcome });
        self.past.drain(..self.past.len().saturating_sub(Self::REMEMBERED));
    }

    /// Whether she has said that she is unwell, and is being asked about it or is to be.
    pub(super) fn is_unwell(&self) -> bool {
        self.follow_up_at.is_some() || self.open.as_ref().is_some_and(CheckIn::concerns_illness)
    }

    /// She could not answer during an outage, so her last chance is not spent by one.
    pub(in crate::home) fn allow_for(&mut self, outage: Span) {
        if let Some(open) =
            self.open.as_mut().filter(|open| (open.ask == 2 || open.is_urgent()) && open.answer_by > outage.start)
        {
            open.answer_by = open.answer_by.max((open.answer_by + outage.length()).min(outage.end + URGENT_WINDOW));
        }
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        let open = self.open.iter_mut().flat_map(|open| {
            [&mut open.opened_at, &mut open.answer_by]
                .into_iter()
                .chain(open.reasons.iter_mut().flat_map(Reason::times))
        });
        let past = self.past.iter_mut().flat_map(|past| [&mut past.opened_at, &mut past.closed_at]);
        let others = [&mut self.last_sign, &mut self.last_unwell, &mut self.follow_up_at, &mut self.told_unwell];
        open.chain(past).chain(others.into_iter().flatten())
    }
}

pub(super) fn open(step: &mut Step, trigger: Trigger, mut reasons: Vec<Reason>, patience: Patience) {
    let (mut answer_by, keeps_follow_up) = (step.now + patience.window(), trigger != Trigger::FollowUp);
    if let Some(earlier) = step.home().check_ins.open.clone() {
        // Its reasons go on in the new one, and an urgent one gets no more time by it.
        answer_by = if earlier.is_urgent() { answer_by.min(earlier.answer_by) } else { answer_by };
        reasons.extend(earlier.reasons);
        step.record(Event::Closed(Closure::Withdrawn));
    }
    step.record(Event::Opened { reasons, answer_by, patience: Some(patience), keeps_follow_up });
    // She hears this one as the reply to her own words.
    if trigger == Trigger::Doubt {
        return step.record(Event::Delivered { answer_by });
    }
    send_ask(step);
}

/// Turns the open question, or a new one, into the offer to tell her family.
pub(super) fn offer(step: &mut Step) {
    let answer_by = step.now + ANSWER_WINDOW;
    if step.home().check_ins.open.is_none() {
        let patience = Some(Patience::Twice);
        step.record(Event::Opened { reasons: Vec::new(), answer_by, patience, keeps_follow_up: true });
    }
    step.record(Event::SaidUnwell { answer_by });
}

pub(crate) fn send_ask(step: &mut Step) {
    if let Some(open) = &step.home().check_ins.open {
        step.tell(MemberId::RESIDENT, Topic::Ask { check_in: open.id, ask: open.ask });
    }
}

/// An ask has reached her. Only its first arrival counts, so the deadline moves once at most.
pub(crate) fn delivered(step: &mut Step, id: CheckInId, ask: u8) {
    let is_news = |open: &&CheckIn| (open.id, open.ask) == (id, ask) && open.last_delivered < ask;
    if let Some(open) = step.home().check_ins.open.as_ref().filter(is_news) {
        let is_fixed = open.patience == Patience::Brief;
        step.record(Event::Delivered {
            answer_by: if is_fixed { open.answer_by } else { step.now + open.patience.window() },
        });
    }
}

pub(in crate::home) const FOLLOW_UP: Duty = Duty {
    due: |step| step.home().check_ins.follow_up_at.filter(|_| incident::decide(step, Trigger::FollowUp) != Move::Wait),
    act: |step| {
        let said = Reason::Unwell { at: step.home().check_ins.last_unwell.unwrap_or(step.now) };
        incident::report(step, Trigger::FollowUp, Actor::Porchlight, stillness::refreshed(step, &[said]));
    },
};

pub(in crate::home) const OVERDUE: Duty = Duty {
    due: |step| step.home().check_ins.open.as_ref().map(|open| open.answer_by),
    act: |step| {
        let Some(open) = step.home().check_ins.open.clone() else { return };
        if has_answered_by_deed(step, &open) {
            return step.record(Event::Closed(Closure::Withdrawn));
        }
        if open.ask == 1 && open.patience == Patience::Twice {
            // Counted from now: an outage must not use up her time to answer.
            step.record(Event::AskedAgain { answer_by: step.now + ANSWER_WINDOW });
            return send_ask(step);
        }
        escalate(step, &open);
    },
};

/// Something that she has done since, such as logging a dose, answers for her as walking about would.
fn has_answered_by_deed(step: &Step, open: &CheckIn) -> bool {
    let has_acted = step.home().check_ins.last_sign.is_some_and(|at| at > open.opened_at);
    has_acted && !open.concerns_illness() && !open.misheard && open.patience != Patience::Brief
}

/// She has not answered, twice or in the one urgent ask.
fn escalate(step: &mut Step, open: &CheckIn) {
    let mut reasons = stillness::refreshed(step, &open.reasons);
    let stirred = step.scene().last_activity().filter(|&last| last > open.opened_at && open.silence().is_some());
    reasons.extend(stirred.map(|at| Reason::StirredOnly { at }));
    reasons.push(match open.delivered {
        _ if open.misheard => Reason::NotUnderstood,
        0 => Reason::NotReached,
        asks => Reason::NoAnswer { asks },
    });
    let urgency = if open.is_urgent() { Urgency::Urgent } else { Urgency::Calm };
    step.record(Event::Closed(Closure::Escalated));
    incident::report(step, Trigger::Unanswered(urgency), Actor::Porchlight, reasons);
    step.record(alerts::Event::CameOf { question: open.id });
}

/// Whether her movement since `since` disproves a reason for worry.
pub(super) fn contradicts(scene: &Scene, reason: &Reason, since: Timestamp) -> bool {
    let after = |start: Timestamp| scene.activity.iter().rev().take_while(move |s| s.at > start.instant());
    match reason {
        // Someone on the floor can still trip the sensor above them. A late signal from before
        // the question shows that the silence was never that long.
        Reason::Silence(Silence { mat: Some(ByMat::Off | ByMat::OutOfBed { .. }), since, .. })
            if scene.rest().is_some_and(|rest| rest.start > since.instant()) =>
        {
            true
        }
        Reason::Silence(silence) => after(silence.since).any(|signal| {
            signal.room != silence.room
                || signal.kind != SignalKind::Motion && !silence.room.is_outside_door()
                || silence.rule == Rule::Outing
                || signal.at < since.instant() && !silence.room.is_outside_door()
        }),
        Reason::NeverSeen { since } | Reason::NotUp { since } => after(*since).next().is_some(),
        Reason::KeptToBed => after(since - Duration::hours(2)).any(|signal| signal.room.is_daytime()),
        Reason::UpAtNight { room, .. } => night_stays::is_over(scene, *room, since),
        Reason::LongStay { spot, since } => stays::is_over(scene, *spot, *since),
        _ => false,
    }
}

/// Burnt toast: the alarm has stopped, and she has been seen about since it began.
fn is_smoke_over(step: &Step, open: &CheckIn) -> bool {
    let is_only_smoke = matches!(open.reasons[..], [Reason::Hazard { hazard: Hazard::Smoke, .. }]);
    let has_stopped = !step.home().hazards.is_sounding(Hazard::Smoke, step.now);
    is_only_smoke && has_stopped && step.scene().last_activity() > Some(open.opened_at)
}

pub(in crate::home) fn withdraw_if_contradicted(step: &mut Step) {
    let Some(open) = step.home().check_ins.open.as_ref().filter(|open| !open.concerns_illness()) else { return };
    let is_contradicted = open.reasons.first().is_some_and(|reason| contradicts(&step.scene(), reason, open.opened_at));
    if is_contradicted || is_smoke_over(step, open) {
        step.record(Event::Closed(Closure::Withdrawn));
    }
}

/// Stops asking, because the watch has stopped. No pause ends a question about an illness or a hazard, or drops
/// one that she has been promised, and only her own ends one about her own words.
pub(in crate::home) fn stand_down(step: &mut Step, actor: Actor) {
    let Some(open) = &step.home().check_ins.open else { return };
    if open.concerns_illness() || open.concerns_danger() || open.is_hers() && actor != Actor::RESIDENT {
        return;
    }
    step.record(Event::Closed(Closure::Withdrawn));
}

/// The home is being erased, and nothing more will be asked.
pub(in crate::home) fn abandon(step: &mut Step) {
    if step.home().check_ins.open.is_some() {
        step.record(Event::Closed(Closure::Withdrawn));
    }
    step.record(Event::FollowUpDropped);
}
