//! Home Assistant: its sensors come in, and messages go out through its speakers and its phone app.

mod app;
mod courier;
mod direct;
mod entity;
mod follow;
mod history;
mod house;
mod push;
mod sign_in;
mod socket;

pub use courier::HomeAssistant;
pub(crate) use courier::PROVIDER;
pub use push::{link, routes};
#[doc(hidden)]
pub use {
    direct::{Direct, offers},
    house::Offer,
    sign_in::{Consent, find},
};
