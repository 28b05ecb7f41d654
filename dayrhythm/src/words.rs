//! Explanations in English.

use std::fmt;

use crate::{ClockTime, Deviation, Limit, Marker, Room, Rule, Seen};

/// Rounds a length of time as a person would: to five minutes, then quarters, halves and hours.
pub fn round_minutes(minutes: i32) -> i32 {
    let step = match minutes {
        ..30 => 5,
        30..60 => 15,
        60..240 => 30,
        _ => 60,
    };
    ((minutes + step / 2) / step * step).max(5)
}

fn span(minutes: i32) -> String {
    match round_minutes(minutes) {
        30 => "half an hour".into(),
        minutes @ ..60 => format!("{minutes} minutes"),
        60 => "an hour".into(),
        90 => "an hour and a half".into(),
        minutes if minutes % 60 == 0 => format!("{} hours", minutes / 60),
        minutes => format!("{} and a half hours", minutes / 60),
    }
}

fn times(count: i32) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        count => format!("{count} times"),
    }
}

impl fmt::Display for Deviation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (median, spread) = (self.usual.median.round() as i32, self.usual.spread.round() as i32);
        let (did, has_not, does) = match self.marker {
            Marker::Waking => ("got up", "got up", "is up"),
            Marker::Kitchen => ("reached the kitchen", "been in the kitchen", "is there"),
            Marker::GoingOut => ("first went out", "been out", "goes out"),
            _ => ("last moved", "settled", "settles"),
        };
        let (usual, varies) = (span(median), span(spread));
        match (self.marker, self.seen) {
            (Marker::NightTrips, Seen::Value(count)) => {
                let (count, most) = (times(count), times(median + spread));
                return write!(f, "She was up {count} in the night. Most nights she is up {most} at most.");
            }
            (Marker::LongestStillness, Seen::Value(minutes)) => {
                write!(f, "She was still for {} at a stretch. ", span(minutes))?;
                return write!(f, "Most days her longest rest is {usual}, give or take {varies}.");
            }
            (Marker::Activity, Seen::Value(minutes)) => {
                write!(f, "She moved about for {} in all. ", span(minutes))?;
                return write!(f, "Most days it is {usual}, give or take {varies}.");
            }
            (_, Seen::Value(time)) => write!(f, "She {did} at {}.", ClockTime(time))?,
            (_, Seen::NotBy(time)) => write!(f, "It is {time} and she has not {has_not}.")?,
        }
        write!(f, " Most days she {does} within {varies} of {}.", ClockTime((median + 2) / 5 * 5))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, span) = (self.time, span(self.minutes));
        let place = match self.room {
            Room::FrontDoor => "at the front door".into(),
            Room::BackDoor => "at the back door".into(),
            Room::Living | Room::Dining => format!("in the {} room", self.room),
            Room::Other => "in another room".into(),
            room => format!("in the {room}"),
        };
        let last = format!("No movement since {time}, last {place}.");
        match self.rule {
            Rule::Stillness => write!(f, "{last} At that hour she is rarely still for more than {span}."),
            Rule::Cautious => write!(f, "{last} Until her days are known, {span} is long enough to ask."),
            Rule::Ceiling => write!(f, "{last} She is always asked after {span}."),
            Rule::NightBathroom => write!(f, "{last} At night she is always seen going back to bed."),
            Rule::NightDoor => write!(f, "{last} She does not usually go outside at night."),
            Rule::Outing => write!(f, "She went out at {time} and has not been seen for {span}."),
        }
    }
}
