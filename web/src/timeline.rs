//! A day's doses, plans and deliveries as one list, in order of time.

use porchlight_engine::views::{Briefing, DoseState};

use crate::words::Words;

pub(crate) struct Moment {
    /// Such as 08:00. Empty for a whole day.
    pub(crate) time: String,
    pub(crate) title: String,
    pub(crate) note: String,
    /// The medicine and the id, if it is a dose that is waiting to be logged.
    pub(crate) to_log: Option<(String, String)>,
    /// `done`, `due`, `missed`, `set-aside` or `coming`.
    pub(crate) class: &'static str,
}

pub(crate) fn of(t: &Words, day: &Briefing) -> Vec<Moment> {
    let doses = day.doses.iter().map(|dose| Moment {
        time: dose.time.clone(),
        title: format!("{} {}", dose.name, dose.dose.as_deref().unwrap_or_default()),
        note: dose.note.clone(),
        to_log: matches!(dose.state, DoseState::Due | DoseState::NotLogged)
            .then(|| dose.name.clone())
            .zip(dose.id.clone()),
        class: match dose.state {
            DoseState::Upcoming => "coming",
            DoseState::Due => "due",
            DoseState::NotLogged => "missed",
            DoseState::Logged => "done",
            _ => "set-aside",
        },
    });
    let plans = day.appointments.iter().chain(&day.reminders).chain(&day.visitors).map(|plan| Moment {
        // It began on an earlier day, perhaps.
        time: plan.time.clone().filter(|_| plan.date == day.date).unwrap_or_default(),
        title: plan.title.clone(),
        note: if plan.completed {
            t.get("completed")
        } else {
            plan.attendance.clone().or(plan.place.clone()).unwrap_or_else(|| t.term("choice", plan.kind))
        },
        to_log: None,
        class: if plan.completed { "done" } else { "coming" },
    });
    let deliveries = day.deliveries.iter().map(|delivery| Moment {
        time: delivery.slot.start[11..16].into(),
        title: t.with("delivery-by", &delivery.slot.by),
        note: delivery.items.join(", "),
        to_log: None,
        class: "coming",
    });
    let mut all: Vec<_> = doses.chain(plans).chain(deliveries).collect();
    all.sort_by(|one, other| one.time.cmp(&other.time));
    all
}
