//! iCalendar, in and out.

mod feed;
mod import;

pub use feed::routes;
pub(crate) use import::{LARGEST, read};
