//! What the sensors report, when they can see, and what is learned from them.

pub(crate) mod cover;
pub(crate) mod days;
pub(crate) mod drift;
pub(crate) mod links;
mod liveness;
pub(crate) mod scene;
pub(crate) mod sensors;
pub(crate) mod signals;
pub(crate) mod states;
pub(crate) mod uptime;
