//! What follows from the answer to a letter: a button, a key, a spoken word or a text.

use super::calls;
use crate::{
    base::Refusal,
    home::{
        Step,
        daily::{
            hellos,
            medicines::{Slot, logging},
        },
        message::{Message, Topic},
        people::{
            audit::Sending,
            channel::{Answering, ChannelKind, Via},
            chats,
            circle::MemberId,
            drill::Arrival,
            manager,
            rights::Actor,
        },
        reply::Said,
        safety::{
            about::About,
            alerts::{self, AlertId},
            answer::{self, Response},
            check_in, homecoming, ladder,
            outcome::{self, AlertOutcome},
            pause,
        },
    },
    language::{
        Heard, Reading,
        reader::{
            forms::Pledge,
            heard::{ARRIVED, DO_NOT_TELL, FALSE_ALARM, HELPED, HOME_AGAIN, HOSPITAL, SNOOZE, SOMEONE_ELSE, TELL},
        },
    },
    present::wording::{self, Voice, join, say},
    service::outbox::arrived,
};

fn voice<'a>(step: &'a Step, message: &Message) -> Voice<'a> {
    Voice::of(step, Actor::Member(message.to))
}

fn done(step: &Step, message: &Message, result: Result<&str, Refusal>) -> Said {
    let voice = voice(step, message);
    Said::last(result.map_or_else(|why| voice.refusal(&why), |sentence| say!(voice, sentence)))
}

/// Gives a message whole, in place of a reply.
pub(super) fn give(step: &Step, lead: String, message: Message, via: Via) -> Said {
    let text = join([lead, wording::message(&voice(step, &message), &message, via.kind).1]);
    Said { is_whole: true, ..Said::asking(text, message) }
}

/// For when nothing usable came back. Someone on a call, or on a link's page, gets the message again.
pub(super) fn prompt(step: &Step, message: &Message, via: Via) -> Said {
    if step.home().is_over(message.about()) {
        return too_late(step, message, via);
    }
    let is_on_its_own = matches!(via.kind.answering(), Answering::OnTheLine | Answering::ByLink);
    if is_on_its_own && message.is_current(step.home(), step.now) {
        return give(step, String::new(), message.clone(), via);
    }
    let voice = voice(step, message);
    let how = wording::keys(&voice, message, via.kind);
    Said::asking(join([say!(voice, "answer-choose"), how]), message.clone())
}

pub(crate) fn take(step: &mut Step, message: &Message, via: Via, heard: &Heard) -> Said {
    let is_her_trouble = message.to == MemberId::RESIDENT && heard.is_trouble();
    match message.topic {
        Topic::Drill { .. } if !is_her_trouble => confirm_drill(step, message, via, heard),
        _ if message.to == MemberId::RESIDENT => take_hers(step, message, via, heard),
        Topic::IsSheHome { homecoming } => take_for_homecoming(step, message, via, heard, homecoming),
        Topic::Alert { alert, .. } => take_for_alert(step, message, via, heard, alert),
        Topic::WhatHappened { alert } | Topic::AlertEnded { alert } => take_outcome(step, message, via, heard, alert),
        _ => done(step, message, Ok("refuse-no-alert")),
    }
}

/// What she said to a speaker that listens once. A question that follows must be sent to her afresh.
pub(crate) fn take_aloud(step: &mut Step, message: &Message, via: Via, heard: &Heard) {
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
    let own_answer = match &message.topic {
        Topic::DosesDue(slots) => take_for_doses(step, slots, heard).map(Said::last),
        Topic::MayChat { .. } => take_for_consent(step, message, heard),
        &Topic::NewChannels { change } => take_for_channels(step, message, heard, change),
        &Topic::Hello { number } => take_for_hello(step, message, heard, number),
        Topic::Rang(slots) => calls::take_request(step, slots, via, heard),
        _ => None,
    };
    if let Some(said) = own_answer {
        step.record(check_in::Event::SignOfLife);
        return said;
    }
    let has_rung = matches!(message.topic, Topic::Rang(_));
    // A screen takes words at any time, and they need not be about the notice that is on it.
    let is_unasked = has_rung || via.kind.answering() == Answering::OnScreen && message.about() == About::Anything;
    let response = match is_unasked && heard.key.is_none() {
        true => answer::remark(step, heard),
        false => answer::answer(step, heard, message.about()),
    };
    let said = respond(step, message, via, response);
    // She is told what she can say, so the line must stay open.
    if has_rung && matches!(response, Response::HowToCall | Response::NothingWaiting) {
        return calls::stay_on_the_line(step, said.text, via);
    }
    said
}

/// What is waiting for a word from her.
pub(super) fn waiting_for_her(step: &Step) -> Option<Message> {
    let question = step.home().check_ins.open.as_ref().map(|open| Topic::Ask { check_in: open.id, ask: open.ask });
    let alert = alerts::open(step.home()).map(|alert| Topic::CircleAlerted { alert: alert.id });
    question.or(alert).map(|topic| Message { to: MemberId::RESIDENT, topic })
}

fn respond(step: &Step, message: &Message, via: Via, response: Response) -> Said {
    let voice = voice(step, message);
    let asks =
        waiting_for_her(step).filter(|_| matches!(response, Response::Ask(_) | Response::TooLate | Response::Stands));
    let how = asks.iter().map(|next| wording::keys(&voice, next, via.kind));
    let text = join([wording::response(&voice, response)].into_iter().chain(how));
    let is_still_sounding = response.reading() == Reading::Ok && wording::smoke_warning(&voice).is_some();
    let is_warning = is_still_sounding || response == Response::FineButStands;
    Said { asks, is_late: response == Response::TooLate, is_warning, ..Said::last(text) }
}

/// `None` unless it logs or puts off these very doses.
pub(super) fn take_for_doses(step: &mut Step, slots: &[Slot], heard: &Heard) -> Option<String> {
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
    Some(match logged {
        Some(logged) => wording::medicines::logged(&voice, &logged),
        None => say!(voice, "refuse-no-dose-due"),
    })
}

/// `None` unless it is a plain yes or no. "Okay" is no consent.
fn take_for_consent(step: &mut Step, message: &Message, heard: &Heard) -> Option<Said> {
    let is_allowed = match heard.key {
        Some(TELL) => true,
        Some(DO_NOT_TELL) => false,
        _ => heard.decision().filter(|&agrees| !(agrees && heard.is_courtesy) && heard.reading != Reading::Help)?,
    };
    if step.home().chats.question().as_ref() != Some(&message.topic) {
        return Some(done(step, message, Ok("answer-over")));
    }
    let decided = chats::decide(step, Actor::RESIDENT, is_allowed);
    Some(done(step, message, decided.map(|_| if is_allowed { "done-chats-allowed" } else { "done-chats-refused" })))
}

/// Her key, if it is a yes or a no.
fn yes_or_no(heard: &Heard) -> Option<bool> {
    [(TELL, true), (DO_NOT_TELL, false)].into_iter().find(|(key, _)| heard.key == Some(key)).map(|(_, is_yes)| is_yes)
}

fn take_for_channels(step: &mut Step, message: &Message, heard: &Heard, change: u32) -> Option<Said> {
    let answered = manager::answer(step, change, yes_or_no(heard)?);
    Some(done(step, message, answered))
}

fn take_for_hello(step: &mut Step, message: &Message, heard: &Heard, number: u32) -> Option<Said> {
    let wants_a_call = yes_or_no(heard)?;
    let Some(from) = hellos::answer(step, number, wants_a_call) else {
        return Some(done(step, message, Ok("answer-over")));
    };
    let (voice, at) = (voice(step, message), step.home().outside_quiet_hours(from, step.now));
    let sentence = match wants_a_call {
        true if at > step.now => "done-call-asked-later",
        true => "done-call-asked",
        false => "done-thanked",
    };
    Some(Said::last(say!(voice, sentence, member = voice.names([from]), at = voice.moment(at))))
}

pub(super) fn outcome_of(heard: &Heard) -> Option<AlertOutcome> {
    match heard.key? {
        FALSE_ALARM => Some(AlertOutcome::FalseAlarm),
        HELPED => Some(AlertOutcome::Helped),
        HOSPITAL => Some(AlertOutcome::Hospital),
        _ => None,
    }
}

fn take_outcome(step: &mut Step, message: &Message, via: Via, heard: &Heard, alert: AlertId) -> Said {
    let Some(outcome) = outcome_of(heard) else { return done(step, message, Ok("answer-no-outcome")) };
    match outcome::give(step, Actor::Member(message.to), About::Alert(alert), Some(outcome), None) {
        Ok(_) if alerts::open(step.home()).is_some() => {
            too_late(step, &Message { to: message.to, topic: Topic::Alert { alert, again: false } }, via)
        }
        Ok(alert) => Said::last(wording::life::outcome_taken(&voice(step, message), alert)),
        Err(why) => done(step, message, Err(why)),
    }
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

fn take_for_alert(step: &mut Step, message: &Message, via: Via, heard: &Heard, alert: AlertId) -> Said {
    if step.home().is_over(message.about()) {
        return too_late(step, message, via);
    }
    let Some(pledge) = pledge(heard, via.kind) else {
        if via.kind.answering() == Answering::OnTheLine {
            return prompt(step, message, via);
        }
        return Said::asking(say!(voice(step, message), "answer-which"), message.clone());
    };
    let (actor, reached) = (Actor::Member(message.to), pledge == Pledge::Reached);
    ladder::answered(step, message.to);
    let taken = alerts::acknowledge(step, actor, message.about(), reached);
    if taken.is_err() || !reached {
        return done(step, message, taken.map(|()| "done-acknowledged"));
    }
    let (voice, asks) = (voice(step, message), Message { to: message.to, topic: Topic::WhatHappened { alert } });
    let words = [say!(voice, "done-reached"), say!(voice, "ask-what-happened"), wording::keys(&voice, &asks, via.kind)];
    Said::asking(join(words), asks)
}

/// Says that what was answered is over, and gives what is open now.
fn too_late(step: &Step, message: &Message, via: Via) -> Said {
    if message.sending() != Sending::Alert {
        return respond(step, message, via, Response::TooLate);
    }
    let Some(alert) = alerts::open(step.home()).map(|alert| alert.id) else {
        return done(step, message, Ok("answer-alert-over"));
    };
    let lead = say!(voice(step, message), "answer-new-alert");
    let new = Message { to: message.to, topic: Topic::Alert { alert, again: false } };
    Said { is_late: true, ..give(step, lead, new, via) }
}

/// Sees that someone whose live answer was too late really gets what is new.
pub(super) fn follow_through(step: &mut Step, said: &Said, via: Via) {
    let Some(new) = said.asks.as_ref().filter(|_| said.is_late) else { return };
    let has_had_it = alerts::open(step.home()).is_some_and(|alert| alert.contact_with(new.to).is_some());
    match (via.kind.answering(), &new.topic) {
        // The reply is the alert, so their next text answers it.
        (Answering::ByText, &Topic::Alert { alert, .. }) => ladder::delivered(step, alert, new.to),
        // Its buttons show no reply, and they believe that they have answered.
        (Answering::ByMuteButtons, Topic::Alert { .. }) if !has_had_it => step.tell(new.to, new.topic.clone()),
        (Answering::ByMuteButtons, Topic::Ask { .. }) => check_in::send_ask(step),
        _ => {}
    }
}
