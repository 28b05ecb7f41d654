//! The report, the emergency card, and a word to her screen.

use time::Duration;

use super::{Access, Disclosure, Intent};
use crate::{
    base::{Error, refusal},
    home::{
        daily::hellos,
        people::{audit::Subject, rights::Right},
    },
    language::when,
    present::{
        views::{self, CareReport, Done, EmergencyCard, report::USUAL_DAYS},
        wording::{Voice, say},
    },
};

const DAYS: std::ops::RangeInclusive<i64> = 1..=3660;

impl Access {
    /// For that many days, of which the last is today unless one is named.
    #[doc(hidden)]
    pub async fn care_report(
        &self,
        days: Option<i64>,
        last_day: Option<&str>,
    ) -> Result<Disclosure<CareReport>, Error> {
        self.run(Intent::Read, |step, actor| {
            step.home().allow_long_view(actor)?;
            let days = Some(days.unwrap_or(USUAL_DAYS)).filter(|days| DAYS.contains(days));
            let days = days.ok_or(refusal("refuse-report-days"))?;
            let last = when::day(last_day.unwrap_or("today"), step.home().zone(), step.now)?;
            let last = last.min(step.home().zone().date(step.now));
            super::note_look(step, actor, Subject::Report);
            Ok(views::report::report(&Voice::of(step, actor), last - Duration::days(days - 1), last))
        })
        .await
    }

    #[doc(hidden)]
    pub async fn emergency_card(&self) -> Result<Disclosure<EmergencyCard>, Error> {
        self.look(Right::Card, Subject::Card, |_, voice| views::card::card(voice)).await
    }

    #[doc(hidden)]
    pub async fn say_hello(&self, words: &str) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, at| {
            say!(voice, if at > voice.now { "done-hello-later" } else { "done-hello" }, at = voice.moment(at))
        };
        self.change(|step, actor| hellos::send(step, actor, words), tell).await
    }
}
