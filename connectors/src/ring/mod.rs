//! Ring's Partner API. Nothing here asks for video or audio.

mod api;
mod envelope;
mod linking;
mod receiver;
mod sync;

pub use api::Ring;
pub use receiver::routes;
