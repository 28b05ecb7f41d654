//! The kitchen screen: a paired tablet that shows her day and takes her answers.
//!
//! Its credential is not her account. It can do only what is here, and only while it is one of her
//! channels. Whoever touches it is taken to be her.

mod open;
mod post;

pub use open::OpenScreen;
pub(crate) use post::Post;
use time::Duration;

use super::{
    accounts::{Caller, FromChannel, people::GUESSES_PER_ADDRESS},
    inbox, outbox,
    runtime::{Engine, entries::place, homes::Failure},
};
use crate::{
    base::{
        Error, HomeId, Refusal, Timestamp,
        ids::{digest, secret},
        refusal,
    },
    home::{
        Step,
        daily::medicines::logging::{self, DoseEntry},
        message::Topic,
        people::{
            channel::{ChannelKind, Via},
            circle::MemberId,
            contact,
            drill::Arrival,
            rights::Actor,
            screen::{self, Adjustment},
        },
        safety::{
            answer,
            check_in::{self, CheckInId},
            pause,
        },
    },
    language::{Heard, Reading},
    present::{
        views,
        wording::{self, Voice, plainly, say},
    },
    store::Expect,
};

const PAIRING: Duration = Duration::minutes(15);

/// One paired screen.
#[derive(Clone)]
pub struct Screen {
    engine: Engine,
    home: HomeId,
    /// Its channel's address, which is the digest of its credential.
    address: String,
}

impl Engine {
    fn pairing_name(&self, code: &str) -> String {
        format!("pairing/{}", self.code_digest(code))
    }

    /// Returns when the code lapses.
    pub(crate) async fn offer_pairing(&self, code: &str, home: HomeId, by: Actor) -> anyhow::Result<Timestamp> {
        let expires = self.now() + PAIRING;
        self.set(place(self.pairing_name(code)).owned_by(home).until(expires), &Some((home, by)))
            .await
            .map(|()| expires)
    }

    /// Uses a pairing code up, and returns the screen's credential. `address` is where the attempt comes from.
    pub async fn pair_screen(&self, code: &str, address: &str) -> Result<String, Error> {
        self.count_attempt(address, GUESSES_PER_ADDRESS).await?;
        let (name, lapsed) = (self.pairing_name(code), || plainly(&refusal("refuse-pairing")));
        let (offer, expect): (Option<Option<(HomeId, Actor)>>, Expect) = self.get_to_change(&name).await?;
        let (home, by) = offer.flatten().ok_or_else(lapsed)?;
        if !self.put(place(name).until(self.now()), &None::<()>, expect).await? {
            return Err(lapsed());
        }
        self.forgive_attempt(address).await?;
        let credential = format!("{home}.{}", secret());
        let paired = self.transact(home, |step, _| {
            contact::pair_screen(step, by, digest(&credential))
                .map_err(|why| Failure::Refused(Voice::of(step, by).refusal(&why)))
        });
        paired.await?;
        Ok(credential)
    }

    /// `None` unless it is still paired.
    pub async fn screen(&self, credential: &str) -> Result<Option<Screen>, Error> {
        let Some(home) = credential.split('.').next().and_then(|home| home.parse().ok()) else { return Ok(None) };
        let screen = Screen { engine: self.clone(), home, address: digest(credential) };
        match screen.run(|_, _| Ok(())).await {
            Err(Failure::Gone) => Ok(None),
            checked => Ok(checked.map(|()| Some(screen))?),
        }
    }
}

impl Screen {
    async fn run<T>(&self, work: impl Fn(&mut Step, Via) -> Result<T, Refusal>) -> Result<T, Failure> {
        let done = self.engine.transact(self.home, |step, _| {
            let via = step.home().via(MemberId::RESIDENT, ChannelKind::Screen, &self.address);
            let via = via.filter(|_| step.home().erasure.destroy_at.is_none()).ok_or(Failure::Gone)?;
            work(step, via).map_err(|why| Failure::Refused(Voice::of(step, Actor::RESIDENT).refusal(&why)))
        });
        done.await
    }

    /// The screen is lit, and has these prompts on it. Only now do they count as delivered.
    pub async fn shown(&self, prompts: &[&str]) -> Result<(), Error> {
        let is_shown = |message| views::board::question_id(message).is_some_and(|id| prompts.contains(&&*id));
        let posted = self.posted().await?;
        let news: Vec<_> = posted
            .iter()
            .filter(|one| !one.is_shown && (prompts.contains(&&*one.id) || is_shown(&one.message)))
            .collect();
        let delivered = self.run(|step, via| {
            // The question is shown even while its letter is on its way by another channel.
            let open = step.home().check_ins.open.as_ref().map(|open| (open.id, open.ask));
            let is_on_it = |&(id, ask): &(CheckInId, u8)| prompts.contains(&&*views::board::ask_id(id, ask));
            open.filter(is_on_it).into_iter().for_each(|(id, ask)| check_in::delivered(step, id, ask));
            news.iter().for_each(|one| outbox::arrived(step, &one.message, via, Arrival::Delivered));
            Ok(())
        });
        delivered.await?;
        for one in news {
            self.keep(&post::Posted { is_shown: true, ..one.clone() }).await?;
        }
        Ok(())
    }

    /// A [`Button`](crate::Button)'s reply or her own words, to a prompt or to none. With no reply,
    /// the prompt is put away. Returns what to say back.
    pub async fn answer(&self, prompt: &str, reply: &str) -> Result<String, Error> {
        let letter = self.posted().await.unwrap_or_default().into_iter().find(|one| one.id == prompt);
        let heard = Some(reply).filter(|reply| !reply.trim().is_empty()).map(Heard::reply);
        let said = self.run(|step, via| {
            let Some(heard) = &heard else { return Ok(String::new()) };
            if let Some(letter) = &letter {
                return Ok(inbox::take(step, &letter.message, via, heard).text);
            }
            let about = views::board::about(prompt);
            let is_remark = heard.key.is_none() && !step.home().is_over(about);
            let response = if is_remark { answer::remark(step, heard) } else { answer::answer(step, heard, about) };
            Ok(wording::response(&Voice::of(step, Actor::RESIDENT), response))
        });
        let said = said.await?;
        if let Some(letter) = letter {
            self.keep(&post::Posted { is_shown: true, is_put_away: true, ..letter }).await?;
        }
        Ok(said)
    }

    /// Who speaks at it, for the host that takes requests.
    #[doc(hidden)]
    pub async fn caller(&self) -> Result<Caller, Error> {
        let via = self.run(|_, via| Ok(via)).await?;
        Ok(Caller::from_channel(self.home, FromChannel { member: MemberId::RESIDENT, via, message: None }))
    }

    /// Whether spoken words answer this prompt in a way that only [`Screen::answer`] can take.
    #[doc(hidden)]
    pub async fn is_answered_by(&self, prompt: &str, words: &str) -> Result<bool, Error> {
        let (letter, heard) = (self.posted().await?.into_iter().find(|one| one.id == prompt), Heard::words(words));
        let is_a_reply = heard.reading != Reading::Unclear || heard.yes.is_some();
        Ok(match letter.map(|letter| letter.message.topic) {
            Some(Topic::DosesDue(_)) => heard.says_dose_is_done,
            Some(Topic::MayChat { .. }) => heard.decision().is_some(),
            Some(Topic::Drill { .. }) => is_a_reply,
            Some(_) => false,
            None => is_a_reply && self.run(|step, _| Ok(step.home().is_over(views::board::about(prompt)))).await?,
        })
    }

    #[doc(hidden)]
    pub async fn adjust(&self, adjustment: Adjustment) -> Result<(), Error> {
        let adjusted = self.run(|step, _| {
            screen::adjust(step, adjustment);
            Ok(())
        });
        Ok(adjusted.await?)
    }

    /// Ends a pause.
    pub async fn resume(&self) -> Result<String, Error> {
        let said = self.run(|step, _| {
            let sentence = pause::resume(step, Actor::RESIDENT, None)?;
            Ok(say!(Voice::of(step, Actor::RESIDENT), sentence))
        });
        Ok(said.await?)
    }

    /// Ticks off the dose that is due at `time`.
    pub async fn log_dose(&self, name: &str, time: &str) -> Result<String, Error> {
        self.log(&DoseEntry { name: Some(name.into()), time: Some(time.into()), ..DoseEntry::default() }).await
    }

    /// The same, by the dose's id.
    #[doc(hidden)]
    pub async fn log_dose_with_id(&self, id: &str) -> Result<String, Error> {
        self.log(&DoseEntry { id: Some(id.into()), ..DoseEntry::default() }).await
    }

    async fn log(&self, entry: &DoseEntry) -> Result<String, Error> {
        let said = self.run(|step, _| {
            let logged = logging::log(step, Actor::RESIDENT, entry)?;
            step.record(check_in::Event::SignOfLife);
            Ok(wording::medicines::logged(&Voice::of(step, Actor::RESIDENT), &logged))
        });
        Ok(said.await?)
    }
}
