//! Appointments, visits, reminders and calendars in words.

use time::Duration;

use super::{Voice, join, say};
use crate::{
    base::Cycle,
    home::daily::agenda::{
        Occasion, PlanId, PlanKind,
        calendar::{CalendarFile, Imported},
        subscriptions::Subscription,
    },
};

impl Voice<'_> {
    /// "4 pm tomorrow", or "tomorrow" for a whole day.
    pub(crate) fn time_of(&self, one: &Occasion) -> String {
        let say = |date, at| if one.time.is_some() { self.moment(at) } else { self.day(date) };
        let start = say(one.date, one.span.start);
        if one.is_of_several_days() {
            say!(self, "plan-lasting", start = start, end = say(one.last_date, one.span.end))
        } else {
            start
        }
    }

    /// "Dentist at 4 pm tomorrow".
    pub(crate) fn occasion(&self, one: &Occasion) -> String {
        say!(self, if one.time.is_some() { "plan-at" } else { "plan-on" }, title = one.title, when = self.time_of(one))
    }

    /// "every week", if it is of a series.
    pub(crate) fn repeats(&self, one: &Occasion) -> Option<String> {
        let is_plain = |cycle: &Cycle| one.plan.repeat.is_some_and(|repeat| repeat.cycle(one.plan.date) == *cycle);
        let often = match (one.plan.cycle.as_ref().filter(|cycle| !is_plain(cycle)), one.plan.repeat) {
            _ if !one.is_of_series => return None,
            (Some(cycle), _) => self.cycle(cycle),
            (None, Some(repeat)) => self.term("repeat", repeat),
            (None, None) => say!(self, "repeat-other"),
        };
        let end = one.plan.until.map(|last| say!(self, "medicine-end", day = self.dated(last)));
        Some([often].into_iter().chain(end).collect::<Vec<_>>().join(", "))
    }

    /// "Dentist at 4 pm tomorrow, every week".
    pub(crate) fn plan(&self, one: &Occasion) -> String {
        [self.occasion(one)].into_iter().chain(self.repeats(one)).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn reminder_of(&self, one: &Occasion) -> String {
        say!(
            self,
            "plan-reminder",
            title = if one.kind == PlanKind::Reminder { one.title.into() } else { self.occasion(one) }
        )
    }

    /// What its kind does to the watch.
    pub(crate) fn kind_of(&self, one: &Occasion) -> String {
        if one.kind == PlanKind::Reminder { String::new() } else { self.term("effect", one.kind) }
    }

    /// Of each delivery that these plans would have her out for.
    pub(crate) fn clashes(&self, plans: &[PlanId]) -> String {
        let week = self.home.occasions(self.home.zone().date(self.now), Duration::WEEK.whole_days() + 1);
        let outings =
            week.iter().filter(|one| one.kind == PlanKind::Outing && !one.completed && plans.contains(&one.id));
        let bookings = outings.flat_map(|one| self.home.bookings_during(one.span));
        let known = bookings
            .filter(|booking| booking.slot.bringer == self.reader || self.home.is_open_to(self.reader, booking.by));
        self.few(known.map(|booking| self.booking("delivery-clash", booking)))
    }

    pub(crate) fn calendar_failure(&self, one: &Subscription) -> Option<String> {
        let (cause, since) = one.failure.as_ref()?;
        Some(say!(self, "plan-calendar-failing", calendar = &one.name, since = self.moment(*since), cause = cause))
    }

    pub(crate) fn dropped(&self, imported: &Imported) -> String {
        let known = imported.dropped.iter().map(|(title, by)| {
            if self.home.may_read(self.reader, *by, [&**title].into_iter()) {
                title.clone()
            } else {
                say!(self, "word-something")
            }
        });
        join((!imported.dropped.is_empty()).then(|| say!(self, "plan-import-dropped", titles = self.list(known))))
    }

    pub(crate) fn imported(&self, imported: &Imported, file: &CalendarFile) -> String {
        let next = self.home.next_occasions(self.now);
        let seen = |ids: &[PlanId]| {
            Vec::from_iter(next.iter().filter(|one| ids.contains(&one.id) && self.home.may_see_plan(self.reader, one)))
        };
        let titled =
            |sentence: &str, all: Vec<&Occasion>| {
                join((!all.is_empty()).then(|| {
                    say!(self, sentence, titles = self.list(unique(all.iter().map(|one| one.title.to_owned()))))
                }))
            };
        let added = seen(&imported.added);
        let of_kind = |kind| Vec::from_iter(added.iter().copied().filter(|one| one.kind == kind));
        let left_out = (!file.left_out.is_empty())
            .then(|| say!(self, "plan-import-left-out", causes = self.few(file.left_out.clone())));
        join([
            say!(self, "plan-imported", count = imported.added.len()),
            titled("plan-import-outings", of_kind(PlanKind::Outing)),
            titled("plan-import-visits", of_kind(PlanKind::Visit)),
            titled("plan-import-neither", of_kind(PlanKind::AtHome)),
            titled(
                "plan-import-long",
                added.iter().copied().filter(|one| one.is_of_several_days() && one.kind == PlanKind::Outing).collect(),
            ),
            titled("plan-import-changed", seen(&imported.changed)),
            self.dropped(imported),
            titled("plan-import-overruled", seen(&imported.overruled)),
            join((!imported.kept.is_empty()).then(|| say!(self, "plan-import-kept", count = imported.kept.len()))),
            join(
                (!imported.outdated.is_empty())
                    .then(|| say!(self, "plan-import-outdated", count = imported.outdated.len())),
            ),
            join(left_out),
            self.clashes(&[&imported.added[..], &imported.changed, &imported.overruled].concat()),
        ])
    }
}

fn unique(titles: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut seen = std::collections::HashSet::new();
    titles.filter(move |title| seen.insert(title.clone()))
}
