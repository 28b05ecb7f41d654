//! Her appointments, visitors and reminders.

pub(crate) mod calendar;
pub(crate) mod due;
pub(crate) mod planning;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::{Date, Duration, Weekday};

use crate::{
    base::{Span, Timestamp, WallTime, Zone},
    home::{Home, people::rights::Actor},
    language::when::Repeat,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct PlanId(pub(crate) u32);

/// `outing`: she goes out for it. `visit`: someone comes in, and their movement is not hers.
/// `at_home`: neither, as with a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlanKind {
    Outing,
    Visit,
    AtHome,
    Reminder,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) kind: PlanKind,
    pub(crate) title: String,
    pub(crate) place: Option<String>,
    /// Of the first, if it repeats.
    pub(crate) date: Date,
    /// None for a whole day.
    pub(crate) time: Option<WallTime>,
    pub(crate) minutes: u16,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) by: Actor,
    /// Its UID in the calendar that it came from.
    pub(crate) uid: Option<String>,
    /// That calendar's name.
    pub(crate) calendar: Option<String>,
}

impl Plan {
    fn falls_on(&self, date: Date) -> bool {
        let days = (date - self.date).whole_days();
        // The 31st is the last day of a shorter month.
        let is_same_day = date.day() == self.date.day().min(date.month().length(date.year()));
        days >= 0
            && match self.repeat {
                None => days == 0,
                Some(Repeat::Daily) => true,
                Some(Repeat::Weekdays) => !matches!(date.weekday(), Weekday::Saturday | Weekday::Sunday),
                Some(Repeat::Weekly) => days % 7 == 0,
                Some(Repeat::Fortnightly) => days % 14 == 0,
                Some(Repeat::Monthly) => is_same_day,
                Some(Repeat::Yearly) => is_same_day && date.month() == self.date.month(),
            }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Planned {
        id: PlanId,
        plan: Plan,
    },
    Dropped {
        id: PlanId,
    },
    Completed {
        id: PlanId,
        date: Date,
    },
    /// One date of a plan that repeats is off.
    LeftOut {
        id: PlanId,
        date: Date,
    },
    /// Its reminder, or its look for a visitor, has been seen to up to now.
    Attended {
        id: PlanId,
    },
    /// The digest of the feed's secret. None switches the feed off.
    FeedSet {
        digest: Option<String>,
    },
}

#[derive(Clone, Debug)]
struct Kept {
    plan: Plan,
    attended: Timestamp,
    completed: BTreeSet<Date>,
    left_out: BTreeSet<Date>,
}

/// A plan on one date.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occasion<'a> {
    pub(crate) id: PlanId,
    pub(crate) plan: &'a Plan,
    pub(crate) date: Date,
    pub(crate) span: Span,
    pub(crate) completed: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    all: BTreeMap<PlanId, Kept>,
    count: u32,
    pub(crate) feed: Option<String>,
}

impl Kept {
    /// From `from`, for that many days.
    fn occasions<'a>(
        &'a self,
        id: PlanId,
        zone: &'a Zone,
        from: Date,
        days: i64,
    ) -> impl Iterator<Item = Occasion<'a>> {
        let plan = &self.plan;
        let last = if plan.repeat.is_some() { Date::MAX } else { plan.date }.min(from + Duration::days(days - 1));
        let dates = std::iter::successors(Some(from.max(plan.date)), |date| date.next_day())
            .take_while(move |date| *date <= last);
        dates.filter(|date| plan.falls_on(*date) && !self.left_out.contains(date)).map(move |date| {
            let start = zone.at(date, plan.time.unwrap_or(WallTime::new(0, 0)));
            let span = Span { start, end: start + Duration::minutes(plan.minutes.into()) };
            Occasion { id, plan, date, span, completed: self.completed.contains(&date) }
        })
    }
}

impl Agenda {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let mut edit = |id, change: &dyn Fn(&mut Kept)| self.all.get_mut(&id).into_iter().for_each(change);
        match *event {
            Event::Completed { id, date } => edit(id, &|kept| _ = kept.completed.insert(date)),
            Event::LeftOut { id, date } => edit(id, &|kept| _ = kept.left_out.insert(date)),
            Event::Attended { id } => edit(id, &|kept| kept.attended = at),
            Event::Planned { id, ref plan } => {
                self.count = self.count.max(id.0 + 1);
                // Just before now, so that a reminder for this very minute is still sent.
                let attended = at - Duration::MINUTE;
                self.all.insert(
                    id,
                    Kept { plan: plan.clone(), attended, completed: BTreeSet::new(), left_out: BTreeSet::new() },
                );
            }
            Event::Dropped { id } => drop(self.all.remove(&id)),
            Event::FeedSet { ref digest } => self.feed.clone_from(digest),
        }
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.all.values_mut().map(|kept| &mut kept.attended)
    }
}

/// How long before an appointment she may set out, and how long after it she may be on her way back.
const JOURNEY: Duration = Duration::hours(2);
/// Far enough to find any plan's next date.
pub(crate) const HORIZON_DAYS: i64 = 6 * 366;

impl Home {
    /// Everything from `from`, for that many days, in order of time.
    pub(crate) fn occasions(&self, from: Date, days: i64) -> Vec<Occasion<'_>> {
        let mut all: Vec<_> =
            self.agenda.all.iter().flat_map(|(&id, kept)| kept.occasions(id, self.zone(), from, days)).collect();
        all.sort_by_key(|occasion| occasion.span.start);
        all
    }

    /// Each plan's first open occasion, in order of time. A reminder that does not repeat stays open until it is done.
    pub(crate) fn next_occasions(&self, now: Timestamp) -> Vec<Occasion<'_>> {
        let today = self.zone().date(now);
        let next = self.agenda.all.iter().filter_map(|(&id, kept)| {
            let stays = kept.plan.kind == PlanKind::Reminder && kept.plan.repeat.is_none();
            let from = if stays { kept.plan.date } else { today };
            kept.occasions(id, self.zone(), from, HORIZON_DAYS).find(|occasion| !occasion.completed)
        });
        let mut next: Vec<_> = next.collect();
        next.sort_by_key(|occasion| occasion.span.start);
        next
    }

    pub(crate) fn occasion(&self, id: PlanId, date: Date) -> Option<Occasion<'_>> {
        self.agenda.all.get(&id)?.occasions(id, self.zone(), date, 1).next()
    }

    /// When visitors were, or are, expected on the three days up to `now`.
    pub(crate) fn expected_visits(&self, now: Timestamp) -> Vec<Span> {
        if self.agenda.all.is_empty() {
            return Vec::new();
        }
        let recent = self.occasions(self.zone().date(now) - Duration::days(2), 3).into_iter();
        recent.filter(|one| one.plan.kind == PlanKind::Visit && one.plan.time.is_some()).map(|one| one.span).collect()
    }

    /// The appointment that going out at `left` would be for, and by when she should be back from it.
    pub(crate) fn appointment_for(&self, left: Timestamp) -> Option<(Occasion<'_>, Timestamp)> {
        let is_for = |one: &Occasion| {
            one.plan.kind == PlanKind::Outing
                && one.plan.time.is_some()
                && (one.span.start - JOURNEY..one.span.end).contains(&left)
        };
        let found =
            self.occasions(self.zone().date(left), 2).into_iter().filter(is_for).max_by_key(|one| one.span.end)?;
        Some((found, found.span.end + JOURNEY))
    }

    pub(crate) fn may_see_plan(&self, actor: Actor, plan: &Plan) -> bool {
        self.may_read(actor, plan.by, [&plan.title].into_iter().chain(&plan.place))
    }

    /// "Take my metformin" is for its author, and for those with whom she shares her medicines.
    pub(crate) fn may_read<'a>(
        &self,
        actor: Actor,
        author: Actor,
        mut words: impl Iterator<Item = &'a String>,
    ) -> bool {
        let may_know = |words: &String| {
            self.allow(actor, crate::home::people::rights::Right::Medicines).is_ok() || !self.mentions_medicine(words)
        };
        actor == author || self.is_open_to(actor, author) && words.all(may_know)
    }

    /// A helper sees and changes only what they put in themselves.
    pub(crate) fn is_open_to(&self, actor: Actor, author: Actor) -> bool {
        actor == author
            || actor
                .member()
                .and_then(|id| self.circle.get(id))
                .is_none_or(|member| member.role != crate::home::people::circle::Role::Helper)
    }
}
