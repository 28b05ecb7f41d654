//! Medicines and doses in words. A dose is "not logged", never "not taken": nobody here knows that,
//! and saying so has led people to take a second.

use super::{Voice, join, say};
use crate::home::daily::medicines::{Entry, Medicine, MedicineId, Settlement, Slot, logging::Logged};

impl Voice<'_> {
    /// "metformin and aspirin, due at 8 am".
    pub(crate) fn doses(&self, slots: &[Slot]) -> String {
        let mut slots = slots.to_vec();
        slots.sort();
        slots.dedup();
        self.list(slots.chunk_by(|one, other| (one.date, one.time) == (other.date, other.time)).map(|same| {
            let names = self.list(same.iter().map(|slot| self.home.medicines.name(slot.medicine).to_owned()));
            say!(self, "dose-at", names = names, at = self.slot(same[0]))
        }))
    }

    fn slot(&self, slot: Slot) -> String {
        self.moment(self.home.zone().at(slot.date, slot.time))
    }

    /// "every day", "on Monday and on Friday".
    pub(crate) fn weekdays(&self, days: &[time::Weekday]) -> String {
        let named = days.iter().map(|day| say!(self, "time-weekday", weekday = day.number_from_monday()));
        match days.iter().map(|day| day.number_from_monday()).collect::<Vec<_>>()[..] {
            [] => say!(self, "repeat-daily"),
            [1, 2, 3, 4, 5] => say!(self, "repeat-weekdays"),
            _ => self.list_all(named),
        }
    }
}

fn with_dose(medicine: &Medicine) -> String {
    join([medicine.name.clone()].into_iter().chain(medicine.dose.clone()))
}

/// "at 8 am and 6 pm every day".
pub(crate) fn schedule(voice: &Voice, medicine: &Medicine) -> String {
    let times = match voice.list_all(medicine.times.iter().map(|&time| voice.clock(time))) {
        times if times.is_empty() => say!(voice, "medicine-as-needed"),
        times => say!(voice, "medicine-times", times = times, days = voice.weekdays(&medicine.days)),
    };
    let start = medicine.start.filter(|&start| start > voice.home.zone().date(voice.now));
    let start = start.map(|date| say!(voice, "medicine-start", day = voice.day(date)));
    let end = medicine.end.map(|date| say!(voice, "medicine-end", day = voice.day(date)));
    [times].into_iter().chain(start).chain(end).collect::<Vec<_>>().join(", ")
}

pub(crate) fn medicines<'a>(voice: &Voice, all: impl IntoIterator<Item = &'a Medicine>) -> String {
    voice.few(
        all.into_iter()
            .map(|one| say!(voice, "medicine-line", medicine = with_dose(one), schedule = schedule(voice, one))),
    )
}

pub(crate) fn reminder(voice: &Voice, slots: &[Slot]) -> String {
    let medicines = &voice.home.medicines;
    let due = medicines.still_unsettled(slots).into_iter().filter_map(|slot| medicines.get(slot.medicine));
    say!(voice, "dose-reminder", medicines = voice.list_all(due.map(with_dose)))
}

pub(crate) fn missed(voice: &Voice, slots: &[Slot]) -> String {
    say!(
        voice,
        if voice.is_hers() { "dose-missed-own" } else { "dose-missed" },
        doses = voice.doses(&voice.home.medicines.still_unsettled(slots))
    )
}

/// "Logged at 9:25 am by Anna, 85 minutes late."
pub(crate) fn entry(voice: &Voice, entry: Entry, minutes_late: Option<i64>) -> String {
    let by = if entry.by == voice.reader { say!(voice, "word-you-object") } else { voice.actor(entry.by) };
    let sentence = match entry.outcome {
        Settlement::Logged => "dose-entry",
        Settlement::Skipped => "dose-entry-skipped",
        Settlement::Suspended => "dose-entry-suspended",
    };
    say!(voice, sentence, at = voice.moment(entry.at), by = by, late = minutes_late.unwrap_or(0))
}

pub(crate) fn logged(voice: &Voice, logged: &Logged) -> String {
    let medicines = &voice.home.medicines;
    let name = |id: &MedicineId| medicines.name(*id);
    match logged {
        Logged::Settled(slots, outcome) => {
            let done = say!(
                voice,
                if *outcome == Settlement::Logged { "dose-logged" } else { "dose-skipped" },
                doses = voice.doses(slots)
            );
            let alerted = slots
                .iter()
                .filter_map(|slot| medicines.doses.get(slot))
                .find(|dose| dose.missed.is_some_and(|(_, told)| told.is_some()));
            let closed =
                alerted.map(|dose| say!(voice, "dose-alert-closed", late = (voice.now - dose.due_at).whole_minutes()));
            join([done].into_iter().chain(closed))
        }
        Logged::AsNeeded(id) => say!(voice, "dose-logged-now", medicine = name(id), at = voice.moment(voice.now)),
        Logged::Second(id, told) => {
            let told =
                (!told.is_empty()).then(|| say!(voice, "dose-telling", names = voice.names(told.iter().copied())));
            join(
                [say!(voice, "dose-logged-extra", medicine = name(id))]
                    .into_iter()
                    .chain(told)
                    .chain([say!(voice, "dose-ask-pharmacist")]),
            )
        }
        Logged::Already(id, made) => {
            say!(voice, "dose-already", medicine = name(id), entry = entry(voice, *made, None))
        }
        Logged::Which(slots) => {
            let mut times: Vec<_> = slots.iter().map(|&slot| voice.slot(slot)).collect();
            times.dedup();
            say!(voice, "dose-which", choices = voice.either(times))
        }
    }
}

pub(crate) fn snoozed(voice: &Voice, slots: &[Slot], until: crate::base::Timestamp) -> String {
    say!(voice, "dose-snoozed", doses = voice.doses(slots), at = voice.moment(until))
}
