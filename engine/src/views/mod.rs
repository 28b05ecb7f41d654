//! What people can learn about a home. Each view is built for one reader, and leaves out whatever
//! their level does not allow. Times are RFC 3339 with the home's offset.
//!
//! A member's view rests on the sensors and on alerts alone, never on what she was asked or said.

pub(crate) mod alerts;
pub(crate) mod audit;
pub(crate) mod household;
pub(crate) mod rhythm;
pub(crate) mod sensors;
pub(crate) mod sharing;
pub(crate) mod sleep;
pub(crate) mod status;

pub use alerts::{Alert, AlertState, Alerts, Answer, CheckIn, Contact};
pub use audit::{AuditEntry, AuditLog};
pub use household::{
    Channels, Circle, Drill, DrillTest, HomeName, Invitation, Member, SensitivityTrial, Settings, Visit,
};
pub use rhythm::{Day, Marker, Rhythm};
use schemars::JsonSchema;
pub use sensors::{Sensor, Sensors};
use serde::Serialize;
pub use sharing::{Erasure, Shared, Sharing};
pub use sleep::Sleep;
pub use status::{State, Status};

pub use crate::home::drill::Arrival;

/// A change that has nothing to show beyond its summary.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Done {}

/// A view, and what to say about it.
pub(crate) type Told<T> = (String, T);
