//! Messages from a chat. A key or a pledge is an answer, and any other words are talk.

use time::Duration;

use super::{
    Fetched, Taken,
    fetched::nothing_done,
    keyboard::Matter,
    talk::spoken,
    texts,
    threads::{Sender, Sorted, Thread, Written, member_at, thread},
};
use crate::{
    base::{Error, HomeId, Timestamp, refusal},
    home::{
        Step,
        people::{channel::ChannelKind, chats, circle::MemberId, contact, rights::Actor},
        reply::{self, Said},
        safety::overtaken::is_overtaken,
    },
    language::reader::heard::Danger,
    present::wording::{Voice, plainly, say},
    service::{
        accounts::{Caller, FromChannel},
        runtime::{Engine, claims, homes::Failure},
    },
};

/// Older words, such as "log my pills" or "pause", may no longer mean what they did.
const TALK_HOLDS: Duration = Duration::minutes(10);

/// What is to be done with a message.
enum Way {
    Answer,
    Status,
    Talk,
    /// Nothing but this sentence.
    Refuse(&'static str),
}

fn way(step: &Step, thread: &Thread, words: &str, given_at: Option<Timestamp>) -> Way {
    if words.is_empty() {
        return Way::Refuse("answer-only-typed");
    }
    if thread.pressed == Some(Matter::HowSheIs) {
        return Way::Status;
    }
    let is_stale = given_at.is_some_and(|at| step.now - at > TALK_HOLDS || is_overtaken(step, &thread.message, at));
    if thread.is_an_answer() || is_stale && thread.is_her_trouble() {
        return Way::Answer;
    }
    if is_stale && thread.heard.danger != Danger::Plain {
        return Way::Refuse("answer-waited");
    }
    Way::Talk
}

fn greet(step: &mut Step, sender: Sender) {
    let Some((member, via)) = member_at(step, sender) else { return };
    contact::worked(step, member, via);
    let sentence = if member == MemberId::RESIDENT { "chat-joined-own" } else { "chat-joined" };
    reply::owe(step, member, via, Said::last(say!(Voice::of(step, Actor::Member(member)), sentence)));
}

impl Engine {
    async fn take_in_home(
        &self,
        (home, sender): (HomeId, Sender<'_>),
        (fetched, written): (&Fetched, &Written),
    ) -> Result<(), Error> {
        let (words, given_at) = (&*written.words, written.given_at);
        let sorted = self.peek(home, |step| {
            thread(step, home, sender, written)
                .map(|found| (way(step, &found, words, given_at), found.message.to, found.via))
        });
        let Some((way, member, via)) = sorted.await? else { return Ok(()) };
        let caller = Caller::from_channel(home, FromChannel { member, via, message: Some(fetched.id.clone()) });
        let told = match way {
            Way::Status => spoken(async { Ok(self.enter(Some(&caller), None).await?.status().await?.summary) }.await)?,
            Way::Talk => self.talk(&caller, words).await?,
            Way::Answer | Way::Refuse(_) => String::new(),
        };
        let replied = self.once(home, fetched, |step| {
            let Some(found) = thread(step, home, sender, written).filter(|found| found.via == via) else { return };
            contact::worked(step, member, via);
            match way {
                Way::Answer => texts::take_and_owe(step, found, given_at),
                Way::Refuse(sentence) => reply::owe(step, member, via, nothing_done(step, member, via, sentence)),
                Way::Status | Way::Talk => reply::owe(step, member, via, Said::last(told.clone())),
            }
        });
        replied.await.map(drop)
    }

    /// Takes a message from a chat. It has no words if it was a picture or a recording.
    #[doc(hidden)]
    pub async fn take_chat(&self, kind: ChannelKind, chat: &str, fetched: &Fetched) -> Result<Taken, Error> {
        let sender = Sender { kind, address: chat };
        if self.homes_of(sender).await?.is_empty() {
            return Ok(Taken::FromStranger);
        }
        let take = async {
            let (homes, written) = match self.sort(sender, fetched).await? {
                Sorted::For(homes, written) => (homes, written),
                Sorted::FromStranger => return Ok(Taken::FromStranger),
                Sorted::Which(reply) => return Ok(Taken::Say(reply.text)),
            };
            for home in homes {
                self.take_in_home((home, sender), (fetched, &written)).await?;
            }
            Ok(Taken::Done)
        };
        Ok(self.unless_taken(fetched, take).await?.unwrap_or(Taken::Done))
    }

    async fn join_by_link(&self, sender: Sender<'_>, fetched: &Fetched) -> Result<Taken, Error> {
        let digest = self.own_name(&fetched.words);
        let Some(home) = self.store().claimant(&claims::chat_link(&digest)).await? else {
            return self.greet_again(sender, fetched).await;
        };
        let joined = self.transact(home, |step, extras| {
            extras.once(&fetched.id);
            let joined = chats::join(step, &digest, sender.kind, sender.address);
            joined.map_err(|why| Failure::Refused(plainly(&why).to_string()))?;
            greet(step, sender);
            Ok(())
        });
        let said = spoken(joined.await.map(|()| String::new()).map_err(Error::from))?;
        Ok(if said.is_empty() { Taken::Done } else { Taken::Say(said) })
    }

    /// For a chat that is opened with no link, or with one that has been used.
    async fn greet_again(&self, sender: Sender<'_>, fetched: &Fetched) -> Result<Taken, Error> {
        let homes = self.homes_of(sender).await?;
        for &home in &homes {
            self.once(home, fetched, |step| greet(step, sender)).await?;
        }
        Ok(match (homes.is_empty(), fetched.words.is_empty()) {
            (false, _) => Taken::Done,
            (true, true) => Taken::FromStranger,
            (true, false) => Taken::Say(plainly(&refusal("refuse-chat-link")).to_string()),
        })
    }

    /// A chat has been opened. The words are the code of its link, if it had one.
    #[doc(hidden)]
    pub async fn open_chat(&self, kind: ChannelKind, chat: &str, fetched: &Fetched) -> Result<Taken, Error> {
        let joined = self.unless_taken(fetched, self.join_by_link(Sender { kind, address: chat }, fetched)).await?;
        Ok(joined.unwrap_or(Taken::Done))
    }

    /// Its reader has blocked it.
    #[doc(hidden)]
    pub async fn close_chat(&self, kind: ChannelKind, chat: &str, fetched: &Fetched) -> Result<(), Error> {
        let sender = Sender { kind, address: chat };
        for home in self.homes_of(sender).await? {
            let close =
                |step: &mut Step| member_at(step, sender).map(|(member, via)| contact::closed(step, member, via));
            self.once(home, fetched, close).await?;
        }
        Ok(())
    }
}
