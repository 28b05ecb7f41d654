//! Medicines and doses in words. A dose is "not logged", never "not taken": nobody here knows that,
//! and saying so has led people to take a second.

use time::{Date, Duration};

use super::{Voice, join, say};
use crate::{
    base::Cycle,
    home::daily::medicines::{
        Entry, MedicineId, Regimen, Settlement, Slot, due, logging::Logged, schedule::Change, which,
    },
    language::amount::without_strength,
};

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

    pub(crate) fn slot(&self, slot: Slot) -> String {
        self.moment(self.home.zone().at(slot.date, slot.time))
    }
}

/// "Metformin 500 mg (with food)".
fn labelled(name: &str, dose: Option<&str>, note: Option<&str>) -> String {
    join([name.to_owned()].into_iter().chain(dose.map(str::to_owned)).chain(note.map(|note| format!("({note})"))))
}

/// "at 8 am and 6 pm every day". In English, it is read back as the same regimen.
pub(crate) fn schedule(voice: &Voice, regimen: &Regimen) -> String {
    let today = voice.home.zone().date(voice.now);
    let times = match voice.list_all(regimen.times.iter().map(|&time| voice.clock(time))) {
        times if times.is_empty() => say!(voice, "medicine-as-needed"),
        times => say!(voice, "medicine-times", times = times, days = voice.cycle(&regimen.cycle)),
    };
    // It may be read on paper, long after "tomorrow".
    let day = |date: Date| voice.dated(date);
    let start = regimen.start.and_then(|start| match regimen.cycle {
        _ if start > today => Some(say!(voice, "medicine-start", day = day(start))),
        Cycle::Days { on: 2.., .. } => Some(say!(voice, "medicine-counted", date = voice.date_with_year(start))),
        _ if regimen.cycle.is_counted() => {
            regimen.dates(today).next().map(|next| say!(voice, "medicine-next", day = day(next)))
        }
        _ => None,
    });
    let end = regimen.end.map(|date| say!(voice, "medicine-end", day = day(date)));
    [times].into_iter().chain(start).chain(end).collect::<Vec<_>>().join(", ")
}

pub(crate) fn line(voice: &Voice, name: &str, regimen: &Regimen) -> String {
    let medicine = labelled(name, regimen.dose.as_deref(), regimen.note.as_deref());
    say!(voice, "medicine-line", medicine = medicine, schedule = schedule(voice, regimen))
}

fn lines(voice: &Voice, name: &str, regimens: &[Regimen]) -> String {
    join(regimens.iter().map(|regimen| line(voice, name, regimen)))
}

/// All that comes, goes and stays, however long that is.
pub(crate) fn change(voice: &Voice, Change { name, from, given, gone, kept, .. }: &Change) -> String {
    let mut sentences = vec![lines(voice, name, given)];
    if !gone.is_empty() {
        sentences.push(say!(voice, "medicine-gone", day = voice.day(*from), medicines = lines(voice, name, gone)));
    }
    if !kept.is_empty() {
        sentences.push(say!(voice, "medicine-kept", medicines = lines(voice, name, kept)));
    }
    let last = given.iter().chain(kept).map(|regimen| regimen.end.unwrap_or(Date::MAX)).max().unwrap_or(Date::MAX);
    if last < Date::MAX && gone.iter().any(|old| old.lasts_to(last + Duration::DAY)) {
        sentences.push(say!(voice, "medicine-none-after", medicine = name));
    }
    join(sentences)
}

/// Of a saved change that could bring two doses together.
pub(crate) fn warnings(voice: &Voice, change: &Change) -> String {
    let (home, today) = (voice.home, voice.home.zone().date(voice.now));
    let Some((id, _)) = home.medicines.named(&change.name) else { return String::new() };
    let is_alike = |name: &str| without_strength(name) == without_strength(&change.name);
    let alike =
        home.medicines.iter().filter(|(other, one)| *other != id && one.is_current(today) && is_alike(&one.name));
    let too_soon = || {
        let (_, last) = home.medicines.last_entry(id).filter(|(_, entry)| entry.outcome == Settlement::Logged)?;
        let [(_, next), (_, after)] = Vec::from_iter(due::ahead(home, id, voice.now).take(2))[..] else { return None };
        let is_too_soon = after - next > Duration::days(3) && next - last.taken_at < (after - next) * 0.7;
        is_too_soon
            .then(|| say!(voice, "medicine-soon-again", last = voice.moment(last.taken_at), next = voice.moment(next)))
    };
    join(alike.map(|(_, one)| say!(voice, "medicine-alike", medicine = &one.name)).chain(too_soon()))
}

pub(crate) fn as_well_or_instead(voice: &Voice, changes: &[Change]) -> String {
    let old = join(changes.iter().map(|change| lines(voice, &change.name, &change.gone)));
    let new = join(changes.iter().map(|change| lines(voice, &change.name, &change.given)));
    say!(voice, "medicine-as-well-or-instead", old = old, new = new)
}

pub(crate) fn reminder(voice: &Voice, slots: &[Slot]) -> String {
    let medicines = &voice.home.medicines;
    let due = medicines.still_unsettled(slots).into_iter().filter_map(|slot| {
        let medicine = medicines.get(slot.medicine)?;
        let note = medicine.regimen_at(slot).and_then(|regimen| regimen.note.as_deref());
        Some(labelled(&medicine.name, medicines.amount(slot), note))
    });
    say!(voice, "dose-reminder", medicines = voice.list_all(due))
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
        Settlement::Logged if entry.taken_at != entry.at => "dose-entry-afterwards",
        Settlement::Logged => "dose-entry",
        Settlement::Skipped => "dose-entry-skipped",
        Settlement::Suspended => "dose-entry-suspended",
        Settlement::Unknown => "dose-entry-unknown",
    };
    say!(voice, sentence, at = voice.moment(entry.taken_at), by = by, late = minutes_late.unwrap_or(0))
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
            let taken_at = slots.iter().find_map(|slot| Some(medicines.doses.get(slot)?.entry?.taken_at));
            let taken_at = taken_at.unwrap_or(voice.now);
            let when = (taken_at != voice.now).then(|| say!(voice, "dose-taken-at", at = voice.moment(taken_at)));
            let closed = alerted.map(|dose| match (taken_at - dose.due_at).whole_minutes() {
                late @ 1..=240 => say!(voice, "dose-alert-closed", late = late),
                _ => say!(voice, "dose-alert-over"),
            });
            join([done].into_iter().chain(when).chain(closed))
        }
        Logged::AsNeeded(id, at) => say!(voice, "dose-logged-now", medicine = name(id), at = voice.moment(*at)),
        Logged::Stands(id, made) => say!(voice, "dose-stands", medicine = name(id), entry = entry(voice, *made, None)),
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
        Logged::Which(slots) if !which::differ_in_time(slots) => {
            say!(voice, "dose-whether", doses = voice.doses(slots))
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
