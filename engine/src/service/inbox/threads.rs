//! What a text or a chat's message answers. It holds no ticket, so it answers what its sender was last sent. Where
//! that could be in more than one home, they are asked which.

use time::Duration;

use super::{
    Reply,
    keyboard::{self, Matter},
    tickets,
};
use crate::{
    base::{HomeId, Timestamp},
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
        reader::heard::{DO_NOT_TELL, HOME_AGAIN, SOMEONE_ELSE, TELL},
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

/// A phone or a chat.
#[derive(Clone, Copy)]
pub(super) struct Sender<'a> {
    pub(super) kind: ChannelKind,
    pub(super) address: &'a str,
}

/// What a message would answer in one home.
pub(super) struct Thread {
    home: HomeId,
    resident: String,
    tag: String,
    claim: Claim,
    pub(super) message: Message,
    pub(super) via: Via,
    pub(super) heard: Heard,
    /// What it is about, if it is the label of a chat's key.
    pub(super) pressed: Option<Matter>,
}

/// Where a message belongs.
pub(super) enum Sorted {
    FromStranger,
    /// With its words, less any name that only chose the home.
    For(Vec<HomeId>, String),
    Which(Reply),
}

impl Thread {
    /// What tells it from the others: her name or, where two share one, its tag too.
    fn label(&self, all: &[Thread]) -> String {
        let is_shared = all.iter().filter(|other| names::is_same(&other.resident, &self.resident)).count() > 1;
        if is_shared { format!("{} {}", self.resident, self.tag) } else { self.resident.clone() }
    }

    /// Whether it is an answer, and not words that may ask for anything.
    pub(super) fn is_an_answer(&self) -> bool {
        let is_awaited = match &self.message.topic {
            Topic::DosesDue(slots) => self.heard.says_dose_is_done && !slots.is_empty(),
            _ => self.heard.pledge.is_some() && !self.is_hers(),
        };
        is_awaited || self.pressed.is_some() || !self.via.kind.is_a_chat()
    }

    fn is_hers(&self) -> bool {
        self.message.to == MemberId::RESIDENT
    }

    pub(super) fn is_her_trouble(&self) -> bool {
        self.is_hers() && self.heard.is_trouble()
    }
}

/// The doses that she was last reminded of, if any are unsettled.
pub(super) fn latest_doses(step: &Step) -> Vec<Slot> {
    let lately = step.now - tickets::LIFETIME..=step.now;
    let recent = || step.home().medicines.unsettled().filter(|(_, dose)| lately.contains(&dose.due_at));
    let latest = recent().map(|(_, dose)| dose.due_at).max();
    recent().filter(|(_, dose)| Some(dose.due_at) == latest).map(|(slot, _)| slot).collect()
}

fn expected_of_her(step: &Step, via: Via, heard: &Heard) -> Topic {
    let home = step.home();
    if let Some(open) = &home.check_ins.open {
        return Topic::Ask { check_in: open.id, ask: open.ask };
    }
    if let Some(question) = home.chats.question().filter(|_| [Some(TELL), Some(DO_NOT_TELL)].contains(&heard.key)) {
        return question;
    }
    // In a chat, a drill has a key of its own.
    if home.drill.awaits(via) && alerts::open(home).is_none() && !via.kind.is_a_chat() {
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
    // In a chat, all but an alert has keys of its own.
    let may_be_anything = alerts::open(home).is_none() && !via.kind.is_a_chat();
    let is_about_her_return = [Some(HOME_AGAIN), Some(SOMEONE_ELSE)].contains(&heard.key) || may_be_anything;
    if is_about_her_return && homecoming::is_waiting(home, None) && home.circle.family().contains(&member) {
        return (Claim::Asked, Topic::IsSheHome { homecoming: home.pause.homecomings });
    }
    let is_recent = |alert: &&Alert| alert.ended.is_none_or(|(_, at)| now - at < tickets::LIFETIME);
    let last_sent = home.alerts.0.iter().rev().take_while(is_recent).find(|alert| alert.contact_with(member).is_some());
    if let Some(alert) = last_sent.filter(|alert| alert.ended.is_none()) {
        return (Claim::Asked, answering(alert));
    }
    if home.drill.awaits(via) && may_be_anything {
        return (Claim::Drill, Topic::Drill { drill: home.drill.count });
    }
    let claim =
        if last_sent.is_some_and(|alert| has_just_ended(alert, member, now)) { Claim::Asked } else { Claim::Slight };
    (claim, last_sent.or(alerts::open(home)).map_or(Topic::DailyNote, answering))
}

fn expected(step: &Step, to: MemberId, via: Via, heard: &Heard, pressed: Option<Matter>) -> (Claim, Topic) {
    let home = step.home();
    let asked_if = |is_so| if is_so { Claim::Asked } else { Claim::Slight };
    match pressed {
        Some(Matter::HowSheIs) => (Claim::Slight, Topic::DailyNote),
        Some(Matter::Drill) => (asked_if(home.drill.awaits(via)), Topic::Drill { drill: home.drill.count }),
        Some(Matter::Homecoming) => {
            (asked_if(homecoming::is_waiting(home, None)), Topic::IsSheHome { homecoming: home.pause.homecomings })
        }
        Some(Matter::Doses) => (Claim::Hers, Topic::DosesDue(latest_doses(step))),
        _ if to == MemberId::RESIDENT => (Claim::Hers, expected_of_her(step, via, heard)),
        _ => expected_of_member(step, to, via, heard),
    }
}

/// Whose phone or chat it is.
pub(super) fn member_at(step: &Step, sender: Sender) -> Option<(MemberId, Via)> {
    let home = step.home();
    let found = home.circle.everyone().find_map(|(to, _)| Some((to, home.via(to, sender.kind, sender.address)?)));
    found.filter(|_| home.erasure.destroy_at.is_none())
}

pub(super) fn thread(step: &Step, id: HomeId, sender: Sender, words: &str) -> Option<Thread> {
    let (home, (to, via)) = (step.home(), member_at(step, sender)?);
    let (heard, pressed) = match keyboard::pressed(step, to, words) {
        _ if !sender.kind.is_a_chat() => (Heard::reply(words), None),
        Some((matter, digit)) => (Heard::key(digit), Some(matter)),
        // A chat is never told to send a digit, so there one is a word like any other.
        None => (Heard::words(words), None),
    };
    let (claim, topic) = expected(step, to, via, &heard, pressed);
    let (resident, message) = (home.circle.name(MemberId::RESIDENT).to_owned(), Message { to, topic });
    Some(Thread { home: id, resident, tag: home.tag(), claim, message, via, heard, pressed })
}

/// The one home that a message names, and its other words.
fn named(threads: &[Thread], words: &str) -> Option<(HomeId, String)> {
    let mut found =
        threads.iter().map(|one| (one.home, one.label(threads))).filter(|(_, label)| names::has_words(words, label));
    let (home, label) = found.next().filter(|_| threads.len() > 1 && found.next().is_none())?;
    let is_name = |word: &&str| word.is_empty() || names::has_words(&label, word);
    let all = words.split([' ', ',', ':']);
    // In "how is Rose", her name is part of what is asked.
    if threads[0].is_an_answer() || all.clone().next().is_some_and(|first| is_name(&first)) {
        return Some((home, all.filter(|word| !is_name(word)).collect::<Vec<_>>().join(" ")));
    }
    Some((home, words.into()))
}

/// The homes that a message which names none may be for. More than one calls for a question.
fn candidates(threads: &[Thread]) -> Vec<&Thread> {
    let hers = threads.iter().find(|thread| thread.claim == Claim::Hers);
    let asking: Vec<_> = threads.iter().filter(|thread| thread.claim == Claim::Asked).collect();
    let is_own_words =
        |hers: &&Thread| hers.heard.key.is_none() && (hers.heard.is_trouble() || hers.heard.pledge.is_none());
    if let Some(hers) = hers.filter(is_own_words) {
        return vec![hers];
    }
    if !threads.iter().all(Thread::is_an_answer) && hers.is_none() {
        return threads.iter().collect();
    }
    if asking.is_empty() {
        return Vec::from_iter(threads.iter().max_by_key(|thread| thread.claim));
    }
    // A key means one thing from a member, and another from a resident.
    asking.into_iter().chain(hers.filter(|hers| hers.heard.key.is_some())).collect()
}

fn which(step: &Step, thread: &Thread, labels: &[String]) -> Reply {
    let voice = Voice::of(step, Actor::Member(thread.message.to));
    let key = thread.heard.key.filter(|_| thread.pressed.is_none());
    let choices = labels.iter().map(|label| key.map_or(label.clone(), |key| format!("{key} {label}")));
    Reply::last(say!(voice, "answer-which-home", choices = voice.either(choices)), voice.language)
}

impl Engine {
    /// What `find` finds in each home that holds a claim.
    pub(super) async fn find_in_homes<T>(
        &self,
        claim: &str,
        find: impl Fn(&Step, HomeId) -> Option<T>,
    ) -> Result<Vec<T>, Failure> {
        let mut all = Vec::new();
        for home in self.store().claimants(claim).await? {
            match self.peek(home, |step| find(step, home)).await {
                Ok(found) => all.extend(found),
                Err(Failure::Gone) => {}
                Err(failure) => return Err(failure),
            }
        }
        Ok(all)
    }

    pub(super) async fn homes_of(&self, sender: Sender<'_>) -> anyhow::Result<Vec<HomeId>> {
        self.store().claimants(&claims::sender(&self.0.seal, sender.kind, sender.address)).await
    }

    async fn threads(&self, sender: Sender<'_>, words: &str) -> Result<Vec<Thread>, Failure> {
        let claim = claims::sender(&self.0.seal, sender.kind, sender.address);
        self.find_in_homes(&claim, |step, home| thread(step, home, sender, words)).await
    }

    pub(super) async fn sort(&self, sender: Sender<'_>, words: &str) -> Result<Sorted, Failure> {
        let unfinished = format!("text/{}", self.0.seal.name(sender.address));
        let mut threads = self.threads(sender, words).await?;
        if let Some((home, rest)) = named(&threads, words).filter(|_| !threads.iter().any(Thread::is_her_trouble)) {
            let words = if rest.is_empty() { self.get(&unfinished).await?.unwrap_or(words.into()) } else { rest };
            self.store().sweep(Sweep::Named(unfinished)).await?;
            return Ok(Sorted::For(vec![home], words));
        }
        if threads.iter().any(|thread| thread.pressed == Some(Matter::HowSheIs)) {
            threads.retain(|thread| !thread.is_hers());
            return Ok(Sorted::For(threads.iter().map(|thread| thread.home).collect(), words.into()));
        }
        // Her own keys are not a member's, nor theirs hers.
        if let Some(is_hers) =
            threads.iter().find(|one| one.pressed.is_some_and(|on| on != Matter::Drill)).map(Thread::is_hers)
        {
            threads.retain(|thread| thread.is_hers() == is_hers);
        }
        match candidates(&threads)[..] {
            [] => Ok(Sorted::FromStranger),
            [only] => Ok(Sorted::For(vec![only.home], words.into())),
            ref several => {
                self.set(place(unfinished).until(self.now() + WHICH_FOR), &words).await?;
                let labels: Vec<_> = several.iter().map(|thread| thread.label(&threads)).collect();
                Ok(Sorted::Which(self.peek(several[0].home, |step| which(step, several[0], &labels)).await?))
            }
        }
    }
}
