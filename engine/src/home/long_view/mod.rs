//! The long view: a few numbers for each day, and what was found or happened, kept until she erases it all.
//!
//! It follows from the care log alone, so it outlasts the signals, and covers the days before it was first kept.
//! Members see it, so it never rests on what she was asked or said in private.

pub(crate) mod drift;
pub(crate) mod nights;
pub(crate) mod sudden;

use std::{collections::BTreeMap, sync::Arc};

use dayrhythm::Marker;
use serde::{Deserialize, Serialize};
use time::{Date, Duration};

use self::drift::Drift;
use super::{
    Home, Step,
    daily::medicines::{self, MedicineId, Regimen, Settlement},
    people::rights::{Actor, Right},
    safety::{
        alerts::{self, Alert},
        pause,
    },
    sensing::{
        days::{self, ClosedDay, Exception},
        sensors::SensorId,
        visits::{self, Attendance},
    },
};
use crate::base::{Refusal, Span, Timestamp, refusal};

/// Her first days in a home are the baseline, for good.
const BASELINE_DAYS: usize = 21;
const VISITS_KEPT_FOR: Duration = Duration::days(92);
const A_HABIT_LASTS: Duration = Duration::days(90);
const DAY_MINUTES: f32 = 24.0 * 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finding {
    Slow(Drift),
    /// The mean of her last nights, against the weeks before.
    NightTrips {
        nights: u8,
        lately: f32,
        before: f32,
    },
    OutAtNight {
        at: Timestamp,
        minutes: u16,
    },
    DoorOpen {
        since: Timestamp,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Last night has been looked at.
    Looked {
        next: Timestamp,
    },
    Found(Finding),
    /// More of what has been told lately. It is kept, and not told again.
    FoundAgain(Finding),
    /// Last night, for long after she would have heard of it.
    DoorStayedOpen,
    DoorFoundOpen {
        sensor: SensorId,
        since: Timestamp,
    },
    Attended {
        booked: Timestamp,
        attendance: Attendance,
    },
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Doses {
    /// Less those that were suspended.
    pub(crate) due: u16,
    pub(crate) logged: u16,
    pub(crate) skipped: u16,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DayRecord {
    markers: [Option<i16>; Marker::ALL.len()],
    is_door_seen: bool,
    pub(crate) times_up: Option<u8>,
    pub(crate) doses: Doses,
}

impl DayRecord {
    pub(crate) fn is_seen(&self) -> bool {
        self.markers.iter().any(Option::is_some)
    }

    /// For going out it is whether she did, so that its mean is a share of days.
    pub(crate) fn measure(&self, marker: Marker) -> Option<f32> {
        let value = self.markers[marker as usize];
        match marker {
            Marker::GoingOut => (self.is_door_seen && self.is_seen()).then(|| f32::from(value.is_some())),
            _ => value.map(f32::from),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MedicineChange {
    pub(crate) at: Timestamp,
    pub(crate) id: MedicineId,
    /// None once it is stopped.
    pub(crate) regimens: Vec<Regimen>,
}

/// Each list has the oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct LongView {
    pub(crate) days: BTreeMap<Date, DayRecord>,
    pub(crate) findings: Vec<(Timestamp, Finding)>,
    /// Those of them that people were told of.
    told: Vec<(Timestamp, Finding)>,
    pub(crate) medicine_changes: Vec<MedicineChange>,
    /// Those that have ended.
    pub(crate) alerts: Vec<Arc<Alert>>,
    /// Pauses with no end, as long as each lasted.
    pub(crate) absences: Vec<Span>,
    pub(crate) moves: Vec<Timestamp>,
    /// By when each was booked for.
    pub(crate) visits: BTreeMap<Timestamp, Attendance>,
    /// The last opening of each door that lasted into the night.
    pub(crate) doors_noted: BTreeMap<SensorId, Timestamp>,
    open_nights: Vec<Timestamp>,
    next_look: Option<Timestamp>,
}

pub(crate) fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

impl LongView {
    pub(super) fn apply(&mut self, event: &Event, at: Timestamp) {
        match *event {
            Event::Looked { next } => self.next_look = Some(next),
            Event::Found(finding) => {
                self.findings.push((at, finding));
                self.told.push((at, finding));
            }
            Event::FoundAgain(finding) => self.findings.push((at, finding)),
            Event::DoorFoundOpen { sensor, since } => drop(self.doors_noted.insert(sensor, since)),
            Event::DoorStayedOpen => {
                self.open_nights.retain(|&old| at - old < A_HABIT_LASTS);
                self.open_nights.push(at);
            }
            Event::Attended { booked, attendance } => {
                self.visits.retain(|old, _| at - *old < VISITS_KEPT_FOR);
                self.visits.insert(booked, attendance);
            }
        }
    }

    /// The clock has been set back to `now`.
    pub(in crate::home) fn rewind(&mut self, now: Timestamp, today: Date) {
        self.days.retain(|date, _| *date <= today);
        self.findings.retain(|(at, _)| *at <= now);
        self.told.retain(|(at, _)| *at <= now);
        self.next_look = None;
    }

    /// On how many nights lately a door has stayed open.
    pub(crate) fn open_nights(&self, now: Timestamp) -> usize {
        self.open_nights.iter().filter(|&&at| now - at < A_HABIT_LASTS).count()
    }

    /// From settling to getting up on this day, in minutes.
    pub(crate) fn night(&self, date: Date) -> Option<f32> {
        let settled = self.days.get(&date.previous_day()?)?.measure(Marker::LastMovement)?;
        Some(self.days.get(&date)?.measure(Marker::Waking)? + DAY_MINUTES - settled)
    }

    fn keep_day(&mut self, closed: &ClosedDay) {
        // A visit hides hours of her day, and none of her night.
        let is_known = |marker| {
            closed.exception != Some(Exception::Visited)
                || !matches!(marker, Marker::Activity | Marker::LongestStillness | Marker::Kitchen)
        };
        let day = self.days.entry(closed.date).or_default();
        (day.markers, day.is_door_seen, day.times_up) = (Default::default(), !closed.is_door_unseen, closed.times_up);
        for (&marker, &value) in closed.markers.iter().filter(|(marker, _)| is_known(**marker)) {
            day.markers[marker as usize] = i16::try_from(value).ok();
        }
    }

    fn keep_medicine(&mut self, change: MedicineChange) {
        // A slip that is put right the same day is no change of medicine.
        self.medicine_changes.retain(|old| old.id != change.id || change.at - old.at > Duration::hours(12));
        let last = self.medicine_changes.iter().rfind(|old| old.id == change.id);
        if last.map_or(&[][..], |last| &last.regimens) != change.regimens {
            self.medicine_changes.push(change);
        }
    }

    fn keep_alert(&mut self, alert: &Alert) {
        let kept = Arc::new(alert.clone());
        match self.alerts.iter_mut().rfind(|old| old.id == alert.id) {
            Some(old) => *old = kept,
            None => self.alerts.push(kept),
        }
    }
}

impl Home {
    /// The days that were seen in the home that she has now, oldest first.
    pub(crate) fn days_here(&self) -> impl DoubleEndedIterator<Item = (Date, &DayRecord)> + Clone {
        let moved_on = self.whereabouts.moved_at.map_or(Date::MIN, |at| self.zone().date(at));
        self.long_view.days.range(moved_on..).filter(|(_, day)| day.is_seen()).map(|(date, day)| (*date, day))
    }

    pub(crate) fn allow_long_view(&self, reader: Actor) -> Result<(), Refusal> {
        self.allow(reader, Right::LookAtTimes)?;
        if self.profile.switches.long_view || reader == Actor::RESIDENT {
            Ok(())
        } else {
            Err(refusal("refuse-long-view-off"))
        }
    }

    /// Empty until it is complete.
    pub(crate) fn baseline(&self) -> Vec<Date> {
        let dates: Vec<_> = self.days_here().take(BASELINE_DAYS).map(|(date, _)| date).collect();
        if dates.len() == BASELINE_DAYS { dates } else { Vec::new() }
    }
}

fn count_doses(home: &mut Home, date: Date) {
    let mut doses = Doses::default();
    for (_, dose) in home.medicines.doses.iter().filter(|(slot, _)| slot.date == date) {
        let outcome = dose.entry.map(|entry| entry.outcome);
        doses.due += u16::from(outcome.is_none_or(Settlement::is_by_a_person));
        doses.logged += u16::from(outcome == Some(Settlement::Logged));
        doses.skipped += u16::from(outcome == Some(Settlement::Skipped));
    }
    Arc::make_mut(&mut home.long_view).days.entry(date).or_default().doses = doses;
}

fn follow_medicine(home: &mut Home, event: &medicines::Event, at: Timestamp) {
    use medicines::Event::*;
    match *event {
        Written { slot, .. } | Settled { slot, .. } | Unsettled { slot } | Withdrawn { slot } => {
            count_doses(home, slot.date)
        }
        Scheduled { id, .. } | Saved { id, .. } | Stopped { id } => {
            let Some(medicine) = home.medicines.get(id) else { return };
            let regimens = medicine.regimens_from(home.zone().date(at)).cloned().collect();
            Arc::make_mut(&mut home.long_view).keep_medicine(MedicineChange { at, id, regimens });
        }
        _ => {}
    }
}

fn follow_pause(home: &mut Home, at: Timestamp) {
    let was_absent = home.long_view.absences.last().is_some_and(|last| last.end == Span::OPEN);
    // Being given an end does not bring her home.
    if was_absent == (home.pause.is_open_ended() || was_absent && home.pause.current.is_some()) {
        return;
    }
    let absences = &mut Arc::make_mut(&mut home.long_view).absences;
    match absences.last_mut().filter(|_| was_absent) {
        Some(last) => last.end = at,
        None => absences.push(Span { start: at, end: Span::OPEN }),
    }
}

/// Takes what it keeps from an event that the rest of the home has just taken in.
pub(super) fn follow(home: &mut Home, event: &super::Event, at: Timestamp) {
    use super::Event::*;
    match event {
        Day(days::Event::Closed(closed)) => Arc::make_mut(&mut home.long_view).keep_day(closed),
        Medicine(event) => follow_medicine(home, event, at),
        Pause(pause::Event::Began { .. } | pause::Event::BeganWithoutEnd | pause::Event::Ended) => {
            follow_pause(home, at)
        }
        Whereabouts(super::whereabouts::Event::Moved) => Arc::make_mut(&mut home.long_view).moves.push(at),
        Alert(event @ (alerts::Event::Ended(_) | alerts::Event::Accounted { .. })) => {
            let meant = match event {
                alerts::Event::Accounted { alert, .. } => home.alerts.get(*alert),
                _ => home.alerts.0.last(),
            };
            if let Some(alert) = meant.filter(|alert| alert.ended.is_some()) {
                Arc::make_mut(&mut home.long_view).keep_alert(alert);
            }
        }
        _ => {}
    }
}

/// The signals that show when a day's visitors came and went are about to be let go.
pub(super) fn keep_visits(step: &mut Step, day: Span) {
    for booked in step.home().expected_visits(step.now).into_iter().filter(|booked| day.contains(booked.start)) {
        if let Some(attendance) = visits::attendance(step.home(), booked) {
            step.record(Event::Attended { booked: booked.start, attendance });
        }
    }
}
