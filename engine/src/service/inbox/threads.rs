//! What a text or a chat's message answers. It holds no ticket, so it answers what its sender was last sent. Where
//! that could be in more than one home, they are asked which.

use serde::{Deserialize, Serialize};
use time::Duration;

use super::{
    Fetched, Reply,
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
            homecoming, outcome,
        },
    },
    language::{
        Heard, names,
        reader::{
            forms::Order,
            heard::{DO_NOT_TELL, Danger, HOME_AGAIN, SOMEONE_ELSE, TELL},
        },
    },
    present::wording::{Voice, join, say},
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
    is_alerting: bool,
    pub(super) message: Message,
    pub(super) via: Via,
    pub(super) heard: Heard,
    /// What it is about, if it is the label of a chat's key.
    pub(super) pressed: Option<Matter>,
}

/// A message's words, and when it was sent if it has waited.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Written {
    pub(super) words: String,
    pub(super) given_at: Option<Timestamp>,
}

/// Where a message belongs.
pub(super) enum Sorted {
    FromStranger,
    /// With its words, less any name that only chose the home.
    For(Vec<HomeId>, Written),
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
            _ if self.is_hers() => self.heard.order.is_some(),
            // With no alert, "she has fallen, I'm on my way" is a reason to raise one.
            _ => self.heard.pledge.is_some() && self.is_alerting,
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

/// The doses that had last fallen due at that time. Settled ones count, or a second "done" would log an older dose.
pub(super) fn latest_doses(step: &Step, at: Timestamp) -> Vec<Slot> {
    let lately = at - tickets::LIFETIME..=at;
    let recent = || step.home().medicines.doses.iter().filter(|(_, dose)| lately.contains(&dose.due_at));
    let latest = recent().map(|(_, dose)| dose.due_at).max();
    recent().filter(|(_, dose)| Some(dose.due_at) == latest).map(|(slot, _)| *slot).collect()
}

pub(super) fn is_dose_awaited(step: &Step) -> bool {
    !step.home().medicines.still_unsettled(&latest_doses(step, step.now)).is_empty()
}

/// A yes could as well be about anything else that is open.
fn decides_on_chats(step: &Step, heard: &Heard) -> bool {
    let is_alone =
        alerts::open(step.home()).is_none() && !is_dose_awaited(step) && step.home().chats.was_just_asked(step.now);
    [Some(TELL), Some(DO_NOT_TELL)].contains(&heard.key) || is_alone && heard.decision().is_some()
}

fn expected_of_her(step: &Step, via: Via, heard: &Heard, at: Timestamp) -> Topic {
    let home = step.home();
    match heard.order {
        Some(Order::Resume) => return Topic::BackDuringPause,
        Some(Order::CancelErasure) => return Topic::ErasureRequested { at },
        None => {}
    }
    if let Some(open) = &home.check_ins.open {
        return Topic::Ask { check_in: open.id, ask: open.ask };
    }
    if let Some(question) = home.chats.question().filter(|_| decides_on_chats(step, heard)) {
        return question;
    }
    let is_yes_or_no = [Some(TELL), Some(DO_NOT_TELL)].contains(&heard.key) && !via.kind.is_a_chat();
    if let Some(change) = home.channel_changes.fresh(step.now).next().filter(|_| is_yes_or_no) {
        return Topic::NewChannels { change: change.number };
    }
    // In a chat, a drill has a key of its own.
    if home.drill.awaits(via) && alerts::open(home).is_none() && !via.kind.is_a_chat() {
        return Topic::Drill { drill: home.drill.count };
    }
    Topic::DosesDue(latest_doses(step, at))
}

fn has_just_ended(alert: &Alert, member: MemberId, now: Timestamp) -> bool {
    alert.ended.is_some_and(|(how, at)| how != Ending::Reached { by: Actor::Member(member) } && now - at < JUST_ENDED)
}

fn expected_of_member(step: &Step, member: MemberId, via: Via, heard: &Heard) -> (Claim, Topic) {
    let (home, now) = (step.home(), step.now);
    let answering = |alert: &Alert| Topic::Alert { alert: alert.id, again: false };
    if let Some(alert) = outcome::last_ended(home, now).filter(|_| super::answers::outcome_of(heard).is_some()) {
        return (Claim::Asked, Topic::WhatHappened { alert: alert.id });
    }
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

fn expected(
    step: &Step,
    to: MemberId,
    via: Via,
    heard: &Heard,
    pressed: Option<Matter>,
    at: Timestamp,
) -> (Claim, Topic) {
    let home = step.home();
    let asked_if = |is_so| if is_so { Claim::Asked } else { Claim::Slight };
    match pressed {
        Some(Matter::HowSheIs) => (Claim::Slight, Topic::DailyNote),
        Some(Matter::Drill) => (asked_if(home.drill.awaits(via)), Topic::Drill { drill: home.drill.count }),
        Some(Matter::Homecoming) => {
            (asked_if(homecoming::is_waiting(home, None)), Topic::IsSheHome { homecoming: home.pause.homecomings })
        }
        Some(Matter::NewChannels) => {
            let change = home.channel_changes.fresh(step.now).next().map_or(0, |change| change.number);
            (Claim::Hers, Topic::NewChannels { change })
        }
        Some(Matter::Doses) => (Claim::Hers, Topic::DosesDue(latest_doses(step, at))),
        _ if to == MemberId::RESIDENT => (Claim::Hers, expected_of_her(step, via, heard, at)),
        _ => expected_of_member(step, to, via, heard),
    }
}

/// Whose phone or chat it is.
pub(super) fn member_at(step: &Step, sender: Sender) -> Option<(MemberId, Via)> {
    let home = step.home();
    let found = home.circle.everyone().find_map(|(to, _)| Some((to, home.via(to, sender.kind, sender.address)?)));
    found.filter(|_| home.erasure.destroy_at.is_none())
}

pub(super) fn thread(step: &Step, id: HomeId, sender: Sender, written: &Written) -> Option<Thread> {
    let words = &*written.words;
    let (home, (to, via)) = (step.home(), member_at(step, sender)?);
    let (heard, pressed) = match keyboard::pressed(step, to, words) {
        _ if !sender.kind.is_a_chat() => (Heard::reply(words), None),
        Some((matter, digit)) => (Heard::key(digit), Some(matter)),
        // A chat is never told to send a digit, so there one is a word like any other.
        None => (Heard::words(words), None),
    };
    let (claim, topic) = expected(step, to, via, &heard, pressed, written.given_at.unwrap_or(step.now));
    let (resident, message) = (home.circle.name(MemberId::RESIDENT).to_owned(), Message { to, topic });
    Some(Thread {
        home: id,
        resident,
        tag: home.tag(),
        claim,
        message,
        via,
        heard,
        pressed,
        is_alerting: alerts::open(home).is_some(),
    })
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
    if !threads.iter().any(Thread::is_an_answer) && hers.is_none() {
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
    let is_grave = thread.heard.key.is_none() && thread.heard.danger > Danger::Unnamed;
    let emergency = is_grave.then(|| say!(voice, "help-emergency", number = voice.emergency_number()));
    Reply::last(
        join([say!(voice, "answer-which-home", choices = voice.either(choices))].into_iter().chain(emergency)),
        voice.language,
    )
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

    /// The home that a message names or, for a yes or a no, that they have just named.
    async fn chosen(
        &self,
        sender: Sender<'_>,
        threads: &[Thread],
        written: &Written,
    ) -> anyhow::Result<Option<Sorted>> {
        let (unfinished, last) = (self.note_name(sender, "unfinished"), self.note_name(sender, "home"));
        let Some((home, rest)) = named(threads, &written.words) else {
            let decides = |one: &Thread| !one.is_an_answer() && (one.heard.agrees() || one.heard.decision().is_some());
            let last = if threads.iter().all(decides) { self.get(&last).await? } else { None };
            return Ok(last.map(|home| Sorted::For(vec![home], written.clone())));
        };
        let earlier = self.get(&unfinished).await?.unwrap_or(written.clone());
        self.store().sweep(Sweep::Named(unfinished)).await?;
        self.set(place(last).until(self.now() + WHICH_FOR), &home).await?;
        Ok(Some(Sorted::For(
            vec![home],
            if rest.is_empty() { earlier } else { Written { words: rest, ..written.clone() } },
        )))
    }

    fn note_name(&self, sender: Sender, what: &str) -> String {
        format!("text/{}/{what}", self.0.seal.name(sender.address))
    }

    pub(super) async fn sort(&self, sender: Sender<'_>, fetched: &Fetched) -> Result<Sorted, Failure> {
        let written = Written { words: fetched.words.trim().into(), given_at: self.given_at(fetched) };
        let claim = claims::sender(&self.0.seal, sender.kind, sender.address);
        let mut threads = self.find_in_homes(&claim, |step, home| thread(step, home, sender, &written)).await?;
        if threads.len() > 1
            && !threads.iter().any(Thread::is_her_trouble)
            && let Some(sorted) = self.chosen(sender, &threads, &written).await?
        {
            return Ok(sorted);
        }
        if threads.iter().any(|thread| thread.pressed == Some(Matter::HowSheIs)) {
            threads.retain(|thread| !thread.is_hers());
            return Ok(Sorted::For(threads.iter().map(|thread| thread.home).collect(), written));
        }
        // Her own keys are not a member's, nor theirs hers.
        let with_the_key = threads.iter().find(|one| one.pressed.is_some_and(|on| on != Matter::Drill));
        if let Some(is_hers) = with_the_key.map(Thread::is_hers) {
            threads.retain(|thread| thread.is_hers() == is_hers);
        }
        match candidates(&threads)[..] {
            [] => Ok(Sorted::FromStranger),
            [only] => Ok(Sorted::For(vec![only.home], written)),
            ref several => {
                self.set(place(self.note_name(sender, "unfinished")).until(self.now() + WHICH_FOR), &written).await?;
                let labels: Vec<_> = several.iter().map(|thread| thread.label(&threads)).collect();
                Ok(Sorted::Which(self.peek(several[0].home, |step| which(step, several[0], &labels)).await?))
            }
        }
    }
}
