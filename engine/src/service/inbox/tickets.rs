//! The ticket in a letter, by which its links, buttons and keys name what they answer.
//!
//! A ticket is sealed under the home's key, so it needs no row, cannot be forged, and dies with the
//! home. It acts as its reader only while they are a member.

use anyhow::Result;
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use serde::{Deserialize, Serialize};
use time::Duration;

use super::{Onward, answers, calls};
use crate::{
    base::{Error, HomeId, Timestamp, refusal, seal::Seal},
    home::{
        Step,
        message::{Message, Topic},
        people::{
            audit::{Action, Subject},
            channel::{Answering, ChannelId, ChannelKind, Via},
            circle::MemberId,
            contact,
            rights::{Actor, Right},
        },
        reply::Said,
    },
    language::{Heard, Language, Reading},
    present::{
        Button,
        views::{self, EmergencyCard},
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
    #[doc(hidden)]
    pub onward: Option<Onward>,
}

impl Reply {
    /// A message that is given whole is in her log first, as a letter is.
    pub(super) fn new(step: &mut Step, to: MemberId, via: Via, said: Said, ticket: Option<String>) -> Self {
        if let Some(given) = said.gives() {
            step.audit(
                Actor::Member(to),
                Action::Sent { what: given.sending(), channel: via.kind, text: said.text.clone() },
            );
        }
        let voice = Voice::of(step, Actor::Member(to));
        let buttons = said.asks.map(|message| wording::buttons(&voice, &message)).unwrap_or_default();
        Self { buttons, ticket, ..Self::last(said.text, voice.language) }
    }

    pub(super) fn last(text: String, language: Language) -> Self {
        Self { text, language, buttons: Vec::new(), ticket: None, onward: None }
    }
}

pub(crate) fn issue(seal: &Seal, home: HomeId, message: &Message, via: Via, now: Timestamp) -> Result<String> {
    let expires =
        if let Topic::ErasureRequested { at } = message.topic { at.max(now + LIFETIME) } else { now + LIFETIME };
    let sealed = seal.seal(PLACE, &Ticket(message.clone(), via.kind, expires, via.channel))?;
    Ok(BASE64.encode([&home.0[..], &sealed].concat()))
}

/// A ticket that this server made.
pub(super) struct Opened {
    pub(super) home: HomeId,
    pub(super) message: Message,
    pub(super) via: Via,
    seal: Seal,
    expires: Timestamp,
}

impl Opened {
    pub(super) fn read(&self, answer: &str, is_faint: bool) -> Option<Heard> {
        match self.via.kind.answering() {
            _ if answer.trim().is_empty() => None,
            Answering::OnTheLine => Heard::on_a_call(answer, is_faint),
            _ => Some(Heard::reply(answer)),
        }
    }

    pub(super) fn is_of_a_member(&self, step: &Step) -> bool {
        step.home().circle.get(self.message.to).is_some() && step.home().erasure.destroy_at.is_none()
    }

    /// Her "I need help" works on a letter of any age, while its channel is still hers.
    pub(super) fn has_lapsed(&self, step: &Step, heard: Option<&Heard>) -> bool {
        let is_her_call = self.message.to == MemberId::RESIDENT
            && heard.is_some_and(|heard| heard.reading == Reading::Help)
            && contact::meant(&step.home().circle, self.message.to, self.via).next().is_some();
        step.now >= self.expires && !is_her_call
    }

    /// It lapses with this one, or following a link could keep it good for ever.
    pub(super) fn next(&self, message: &Message) -> Result<String> {
        issue(&self.seal, self.home, message, self.via, self.expires - LIFETIME)
    }

    fn take_live(&self, step: &mut Step, heard: Option<&Heard>) -> Result<Reply> {
        if let Some(reply) = calls::put_through(step, self, heard)? {
            return Ok(reply);
        }
        let said = match heard {
            Some(heard) => {
                let said = answers::take(step, &self.message, self.via, heard);
                answers::follow_through(step, &said, self.via);
                said
            }
            None => answers::prompt(step, &self.message, self.via),
        };
        let (said, onward) = calls::with_offer(step, self, said)?;
        let next = said.asks.as_ref().map(|next| self.next(next)).transpose()?;
        Ok(Reply { onward, ..Reply::new(step, self.message.to, self.via, said, next) })
    }
}

fn lapsed() -> Error {
    wording::plainly(&refusal("refuse-ticket"))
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

    /// Her emergency card, for the reader of an urgent alert, while they may still see it.
    #[doc(hidden)]
    pub async fn card_by_ticket(&self, ticket: &str) -> Result<(Language, bool, EmergencyCard), Error> {
        let ticket = self.open_ticket(ticket).await?;
        let read = self.transact(ticket.home, |step, _| {
            let (home, reader) = (step.home(), Actor::Member(ticket.message.to));
            let Topic::Alert { alert, .. } = ticket.message.topic else { return Ok(None) };
            let is_still_theirs = contact::meant(&home.circle, ticket.message.to, ticket.via).next().is_some();
            let is_good = home.alerts.get(alert).is_some_and(|alert| alert.urgent) && !ticket.has_lapsed(step, None);
            if !is_good || !is_still_theirs || !ticket.is_of_a_member(step) || home.allow(reader, Right::Card).is_err()
            {
                return Ok(None);
            }
            step.audit(reader, Action::Saw { subject: Subject::Card, level: Voice::of(step, reader).level });
            let voice = Voice::of(step, reader);
            Ok(Some((voice.language, voice.home.is_simulated(), views::card::card(&voice).1)))
        });
        read.await?.ok_or_else(lapsed)
    }

    pub(super) async fn open_ticket(&self, ticket: &str) -> Result<Opened, Error> {
        let bytes = BASE64.decode(ticket).map_err(|_| lapsed())?;
        let (home, sealed) =
            bytes.split_first_chunk().map(|(home, sealed)| (HomeId(*home), sealed)).ok_or_else(lapsed)?;
        let seal = self.seal_of(home).await?.ok_or_else(lapsed)?;
        let Ticket(message, kind, expires, channel) = seal.open(PLACE, sealed).map_err(|_| lapsed())?;
        Ok(Opened { home, message, via: Via { kind, channel }, seal, expires })
    }

    async fn take_by_ticket(&self, ticket: &str, answer: Option<&str>, is_faint: bool) -> Result<Reply, Error> {
        let ticket = self.open_ticket(ticket).await?;
        let heard = answer.and_then(|answer| ticket.read(answer, is_faint));
        if let Some(reply) = self.talk_on_her_call(&ticket, answer.zip(heard.as_ref())).await? {
            return Ok(reply);
        }
        let reply = self.transact(ticket.home, |step, _| {
            if !ticket.is_of_a_member(step) || ticket.has_lapsed(step, heard.as_ref()) {
                return Ok(None);
            }
            Ok(Some(ticket.take_live(step, heard.as_ref())?))
        });
        reply.await?.ok_or_else(lapsed)
    }
}
