//! Her medicines, and proposals for more.

use schemars::JsonSchema;
use serde::Serialize;
use time::Date;

use super::{
    Choice, Dose, DoseState, Told,
    doses::{outstanding, today},
};
use crate::{
    home::{
        Step,
        daily::medicines::{
            self, MedicineId, Regimen, due,
            given::{Directions, Medication},
            logging,
            schedule::{self, Saved, Saving},
        },
        people::rights::Right,
    },
    language::directions,
    present::wording::{self, Voice, join, say},
};

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Medications {
    /// A row for each regimen that holds now or will, so a name can come several times running.
    pub medications: Vec<Medicine>,
    /// Those that have ended or been stopped, latest first.
    pub past: Vec<PastMedicine>,
    /// Today's, in order.
    pub doses: Vec<Dose>,
    /// If nothing was saved, the answers to the summary's question.
    pub options: Vec<Choice>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Medicine {
    #[serde(skip)]
    pub saved: Medication,
    #[serde(flatten)]
    pub directions: Directions,
    /// The id by which this row alone is changed or stopped.
    pub regimen: String,
    /// Its times and days, in words.
    pub schedule: String,
    /// By its stock, if that is kept and will not last the course.
    pub days_left: Option<u32>,
    /// The id of its last entry, for undo_dose.
    pub entry: Option<String>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PastMedicine {
    pub name: String,
    /// Its last.
    pub dose: Option<String>,
    pub last_date: String,
    /// That date as it is spoken.
    pub last_day: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Proposal {
    #[serde(skip)]
    pub medications: Vec<Medication>,
    /// Nothing is saved. With a yes, pass these to set_medication_schedule.
    #[serde(rename = "medications")]
    pub directions: Vec<Directions>,
    /// What must be settled first.
    pub questions: Vec<String>,
    /// The answer is to be read in place of these words, and not after them.
    pub needs_other_words: bool,
}

fn rows(voice: &Voice, id: MedicineId, medicine: &medicines::Medicine) -> Vec<Medicine> {
    let (home, today) = (voice.home, voice.home.zone().date(voice.now));
    let days_left = home.stock_of(id).filter_map(|item| home.days_left(item, voice.now)).min();
    let row = |regimen: &Regimen| {
        let directions = Directions::of(&medicine.name, regimen);
        let (schedule, entry) = (wording::medicines::schedule(voice, regimen), logging::last_entry_id(home, id));
        Medicine { saved: (&directions).into(), directions, regimen: regimen.id(), schedule, days_left, entry }
    };
    medicine.regimens_from(today).map(row).collect()
}

fn past(voice: &Voice) -> Vec<PastMedicine> {
    let zone = voice.home.zone();
    let over = voice.home.medicines.every().filter(|(_, medicine)| !medicine.is_current(zone.date(voice.now)));
    let shown = over.filter_map(|(_, medicine)| {
        let stopped = medicine.stopped_at.map_or(Date::MAX, |at| zone.date(at));
        let begun = medicine.regimens.iter().filter(|regimen| regimen.start.is_none_or(|start| start <= stopped));
        let (date, last) =
            begun.map(|one| (one.end.unwrap_or(Date::MAX).min(stopped), one)).max_by_key(|(date, _)| *date)?;
        let (last_date, last_day) = (date.to_string(), voice.date_with_year(date));
        Some(PastMedicine { name: medicine.name.clone(), dose: last.dose.clone(), last_date, last_day })
    });
    let mut past: Vec<_> = shown.collect();
    past.sort_by(|one, other| other.last_date.cmp(&one.last_date));
    past
}

fn listed(voice: &Voice) -> Medications {
    let medications = voice.home.medicines.iter().flat_map(|(id, medicine)| rows(voice, id, medicine)).collect();
    Medications { medications, past: past(voice), doses: today(voice), options: Vec::new() }
}

pub(crate) fn medications(voice: &Voice) -> Told<Medications> {
    let (listed, today) = (listed(voice), voice.home.zone().date(voice.now));
    if listed.medications.is_empty() {
        return (say!(voice, if listed.past.is_empty() { "medicines-none" } else { "medicines-none-now" }), listed);
    }
    let logged = listed.doses.iter().rev().filter(|dose| dose.logged_by.is_some()).take(2);
    let logged = logged.map(|dose| say!(voice, "dose-line", medicine = &dose.name, at = &dose.when, note = &dose.note));
    let open: Vec<_> = listed.doses.iter().filter(|dose| dose.state != DoseState::Upcoming).cloned().collect();
    let each = voice.home.medicines.iter().map(|(_, medicine)| {
        join(medicine.regimens_from(today).map(|regimen| wording::medicines::line(voice, &medicine.name, regimen)))
    });
    let all = voice.few(each.filter(|lines| !lines.is_empty()));
    (join(outstanding(voice, &open).into_iter().chain(logged).chain([all])), listed)
}

pub(crate) fn saved(voice: &Voice, saved: &Saved) -> Told<Medications> {
    let (changes, stopped) = match saved {
        Saved::Done(changes, stopped) => (changes, stopped),
        Saved::AsWellOrInstead(changes) => {
            let options = [("medicine-as-well", true), ("medicine-instead", false)];
            let options = options.map(|(words, add)| Choice::new(say!(voice, words), "add", add)).into();
            return (wording::medicines::as_well_or_instead(voice, changes), Medications { options, ..listed(voice) });
        }
    };
    let has_times = changes.iter().flat_map(|change| &change.given).any(|regimen| !regimen.is_as_needed());
    let mut sentences = vec![say!(voice, "done-saved")];
    sentences.extend(changes.iter().map(|change| wording::medicines::change(voice, change)));
    sentences.extend(changes.iter().map(|change| wording::medicines::warnings(voice, change)));
    sentences.extend(stopped.iter().map(|name| say!(voice, "medicine-stopped", medicine = name)));
    sentences.extend(
        (has_times && due::caregiver(voice.home, voice.now).is_none()).then(|| say!(voice, "medicine-no-caregiver")),
    );
    (join(sentences), listed(voice))
}

pub(crate) fn proposal(step: &Step, voice: &Voice, words: &str) -> Told<Proposal> {
    let saved: Vec<_> = voice.home.medicines.every_name().filter(|_| voice.may(Right::Medicines)).collect();
    let mut read = directions::read(words, &saved, voice.home.zone(), voice.now);
    let mut given: Vec<Directions> = read.directions.iter().map(Into::into).collect();
    // Tried on a home with no medicines, since the reader may not see hers.
    let bare = Step::new(crate::home::Home { medicines: Default::default(), ..step.home().clone() }, step.now);
    let changes = schedule::changes(&bare, &given, Saving::Instead);
    if read.questions.is_empty() {
        read.questions.extend(changes.as_ref().err().cloned());
        read.questions.extend(given.is_empty().then(|| crate::base::refusal("refuse-no-medicine-named")));
    }
    let needs_other_words = read.questions.iter().any(directions::needs_other_words);
    if needs_other_words {
        // What was read around words that were not understood may be wrong, and must not be saved by mistake.
        given.iter_mut().for_each(|one| (one.times, one.as_needed) = (Vec::new(), None));
    }
    let questions: Vec<_> = read.questions.iter().map(|question| voice.refusal(question)).collect();
    let heard = changes.ok().filter(|_| questions.is_empty()).map(|changes| {
        say!(
            voice,
            "medicine-heard",
            medicines = join(changes.iter().map(|change| wording::medicines::change(voice, change)))
        )
    });
    let next = questions.first().cloned().unwrap_or_else(|| say!(voice, "medicine-save"));
    let medications = given.iter().map(Into::into).collect();
    let summary = join(heard.into_iter().chain([say!(voice, "medicine-unsaved"), next]));
    (summary, Proposal { medications, directions: given, questions, needs_other_words })
}
