//! Reading words, names and spoken times, and a folder for each language. It knows nothing of a home.

pub(crate) mod advice;
pub(crate) mod amount;
mod catalogue;
pub(crate) mod directions;
mod fold;
pub(crate) mod folders;
pub(crate) mod names;
pub(crate) mod reader;
pub mod requests;
mod table;
pub(crate) mod when;
pub mod words;

pub use folders::Language;
pub use reader::{Heard, Reading};
