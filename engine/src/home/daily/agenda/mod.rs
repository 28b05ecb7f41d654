//! Her appointments, visitors and reminders.

pub(crate) mod calendar;
pub(crate) mod changing;
pub(crate) mod due;
mod kind;
mod merge;
pub(crate) mod planning;
mod series;
pub(crate) mod subscriptions;

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use time::{Date, Duration};

pub(crate) use self::series::Occasion;
use self::{
    calendar::Source,
    series::{Change, Dates, Hours, Kept},
    subscriptions::Subscriptions,
};
use crate::{
    base::{Cycle, Span, Timestamp, WallTime},
    home::{
        Home,
        people::{
            circle::Role,
            rights::{Actor, Right},
        },
    },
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
    /// Its days exactly. Format 1 has only `repeat`.
    #[serde(default)]
    pub(crate) cycle: Option<Cycle>,
    #[serde(default)]
    pub(crate) until: Option<Date>,
    /// Whole days that it lasts, beyond its minutes.
    #[serde(default)]
    pub(crate) more_days: u16,
}

impl Plan {
    /// Of an hour, and with no date yet.
    fn new(kind: PlanKind, title: String, by: Actor) -> Self {
        let (place, time, repeat, uid, calendar, cycle, until) = Default::default();
        Self {
            kind,
            title,
            place,
            date: Date::MIN,
            time,
            minutes: 60,
            repeat,
            by,
            uid,
            calendar,
            cycle,
            until,
            more_days: 0,
        }
    }

    pub(crate) fn cycle(&self) -> Option<Cycle> {
        self.cycle.clone().or(self.repeat.map(|repeat| repeat.cycle(self.date)))
    }

    fn hours(&self) -> Hours {
        Hours { time: self.time, minutes: self.minutes, more_days: self.more_days }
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
    /// What a calendar says of it, in place of what it said before. Changes made here to the `overruled` dates go.
    Imported {
        id: PlanId,
        plan: Plan,
        source: Source,
        overruled: Vec<Date>,
    },
    Changed {
        id: PlanId,
        dates: Dates,
        change: Change,
    },
    /// That date, and all after it, are off.
    Ended {
        id: PlanId,
        from: Date,
    },
    Subscription(subscriptions::Event),
    /// One date is off.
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Agenda {
    all: BTreeMap<PlanId, Kept>,
    count: u32,
    pub(crate) feed: Option<String>,
    pub(crate) subscriptions: Subscriptions,
}

impl Agenda {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let mut edit = |id, change: &dyn Fn(&mut Kept)| self.all.get_mut(&id).into_iter().for_each(change);
        // Just before now, so that a reminder for this very minute is still sent, and none for earlier.
        let attended = at - Duration::MINUTE;
        let fresh = |plan: &Plan| {
            let (completed, left_out) = (BTreeSet::new(), BTreeSet::new());
            Kept {
                plan: plan.clone(),
                source: None,
                attended,
                timed_at: at,
                completed,
                left_out,
                ended: None,
                changes: Vec::new(),
            }
        };
        match *event {
            Event::Completed { id, date } => edit(id, &|kept| _ = kept.completed.insert(date)),
            Event::LeftOut { id, date } => edit(id, &|kept| _ = kept.left_out.insert(date)),
            Event::Ended { id, from } => edit(id, &|kept| kept.ended = Some(from)),
            Event::Attended { id } => edit(id, &|kept| kept.attended = at),
            Event::Changed { id, dates, ref change } => edit(id, &|kept| {
                kept.changes.push((dates, change.clone()));
                kept.timed_at = if change.moves() { at } else { kept.timed_at };
                kept.attended = kept.attended.max(attended);
            }),
            Event::Planned { id, ref plan } => {
                self.count = self.count.max(id.0 + 1);
                self.all.insert(id, fresh(plan));
            }
            Event::Imported { id, ref plan, ref source, ref overruled } => {
                self.count = self.count.max(id.0 + 1);
                let kept = self.all.entry(id).or_insert_with(|| fresh(plan));
                (kept.plan, kept.source, kept.attended) =
                    (plan.clone(), Some(source.clone()), kept.attended.max(attended));
                kept.timed_at = at;
                kept.left_out.retain(|key| !overruled.contains(key));
                for (Dates::One(key) | Dates::From(key), change) in &mut kept.changes {
                    if overruled.contains(key) {
                        (change.date, change.days_later, change.time) = (None, 0, None);
                    }
                }
            }
            Event::Dropped { id } => drop(self.all.remove(&id)),
            Event::FeedSet { ref digest } => self.feed.clone_from(digest),
            Event::Subscription(ref event) => self.subscriptions.apply(event, at),
        }
    }

    pub(in crate::home) fn times(&mut self) -> impl Iterator<Item = &mut Timestamp> {
        self.all.values_mut().flat_map(|kept| [&mut kept.attended, &mut kept.timed_at])
    }
}

/// How long before an appointment she may set out, and how long after it she may be on her way back.
const JOURNEY: Duration = Duration::hours(2);
/// Far enough to find any plan's next date.
pub(crate) const HORIZON_DAYS: i64 = 6 * 366;

impl Home {
    /// Everything that touches that many days from `from`, in order of time.
    pub(crate) fn occasions(&self, from: Date, days: i64) -> Vec<Occasion<'_>> {
        let last = from + Duration::days(days - 1);
        let mut all: Vec<_> =
            self.agenda.all.iter().flat_map(|(&id, kept)| kept.between(id, self.zone(), from, last)).collect();
        all.sort_by_key(|occasion| occasion.span.start);
        all
    }

    /// A plan's first open occasion. A reminder that does not repeat stays open until it is done.
    fn next_occasion(&self, id: PlanId, now: Timestamp) -> Option<Occasion<'_>> {
        let kept = self.agenda.all.get(&id)?;
        let stays = kept.plan.kind == PlanKind::Reminder && !kept.is_a_series();
        let today = self.zone().date(now);
        kept.first(id, self.zone(), if stays { kept.plan.date.min(today - planning::KEPT) } else { today }, |one| {
            !one.completed
        })
    }

    /// That of each plan, in order of time.
    pub(crate) fn next_occasions(&self, now: Timestamp) -> Vec<Occasion<'_>> {
        let mut next: Vec<_> = self.agenda.all.keys().filter_map(|&id| self.next_occasion(id, now)).collect();
        next.sort_by_key(|occasion| occasion.span.start);
        next
    }

    /// A plan's first open occasion that has yet to begin.
    pub(crate) fn coming_occasion(&self, id: PlanId, now: Timestamp) -> Option<Occasion<'_>> {
        let is_to_come = |one: &Occasion| !one.completed && (one.span.start >= now || one.time.is_none());
        self.agenda.all.get(&id)?.first(id, self.zone(), self.zone().date(now), is_to_come)
    }

    pub(crate) fn occasion(&self, id: PlanId, key: Date) -> Option<Occasion<'_>> {
        self.agenda.all.get(&id)?.occasion(id, self.zone(), key)
    }

    pub(crate) fn plan_id(&self, id: PlanId) -> String {
        format!("{}-p{}", self.tag(), id.0)
    }

    /// When visitors were, or are, expected on the three days up to `now`.
    pub(crate) fn expected_visits(&self, now: Timestamp) -> Vec<Span> {
        if self.agenda.all.is_empty() {
            return Vec::new();
        }
        let recent = self.occasions(self.zone().date(now) - Duration::days(2), 3).into_iter();
        recent.filter(|one| one.kind == PlanKind::Visit && one.time.is_some()).map(|one| one.first_day()).collect()
    }

    /// The appointment that going out at `left` would be for, and by when she should be back from it.
    pub(crate) fn appointment_for(&self, left: Timestamp) -> Option<(Occasion<'_>, Timestamp)> {
        let is_for = |one: &Occasion| {
            one.kind == PlanKind::Outing
                && one.time.is_some()
                && (one.span.start - JOURNEY..one.first_day().end).contains(&left)
        };
        let found = self
            .occasions(self.zone().date(left), 2)
            .into_iter()
            .filter(is_for)
            .max_by_key(|one| one.first_day().end)?;
        Some((found, found.first_day().end + JOURNEY))
    }

    pub(crate) fn may_see_plan(&self, actor: Actor, one: &Occasion) -> bool {
        self.may_read(actor, one.plan.by, [one.title].into_iter().chain(one.place))
    }

    /// "Take my metformin" is for its author, and for those with whom she shares her medicines.
    pub(crate) fn may_read<'a>(&self, actor: Actor, author: Actor, mut words: impl Iterator<Item = &'a str>) -> bool {
        let may_know = |words: &str| self.allow(actor, Right::Medicines).is_ok() || !self.is_medicine(words);
        actor == author || self.is_open_to(actor, author) && words.all(may_know)
    }

    /// A helper sees and changes only what they put in themselves.
    pub(crate) fn is_open_to(&self, actor: Actor, author: Actor) -> bool {
        actor == author
            || actor.member().and_then(|id| self.circle.get(id)).is_none_or(|member| member.role != Role::Helper)
    }
}
