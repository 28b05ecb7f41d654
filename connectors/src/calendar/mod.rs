//! iCalendar, in and out.

mod event;
mod feed;
mod import;
mod parts;
#[cfg(test)]
mod tests;
mod times;
mod zones;

pub use feed::routes;
pub(crate) use import::read;
pub(crate) use parts::LARGEST;
