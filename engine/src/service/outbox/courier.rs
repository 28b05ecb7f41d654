//! What a connector must do to carry messages.

use std::time::Duration;

use async_trait::async_trait;

use crate::{
    base::{HomeId, Timestamp},
    home::{
        message::Loudness,
        people::{audit::Sending, channel::Channel, circle::Role, ways::WayBack},
    },
    language::Language,
    present::Button,
};

/// A message in words. It is in her audit log before any courier sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Letter {
    /// The same on every attempt, so that a receiver can drop repeats.
    pub id: String,
    pub home: HomeId,
    pub at: Timestamp,
    /// The reader's name.
    pub to: String,
    pub role: Role,
    pub channel: Channel,
    pub language: Language,
    pub kind: Sending,
    pub loudness: Loudness,
    pub title: String,
    pub text: String,
    /// The answers that it invites. Empty if it invites none.
    pub buttons: Vec<Button>,
    /// With it, [`Engine::redeem`](crate::Engine::redeem) takes the reader's answer.
    pub ticket: Option<String>,
    /// A page of this server that the reader is to open, as a path with no leading slash.
    pub link: Option<String>,
    pub simulated: bool,
    #[doc(hidden)]
    pub fittings: Fittings,
    pub(crate) message: crate::home::message::Message,
}

impl Letter {
    /// Whether it may be held back, where messages are rationed.
    #[doc(hidden)]
    pub fn is_routine(&self) -> bool {
        self.message.is_routine()
    }

    #[doc(hidden)]
    pub fn is_about_doses(&self) -> bool {
        matches!(self.message.topic, crate::home::message::Topic::DosesDue(_))
    }
}

/// What only some kinds of channel need. Each is empty for the others.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Fittings {
    /// For a chat: the rows of labels to keep on show.
    pub keyboard: Vec<Vec<String>>,
    /// For a call: which key says what.
    pub keys: String,
    /// For a call whose answer is read only afterwards.
    pub closing: String,
    /// For a live call: which key puts it through to her.
    pub put_through: String,
    /// For buttons: a name for the place to which they post, which is this channel's own and cannot be guessed.
    pub secret_name: String,
}

/// What became of a letter. Causes go to the log, so they hold no address and no words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    Delivered,
    /// It was delivered, and the reader said this.
    Answered(String),
    /// The service has it. [`Courier::follow`] will be asked about this receipt.
    Pending {
        receipt: String,
    },
    /// The channel works, but nothing shows that a person got it: voicemail, say.
    Unconfirmed,
    /// Worth another try, no sooner than `after`.
    Retry {
        cause: String,
        after: Option<Duration>,
    },
    /// Never to be tried again.
    Failed {
        cause: String,
    },
}

/// Carries letters over one kind of channel. Every call ends within a minute.
#[async_trait]
pub trait Courier: Send + Sync {
    /// Checks and completes a channel before it is saved.
    ///
    /// # Errors
    /// A sentence that says what is wrong with it.
    fn admit(&self, channel: Channel) -> Result<Channel, String> {
        Ok(channel)
    }

    #[doc(hidden)]
    fn way_back(&self, _channel: &Channel) -> WayBack {
        WayBack::Open
    }

    /// The link by which a chat joins with this code, or a sentence that says why there is none.
    #[doc(hidden)]
    async fn join_link(&self, _code: &str) -> Result<String, String> {
        Err("It has no link to join by.".into())
    }

    async fn send(&self, letter: &Letter) -> Outcome;

    async fn follow(&self, _receipt: &str) -> Outcome {
        Outcome::Unconfirmed
    }
}
