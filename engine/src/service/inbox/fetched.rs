//! Answers that the server fetches for itself.
//!
//! Invariant: however often one is handed in, it is taken once, and its reply is committed with what it did.

use time::Duration;

use super::{answers, tickets::Opened};
use crate::{
    base::{Error, HomeId, Timestamp},
    home::{
        Step,
        message::{Message, Topic},
        people::{
            channel::{Answering, Via},
            circle::MemberId,
            rights::Actor,
        },
        reply::{self, Said},
        safety::{alerts, answer, overtaken::is_overtaken},
    },
    language::Heard,
    present::wording::{Voice, say},
    service::runtime::{Engine, entries::place, homes::Failure},
};

/// Longer than any service is asked to look back.
const REMEMBERED: Duration = Duration::days(7);
/// An answer that is no older than this has only been on its way.
const ON_ITS_WAY: Duration = Duration::seconds(15);
/// A simulated clock may have stood still since the alert, while the answer's age is real.
const ON_ITS_WAY_IN_A_SIMULATION: Duration = Duration::MINUTE;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fetched {
    /// The same whenever it is fetched, and no other's.
    pub id: String,
    pub words: String,
    /// How long it has waited, by its service's own clock.
    pub age: Duration,
    /// A speech recogniser is unsure of the words.
    pub is_faint: bool,
}

impl Fetched {
    pub fn new(id: impl Into<String>, words: impl Into<String>, age: Duration) -> Self {
        Self { id: id.into(), words: words.into(), age, is_faint: false }
    }

    pub fn faint_if(self, is_faint: bool) -> Self {
        Self { is_faint, ..self }
    }
}

/// What became of a message that holds no ticket.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Taken {
    /// Any reply goes as a letter.
    Done,
    FromStranger,
    /// It is for no one home, so the connector must say this itself.
    Say(String),
}

/// Says that an answer has done nothing, and gives what is open now.
pub(super) fn nothing_done(step: &Step, to: MemberId, via: Via, sentence: &str) -> Said {
    let lead = say!(Voice::of(step, Actor::Member(to)), sentence);
    let alert = |alert: &alerts::Alert| Message { to, topic: Topic::Alert { alert: alert.id, again: false } };
    let open =
        if to == MemberId::RESIDENT { answers::waiting_for_her(step) } else { alerts::open(step.home()).map(alert) };
    match open.filter(|open| open.is_current(step.home(), step.now)) {
        Some(open) => Said { is_late: true, ..answers::give(step, lead, open, via) },
        None => Said::last(lead),
    }
}

/// Takes an answer that was given at `given_at`, if it has waited. Her trouble is never too late.
pub(super) fn take_waited(
    step: &mut Step,
    message: &Message,
    via: Via,
    heard: &Heard,
    given_at: Option<Timestamp>,
) -> Said {
    let is_her_trouble = message.to == MemberId::RESIDENT && heard.is_trouble();
    let overtaken_since = given_at.filter(|&at| !is_her_trouble && is_overtaken(step, message, at));
    let Some(given_at) = overtaken_since else { return answers::take(step, message, via, heard) };
    // A dose that she took then is taken still, though that says nothing of how she is now.
    if let Topic::DosesDue(slots) = &message.topic
        && slots.iter().all(|slot| step.home().zone().at(slot.date, slot.time) <= given_at)
        && let Some(text) = answers::take_for_doses(step, slots, heard)
    {
        return Said::last(text);
    }
    nothing_done(step, message.to, via, "answer-waited")
}

/// A second call is a disturbance, and whoever gave no usable answer, or voicemail, would answer it in the same way.
fn is_worth_ringing_again(said: &Said, is_new_question: bool) -> bool {
    said.is_warning || if said.is_whole { said.is_late } else { said.asks.is_some() && is_new_question }
}

fn take_by_ticket(step: &mut Step, ticket: &Opened, heard: &Heard, given_at: Option<Timestamp>) {
    let (to, via) = (ticket.message.to, ticket.via);
    if !ticket.is_of_a_member(step) {
        return;
    }
    if ticket.has_lapsed(step, Some(heard)) {
        // It shows nothing, since a lapsed ticket gives no right to anything.
        let said = Said::last(say!(Voice::of(step, Actor::Member(to)), "answer-lapsed"));
        return reply::owe(step, to, via, said);
    }
    let before = answer::question(step.home());
    let said = take_waited(step, &ticket.message, via, heard, given_at);
    let is_new_question = answer::question(step.home()).is_some_and(|now| Some(now) != before);
    if via.kind.answering() != Answering::OnTheLine || is_worth_ringing_again(&said, is_new_question) {
        reply::owe(step, to, via, said);
    }
}

impl Engine {
    /// When it was given. `None` unless it has waited.
    pub(super) fn given_at(&self, fetched: &Fetched) -> Option<Timestamp> {
        let on_its_way = if self.0.clock.is_simulated() { ON_ITS_WAY_IN_A_SIMULATION } else { ON_ITS_WAY };
        (fetched.age > on_its_way).then(|| self.now() - fetched.age.min(REMEMBERED))
    }

    /// Commits `work`, unless it has been for this answer.
    pub(super) async fn once<T>(
        &self,
        home: HomeId,
        fetched: &Fetched,
        work: impl Fn(&mut Step) -> T,
    ) -> Result<Option<T>, Error> {
        let done = self.transact(home, |step, extras| {
            extras.once(&fetched.id);
            Ok(work(step))
        });
        match done.await {
            Err(Failure::Duplicate | Failure::Gone) => Ok(None),
            done => Ok(Some(done?)),
        }
    }

    /// Gives `None` for an answer that has been taken. Read again, one with no ticket could be for another home.
    pub(super) async fn unless_taken<T>(
        &self,
        fetched: &Fetched,
        take: impl Future<Output = Result<T, Error>>,
    ) -> Result<Option<T>, Error> {
        let name = format!("taken/{}", self.0.seal.name(&fetched.id));
        if self.get::<()>(&name).await?.is_some() {
            return Ok(None);
        }
        let taken = take.await?;
        self.set(place(name).until(self.now() + REMEMBERED), &()).await?;
        Ok(Some(taken))
    }

    /// Takes the answer to a letter, and confirms it by the same channel.
    #[doc(hidden)]
    pub async fn take_fetched(&self, ticket: &str, fetched: &Fetched) -> Result<(), Error> {
        let ticket = self.open_ticket(ticket).await?;
        // She cannot be asked again on the same call, so faint words must lead to another.
        let mumbled = || ticket.read(&fetched.words, false).map(|_| Heard::words(""));
        let Some(heard) = ticket.read(&fetched.words, fetched.is_faint).or_else(mumbled) else { return Ok(()) };
        let given_at = self.given_at(fetched);
        let take = self.once(ticket.home, fetched, |step| take_by_ticket(step, &ticket, &heard, given_at));
        self.unless_taken(fetched, take).await.map(drop)
    }
}
