//! Ring's Partner API.

mod envelope;
mod receiver;

pub use receiver::routes;
