//! All that knows of the `Engine`, a clock or I/O.

pub(crate) mod access;
pub(crate) mod accounts;
pub(crate) mod backup;
pub(crate) mod inbox;
pub(crate) mod outbox;
pub(crate) mod outside;
pub(crate) mod replay;
pub(crate) mod runtime;
pub(crate) mod screen;
