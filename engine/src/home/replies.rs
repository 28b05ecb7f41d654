//! What follows from her reply.

use time::Duration;

use super::{
    Step,
    alerts::{self, Ending},
    audit::Action,
    channel::ChannelKind,
    check_in::{ANSWER_WINDOW, Event, Outcome, Question},
    circle::MemberId,
    drill::{self, Arrival},
    message::{Message, Topic},
    reason::Reason,
    rights::{Actor, Right},
};
use crate::{
    error::Refusal,
    replies::{self, Reading},
};

const FOLLOW_UP: Duration = Duration::hours(2);
/// Of her words, this many characters are kept for an alert.
const QUOTED: usize = 160;

/// What she is told in return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    /// Nobody is told.
    Glad,
    GladUnasked,
    /// Family, who were told that she is unwell, are told that she is not.
    Better,
    /// Those who were alerted are told that she is fine.
    AllClear,
    HelpCalled,
    /// She only thanked Porchlight, or took note.
    HelpStands,
    Ask(Question),
    FamilyTold,
    KeptPrivate,
    /// The check-in runs on as if she had said nothing.
    StillUnclear,
    NothingWaiting,
}

pub(crate) fn answer(step: &mut Step, actor: Actor, words: &str) -> Result<(Reading, Response), Refusal> {
    step.home().allow(actor, Right::Answer)?;
    step.audit(actor, Action::Answered);
    let open = step.home().check_ins.open.as_ref();
    let (question, misheard) = (open.map(|open| open.question), open.is_some_and(|open| open.misheard));
    let yes = replies::yes_or_no(words);
    let reading = match replies::classify(words) {
        // Out of context, "don't tell anyone, please" sounds like someone hiding an emergency.
        Reading::Help if question == Some(Question::OfferToTell) && yes.is_some() && replies::only_decides(words) => {
            Reading::Unwell
        }
        reading => reading,
    };
    if question == Some(Question::NeedHelp) && !replies::is_plain_call_for_help(words) {
        return Ok(settle_doubt(step, words, reading, yes));
    }
    let is_hers = |reason: &Reason| matches!(reason, Reason::Help { .. });
    let is_help_on_its_way =
        question.is_none() && alerts::open(step.home()).is_some_and(|alert| alert.reasons.iter().any(is_hers));
    Ok(match (question, reading, yes) {
        (_, Reading::Help, _) => {
            call_for_help(step, actor, Some(words));
            (Reading::Help, Response::HelpCalled)
        }
        _ if is_help_on_its_way && replies::is_courtesy(words) => (Reading::Unclear, Response::HelpStands),
        (Some(Question::OfferToTell), _, Some(true)) => (Reading::Unwell, tell_family(step)),
        (Some(Question::OfferToTell), _, Some(false)) => (Reading::Unwell, keep_private(step)),
        (Some(Question::OfferToTell), Reading::Unwell, None) => (Reading::Unwell, Response::Ask(Question::OfferToTell)),
        (_, Reading::Unwell, _) | (Some(Question::YesOrNo), Reading::Unclear, Some(false)) => {
            (Reading::Unwell, offer(step))
        }
        (_, Reading::Ok, _) => (Reading::Ok, fine(step)),
        (Some(Question::YesOrNo), _, Some(true)) if replies::is_bare(words) => (Reading::Ok, fine(step)),
        (None, Reading::Unclear, _) => (Reading::Unclear, Response::NothingWaiting),
        (Some(_), Reading::Unclear, _) if misheard => (Reading::Unclear, Response::StillUnclear),
        (Some(question), Reading::Unclear, _) => {
            step.record(Event::NotUnderstood);
            let next = if question == Question::OfferToTell { question } else { Question::YesOrNo };
            (Reading::Unclear, Response::Ask(next))
        }
    })
}

/// Here, unlike in "Are you all right?", a yes is the bad news.
fn settle_doubt(step: &mut Step, words: &str, reading: Reading, yes: Option<bool>) -> (Reading, Response) {
    match (reading, yes) {
        (_, Some(true)) if !(reading == Reading::Ok && replies::says_fine(words)) => {
            call_for_help(step, Actor::RESIDENT, None);
            (Reading::Help, Response::HelpCalled)
        }
        (_, Some(false)) if replies::only_decides(words) => (Reading::Ok, fine(step)),
        (Reading::Ok, _) | (Reading::Unclear, Some(false)) => (Reading::Ok, fine(step)),
        (Reading::Unwell, _) => (Reading::Unwell, offer(step)),
        _ => (Reading::Unclear, Response::Ask(Question::NeedHelp)),
    }
}

/// Words that she says to a device unasked, which may be about anything. "The tap is dripping" can
/// sound like trouble, so short of a plain call for help she is asked, and her silence raises the alert.
pub(crate) fn remark(step: &mut Step, actor: Actor, words: &str) -> Result<(Reading, Response), Refusal> {
    step.home().allow(actor, Right::Answer)?;
    let is_calm = step.home().check_ins.open.is_none() && alerts::open(step.home()).is_none();
    if is_calm && replies::classify(words) == Reading::Help && !replies::is_plain_call_for_help(words) {
        super::check_in::open_in_talk(step, vec![Reason::SoundedWrong]);
        return Ok((Reading::Unclear, Response::Ask(Question::NeedHelp)));
    }
    answer(step, actor, words)
}

/// The keys that she can press. Each always means the same.
pub(crate) const FINE: &str = "1";
pub(crate) const HELP: &str = "2";
pub(crate) const TELL: &str = "3";
pub(crate) const DO_NOT_TELL: &str = "4";
pub(crate) const LOG: &str = "5";
pub(crate) const SNOOZE: &str = "6";

/// Whether her answer to a dose's reminder says that it is done.
pub(crate) fn says_done(answer: &str) -> bool {
    crate::when::pattern!(
        r"^(?:5|five|done|taken|(?:yes,? )?(?:i(?:'ve| have)? )?(?:took|taken) (?:it|them)|ले ली|ले लिया|le li)[.!।]?$"
    )
    .is_match(&answer.trim().to_lowercase())
}

pub(crate) fn is_help(answer: &str) -> bool {
    answer == HELP || replies::classify(answer) == Reading::Help
}

/// Her answer by a channel, where it may be a key.
pub(crate) fn answer_by_channel(step: &mut Step, given: &str) -> Response {
    let is_offered = step.home().check_ins.open.as_ref().is_some_and(|open| open.question == Question::OfferToTell);
    let words = match given {
        FINE => "I am fine",
        HELP => {
            call_for_help(step, Actor::RESIDENT, None);
            return Response::HelpCalled;
        }
        TELL if is_offered => "yes",
        DO_NOT_TELL if is_offered => "no",
        words => words,
    };
    answer(step, Actor::RESIDENT, words).map_or(Response::NothingWaiting, |(_, response)| response)
}

/// What she said to a speaker that listens once. Whatever follows must be sent to her afresh.
pub(crate) fn answer_aloud(step: &mut Step, message: &Message, kind: ChannelKind, words: &str) {
    if let Topic::Drill { drill } = message.topic {
        drill::arrived(step, drill, message.to, kind, Arrival::Confirmed);
    }
    if let (Topic::DosesDue(slots), true) = (&message.topic, says_done(words)) {
        super::medicines::logging::confirm(step, slots);
    } else if matches!(message.topic, Topic::Ask { .. }) || is_help(words) {
        let question = |step: &Step| step.home().check_ins.open.as_ref().map(|open| open.question);
        let before = question(step);
        answer_by_channel(step, words);
        if question(step) != before {
            super::check_in::send_ask(step);
        }
    }
}

/// Raises an urgent alert. No pause, quiet hour or setting stands in its way.
pub(crate) fn call_for_help(step: &mut Step, actor: Actor, words: Option<&str>) {
    if actor != Actor::RESIDENT {
        // An open check-in stays hers: she may yet answer it.
        return alerts::raise(step, actor, vec![Reason::RaisedBy(actor)], true);
    }
    let quoted =
        words.map(|words| words.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(QUOTED).collect());
    let help = Reason::Help {
        fell: words.is_some_and(replies::mentions_a_fall),
        words: quoted.filter(|q: &String| !q.is_empty()),
    };
    let earlier = step.home().check_ins.open.iter().flat_map(|open| open.reasons.iter().take(1).cloned());
    let reasons = [help].into_iter().chain(earlier).collect();
    close(step, Outcome::Escalated);
    alerts::raise(step, actor, reasons, true);
}

fn close(step: &mut Step, outcome: Outcome) {
    if step.home().check_ins.open.is_some() {
        step.record(Event::Closed(outcome));
    }
    step.record(Event::SignOfLife);
}

fn fine(step: &mut Step) -> Response {
    let (was_asked, was_unwell) = (step.home().check_ins.open.is_some(), step.home().check_ins.told_unwell().is_some());
    close(step, Outcome::Fine);
    if step.home().check_ins.follow_up_at.is_some() {
        step.record(Event::FollowUpDropped);
    }
    if alerts::end(step, Ending::SheIsFine) {
        Response::AllClear
    } else if was_unwell {
        step.tell_all(step.home().circle.family(), &Topic::Better);
        Response::Better
    } else if was_asked {
        Response::Glad
    } else {
        Response::GladUnasked
    }
}

fn offer(step: &mut Step) -> Response {
    let answer_by = step.now + ANSWER_WINDOW;
    if step.home().check_ins.open.is_none() {
        step.record(Event::Opened { reasons: Vec::new(), answer_by });
    }
    step.record(Event::SaidUnwell { answer_by });
    Response::Ask(Question::OfferToTell)
}

fn tell_family(step: &mut Step) -> Response {
    close(step, Outcome::UnwellAndTold);
    // A notice may go unread, so she is asked again all the same.
    step.record(Event::FollowUpPlanned {
        at: step.home().outside_quiet_hours(MemberId::RESIDENT, step.now + FOLLOW_UP * 2),
    });
    step.tell_all(step.home().circle.family(), &Topic::Unwell);
    Response::FamilyTold
}

fn keep_private(step: &mut Step) -> Response {
    let home = step.home();
    let mut ask_again_at = step.now + FOLLOW_UP;
    // Once is care. Every two hours through the night would keep her from sleeping it off.
    let declined_lately = |past: &super::check_in::Past| {
        matches!(past.outcome, Outcome::UnwellInPrivate { .. }) && step.now - past.closed_at < Duration::hours(12)
    };
    if home.check_ins.past.last().is_some_and(declined_lately) {
        ask_again_at = home.outside_quiet_hours(MemberId::RESIDENT, ask_again_at);
    }
    close(step, Outcome::UnwellInPrivate { ask_again_at });
    Response::KeptPrivate
}
