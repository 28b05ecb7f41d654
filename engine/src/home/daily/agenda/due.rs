//! Reminders, and the visitor who does not come.

use time::Duration;

use super::{Event, Occasion, PlanId, PlanKind};
use crate::{
    base::{Span, Timestamp},
    home::{Duty, Home, Step, message::Topic, people::circle::MemberId, sensing::cover},
};

const WARNING: Duration = Duration::HOUR;
/// For one that was added or moved too late for that.
const SHORT_WARNING: Duration = Duration::minutes(15);
const LATE: Duration = Duration::minutes(45);

/// When an occasion needs seeing to.
fn due_at(home: &Home, occasion: &Occasion) -> Timestamp {
    let was_set_late = home.agenda.all[&occasion.id].timed_at - Duration::MINUTE >= occasion.span.start - WARNING;
    match occasion.kind {
        PlanKind::Reminder => occasion.span.start,
        PlanKind::Visit => occasion.span.start + LATE,
        PlanKind::Outing | PlanKind::AtHome if was_set_late => occasion.span.start - SHORT_WARNING,
        PlanKind::Outing | PlanKind::AtHome => occasion.span.start - WARNING,
    }
}

/// Each plan's next. After an outage only the last day's are caught up on.
fn next(home: &Home, now: Timestamp) -> impl Iterator<Item = Occasion<'_>> {
    let timed = home.agenda.all.iter().filter(|(_, kept)| kept.may_have_a_time() && !home.erasure.has_stopped_care());
    timed.filter_map(move |(&id, kept)| {
        let after = kept.attended.max(now - Duration::DAY);
        let is_next = |one: &Occasion| !one.completed && one.time.is_some() && due_at(home, one) > after;
        kept.first(id, home.zone(), home.zone().date(after - LATE), is_next)
    })
}

/// Whether the sensors would have shown this visitor arriving, and did not.
fn is_absent(step: &Step, occasion: &Occasion) -> bool {
    let (home, scene) = (step.home(), step.scene());
    let watched = Span { start: occasion.span.start - LATE, end: step.now };
    let is_seen = home.is_watched() && !scene.blind_during(watched).is_positive();
    let is_door_seen = !scene.unseen_since(watched.start).iter().any(|room| room.is_outside_door());
    is_seen && is_door_seen && !scene.visits.iter().any(|visit| visit.overlap(watched).is_positive())
}

pub(in crate::home) const DUTY: Duty = Duty {
    due: |step| next(step.home(), step.now).map(|occasion| due_at(step.home(), &occasion)).min(),
    act: |step| {
        let news = |occasion: Occasion| -> (PlanId, Option<Topic>) {
            let (plan, date) = (occasion.id, occasion.key);
            let topic = match occasion.kind {
                PlanKind::Visit => is_absent(step, &occasion).then_some(Topic::NoVisitor { plan, date }),
                kind => (kind == PlanKind::Reminder || step.now < occasion.span.start)
                    .then_some(Topic::Reminder { plan, date }),
            };
            (plan, topic)
        };
        for (id, topic) in
            next(step.home(), step.now).filter(|one| due_at(step.home(), one) <= step.now).map(news).collect::<Vec<_>>()
        {
            step.record(Event::Attended { id });
            match topic.filter(|_| step.home().care(step.now).plans) {
                Some(topic @ Topic::NoVisitor { .. }) => {
                    step.tell_all(cover::everyone_concerned(step.home(), step.now), &topic)
                }
                Some(topic) => step.tell(MemberId::RESIDENT, topic),
                None => {}
            }
        }
    },
};
