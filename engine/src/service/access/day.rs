//! Her day: appointments, reminders, the journal and her people.

use time::Date;

use super::{Access, Disclosure, Intent};
use crate::{
    base::Error,
    home::{
        Step,
        daily::{
            agenda::{
                Plan, PlanKind,
                planning::{self, NewPlan, WhichPlan},
            },
            journal::{self, NewJournalEntry},
        },
        people::{audit::Subject, rights::Right},
    },
    language::when,
    present::{
        views::{self, Appointments, Briefing, Done, Helpers, Journal, Reminders, Told, Visitors},
        wording::{Voice, say},
    },
};

/// Appointments and reminders are kept apart, so that one word cannot find both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlanList {
    Appointments,
    Reminders,
}

fn said(sentence: &'static str) -> impl Fn(&Voice, Plan) -> String {
    move |voice, plan| say!(voice, sentence, plan = voice.plan(&plan, plan.date))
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
        let tell = |voice: &Voice, plan: Plan| {
            let (home, her) = (voice.home, crate::home::people::circle::MemberId::RESIDENT);
            let at = home.zone().at(plan.date, plan.time.unwrap_or(crate::base::WallTime::new(0, 0)));
            let held = (plan.kind == PlanKind::Reminder && home.is_quiet_for(her, at))
                .then(|| say!(voice, "plan-held", at = voice.moment(home.outside_quiet_hours(her, at))));
            let sentence = match plan.kind {
                PlanKind::Reminder => "plan-reminder-added",
                PlanKind::Visit => "plan-visit-added",
                _ => "plan-added",
            };
            crate::present::wording::join([said(sentence)(voice, plan)].into_iter().chain(held))
        };
        self.change(|step, actor| planning::add(step, actor, new), tell).await
    }

    pub async fn complete_plan(&self, list: PlanList, which: &WhichPlan) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, plan| said("plan-completed")(voice, Plan { repeat: None, ..plan });
        self.change(|step, actor| planning::complete(step, actor, list == PlanList::Reminders, which), tell).await
    }

    pub async fn cancel_plan(&self, list: PlanList, which: &WhichPlan) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| planning::cancel(step, actor, list == PlanList::Reminders, which),
            said("plan-cancelled"),
        )
        .await
    }

    pub async fn move_plan(&self, list: PlanList, which: &WhichPlan, to: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| planning::shift(step, actor, list == PlanList::Reminders, which, to),
            said("plan-moved"),
        )
        .await
    }

    pub async fn journal(&self) -> Result<Disclosure<Journal>, Error> {
        self.look(Right::Look, Subject::Journal, |_, voice| views::people::journal(voice)).await
    }

    pub async fn write_journal(&self, new: &NewJournalEntry) -> Result<Disclosure<Done>, Error> {
        self.change(|step, actor| journal::write(step, actor, new), |voice, ()| say!(voice, "journal-written")).await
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
