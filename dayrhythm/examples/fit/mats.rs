//! Simulated mats. They are placed with hindsight, so they show what real ones could give at best.

use dayrhythm::{Instant, Mat, Rest, Room, Signal};

const NEAR_MINUTES: i32 = 3;

fn mat_in(room: Room) -> Option<Mat> {
    match room {
        Room::Bedroom => Some(Mat::Bed),
        Room::Living => Some(Mat::Chair),
        _ => None,
    }
}

/// The mat on which she most likely spent the silence between these signals.
fn mat_between(before: &[Signal], after: &[Signal]) -> Option<Mat> {
    let (start, end) = (before.last()?.at, after.first()?.at);
    let minutes = end.minutes_since(start);
    if !(10..=16 * 60).contains(&minutes) {
        return None;
    }
    let rising = after.iter().take_while(|s| s.at <= end.plus_minutes(NEAR_MINUTES));
    let settling = before.iter().rev().take_while(|s| s.at >= start.plus_minutes(-NEAR_MINUTES));
    let mut rooms = rising.chain(settling).map(|s| s.room);
    if rooms.clone().any(Room::is_outside_door) {
        return mat_in(after[0].room);
    }
    let night = |at: Instant| (at.0 - 3 * 3600).div_euclid(86_400);
    rooms.find_map(mat_in).or((minutes >= 120 && night(start) < night(end)).then_some(Mat::Bed))
}

pub(crate) fn simulate(signals: &[Signal]) -> Vec<Rest> {
    let (mut rests, mut has_left) = (Vec::<Rest>::new(), true);
    for next in 1..signals.len() {
        let (before, after) = signals.split_at(next);
        has_left |= rests.last().is_some_and(|rest| mat_in(before[next - 1].room) != Some(rest.mat));
        let Some(mat) = mat_between(before, after) else { continue };
        let end = Some(Instant(after[0].at.0 - 20));
        match rests.last_mut().filter(|rest| rest.mat == mat && !has_left) {
            Some(rest) => rest.end = end,
            None => rests.push(Rest { mat, start: Instant(before[next - 1].at.0 + 60), end }),
        }
        has_left = false;
    }
    rests
}
