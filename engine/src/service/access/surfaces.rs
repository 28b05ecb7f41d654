//! What pages, the kitchen screen and the voice host need beside the tools.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, Timestamp, ids::code},
    home::{
        daily::pantry::nudge,
        people::{
            audit::{Action, Followed, Service, Subject},
            rights::{Actor, Right},
        },
    },
    present::{
        views::{self, Hints, Invitation, Missing, Standing, TwoWay},
        wording::{Voice, join, say},
    },
    service::accounts::Caller,
};

const FOLLOWED_FOR: time::Duration = time::Duration::HOUR;

impl Access {
    pub async fn standing(&self) -> Result<Disclosure<Standing>, Error> {
        let channels = self.engine.0.outbox.kinds();
        self.run(Intent::Glance, |step, actor| Ok(views::standing::standing(&Voice::of(step, actor), channels.clone())))
            .await
    }

    /// Why the watch is off or blind, if it is.
    #[doc(hidden)]
    pub async fn lapse(&self) -> Result<Option<String>, Error> {
        let read = self.run(Intent::Glance, |step, actor| {
            let voice = Voice::of(step, actor);
            let lapse = views::status::lapse(&voice, &step.scene()).filter(|_| voice.may(Right::Look));
            if lapse.is_some() {
                super::note_look(step, actor, Subject::Status);
            }
            Ok((String::new(), lapse))
        });
        Ok(read.await?.details.map(|(_, headline, reasons)| join([headline].into_iter().chain(reasons))))
    }

    /// The speaker's yes to the browser's speech recognition, which may not begin before this is done.
    #[doc(hidden)]
    pub async fn let_talk_listen(&self) -> Result<(), Error> {
        let noted = self.run(Intent::Glance, |step, actor| {
            step.audit(actor, Action::LetTalkListen);
            Ok((String::new(), ()))
        });
        noted.await.map(drop)
    }

    /// What is still missing for her to be safe.
    #[doc(hidden)]
    pub async fn missing(&self) -> Result<Vec<Missing>, Error> {
        let services = self.engine.services().await?;
        let read = self.run(Intent::Glance, |step, actor| {
            let ways = services.ways(step.home());
            Ok((String::new(), views::missing::missing(&Voice::of(step, actor), &step.scene(), &ways)))
        });
        Ok(read.await?.details)
    }

    /// Who can be sent a message, and who can answer one.
    #[doc(hidden)]
    pub async fn two_way(&self) -> Result<Vec<TwoWay>, Error> {
        let services = self.engine.services().await?;
        let read = self.run(Intent::Glance, |step, actor| {
            Ok((String::new(), views::two_way::two_way(&Voice::of(step, actor), &services.ways(step.home()))))
        });
        Ok(read.await?.details)
    }

    /// A way in for a page that is left open, and when it ends. One entry in her log stands for its looks.
    /// Nobody may be at the page, so it changes nothing, and a question that it shows has not reached her.
    #[doc(hidden)]
    pub async fn follow(&self, page: Followed) -> Result<(Self, Timestamp), Error> {
        let unattended = Self { caller: self.caller.clone().map(Caller::only_reading), ..self.clone() };
        let noted = unattended.run(Intent::Glance, |step, actor| {
            step.home().allow(actor, Right::Look)?;
            if actor != Actor::RESIDENT {
                step.audit(actor, Action::Followed(page));
            }
            Ok((String::new(), step.now + FOLLOWED_FOR))
        });
        let until = noted.await?.details;
        Ok((Self { followed_until: Some(until), ..unattended }, until))
    }

    #[doc(hidden)]
    pub async fn hints(&self) -> Result<Hints, Error> {
        Ok(self
            .run(Intent::Glance, |step, actor| Ok((String::new(), views::hints::hints(&Voice::of(step, actor)))))
            .await?
            .details)
    }

    /// Whether these words name something that a pantry holds: hers, or any.
    #[doc(hidden)]
    pub async fn knows_item(&self, name: &str) -> Result<bool, Error> {
        let known = self.run(Intent::Glance, |step, actor| Ok((String::new(), step.home().knows_item(actor, name))));
        Ok(known.await?.details)
    }

    /// A code to type on the tablet that is to be her kitchen screen.
    pub async fn offer_pairing(&self) -> Result<Disclosure<Invitation>, Error> {
        let allowed = self.run(Intent::Change, |step, actor| {
            step.home().allow(actor, Right::Manage).map(|()| (String::new(), actor))
        });
        let code = code(2);
        let expires = self.engine.offer_pairing(&code, self.home, allowed.await?.details).await?;
        self.run(Intent::Read, |step, actor| {
            let (voice, expires_at) = (Voice::of(step, actor), step.home().zone().rfc3339(expires));
            Ok((
                say!(voice, "done-pairing", until = voice.moment(expires)),
                Invitation { code: code.clone(), expires_at },
            ))
        })
        .await
    }

    /// What has run low, if she has not been told and this is a fit moment. It then counts as told.
    pub async fn nudge(&self) -> Result<Option<String>, Error> {
        let told = self.run(Intent::Glance, |step, actor| {
            let names = if actor == Actor::RESIDENT { nudge::take(step) } else { Vec::new() };
            let voice = Voice::of(step, actor);
            Ok((
                String::new(),
                (!names.is_empty()).then(|| voice.labelled(say!(voice, "pantry-nudge", items = voice.list(names)))),
            ))
        });
        Ok(told.await?.details)
    }

    /// Whether she lets words go to a language model. If so, her audit log now says that some have.
    pub async fn clear_for_language_model(&self) -> Result<bool, Error> {
        let cleared = self.run(Intent::Glance, |step, actor| {
            let is_allowed = step.home().profile.language_model && !step.home().erasure.has_stopped_care();
            if is_allowed {
                step.audit(actor, Action::SentOut(Service::LanguageModel));
            }
            Ok((String::new(), is_allowed))
        });
        Ok(cleared.await?.details)
    }
}
