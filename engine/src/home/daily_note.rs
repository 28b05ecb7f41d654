//! The note on how her day is going, for members who ask for one.

use super::{Duty, Home, Step, circle::MemberId, message::Topic, reach::Event};
use crate::Timestamp;

pub(super) fn restart(step: &mut Step, member: MemberId) {
    step.record(Event::NoteScheduled { member, after: step.now });
}

fn daily_notes(home: &Home) -> impl Iterator<Item = (Timestamp, MemberId)> {
    let members = home.circle.ladder().filter(|_| !home.erasure.has_stopped_care());
    members
        .filter_map(|(id, member)| Some((home.zone_of(id).next(*home.reach.notes.get(&id)?, member.daily_note?), id)))
}

pub(super) const DUTY: Duty = Duty {
    due: |step| daily_notes(step.home()).map(|(at, _)| at).min(),
    act: |step| {
        for (_, member) in daily_notes(step.home()).filter(|(at, _)| *at <= step.now).collect::<Vec<_>>() {
            restart(step, member);
            step.tell(member, Topic::DailyNote);
        }
    },
};
