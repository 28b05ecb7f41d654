//! Audit entries as sentences that read well aloud.

use super::{Voice, say};
use crate::home::people::{
    audit::{Action, Entry, Setting},
    rights::Actor,
};

/// What was done, without its time.
pub(crate) fn entry(voice: &Voice, entry: &Entry) -> String {
    let by = if entry.who == voice.reader { say!(voice, "word-you") } else { voice.actor(entry.who) };
    let name = |member| voice.actor(Actor::Member(member));
    let plain = |sentence: &str| say!(voice, sentence, by = &by);
    let about = |sentence: &str, member| say!(voice, sentence, by = &by, member = name(member));
    match entry.action {
        Action::Saw { subject, .. } => say!(voice, "audit-saw", by = by, subject = voice.term("subject", subject)),
        Action::Followed(page) => say!(voice, "audit-followed", by = by, page = voice.term("followed", page)),
        Action::ChosePassword => plain("audit-password"),
        Action::Sent { what, channel, .. } => {
            say!(
                voice,
                "audit-sent",
                by = by,
                own = u8::from(entry.who == voice.reader),
                what = voice.term("sending", what),
                channel = voice.term("channel", channel)
            )
        }
        Action::SentOut(service) => voice.term("sent", service),
        Action::Changed(Setting::Member(member)) => about("audit-member", member),
        Action::Changed(Setting::Rota(member)) => about("audit-rota", member),
        Action::Changed(Setting::Channels(member)) => about("audit-channels", member),
        Action::Changed(Setting::QuietHours(member)) => about("audit-quiet-hours", member),
        Action::Changed(setting) => say!(voice, "audit-changed", by = by, setting = voice.term("setting", setting)),
        Action::Added { member, level } => {
            say!(voice, "audit-added", by = by, member = name(member), level = voice.term("level", level))
        }
        Action::Removed { member } => about("audit-removed", member),
        Action::Invited { member } => about("audit-invited", member),
        Action::OfferedNewSignIn { member } => about("audit-new-sign-in", member),
        Action::SignInReplaced => plain("audit-sign-in-replaced"),
        Action::GaveToken { member } => about("audit-token", member),
        Action::Shared { member, level, medicines } => {
            say!(
                voice,
                "audit-shared",
                by = by,
                member = name(member),
                level = voice.term("level", level),
                medicines = u8::from(medicines)
            )
        }
        Action::Paused { until: crate::base::Span::OPEN } => plain("audit-open-ended"),
        Action::HadGuests { until: Some(until) } => say!(voice, "audit-guests", by = by, until = voice.moment(until)),
        Action::HadGuests { until: None } => plain("audit-guests-gone"),
        Action::MovedHouse => plain("audit-moved"),
        Action::NamedManager { member, is_manager: true } => about("audit-manager", member),
        Action::NamedManager { member, is_manager: false } => about("audit-manager-ended", member),
        Action::SharedCard { member, is_shared: true } => about("audit-card-shared", member),
        Action::SharedCard { member, is_shared: false } => about("audit-card-unshared", member),
        Action::SaidWhatHappened => plain("audit-what-happened"),
        Action::SaidHello => plain("audit-hello"),
        Action::KeptOnBoard { until } => say!(voice, "audit-board", by = by, until = voice.moment(until)),
        Action::Paused { until } => say!(voice, "audit-paused", by = by, until = voice.moment(until)),
        Action::Joined => plain("audit-joined"),
        Action::Resumed => plain("audit-resumed"),
        Action::Answered => plain("audit-answered"),
        Action::RaisedAlert => plain("audit-raised"),
        Action::Acknowledged => plain("audit-acknowledged"),
        Action::MarkedReached => plain("audit-reached"),
        Action::StartedDrill => plain("audit-drill"),
        Action::TestedSensor => plain("audit-tested"),
        Action::DecidedOnChats { is_allowed: true } => plain("audit-chats-allowed"),
        Action::DecidedOnChats { is_allowed: false } => plain("audit-chats-refused"),
        Action::DecidedOnListening { is_allowed: true } => plain("audit-listening-allowed"),
        Action::DecidedOnListening { is_allowed: false } => plain("audit-listening-stopped"),
        Action::LetTalkListen => plain("audit-talk-listening"),
        Action::SteppedOut { back_by } => say!(voice, "audit-stepped-out", by = by, at = voice.moment(back_by)),
        Action::WasPutThrough => plain("audit-put-through"),
        Action::AskedForErasure => plain("audit-erasure"),
        Action::CancelledErasure => plain("audit-erasure-cancelled"),
    }
}
