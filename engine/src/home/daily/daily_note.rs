//! The note on how her day is going, for members who ask for one.

use crate::{
    base::Timestamp,
    home::{
        Duty, Home, Step,
        message::Topic,
        people::{circle::MemberId, contact::Event},
    },
};

pub(in crate::home) fn restart(step: &mut Step, member: MemberId) {
    step.record(Event::NoteScheduled { member, after: step.now });
}

fn daily_notes(home: &Home) -> impl Iterator<Item = (Timestamp, MemberId)> {
    let members = home.circle.ladder().filter(|_| !home.erasure.has_stopped_care());
    members
        .filter_map(|(id, member)| Some((home.zone_of(id).next(*home.contact.notes.get(&id)?, member.daily_note?), id)))
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| daily_notes(step.home()).map(|(at, _)| at).min(),
    act: |step| {
        for (_, member) in daily_notes(step.home()).filter(|(at, _)| *at <= step.now).collect::<Vec<_>>() {
            restart(step, member);
            step.tell_all(step.home().care(step.now).plans.then_some(member), &Topic::DailyNote);
        }
    },
};
