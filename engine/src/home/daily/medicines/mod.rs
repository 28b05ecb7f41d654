//! Her medicines, and a record of each dose.
//!
//! Invariant: a [`Slot`] is written once. It is named by the wall clock, so the hour that autumn
//! repeats holds one dose, and so does the hour that spring skips.

pub(crate) mod due;
pub(crate) mod logging;
pub(crate) mod proposal;
pub(crate) mod schedule;
mod which;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::{Date, Duration, Weekday};

use crate::{
    base::{Refusal, Timestamp, WallTime},
    home::people::{circle::MemberId, rights::Actor},
};

/// Doses are held in memory for this long. The log keeps them all.
const REMEMBERED: Duration = Duration::days(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MedicineId(pub(crate) u32);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Medicine {
    pub(crate) name: String,
    pub(crate) dose: Option<String>,
    /// In order. None for one that is used as needed.
    pub(crate) times: Vec<WallTime>,
    /// None for every day.
    pub(crate) days: Vec<Weekday>,
    pub(crate) start: Option<Date>,
    pub(crate) end: Option<Date>,
}

impl Medicine {
    pub(crate) fn times_on(&self, date: Date) -> &[WallTime] {
        let is_in_course = self.start.is_none_or(|start| start <= date) && self.end.is_none_or(|end| date <= end);
        if is_in_course && (self.days.is_empty() || self.days.contains(&date.weekday())) { &self.times } else { &[] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Slot {
    pub(crate) date: Date,
    pub(crate) time: WallTime,
    pub(crate) medicine: MedicineId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Settlement {
    Logged,
    Skipped,
    /// It fell in a pause that suspends doses.
    Suspended,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// `covered` are today's new slots that an earlier time has already stood for.
    Saved {
        id: MedicineId,
        medicine: Medicine,
        covered: Vec<Slot>,
    },
    Stopped {
        id: MedicineId,
    },
    Written {
        slot: Slot,
        due_at: Timestamp,
    },
    Reminded {
        slot: Slot,
        missed_at: Timestamp,
    },
    /// By a snooze, or because its time was changed.
    PutOff {
        slot: Slot,
        remind_at: Timestamp,
        snoozed: bool,
    },
    Missed {
        slot: Slot,
        told: Option<MemberId>,
    },
    Settled {
        slot: Slot,
        by: Actor,
        outcome: Settlement,
    },
    Unsettled {
        slot: Slot,
    },
    /// A dose outside the schedule.
    ExtraLogged {
        medicine: MedicineId,
        by: Actor,
    },
    ExtraUndone {
        medicine: MedicineId,
    },
}

/// Who settled a dose, when and how.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) by: Actor,
    pub(crate) at: Timestamp,
    pub(crate) outcome: Settlement,
}

#[derive(Clone, Debug)]
pub(crate) struct Dose {
    pub(crate) due_at: Timestamp,
    remind_at: Option<Timestamp>,
    pub(crate) missed_at: Timestamp,
    pub(crate) snoozed: bool,
    /// When it was given up on, and who was alerted.
    pub(crate) missed: Option<(Timestamp, Option<MemberId>)>,
    pub(crate) entry: Option<Entry>,
}

#[derive(Clone, Debug)]
struct Kept {
    medicine: Medicine,
    /// Its schedule holds from then on. None once it is stopped.
    since: Option<Timestamp>,
    covered: Vec<Slot>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Medicines {
    all: BTreeMap<MedicineId, Kept>,
    pub(crate) doses: BTreeMap<Slot, Dose>,
    pub(crate) extras: Vec<(MedicineId, Entry)>,
}

impl Medicines {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp) {
        let mut edit = |slot, change: &dyn Fn(&mut Dose)| self.doses.get_mut(&slot).into_iter().for_each(change);
        match *event {
            Event::Reminded { slot, missed_at } => {
                edit(slot, &|dose| (dose.remind_at, dose.missed_at) = (None, missed_at))
            }
            Event::PutOff { slot, remind_at, snoozed } => edit(slot, &|dose| {
                dose.missed_at = if snoozed { dose.missed_at + due::SNOOZE } else { remind_at + due::MISSED_AFTER };
                (dose.remind_at, dose.snoozed) = (Some(remind_at), dose.snoozed || snoozed);
            }),
            Event::Missed { slot, told } => edit(slot, &|dose| dose.missed = Some((at, told))),
            Event::Settled { slot, by, outcome } => edit(slot, &|dose| dose.entry = Some(Entry { by, at, outcome })),
            Event::Unsettled { slot } => edit(slot, &|dose| dose.entry = None),
            Event::Saved { id, ref medicine, ref covered } => {
                self.all.insert(id, Kept { medicine: medicine.clone(), since: Some(at), covered: covered.clone() });
            }
            Event::Stopped { id } => self.all.get_mut(&id).into_iter().for_each(|kept| kept.since = None),
            Event::Written { slot, due_at } => {
                self.doses.retain(|_, dose| at - dose.due_at < REMEMBERED);
                let missed_at = due_at + due::MISSED_AFTER;
                let dose =
                    Dose { due_at, remind_at: Some(due_at), missed_at, snoozed: false, missed: None, entry: None };
                self.doses.entry(slot).or_insert(dose);
            }
            Event::ExtraLogged { medicine, by } => {
                self.extras.retain(|(_, entry)| at - entry.at < REMEMBERED);
                self.extras.push((medicine, Entry { by, at, outcome: Settlement::Logged }));
            }
            Event::ExtraUndone { medicine } => {
                if let Some(last) = self.extras.iter().rposition(|(id, _)| *id == medicine) {
                    self.extras.remove(last);
                }
            }
        }
    }

    /// The clock has been set back to `now`. What seemed to fall due later has yet to.
    pub(in crate::home) fn rewind(&mut self, now: Timestamp) {
        self.doses.retain(|_, dose| dose.due_at <= now || dose.entry.is_some());
        self.all.values_mut().for_each(|kept| kept.since = kept.since.map(|_| now));
    }

    /// The times for which doses that had fallen due by `then` are waiting.
    pub(in crate::home) fn waits(&mut self, then: Timestamp) -> impl Iterator<Item = &mut Timestamp> {
        let waiting = self.doses.values_mut().filter(move |dose| dose.due_at <= then && dose.entry.is_none());
        waiting.flat_map(|dose| [&mut dose.missed_at].into_iter().chain(&mut dose.remind_at))
    }

    /// Those that have not been stopped.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (MedicineId, &Medicine)> + Clone {
        self.all.iter().filter(|(_, kept)| kept.since.is_some()).map(|(id, kept)| (*id, &kept.medicine))
    }

    /// Stopped ones too.
    pub(crate) fn every_name(&self) -> impl Iterator<Item = &str> {
        self.all.values().map(|kept| kept.medicine.name.as_str())
    }

    pub(crate) fn get(&self, id: MedicineId) -> Option<&Medicine> {
        self.all.get(&id).map(|kept| &kept.medicine)
    }

    pub(crate) fn name(&self, id: MedicineId) -> &str {
        self.get(id).map_or("", |medicine| &medicine.name)
    }

    pub(crate) fn named(&self, name: &str) -> Option<(MedicineId, &Medicine)> {
        self.iter().find(|(_, medicine)| crate::language::names::is_same(&medicine.name, name))
    }

    pub(crate) fn find(&self, name: &str) -> Result<MedicineId, Refusal> {
        crate::language::names::choose(name, self.iter().map(|(id, medicine)| (id, medicine.name.as_str())))
    }

    /// The slots of a day that its schedule has, and that have not been written.
    fn unwritten_on(&self, id: MedicineId, date: Date) -> impl Iterator<Item = Slot> {
        self.all.get(&id).into_iter().filter(|kept| kept.since.is_some()).flat_map(move |kept| {
            let slots = kept.medicine.times_on(date).iter().map(move |&time| Slot { date, time, medicine: id });
            slots.filter(|slot| !self.doses.contains_key(slot) && !kept.covered.contains(slot))
        })
    }

    /// Written doses of present medicines that nobody has settled.
    pub(crate) fn unsettled(&self) -> impl Iterator<Item = (Slot, &Dose)> {
        let is_present = |slot: &Slot| self.all.get(&slot.medicine).is_some_and(|kept| kept.since.is_some());
        self.doses
            .iter()
            .filter(move |(slot, dose)| dose.entry.is_none() && is_present(slot))
            .map(|(slot, dose)| (*slot, dose))
    }

    pub(crate) fn still_unsettled(&self, slots: &[Slot]) -> Vec<Slot> {
        self.unsettled().map(|(slot, _)| slot).filter(|slot| slots.contains(slot)).collect()
    }

    /// The latest entry that a person made for a medicine, with its slot if it has one.
    pub(crate) fn last_entry(&self, id: MedicineId) -> Option<(Option<Slot>, Entry)> {
        let own = self.doses.iter().filter(|(slot, _)| slot.medicine == id);
        let scheduled = own.filter_map(|(slot, dose)| Some((Some(*slot), dose.entry?)));
        let extras = self.extras.iter().filter(|(medicine, _)| *medicine == id).map(|(_, entry)| (None, *entry));
        scheduled
            .chain(extras)
            .filter(|(_, entry)| entry.outcome != Settlement::Suspended)
            .max_by_key(|(_, entry)| entry.at)
    }
}
