//! Why she is asked, or family is alerted. Stored as data, and worded for each reader.

use dayrhythm::{Deviation, Limit, Marker, Room, Rule, Seen};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use crate::{base::Timestamp, home::people::rights::Actor};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    Silence(Silence),
    /// No signal at all since the watch began.
    NeverSeen {
        since: Timestamp,
    },
    /// Part of the silence was not watched.
    Unwatched {
        until: Timestamp,
    },
    /// The movement during a visit was not counted.
    Visited {
        until: Timestamp,
    },
    /// A room that she may be in has no working sensor.
    PartlyUnseen,
    /// She has not been seen up, and a dose has gone unlogged.
    NotUp {
        since: Timestamp,
    },
    DosesNotLogged(Vec<crate::home::daily::medicines::Slot>),
    KeptToBed,
    Marker(Departure),
    /// Movement, but only where she was last seen: she may be on the floor.
    StirredOnly {
        at: Timestamp,
    },
    Unwell {
        at: Timestamp,
    },
    Help {
        fell: bool,
        words: Option<String>,
        /// She had asked already, in this same alert.
        #[serde(default)]
        again: bool,
    },
    /// Unasked, she said something that may or may not have been a call for help.
    SoundedWrong,
    RaisedBy(Actor),
    NoAnswer {
        asks: u8,
    },
    NotUnderstood,
    NotReached,
}

impl Reason {
    /// The time that it speaks of, if any.
    pub(super) fn time(&mut self) -> Option<&mut Timestamp> {
        match self {
            Self::Silence(Silence { since: time, .. })
            | Self::NeverSeen { since: time }
            | Self::NotUp { since: time }
            | Self::Unwatched { until: time }
            | Self::Visited { until: time }
            | Self::StirredOnly { at: time }
            | Self::Unwell { at: time } => Some(time),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Silence {
    pub(crate) since: Timestamp,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) room: Room,
    /// The limit that it outlasted.
    pub(crate) minutes: i32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) rule: Rule,
}

impl From<Limit> for Silence {
    fn from(limit: Limit) -> Self {
        Self { since: Timestamp::of(limit.since), room: limit.room, minutes: limit.minutes, rule: limit.rule }
    }
}

/// A marker outside its usual range. Numbers are in the marker's unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Departure {
    #[serde(with = "As::<DisplayFromStr>")]
    pub(crate) marker: Marker,
    pub(crate) seen: i32,
    /// The marker has not happened, and `seen` is the time now.
    pub(crate) not_yet: bool,
    pub(crate) median: i32,
    pub(crate) spread: i32,
}

impl From<Deviation> for Departure {
    fn from(deviation: Deviation) -> Self {
        let (seen, not_yet) = match deviation.seen {
            Seen::Value(value) => (value, false),
            Seen::NotBy(time) => (time.0, true),
        };
        let (median, spread) = (deviation.usual.median.round() as i32, deviation.usual.spread.round() as i32);
        Self { marker: deviation.marker, seen, not_yet, median, spread }
    }
}
