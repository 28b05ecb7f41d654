//! Porchlight's rules, views and storage.
//!
//! Connectors bring [`Report`]s in and carry [`Letter`]s out. People act through an [`Access`],
//! and get a [`Disclosure`] back. The state of a home never leaves this crate.

mod access;
mod accounts;
mod backup;
mod error;
mod home;
mod ids;
mod names;
mod outbox;
mod outside;
mod replay;
mod replies;
mod runtime;
mod screen;
mod seal;
mod store;
mod time;
pub mod views;
mod when;
mod wording;
mod zone;

#[cfg(test)]
mod tests;

pub use access::{Access, Disclosure, NewHome, NewMember, NewPause, PlanList, Walk};
pub use accounts::{Bearer, Caller, Grant, Tokens};
pub use backup::Restored;
pub use error::Error;
pub use home::{
    agenda::{
        PlanKind, Repeat,
        planning::{NewPlan, WhichPlan},
    },
    audit::Sending,
    channel::{Channel, ChannelKind},
    circle::{Level, MemberSettings, Role},
    deliveries::{booking::NewDelivery, offers::NewOffer},
    hazards::Hazard,
    journal::{JournalKind, NewJournalEntry},
    links::Source,
    medicines::{logging::DoseReport, schedule::Medication},
    message::Loudness,
    pantry::{
        Category,
        stock::{NewItem, Use},
    },
    profile::{HomeSettings, Pronoun},
    sensors::{SensorKind, SensorSettings},
    signals::{Form, Observation, Report},
};
pub use ids::{HomeId, PersonId, secret};
pub use outbox::{Button, Courier, Letter, Outcome, Reply};
pub use outside::{CalendarEvent, CalendarFile, Forecast, NoForecast, Outside};
pub use replay::{Disturbance, Replay};
#[doc(hidden)]
pub use replies::Heard;
pub use replies::{Reading, classify, is_plain_call_for_help};
pub use runtime::{Engine, Examination, Health, Intake, NewSensor};
pub use screen::Screen;
pub use store::{FolderInUse, Storage, private_folder};
pub use time::{Clock, Timestamp, WallTime};
pub use wording::Language;
pub use zone::Zone;
