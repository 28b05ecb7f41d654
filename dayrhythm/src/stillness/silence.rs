//! Silences, and where each began.

use std::{collections::BTreeMap, ops::Range};

use crate::{Instant, Room, Signal, View};

/// A hall sensor can report her leaving a little after the door has.
const DOOR_ECHO_SECONDS: i64 = 60;

/// The time between one signal and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Silence {
    /// When it began.
    pub start: Instant,
    /// How long it lasted.
    pub minutes: u16,
    /// Where she was last seen.
    pub room: Room,
}

impl Silence {
    /// Shorter silences are only counted.
    pub const SHORTEST: u16 = 10;
}

/// Where the silence after the last signal begins. `signals` is not empty.
pub(super) fn place(signals: &[Signal]) -> Room {
    let last = signals[signals.len() - 1];
    let recent = signals.iter().rev().take_while(|s| last.at.0 - s.at.0 <= DOOR_ECHO_SECONDS);
    recent.map(|s| s.room).find(|&room| room != Room::Hall).filter(|room| room.is_outside_door()).unwrap_or(last.room)
}

/// Whether the signals end with her leaving by the front door. A garden door is not an outing,
/// and nor is coming home and getting no further than the hall.
pub fn is_outing(signals: &[Signal]) -> bool {
    let Some(last) = signals.last().filter(|_| place(signals) == Room::FrontDoor) else {
        return false;
    };
    let at_the_door = |s: &Signal| matches!(s.room, Room::FrontDoor | Room::Hall) && last.at.minutes_since(s.at) < 5;
    let start = signals.iter().rposition(|s| !at_the_door(s)).map_or(0, |before| before + 1);
    let came_home = start > 0
        && last.room == Room::Hall
        && signals[start].room == Room::FrontDoor
        && place(&signals[..start]) == Room::FrontDoor;
    !came_home
}

/// The silences that the signals at `indices` ended, each with the index of the signal before it.
pub(crate) fn silences(view: &View, indices: Range<usize>) -> impl Iterator<Item = (usize, Silence)> {
    indices.filter_map(|next| {
        let index = next.checked_sub(1)?;
        let start = view.signals[index].at;
        let minutes = u16::try_from(view.signals[next].at.minutes_since(start)).unwrap_or(u16::MAX);
        let counts = minutes >= Silence::SHORTEST && start >= view.watched_since;
        counts.then(|| (index, Silence { start, minutes, room: place(&view.signals[..next]) }))
    })
}

/// The signals at `indices`, by hour and place.
pub(crate) fn count(view: &View, indices: Range<usize>) -> Vec<(u8, Room, u16)> {
    let mut counts = BTreeMap::<_, u16>::new();
    for index in indices {
        let hour = view.zone.locate(view.signals[index].at).1.hour() as u8;
        let count = counts.entry((hour, place(&view.signals[..=index]))).or_default();
        *count = count.saturating_add(1);
    }
    counts.into_iter().map(|((hour, room), count)| (hour, room, count)).collect()
}
