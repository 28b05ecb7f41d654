//! Learns one person's daily rhythm from door and motion sensors, and says in plain words when
//! something is unusual. No dependencies, no clock and no I/O: time is always an argument.
//!
//! - A [`Signal`] is a movement, or a door opening or closing, in a [`Room`].
//! - A [`Day`] is what is kept of a day's signals: seven [`Marker`]s and its silences.
//! - A [`Rhythm`] learns from days. It gives each marker's [`Baseline`], a day's [`Deviation`]s,
//!   and, after any signal, the [`Limit`] on how long silence may last before she should be asked.
//! - [`Rests`] learns from a bed mat or a chair mat, and gives a longer limit on them and a shorter one off them.
//!
//! ```
//! use dayrhythm::{ClockTime, Date, FixedOffset, Marker, Rhythm, Room, Signal, View, Zone};
//!
//! let zone = FixedOffset::UTC;
//! let at = |date, hour, minute| zone.instant(date, ClockTime::new(hour, minute));
//! let mut rhythm = Rhythm::default();
//! for date in (0..14).map(Date) {
//!     let signals = [
//!         Signal::motion(at(date, 8, 0), Room::Bedroom),
//!         Signal::motion(at(date, 8, 15), Room::Kitchen),
//!         Signal::motion(at(date, 22, 0), Room::Bedroom),
//!     ];
//!     let day = rhythm.summarise(date, &View::new(&signals, &zone));
//!     rhythm.learn(&day, &zone);
//! }
//!
//! let today = Date(14);
//! let signals = [Signal::motion(at(today, 8, 5), Room::Bedroom)];
//! let deviations = rhythm.deviations(&View::new(&signals, &zone), at(today, 10, 40));
//! let kitchen = deviations.iter().find(|d| d.marker == Marker::Kitchen).unwrap();
//! assert_eq!(
//!     kitchen.to_string(),
//!     "It is 10:40 am and she has not been in the kitchen. \
//!      Most days she is there within half an hour of 8:15 am."
//! );
//! ```
//!
//! # Daylight saving
//! Habits follow the wall clock; silence is counted in elapsed time. So [`Instant`], [`Date`] and
//! [`ClockTime`] are different types, and a [`Zone`] converts. On the night that the clocks go
//! back she sleeps an hour longer, and her limit is an hour longer with it.
#![warn(missing_docs)]

mod baseline;
mod day;
mod deviation;
mod marker;
mod rest;
mod rhythm;
mod signal;
mod stillness;
mod time;
mod words;

pub use baseline::Baseline;
pub use day::{Day, Trial};
pub use deviation::{Deviation, Seen, Severity};
pub use marker::Marker;
pub use rest::{Mat, Rest, RestDay, RestLimit, RestRule, Rests};
pub use rhythm::{Rhythm, UsualHours};
pub use signal::{Room, Sight, Signal, SignalKind, UnknownName, View};
pub use stillness::{Limit, Rule, Sensitivity, Silence, is_outing};
pub use time::{ClockTime, Date, FixedOffset, Instant, Zone};
pub use words::round_minutes;

#[doc(hidden)]
pub use stillness::fitting;
