//! What the sensors report, when they can see, and what is learned from them.

pub(crate) mod cover;
pub(crate) mod days;
pub(crate) mod kinds;
pub(crate) mod links;
mod liveness;
pub(crate) mod missed;
pub(crate) mod observation;
mod places;
pub(crate) mod placing;
pub(crate) mod reports;
pub(crate) mod scene;
pub(crate) mod sensors;
pub(crate) mod signals;
pub(crate) mod states;
mod trail;
pub(crate) mod uptime;
pub(crate) mod visits;
