//! What every other layer stands on: ids, time, errors and sealing.

pub(crate) mod clock;
pub(crate) mod cycle;
pub(crate) mod error;
pub(crate) mod ids;
pub(crate) mod seal;
pub(crate) mod time;
pub(crate) mod zone;

pub use self::{
    clock::Clock,
    error::Error,
    ids::{HomeId, PersonId},
    time::{Timestamp, WallTime},
    zone::Zone,
};
pub(crate) use self::{
    cycle::Cycle,
    error::{Refusal, refusal},
    time::Span,
};
