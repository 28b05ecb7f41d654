//! The words of each message.

use super::{
    Voice, alerted, ask, contact, drift, drill_report, finding, hazards, join, keys, life, links, medicines, missed,
    reasons, say, supplies,
};
use crate::{
    home::{
        long_view::{Finding, sudden},
        message::{Message, Topic},
        people::{
            channel::ChannelKind,
            circle::{Level, MemberId},
            rights::Actor,
        },
        reply::Said,
        safety::{alerts::Alert, reason::Reason},
        sensing::{cover::Trouble, scene::Scene, sensors::SensorId},
    },
    present::views,
};

/// The title and the text, which ends by saying how to answer.
pub(crate) fn message(voice: &Voice, message: &Message, kind: ChannelKind) -> (String, String) {
    message_ending(voice, message, kind, keys(voice, message, kind))
}

/// Its words have been guarded, and may have been labelled.
fn reply(voice: &Voice, said: &Said, kind: ChannelKind) -> (String, String) {
    let title = said.gives().map(|given| message(voice, given, kind).0);
    let is_labelled = said.text.contains(voice.labelled(String::new()).trim());
    let text = if is_labelled { said.text.clone() } else { voice.labelled(said.text.clone()) };
    (title.unwrap_or_else(|| voice.labelled(say!(voice, "title-news"))), text)
}

/// The same, with another ending.
pub(crate) fn message_ending(voice: &Voice, message: &Message, kind: ChannelKind, ending: String) -> (String, String) {
    let home = voice.home;
    let (title, text) = match message.topic {
        Topic::Ask { .. } => ("title-check-in", join(home.check_ins.open.iter().map(|open| ask(voice, open)))),
        Topic::Alert { alert: id, again } => {
            let found = home.alerts.get(id);
            let title = if found.is_some_and(|alert| alert.urgent) { "title-urgent" } else { "title-alert" };
            (title, join(found.map(|found| alert(voice, found, again))))
        }
        Topic::NobodyReached { .. } => ("title-nobody", alerted(voice)),
        Topic::Hazard { hazard, .. } if hazard.is_deadly() => ("title-alarm", news(voice, &message.topic)),
        Topic::Reply(ref owed) => return reply(voice, &owed.said, kind),
        Topic::Drill { .. } => ("title-drill", say!(voice, "notice-drill")),
        Topic::DosesDue(ref slots) => ("title-news", medicines::reminder(voice, slots)),
        _ => ("title-news", news(voice, &message.topic)),
    };
    let text = join([text, ending]);
    // Nothing may hold back or blunt a question or an alert.
    let is_vital = matches!(message.topic, Topic::Ask { .. } | Topic::Alert { .. });
    (voice.labelled(say!(voice, title)), voice.labelled(if is_vital { text } else { voice.guarded(text) }))
}

fn alert(voice: &Voice, alert: &Alert, again: bool) -> String {
    let profile = &voice.home.profile;
    let is_keyholder =
        voice.reader.member().and_then(|id| voice.home.circle.get(id)).is_some_and(|member| member.keyholder);
    let mut sentences = vec![say!(voice, if alert.urgent { "alert-urgent" } else { "alert-check" })];
    sentences.extend(reasons(voice, &alert.reasons));
    sentences.extend(life::may_be_in_hospital(voice).filter(|_| !alert.urgent));
    sentences.extend(alert.movement_seen.then(|| say!(voice, "alert-moved")));
    sentences.extend(match alert.lapsed {
        Some(by) if by == voice.reader => Some(say!(voice, "alert-lapsed-own")),
        Some(by) => Some(say!(voice, "alert-lapsed", by = voice.actor(by))),
        None => again.then(|| say!(voice, "alert-again")),
    });
    let escape = hazards::escape(voice, alert.reasons.iter().filter_map(Reason::hazard));
    sentences.push(if escape.is_empty() {
        say!(voice, "alert-emergency", number = voice.emergency_number())
    } else {
        escape
    });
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

fn ended(voice: &Voice, alert: &Alert) -> String {
    let sounding = hazards::still_sounding(voice, alert.reasons.iter().filter_map(Reason::hazard));
    let how_to_call = voice.is_hers().then(|| say!(voice, "help-how"));
    join([life::ending(voice, alert), sounding, life::watch_after(voice, alert)].into_iter().chain(how_to_call))
}

/// It is put to her, and she hears who else is told.
fn sudden(voice: &Voice, findings: &[Finding]) -> String {
    let found = findings.iter().filter_map(|one| finding(voice, one));
    if !voice.is_hers() {
        return join([say!(voice, "notice-sudden")].into_iter().chain(found).chain([say!(voice, "sudden-call")]));
    }
    let told = Some(voice.names(sudden::listeners(voice.home))).filter(|names| !names.is_empty());
    let told = told.map(|names| say!(voice, "sudden-told", names = names));
    join([say!(voice, "ask-hello")].into_iter().chain(found).chain([say!(voice, "sudden-own")]).chain(told))
}

fn blind(voice: &Voice, since: crate::base::Timestamp) -> String {
    let known = join(links::link_trouble(voice));
    let cause = if known.is_empty() { say!(voice, "notice-blind-guess") } else { known };
    if voice.level < Level::Rhythm {
        return say!(voice, "notice-blind-plain", cause = cause);
    }
    say!(voice, "notice-blind", since = voice.moment(since), cause = cause)
}

fn sensor_trouble(voice: &Voice, id: SensorId, trouble: Trouble) -> String {
    let offline = voice.home.sensors.get(id).filter(|_| trouble == Trouble::Offline);
    offline.and_then(|sensor| links::cut_off(voice, sensor)).unwrap_or_else(|| {
        say!(voice, "notice-sensor", sensor = hazards::sensor_name(voice, id), trouble = voice.term("trouble", trouble))
    })
}

fn news(voice: &Voice, topic: &Topic) -> String {
    let home = voice.home;
    let name = |member| voice.actor(Actor::Member(member));
    let resume_at = || voice.moment(home.pause.resume_at.unwrap_or(voice.now));
    match *topic {
        Topic::CircleAlerted { .. } => alerted(voice),
        Topic::Acknowledged { alert, by } => {
            let note = home.alerts.get(alert).and_then(|alert| life::notes(voice, alert).pop());
            join([say!(voice, "notice-acknowledged", by = voice.actor(by))].into_iter().chain(note))
        }
        Topic::MovingAgain { .. } => say!(voice, "notice-moving"),
        Topic::AlertEnded { alert } => join(home.alerts.get(alert).map(|alert| ended(voice, alert))),
        Topic::WhatHappened { .. } => say!(voice, "ask-what-happened"),
        Topic::Unwell => say!(voice, "notice-unwell"),
        Topic::UnwellUnsent { member } => say!(voice, "notice-unwell-unsent", member = name(member)),
        Topic::Better => say!(voice, "notice-better"),
        Topic::Blind { since } => blind(voice, since),
        Topic::SeeingAgain => say!(voice, "notice-seeing"),
        Topic::SensorTrouble { sensor, trouble } => sensor_trouble(voice, sensor, trouble),
        Topic::Hazard { sensor, hazard } => hazards::hazard(voice, sensor, hazard),
        Topic::Climate(ref spell) => hazards::climate(voice, spell),
        Topic::SensorInTest { sensor, by } => {
            let until = voice.moment(home.sensor_test.0.map_or(voice.now, |test| test.until));
            say!(
                voice,
                "notice-in-test",
                sensor = hazards::sensor_name(voice, sensor),
                by = voice.actor(by),
                until = until
            )
        }
        Topic::SensorTested { sensor, is_heard } => hazards::tested(voice, sensor, is_heard),
        Topic::ChannelFailing { member, kind, channel } => {
            say!(
                voice,
                "notice-channel",
                member = name(member),
                channel = contact::channel(voice, member, kind, channel)
            )
        }
        Topic::Paused { by, until } => life::paused(voice, by, until),
        Topic::PauseEnding { until } => say!(voice, "notice-pause-ending", until = voice.moment(until)),
        Topic::Guests { until } => life::guests(voice, until),
        Topic::Moved => life::moved(voice),
        Topic::DoorOpen { sensor, since } => {
            let room = home.sensors.get(sensor).and_then(|door| door.room()).map(|room| room.to_string());
            say!(voice, "notice-door-open", door = room.unwrap_or_default(), since = voice.moment(since))
        }
        Topic::Sudden(ref findings) => sudden(voice, findings),
        Topic::Manager { member, is_manager } => life::manager(voice, member, is_manager),
        Topic::MemberAdded { member, by } => say!(voice, "notice-added", member = name(member), by = voice.actor(by)),
        Topic::NewChannels { change } => {
            join(home.channel_changes.get(change).map(|one| life::new_channels(voice, one)))
        }
        Topic::ChannelsRefused => say!(voice, "notice-channels-refused"),
        Topic::Rota { member } => life::rota_changed(voice, member),
        Topic::Note(ref entry) => life::note(voice, entry),
        Topic::CardChanged { by } => {
            join([say!(voice, "notice-card", by = voice.actor(by)), life::card_readers(voice)])
        }
        Topic::Hello { number } => join(
            home.hello(number).map(|hello| say!(voice, "notice-hello", by = name(hello.from), words = &hello.text)),
        ),
        Topic::Unwatched(span) => missed::unwatched(voice, span),
        Topic::RecordsLost { missing, has_unknown_doses } => missed::records_lost(voice, missing, has_unknown_doses),
        Topic::BoxTrouble(trouble) => join([voice.term("upkeep", trouble), say!(voice, "upkeep-how")]),
        Topic::Thanked => say!(voice, "notice-thanked"),
        Topic::LeftAgain => say!(voice, "notice-left-again"),
        Topic::Resumed { by: Actor::Porchlight } if Scene::of(home, voice.now).has_left(voice.now) => {
            join([say!(voice, "notice-resumed"), say!(voice, "resumed-empty")])
        }
        Topic::Resumed { .. } => say!(voice, "notice-resumed"),
        Topic::BackDuringPause => say!(voice, "notice-back", at = resume_at()),
        Topic::IsSheHome { .. } => say!(voice, "notice-is-she-home", at = resume_at()),
        Topic::Drift(ref drifts) => {
            join([say!(voice, "notice-drift")].into_iter().chain(drifts.iter().filter_map(|one| drift(voice, one))))
        }
        Topic::DailyNote => views::status::daily_note(voice),
        Topic::DrillReport => join([say!(voice, "notice-drill-over"), drill_report(voice)]),
        Topic::MemberJoined { member: MemberId::RESIDENT } => say!(voice, "notice-joined-own"),
        Topic::MemberJoined { member } => say!(voice, "notice-joined", member = name(member)),
        Topic::SignInReplaced { member, .. } => say!(voice, "notice-new-sign-in", member = name(member)),
        Topic::NewPassword { .. } => say!(voice, "notice-new-password"),
        Topic::PasswordChanged => say!(voice, "notice-password-changed"),
        Topic::InvitesEnded(ref members) => say!(voice, "notice-invites-ended", names = voice.names(members.clone())),
        Topic::KeyGiven { member, by } => say!(voice, "notice-key", member = name(member), by = voice.actor(by)),
        Topic::ScreenUnpaired => say!(voice, "notice-unpaired"),
        Topic::InvitesWithdrawn(ref members) => {
            say!(voice, "notice-invites-withdrawn", names = voice.names(members.clone()))
        }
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
        Topic::Reminder { plan, date } => join(home.occasion(plan, date).map(|one| voice.reminder_of(&one))),
        Topic::ExtraUndone { medicine, at } => {
            say!(voice, "dose-extra-undone", medicine = home.medicines.name(medicine), at = voice.moment(at))
        }
        Topic::PlanOverruled { plan } => join(
            home.coming_occasion(plan, voice.now)
                .map(|one| say!(voice, "plan-import-overruled", titles = voice.plan(&one))),
        ),
        Topic::CalendarFailing { calendar } => {
            join(home.agenda.subscriptions.all.get(&calendar).and_then(|one| voice.calendar_failure(one)))
        }
        Topic::NoVisitor { plan, date } => join(
            home.occasion(plan, date)
                .map(|one| say!(voice, "plan-no-visitor", title = one.title, at = voice.moment(one.span.start))),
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
        Topic::MayChat { by, .. } => say!(voice, "notice-may-chat", by = voice.actor(by)),
        Topic::ChatsDecided { is_allowed: true } => say!(voice, "notice-chats-allowed"),
        Topic::ChatsDecided { is_allowed: false } => say!(voice, "notice-chats-refused"),
        Topic::CallWanted => say!(voice, "notice-call-wanted"),
        Topic::CallUnasked { member } => say!(voice, "notice-call-unasked", member = voice.names([member])),
        Topic::ChatEnded(..) => say!(voice, "notice-chat-ended"),
        Topic::Rang(ref slots) if home.medicines.still_unsettled(slots).is_empty() => say!(voice, "ask-hello"),
        Topic::Rang(ref slots) => join([say!(voice, "ask-hello"), medicines::missed(voice, slots)]),
        Topic::Ask { .. }
        | Topic::Reply(_)
        | Topic::Alert { .. }
        | Topic::NobodyReached { .. }
        | Topic::Drill { .. }
        | Topic::DosesDue(_) => String::new(),
    }
}
