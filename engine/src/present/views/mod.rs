//! What people can learn about a home. Each view is built for one reader, and leaves out whatever
//! their level does not allow. Times are RFC 3339 with the home's offset.
//!
//! A member's view rests on the sensors and on alerts alone, never on what she was asked, or said
//! in private.

mod abilities;
pub(crate) mod alerts;
pub(crate) mod audit;
pub(crate) mod board;
pub(crate) mod card;
pub(crate) mod day;
pub(crate) mod doses;
pub(crate) mod hints;
pub(crate) mod household;
pub(crate) mod medicines;
pub(crate) mod missing;
pub(crate) mod overview;
pub(crate) mod pantry;
pub(crate) mod people;
pub(crate) mod report;
pub(crate) mod rhythm;
pub(crate) mod sensors;
pub(crate) mod sharing;
pub(crate) mod sleep;
pub(crate) mod standing;
pub(crate) mod status;
pub(crate) mod supplies;
pub(crate) mod two_way;
pub(crate) mod weather;

pub use alerts::{Acknowledged, Alert, AlertKind, AlertState, Alerts, Answer, CheckIn, Contact};
pub use audit::{AuditEntry, AuditLog};
pub use board::{Board, Prompt};
pub use card::EmergencyCard;
pub use day::{Appointments, Briefing, Calendar, Feed, Plan, Planned, Reminders};
pub use doses::{Dose, DoseCounts, DoseDay, DoseKind, DoseLogged, DoseState, Week};
pub use household::{
    ChannelDetail, Channels, Circle, Drill, DrillTest, HomeName, Invitation, Member, SensitivityTrial, Settings,
};
pub use medicines::{Medications, Medicine, PastMedicine, Proposal};
pub use overview::{HomeLine, OpenAlert, Overview};
pub use pantry::{Batch, Item, Listed, Meal, Meals, Pantry, ShoppingList, Used};
pub use people::{Helper, Helpers, Journal, JournalEntry, Visitors};
pub use report::{CareReport, Dated, Stretch};
pub use rhythm::{Day, Marker, Rhythm};
use schemars::JsonSchema;
pub use sensors::{Sensor, SensorUse, Sensors};
use serde::Serialize;
pub use sharing::{Erasure, Paused, Shared, Sharing};
pub use sleep::Sleep;
pub use standing::{May, Standing};
pub use status::{State, Status};
pub use supplies::{Delivery, DeliveryBooked, Offer, Slot, Slots};
pub use two_way::TwoWay;
pub use weather::{Verdict, Weather};
#[doc(hidden)]
pub use {hints::Hints, missing::Missing, sensors::LinkLine};

pub use crate::home::people::{drill::Arrival, ways::WayBack};

/// A change that has nothing to show beyond its summary.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Done {}

/// One answer to a summary's question. It is given by making the same call with one more argument.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Choice {
    pub words: String,
    /// That argument, with its value.
    pub with: serde_json::Map<String, serde_json::Value>,
}

impl Choice {
    fn new(words: String, argument: &str, value: impl Serialize) -> Self {
        Self { words, with: [(argument.to_owned(), serde_json::json!(value))].into_iter().collect() }
    }
}

/// A view, and what to say about it.
pub(crate) type Told<T> = (String, T);
