//! The kinds of sensor, and what each is good for.

use dayrhythm::Room;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::observation::Observation;

/// What a device is. A `hub` senses nothing, but the others go dark with it. An `appliance` is worked only by hand,
/// and a `plug` may not be. `unassigned` is on or off, and counts for nothing until a person says what it is.
/// `her_tracker` is a phone or fob that she always carries. `unknown` has yet to show what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SensorKind {
    Motion,
    Contact,
    Doorbell,
    Hub,
    Unknown,
    BedMat,
    ChairMat,
    Radar,
    Appliance,
    Plug,
    Unassigned,
    Button,
    HelpButton,
    Alarm,
    Fall,
    Thermometer,
    Tracker,
    HerTracker,
    Battery,
    Lamp,
    Chime,
    NotUnderstood,
}

/// What a kind is good for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It shows her in its room.
    ShowsHer,
    /// It needs no room, and people hear if it fails.
    Guards,
    /// It is listed, and nothing rests on it.
    Aside,
    /// It can draw her attention to a question.
    Cues,
}

impl SensorKind {
    #[rustfmt::skip]
    pub(crate) const fn purpose(self) -> Purpose {
        use SensorKind::*;
        match self {
            Motion | Contact | BedMat | ChairMat | Radar | Appliance               => Purpose::ShowsHer,
            HelpButton | Alarm | Fall | Thermometer | HerTracker | Battery         => Purpose::Guards,
            Doorbell | Hub | Unknown | Plug | Unassigned | Button | Tracker        => Purpose::Aside,
            NotUnderstood                                                          => Purpose::Aside,
            Lamp | Chime                                                           => Purpose::Cues,
        }
    }

    /// What a sensor of this kind observes when it is on, or open, and when it is not.
    #[doc(hidden)]
    pub const fn observation(self, is_on: bool) -> Option<Observation> {
        use Observation::*;
        let (on, off) = match self {
            Self::Motion => (Motion, Still),
            Self::Contact => (Opened, Closed),
            Self::BedMat => (InBed, OutOfBed),
            Self::ChairMat => (Seated, Stood),
            Self::Radar | Self::Unassigned => (Present, Absent),
            Self::Appliance | Self::Plug => (Used, Idle),
            Self::Tracker | Self::HerTracker => (Arrived, Left),
            Self::HelpButton => (Pressed, Idle),
            _ => return None,
        };
        Some(if is_on { on } else { off })
    }

    /// What a person may say that a device of this kind really is.
    pub(crate) fn choices(self) -> &'static [Self] {
        use SensorKind::*;
        match self {
            Motion | Contact | BedMat | ChairMat | Radar | Unassigned => {
                &[Motion, Contact, BedMat, ChairMat, Radar, Appliance, HelpButton, HerTracker, Unassigned]
            }
            Plug | Appliance => &[Appliance, Plug],
            Button => &[HelpButton, Button],
            Tracker | HerTracker => &[HerTracker, Tracker],
            _ => &[],
        }
    }

    /// Whether it is only listed, in case someone has a use for it.
    pub(crate) fn is_spare(self) -> bool {
        matches!(self.purpose(), Purpose::Aside | Purpose::Cues)
            && !matches!(self, Self::Doorbell | Self::Hub | Self::Unknown)
    }

    /// Whether news that a sensor is of kind `found` says more than this does.
    pub(super) fn gives_way_to(self, found: Self) -> bool {
        self == Self::Unknown || self == Self::NotUnderstood && found != Self::Unknown
    }

    pub(crate) fn is_mat(self) -> bool {
        matches!(self, Self::BedMat | Self::ChairMat)
    }

    /// Whether it sees someone who is anywhere in its room.
    pub(crate) fn watches_a_room(self) -> bool {
        matches!(self, Self::Motion | Self::Radar)
    }

    /// Where it is taken to be until someone says.
    pub(super) fn usual_room(self) -> Option<Room> {
        match self {
            Self::BedMat => Some(Room::Bedroom),
            Self::ChairMat => Some(Room::Living),
            Self::Appliance => Some(Room::Kitchen),
            _ => None,
        }
    }
}
