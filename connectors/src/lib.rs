//! Porchlight's links to sensors and delivery channels. Each module turns one outside system's wire
//! format into the engine's terms, or back.

pub mod calendar;
pub mod home_assistant;
mod http;
#[doc(hidden)]
pub mod listening;
mod markup;
pub mod monitor;
pub mod mqtt;
pub mod naming;
pub mod ntfy;
#[doc(hidden)]
pub mod off_box;
mod outside;
#[doc(hidden)]
pub mod providers;
#[doc(hidden)]
pub mod public;
pub mod ring;
mod sense;
pub mod smtp;
mod telegram;
pub mod twilio;
pub mod weather;
pub mod webhook;

pub use http::{AllowedHosts, client};
pub use outside::Services;
use porchlight_engine::Letter;
use url::Url;

/// `path` under `base`, which may itself have a path.
fn under(base: &Url, path: &str) -> String {
    format!("{}/{path}", base.as_str().trim_end_matches('/'))
}

/// The page on which a letter is answered, if it invites an answer.
fn answer_url(public_url: &Url, letter: &Letter) -> Option<String> {
    letter.ticket.as_ref().map(|ticket| under(public_url, &format!("act/{ticket}")))
}

/// The page that a letter asks its reader to open, if any.
fn link_url(public_url: &Url, letter: &Letter) -> Option<String> {
    letter.link.as_ref().map(|link| under(public_url, link))
}

/// A letter's words, for a channel that has nowhere else to put its link.
fn text_with_link(public_url: &Url, letter: &Letter) -> String {
    [letter.text.clone()].into_iter().chain(link_url(public_url, letter)).collect::<Vec<_>>().join("\n")
}
