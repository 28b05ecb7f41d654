//! What follows from the answer to a letter: a button, a key, a spoken word or a text.

use super::parcel::arrived;
use crate::{
    base::Refusal,
    home::{
        Step,
        daily::medicines::{Slot, logging},
        message::{Message, Topic},
        people::{
            audit::{Action, Sending},
            channel::{Answering, ChannelKind, Via},
            circle::MemberId,
            drill::Arrival,
            rights::Actor,
        },
        safety::{
            about::About,
            alerts,
            answer::{self, Response},
            check_in, homecoming, ladder, pause,
        },
    },
    language::{
        Heard,
        reader::{
            forms::Pledge,
            heard::{ARRIVED, HOME_AGAIN, SNOOZE, SOMEONE_ELSE},
        },
    },
    present::wording::{self, Voice, join, say},
};

/// What is said back.
pub(crate) struct Said {
    pub(crate) text: String,
    /// What the next answer would be to, if one is invited.
    pub(crate) asks: Option<Message>,
}

impl Said {
    fn last(text: String) -> Self {
        Self { text, asks: None }
    }
}

fn voice<'a>(step: &'a Step, message: &Message) -> Voice<'a> {
    Voice::of(step, Actor::Member(message.to))
}

fn done(step: &Step, message: &Message, result: Result<&str, Refusal>) -> Said {
    let voice = voice(step, message);
    Said::last(result.map_or_else(|why| voice.refusal(&why), |sentence| say!(voice, sentence)))
}

/// Gives a message whole, in place of a reply. It is in her log first, as a letter is.
fn give(step: &mut Step, lead: String, message: Message, via: Via) -> Said {
    let text = join([lead, wording::message(&voice(step, &message), &message, via.kind).1]);
    step.audit(
        Actor::Member(message.to),
        Action::Sent { what: message.sending(), channel: via.kind, text: text.clone() },
    );
    Said { text, asks: Some(message) }
}

/// For when nothing usable came back. Someone on a call, or on a link's page, gets the message again.
pub(super) fn prompt(step: &mut Step, message: &Message, via: Via) -> Said {
    if step.home().is_over(message.about()) {
        return too_late(step, message, via);
    }
    let is_on_its_own = matches!(via.kind.answering(), Answering::OnTheLine | Answering::ByLink);
    if is_on_its_own && message.is_current(step.home(), step.now) {
        return give(step, String::new(), message.clone(), via);
    }
    let voice = voice(step, message);
    let how = wording::keys(&voice, message, via.kind);
    Said { text: join([say!(voice, "answer-choose"), how]), asks: Some(message.clone()) }
}

pub(crate) fn take(step: &mut Step, message: &Message, via: Via, heard: &Heard) -> Said {
    let is_her_trouble = message.to == MemberId::RESIDENT && heard.is_trouble();
    match message.topic {
        Topic::Drill { .. } if !is_her_trouble => confirm_drill(step, message, via, heard),
        _ if message.to == MemberId::RESIDENT => take_hers(step, message, via, heard),
        Topic::IsSheHome { homecoming } => take_for_homecoming(step, message, via, heard, homecoming),
        Topic::Alert { .. } => take_for_alert(step, message, via, heard),
        _ => done(step, message, Ok("refuse-no-alert")),
    }
}

/// What she said to a speaker that listens once. A question that follows must be sent to her afresh.
pub(super) fn take_aloud(step: &mut Step, message: &Message, via: Via, heard: &Heard) {
    let before = answer::question(step.home());
    take(step, message, via, heard);
    if answer::question(step.home()) != before {
        check_in::send_ask(step);
    }
}

fn confirm_drill(step: &mut Step, message: &Message, via: Via, heard: &Heard) -> Said {
    // An answering machine can talk, but it cannot press a key.
    if via.kind.answering() == Answering::OnTheLine && heard.key != Some(ARRIVED) {
        return prompt(step, message, via);
    }
    arrived(step, message, via, Arrival::Confirmed);
    done(step, message, Ok("answer-drill"))
}

fn take_hers(step: &mut Step, message: &Message, via: Via, heard: &Heard) -> Said {
    arrived(step, message, via, Arrival::Confirmed);
    if let Topic::DosesDue(slots) = &message.topic
        && let Some(text) = take_for_doses(step, slots, heard)
    {
        return Said::last(text);
    }
    // A screen takes words at any time, and they need not be about the notice that is on it.
    let is_remark =
        via.kind.answering() == Answering::OnScreen && heard.key.is_none() && message.about() == About::Anything;
    let response = if is_remark { answer::remark(step, heard) } else { answer::answer(step, heard, message.about()) };
    if response == Response::TooLate && via.kind.answering() == Answering::ByMuteButtons {
        // Its buttons show no reply, and she believes that she has answered.
        check_in::send_ask(step);
    }
    respond(step, message, via, response)
}

fn respond(step: &Step, message: &Message, via: Via, response: Response) -> Said {
    let (home, voice) = (step.home(), voice(step, message));
    let question = home.check_ins.open.as_ref().map(|open| Topic::Ask { check_in: open.id, ask: open.ask });
    let alert = alerts::open(home).map(|alert| Topic::CircleAlerted { alert: alert.id });
    let asks = match response {
        Response::Ask(_) | Response::TooLate | Response::Stands => question.or(alert),
        _ => None,
    };
    let asks = asks.map(|topic| Message { to: MemberId::RESIDENT, topic });
    let how = asks.iter().map(|next| wording::keys(&voice, next, via.kind));
    Said { text: join([wording::response(&voice, response)].into_iter().chain(how)), asks }
}

/// `None` unless it logs or puts off these very doses.
fn take_for_doses(step: &mut Step, slots: &[Slot], heard: &Heard) -> Option<String> {
    if heard.key == Some(SNOOZE) {
        let snoozed = logging::snooze_where(step, Actor::RESIDENT, |slot| slots.contains(slot));
        let voice = Voice::of(step, Actor::RESIDENT);
        return Some(match snoozed {
            Ok((slots, at)) => wording::medicines::snoozed(&voice, &slots, at),
            Err(why) => voice.refusal(&why),
        });
    }
    if !heard.says_dose_is_done {
        return None;
    }
    let logged = logging::confirm(step, slots);
    let voice = Voice::of(step, Actor::RESIDENT);
    Some(logged.map_or_else(|| say!(voice, "refuse-no-dose-due"), |logged| wording::medicines::logged(&voice, &logged)))
}

fn take_for_homecoming(step: &mut Step, message: &Message, via: Via, heard: &Heard, homecoming: u32) -> Said {
    let actor = Actor::Member(message.to);
    if !homecoming::is_waiting(step.home(), Some(homecoming)) {
        return done(step, message, Ok("answer-over"));
    }
    let result = match (heard.key, heard.decision()) {
        (Some(HOME_AGAIN), _) | (None, Some(true)) => pause::resume(step, actor, None),
        (Some(SOMEONE_ELSE), _) | (None, Some(false)) => {
            homecoming::deny(step, actor, None).map(|()| "done-someone-else")
        }
        _ => return prompt(step, message, via),
    };
    done(step, message, result)
}

/// People say "Yes?" as they pick up a phone, so there a bare yes promises nothing.
fn pledge(heard: &Heard, kind: ChannelKind) -> Option<Pledge> {
    let is_written_yes = kind.answering() != Answering::OnTheLine && heard.is_bare && heard.yes == Some(true);
    heard.pledge.or(is_written_yes.then_some(Pledge::OnIt))
}

fn take_for_alert(step: &mut Step, message: &Message, via: Via, heard: &Heard) -> Said {
    if step.home().is_over(message.about()) {
        let said = too_late(step, message, via);
        follow_through(step, said.asks.as_ref(), via);
        return said;
    }
    let Some(pledge) = pledge(heard, via.kind) else {
        if via.kind.answering() == Answering::OnTheLine {
            return prompt(step, message, via);
        }
        return Said { text: say!(voice(step, message), "answer-which"), asks: Some(message.clone()) };
    };
    let (actor, reached) = (Actor::Member(message.to), pledge == Pledge::Reached);
    ladder::answered(step, message.to);
    let taken = alerts::acknowledge(step, actor, message.about(), reached);
    done(step, message, taken.map(|()| if reached { "done-reached" } else { "done-acknowledged" }))
}

/// Says that what was answered is over, and gives what is open now.
fn too_late(step: &mut Step, message: &Message, via: Via) -> Said {
    if message.sending() != Sending::Alert {
        return respond(step, message, via, Response::TooLate);
    }
    let Some(alert) = alerts::open(step.home()).map(|alert| alert.id) else {
        return done(step, message, Ok("answer-alert-over"));
    };
    let lead = say!(voice(step, message), "answer-new-alert");
    give(step, lead, Message { to: message.to, topic: Topic::Alert { alert, again: false } }, via)
}

/// Sees that a member who answered an old alert really gets the new one.
fn follow_through(step: &mut Step, new: Option<&Message>, via: Via) {
    let Some(&Message { to, topic: Topic::Alert { alert, .. } }) = new else { return };
    let has_had_it = alerts::open(step.home()).is_some_and(|alert| alert.contact_with(to).is_some());
    match via.kind.answering() {
        // The reply is the alert, so their next text answers it.
        Answering::ByText => ladder::delivered(step, alert, to),
        // Its buttons show no reply.
        Answering::ByMuteButtons if !has_had_it => step.tell(to, Topic::Alert { alert, again: false }),
        _ => {}
    }
}
