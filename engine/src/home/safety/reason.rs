//! Why she is asked, or family is alerted. Stored as data, and worded for each reader.

use dayrhythm::{Deviation, Marker, Room, Rule, Seen};
use serde::{Deserialize, Serialize};
use serde_with::{As, DisplayFromStr};

use super::{climate::Spell, hazards::Hazard, stays::Spot};
use crate::{
    base::Timestamp,
    home::{people::rights::Actor, sensing::sensors::SensorId},
};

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
    /// She said that she would be back by then.
    NotBack {
        by: Timestamp,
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
    /// The front door was the last sign of her, but she does not seem to have left.
    StayedIn,
    LongStay {
        spot: Spot,
        since: Timestamp,
    },
    /// She left her bed in the night, and has moved in this room alone.
    UpAtNight {
        since: Timestamp,
        #[serde(with = "As::<DisplayFromStr>")]
        room: Room,
    },
    Hazard {
        hazard: Hazard,
        sensor: SensorId,
        at: Timestamp,
    },
    StillSounding,
    Climate(Spell),
    /// It has not ended the alert.
    SaidFine,
}

impl Reason {
    /// The times that it speaks of.
    pub(super) fn times(&mut self) -> Vec<&mut Timestamp> {
        match self {
            Self::Silence(Silence {
                since,
                mat: Some(ByMat::On { since: other, .. } | ByMat::OutOfBed { since: other }),
                ..
            }) => vec![since, other],
            Self::Silence(Silence { since: time, .. })
            | Self::NeverSeen { since: time }
            | Self::NotUp { since: time }
            | Self::Unwatched { until: time }
            | Self::Visited { until: time }
            | Self::NotBack { by: time }
            | Self::StirredOnly { at: time }
            | Self::Unwell { at: time }
            | Self::LongStay { since: time, .. }
            | Self::UpAtNight { since: time, .. }
            | Self::Hazard { at: time, .. }
            | Self::Climate(Spell { since: time, .. }) => vec![time],
            _ => Vec::new(),
        }
    }

    pub(super) fn is_out_of_bed(&self) -> bool {
        matches!(self, Self::UpAtNight { .. } | Self::Silence(Silence { mat: Some(ByMat::OutOfBed { .. }), .. }))
    }

    pub(crate) fn hazard(&self) -> Option<Hazard> {
        if let Self::Hazard { hazard, .. } = self { Some(*hazard) } else { None }
    }

    /// Whether the newer of the two replaces the older. Smoke does not replace a fall.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.hazard() == other.hazard()
    }
}

/// What her mats say of a silence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ByMat {
    On { spot: Spot, since: Timestamp },
    Off,
    OutOfBed { since: Timestamp },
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mat: Option<ByMat>,
}

impl Silence {
    /// When it has gone on for too long.
    pub(crate) fn due(self) -> Timestamp {
        self.since + time::Duration::minutes(self.minutes.into())
    }

    /// The night rules are about the minutes after a signal.
    pub(super) fn is_by_night_rule(self) -> bool {
        matches!(self.rule, Rule::NightDoor | Rule::NightBathroom) || matches!(self.mat, Some(ByMat::OutOfBed { .. }))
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
