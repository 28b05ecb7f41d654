//! Text messages. A text holds no ticket, so it answers what its sender was last sent. Where that
//! could be in more than one home, they are asked which.

use time::Duration;

use super::{Reply, answers, tickets};
use crate::{
    base::{Error, HomeId, Timestamp},
    home::{
        Step,
        daily::medicines::Slot,
        message::{Message, Topic},
        people::{
            channel::{ChannelKind, Via},
            circle::MemberId,
            rights::Actor,
        },
        safety::{
            alerts::{self, Alert, Ending},
            homecoming,
        },
    },
    language::{
        Heard, names,
        reader::heard::{HOME_AGAIN, SOMEONE_ELSE},
    },
    present::wording::{Voice, say},
    service::runtime::{Engine, claims, entries::place, homes::Failure},
    store::Sweep,
};

/// A text may still be meant for an alert that someone else ended this lately.
const JUST_ENDED: Duration = Duration::minutes(30);
/// For how long a bare name completes the answer that was ambiguous.
const WHICH_FOR: Duration = Duration::minutes(10);

/// How strongly a home expects a text from this number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Slight,
    Drill,
    /// It is the sender's own home.
    Hers,
    /// The sender has been asked to answer.
    Asked,
}

/// What a text would answer in one home.
struct Thread {
    home: HomeId,
    resident: String,
    tag: String,
    claim: Claim,
    message: Message,
    via: Via,
}

impl Thread {
    /// What tells it from the others: her name or, where two share one, its tag too.
    fn label(&self, all: &[Thread]) -> String {
        let is_shared = all.iter().filter(|other| names::is_same(&other.resident, &self.resident)).count() > 1;
        if is_shared { format!("{} {}", self.resident, self.tag) } else { self.resident.clone() }
    }
}

/// The doses that she was last reminded of, if any are unsettled.
fn latest_doses(step: &Step) -> Vec<Slot> {
    let lately = step.now - tickets::LIFETIME..=step.now;
    let recent = || step.home().medicines.unsettled().filter(|(_, dose)| lately.contains(&dose.due_at));
    let latest = recent().map(|(_, dose)| dose.due_at).max();
    recent().filter(|(_, dose)| Some(dose.due_at) == latest).map(|(slot, _)| slot).collect()
}

fn expected_of_her(step: &Step, via: Via) -> Topic {
    let home = step.home();
    if let Some(open) = &home.check_ins.open {
        return Topic::Ask { check_in: open.id, ask: open.ask };
    }
    if home.drill.awaits(via) && alerts::open(home).is_none() {
        return Topic::Drill { drill: home.drill.count };
    }
    Topic::DosesDue(latest_doses(step))
}

fn has_just_ended(alert: &Alert, member: MemberId, now: Timestamp) -> bool {
    alert.ended.is_some_and(|(how, at)| how != Ending::Reached { by: Actor::Member(member) } && now - at < JUST_ENDED)
}

fn expected_of_member(step: &Step, member: MemberId, via: Via, heard: &Heard) -> (Claim, Topic) {
    let (home, now) = (step.home(), step.now);
    let answering = |alert: &Alert| Topic::Alert { alert: alert.id, again: false };
    let is_about_her_return =
        [Some(HOME_AGAIN), Some(SOMEONE_ELSE)].contains(&heard.key) || alerts::open(home).is_none();
    if is_about_her_return && homecoming::is_waiting(home, None) && home.circle.family().contains(&member) {
        return (Claim::Asked, Topic::IsSheHome { homecoming: home.pause.homecomings });
    }
    let is_recent = |alert: &&Alert| alert.ended.is_none_or(|(_, at)| now - at < tickets::LIFETIME);
    let last_sent = home.alerts.0.iter().rev().take_while(is_recent).find(|alert| alert.contact_with(member).is_some());
    if let Some(alert) = last_sent.filter(|alert| alert.ended.is_none()) {
        return (Claim::Asked, answering(alert));
    }
    if home.drill.awaits(via) && alerts::open(home).is_none() {
        return (Claim::Drill, Topic::Drill { drill: home.drill.count });
    }
    let claim =
        if last_sent.is_some_and(|alert| has_just_ended(alert, member, now)) { Claim::Asked } else { Claim::Slight };
    (claim, last_sent.or(alerts::open(home)).map_or(Topic::DailyNote, answering))
}

fn thread(step: &Step, id: HomeId, number: &str, heard: &Heard) -> Option<Thread> {
    let home = step.home();
    let (to, via) = home.circle.everyone().find_map(|(to, _)| Some((to, home.via(to, ChannelKind::Sms, number)?)))?;
    let (claim, topic) = match to {
        MemberId::RESIDENT => (Claim::Hers, expected_of_her(step, via)),
        member => expected_of_member(step, member, via, heard),
    };
    let (resident, message) = (home.circle.name(MemberId::RESIDENT).to_owned(), Message { to, topic });
    home.erasure.destroy_at.is_none().then(|| Thread { home: id, resident, tag: home.tag(), claim, message, via })
}

/// The one home that a text names, and its other words.
fn named(threads: &[Thread], words: &str) -> Option<(HomeId, String)> {
    let mut found =
        threads.iter().map(|one| (one.home, one.label(threads))).filter(|(_, label)| names::has_words(words, label));
    let (home, label) = found.next().filter(|_| threads.len() > 1 && found.next().is_none())?;
    let rest: Vec<_> = words.split([' ', ',']).filter(|word| !names::has_words(&label, word)).collect();
    Some((home, rest.join(" ")))
}

/// The homes that a text which names none may be for. More than one calls for a question.
fn candidates<'a>(threads: &'a [Thread], heard: &Heard) -> Vec<&'a Thread> {
    let hers = threads.iter().find(|thread| thread.claim == Claim::Hers);
    let asking: Vec<_> = threads.iter().filter(|thread| thread.claim == Claim::Asked).collect();
    let is_own_words = heard.key.is_none() && (heard.is_trouble() || heard.pledge.is_none());
    if hers.is_some() && is_own_words {
        return Vec::from_iter(hers);
    }
    if asking.is_empty() {
        return Vec::from_iter(threads.iter().max_by_key(|thread| thread.claim));
    }
    // A key means one thing from a member, and another from a resident.
    asking.into_iter().chain(hers.filter(|_| heard.key.is_some())).collect()
}

impl Engine {
    /// Takes a text message from a phone number. `None` if nobody here is texted at it.
    pub async fn take_text(&self, from: &str, words: &str) -> Result<Option<Reply>, Error> {
        let (mut words, unfinished) = (words.trim().to_owned(), format!("text/{}", self.0.seal.name(from)));
        let mut heard = Heard::reply(&words);
        let mut threads = self.threads(from, &heard).await?;
        let is_her_trouble = heard.is_trouble() && threads.iter().any(|thread| thread.claim == Claim::Hers);
        if let Some((home, rest)) = named(&threads, &words).filter(|_| !is_her_trouble) {
            words = if rest.is_empty() { self.get(&unfinished).await?.unwrap_or_default() } else { rest };
            self.store().sweep(Sweep::Named(unfinished.clone())).await?;
            heard = Heard::reply(&words);
            threads = self.threads(from, &heard).await?;
            threads.retain(|thread| thread.home == home);
        }
        match candidates(&threads, &heard)[..] {
            [] => Ok(None),
            [&Thread { home, .. }] => Ok(self.take_in(home, from, &heard).await?),
            ref several => {
                self.set(place(unfinished).until(self.now() + WHICH_FOR), &words).await?;
                let labels: Vec<_> = several.iter().map(|thread| thread.label(&threads)).collect();
                Ok(Some(self.peek(several[0].home, |step| which(step, several[0], &labels, &heard)).await?))
            }
        }
    }

    async fn threads(&self, from: &str, heard: &Heard) -> Result<Vec<Thread>, Failure> {
        let mut threads = Vec::new();
        for home in self.store().claimants(&claims::phone(&self.0.seal, from)).await? {
            match self.peek(home, |step| thread(step, home, from, heard)).await {
                Ok(found) => threads.extend(found),
                Err(Failure::Gone) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(threads)
    }

    async fn take_in(&self, home: HomeId, from: &str, heard: &Heard) -> Result<Option<Reply>, Failure> {
        let taken = self.transact(home, |step, _| {
            Ok(thread(step, home, from, heard).map(|Thread { message, via, .. }| {
                let said = answers::take(step, &message, via, heard);
                Reply::new(step, message.to, said, None)
            }))
        });
        taken.await
    }
}

fn which(step: &Step, thread: &Thread, labels: &[String], heard: &Heard) -> Reply {
    let voice = Voice::of(step, Actor::Member(thread.message.to));
    let choices = labels.iter().map(|label| heard.key.map_or(label.clone(), |key| format!("{key} {label}")));
    let text = say!(voice, "answer-which-home", choices = voice.either(choices));
    Reply { text, language: voice.language, buttons: Vec::new(), ticket: None }
}
