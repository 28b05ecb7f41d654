//! Her consent to Telegram, and the link with which a chat becomes a channel.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, ids::secret, refusal},
    home::people::{
        channel::Channel,
        chats,
        circle::{self, MemberId},
        rights::{Actor, Right},
    },
    present::{
        views::Done,
        wording::{self, Voice, join, plainly, say},
    },
};

/// A link that is not yet good.
pub(super) struct JoinLink {
    pub(super) url: String,
    pub(super) digest: String,
}

impl Access {
    /// Her consent to messages by Telegram. Its end takes every chat with it.
    #[doc(hidden)]
    pub async fn allow_chats(&self, is_allowed: bool) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, losers: Vec<MemberId>| {
            let decided = say!(voice, if is_allowed { "done-chats-allowed" } else { "done-chats-refused" });
            if losers.is_empty() {
                return decided;
            }
            let ended = say!(voice, "done-chats-ended", names = voice.names(losers));
            join([decided, ended].into_iter().chain(wording::unreachable(voice)))
        };
        self.change(|step, actor| chats::decide(step, actor, is_allowed), tell).await
    }

    /// If her consent is all that stands in the way, she is asked for it, and this is refused for now.
    async fn ask_for_consent(&self, member: Option<&str>) -> Result<(), Error> {
        let asked = self.run(Intent::Change, |step, actor| {
            let is_for_her = circle::subject(step, actor, member)? == MemberId::RESIDENT;
            step.home().allow(actor, if is_for_her { Right::Privacy } else { Right::Look })?;
            if step.home().chats.is_allowed || actor == Actor::RESIDENT {
                return Ok((String::new(), false));
            }
            let sentence = if chats::ask(step, actor) { "refuse-chat-asked" } else { "refuse-chat-consent" };
            Ok((say!(Voice::of(step, actor), sentence), true))
        });
        let asked = asked.await?;
        if asked.details { Err(Error::Refused(asked.summary)) } else { Ok(()) }
    }

    /// For the chat among these channels that has yet to be joined, if there is one.
    pub(super) async fn join_link(&self, member: Option<&str>, new: &[Channel]) -> Result<Option<JoinLink>, Error> {
        let Some(chat) = new.iter().find(|channel| channel.kind.is_a_chat()) else { return Ok(None) };
        // One that is switched off is refused along with the rest.
        let Some(courier) = self.engine.0.outbox.courier(chat.kind) else { return Ok(None) };
        self.ask_for_consent(member).await?;
        if !chat.address.trim().is_empty() {
            return Ok(None);
        }
        let code = secret();
        let url =
            courier.join_link(&code).await.map_err(|cause| plainly(&refusal("refuse-channel").with("cause", cause)))?;
        Ok(Some(JoinLink { url, digest: self.engine.own_name(&code) }))
    }
}
