//! One event of a file, and the dates that it has by itself.

use std::ops::Range;

use chrono::{Duration, NaiveDate, NaiveDateTime};
use icalendar::parser::{Component, Property};
use porchlight_engine::{CalendarEvent, Timestamp, Zone};

use super::{
    parts::{find, parameter, text},
    times::{Rule, Written, length},
    zones::{Clock, Zones},
};

/// A value, with the clock that it is on. A date, or a time with no zone, is the home's.
#[derive(Clone)]
pub(super) struct Moment<'a> {
    written: Written,
    clock: Clock<'a>,
}

impl<'a> Moment<'a> {
    fn read(value: &str, property: &Property, zones: &'a Zones) -> Result<Self, String> {
        let written = Written::read(value)?;
        let clock = match parameter(property, "TZID") {
            _ if written.is_a_date => Clock::Named(zones.home.clone()),
            _ if written.is_utc => Clock::Named(Zone::default()),
            Some(name) => zones.named(name)?,
            None => Clock::Named(zones.home.clone()),
        };
        Ok(Self { written, clock })
    }

    fn of(event: &Component, name: &str, zones: &'a Zones) -> Result<Option<Self>, String> {
        find(event, name).next().map(|property| Self::read(property.val.as_str(), property, zones)).transpose()
    }

    fn instant(&self) -> Timestamp {
        self.clock.instant(self.written.wall)
    }

    /// The day that it stands for among whole days. Midnight east of Greenwich is the evening before in UTC.
    fn day(&self) -> NaiveDate {
        (self.written.wall + Duration::hours(if self.written.is_utc && !self.written.is_a_date { 12 } else { 0 }))
            .date()
    }
}

pub(super) struct Event<'a> {
    component: &'a Component<'a>,
    zones: &'a Zones<'a>,
    start: Moment<'a>,
    is_all_day: bool,
    lasts: Duration,
    /// Family can read her appointments, so a private one keeps only its time.
    pub(super) is_private: bool,
}

/// When the date that an event replaces first started, and whether it replaces all later ones too.
pub(super) fn replaces(
    event: &Component,
    series: Option<&Event>,
    zones: &Zones,
) -> Result<Option<(Timestamp, bool)>, String> {
    let Some((property, moment)) = find(event, "RECURRENCE-ID").next().zip(Moment::of(event, "RECURRENCE-ID", zones)?)
    else {
        return Ok(None);
    };
    let is_a_day =
        || text(event, "DTSTART").is_some_and(|start| Written::read(start).is_ok_and(|start| start.is_a_date));
    let at = match series {
        Some(series) => series.start_for(&moment, parameter(property, "TZID").is_some()),
        None if is_a_day() => Clock::Named(zones.home.clone()).instant(moment.day().into()),
        None => moment.instant(),
    };
    Ok(Some((at, parameter(property, "RANGE").is_some_and(|range| range.eq_ignore_ascii_case("THISANDFUTURE")))))
}

impl<'a> Event<'a> {
    pub(super) fn read(component: &'a Component<'a>, zones: &'a Zones<'a>) -> Result<Self, String> {
        let mut start = Moment::of(component, "DTSTART", zones)?.ok_or("It has no start.")?;
        let is_flagged =
            text(component, "X-MICROSOFT-CDO-ALLDAYEVENT").is_some_and(|flag| flag.eq_ignore_ascii_case("TRUE"));
        let is_all_day = start.written.is_a_date || is_flagged;
        let to_end = Moment::of(component, "DTEND", zones)?.map(|end| match is_all_day {
            true => end.day() - start.day(),
            false => Duration::milliseconds(end.instant().millis() - start.instant().millis()),
        });
        let given = text(component, "DURATION")
            .map(|given| length(&given.to_ascii_uppercase()).ok_or("Its length is not valid."));
        let lasts = to_end.or(given.transpose()?).filter(|lasts| *lasts > Duration::zero());
        if is_all_day {
            let written = Written { wall: start.day().into(), is_a_date: true, is_utc: false };
            start = Moment { written, clock: Clock::Named(zones.home.clone()) };
        }
        let lasts = lasts.unwrap_or(Duration::hours(if is_all_day { 24 } else { 1 })).min(Duration::days(366));
        let is_private = text(component, "CLASS").is_some_and(|class| !class.eq_ignore_ascii_case("PUBLIC"));
        Ok(Self { component, zones, start, is_all_day, lasts, is_private })
    }

    /// The start of its own that a value names, even if one is a date and the other a time, or it has lost its zone.
    fn start_for(&self, named: &Moment, has_a_zone: bool) -> Timestamp {
        let Moment { written, clock } = &self.start;
        match () {
            () if self.is_all_day => clock.instant(named.day().into()),
            () if named.written.is_a_date => clock.instant(named.day().and_time(written.wall.time())),
            () if has_a_zone || named.written.is_utc => named.instant(),
            () => clock.instant(named.written.wall),
        }
    }

    /// Each value of a property as a start, with the length of a period.
    fn listed(&self, name: &str) -> Result<Vec<(Timestamp, Option<Duration>)>, String> {
        let one = |property: &Property, value: &str| {
            let (start, end) = value.split_once('/').map_or((value, None), |(start, end)| (start, Some(end)));
            let start =
                self.start_for(&Moment::read(start, property, self.zones)?, parameter(property, "TZID").is_some());
            let to = |end| {
                Some(Duration::milliseconds(
                    Moment::read(end, property, self.zones).ok()?.instant().millis() - start.millis(),
                ))
            };
            Ok((start, end.and_then(|end| length(end).filter(|_| end.contains('P')).or_else(|| to(end)))))
        };
        let all = find(self.component, name);
        all.flat_map(|property| {
            property
                .val
                .as_str()
                .split(',')
                .filter(|value| !value.trim().is_empty())
                .map(move |value| one(property, value))
        })
        .collect()
    }

    fn by_rule(&self, name: &str, window: &Range<NaiveDateTime>) -> Result<Vec<Timestamp>, String> {
        let (Moment { written, clock }, mut all) = (&self.start, Vec::new());
        for property in find(self.component, name).filter(|property| !property.val.as_str().trim().is_empty()) {
            let rule = Rule::read(property.val.as_str())?;
            let is_in_time = |start: &NaiveDateTime| match rule.until {
                Some(until) if until.is_a_date || self.is_all_day => start.date() <= until.wall.date(),
                Some(until) if until.is_utc => {
                    clock.instant(*start).millis() <= until.wall.and_utc().timestamp_millis()
                }
                Some(until) => *start <= until.wall,
                None => true,
            };
            let last = rule.until.map_or(window.end, |until| window.end.min(until.wall + Duration::days(2)));
            let starts =
                rule.starts(written.wall, last)?.into_iter().filter(|start| *start + self.lasts >= window.start);
            all.extend(starts.filter(is_in_time).map(|start| clock.instant(start)));
        }
        Ok(all)
    }

    /// Whether it has struck out the date that starts then.
    pub(super) fn leaves_out(&self, start: Timestamp) -> bool {
        self.listed("EXDATE").is_ok_and(|all| all.iter().any(|(own, _)| *own == start))
    }

    pub(super) fn on(&self, start: Timestamp, lasts: Option<Duration>) -> CalendarEvent {
        let shown = |name| text(self.component, name).filter(|_| !self.is_private);
        let (lasts, home) = (time::Duration::seconds(lasts.unwrap_or(self.lasts).num_seconds()), &self.zones.home);
        let mut date = CalendarEvent::default();
        (date.title, date.place) =
            (shown("SUMMARY").unwrap_or("Appointment").into(), shown("LOCATION").map(Into::into));
        (date.start, date.all_day) = (start, self.is_all_day);
        date.end =
            if self.is_all_day { home.resolve(home.local(start).date().midnight() + lasts) } else { start + lasts };
        date
    }

    pub(super) fn first(&self) -> CalendarEvent {
        self.on(self.start.instant(), None)
    }

    /// In order. A rule is followed only through `window`, which is a day too wide for any zone.
    pub(super) fn dates(&self, window: &Range<NaiveDateTime>) -> Result<Vec<CalendarEvent>, String> {
        let mut starts = self.listed("RDATE")?;
        starts.extend(
            self.by_rule("RRULE", window)?.into_iter().chain([self.start.instant()]).map(|start| (start, None)),
        );
        let mut left_out: std::collections::HashSet<_> =
            self.listed("EXDATE")?.into_iter().map(|(start, _)| start).collect();
        left_out.extend(self.by_rule("EXRULE", window)?.into_iter().filter(|start| *start != self.start.instant()));
        starts.retain(|(start, _)| left_out.insert(*start));
        starts.sort();
        let repeat = text(self.component, "RRULE").and_then(|rule| Rule::read(rule).ok()?.repeat());
        let date = |(start, lasts)| {
            let mut date = self.on(start, lasts);
            date.repeat = repeat;
            date
        };
        Ok(starts.into_iter().map(date).collect())
    }
}
