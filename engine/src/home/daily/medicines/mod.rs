//! Her medicines, and a record of each dose.
//!
//! Invariant: a [`Slot`] is written once. It is named by the wall clock, so the hour that autumn
//! repeats holds one dose, and so does the hour that spring skips.

pub(crate) mod due;
pub(crate) mod given;
pub(crate) mod logging;
pub(crate) mod regimen;
pub(crate) mod schedule;
mod today;
pub(crate) mod which;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use time::{Date, Duration};

pub(crate) use self::regimen::Regimen;
use crate::{
    base::{Refusal, Timestamp, WallTime, Zone},
    home::people::{circle::MemberId, rights::Actor},
    language::names,
};

/// Doses are held in memory for this long. The log keeps them all.
const REMEMBERED: Duration = Duration::days(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct MedicineId(pub(crate) u32);

/// A name, and a dated series of regimens, of which no two have a dose at the same time.
#[derive(Clone, Debug)]
pub(crate) struct Medicine {
    pub(crate) name: String,
    pub(crate) regimens: Vec<Regimen>,
    /// Its schedule holds from then on. None once it is stopped.
    since: Option<Timestamp>,
    pub(crate) stopped_at: Option<Timestamp>,
    covered: Vec<Slot>,
}

impl Medicine {
    /// Those that hold on that day, or will.
    pub(crate) fn regimens_from(&self, date: Date) -> impl Iterator<Item = &Regimen> + Clone {
        self.regimens.iter().filter(move |regimen| self.since.is_some() && regimen.lasts_to(date))
    }

    pub(crate) fn is_current(&self, today: Date) -> bool {
        self.regimens_from(today).next().is_some()
    }

    fn as_needed_on(&self, date: Date) -> Option<&Regimen> {
        self.regimens.iter().find(|regimen| regimen.is_as_needed() && regimen.holds_on(date))
    }

    pub(crate) fn regimen_at(&self, slot: Slot) -> Option<&Regimen> {
        self.regimens.iter().find(|regimen| regimen.times_on(slot.date).contains(&slot.time))
    }

    /// The amount of a dose outside the schedule, if it can only be one.
    fn usual_dose(&self, date: Date) -> Option<String> {
        let doses: Vec<_> = self.regimens.iter().filter(|one| one.holds_on(date)).map(|one| &one.dose).collect();
        let only = || doses.first().filter(|first| doses.iter().all(|dose| dose == *first)).copied();
        self.as_needed_on(date).map(|regimen| &regimen.dose).or_else(only)?.clone()
    }
}

fn times_on(regimens: &[Regimen], date: Date) -> Vec<WallTime> {
    let mut times: Vec<_> = regimens.iter().flat_map(|regimen| regimen.times_on(date)).copied().collect();
    times.sort();
    times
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
    /// It fell in a time whose records are lost.
    Unknown,
}

impl Settlement {
    pub(crate) fn is_by_a_person(self) -> bool {
        matches!(self, Self::Logged | Self::Skipped)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// All its regimens. `covered` are today's new slots that an earlier time has already stood for.
    Scheduled {
        id: MedicineId,
        name: String,
        regimens: Vec<Regimen>,
        covered: Vec<Slot>,
    },
    /// The same, as format 1 wrote it.
    Saved {
        id: MedicineId,
        medicine: regimen::Single,
        covered: Vec<Slot>,
    },
    /// Its amount or its time was changed while it was waiting.
    Amended {
        slot: Slot,
        time: WallTime,
        amount: Option<String>,
    },
    /// It was taken off the schedule while it was waiting.
    Withdrawn {
        slot: Slot,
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
        /// If it was logged afterwards.
        #[serde(default)]
        taken_at: Option<Timestamp>,
    },
    Unsettled {
        slot: Slot,
    },
    /// A dose outside the schedule.
    ExtraLogged {
        medicine: MedicineId,
        by: Actor,
        #[serde(default)]
        taken_at: Option<Timestamp>,
        /// As against a second dose. Format 1 did not say.
        #[serde(default)]
        is_as_needed: Option<bool>,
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
    /// The same as `at`, unless another time was given.
    pub(crate) taken_at: Timestamp,
    pub(crate) outcome: Settlement,
}

#[derive(Clone, Debug)]
pub(crate) struct Dose {
    /// As it was when it fell due.
    pub(crate) amount: Option<String>,
    /// Its slot's, unless it has been moved.
    pub(crate) time: WallTime,
    pub(crate) due_at: Timestamp,
    remind_at: Option<Timestamp>,
    pub(crate) missed_at: Timestamp,
    pub(crate) snoozed: bool,
    /// When it was given up on, and who was alerted.
    pub(crate) missed: Option<(Timestamp, Option<MemberId>)>,
    pub(crate) entry: Option<Entry>,
}

/// A dose that no slot stands for.
#[derive(Clone, Debug)]
pub(crate) struct Extra {
    pub(crate) medicine: MedicineId,
    pub(crate) amount: Option<String>,
    pub(crate) is_as_needed: bool,
    pub(crate) entry: Entry,
}

impl Dose {
    /// Whether its time was changed to one that has yet to come.
    pub(crate) fn is_put_off_past(&self, now: Timestamp) -> bool {
        !self.snoozed && self.remind_at.is_some_and(|at| at > now)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Medicines {
    all: BTreeMap<MedicineId, Medicine>,
    pub(crate) doses: BTreeMap<Slot, Dose>,
    pub(crate) extras: Vec<Extra>,
}

impl Medicines {
    pub(in crate::home) fn apply(&mut self, event: &Event, at: Timestamp, zone: &Zone) {
        let mut edit = |slot, change: &dyn Fn(&mut Dose)| self.doses.get_mut(&slot).into_iter().for_each(change);
        let entry = |by, outcome, taken_at: Option<_>| Entry { by, at, taken_at: taken_at.unwrap_or(at), outcome };
        match *event {
            Event::Reminded { slot, missed_at } => {
                edit(slot, &|dose| (dose.remind_at, dose.missed_at) = (None, missed_at))
            }
            Event::PutOff { slot, remind_at, snoozed } => edit(slot, &|dose| {
                dose.missed_at = if snoozed { dose.missed_at + due::SNOOZE } else { remind_at + due::MISSED_AFTER };
                (dose.remind_at, dose.snoozed) = (Some(remind_at), dose.snoozed || snoozed);
            }),
            Event::Missed { slot, told } => edit(slot, &|dose| dose.missed = Some((at, told))),
            Event::Settled { slot, by, outcome, taken_at } => {
                edit(slot, &|dose| dose.entry = Some(entry(by, outcome, taken_at)))
            }
            Event::Unsettled { slot } => edit(slot, &|dose| dose.entry = None),
            Event::Amended { slot, time, ref amount } => {
                edit(slot, &|dose| (dose.time, dose.amount) = (time, amount.clone()))
            }
            Event::Withdrawn { slot } => drop(self.doses.remove(&slot)),
            Event::Saved { id, ref medicine, ref covered } => {
                self.keep(id, &medicine.name, vec![medicine.into()], covered, at)
            }
            Event::Scheduled { id, ref name, ref regimens, ref covered } => {
                self.keep(id, name, regimens.clone(), covered, at)
            }
            Event::Stopped { id } => {
                self.all.get_mut(&id).into_iter().for_each(|one| (one.since, one.stopped_at) = (None, Some(at)))
            }
            Event::Written { slot, due_at } => {
                self.doses.retain(|_, dose| at - dose.due_at < REMEMBERED);
                let (amount, missed_at) = (self.amount(slot).map(str::to_owned), due_at + due::MISSED_AFTER);
                let dose = Dose {
                    amount,
                    time: slot.time,
                    due_at,
                    remind_at: Some(due_at),
                    missed_at,
                    snoozed: false,
                    missed: None,
                    entry: None,
                };
                self.doses.entry(slot).or_insert(dose);
            }
            Event::ExtraLogged { medicine, by, taken_at, is_as_needed } => {
                self.extras.retain(|extra| at - extra.entry.at < REMEMBERED);
                let entry = entry(by, Settlement::Logged, taken_at);
                let Some((own, date)) = self.get(medicine).zip(Some(zone.date(entry.taken_at))) else { return };
                let is_as_needed = is_as_needed.unwrap_or(own.as_needed_on(date).is_some());
                self.extras.push(Extra { medicine, amount: own.usual_dose(date), is_as_needed, entry });
            }
            Event::ExtraUndone { medicine } => {
                if let Some(last) = self.extras.iter().rposition(|extra| extra.medicine == medicine) {
                    self.extras.remove(last);
                }
            }
        }
    }

    fn keep(&mut self, id: MedicineId, name: &str, regimens: Vec<Regimen>, covered: &[Slot], at: Timestamp) {
        self.all.insert(
            id,
            Medicine { name: name.into(), regimens, since: Some(at), stopped_at: None, covered: covered.into() },
        );
    }

    /// The clock has been set back to `now`. What seemed to fall due later has yet to.
    pub(in crate::home) fn rewind(&mut self, now: Timestamp) {
        self.doses.retain(|_, dose| dose.due_at <= now || dose.entry.is_some());
        self.all.values_mut().for_each(|medicine| medicine.since = medicine.since.map(|_| now));
    }

    /// The times for which doses that had fallen due by `then` are waiting.
    pub(in crate::home) fn waits(&mut self, then: Timestamp) -> impl Iterator<Item = &mut Timestamp> {
        let waiting = self.doses.values_mut().filter(move |dose| dose.due_at <= then && dose.entry.is_none());
        waiting.flat_map(|dose| [&mut dose.missed_at].into_iter().chain(&mut dose.remind_at))
    }

    /// Those that have not been stopped. A course that has ended is among them, since its last dose may yet be logged.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (MedicineId, &Medicine)> + Clone {
        self.every().filter(|(_, medicine)| medicine.since.is_some())
    }

    /// Stopped ones too.
    pub(crate) fn every(&self) -> impl Iterator<Item = (MedicineId, &Medicine)> + Clone {
        self.all.iter().map(|(id, medicine)| (*id, medicine))
    }

    pub(crate) fn every_name(&self) -> impl Iterator<Item = &str> {
        self.all.values().map(|medicine| medicine.name.as_str())
    }

    pub(crate) fn get(&self, id: MedicineId) -> Option<&Medicine> {
        self.all.get(&id)
    }

    pub(crate) fn name(&self, id: MedicineId) -> &str {
        self.get(id).map_or("", |medicine| &medicine.name)
    }

    /// Whether or not it has been stopped.
    pub(crate) fn named(&self, name: &str) -> Option<(MedicineId, &Medicine)> {
        self.every().find(|(_, medicine)| names::is_same(&medicine.name, name))
    }

    /// Where words fit several, a course that has ended is not meant.
    pub(crate) fn find(&self, name: &str, today: Date) -> Result<MedicineId, Refusal> {
        let among = |only_current: bool| {
            let all = self.iter().filter(|(_, medicine)| !only_current || medicine.is_current(today));
            names::choose(name, all.map(|(id, medicine)| (id, medicine.name.as_str())))
        };
        among(false).or_else(|why| among(true).or(Err(why)))
    }

    /// What was due in a slot or, if it has yet to fall due, will be.
    pub(crate) fn amount(&self, slot: Slot) -> Option<&str> {
        match self.doses.get(&slot) {
            Some(dose) => dose.amount.as_deref(),
            None => self.get(slot.medicine)?.regimen_at(slot)?.dose.as_deref(),
        }
    }

    /// The slots of a day that its schedule has, and that have not been written.
    fn unwritten_on(&self, id: MedicineId, date: Date) -> impl Iterator<Item = Slot> {
        self.get(id).into_iter().filter(|medicine| medicine.since.is_some()).flat_map(move |medicine| {
            let slots =
                times_on(&medicine.regimens, date).into_iter().map(move |time| Slot { date, time, medicine: id });
            slots.filter(|slot| !self.doses.contains_key(slot) && !medicine.covered.contains(slot))
        })
    }

    /// The same from a day on, in order.
    fn unwritten_from(&self, id: MedicineId, from: Date) -> impl Iterator<Item = Slot> {
        let next = move |from: Date| self.get(id)?.regimens_from(from).filter_map(|one| one.dates(from).next()).min();
        std::iter::successors(next(from), move |date| next(date.next_day()?))
            .flat_map(move |date| self.unwritten_on(id, date))
    }

    /// Written doses of present medicines that nobody has settled.
    pub(crate) fn unsettled(&self) -> impl Iterator<Item = (Slot, &Dose)> {
        let is_present = |slot: &Slot| self.get(slot.medicine).is_some_and(|medicine| medicine.since.is_some());
        self.doses
            .iter()
            .filter(move |(slot, dose)| dose.entry.is_none() && is_present(slot))
            .map(|(slot, dose)| (*slot, dose))
    }

    pub(crate) fn still_unsettled(&self, slots: &[Slot]) -> Vec<Slot> {
        self.unsettled().map(|(slot, _)| slot).filter(|slot| slots.contains(slot)).collect()
    }

    /// The entries that people made for a medicine, each with its slot if it has one.
    fn entries(&self, id: MedicineId) -> impl Iterator<Item = (Option<Slot>, Entry)> {
        let own = self.doses.iter().filter(move |(slot, _)| slot.medicine == id);
        let scheduled = own.filter_map(|(slot, dose)| Some((Some(*slot), dose.entry?)));
        let extras = self.extras.iter().filter(move |extra| extra.medicine == id).map(|extra| (None, extra.entry));
        scheduled.chain(extras).filter(|(_, entry)| entry.outcome.is_by_a_person())
    }

    pub(crate) fn last_entry(&self, id: MedicineId) -> Option<(Option<Slot>, Entry)> {
        self.entries(id).max_by_key(|(_, entry)| entry.at)
    }
}
