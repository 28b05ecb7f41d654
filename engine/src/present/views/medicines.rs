//! Her medicines, today's doses and the week.

use schemars::JsonSchema;
use serde::Serialize;
use time::{Date, Duration};

use super::Told;
use crate::{
    base::Timestamp,
    home::{
        Step,
        daily::medicines::{
            self, Settlement, Slot, due,
            logging::{self, Logged},
            proposal,
            schedule::{self, Medication},
        },
        people::rights::Right,
    },
    language::names,
    present::wording::{self, Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Medications {
    pub medications: Vec<Medicine>,
    /// Today's, in order.
    pub doses: Vec<Dose>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Medicine {
    #[serde(flatten)]
    pub saved: Medication,
    /// Its times and days, in words.
    pub schedule: String,
    /// By its stock, if that is kept.
    pub days_left: Option<u32>,
    /// The id of its last entry, for undo_dose.
    pub entry: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoseState {
    Upcoming,
    Due,
    NotLogged,
    Logged,
    Skipped,
    Suspended,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Dose {
    pub name: String,
    pub dose: Option<String>,
    /// When it is due, such as 08:00. For one outside the schedule, when it was logged.
    pub time: String,
    /// The same, as it is spoken.
    pub when: String,
    pub state: DoseState,
    /// The state in words.
    pub note: String,
    pub logged_by: Option<String>,
    pub logged_at: Option<String>,
    /// From when it was due, if it was logged only after it counted as missed.
    pub minutes_late: Option<i64>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseLogged {
    /// Whether anything was written.
    pub logged: bool,
    /// It was logged before. A real second dose needs `confirmed`.
    pub already_logged: bool,
    /// The id of that earlier entry, to give with `confirmed`.
    pub entry: Option<String>,
    /// If the summary asks which dose is meant, the values for `time`.
    pub choices: Vec<String>,
    pub doses: Vec<Dose>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Proposal {
    /// Nothing is saved. With a yes, pass these to set_medication_schedule.
    pub medications: Vec<Medication>,
    /// What must be settled first.
    pub questions: Vec<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Week {
    /// Over the last seven days. Only for those with whom she shares her medicines.
    pub doses: Option<DoseCounts>,
    /// Only for those who see her daily times.
    pub rhythm: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct DoseCounts {
    pub due: usize,
    pub logged: usize,
    /// Of those that were logged.
    pub late: usize,
    pub skipped: usize,
    pub not_logged: usize,
    /// Outside the schedule.
    pub extra: usize,
}

pub(super) fn minutes_late(dose: &medicines::Dose) -> Option<i64> {
    dose.entry.filter(|entry| entry.at > dose.missed_at).map(|entry| (entry.at - dose.due_at).whole_minutes())
}

fn state(
    voice: &Voice,
    written: Option<&medicines::Dose>,
    due_at: Timestamp,
    entry: Option<medicines::Entry>,
) -> DoseState {
    match entry.map(|entry| entry.outcome) {
        Some(Settlement::Logged) => DoseState::Logged,
        Some(Settlement::Skipped) => DoseState::Skipped,
        Some(Settlement::Suspended) => DoseState::Suspended,
        None if due_at > voice.now => DoseState::Upcoming,
        None if written.is_some_and(|dose| dose.missed_at <= voice.now) => DoseState::NotLogged,
        None => DoseState::Due,
    }
}

pub(crate) fn doses_on(voice: &Voice, date: Date) -> Vec<Dose> {
    let (all, zone) = (&voice.home.medicines, voice.home.zone());
    let is_shown = |slot: &Slot, dose: &medicines::Dose| {
        slot.date == date && (dose.entry.is_some() || all.iter().any(|(id, _)| id == slot.medicine))
    };
    let written = all
        .doses
        .iter()
        .filter(|(slot, dose)| is_shown(slot, dose))
        .map(|(slot, dose)| (*slot, dose.due_at, Some(dose), dose.entry));
    let coming = due::coming_on(voice.home, date).map(|(slot, at)| (slot, at, None, None));
    let extras = all.extras.iter().filter(|(_, entry)| zone.date(entry.at) == date);
    let extras = extras
        .map(|&(medicine, entry)| (Slot { date, time: zone.time(entry.at), medicine }, entry.at, None, Some(entry)));
    let mut doses: Vec<_> = written.chain(coming).chain(extras).collect();
    doses.sort_by_key(|(slot, ..)| *slot);
    let shown = doses.into_iter().map(|(slot, due_at, written, entry)| {
        let (state, minutes_late) = (state(voice, written, due_at, entry), written.and_then(minutes_late));
        let by_person = entry.filter(|entry| entry.outcome != Settlement::Suspended);
        Dose {
            name: all.name(slot.medicine).to_owned(),
            dose: all.get(slot.medicine).and_then(|medicine| medicine.dose.clone()),
            time: slot.time.to_string(),
            when: voice.clock(slot.time),
            note: entry.map_or_else(
                || voice.term("dose", state),
                |entry| wording::medicines::entry(voice, entry, minutes_late),
            ),
            logged_by: by_person.map(|entry| voice.actor(entry.by)),
            logged_at: by_person.map(|entry| zone.rfc3339(entry.at)),
            state,
            minutes_late,
        }
    });
    shown.collect()
}

/// What is due, what is not logged, and what is to come.
pub(super) fn outstanding(voice: &Voice, doses: &[Dose]) -> Vec<String> {
    let groups = [
        (DoseState::Due, "doses-due"),
        (DoseState::NotLogged, "doses-not-logged"),
        (DoseState::Upcoming, "doses-upcoming"),
    ];
    let sentence = |(state, sentence): (DoseState, &str)| {
        let group: Vec<_> = doses.iter().filter(|dose| dose.state == state).collect();
        let at_once = |same: &[&Dose]| {
            say!(voice, "plan-at", title = voice.list(same.iter().map(|dose| dose.name.clone())), when = &same[0].when)
        };
        (!group.is_empty()).then(|| {
            say!(voice, sentence, doses = voice.list(group.chunk_by(|one, other| one.time == other.time).map(at_once)))
        })
    };
    groups.into_iter().filter_map(sentence).collect()
}

fn today(voice: &Voice) -> Vec<Dose> {
    doses_on(voice, voice.home.zone().date(voice.now))
}

pub(crate) fn listed(voice: &Voice) -> Medications {
    let home = voice.home;
    let medicine = |(id, medicine): (_, &medicines::Medicine)| Medicine {
        entry: logging::last_entry_id(home, id),
        saved: medicine.into(),
        schedule: wording::medicines::schedule(voice, medicine),
        days_left: home.pantry.items.get(&names::key(&medicine.name)).and_then(|item| home.days_left(item)),
    };
    Medications { medications: home.medicines.iter().map(medicine).collect(), doses: today(voice) }
}

pub(crate) fn medications(voice: &Voice) -> Told<Medications> {
    let listed = listed(voice);
    if listed.medications.is_empty() {
        return (say!(voice, "medicines-none"), listed);
    }
    let logged = listed.doses.iter().rev().filter(|dose| dose.logged_by.is_some()).take(2);
    let logged = logged.map(|dose| say!(voice, "dose-line", medicine = &dose.name, at = &dose.when, note = &dose.note));
    let open: Vec<_> = listed.doses.iter().filter(|dose| dose.state != DoseState::Upcoming).cloned().collect();
    let all = wording::medicines::medicines(voice, voice.home.medicines.iter().map(|(_, medicine)| medicine));
    (join(outstanding(voice, &open).into_iter().chain(logged).chain([all])), listed)
}

pub(crate) fn logged(voice: &Voice, logged: &Logged) -> Told<DoseLogged> {
    let mut choices: Vec<_> = if let Logged::Which(slots) = logged {
        slots.iter().map(|slot| slot.time.to_string()).collect()
    } else {
        Vec::new()
    };
    choices.dedup();
    let already_logged = matches!(logged, Logged::Already(..));
    let entry = if let Logged::Already(id, _) = *logged { logging::last_entry_id(voice.home, id) } else { None };
    (
        wording::medicines::logged(voice, logged),
        DoseLogged {
            logged: !already_logged && choices.is_empty(),
            already_logged,
            entry,
            choices,
            doses: today(voice),
        },
    )
}

pub(crate) fn proposal(step: &Step, voice: &Voice, words: &str) -> Told<Proposal> {
    let (mut proposal, mut clear) = (Proposal { medications: Vec::new(), questions: Vec::new() }, Vec::new());
    for (medication, mut questions) in proposal::read(words, voice.home.zone(), voice.now) {
        match schedule::checked(step, &medication) {
            Ok(medicine) if questions.is_empty() => clear.push(medicine),
            Err(why) if questions.is_empty() => questions.push(why),
            _ => {}
        }
        proposal.questions.extend(questions.iter().map(|question| voice.refusal(question)));
        proposal.medications.push(medication);
    }
    if proposal.medications.is_empty() {
        proposal.questions.push(say!(voice, "refuse-no-medicine-named"));
    }
    let heard = (!clear.is_empty())
        .then(|| say!(voice, "medicine-heard", medicines = wording::medicines::medicines(voice, &clear)));
    let next = proposal.questions.first().cloned().unwrap_or_else(|| say!(voice, "medicine-save"));
    (join(heard.into_iter().chain([say!(voice, "medicine-unsaved"), next])), proposal)
}

pub(crate) fn week(voice: &Voice) -> Told<Week> {
    let (home, since) = (voice.home, voice.now - Duration::WEEK);
    let mut counts = DoseCounts {
        extra: home.medicines.extras.iter().filter(|(_, entry)| entry.at > since).count(),
        ..DoseCounts::default()
    };
    for dose in home.medicines.doses.values().filter(|dose| dose.due_at > since) {
        match state(voice, Some(dose), dose.due_at, dose.entry) {
            DoseState::Logged => {
                (counts.logged, counts.late) =
                    (counts.logged + 1, counts.late + usize::from(minutes_late(dose).is_some()))
            }
            DoseState::Skipped => counts.skipped += 1,
            DoseState::NotLogged => counts.not_logged += 1,
            _ => {}
        }
    }
    counts.due = counts.logged + counts.skipped + counts.not_logged;
    let doses = Some(counts).filter(|_| voice.may(Right::Medicines));
    let about_doses = doses.iter().flat_map(|counts| {
        let rest = [
            ("week-late", counts.late),
            ("week-skipped", counts.skipped),
            ("week-not-logged", counts.not_logged),
            ("week-extra", counts.extra),
        ];
        let rest = rest
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(sentence, count)| say!(voice, sentence, count = count));
        [say!(voice, "week-doses", due = counts.due, logged = counts.logged)].into_iter().chain(rest)
    });
    let rhythm = if voice.may(Right::LookAtTimes) { super::rhythm::last_week(voice) } else { Vec::new() };
    (join(about_doses.chain(rhythm.clone())), Week { doses, rhythm })
}
