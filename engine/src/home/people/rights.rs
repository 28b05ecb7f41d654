//! Who may do what: one table.

use serde::{Deserialize, Serialize};

use super::circle::{Level, Member, MemberId, Role};
use crate::{
    base::{Refusal, refusal},
    home::Home,
};

/// Who is acting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Actor {
    Member(MemberId),
    /// Only ever a reader, of a request for a delivery.
    Shop(crate::home::daily::deliveries::ShopId),
    /// Whoever runs the server, from its command line.
    Operator,
    /// The rules themselves.
    Porchlight,
}

impl Actor {
    pub(crate) const RESIDENT: Self = Self::Member(MemberId::RESIDENT);

    pub(crate) fn member(self) -> Option<MemberId> {
        match self {
            Self::Member(id) => Some(id),
            Self::Shop(_) | Self::Operator | Self::Porchlight => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Right {
    /// Status and alerts at the reader's level, the pantry, and their part in her day.
    Look,
    /// Sleep and rhythm.
    LookAtTimes,
    /// Check-ins.
    Answer,
    /// Sharing, naming a manager, her quiet hours, the audit log, export and erasure.
    Privacy,
    /// The circle and the home's settings.
    Manage,
    /// Giving out the code with which someone signs in as her.
    HandOver,
    /// Making someone a keyholder, who then gets the entry note.
    GiveKey,
    /// Naming and placing sensors, which shows the rooms.
    PlaceSensors,
    /// Seeing and logging doses.
    Medicines,
    EditMedicines,
    /// Pausing, drills, calendars and other people's delivery times.
    Arrange,
    Acknowledge,
    /// Her emergency card.
    Card,
}

/// The table's columns, in order.
#[derive(Clone, Copy)]
enum Rank {
    Her,
    /// Family, until she has signed in.
    Steward,
    Manager,
    Family,
    Helper,
}

#[derive(Clone, Copy)]
enum Cell {
    Yes,
    No,
    /// If she shares that with them.
    Times,
    Rooms,
    Doses,
    Chosen,
    /// If they set the home up.
    Founder,
}

/// A right's row, and the sentence that refuses it.
#[rustfmt::skip]
const fn table(right: Right) -> ([Cell; 5], &'static str) {
    use {Cell::*, Right::*};
    match right {
        //                 Her  Steward  Manager Family  Helper
        Look          => ([Yes, Yes,     Yes,    Yes,    Yes],    "refuse-no-home"),
        LookAtTimes   => ([Yes, Times,   Times,  Times,  Times],  "refuse-level"),
        Medicines     => ([Yes, Doses,   Doses,  Doses,  Doses],  "refuse-medicines"),
        EditMedicines => ([Yes, Doses,   Doses,  Doses,  No],     "refuse-family-only"),
        Card          => ([Yes, Chosen,  Chosen, Chosen, Chosen], "refuse-card"),
        Acknowledge   => ([No,  Yes,     Yes,    Yes,    Yes],    "refuse-members-only"),
        Arrange       => ([Yes, Yes,     Yes,    Yes,    No],     "refuse-family-only"),
        PlaceSensors  => ([Yes, Yes,     Yes,    Rooms,  No],     "refuse-resident-only"),
        Manage        => ([Yes, Yes,     Yes,    No,     No],     "refuse-resident-only"),
        HandOver      => ([Yes, Yes,     No,     No,     No],     "refuse-resident-only"),
        GiveKey       => ([Yes, Founder, No,     No,     No],     "refuse-founder-only"),
        Privacy       => ([Yes, No,      No,     No,     No],     "refuse-resident-only"),
        Answer        => ([Yes, No,      No,     No,     No],     "refuse-resident-only"),
    }
}

impl Home {
    fn rank(&self, member: &Member) -> Rank {
        match member.role {
            Role::Resident => Rank::Her,
            Role::Family if !self.circle.is_handed_over() => Rank::Steward,
            _ if member.manager && self.circle.is_handed_over() => Rank::Manager,
            Role::Family => Rank::Family,
            Role::Helper => Rank::Helper,
        }
    }

    pub(crate) fn allow(&self, actor: Actor, right: Right) -> Result<(), Refusal> {
        let Actor::Member(id) = actor else {
            // Nobody may say for her that she is fine.
            return if right == Right::Answer { Err(refusal("refuse-resident-only")) } else { Ok(()) };
        };
        let member = self.circle.get(id).ok_or(refusal("refuse-no-home"))?;
        if self.erasure.has_stopped_care() && member.role != Role::Resident && right != Right::Acknowledge {
            return Err(refusal("refuse-sharing-stopped"));
        }
        if right == Right::EditMedicines {
            self.allow(actor, Right::Medicines)?;
        }
        let (row, otherwise) = table(right);
        let is_allowed = match row[self.rank(member) as usize] {
            Cell::Yes => true,
            Cell::No => false,
            Cell::Times => member.level >= Level::Rhythm,
            Cell::Rooms => member.level == Level::Rooms,
            Cell::Doses => member.medicines,
            Cell::Chosen => member.sees_card(),
            Cell::Founder => self.circle.founder() == Some(id),
        };
        if is_allowed { Ok(()) } else { Err(refusal(otherwise)) }
    }
}
