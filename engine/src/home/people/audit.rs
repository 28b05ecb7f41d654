//! What her audit log records.

use serde::{Deserialize, Serialize};

use super::{
    channel::ChannelKind,
    circle::{Level, MemberId},
    rights::Actor,
};
use crate::base::Timestamp;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// Who saw, changed or was sent something.
    pub(crate) who: Actor,
    pub(crate) action: Action,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Saw {
        subject: Subject,
        level: Level,
    },
    /// A page was left open, and kept up to date for up to an hour.
    Followed(Followed),
    /// The very words, since she may want to know what was said about her.
    Sent {
        what: Sending,
        channel: ChannelKind,
        text: String,
    },
    SentOut(Service),
    Changed(Setting),
    Added {
        member: MemberId,
        level: Level,
    },
    Removed {
        member: MemberId,
    },
    Invited {
        member: MemberId,
    },
    Joined,
    OfferedNewSignIn {
        member: MemberId,
    },
    SignInReplaced,
    ChosePassword,
    GaveToken {
        member: MemberId,
    },
    Shared {
        member: MemberId,
        level: Level,
        medicines: bool,
    },
    Paused {
        until: Timestamp,
    },
    Resumed,
    Answered,
    RaisedAlert,
    Acknowledged,
    MarkedReached,
    StartedDrill,
    TestedSensor,
    DecidedOnChats {
        is_allowed: bool,
    },
    WasPutThrough,
    DecidedOnListening {
        is_allowed: bool,
    },
    /// The same yes, on the Talk page. It lasts while that page is open.
    LetTalkListen,
    SteppedOut {
        back_by: Timestamp,
    },
    HadGuests {
        until: Option<Timestamp>,
    },
    MovedHouse,
    NamedManager {
        member: MemberId,
        is_manager: bool,
    },
    SharedCard {
        member: MemberId,
        is_shared: bool,
    },
    SaidWhatHappened,
    SaidHello,
    /// It stands for every look at their board of homes until then.
    KeptOnBoard {
        until: Timestamp,
    },
    AskedForErasure,
    CancelledErasure,
}

/// A page that follows along.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Followed {
    Today,
    Alerts,
    Rhythm,
    Drill,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Status,
    Sleep,
    Rhythm,
    Alerts,
    Sensors,
    WalkTest,
    Circle,
    Settings,
    Sharing,
    AuditLog,
    Medicines,
    Week,
    Day,
    Appointments,
    Reminders,
    Journal,
    Visitors,
    Pantry,
    ShoppingList,
    Deliveries,
    Report,
    Card,
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Home,
    Sensors,
    History,
    Ladder,
    Medicines,
    Doses,
    Appointments,
    Reminders,
    Feed,
    Journal,
    Pantry,
    ShoppingList,
    Deliveries,
    Card,
    Member(MemberId),
    Rota(MemberId),
    Channels(MemberId),
    QuietHours(MemberId),
}

/// Something outside the circle that is given a little of her data.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Service {
    CalendarFeed,
    Weather,
    LanguageModel,
}

/// What kind of message was sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sending {
    CheckIn,
    Alert,
    FollowUp,
    Notice,
    Reminder,
    /// What is said back to an answer, or to words.
    Reply,
}
