//! What only a live call can do: she rings in, or a member is put through to her.

use anyhow::Result;

use super::{
    Reply, answers, threads,
    tickets::{self, Opened},
};
use crate::{
    base::{Error, HomeId},
    home::{
        Step,
        daily::medicines::Slot,
        message::{Message, Topic},
        people::{
            audit::{Action, Sending},
            channel::{Answering, ChannelKind, Via},
            circle::MemberId,
            rights::Actor,
        },
        reply::Said,
        safety::alerts,
    },
    language::{
        Heard, names,
        reader::heard::{Danger, ON_IT, PUT_THROUGH},
    },
    present::{
        views,
        wording::{self, Voice, join, say},
    },
    service::{
        accounts::{Caller, FromChannel},
        runtime::{Engine, claims, homes::Failure},
    },
};

/// How a call goes on after its reply. Silence then ends it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Onward {
    /// Her phone, to which the caller is first put through.
    pub number: Option<String>,
    /// Said while listening for a key.
    pub words: String,
    pub ticket: String,
}

/// What someone hears who rings the server's number.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pickup {
    Stranger,
    /// The phone is that of several residents. What is said next is passed to [`Engine::pick_up`].
    Which(Reply),
    Greeted(Reply),
}

fn her_phone(step: &Step) -> Option<String> {
    let of_kind = |kind| step.home().channels_of(MemberId::RESIDENT).iter().find(|one| one.kind == kind);
    of_kind(ChannelKind::Call).or(of_kind(ChannelKind::Sms)).map(|channel| channel.address.clone())
}

fn can_put_through(step: &Step, message: &Message, via: Via) -> bool {
    let is_alert_call = matches!(message.topic, Topic::Alert { .. }) && via.kind.answering() == Answering::OnTheLine;
    is_alert_call && !step.home().is_over(message.about()) && her_phone(step).is_some()
}

/// Which key to press, if this is a call that can be put through.
pub(crate) fn offer_to_put_through(step: &Step, message: &Message, via: Via) -> Option<String> {
    can_put_through(step, message, via).then(|| say!(Voice::of(step, Actor::Member(message.to)), "how-put-through"))
}

/// Adds the offer to a reply. Someone who has just taken the alert on is given a moment to accept it.
pub(super) fn with_offer(step: &Step, ticket: &Opened, said: Said) -> Result<(Said, Option<Onward>)> {
    let Some(offer) = offer_to_put_through(step, said.asks.as_ref().unwrap_or(&ticket.message), ticket.via) else {
        return Ok((said, None));
    };
    if said.asks.is_some() {
        return Ok((Said { text: join([said.text, offer]), ..said }, None));
    }
    Ok((said, Some(Onward { number: None, words: offer, ticket: ticket.next(&ticket.message)? })))
}

/// `None` unless they ask to be put through. Doing so takes the alert on, and does not end it.
pub(super) fn put_through(step: &mut Step, ticket: &Opened, heard: Option<&Heard>) -> Result<Option<Reply>> {
    let (message, actor) = (&ticket.message, Actor::Member(ticket.message.to));
    if heard.is_none_or(|heard| heard.key != Some(PUT_THROUGH)) || !can_put_through(step, message, ticket.via) {
        return Ok(None);
    }
    answers::take(step, message, ticket.via, &Heard::key(ON_IT));
    step.audit(actor, Action::WasPutThrough);
    let voice = Voice::of(step, actor);
    let words = say!(voice, "call-after-put-through", number = voice.emergency_number());
    let onward = Some(Onward { number: her_phone(step), words, ticket: ticket.next(message)? });
    Ok(Some(Reply { onward, ..Reply::last(say!(voice, "call-putting-through"), voice.language) }))
}

fn rang(step: &Step) -> Message {
    Message { to: MemberId::RESIDENT, topic: Topic::Rang(threads::latest_doses(step, step.now)) }
}

pub(super) fn stay_on_the_line(step: &Step, text: String, via: Via) -> Said {
    let message = rang(step);
    Said::asking(join([text, wording::keys(&Voice::of(step, Actor::RESIDENT), &message, via.kind)]), message)
}

/// `None` unless she has rung to log a dose or to hear her day.
pub(super) fn take_request(step: &mut Step, slots: &[Slot], via: Via, heard: &Heard) -> Option<Said> {
    let said = if heard.says_dose_is_done {
        Said::last(answers::take_for_doses(step, slots, heard)?)
    } else if heard.asks_for_her_day {
        let voice = Voice::of(step, Actor::RESIDENT);
        let (day, _) = views::day::briefing(&voice, step.home().zone().date(step.now));
        stay_on_the_line(step, voice.guarded(day), via)
    } else {
        return None;
    };
    step.audit(Actor::RESIDENT, Action::Sent { what: Sending::Reply, channel: via.kind, text: said.text.clone() });
    Some(said)
}

/// A question that is waiting comes before all else, and she is told of an alert.
fn greeting(step: &Step, via: Via) -> Said {
    match answers::waiting_for_her(step) {
        Some(question @ Message { topic: Topic::Ask { .. }, .. }) => answers::give(step, String::new(), question, via),
        _ => {
            let alerted = alerts::open(step.home()).map(|_| wording::alerted(&Voice::of(step, Actor::RESIDENT)));
            answers::give(step, alerted.unwrap_or_default(), rang(step), via)
        }
    }
}

/// A resident whose phone is ringing in.
struct Ringer {
    home: HomeId,
    name: String,
    via: Via,
}

fn ringer(step: &Step, home: HomeId, from: &str) -> Option<Ringer> {
    let via = [ChannelKind::Call, ChannelKind::Sms]
        .into_iter()
        .find_map(|kind| step.home().via(MemberId::RESIDENT, kind, from))?;
    let (name, via) = (step.home().circle.name(MemberId::RESIDENT).to_owned(), Via { kind: ChannelKind::Call, ..via });
    step.home().erasure.destroy_at.is_none().then_some(Ringer { home, name, via })
}

fn chosen<'a>(ringers: &'a [Ringer], said: &str) -> Option<&'a Ringer> {
    let by_key = Heard::reply(said).key.and_then(|key| ringers.get(key.parse::<usize>().ok()? - 1));
    by_key.or_else(|| ringers.iter().find(|ringer| names::has_words(said, &ringer.name)))
}

fn which(step: &Step, ringers: &[Ringer]) -> Reply {
    let voice = Voice::of(step, Actor::RESIDENT);
    let keys =
        ringers.iter().zip(1..).map(|(one, key)| say!(voice, "how-key", by = "call", key = key, label = &one.name));
    let emergency = say!(voice, "help-emergency", number = voice.emergency_number());
    Reply::last(join([say!(voice, "call-who")].into_iter().chain(keys).chain([emergency])), voice.language)
}

impl Engine {
    async fn ringers(&self, from: &str) -> Result<Vec<Ringer>, Failure> {
        let mut ringers = Vec::new();
        for kind in [ChannelKind::Call, ChannelKind::Sms] {
            let claim = claims::sender(&self.0.seal, kind, from);
            ringers.extend(self.find_in_homes(&claim, |step, home| ringer(step, home, from)).await?);
        }
        ringers.sort_by_key(|ringer| (ringer.name.clone(), ringer.home));
        ringers.dedup_by_key(|ringer| ringer.home);
        Ok(ringers)
    }

    async fn greet(&self, &Ringer { home, via, .. }: &Ringer, trouble: Option<&Heard>) -> Result<Reply, Failure> {
        let seal = self.seal_of(home).await?.ok_or(Failure::Gone)?;
        let greeted = self.transact(home, |step, _| {
            let said = match trouble {
                Some(heard) => answers::take(step, &rang(step), via, heard),
                None => greeting(step, via),
            };
            let ticket = said.asks.as_ref().map(|next| tickets::issue(&seal, home, next, via, step.now)).transpose()?;
            Ok(Reply::new(step, MemberId::RESIDENT, via, said, ticket))
        });
        greeted.await
    }

    /// `None` unless she has rung in, and these words are for the host.
    pub(super) async fn talk_on_her_call(
        &self,
        ticket: &Opened,
        said: Option<(&str, &Heard)>,
    ) -> Result<Option<Reply>, Error> {
        let is_for_the_host = |(_, heard): &(&str, &Heard)| {
            heard.key.is_none() && heard.danger != Danger::Plain && !heard.says_dose_is_done && !heard.asks_for_her_day
        };
        let has_rung = matches!(ticket.message.topic, Topic::Rang(_)) && self.host().is_some();
        let Some((words, _)) = said.filter(|said| has_rung && is_for_the_host(said)) else { return Ok(None) };
        if self.peek(ticket.home, |step| ticket.has_lapsed(step, None)).await? {
            return Ok(None);
        }
        let from = FromChannel { member: MemberId::RESIDENT, via: ticket.via, message: None };
        let text = self.talk(&Caller::from_channel(ticket.home, from), words).await?;
        let replied = self.transact(ticket.home, |step, _| {
            step.audit(
                Actor::RESIDENT,
                Action::Sent { what: Sending::Reply, channel: ticket.via.kind, text: text.clone() },
            );
            let voice = Voice::of(step, Actor::RESIDENT);
            let onward =
                Onward { number: None, words: say!(voice, "call-listening"), ticket: ticket.next(&rang(step))? };
            Ok(Some(Reply { onward: Some(onward), ..Reply::last(text.clone(), voice.language) }))
        });
        Ok(replied.await?)
    }

    /// Takes a call from this number. `said` is the answer to [`Pickup::Which`], if that has been asked.
    #[doc(hidden)]
    pub async fn pick_up(&self, from: &str, said: Option<&str>) -> Result<Pickup, Error> {
        let ringers = self.ringers(from).await?;
        let Some(first) = ringers.first() else { return Ok(Pickup::Stranger) };
        let trouble = said.map(Heard::words).filter(Heard::is_trouble);
        let known = said.and_then(|said| chosen(&ringers, said));
        if let Some(ringer) = known.or((ringers.len() == 1).then_some(first)) {
            return Ok(Pickup::Greeted(self.greet(ringer, trouble.as_ref()).await?));
        }
        let Some(trouble) = &trouble else {
            return Ok(Pickup::Which(self.peek(first.home, |step| which(step, &ringers)).await?));
        };
        // It could be any of them, and a call for help always goes out.
        for other in &ringers[1..] {
            self.greet(other, Some(trouble)).await?;
        }
        Ok(Pickup::Greeted(self.greet(first, Some(trouble)).await?))
    }
}
