//! Her day: appointments, reminders and the briefing.

use schemars::JsonSchema;
use serde::Serialize;
use time::Date;

use super::{Choice, Delivery, Dose, Told, doses, supplies};
use crate::{
    home::{
        daily::agenda::{
            Occasion, PlanKind,
            changing::{Changed, PlanChange},
            planning::Dated,
            subscriptions,
        },
        people::{circle::MemberId, rights::Right},
        sensing::visits::{self, Attendance},
    },
    language::when::Repeat,
    present::wording::{Voice, join, life, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Plan {
    /// The same for every date of a series. Not to be read aloud.
    pub id: String,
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
    /// For a series, how it repeats, in words.
    pub repeats: Option<String>,
    /// Its last day, if it lasts several.
    pub last_date: Option<String>,
    /// The first of its dates that has yet to begin.
    pub coming_date: Option<String>,
    pub completed: bool,
    pub added_by: String,
    /// For a visit: when an outside door opened for it, and when one next did. Only for those who see her daily times.
    pub arrived_at: Option<String>,
    pub left_at: Option<String>,
    /// Those two in words.
    pub attendance: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Appointments {
    /// The next date of each, soonest first. Visits are among them.
    pub appointments: Vec<Plan>,
    /// Whether a calendar feed is switched on. Only she is told.
    pub feed: Option<bool>,
    /// Those that are fetched by themselves, for readers who may import.
    pub calendars: Vec<Calendar>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Calendar {
    /// For remove_calendar. Not to be read aloud.
    pub id: String,
    pub name: String,
    pub added_by: String,
    /// What keeps it, or some of its entries, from being read.
    pub trouble: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Planned {
    /// What the entry was taken for. None if nothing was added.
    pub kind: Option<PlanKind>,
    /// If nothing was added, the answers to the summary's question.
    pub options: Vec<Choice>,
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

pub(super) fn attendance(voice: &Voice, one: &Occasion) -> Option<Attendance> {
    let is_shown = one.kind == PlanKind::Visit && one.time.is_some() && voice.may(Right::LookAtTimes);
    is_shown.then(|| visits::attendance(voice.home, one.first_day()))?
}

fn plan(voice: &Voice, one: &Occasion) -> Plan {
    let (attendance, zone) = (attendance(voice, one), voice.home.zone());
    Plan {
        arrived_at: attendance.map(|times| zone.rfc3339(times.arrived)),
        left_at: attendance.and_then(|times| times.left).map(|at| zone.rfc3339(at)),
        attendance: attendance.map(|times| life::attendance(voice, times)),
        id: voice.home.plan_id(one.id),
        title: voice.guarded(one.title.into()),
        kind: one.kind,
        date: one.date.to_string(),
        time: one.time.map(|time| time.to_string()),
        when: voice.time_of(one),
        minutes: one.hours.minutes.saturating_add(one.hours.more_days.saturating_mul(24 * 60)),
        place: one.place.map(str::to_owned),
        repeat: one.plan.repeat,
        repeats: voice.repeats(one),
        last_date: one.is_of_several_days().then(|| one.last_date.to_string()),
        coming_date: voice.home.coming_occasion(one.id, voice.now).map(|coming| coming.date.to_string()),
        completed: one.completed,
        added_by: voice.actor(one.plan.by),
    }
}

/// Those of these kinds that the reader may see, and a sentence about the ones that are still open.
fn told(voice: &Voice, all: &[Occasion], kinds: &[PlanKind], sentence: &str) -> (Option<String>, Vec<Plan>) {
    let own = all.iter().filter(|one| kinds.contains(&one.kind) && voice.home.may_see_plan(voice.reader, one));
    let open: Vec<_> = own.clone().filter(|one| !one.completed).map(|one| voice.plan(one)).collect();
    (
        (!open.is_empty()).then(|| say!(voice, sentence, plans = voice.list(open))),
        own.map(|one| plan(voice, one)).collect(),
    )
}

pub(crate) fn appointments(voice: &Voice) -> Told<Appointments> {
    let (home, kinds) = (voice.home, [PlanKind::Outing, PlanKind::AtHome, PlanKind::Visit]);
    let (summary, appointments) = told(voice, &home.next_occasions(voice.now), &kinds, "day-appointments");
    let all = home.agenda.subscriptions.all.iter().filter(|_| voice.may(Right::Arrange));
    let failures = all.clone().filter_map(|(_, one)| voice.calendar_failure(one));
    let calendars = all.map(|(&id, one)| {
        // The titles of what was left out have not been checked for who may see them.
        let is_shown = !one.left_out.is_empty() && (one.by == voice.reader || voice.is_hers());
        let left_out = is_shown.then(|| say!(voice, "plan-import-left-out", causes = join(one.left_out.clone())));
        let trouble = voice.calendar_failure(one).or(left_out);
        Calendar { id: subscriptions::id(home, id), name: one.name.clone(), added_by: voice.actor(one.by), trouble }
    });
    let summary = join([summary.unwrap_or_else(|| say!(voice, "day-no-appointments"))].into_iter().chain(failures));
    let feed = voice.is_hers().then_some(home.agenda.feed.is_some());
    (summary, Appointments { appointments, feed, calendars: calendars.collect() })
}

/// With nothing added, the question of its kind.
pub(crate) fn added(voice: &Voice, added: Option<Dated>) -> Told<Planned> {
    let Some(one) = added.and_then(|(id, key)| voice.home.occasion(id, key)) else {
        let kinds = [PlanKind::Outing, PlanKind::Visit, PlanKind::AtHome];
        let options = kinds.map(|kind| Choice::new(voice.term("option", kind), "kind", kind)).into();
        return (say!(voice, "plan-which-kind"), Planned { kind: None, options });
    };
    let (home, at) = (voice.home, one.span.start);
    let held = (one.kind == PlanKind::Reminder && home.is_quiet_for(MemberId::RESIDENT, at))
        .then(|| say!(voice, "plan-held", at = voice.moment(home.outside_quiet_hours(MemberId::RESIDENT, at))));
    let sentence = match one.kind {
        PlanKind::Reminder => "plan-reminder-added",
        PlanKind::Visit => "plan-visit-added",
        _ => "plan-added",
    };
    let sentences = [say!(voice, sentence, plan = voice.plan(&one)), voice.kind_of(&one), voice.clashes(&[one.id])];
    (join(sentences.into_iter().chain(held)), Planned { kind: Some(one.kind), options: Vec::new() })
}

pub(crate) fn changed(
    voice: &Voice,
    change: PlanChange,
    Changed { before, was, now, is_whole, lost_exceptions }: &Changed,
) -> String {
    let now = now.and_then(|(id, key)| voice.home.occasion(id, key));
    let Some(one) = now.or(before.occasion(was.0, was.1)) else { return String::new() };
    let plan = if *is_whole { voice.plan(&one) } else { voice.occasion(&one) };
    let (sentence, rest) = match change {
        PlanChange::Complete => return say!(voice, "plan-completed", plan = voice.occasion(&one)),
        PlanChange::Cancel => ("plan-cancelled", String::new()),
        PlanChange::Move(_) => ("plan-moved", voice.clashes(&[one.id])),
        PlanChange::Edit { .. } => ("plan-moved", join([voice.kind_of(&one), voice.clashes(&[one.id])])),
    };
    let only_this = (one.is_of_series && !is_whole).then(|| say!(voice, "plan-only-this"));
    join(
        [say!(voice, sentence, plan = plan)]
            .into_iter()
            .chain(only_this)
            .chain(lost_exceptions.then(|| say!(voice, "plan-exceptions-lost")))
            .chain([rest]),
    )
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
    let doses = if voice.may(Right::Medicines) { doses::doses_on(voice, date) } else { Vec::new() };
    let booked: Vec<_> =
        supplies::bookings(voice).filter(|booking| zone.date(booking.slot.span.start) == date).collect();
    let mut sentences = Vec::from_iter(appointments.0);
    sentences.extend(doses::outstanding(voice, &doses).into_iter().chain(reminders.0).chain(visitors.0));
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
