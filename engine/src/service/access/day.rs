//! Her day: appointments, reminders, the journal and her people.

use time::Date;

use super::{Access, Disclosure, Intent};
use crate::{
    base::Error,
    home::{
        Step,
        daily::{
            agenda::{
                changing::{self, PlanChange, Wanted, WhichPlan},
                planning::{self, NewPlan},
            },
            journal::{self, NewJournalEntry},
        },
        people::{audit::Subject, rights::Right},
    },
    language::when,
    present::{
        views::{self, Appointments, Briefing, Done, Helpers, Journal, Planned, Reminders, Told, Visitors},
        wording::{Voice, life, say},
    },
};

/// Appointments and reminders are kept apart, so that one word cannot find both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanList {
    Appointments,
    Reminders,
}

impl Access {
    /// Shows something about a day, which is today unless one is named.
    async fn look_at_day<T>(
        &self,
        day: Option<&str>,
        subject: Subject,
        view: impl Fn(&Step, &Voice, Date) -> Told<T>,
    ) -> Result<Disclosure<T>, Error> {
        self.run(Intent::Read, |step, actor| {
            step.home().allow(actor, Right::Look)?;
            let date = when::day(day.unwrap_or("today"), step.home().zone(), step.now)?;
            super::note_look(step, actor, subject);
            Ok(view(step, &Voice::of(step, actor), date))
        })
        .await
    }

    pub async fn briefing(&self, day: Option<&str>) -> Result<Disclosure<Briefing>, Error> {
        self.look_at_day(day, Subject::Day, |_, voice, date| views::day::briefing(voice, date)).await
    }

    pub async fn appointments(&self) -> Result<Disclosure<Appointments>, Error> {
        self.look(Right::Look, Subject::Appointments, |_, voice| views::day::appointments(voice)).await
    }

    pub async fn reminders(&self) -> Result<Disclosure<Reminders>, Error> {
        self.look(Right::Look, Subject::Reminders, |_, voice| views::day::reminders(voice)).await
    }

    pub async fn add_plan(&self, new: &NewPlan) -> Result<Disclosure<Done>, Error> {
        let rule = |step: &mut _, actor| planning::add(step, actor, new, false);
        self.change(rule, |voice, added| views::day::added(voice, added).0).await
    }

    /// The same. With `asks`, nothing is added while it is not plain whether she goes out for it.
    pub async fn add_appointment(&self, new: &NewPlan, asks: bool) -> Result<Disclosure<Planned>, Error> {
        self.change_and_show(|step, actor| planning::add(step, actor, new, asks), views::day::added).await
    }

    pub async fn complete_plan(&self, list: PlanList, which: &WhichPlan) -> Result<Disclosure<Done>, Error> {
        self.change_plan(list, which, None, PlanChange::Complete).await
    }

    pub async fn cancel_plan(&self, list: PlanList, which: &WhichPlan) -> Result<Disclosure<Done>, Error> {
        self.change_plan(list, which, None, PlanChange::Cancel).await
    }

    pub async fn move_plan(&self, list: PlanList, which: &WhichPlan, to: &str) -> Result<Disclosure<Done>, Error> {
        self.change_plan(list, which, None, PlanChange::Move(to)).await
    }

    /// Any of those, or an edit. With an id, as [`Access::appointments`] gives it, no other plan is changed.
    pub async fn change_plan(
        &self,
        list: PlanList,
        which: &WhichPlan,
        id: Option<&str>,
        change: PlanChange<'_>,
    ) -> Result<Disclosure<Done>, Error> {
        let wanted = Wanted { is_reminder: list == PlanList::Reminders, which, id };
        let rule = |step: &mut _, actor| changing::change(step, actor, wanted, change);
        self.change(rule, |voice, changed| views::day::changed(voice, change, &changed)).await
    }

    pub async fn journal(&self) -> Result<Disclosure<Journal>, Error> {
        self.look(Right::Look, Subject::Journal, |_, voice| views::people::journal(voice)).await
    }

    pub async fn write_journal(&self, new: &NewJournalEntry) -> Result<Disclosure<Done>, Error> {
        self.write_journal_for(new, false).await
    }

    /// The same. If it `is_shared`, helpers may read it too, and family is told.
    #[doc(hidden)]
    pub async fn write_journal_for(&self, new: &NewJournalEntry, is_shared: bool) -> Result<Disclosure<Done>, Error> {
        let tell =
            |voice: &Voice, ()| if is_shared { life::shared_with(voice) } else { say!(voice, "journal-written") };
        self.change(|step, actor| journal::write(step, actor, new, is_shared), tell).await
    }

    pub async fn visitors(&self, day: Option<&str>) -> Result<Disclosure<Visitors>, Error> {
        self.look_at_day(day, Subject::Visitors, |step, voice, date| {
            views::people::visitors(voice, &step.scene(), date)
        })
        .await
    }

    pub async fn helpers(&self) -> Result<Disclosure<Helpers>, Error> {
        self.look(Right::Look, Subject::Circle, |_, voice| views::people::helpers(voice)).await
    }
}
