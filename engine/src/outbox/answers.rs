//! Answers that come back by a channel: a button, a key, a spoken word or a text.
//!
//! A ticket is sealed under the home's key, so it needs no row, cannot be forged, and dies with the
//! home. It acts as its reader only while they are a member.

use anyhow::Result;
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Button, parcel::arrived};
use crate::{
    ChannelKind, Engine, Error, HomeId, Language, Timestamp,
    error::refusal,
    home::{
        Step, alerts,
        circle::MemberId,
        drill::Arrival,
        medicines::logging,
        message::{Message, Topic},
        replies::{self, Response},
        rights::Actor,
    },
    replies::yes_or_no,
    runtime::{claims, homes::Failure},
    seal::Seal,
    wording::{self, Voice, say},
};

const LIFETIME: Duration = Duration::hours(12);
const PLACE: &[u8] = b"ticket";

#[derive(Serialize, Deserialize)]
struct Ticket(Message, ChannelKind, Timestamp);

/// What to say back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    pub text: String,
    pub language: Language,
    /// The answers that it invites in turn. Empty once there is nothing more to ask.
    pub buttons: Vec<Button>,
}

pub(super) fn ticket(
    seal: &Seal,
    home: HomeId,
    message: &Message,
    kind: ChannelKind,
    now: Timestamp,
) -> Result<String> {
    Ok(BASE64.encode([&home.0[..], &seal.seal(PLACE, &Ticket(message.clone(), kind, now + LIFETIME))?].concat()))
}

impl Engine {
    /// Takes the answer to a letter: a [`Button`]'s reply, or the reader's own words. With no
    /// answer it changes nothing, and gives the buttons.
    pub async fn redeem(&self, ticket: &str, answer: Option<&str>) -> Result<Reply, Error> {
        let lapsed = || wording::plainly(&refusal("refuse-ticket"));
        let bytes = BASE64.decode(ticket).map_err(|_| lapsed())?;
        let (home, sealed) = bytes.split_first_chunk().ok_or_else(lapsed)?;
        let seal = self.seal_of(HomeId(*home)).await?.ok_or_else(lapsed)?;
        let Ticket(message, kind, expires) = seal.open(PLACE, sealed).map_err(|_| lapsed())?;
        let reply = self.transact(HomeId(*home), |step, _| {
            let is_good = step.now < expires
                && step.home().circle.get(message.to).is_some()
                && step.home().erasure.destroy_at.is_none();
            Ok(is_good.then(|| match answer.map(str::trim).filter(|answer| !answer.is_empty()) {
                Some(answer) => take(step, &message, kind, answer),
                None => reply(step, &message, "answer-choose", true),
            }))
        });
        reply.await?.ok_or_else(lapsed)
    }

    /// Takes a text message from a phone number. `None` if nobody here is texted at it.
    pub async fn take_text(&self, from: &str, words: &str) -> Result<Option<Reply>, Error> {
        let mut awaited = Vec::new();
        for home in self.store().claimants(&claims::phone(&self.0.seal, from)).await? {
            match self.peek(home, |step| awaiting(step, from)).await {
                Ok(found) => awaited.extend(found.map(|(urgency, message)| (urgency, home, message))),
                Err(Failure::Gone) => {}
                Err(failure) => return Err(failure.into()),
            }
        }
        let Some((_, home, message)) = awaited.into_iter().max_by_key(|(urgency, ..)| *urgency) else {
            return Ok(None);
        };
        Ok(Some(self.transact(home, |step, _| Ok(take(step, &message, ChannelKind::Sms, words.trim()))).await?))
    }
}

/// Whether it is hers, whether an alert is open, and since when.
type Urgency = (bool, bool, Option<Timestamp>);

/// The message that a text from this number answers. Of several homes, hers comes first, then the
/// one whose alert is newest.
fn awaiting(step: &Step, number: &str) -> Option<(Urgency, Message)> {
    let home = step.home();
    let texted = |channel: &crate::Channel| channel.kind == ChannelKind::Sms && channel.address == number;
    let (to, _) = home.circle.everyone().find(|(_, member)| member.channels.iter().any(texted))?;
    let (is_resident, drill) = (to == MemberId::RESIDENT, home.drill.awaits(to, ChannelKind::Sms));
    let alert = alerts::open(home);
    let topic = match (&home.check_ins.open, alert) {
        (Some(open), _) if is_resident => Topic::Ask { check_in: open.id, ask: open.ask },
        (_, Some(alert)) if !is_resident => Topic::Alert { alert: alert.id, again: false },
        (_, None) if drill => Topic::Drill { drill: home.drill.count },
        _ if is_resident => Topic::DosesDue(latest_doses(step)),
        _ => Topic::DailyNote,
    };
    let since = alert.map(|alert| alert.renewed_at).or(home.drill.started_at.filter(|_| drill));
    home.erasure.destroy_at.is_none().then_some(((is_resident, alert.is_some(), since), Message { to, topic }))
}

/// The doses that she was last reminded of, if any are unsettled.
fn latest_doses(step: &Step) -> Vec<crate::home::medicines::Slot> {
    let recent = || {
        step.home().medicines.unsettled().filter(|(_, dose)| (step.now - LIFETIME..=step.now).contains(&dose.due_at))
    };
    let latest = recent().map(|(_, dose)| dose.due_at).max();
    recent().filter(|(_, dose)| Some(dose.due_at) == latest).map(|(slot, _)| slot).collect()
}

fn reply(step: &Step, message: &Message, sentence: &str, asks_more: bool) -> Reply {
    let voice = Voice::of(step, Actor::Member(message.to));
    let buttons = if asks_more { wording::buttons(&voice, message) } else { Vec::new() };
    Reply { text: say!(voice, sentence), language: voice.language, buttons }
}

/// `None` unless it answers a dose's reminder.
fn take_for_doses(step: &mut Step, message: &Message, answer: &str) -> Option<String> {
    let Topic::DosesDue(slots) = &message.topic else { return None };
    if answer == replies::SNOOZE {
        let snoozed = logging::snooze(step, Actor::RESIDENT, None);
        let voice = Voice::of(step, Actor::RESIDENT);
        return Some(
            snoozed
                .map_or_else(|why| voice.refusal(&why), |(slots, at)| wording::medicines::snoozed(&voice, &slots, at)),
        );
    }
    let logged = replies::says_done(answer).then(|| logging::confirm(step, slots))?;
    let voice = Voice::of(step, Actor::RESIDENT);
    Some(logged.map_or_else(|| say!(voice, "refuse-no-dose-due"), |logged| wording::medicines::logged(&voice, &logged)))
}

pub(crate) fn take(step: &mut Step, message: &Message, kind: ChannelKind, answer: &str) -> Reply {
    let is_drill = matches!(message.topic, Topic::Drill { .. });
    // An answering machine can talk, but it cannot press a key.
    if is_drill && kind == ChannelKind::Call && answer != "1" && !replies::is_help(answer) {
        return reply(step, message, "answer-choose", true);
    }
    arrived(step, message, kind, Arrival::Confirmed);
    if let Some(text) = take_for_doses(step, message, answer) {
        return Reply { text, ..reply(step, message, "done-saved", false) };
    }
    if message.to == MemberId::RESIDENT && (!is_drill || replies::is_help(answer)) {
        let response = replies::answer_by_channel(step, answer);
        let voice = Voice::of(step, Actor::RESIDENT);
        let mut text = wording::response(&voice, response);
        let mut buttons = Vec::new();
        if let Response::Ask(question) = response {
            text = wording::join([text, wording::how_to_answer(&voice, question, kind)]);
            buttons = wording::answers(&voice, question);
        }
        return Reply { text, language: voice.language, buttons };
    }
    if is_drill {
        return reply(step, message, "answer-drill", false);
    }
    let is_open = |id| alerts::open(step.home()).is_some_and(|alert| alert.id == id);
    if !matches!(message.topic, Topic::Alert { alert, .. } if is_open(alert)) {
        return reply(step, message, "refuse-no-alert", false);
    }
    let lowered = answer.to_lowercase();
    let reached = match lowered.trim_end_matches(['.', '!']) {
        "2" | "two" | "reached" => true,
        "1" | "one" | "on it" | "i'm on it" | "im on it" | "ok" | "okay" => false,
        words if yes_or_no(words) == Some(true) && crate::replies::is_bare(words) => false,
        _ => return reply(step, message, "answer-which", true),
    };
    match alerts::acknowledge(step, Actor::Member(message.to), reached) {
        Ok(_) if reached => reply(step, message, "done-reached", false),
        Ok(_) => reply(step, message, "done-acknowledged", false),
        Err(refusal) => reply(step, message, refusal.sentence, false),
    }
}
