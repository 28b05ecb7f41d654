//! Who may do what.

use serde::{Deserialize, Serialize};

use super::circle::{Level, MemberId, Role};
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
    /// Sharing, her quiet hours, the audit log, export and erasure.
    Privacy,
    /// The circle and the home's settings.
    Manage,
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
}

impl Home {
    pub(crate) fn allow(&self, actor: Actor, right: Right) -> Result<(), Refusal> {
        let Actor::Member(id) = actor else {
            // Nobody may say for her that she is fine.
            return if right == Right::Answer { Err(refusal("refuse-resident-only")) } else { Ok(()) };
        };
        let member = self.circle.get(id).ok_or(refusal("refuse-no-home"))?;
        let steward = member.role == Role::Family && !self.circle.is_handed_over();
        let (allowed, otherwise) = match (member.role, right) {
            (Role::Resident, Right::Acknowledge) => (false, "refuse-members-only"),
            (Role::Resident, _) | (_, Right::Acknowledge) => (true, ""),
            _ if self.erasure.has_stopped_care() => (false, "refuse-sharing-stopped"),
            (_, Right::Look) => (true, ""),
            (_, Right::LookAtTimes) => (member.level >= Level::Rhythm, "refuse-level"),
            (_, Right::Medicines | Right::EditMedicines) if !member.medicines => (false, "refuse-medicines"),
            (_, Right::Medicines) => (true, ""),
            (_, Right::Answer | Right::Privacy) => (false, "refuse-resident-only"),
            (_, Right::Manage) => (steward, "refuse-resident-only"),
            (_, Right::GiveKey) => (steward && self.circle.founder() == Some(id), "refuse-founder-only"),
            (role, Right::PlaceSensors) => {
                (steward || role == Role::Family && member.level == Level::Rooms, "refuse-resident-only")
            }
            (role, Right::Arrange | Right::EditMedicines) => (role == Role::Family, "refuse-family-only"),
        };
        if allowed { Ok(()) } else { Err(refusal(otherwise)) }
    }
}
