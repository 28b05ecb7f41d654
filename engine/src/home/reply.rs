//! What is said back to someone who is no longer on the line or the page. It goes as a letter, by the channel that
//! they used.
//!
//! Unlike any other message it is stored in words, since it tells what their answer did at that moment. So it is
//! dropped if they come to see less, and soon lapses.

use serde::{Deserialize, Serialize};

use super::{
    Home, Step,
    message::{Loudness, Message, Topic},
    people::{
        channel::{ChannelId, Via},
        circle::MemberId,
    },
};
use crate::base::Timestamp;

/// What is said back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Said {
    pub(crate) text: String,
    /// What the next answer would be to, if one is invited.
    pub(crate) asks: Option<Message>,
    /// The words give `asks` whole, as its own letter would.
    pub(crate) is_whole: bool,
    /// What was answered is over.
    #[serde(skip)]
    pub(crate) is_late: bool,
    /// It warns her of something that goes on, whatever she said.
    #[serde(skip)]
    pub(crate) is_warning: bool,
}

impl Said {
    pub(crate) fn last(text: String) -> Self {
        Self { text, asks: None, is_whole: false, is_late: false, is_warning: false }
    }

    pub(crate) fn asking(text: String, message: Message) -> Self {
        Self { asks: Some(message), ..Self::last(text) }
    }

    /// The message that it stands in for.
    pub(crate) fn gives(&self) -> Option<&Message> {
        self.asks.as_ref().filter(|_| self.is_whole)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Owed {
    pub(crate) said: Said,
    pub(super) channel: ChannelId,
    pub(super) loudness: Loudness,
    narrowings: u32,
}

impl Owed {
    pub(super) fn is_current(&self, home: &Home, to: MemberId, now: Timestamp) -> bool {
        self.narrowings == home.circle.narrowings(to)
            && self.said.gives().is_none_or(|given| given.is_current(home, now))
    }
}

pub(crate) fn owe(step: &mut Step, to: MemberId, via: Via, said: Said) {
    let (home, Some(channel)) = (step.home(), via.channel) else { return };
    let loudness = match said.gives() {
        Some(given) => given.loudness(home, step.now),
        None if home.is_quiet_for(to, step.now) && !via.kind.is_loud() => Loudness::Silent,
        None => Loudness::Normal,
    };
    let owed = Owed { said, channel, loudness, narrowings: home.circle.narrowings(to) };
    step.tell(to, Topic::Reply(Box::new(owed)));
}
