//! Reading words, names and spoken times, and each language's catalogue. It knows nothing of a home.

pub(crate) mod advice;
mod catalogue;
pub(crate) mod names;
pub(crate) mod reader;
pub(crate) mod when;

pub use catalogue::Language;
pub use reader::{Heard, Reading};
