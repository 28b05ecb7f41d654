//! A home, as one reader may see it: as data in `views`, and as sentences in `wording`.

pub mod views;
pub(crate) mod wording;

use serde::Serialize;

/// An answer that a message invites.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Button {
    pub label: String,
    /// What pressing it says. It is also the key to press on a phone.
    pub reply: &'static str,
}
