//! What is kept of a day once its signals are gone.

use std::collections::BTreeMap;

use crate::{ClockTime, Date, Marker, Room, Sensitivity, Silence, View, marker::Reader};

/// The summary of one day, from 04:00 to 04:00. It holds all that a [`Rhythm`](crate::Rhythm)
/// learns, so a caller that stores days can let the signals go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Day {
    /// The date on which it began.
    pub date: Date,
    /// The markers that it showed. [`Marker`] gives each one's unit.
    pub markers: BTreeMap<Marker, i32>,
    /// When she was first seen beyond the bedroom, bathroom and hall.
    pub up_and_about: Option<ClockTime>,
    /// Signals in each hour, as (hour, room, count). A signal in the moments after an outside
    /// door counts for that door.
    pub counts: Vec<(u8, Room, u16)>,
    /// The silences of at least [`Silence::SHORTEST`] minutes that ended on it.
    pub silences: Vec<Silence>,
    /// What each setting would have meant.
    pub trials: BTreeMap<Sensitivity, Trial>,
}

/// What one [`Sensitivity`] would have meant on one day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    /// Silences that outlasted their limit.
    pub questions: u16,
    /// The mean limit over the hours in which she moved, in minutes.
    pub mean_limit: u16,
}

impl Day {
    /// The markers of `date` as far as the signals up to `now` show them.
    pub fn markers_so_far(date: Date, view: &View, now: crate::Instant) -> BTreeMap<Marker, i32> {
        let reader = Reader::new(view, date, now);
        Marker::ALL.iter().filter_map(|&marker| Some((marker, reader.read(marker)?))).collect()
    }

    /// Signals in each hour of the clock.
    pub fn hourly(&self) -> [u16; 24] {
        let mut hours = [0u16; 24];
        for &(hour, _, count) in &self.counts {
            let total = &mut hours[usize::from(hour % 24)];
            *total = total.saturating_add(count);
        }
        hours
    }
}
