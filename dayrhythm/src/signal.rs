//! What sensors report, and how much of the home they see.

use std::{error::Error, fmt};

use crate::{Instant, Mat, Rest, Zone};

/// A name that belongs to no value of the type being read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    pub(crate) given: String,
    pub(crate) known: &'static [&'static str],
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not one of {}", self.given, self.known.join(", "))
    }
}

impl Error for UnknownName {}

/// Declares an enum whose values have stable names, for settings and storage.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident { $($(#[$doc:meta])* $value:ident = $name:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $type { $($(#[$doc])* $value,)* }

        impl $type {
            /// Every value, in order.
            pub const ALL: &[Self] = &[$(Self::$value),*];

            /// The stable name, which `Display` writes and `FromStr` reads.
            pub fn name(self) -> &'static str {
                match self { $(Self::$value => $name,)* }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::UnknownName;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok(Self::$value),)*
                    _ => Err($crate::UnknownName { given: name.into(), known: &[$($name),*] }),
                }
            }
        }
    };
}
pub(crate) use named;

named! {
    /// Where a sensor is.
    Room {
        /// Where she sleeps.
        Bedroom = "bedroom",
        /// A bathroom or toilet.
        Bathroom = "bathroom",
        /// The kitchen, its fridge and its cupboards.
        Kitchen = "kitchen",
        /// The living room.
        Living = "living",
        /// The dining room.
        Dining = "dining",
        /// A hall, landing or staircase.
        Hall = "hall",
        /// A study or workroom.
        Office = "office",
        /// The door by which she goes out.
        FrontDoor = "front_door",
        /// A door to a garden, yard or balcony.
        BackDoor = "back_door",
        /// Anywhere else indoors.
        Other = "other",
    }
}

impl Room {
    /// Whether this is a door to the outside.
    pub fn is_outside_door(self) -> bool {
        matches!(self, Self::FrontDoor | Self::BackDoor)
    }

    /// Whether being here means that she is up and about. A day in bed still has trips along the
    /// hall to the bathroom.
    pub fn is_daytime(self) -> bool {
        !matches!(self, Self::Bedroom | Self::Bathroom | Self::Hall)
    }
}

named! {
    /// What a sensor saw.
    SignalKind {
        /// Movement.
        Motion = "motion",
        /// A door or cupboard opened.
        Open = "open",
        /// A door or cupboard closed.
        Close = "close",
    }
}

/// One sign of her activity. Signals sort by time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Signal {
    /// When it happened.
    pub at: Instant,
    /// Where.
    pub room: Room,
    /// What.
    pub kind: SignalKind,
}

impl Signal {
    /// Movement in a room.
    pub fn motion(at: Instant, room: Room) -> Self {
        Self { at, room, kind: SignalKind::Motion }
    }
}

/// What can show that she is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sight {
    /// Motion sensors, with or without contacts.
    #[default]
    Motion,
    /// Contacts alone, some of them indoors.
    Contacts,
    /// Too little to expect a sign between her evening and her morning: outside doors alone, or
    /// contacts in a home where pets trip the motion sensors.
    Sparse,
}

/// Recent signals, and what is known about the sensors that sent them.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct View<'a> {
    /// In order of time, from [`View::CONTEXT_HOURS`] before the day in question, with at least
    /// the last signal before that day.
    pub signals: &'a [Signal],
    /// The home's time zone.
    pub zone: &'a dyn Zone,
    /// What the working sensors are.
    pub sight: Sight,
    /// Rooms whose sensor is out of order. Markers that need one are suspended.
    pub unseen: &'a [Room],
    /// Since when the home has been watched without a break. An earlier silence proves nothing.
    pub watched_since: Instant,
    /// Her rests on mats, in order. Getting on and off is among the signals, as movement.
    pub rests: &'a [Rest],
    /// The mats that can be relied on.
    pub mats: &'a [Mat],
    /// Her way back from the bathroom to bed is seen, even if the bedroom is otherwise unseen.
    pub sees_return_to_bed: bool,
}

impl<'a> View<'a> {
    /// How far before the start of a day its markers and limits look.
    pub const CONTEXT_HOURS: i32 = 10;

    /// A home with motion sensors, all of them working all along.
    pub fn new(signals: &'a [Signal], zone: &'a dyn Zone) -> Self {
        Self {
            signals,
            zone,
            sight: Sight::Motion,
            unseen: &[],
            watched_since: Instant(i64::MIN),
            rests: &[],
            mats: &[],
            sees_return_to_bed: false,
        }
    }

    /// The signals from `start` until before `end`.
    pub(crate) fn between(&self, start: Instant, end: Instant) -> &'a [Signal] {
        let until = &self.signals[..self.signals.partition_point(|s| s.at < end)];
        &until[until.partition_point(|s| s.at < start)..]
    }

    /// The rest that she is in after the last signal, if any.
    pub fn rest(&self) -> Option<Rest> {
        let last = self.signals.last()?;
        self.rests.last().copied().filter(|rest| rest.end.is_none_or(|end| end > last.at))
    }

    /// How much of the time from `start` to `end` she spent on a mat.
    pub(crate) fn minutes_resting(&self, start: Instant, end: Instant) -> i32 {
        let begun = &self.rests[..self.rests.partition_point(|rest| rest.start < end)];
        let overlaps = begun.iter().rev().map(|rest| rest.end.unwrap_or(end).min(end).0 - rest.start.max(start).0);
        (overlaps.take_while(|&seconds| seconds > 0).sum::<i64>() / 60) as i32
    }

    /// The view as it was just after the signal at `index`.
    pub(crate) fn after(&self, index: usize) -> Self {
        let rests = &self.rests[..self.rests.partition_point(|rest| rest.start <= self.signals[index].at)];
        Self { signals: &self.signals[..=index], rests, ..*self }
    }
}
