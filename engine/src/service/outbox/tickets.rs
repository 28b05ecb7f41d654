//! The ticket in a letter, by which its links, buttons and keys name what they answer.
//!
//! A ticket is sealed under the home's key, so it needs no row, cannot be forged, and dies with the
//! home. It acts as its reader only while they are a member.

use anyhow::Result;
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde::{Deserialize, Serialize};
use time::Duration;

use super::answers::{self, Said};
use crate::{
    base::{Error, HomeId, Timestamp, refusal, seal::Seal},
    home::{
        Step,
        message::{Message, Topic},
        people::{
            channel::{Answering, ChannelId, ChannelKind, Via},
            circle::MemberId,
            contact,
            rights::Actor,
        },
    },
    language::{Heard, Language, Reading},
    present::{
        Button,
        wording::{self, Voice},
    },
    service::runtime::Engine,
};

pub(super) const LIFETIME: Duration = Duration::hours(12);
const PLACE: &[u8] = b"ticket";

/// This is a stored format.
#[derive(Serialize, Deserialize)]
struct Ticket(Message, ChannelKind, Timestamp, #[serde(default)] Option<ChannelId>);

/// What to say back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    pub text: String,
    pub language: Language,
    /// The answers that it invites in turn. Empty once there is nothing more to ask.
    pub buttons: Vec<Button>,
    /// The ticket for those answers. It may name a newer question or alert than the last did.
    pub ticket: Option<String>,
}

impl Reply {
    pub(super) fn new(step: &Step, to: MemberId, said: Said, ticket: Option<String>) -> Self {
        let voice = Voice::of(step, Actor::Member(to));
        let buttons = said.asks.map(|message| wording::buttons(&voice, &message)).unwrap_or_default();
        Self { text: said.text, language: voice.language, buttons, ticket }
    }
}

pub(super) fn issue(seal: &Seal, home: HomeId, message: &Message, via: Via, now: Timestamp) -> Result<String> {
    let expires =
        if let Topic::ErasureRequested { at } = message.topic { at.max(now + LIFETIME) } else { now + LIFETIME };
    let sealed = seal.seal(PLACE, &Ticket(message.clone(), via.kind, expires, via.channel))?;
    Ok(BASE64.encode([&home.0[..], &sealed].concat()))
}

/// Her "I need help" works on a letter of any age, while its channel is still hers.
fn outlasts_its_ticket(step: &Step, message: &Message, via: Via, heard: Option<&Heard>) -> bool {
    message.to == MemberId::RESIDENT
        && heard.is_some_and(|heard| heard.reading == Reading::Help)
        && contact::meant(&step.home().circle, message.to, via).next().is_some()
}

impl Engine {
    /// Takes the answer to a letter: a [`Button`]'s reply, or the reader's own words. With no
    /// answer it changes nothing, and gives the buttons.
    pub async fn redeem(&self, ticket: &str, answer: Option<&str>) -> Result<Reply, Error> {
        self.take_by_ticket(ticket, answer, false).await
    }

    /// The same, for words that a speech recogniser is unsure of. Only trouble is taken from them.
    pub async fn redeem_faint(&self, ticket: &str, words: &str) -> Result<Reply, Error> {
        self.take_by_ticket(ticket, Some(words), true).await
    }

    async fn take_by_ticket(&self, ticket: &str, answer: Option<&str>, is_faint: bool) -> Result<Reply, Error> {
        let lapsed = || wording::plainly(&refusal("refuse-ticket"));
        let bytes = BASE64.decode(ticket).map_err(|_| lapsed())?;
        let (home, sealed) =
            bytes.split_first_chunk().map(|(home, sealed)| (HomeId(*home), sealed)).ok_or_else(lapsed)?;
        let seal = self.seal_of(home).await?.ok_or_else(lapsed)?;
        let Ticket(message, kind, expires, channel) = seal.open(PLACE, sealed).map_err(|_| lapsed())?;
        let via = Via { kind, channel };
        let heard = answer.filter(|answer| !answer.trim().is_empty()).and_then(|answer| match kind.answering() {
            Answering::OnTheLine => Heard::on_a_call(answer, is_faint),
            _ => Some(Heard::reply(answer)),
        });
        let reply = self.transact(home, |step, _| {
            let is_member = step.home().circle.get(message.to).is_some() && step.home().erasure.destroy_at.is_none();
            if !is_member || step.now >= expires && !outlasts_its_ticket(step, &message, via, heard.as_ref()) {
                return Ok(None);
            }
            let said = match &heard {
                Some(heard) => answers::take(step, &message, via, heard),
                None => answers::prompt(step, &message, via),
            };
            // The next lapses with this one, or following a link could keep it good for ever.
            let next = said.asks.as_ref().map(|next| issue(&seal, home, next, via, expires - LIFETIME)).transpose()?;
            Ok(Some(Reply::new(step, message.to, said, next)))
        });
        reply.await?.ok_or_else(lapsed)
    }
}
