//! Her questions, the answers that a message invites, and what she is told in return.

use super::{
    Voice,
    hazards::{escape, what_to_do_about},
    join, reasons, say,
};
use crate::{
    home::{
        message::{Message, Topic},
        people::{
            channel::{Answering, ChannelKind},
            circle::MemberId,
            rights::Right,
            ways::WayBack,
        },
        safety::{
            about::About,
            alerts::{self, Alert},
            answer::Response,
            check_in::{CheckIn, Question},
            hazards::{self, Hazard},
            ladder, outcome,
            progress::{self, Progress},
            reason::Reason,
        },
    },
    language::{Reading, reader::heard::*},
    present::Button,
};

/// Her question, with what led to it.
pub(crate) fn ask(voice: &Voice, open: &CheckIn) -> String {
    let greeting = say!(voice, if open.ask == 1 { "ask-hello" } else { "ask-again" });
    let is_told = |(index, reason): &(usize, &Reason)| {
        *index == 0
            || matches!(
                reason,
                Reason::DosesNotLogged(_) | Reason::Hazard { .. } | Reason::StayedIn | Reason::NotBack { .. }
            )
    };
    let told: Vec<_> = open.reasons.iter().enumerate().filter(is_told).map(|(_, reason)| reason.clone()).collect();
    let escape = escape(voice, told.iter().filter_map(Reason::hazard));
    let warning = match told.first() {
        Some(Reason::Climate(spell)) if voice.home.climate.was_first_told_at(open.opened_at) => {
            what_to_do_about(voice, spell)
        }
        _ => escape,
    };
    join([greeting].into_iter().chain(reasons(voice, &told)).chain([warning, question(voice, open.question)]))
}

/// The answers to "what happened?": each label, and its key.
pub(crate) const OUTCOMES: &[(&str, &str)] =
    &[("button-false-alarm", FALSE_ALARM), ("button-helped", HELPED), ("button-hospital", HOSPITAL)];

/// Those at hand, as far as they have a channel.
fn family(voice: &Voice) -> Vec<MemberId> {
    voice.home.at_hand(voice.now).into_iter().filter(|&id| !voice.home.channels_of(id).is_empty()).collect()
}

fn question(voice: &Voice, question: Question) -> String {
    match question {
        Question::HowAreYou => say!(voice, "ask-how"),
        Question::YesOrNo => say!(voice, "ask-yes-or-no"),
        Question::AllRight => say!(voice, "ask-all-right"),
        Question::NeedHelp => say!(voice, "ask-need-help"),
        Question::OfferToTell if family(voice).is_empty() => {
            say!(voice, "ask-offer-nobody", number = voice.emergency_number())
        }
        Question::OfferToTell => say!(voice, "ask-offer", family = voice.names(family(voice))),
    }
}

fn asked(voice: &Voice) -> Question {
    voice.home.check_ins.open.as_ref().map_or(Question::HowAreYou, |open| open.question)
}

fn labelled(voice: &Voice, choices: &[(&str, &'static str)]) -> Vec<Button> {
    choices.iter().map(|&(label, reply)| Button { label: say!(voice, label), reply }).collect()
}

pub(crate) fn answers(voice: &Voice, question: Question) -> Vec<Button> {
    match question {
        Question::OfferToTell => {
            labelled(voice, &[("button-tell", TELL), ("button-do-not-tell", DO_NOT_TELL), ("button-help", HELP)])
        }
        _ => labelled(voice, &[("button-fine", FINE), ("button-help", HELP)]),
    }
}

/// She is not offered an "I'm fine" that would end nothing.
pub(crate) fn alert_buttons(voice: &Voice) -> Vec<Button> {
    if hazards::holding_alert(voice.home, voice.now).is_some() {
        return Vec::new();
    }
    labelled(voice, &[("button-fine", FINE)])
}

pub(crate) fn buttons(voice: &Voice, message: &Message) -> Vec<Button> {
    let may_pause_for_her = !voice.is_hers() && voice.may(Right::Arrange);
    let choices: &[_] = match message.topic {
        Topic::Ask { .. } => return answers(voice, asked(voice)),
        Topic::Alert { .. } => &[("button-take", ON_IT), ("button-reached", REACHED)],
        Topic::DosesDue(_) => &[("button-log", LOG), ("button-snooze", SNOOZE)],
        Topic::CircleAlerted { .. } | Topic::NobodyReached { .. } => return alert_buttons(voice),
        Topic::WhatHappened { .. } => OUTCOMES,
        Topic::AlertEnded { alert } if outcome::wants_a_pause(voice.home, alert, voice.now) && may_pause_for_her => {
            &[("button-pause-for-hospital", HOSPITAL)]
        }
        Topic::NewChannels { .. } => &[("button-keep-channels", TELL), ("button-refuse-channels", DO_NOT_TELL)],
        Topic::Hello { .. } => &[("button-thanks", DO_NOT_TELL), ("button-ring-me", TELL)],
        Topic::Drill { .. } => &[("button-drill", ARRIVED)],
        Topic::BackDuringPause => &[("button-resume", HOME_AGAIN)],
        Topic::IsSheHome { .. } => &[("button-she-is-home", HOME_AGAIN), ("button-someone-else", SOMEONE_ELSE)],
        Topic::ErasureRequested { .. } if voice.is_hers() => &[("button-keep-data", KEEP_DATA)],
        Topic::MayChat { .. } => &[("button-allow", TELL), ("button-do-not-allow", DO_NOT_TELL)],
        Topic::Rang(_) if voice.home.medicines.iter().next().is_none() => {
            &[("button-help", HELP), ("button-day", HER_DAY)]
        }
        Topic::Rang(_) => &[("button-help", HELP), ("button-log-medicine", LOG), ("button-day", HER_DAY)],
        _ => &[],
    };
    labelled(voice, choices)
}

/// Where there are no buttons, what to press, text or say.
pub(crate) fn keys(voice: &Voice, message: &Message, kind: ChannelKind) -> String {
    if kind.answering() == Answering::ToAlexa && matches!(message.topic, Topic::Ask { .. }) {
        return say!(voice, "how-echo");
    }
    if !matches!(kind.answering(), Answering::OnTheLine | Answering::ByText) {
        return String::new();
    }
    let sentence = match message.topic {
        Topic::Ask { .. } if asked(voice) == Question::OfferToTell => "how-offer",
        Topic::Ask { .. } => "how-fine",
        Topic::Alert { .. } => "how-take",
        Topic::Drill { .. } => "how-drill",
        Topic::DosesDue(_) => "how-dose",
        _ => {
            let key =
                |button: Button| say!(voice, "how-key", by = kind.name(), key = button.reply, label = button.label);
            return join(buttons(voice, message).into_iter().map(key));
        }
    };
    say!(voice, sentence, by = kind.name())
}

/// For a message to which no answer can come back: how else to give one, by those of `ways` that are open.
pub(crate) fn one_way(voice: &Voice, message: &Message, ways: &[(ChannelKind, WayBack)]) -> String {
    let mut open: Vec<_> = ways.iter().filter(|(_, way)| *way == WayBack::Open).map(|(kind, _)| *kind).collect();
    open.dedup();
    match (&message.topic, &open[..]) {
        (Topic::Ask { .. }, []) => say!(voice, "how-no-answer", number = voice.emergency_number()),
        (Topic::Ask { .. }, _) => {
            say!(voice, "how-elsewhere", ways = voice.either(open.iter().map(|kind| voice.term("channel", kind))))
        }
        (Topic::Alert { .. }, _) => say!(voice, "how-no-taking"),
        (Topic::Drill { .. }, _) => say!(voice, "how-no-confirming"),
        _ => String::new(),
    }
}

/// The end of a call whose answer is read only afterwards, and so cannot be known.
pub(crate) fn closing(voice: &Voice, message: &Message) -> String {
    if !voice.is_hers() && message.about() == About::Anything {
        return say!(voice, "call-closing");
    }
    let closing = say!(voice, if voice.is_hers() { "call-closing-question" } else { "call-closing" });
    join([closing, say!(voice, "help-emergency", number = voice.emergency_number())])
}

fn contacted(alert: &Alert, is_wanted: impl Fn(&alerts::Contact) -> bool) -> Vec<MemberId> {
    alert.contacts.iter().filter(|contact| is_wanted(contact)).map(|contact| contact.member).collect()
}

/// Who has been reached or is being tried, and no more than is true.
pub(crate) fn delivery(voice: &Voice, alert: &Alert) -> String {
    let (home, number) = (voice.home, voice.emergency_number());
    if let Some((by, _)) = alert.acknowledged {
        return say!(voice, "notice-acknowledged", by = voice.actor(by));
    }
    match progress::of(home, alert) {
        Progress::NobodyReached if alert.contacts.is_empty() => say!(voice, "help-nobody", number = number),
        Progress::NobodyReached => {
            say!(voice, "help-not-reached", tried = voice.names(contacted(alert, |_| true)), number = number)
        }
        Progress::Reached => {
            say!(voice, "help-reached", reached = voice.names(contacted(alert, |contact| contact.is_reached)))
        }
        Progress::Trying => {
            let is_untried = |&member: &MemberId| alert.contact_with(member).is_none_or(|contact| contact.turns == 0);
            let rest = voice.names(ladder::reachable(home).filter(is_untried));
            match voice.names(contacted(alert, |contact| contact.turns > 0 && !contact.undeliverable)) {
                first if first.is_empty() => say!(voice, "help-contacting", first = rest),
                first if rest.is_empty() => say!(voice, "help-contacting", first = first),
                first => say!(voice, "help-contacting-then", first = first, rest = rest),
            }
        }
    }
}

/// The same for the open alert, always with the number to ring.
pub(crate) fn contacting(voice: &Voice) -> String {
    let Some(alert) = alerts::open(voice.home) else { return String::new() };
    let has_number = progress::of(voice.home, alert) == Progress::NobodyReached;
    let number = (!has_number).then(|| say!(voice, "help-emergency", number = voice.emergency_number()));
    join([delivery(voice, alert)].into_iter().chain(number))
}

/// For her: that her circle is being alerted, why, and how that is getting on.
pub(crate) fn alerted(voice: &Voice) -> String {
    let Some(alert) = alerts::open(voice.home) else { return String::new() };
    join([why_alerted(voice, alert), contacting(voice), how_to_end(voice, alert)])
}

fn how_to_end(voice: &Voice, alert: &Alert) -> String {
    let home = voice.home;
    if hazards::holding_alert(home, voice.now).is_some_and(|hazard| hazard != Hazard::Smoke) {
        return String::new();
    }
    let is_for_smoke = alert.reasons.iter().any(|reason| reason.hazard() == Some(Hazard::Smoke));
    let is_sounding = is_for_smoke && home.hazards.is_sounding(Hazard::Smoke, voice.now);
    say!(voice, if is_sounding { "notice-say-fine-later" } else { "notice-say-fine" })
}

fn is_her_call(reason: &Reason) -> bool {
    matches!(reason, Reason::Help { .. }) || reason.hazard() == Some(Hazard::Button)
}

fn why_alerted(voice: &Voice, alert: &Alert) -> String {
    let alarms: Vec<_> =
        alert.reasons.iter().filter(|reason| reason.hazard().is_some_and(Hazard::is_deadly)).cloned().collect();
    let escape = escape(voice, alarms.iter().filter_map(Reason::hazard));
    if !escape.is_empty() {
        return join(reasons(voice, &alarms).into_iter().chain([escape]));
    }
    let was_silent =
        |reason: &Reason| matches!(reason, Reason::NoAnswer { .. } | Reason::NotReached | Reason::NotUnderstood);
    let sentence = match alert.reasons.first() {
        Some(call) if is_her_call(call) && progress::of(voice.home, alert) == Progress::Reached => {
            "notice-alerted-help"
        }
        Some(call) if is_her_call(call) => return String::new(),
        Some(Reason::RaisedBy(_)) => "notice-alerted-raised",
        _ if alert.reasons.iter().any(was_silent) => "notice-alerted",
        _ => "notice-alerted-anyway",
    };
    say!(voice, sentence)
}

/// When she will be asked again, or why she will not be.
fn follow_up(voice: &Voice) -> String {
    let Some(at) = voice.home.check_ins.follow_up_at else { return String::new() };
    match voice.home.erasure.erase_at.filter(|&erase_at| erase_at <= at) {
        Some(erase_at) => say!(voice, "response-no-follow-up", at = voice.moment(erase_at)),
        None => say!(voice, "response-follow-up", at = voice.moment(at)),
    }
}

/// What goes on, although she has spoken.
fn standing(voice: &Voice) -> String {
    let Some(alert) = alerts::open(voice.home) else { return String::new() };
    if hazards::holding_alert(voice.home, voice.now).is_some() {
        return alerted(voice);
    }
    let is_hers = alert.reasons.iter().any(is_her_call);
    join([contacting(voice), say!(voice, if is_hers { "help-stands" } else { "help-alert-stands" })])
}

fn too_late(voice: &Voice) -> String {
    let now = voice.home.check_ins.open.as_ref().map_or_else(|| standing(voice), |open| ask(voice, open));
    join([say!(voice, "answer-over"), now])
}

/// Her "fine" does not stop the clock on an alarm that is still sounding, and she must know that.
pub(crate) fn smoke_warning(voice: &Voice) -> Option<String> {
    let (at, _) = voice.home.hazards.private_smoke()?;
    Some(say!(voice, "response-smoke", at = voice.moment(at)))
}

pub(crate) fn response(voice: &Voice, response: Response) -> String {
    let family = voice.names(family(voice));
    let warning = smoke_warning(voice).filter(|_| response.reading() == Reading::Ok);
    let sentences = match response {
        Response::Glad if warning.is_some() => vec![say!(voice, "response-glad-unasked")],
        Response::FineButStands => vec![say!(voice, "response-stands"), alerted(voice)],
        Response::Glad => vec![say!(voice, "response-glad")],
        Response::GladUnasked => vec![say!(voice, "response-glad-unasked")],
        Response::Better if !family.is_empty() => vec![
            say!(voice, "response-glad-unasked"),
            say!(voice, "response-better", family = family),
            say!(voice, "response-no-more"),
        ],
        Response::Better | Response::GladAndDone => {
            vec![say!(voice, "response-glad-unasked"), say!(voice, "response-no-more")]
        }
        Response::AllClear => vec![say!(voice, "response-all-clear")],
        Response::HelpCalled => {
            let reasons = alerts::open(voice.home).into_iter().flat_map(|alert| &alert.reasons);
            vec![escape(voice, reasons.filter_map(Reason::hazard)), contacting(voice)]
        }
        Response::Stands => vec![standing(voice), follow_up(voice)],
        Response::Ask(Question::OfferToTell) => {
            vec![say!(voice, "response-sorry"), question(voice, Question::OfferToTell)]
        }
        Response::Ask(asked) => vec![question(voice, asked)],
        Response::FamilyTold if family.is_empty() => {
            vec![say!(voice, "help-nobody", number = voice.emergency_number()), follow_up(voice)]
        }
        Response::FamilyTold => vec![say!(voice, "response-told", family = family), follow_up(voice)],
        Response::KeptPrivate => vec![say!(voice, "response-private"), follow_up(voice), standing(voice)],
        Response::StillUnclear => vec![say!(voice, "response-unclear")],
        Response::NothingWaiting => vec![say!(voice, "response-nothing")],
        Response::HowToCall => vec![say!(voice, "response-nothing-done"), say!(voice, "help-how")],
        Response::TooLate => vec![too_late(voice)],
        Response::Obeyed(sentence) => vec![say!(voice, sentence)],
    };
    join(sentences.into_iter().chain(warning))
}
