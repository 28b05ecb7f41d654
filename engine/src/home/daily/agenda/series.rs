//! A plan's dates, with what a calendar and what people have changed of each.
//!
//! A date of a series is known by its key: the day on which the series put it, wherever it has moved since.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use time::{Date, Duration};

use super::{HORIZON_DAYS, Plan, PlanId, PlanKind, calendar::Source};
use crate::base::{Span, Timestamp, WallTime, Zone, cycle::days_from};

/// When something is, on its day.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Hours {
    /// None for a whole day.
    pub(crate) time: Option<WallTime>,
    pub(crate) minutes: u16,
    /// Whole days beyond those minutes.
    pub(crate) more_days: u16,
}

/// What differs from a plan. The rest stays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Change {
    /// Of one date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) date: Option<Date>,
    /// Of many.
    pub(crate) days_later: i16,
    /// From a calendar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hours: Option<Hours>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) time: Option<WallTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) minutes: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) title: Option<String>,
    /// Empty for none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) place: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) kind: Option<PlanKind>,
}

impl Change {
    pub(super) fn moves(&self) -> bool {
        self.date.is_some() || self.days_later != 0 || self.time.is_some()
    }
}

impl Hours {
    /// A whole day that is given a time lasts an hour, and a stay keeps its days.
    fn at(self, time: WallTime) -> Self {
        Self { time: Some(time), minutes: if self.time.is_some() { self.minutes } else { 60 }, ..self }
    }
}

/// The dates that a change is for, by their keys.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Dates {
    One(Date),
    From(Date),
}

impl Dates {
    pub(super) fn have(self, key: Date) -> bool {
        match self {
            Self::One(date) => key == date,
            Self::From(date) => key >= date,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Kept {
    pub(super) plan: Plan,
    /// If it came from a calendar, which then gives its dates.
    pub(super) source: Option<Source>,
    pub(super) attended: Timestamp,
    /// When its times were last set.
    pub(super) timed_at: Timestamp,
    pub(super) completed: BTreeSet<Date>,
    pub(super) left_out: BTreeSet<Date>,
    /// The first key that has been cancelled with all after it.
    pub(super) ended: Option<Date>,
    /// Made here, oldest first.
    pub(super) changes: Vec<(Dates, Change)>,
}

/// A plan on one date.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Occasion<'a> {
    pub(crate) id: PlanId,
    pub(crate) key: Date,
    /// For who made it, and how it repeats.
    pub(crate) plan: &'a Plan,
    pub(crate) is_of_series: bool,
    pub(crate) kind: PlanKind,
    pub(crate) title: &'a str,
    pub(crate) place: Option<&'a str>,
    pub(crate) date: Date,
    pub(crate) time: Option<WallTime>,
    pub(crate) hours: Hours,
    pub(crate) last_date: Date,
    pub(crate) span: Span,
    pub(crate) completed: bool,
}

impl Occasion<'_> {
    /// As far as it bears on the watch. No entry relaxes that for more than a day.
    pub(crate) fn first_day(&self) -> Span {
        Span { end: self.span.end.min(self.span.start + Duration::DAY), ..self.span }
    }

    pub(crate) fn is_of_several_days(&self) -> bool {
        self.last_date > self.date && (self.time.is_none() || self.span.length() > Duration::hours(16))
    }
}

impl Kept {
    pub(super) fn is_a_series(&self) -> bool {
        self.source
            .as_ref()
            .map_or(self.plan.cycle().is_some(), |source| source.dates.len() > 1 || self.plan.repeat.is_some())
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.completed.is_empty() && self.left_out.is_empty() && self.changes.is_empty() && self.ended.is_none()
    }

    /// The same, with no date moved or cancelled by itself.
    pub(super) fn regular(&self) -> Self {
        let changes = self.changes.iter().filter(|(dates, _)| matches!(dates, Dates::From(_))).cloned().collect();
        Self { changes, left_out: BTreeSet::new(), ..self.clone() }
    }

    /// Whether any date after this one has been.
    pub(super) fn has_exceptions_after(&self, key: Date) -> bool {
        self.left_out.last().is_some_and(|last| *last > key)
            || self.changes.iter().any(|(dates, _)| matches!(dates, Dates::One(own) if *own > key))
    }

    /// If not, a search for one need not go through all its dates.
    pub(super) fn may_have_a_time(&self) -> bool {
        let mut changes =
            self.exceptions().map(|(_, change)| change).chain(self.changes.iter().map(|(_, change)| change));
        self.plan.time.is_some() || changes.any(|change| change.hours.is_some() || change.time.is_some())
    }

    /// Its keys from a day on, in order.
    fn keys(&self, from: Date) -> Box<dyn Iterator<Item = Date> + '_> {
        let (first, last) = (self.plan.date, self.plan.until.unwrap_or(Date::MAX));
        match (&self.source, self.plan.cycle()) {
            (Some(source), _) => {
                Box::new(source.dates[source.dates.partition_point(|key| *key < from)..].iter().copied())
            }
            (None, Some(cycle)) => {
                let days = days_from(from.max(first)).take(HORIZON_DAYS as usize);
                let days = days.take_while(move |key| *key <= last && self.ended.is_none_or(|ended| *key < ended));
                Box::new(days.filter(move |key| cycle.has(first, *key)))
            }
            (None, None) => Box::new(Some(first).filter(|key| *key >= from).into_iter()),
        }
    }

    fn exceptions(&self) -> impl Iterator<Item = (&Date, &Change)> {
        self.source.iter().flat_map(|source| &source.exceptions)
    }

    /// For a key that it is known to have. `None` if that date is cancelled.
    fn resolve(&self, id: PlanId, zone: &Zone, key: Date) -> Option<Occasion<'_>> {
        if self.left_out.contains(&key) || self.ended.is_some_and(|ended| key >= ended) {
            return None;
        }
        let plan = &self.plan;
        let (mut date, mut hours, mut kind, mut title, mut place) =
            (key, plan.hours(), plan.kind, &*plan.title, plan.place.as_deref());
        let exception =
            self.source.as_ref().and_then(|source| source.exceptions.get(&key)).map(|change| (None, change));
        let local =
            self.changes.iter().filter(|(dates, _)| dates.have(key)).map(|(dates, change)| (Some(*dates), change));
        let mut is_pinned = false;
        for (dates, change) in exception.into_iter().chain(local) {
            // A date that was moved by itself stays there when the rest are moved.
            if !is_pinned || dates == Some(Dates::One(key)) {
                date = change.date.unwrap_or(date) + Duration::days(change.days_later.into());
                hours = change.time.map_or(change.hours.unwrap_or(hours), |time| hours.at(time));
            }
            is_pinned |= dates == Some(Dates::One(key)) && change.moves();
            hours = change.minutes.map_or(hours, |minutes| Hours { minutes, more_days: 0, ..hours });
            kind = change.kind.unwrap_or(kind);
            (title, place) = (change.title.as_deref().unwrap_or(title), change.place.as_deref().or(place));
        }
        let (time, last) = (hours.time.unwrap_or(WallTime::new(0, 0)), date + Duration::days(hours.more_days.into()));
        let end = if hours.time.is_some() {
            zone.at(last, time) + Duration::minutes(hours.minutes.into())
        } else {
            zone.at(last + Duration::DAY, time)
        };
        Some(Occasion {
            id,
            key,
            plan,
            is_of_series: self.is_a_series(),
            kind,
            title,
            place: place.filter(|place| !place.is_empty()),
            date,
            time: hours.time,
            hours,
            last_date: zone.date(end - Duration::SECOND),
            span: Span { start: zone.at(date, time), end },
            completed: self.completed.contains(&key),
        })
    }

    pub(super) fn occasion(&self, id: PlanId, zone: &Zone, key: Date) -> Option<Occasion<'_>> {
        self.keys(key).next().filter(|first| *first == key).and_then(|_| self.resolve(id, zone, key))
    }

    /// Those that last to `from` or later: the ones that are out of their order, and then the rest, in order.
    fn occasions<'a>(
        &'a self,
        id: PlanId,
        zone: &'a Zone,
        from: Date,
    ) -> (Vec<Occasion<'a>>, impl Iterator<Item = Occasion<'a>>) {
        let local = self
            .changes
            .iter()
            .filter_map(|(dates, change)| if let Dates::One(key) = dates { Some((key, change)) } else { None });
        let is_displaced =
            |change: &Change| change.date.is_some() || change.hours.is_some_and(|hours| hours.more_days > 0);
        let displaced: BTreeMap<_, _> =
            self.exceptions().chain(local).filter(|(_, change)| is_displaced(change)).collect();
        let early: Vec<_> = displaced
            .keys()
            .filter_map(|key| self.occasion(id, zone, **key))
            .filter(|one| one.last_date >= from)
            .collect();
        let shifts: i64 = self.changes.iter().map(|(_, change)| i64::from(change.days_later.max(0))).sum();
        let keys = self.keys(from - Duration::days(1 + shifts + i64::from(self.plan.more_days)));
        let rest =
            keys.filter(move |key| !displaced.contains_key(key)).filter_map(move |key| self.resolve(id, zone, key));
        (early, rest.filter(move |one| one.last_date >= from))
    }

    /// Those that touch any day from `from` to `last`.
    pub(super) fn between<'a>(
        &'a self,
        id: PlanId,
        zone: &'a Zone,
        from: Date,
        last: Date,
    ) -> impl Iterator<Item = Occasion<'a>> {
        let (displaced, rest) = self.occasions(id, zone, from);
        // Dates that were all moved earlier can come after a later one.
        let shifts: i64 = self.changes.iter().map(|(_, change)| i64::from(change.days_later.min(0))).sum();
        displaced
            .into_iter()
            .chain(rest.take_while(move |one| one.date <= last - Duration::days(shifts)))
            .filter(move |one| one.date <= last)
    }

    /// The first that lasts to `from` or later, and is `wanted`.
    pub(super) fn first<'a>(
        &'a self,
        id: PlanId,
        zone: &'a Zone,
        from: Date,
        wanted: impl Fn(&Occasion) -> bool,
    ) -> Option<Occasion<'a>> {
        let (displaced, mut rest) = self.occasions(id, zone, from);
        displaced.into_iter().filter(&wanted).chain(rest.find(&wanted)).min_by_key(|one| one.span.start)
    }
}
