//! Home Assistant: its sensors come in, and questions go out through its speakers.

mod courier;
mod entity;
mod push;

pub use courier::HomeAssistant;
pub(crate) use courier::PROVIDER;
pub use push::{link, routes};
