//! Silences, and where each began.

use std::{collections::BTreeMap, ops::Range};

use crate::{Instant, Room, Signal, SignalKind, View};

/// A hall sensor can report her leaving a little after the door has.
const DOOR_ECHO_SECONDS: i64 = 60;
/// Movement in the hall this long after the door has shut is someone on the inside of it.
const SHUT_IN_SECONDS: i64 = 20;
/// A front door followed by less silence than this was the post, not an outing.
pub(crate) const SHORTEST_OUTING: i32 = 15;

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

/// Whether the signals end with her leaving by the front door. A garden door is not an outing. Nor is
/// a door that stays open, one that she is seen behind, or coming home and getting no further.
pub fn is_outing(signals: &[Signal]) -> bool {
    ends_at_the_front_door(signals) && !is_left_open(signals) && !is_shut_in(signals) && !has_come_home(signals)
}

pub(super) fn ends_at_the_front_door(signals: &[Signal]) -> bool {
    !signals.is_empty() && place(signals) == Room::FrontDoor
}

pub(super) fn is_left_open(signals: &[Signal]) -> bool {
    signals.iter().rfind(|s| s.room == Room::FrontDoor).is_some_and(|door| door.kind == SignalKind::Open)
}

fn is_shut_in(signals: &[Signal]) -> bool {
    let door = signals.iter().rfind(|s| s.room == Room::FrontDoor);
    door.zip(signals.last()).is_some_and(|(door, last)| last.at.0 - door.at.0 >= SHUT_IN_SECONDS)
}

/// Whether the door was opened from outside: it is the first sign of her since she left by it.
fn has_come_home(signals: &[Signal]) -> bool {
    let last = signals[signals.len() - 1];
    let at_the_door = |s: &Signal| matches!(s.room, Room::FrontDoor | Room::Hall) && last.at.minutes_since(s.at) < 5;
    let Some(before) = signals.iter().rposition(|s| !at_the_door(s)) else { return false };
    let (earlier, first) = (&signals[..=before], signals[before + 1]);
    if first.room != Room::FrontDoor || !ends_at_the_front_door(earlier) {
        return false;
    }
    // With no sensor inside the door, a coming and a going look alike, so they are taken in turn.
    last.room == Room::Hall || first.at.minutes_since(signals[before].at) >= SHORTEST_OUTING && is_outing(earlier)
}

/// The silences that the signals at `indices` ended, each with the index of the signal before it.
pub(crate) fn silences(view: &View, indices: Range<usize>) -> impl Iterator<Item = (usize, Silence)> {
    indices.filter_map(|next| {
        let index = next.checked_sub(1)?;
        let start = view.signals[index].at;
        let minutes = u16::try_from(view.signals[next].at.minutes_since(start)).unwrap_or(u16::MAX);
        let unexplained = i32::from(minutes) - view.minutes_resting(start, view.signals[next].at);
        let counts = unexplained >= Silence::SHORTEST.into() && start >= view.watched_since;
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
