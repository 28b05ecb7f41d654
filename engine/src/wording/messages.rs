//! The words of each message, and of what she is told when she answers.

use super::{Voice, drift, join, medicines, reasons, say, supplies};
use crate::{
    Button, ChannelKind, Level,
    home::{
        alerts::{self, Alert, Ending},
        check_in::{CheckIn, Question},
        circle::MemberId,
        drill::Arrival,
        message::{Message, Topic},
        reason::Reason,
        replies::{DO_NOT_TELL, FINE, HELP, LOG, Response, SNOOZE, TELL},
        rights::Actor,
    },
    views,
};

/// The title and the text.
pub(crate) fn message(voice: &Voice, message: &Message, kind: ChannelKind) -> (String, String) {
    let home = voice.home;
    let (title, text) = match message.topic {
        Topic::Ask { .. } => {
            let asked = home
                .check_ins
                .open
                .iter()
                .flat_map(|open| [ask(voice, open), how_to_answer(voice, open.question, kind)]);
            ("title-check-in", join(asked))
        }
        Topic::Alert { alert: id, again } => {
            let found = home.alerts.get(id);
            let title = if found.is_some_and(|alert| alert.urgent) { "title-urgent" } else { "title-alert" };
            (
                title,
                join(
                    found.map(|found| alert(voice, found, again)).into_iter().chain([instruction(voice, "take", kind)]),
                ),
            )
        }
        Topic::Drill { .. } => ("title-drill", join([say!(voice, "notice-drill"), instruction(voice, "drill", kind)])),
        Topic::DosesDue(ref slots) => {
            ("title-news", join([medicines::reminder(voice, slots), instruction(voice, "dose", kind)]))
        }
        _ => ("title-news", news(voice, &message.topic)),
    };
    // Nothing may hold back or blunt a question or an alert.
    let is_vital = matches!(message.topic, Topic::Ask { .. } | Topic::Alert { .. });
    (voice.labelled(say!(voice, title)), voice.labelled(if is_vital { text } else { voice.guarded(text) }))
}

/// Her question, with what led to it.
pub(crate) fn ask(voice: &Voice, open: &CheckIn) -> String {
    let greeting = say!(voice, if open.ask == 1 { "ask-hello" } else { "ask-again" });
    let is_told = |(index, reason): &(usize, &Reason)| *index == 0 || matches!(reason, Reason::DosesNotLogged(_));
    let why = reasons(
        voice,
        &open.reasons.iter().enumerate().filter(is_told).map(|(_, reason)| reason.clone()).collect::<Vec<_>>(),
    );
    join([greeting].into_iter().chain(why).chain([question(voice, open.question)]))
}

fn question(voice: &Voice, question: Question) -> String {
    match (question, voice.home.circle.family()) {
        (Question::HowAreYou, _) => say!(voice, "ask-how"),
        (Question::YesOrNo, _) => say!(voice, "ask-yes-or-no"),
        (Question::NeedHelp, _) => say!(voice, "ask-need-help"),
        (Question::OfferToTell, family) if family.is_empty() => {
            say!(voice, "ask-offer-nobody", number = voice.emergency_number())
        }
        (Question::OfferToTell, family) => say!(voice, "ask-offer", family = voice.names(family)),
    }
}

pub(crate) fn how_to_answer(voice: &Voice, question: Question, kind: ChannelKind) -> String {
    match kind {
        ChannelKind::Echo => say!(voice, "how-echo"),
        _ => instruction(voice, if question == Question::OfferToTell { "offer" } else { "fine" }, kind),
    }
}

/// Where there are no buttons, what to press or to text.
fn instruction(voice: &Voice, what: &str, kind: ChannelKind) -> String {
    match kind {
        ChannelKind::Call | ChannelKind::Sms => say!(voice, format!("how-{what}"), by = kind.name()),
        _ => String::new(),
    }
}

fn button(voice: &Voice, (label, reply): (&str, &'static str)) -> Button {
    Button { label: say!(voice, label), reply }
}

pub(crate) fn answers(voice: &Voice, question: Question) -> Vec<Button> {
    let choices: &[_] = match question {
        Question::OfferToTell => &[("button-tell", TELL), ("button-do-not-tell", DO_NOT_TELL), ("button-help", HELP)],
        _ => &[("button-fine", FINE), ("button-help", HELP)],
    };
    choices.iter().map(|&choice| button(voice, choice)).collect()
}

pub(crate) fn buttons(voice: &Voice, message: &Message) -> Vec<Button> {
    match message.topic {
        Topic::Ask { .. } => {
            answers(voice, voice.home.check_ins.open.as_ref().map_or(Question::HowAreYou, |open| open.question))
        }
        Topic::Alert { .. } => {
            [("button-take", "1"), ("button-reached", "2")].map(|choice| button(voice, choice)).into()
        }
        Topic::DosesDue(_) => {
            [("button-log", LOG), ("button-snooze", SNOOZE)].map(|choice| button(voice, choice)).into()
        }
        Topic::CircleAlerted { .. } => vec![button(voice, ("button-fine", crate::home::replies::FINE))],
        Topic::Drill { .. } => vec![button(voice, ("button-drill", "1"))],
        _ => Vec::new(),
    }
}

fn alert(voice: &Voice, alert: &Alert, again: bool) -> String {
    let profile = &voice.home.profile;
    let is_keyholder =
        voice.reader.member().and_then(|id| voice.home.circle.get(id)).is_some_and(|member| member.keyholder);
    let mut sentences = vec![say!(voice, if alert.urgent { "alert-urgent" } else { "alert-check" })];
    sentences.extend(reasons(voice, &alert.reasons));
    sentences.extend(alert.movement_seen.then(|| say!(voice, "alert-moved")));
    sentences.extend(match alert.lapsed {
        Some(by) if by == voice.reader => Some(say!(voice, "alert-lapsed-own")),
        Some(by) => Some(say!(voice, "alert-lapsed", by = voice.actor(by))),
        None => again.then(|| say!(voice, "alert-again")),
    });
    sentences.push(say!(voice, "alert-emergency", number = voice.emergency_number()));
    sentences.extend(
        profile
            .address
            .as_ref()
            .filter(|_| alert.urgent)
            .map(|address| say!(voice, "alert-address", address = address)),
    );
    sentences.extend(
        profile.entry_note.as_ref().filter(|_| is_keyholder).map(|note| say!(voice, "alert-entry", note = note)),
    );
    join(sentences)
}

pub(crate) fn ending(voice: &Voice, ending: Ending) -> String {
    match ending {
        Ending::SheIsFine => say!(voice, "ended-fine"),
        Ending::Reached { by } => say!(voice, "ended-reached", by = voice.actor(by)),
        Ending::Lapsed => say!(voice, "ended-lapsed"),
    }
}

/// Who is being contacted, and no more than is true.
fn contacting(voice: &Voice) -> String {
    let alert = alerts::open(voice.home);
    let tried = alert
        .iter()
        .flat_map(|alert| &alert.contacts)
        .filter(|contact| contact.turns > 0 && (contact.delivered || !contact.undeliverable));
    let tried: Vec<MemberId> = tried.map(|contact| contact.member).collect();
    let reachable = voice.home.circle.ladder().filter(|(_, member)| !member.channels.is_empty());
    let rest: Vec<_> = reachable.map(|(id, _)| id).filter(|id| !tried.contains(id)).collect();
    let number = voice.emergency_number();
    let now = match alert.and_then(|alert| alert.acknowledged) {
        Some((by, _)) => say!(voice, "notice-acknowledged", by = voice.actor(by)),
        None if tried.is_empty() => return say!(voice, "help-nobody", number = number),
        None if rest.is_empty() => say!(voice, "help-contacting", first = voice.names(tried)),
        None => say!(voice, "help-contacting-then", first = voice.names(tried), rest = voice.names(rest)),
    };
    join([now, say!(voice, "help-emergency", number = number)])
}

pub(crate) fn response(voice: &Voice, response: Response) -> String {
    let family = voice.home.circle.family().into_iter().filter(|&id| !voice.home.channels_of(id).is_empty());
    match response {
        Response::Glad => say!(voice, "response-glad"),
        Response::GladUnasked => say!(voice, "response-glad-unasked"),
        Response::Better => {
            join([say!(voice, "response-glad-unasked"), say!(voice, "response-better", family = voice.names(family))])
        }
        Response::AllClear => say!(voice, "response-all-clear"),
        Response::HelpCalled => contacting(voice),
        Response::HelpStands => join([contacting(voice), say!(voice, "help-stands")]),
        Response::Ask(Question::OfferToTell) => {
            join([say!(voice, "response-sorry"), question(voice, Question::OfferToTell)])
        }
        Response::Ask(asked) => question(voice, asked),
        Response::FamilyTold if family.clone().next().is_none() => {
            say!(voice, "help-nobody", number = voice.emergency_number())
        }
        Response::FamilyTold => say!(voice, "response-told", family = voice.names(family)),
        Response::KeptPrivate => {
            say!(voice, "response-private", at = voice.moment(voice.home.check_ins.follow_up_at.unwrap_or(voice.now)))
        }
        Response::StillUnclear => say!(voice, "response-unclear"),
        Response::NothingWaiting => say!(voice, "response-nothing"),
    }
}

pub(crate) fn hazard(voice: &Voice, sensor: crate::home::sensors::SensorId, hazard: crate::Hazard) -> String {
    let name = serde_json::to_value(hazard).unwrap_or_default();
    let trouble =
        say!(voice, format!("hazard-{}", name.as_str().unwrap_or_default()), number = voice.emergency_number());
    say!(voice, "notice-hazard", sensor = sensor_name(voice, sensor), trouble = trouble)
}

/// For her: that her circle has been alerted, and why.
pub(crate) fn alerted(voice: &Voice) -> String {
    let lead = match alerts::open(voice.home).and_then(|alert| alert.reasons.first()) {
        Some(Reason::Help { .. }) => "notice-alerted-help",
        Some(Reason::RaisedBy(_)) => "notice-alerted-raised",
        _ => "notice-alerted",
    };
    join([say!(voice, lead), contacting(voice), say!(voice, "notice-say-fine")])
}

pub(crate) fn drill_report(voice: &Voice) -> String {
    let results = &voice.home.drill.results;
    let group = |arrival: Arrival| {
        let tests = results.iter().filter(|result| result.2 == arrival);
        let tests = tests.map(|&(id, kind, _)| {
            say!(voice, "drill-test", member = voice.actor(Actor::Member(id)), channel = voice.term("channel", kind))
        });
        Some(voice.list(tests))
            .filter(|tests| !tests.is_empty())
            .map(|tests| format!("{} {tests}{}", voice.term("drill", arrival), say!(voice, "word-stop")))
    };
    let groups =
        [Arrival::Failed, Arrival::Waiting, Arrival::Unconfirmed, Arrival::Delivered, Arrival::Confirmed].map(group);
    let unreachable = voice.home.circle.everyone().filter(|(_, member)| member.channels.is_empty()).map(|(id, _)| id);
    let unreachable = Some(voice.names(unreachable)).filter(|names| !names.is_empty());
    join(groups.into_iter().flatten().chain(unreachable.map(|names| say!(voice, "drill-unreachable", names = names))))
}

/// A sensor's name gives its room away.
fn sensor_name(voice: &Voice, id: crate::home::sensors::SensorId) -> String {
    let named = voice.home.sensors.get(id).filter(|_| voice.level == Level::Rooms);
    named.map_or_else(|| say!(voice, "sensor-some"), |sensor| say!(voice, "sensor-named", sensor = &sensor.name))
}

fn news(voice: &Voice, topic: &Topic) -> String {
    let home = voice.home;
    let name = |member| voice.actor(Actor::Member(member));
    match *topic {
        Topic::CircleAlerted { .. } => alerted(voice),
        Topic::Acknowledged { by, .. } => say!(voice, "notice-acknowledged", by = voice.actor(by)),
        Topic::MovingAgain { .. } => say!(voice, "notice-moving"),
        Topic::AlertEnded { alert } => {
            join(home.alerts.get(alert).and_then(|alert| alert.ended).map(|(how, _)| ending(voice, how)))
        }
        Topic::Unwell => say!(voice, "notice-unwell"),
        Topic::Better => say!(voice, "notice-better"),
        Topic::Blind { since } if voice.level >= Level::Rhythm => {
            say!(voice, "notice-blind", since = voice.moment(since))
        }
        Topic::Blind { .. } => say!(voice, "notice-blind-plain"),
        Topic::SeeingAgain => say!(voice, "notice-seeing"),
        Topic::SensorTrouble { sensor, trouble } => {
            say!(voice, "notice-sensor", sensor = sensor_name(voice, sensor), trouble = voice.term("trouble", trouble))
        }
        Topic::Hazard { sensor, hazard } => self::hazard(voice, sensor, hazard),
        Topic::ChannelFailing { member, kind } => {
            say!(voice, "notice-channel", member = name(member), channel = voice.term("channel", kind))
        }
        Topic::Paused { by, until } => say!(
            voice,
            if by == Actor::RESIDENT { "notice-paused-own" } else { "notice-paused" },
            by = voice.actor(by),
            until = voice.moment(until)
        ),
        Topic::Resumed { .. } => say!(voice, "notice-resumed"),
        Topic::BackDuringPause => say!(voice, "notice-back"),
        Topic::Drift(ref drifts) => {
            join([say!(voice, "notice-drift")].into_iter().chain(drifts.iter().filter_map(|one| drift(voice, one))))
        }
        Topic::DailyNote => views::status::daily_note(voice),
        Topic::DrillReport => join([say!(voice, "notice-drill-over"), drill_report(voice)]),
        Topic::MemberJoined { member } => say!(voice, "notice-joined", member = name(member)),
        Topic::ScreenUnpaired => say!(voice, "notice-unpaired"),
        Topic::MemberLeft { member } => say!(voice, "notice-left", member = name(member)),
        Topic::ErasureRequested { at } if voice.is_hers() => say!(voice, "done-erasure", at = voice.moment(at)),
        Topic::ErasureRequested { .. } => say!(voice, "notice-erasure"),
        Topic::ErasureCancelled => say!(voice, "notice-erasure-cancelled"),
        Topic::Erased => say!(voice, "notice-erased"),
        Topic::DosesMissed(ref slots) => medicines::missed(voice, slots),
        Topic::ExtraDose { medicine, at } => join([
            say!(voice, "dose-extra", medicine = home.medicines.name(medicine), at = voice.moment(at)),
            say!(voice, "dose-ask-pharmacist"),
        ]),
        Topic::Reminder { plan, date } => join(home.occasion(plan, date).map(|one| match one.plan.kind {
            crate::PlanKind::Reminder => say!(voice, "plan-reminder", title = &one.plan.title),
            _ => say!(
                voice,
                "plan-reminder",
                title = voice.plan(&crate::home::agenda::Plan { repeat: None, ..one.plan.clone() }, date)
            ),
        })),
        Topic::NoVisitor { plan, date } => join(
            home.occasion(plan, date)
                .map(|one| say!(voice, "plan-no-visitor", title = &one.plan.title, at = voice.moment(one.span.start))),
        ),
        Topic::RunningLow(ref names) => say!(voice, "pantry-nudge", items = voice.list(names.clone())),
        Topic::Delivery { booking, cancelled } => {
            join(home.deliveries.booking(booking).map(|(booking, _)| supplies::request(voice, booking, cancelled)))
        }
        Topic::DeliveryOff { booking } => {
            join(home.deliveries.booking(booking).map(|(booking, _)| voice.booking("delivery-off", booking)))
        }
        Topic::DeliveryUnsent { booking } => {
            join(home.deliveries.booking(booking).map(|(booking, _)| voice.booking("delivery-unsent", booking)))
        }
        Topic::Ask { .. } | Topic::Alert { .. } | Topic::Drill { .. } | Topic::DosesDue(_) => String::new(),
    }
}
