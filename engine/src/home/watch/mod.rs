//! Watching: what the sensors show, what is learned from it, and when it is a reason to ask.

pub(crate) mod concern;
pub(crate) mod cover;
pub(crate) mod days;
pub(crate) mod drift;
mod liveness;
pub(crate) mod scene;
