//! Her medicines.

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, refusal},
    home::{
        daily::medicines::{
            Entry, due,
            logging::{self, DoseReport},
            proposal,
            schedule::{self, Medication},
        },
        people::{audit::Subject, rights::Right},
    },
    present::{
        views::{self, Done, DoseLogged, Medications, Proposal, Week},
        wording::{self, Voice, join, say},
    },
};

impl Access {
    pub async fn medications(&self) -> Result<Disclosure<Medications>, Error> {
        self.look(Right::Medicines, Subject::Medicines, |_, voice| views::medicines::medications(voice)).await
    }

    /// Adds medicines, or changes those of the same name. With `only`, all others are stopped.
    pub async fn set_medications(&self, given: &[Medication], only: bool) -> Result<Disclosure<Medications>, Error> {
        self.change_and_show(
            |step, actor| {
                let before: Vec<_> = step.home().medicines.iter().map(|(_, medicine)| medicine.name.clone()).collect();
                Ok((schedule::save(step, actor, given, only)?, before))
            },
            |voice, (saved, before)| {
                let stopped = before.iter().filter(|name| voice.home.medicines.named(name).is_none());
                let stopped = stopped.map(|name| say!(voice, "medicine-stopped", medicine = name));
                let unheard =
                    due::caregiver(voice.home).is_none() && saved.iter().any(|medicine| !medicine.times.is_empty());
                let sentences = [say!(voice, "done-saved"), wording::medicines::medicines(voice, &saved)];
                (
                    join(
                        sentences
                            .into_iter()
                            .chain(stopped)
                            .chain(unheard.then(|| say!(voice, "medicine-no-caregiver"))),
                    ),
                    views::medicines::listed(voice),
                )
            },
        )
        .await
    }

    pub async fn stop_medication(&self, name: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| schedule::stop(step, actor, name),
            |voice, id| say!(voice, "medicine-stopped", medicine = voice.home.medicines.name(id)),
        )
        .await
    }

    /// Reads a schedule from words. It saves nothing.
    pub async fn parse_medications(&self, words: &str) -> Result<Disclosure<Proposal>, Error> {
        self.run(Intent::Read, |step, actor| {
            if words.len() > proposal::LONGEST {
                return Err(refusal("refuse-too-long").with("longest", proposal::LONGEST));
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
        let rule = |step: &mut _, actor| {
            let logged = logging::log(step, actor, report, entry)?;
            if matches!(logged, logging::Logged::Already(..) | logging::Logged::Which(_)) {
                super::note_look(step, actor, Subject::Medicines);
            }
            Ok(logged)
        };
        self.change_and_show(rule, |voice, logged| views::medicines::logged(voice, &logged)).await
    }

    pub async fn snooze_dose(&self, name: Option<&str>) -> Result<Disclosure<Done>, Error> {
        self.snooze_dose_at(name, None).await
    }

    /// The same, for the dose that is due at this time of day.
    #[doc(hidden)]
    pub async fn snooze_dose_at(&self, name: Option<&str>, time: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, (slots, at): (Vec<_>, _)| wording::medicines::snoozed(voice, &slots, at);
        self.change(|step, actor| logging::snooze(step, actor, name, time), tell).await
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
            Ok(views::medicines::week(&Voice::of(step, actor)))
        })
        .await
    }
}
