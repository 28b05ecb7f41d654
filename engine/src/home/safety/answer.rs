//! What follows from her reply.

use time::Duration;

use super::{
    about::About,
    alerts::{self, Ending},
    check_in::{Closure, Event, Question},
    hazards,
    incident::{self, Move, Trigger, Urgency},
    pause,
    reason::Reason,
};
use crate::{
    home::{
        Home, Step,
        message::Topic,
        people::{circle::MemberId, erasure, rights::Actor},
    },
    language::{
        Heard, Reading,
        reader::{
            forms::Order,
            heard::{DO_NOT_TELL, Danger, TELL},
        },
    },
};

const FOLLOW_UP: Duration = Duration::hours(2);
const FOLLOW_UP_ONCE_TOLD: Duration = Duration::hours(4);

/// What she is told in return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Response {
    /// Nobody is told.
    Glad,
    GladUnasked,
    /// The question that she was promised will not come.
    GladAndDone,
    /// Family, who were told that she is unwell, are told that she is not.
    Better,
    /// Those who were alerted are told that she is fine.
    AllClear,
    /// She says that she is fine, but the danger is one that she cannot call off.
    FineButStands,
    HelpCalled,
    /// She only thanked Porchlight, or took note, so the alert or the promised question stands.
    Stands,
    Ask(Question),
    FamilyTold,
    KeptPrivate,
    /// The check-in runs on as if she had said nothing.
    StillUnclear,
    NothingWaiting,
    /// Her remark had no word of danger, so she is only told how to call for help.
    HowToCall,
    /// What she answered is over.
    TooLate,
    /// She said a dictated phrase, and this sentence says what came of it.
    Obeyed(&'static str),
}

impl Response {
    /// What her words were taken for.
    pub(crate) fn reading(self) -> Reading {
        match self {
            Self::Glad
            | Self::GladUnasked
            | Self::GladAndDone
            | Self::Better
            | Self::AllClear
            | Self::FineButStands => Reading::Ok,
            Self::Ask(Question::OfferToTell) | Self::FamilyTold | Self::KeptPrivate => Reading::Unwell,
            Self::HelpCalled => Reading::Help,
            Self::Ask(_)
            | Self::Stands
            | Self::StillUnclear
            | Self::NothingWaiting
            | Self::HowToCall
            | Self::TooLate
            | Self::Obeyed(_) => Reading::Unclear,
        }
    }
}

pub(crate) fn question(home: &Home) -> Option<Question> {
    home.check_ins.open.as_ref().map(|open| open.question)
}

/// Her answer to a question or an alert, or her own word on how she is. Trouble is never too late.
pub(crate) fn answer(step: &mut Step, heard: &Heard, about: About) -> Response {
    let is_late = step.home().is_over(about);
    let asked = question(step.home()).filter(|_| !is_late);
    if asked == Some(Question::AllRight) && heard.is_false_alarm {
        return fine(step);
    }
    if is_call_for_help(heard, asked) {
        return call_for_help(step, Some(heard));
    }
    if let Some(order) = heard.order {
        return obey(step, order);
    }
    if is_late {
        return if heard.reading == Reading::Unwell { unwell(step) } else { Response::TooLate };
    }
    match asked {
        None => unasked(step, heard),
        Some(Question::HowAreYou) => how_she_is(step, heard),
        Some(Question::YesOrNo) => whether_all_right(step, heard),
        Some(Question::OfferToTell) => whether_to_tell(step, heard),
        Some(Question::NeedHelp) => whether_help_is_needed(step, heard),
        Some(Question::AllRight) => whether_safe(step, heard),
    }
}

fn is_call_for_help(heard: &Heard, asked: Option<Question>) -> bool {
    if heard.reading != Reading::Help {
        return false;
    }
    match asked {
        // Out of context, "don't tell anyone, please" sounds like someone hiding an emergency.
        Some(Question::OfferToTell) => heard.decision().is_none(),
        Some(Question::NeedHelp) => heard.danger == Danger::Plain,
        Some(Question::HowAreYou | Question::YesOrNo | Question::AllRight) | None => true,
    }
}

/// Words that she says to a device unasked, which may be about anything. "The tap is dripping" can
/// sound like trouble, so nothing counts down unless they name a danger or an illness.
pub(crate) fn remark(step: &mut Step, heard: &Heard) -> Response {
    if question(step.home()).is_some() {
        return answer(step, heard, About::Anything);
    }
    if heard.danger == Danger::Named || heard.may_be_talk {
        return doubt(step, heard);
    }
    if is_beside_the_point(step.home(), heard) {
        return Response::HowToCall;
    }
    answer(step, heard, About::Anything)
}

/// Whether a remark only sounds as if it were about how she is.
fn is_beside_the_point(home: &Home, heard: &Heard) -> bool {
    match heard.reading {
        Reading::Help => heard.danger == Danger::Unnamed && alerts::open(home).is_none(),
        Reading::Unwell => !heard.names_illness,
        Reading::Ok => !heard.says_fine && !has_something_to_end(home),
        Reading::Unclear => false,
    }
}

/// For a device that may call for help and do nothing else. It could not pass on her answer to a
/// question, so a doubt goes out as a call. `None` if it is no call.
pub(crate) fn relay(step: &mut Step, heard: &Heard) -> Option<Response> {
    let asked = question(step.home()).filter(|&asked| asked != Question::NeedHelp);
    is_call_for_help(heard, asked).then(|| call_for_help(step, Some(heard)))
}

fn unasked(step: &mut Step, heard: &Heard) -> Response {
    match heard.reading {
        Reading::Unwell => unwell(step),
        Reading::Ok if !is_courtesy_at_stake(step.home(), heard) => fine(step),
        _ if has_something_to_end(step.home()) => Response::Stands,
        _ => Response::NothingWaiting,
    }
}

fn how_she_is(step: &mut Step, heard: &Heard) -> Response {
    match heard.reading {
        Reading::Unwell => unwell(step),
        Reading::Ok if !is_courtesy_at_stake(step.home(), heard) => fine(step),
        _ => not_understood(step),
    }
}

fn whether_all_right(step: &mut Step, heard: &Heard) -> Response {
    if heard.reading == Reading::Unclear && heard.yes == Some(false) {
        return unwell(step);
    }
    if heard.yes == Some(true) && heard.is_bare && !is_courtesy_at_stake(step.home(), heard) {
        return fine(step);
    }
    how_she_is(step, heard)
}

/// After a fall or smoke, "not well" is no time to offer anything.
fn whether_safe(step: &mut Step, heard: &Heard) -> Response {
    let says_no = heard.reading == Reading::Unclear && heard.yes == Some(false);
    if heard.reading != Reading::Unwell && !says_no {
        return whether_all_right(step, heard);
    }
    let Some(open) = step.home().check_ins.open.clone() else { return Response::NothingWaiting };
    let reasons = open.reasons.into_iter().filter(|reason| !matches!(reason, Reason::Unwell { .. }));
    let reasons = reasons.chain([Reason::Unwell { at: step.now }]).collect();
    close(step, Closure::Escalated);
    incident::report(step, Trigger::Unanswered(Urgency::Urgent), Actor::RESIDENT, reasons);
    step.record(alerts::Event::CameOf { question: open.id });
    Response::HelpCalled
}

fn whether_to_tell(step: &mut Step, heard: &Heard) -> Response {
    if heard.key == Some(TELL) {
        return tell_family(step);
    }
    if heard.key == Some(DO_NOT_TELL) {
        return keep_private(step);
    }
    // "I'm okay now" holds an okay, and is no yes.
    let is_better = heard.reading == Reading::Ok && !heard.is_courtesy && !heard.only_decides;
    match heard.yes {
        Some(false) => keep_private(step),
        _ if is_better => fine(step),
        Some(true) => tell_family(step),
        None if heard.reading == Reading::Unwell => Response::Ask(Question::OfferToTell),
        None => not_understood(step),
    }
}

/// Here, unlike in "Are you all right?", a yes is the bad news.
fn whether_help_is_needed(step: &mut Step, heard: &Heard) -> Response {
    let says_fine = heard.reading == Reading::Ok && heard.says_fine && !heard.is_courtesy;
    if heard.urges || heard.yes == Some(true) && !says_fine {
        return call_for_help(step, None);
    }
    let says_no =
        heard.yes == Some(false) && (heard.only_decides || heard.danger == Danger::Unnamed && !heard.names_illness);
    if says_no || says_fine {
        return fine(step);
    }
    if heard.reading == Reading::Unwell {
        return unwell(step);
    }
    Response::Ask(Question::NeedHelp)
}

/// Whether her "fine" would end an alert, or an illness that she has spoken of.
fn has_something_to_end(home: &Home) -> bool {
    alerts::open(home).is_some() || home.check_ins.is_unwell()
}

/// "Okay, thank you" does for a passing question, and ends nothing more.
fn is_courtesy_at_stake(home: &Home, heard: &Heard) -> bool {
    heard.is_courtesy && has_something_to_end(home)
}

fn not_understood(step: &mut Step) -> Response {
    if step.home().check_ins.open.as_ref().is_some_and(|open| open.misheard) {
        return Response::StillUnclear;
    }
    step.record(Event::NotUnderstood);
    question(step.home()).map_or(Response::NothingWaiting, Response::Ask)
}

fn obey(step: &mut Step, order: Order) -> Response {
    let done = match order {
        Order::CancelErasure => erasure::cancel(step, Actor::RESIDENT).map(|()| "notice-erasure-cancelled"),
        Order::Resume => pause::resume(step, Actor::RESIDENT, None),
    };
    Response::Obeyed(done.unwrap_or_else(|refusal| refusal.sentence))
}

fn asked_for_help(heard: Option<&Heard>) -> Reason {
    let (fell, words) = (heard.is_some_and(|heard| heard.fell), heard.and_then(|heard| heard.quote.clone()));
    Reason::Help { fell, words, again: false }
}

/// No pause, quiet hour or setting stands in its way.
pub(crate) fn call_for_help(step: &mut Step, heard: Option<&Heard>) -> Response {
    call_out(step, Trigger::Help, asked_for_help(heard));
    Response::HelpCalled
}

/// Her call, by word or by button. It answers any question, whose cause goes out with it.
pub(super) fn call_out(step: &mut Step, trigger: Trigger, call: Reason) {
    let earlier = step.home().check_ins.open.clone();
    let causes = earlier.iter().flat_map(|open| open.reasons.iter().enumerate());
    let causes = causes.filter(|(place, reason)| *place == 0 || reason.hazard().is_some());
    let reasons = [call].into_iter().chain(causes.map(|(_, reason)| reason.clone())).collect();
    close(step, Closure::Escalated);
    incident::report(step, trigger, Actor::RESIDENT, reasons);
    if let Some(open) = earlier {
        step.record(alerts::Event::CameOf { question: open.id });
    }
}

/// A member's call for help about her. An open check-in stays hers: she may yet answer it.
pub(crate) fn raise_for_her(step: &mut Step, by: Actor) -> Response {
    incident::report(step, Trigger::RaisedByMember, by, vec![Reason::RaisedBy(by)]);
    Response::HelpCalled
}

fn doubt(step: &mut Step, heard: &Heard) -> Response {
    if !matches!(incident::decide(step, Trigger::Doubt), Move::Ask(_)) {
        incident::report(step, Trigger::Doubt, Actor::RESIDENT, vec![asked_for_help(Some(heard))]);
        return Response::HelpCalled;
    }
    incident::report(step, Trigger::Doubt, Actor::RESIDENT, vec![Reason::SoundedWrong]);
    Response::Ask(Question::NeedHelp)
}

fn close(step: &mut Step, outcome: Closure) {
    if step.home().check_ins.open.is_some() {
        step.record(Event::Closed(outcome));
    }
    step.record(Event::SignOfLife);
}

fn fine(step: &mut Step) -> Response {
    let before = step.home().check_ins.clone();
    close(step, Closure::Fine);
    if before.follow_up_at.is_some() {
        step.record(Event::FollowUpDropped);
    }
    if hazards::holding_alert(step.home(), step.now).is_some() {
        alerts::mention(step, vec![Reason::SaidFine]);
        return Response::FineButStands;
    }
    if alerts::end(step, Ending::SheIsFine) {
        return Response::AllClear;
    }
    if before.told_unwell.is_some() {
        step.tell_all(step.home().at_hand(step.now), &Topic::Better);
        return Response::Better;
    }
    if before.follow_up_at.is_some() {
        return Response::GladAndDone;
    }
    if before.open.is_some() { Response::Glad } else { Response::GladUnasked }
}

fn unwell(step: &mut Step) -> Response {
    incident::report(step, Trigger::Unwell, Actor::RESIDENT, Vec::new());
    Response::Ask(Question::OfferToTell)
}

fn tell_family(step: &mut Step) -> Response {
    close(step, Closure::UnwellAndTold);
    // A notice may go unread, so she is asked again all the same.
    let at = step.home().outside_quiet_hours(MemberId::RESIDENT, step.now + FOLLOW_UP_ONCE_TOLD);
    step.record(Event::FollowUpPlanned { at });
    step.tell_all(step.home().at_hand(step.now), &Topic::Unwell);
    Response::FamilyTold
}

fn keep_private(step: &mut Step) -> Response {
    let home = step.home();
    let mut ask_again_at = step.now + FOLLOW_UP;
    // Once is care. Every two hours through the night would keep her from sleeping it off.
    let declined_lately = |past: &super::check_in::Past| {
        matches!(past.outcome, Closure::UnwellInPrivate { .. }) && step.now - past.closed_at < Duration::hours(12)
    };
    if home.check_ins.past.last().is_some_and(declined_lately) {
        ask_again_at = home.outside_quiet_hours(MemberId::RESIDENT, ask_again_at);
    }
    close(step, Closure::UnwellInPrivate { ask_again_at });
    Response::KeptPrivate
}
