//! Her day: appointments, reminders and the briefing.

use schemars::JsonSchema;
use serde::Serialize;
use time::Date;

use super::{Delivery, Dose, Told, medicines, supplies};
use crate::{
    home::{
        daily::agenda::{Occasion, PlanKind},
        people::rights::Right,
    },
    language::when::Repeat,
    present::wording::{Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Plan {
    pub title: String,
    pub kind: PlanKind,
    pub date: String,
    /// Such as 16:00. None for a whole day.
    pub time: Option<String>,
    /// The day and time, as they are spoken.
    pub when: String,
    pub minutes: u16,
    pub place: Option<String>,
    pub repeat: Option<Repeat>,
    pub completed: bool,
    pub added_by: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Appointments {
    /// The next date of each, soonest first. Visits are among them.
    pub appointments: Vec<Plan>,
    /// Whether a calendar feed is switched on. Only she is told.
    pub feed: Option<bool>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reminders {
    /// The next date of each, soonest first.
    pub reminders: Vec<Plan>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Briefing {
    pub date: String,
    /// The date as it is spoken.
    pub day: String,
    pub appointments: Vec<Plan>,
    pub doses: Vec<Dose>,
    pub reminders: Vec<Plan>,
    pub visitors: Vec<Plan>,
    pub deliveries: Vec<Delivery>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Feed {
    /// For a calendar app to subscribe to. Anyone who has it can read her appointments. Not to be read aloud.
    pub url: Option<String>,
}

fn plan(voice: &Voice, &Occasion { plan, date, completed, .. }: &Occasion) -> Plan {
    Plan {
        title: voice.guarded(plan.title.clone()),
        kind: plan.kind,
        date: date.to_string(),
        time: plan.time.map(|time| time.to_string()),
        when: voice.time_of(plan, date),
        minutes: plan.minutes,
        place: plan.place.clone(),
        repeat: plan.repeat,
        completed,
        added_by: voice.actor(plan.by),
    }
}

/// Those of these kinds that the reader may see, and a sentence about the ones that are still open.
fn told(voice: &Voice, all: &[Occasion], kinds: &[PlanKind], sentence: &str) -> (Option<String>, Vec<Plan>) {
    let own =
        all.iter().filter(|one| kinds.contains(&one.plan.kind) && voice.home.may_see_plan(voice.reader, one.plan));
    let open: Vec<_> = own.clone().filter(|one| !one.completed).map(|one| voice.plan(one.plan, one.date)).collect();
    (
        (!open.is_empty()).then(|| say!(voice, sentence, plans = voice.list(open))),
        own.map(|one| plan(voice, one)).collect(),
    )
}

pub(crate) fn appointments(voice: &Voice) -> Told<Appointments> {
    let kinds = [PlanKind::Outing, PlanKind::AtHome, PlanKind::Visit];
    let (summary, appointments) = told(voice, &voice.home.next_occasions(voice.now), &kinds, "day-appointments");
    let feed = voice.is_hers().then_some(voice.home.agenda.feed.is_some());
    (summary.unwrap_or_else(|| say!(voice, "day-no-appointments")), Appointments { appointments, feed })
}

pub(crate) fn reminders(voice: &Voice) -> Told<Reminders> {
    let (summary, reminders) =
        told(voice, &voice.home.next_occasions(voice.now), &[PlanKind::Reminder], "day-reminders");
    (summary.unwrap_or_else(|| say!(voice, "day-no-reminders")), Reminders { reminders })
}

pub(crate) fn briefing(voice: &Voice, date: Date) -> Told<Briefing> {
    let (home, zone) = (voice.home, voice.home.zone());
    let all = home.occasions(date, 1);
    let (appointments, reminders, visitors) = (
        told(voice, &all, &[PlanKind::Outing, PlanKind::AtHome], "day-appointments"),
        told(voice, &all, &[PlanKind::Reminder], "day-reminders"),
        told(voice, &all, &[PlanKind::Visit], "day-visitors"),
    );
    let doses = if voice.may(Right::Medicines) { medicines::doses_on(voice, date) } else { Vec::new() };
    let booked: Vec<_> =
        supplies::bookings(voice).filter(|booking| zone.date(booking.slot.span.start) == date).collect();
    let mut sentences = Vec::from_iter(appointments.0);
    sentences.extend(medicines::outstanding(voice, &doses).into_iter().chain(reminders.0).chain(visitors.0));
    sentences.extend(booked.iter().take(3).map(|booking| voice.booking("delivery-expected", booking)));
    let day = voice.full_date(date);
    let rest = if sentences.is_empty() { say!(voice, "day-clear") } else { join(sentences) };
    let summary =
        say!(voice, "day-briefing", ahead = (date - zone.date(voice.now)).whole_days(), day = &day, rest = rest);
    let deliveries = booked.into_iter().map(|booking| supplies::delivery(voice, booking)).collect();
    (
        summary,
        Briefing {
            date: date.to_string(),
            day,
            appointments: appointments.1,
            doses,
            reminders: reminders.1,
            visitors: visitors.1,
            deliveries,
        },
    )
}
