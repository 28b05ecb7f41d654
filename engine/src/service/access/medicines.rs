//! Her medicines.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, refusal},
    home::{
        daily::medicines::{
            Entry, Regimen,
            given::{Directions, Medication},
            logging::{self, DoseEntry, DoseReport, Logged},
            schedule::{self, Saved, Saving},
        },
        people::{audit::Subject, rights::Right},
    },
    language::directions,
    present::{
        views::{self, Done, DoseLogged, Medications, Proposal, Week},
        wording::{self, Voice, say},
    },
};

impl Access {
    pub async fn medications(&self) -> Result<Disclosure<Medications>, Error> {
        self.look(Right::Medicines, Subject::Medicines, |_, voice| views::medicines::medications(voice)).await
    }

    /// Adds medicines, or changes those of the same name. With `only`, all others are stopped.
    pub async fn set_medications(&self, given: &[Medication], only: bool) -> Result<Disclosure<Medications>, Error> {
        let given: Vec<_> = given.iter().map(Into::into).collect();
        self.save_directions(&given, if only { Saving::Only } else { Saving::Instead }).await
    }

    /// The same, for any regimen.
    pub async fn save_directions(
        &self,
        given: &[Directions],
        how: Saving<'_>,
    ) -> Result<Disclosure<Medications>, Error> {
        let rule = |step: &mut _, actor| {
            let saved = schedule::save(step, actor, given, how)?;
            if matches!(saved, Saved::AsWellOrInstead(_)) {
                super::note_look(step, actor, Subject::Medicines);
            }
            Ok(saved)
        };
        self.change_and_show(rule, |voice, saved| views::medicines::saved(voice, &saved)).await
    }

    pub async fn stop_medication(&self, name: &str) -> Result<Disclosure<Done>, Error> {
        self.stop_regimen(name, None).await
    }

    /// The same, or only the regimen with this id, as [`Access::medications`] gives it.
    pub async fn stop_regimen(&self, name: &str, regimen: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (id, only): (_, Option<Regimen>)| {
            let (name, today) = (voice.home.medicines.name(id), voice.home.zone().date(voice.now));
            let Some(only) = only else { return say!(voice, "medicine-stopped", medicine = name) };
            say!(
                voice,
                "medicine-gone",
                day = voice.day(today),
                medicines = wording::medicines::line(voice, name, &only)
            )
        };
        self.change(|step, actor| schedule::stop(step, actor, name, regimen), tell).await
    }

    /// Reads a schedule from words. It saves nothing.
    pub async fn parse_medications(&self, words: &str) -> Result<Disclosure<Proposal>, Error> {
        self.run(Intent::Read, |step, actor| {
            if words.len() > directions::LONGEST {
                return Err(refusal("refuse-too-long").with("longest", directions::LONGEST));
            }
            Ok(views::medicines::proposal(step, &Voice::of(step, actor), words))
        })
        .await
    }

    pub async fn log_dose(&self, report: &DoseReport) -> Result<Disclosure<DoseLogged>, Error> {
        self.log_dose_after(report, None).await
    }

    /// The same, confirming a second dose after the entry with this id, as [`DoseLogged`] gives it.
    #[doc(hidden)]
    pub async fn log_dose_after(
        &self,
        report: &DoseReport,
        entry: Option<&str>,
    ) -> Result<Disclosure<DoseLogged>, Error> {
        self.enter_dose(&DoseEntry { entry: entry.map(str::to_owned), ..report.into() }).await
    }

    /// The same, for any recent dose.
    pub async fn enter_dose(&self, entry: &DoseEntry) -> Result<Disclosure<DoseLogged>, Error> {
        let rule = |step: &mut _, actor| {
            let logged = logging::log(step, actor, entry)?;
            if matches!(logged, Logged::Already(..) | Logged::Stands(..) | Logged::Which(_)) {
                super::note_look(step, actor, Subject::Medicines);
            }
            Ok(logged)
        };
        self.change_and_show(rule, |voice, logged| views::doses::logged(voice, &logged)).await
    }

    pub async fn snooze_dose(&self, name: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.snooze_dose_at(name, None).await
    }

    /// The same, for the dose that is due at this time of day.
    #[doc(hidden)]
    pub async fn snooze_dose_at(&self, name: Option<&str>, time: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.snooze_entry(&DoseEntry {
            name: name.map(str::to_owned),
            time: time.map(str::to_owned),
            ..DoseEntry::default()
        })
        .await
    }

    /// The same, for the dose that an entry names.
    #[doc(hidden)]
    pub async fn snooze_entry(&self, entry: &DoseEntry) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (slots, at): (Vec<_>, _)| wording::medicines::snoozed(voice, &slots, at);
        self.change(|step, actor| logging::snooze(step, actor, entry), tell).await
    }

    pub async fn undo_dose(&self, name: &str) -> Result<Disclosure<Done>, Error> {
        self.undo_entry(name, None).await
    }

    /// The same, only if the last entry has this id, as [`Access::medications`] gives it.
    #[doc(hidden)]
    pub async fn undo_entry(&self, name: &str, meant: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (id, entry): (_, Entry)| {
            say!(voice, "dose-undone", medicine = voice.home.medicines.name(id), at = voice.moment(entry.at))
        };
        self.change(|step, actor| logging::undo(step, actor, name, meant), tell).await
    }

    /// Doses, rhythm or both, as far as the reader may see them.
    pub async fn week(&self) -> Result<Disclosure<Week>, Error> {
        self.run(Intent::Read, |step, actor| {
            step.home().allow(actor, Right::Medicines).or_else(|_| step.home().allow(actor, Right::LookAtTimes))?;
            super::note_look(step, actor, Subject::Week);
            Ok(views::doses::week(&Voice::of(step, actor)))
        })
        .await
    }
}
