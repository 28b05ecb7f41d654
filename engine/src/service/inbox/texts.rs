//! Text messages, as they arrive or as they are fetched.

use super::{
    Fetched, Reply, Taken, answers, fetched,
    threads::{Sender, Sorted, Thread, thread},
};
use crate::{
    base::{Error, Timestamp, ids::secret},
    home::{Step, people::channel::ChannelKind, reply},
    service::runtime::Engine,
};

fn take_live(step: &mut Step, Thread { message, via, heard, .. }: Thread) -> Reply {
    let said = answers::take(step, &message, via, &heard);
    answers::follow_through(step, &said, via);
    Reply::new(step, message.to, via, said, None)
}

pub(super) fn take_and_owe(step: &mut Step, Thread { message, via, heard, .. }: Thread, given_at: Option<Timestamp>) {
    let said = fetched::take_waited(step, &message, via, &heard, given_at);
    reply::owe(step, message.to, via, said);
}

impl Engine {
    /// Takes a text message from a phone number. `None` if nobody here is texted at it.
    pub async fn take_text(&self, from: &str, words: &str) -> Result<Option<Reply>, Error> {
        self.take_live_text(from, &Fetched::new(secret(), words, time::Duration::ZERO)).await
    }

    /// The same, for one that may be fetched too. `None` also if it has been.
    #[doc(hidden)]
    pub async fn take_live_text(&self, from: &str, text: &Fetched) -> Result<Option<Reply>, Error> {
        let sender = Sender { kind: ChannelKind::Sms, address: from };
        let (home, written) = match self.sort(sender, text).await? {
            Sorted::For(homes, written) => (homes[0], written),
            Sorted::FromStranger => return Ok(None),
            Sorted::Which(reply) => return self.unless_taken(text, async { Ok(reply) }).await,
        };
        let take =
            self.once(home, text, |step| thread(step, home, sender, &written).map(|found| take_live(step, found)));
        Ok(self.unless_taken(text, take).await?.flatten().flatten())
    }

    #[doc(hidden)]
    pub async fn take_fetched_text(&self, from: &str, text: &Fetched) -> Result<Taken, Error> {
        let sender = Sender { kind: ChannelKind::Sms, address: from };
        if self.homes_of(sender).await?.is_empty() {
            return Ok(Taken::FromStranger);
        }
        let take = async {
            let (home, written) = match self.sort(sender, text).await? {
                Sorted::For(homes, written) => (homes[0], written),
                Sorted::FromStranger => return Ok(Taken::FromStranger),
                Sorted::Which(reply) => return Ok(Taken::Say(reply.text)),
            };
            let take = |step: &mut Step| {
                thread(step, home, sender, &written).map(|found| take_and_owe(step, found, written.given_at))
            };
            self.once(home, text, take).await.map(|_| Taken::Done)
        };
        Ok(self.unless_taken(text, take).await?.unwrap_or(Taken::Done))
    }
}
