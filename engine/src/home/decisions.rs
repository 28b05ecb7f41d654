//! The events that a return to a backup must not undo.

use super::{Event, daily::medicines, people::contact, safety::check_in, sensing::uptime};
use crate::base::Timestamp;

impl Event {
    /// Whether losing it could let someone see or do more, bring back a stopped medicine or an ended alert, or
    /// give one id to two things. No such event may rest on one of the others.
    pub(crate) fn is_a_decision(&self, at: Timestamp) -> bool {
        use medicines::Event::{Saved, Scheduled, Stopped, Withdrawn, Written};
        match self {
            Self::Profile(_)
            | Self::Circle(_)
            | Self::Invite(_)
            | Self::Chat(_)
            | Self::Screen(_)
            | Self::Manager(_)
            | Self::Erasure(_) => true,
            Self::Link(_) | Self::Sensor(_) | Self::Plan(_) => true,
            Self::Pause(_) | Self::BackBy(_) | Self::Whereabouts(_) | Self::Alert(_) | Self::Hazard(_) => true,
            Self::CheckIn(event) => *event != check_in::Event::SignOfLife,
            Self::Reach(event) => {
                matches!(event, contact::Event::Paired { .. } | contact::Event::Owned { .. } | contact::Event::Listed)
            }
            // A dose that is written before its time has been taken early.
            &Self::Medicine(Written { due_at, .. }) => due_at > at,
            Self::Medicine(event) => {
                matches!(event, Scheduled { .. } | Saved { .. } | Stopped { .. } | Withdrawn { .. })
            }
            Self::Uptime(event) => !matches!(event, uptime::Event::Outage(_)),
            Self::Signal(_)
            | Self::Day(_)
            | Self::Cover(_)
            | Self::Climate(_)
            | Self::SensorTest(_)
            | Self::LongView(_) => false,
            Self::Journal(_) | Self::Pantry(_) | Self::Delivery(_) | Self::Drill(_) | Self::Hello(_) => false,
        }
    }
}
