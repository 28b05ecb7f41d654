//! A short message from her circle to her kitchen screen, which she can answer with a tap.

use serde::{Deserialize, Serialize};
use time::Duration;

use crate::{
    base::{Refusal, Timestamp, refusal},
    home::{
        Home, Step,
        message::Topic,
        people::{
            audit::Action,
            channel::{Channel, ChannelId, ChannelKind},
            circle::MemberId,
            rights::{Actor, Right},
        },
    },
    language::advice::harmless,
};

const LONGEST: usize = 280;
const MOST_A_DAY: usize = 20;
/// It may wait out a night before it is shown.
const KEPT_FOR: Duration = Duration::days(2);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Sent { from: MemberId, text: String },
    Answered { number: u32 },
}

#[derive(Clone, Debug)]
pub(crate) struct Hello {
    number: u32,
    at: Timestamp,
    pub(crate) from: MemberId,
    pub(crate) text: String,
}

/// Those that she has yet to answer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hellos {
    count: u32,
    waiting: Vec<Hello>,
}

impl Hellos {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        match event.clone() {
            Event::Sent { from, text } => {
                self.count += 1;
                self.waiting.retain(|hello| at - hello.at < KEPT_FOR);
                self.waiting.push(Hello { number: self.count, at, from, text });
            }
            Event::Answered { number } => self.waiting.retain(|hello| hello.number != number),
        }
    }
}

impl Home {
    /// One that is still to be shown.
    pub(crate) fn hello(&self, number: u32) -> Option<&Hello> {
        let is_welcome = |hello: &&Hello| self.profile.switches.hellos && self.circle.get(hello.from).is_some();
        self.hellos.waiting.iter().find(|hello| hello.number == number).filter(is_welcome)
    }

    pub(crate) fn screens(&self) -> Vec<(ChannelId, &Channel)> {
        let is_a_screen = |kind| matches!(kind, ChannelKind::Screen | ChannelKind::Simulated);
        self.circle.channels(MemberId::RESIDENT).filter(|(_, channel)| is_a_screen(channel.kind)).collect()
    }

    /// Not while she would be asleep.
    pub(crate) fn time_for_hello(&self, now: Timestamp) -> Timestamp {
        self.outside_quiet_hours(MemberId::RESIDENT, self.zone().outside(Some(self.profile.night()), now))
    }
}

/// Gives when it will be shown.
pub(crate) fn send(step: &mut Step, actor: Actor, words: &str) -> Result<Timestamp, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let from = actor.member().filter(|_| actor != Actor::RESIDENT).ok_or(refusal("refuse-hello-own"))?;
    let text = harmless(words, LONGEST)?;
    if !home.profile.switches.hellos {
        return Err(refusal("refuse-hellos-off"));
    }
    if home.screens().is_empty() || home.pause.is_open_ended() {
        return Err(refusal("refuse-no-screen-for-hello"));
    }
    let today = || home.hellos.waiting.iter().filter(|hello| step.now - hello.at < Duration::DAY);
    let (shown_at, is_repeat) =
        (home.time_for_hello(step.now), today().any(|old| (old.from, &old.text) == (from, &text)));
    if is_repeat {
        return Ok(shown_at);
    }
    if today().count() >= MOST_A_DAY {
        return Err(refusal("refuse-too-many").with("most", MOST_A_DAY));
    }
    step.record(Event::Sent { from, text });
    step.audit(actor, Action::SaidHello);
    step.tell(MemberId::RESIDENT, Topic::Hello { number: step.home().hellos.count });
    Ok(shown_at)
}

/// Gives whom she has answered, unless she has already.
pub(crate) fn answer(step: &mut Step, number: u32, wants_a_call: bool) -> Option<MemberId> {
    let from = step.home().hello(number)?.from;
    step.record(Event::Answered { number });
    step.tell(from, if wants_a_call { Topic::CallWanted } else { Topic::Thanked });
    Some(from)
}
