//! What narrows down a speaker's request. It is for the host, and is not shown.

use crate::{
    home::{
        daily::{
            agenda::PlanKind,
            medicines::{due, logging},
        },
        people::{circle::MemberId, rights::Right},
        safety::{alerts, pause},
    },
    language::requests::Names,
    present::wording::Voice,
};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hints {
    pub names: Names,
    pub appointments: Vec<String>,
    pub reminders: Vec<String>,
    /// Each medicine that has an entry, and the id of its last.
    pub entries: Vec<(String, String)>,
    /// The current one's id.
    pub pause: Option<String>,
    pub is_dose_due: bool,
    pub is_alerting: bool,
}

pub(crate) fn hints(voice: &Voice) -> Hints {
    let home = voice.home;
    let medicines = home.medicines.iter().filter(|_| voice.may(Right::Medicines));
    let plans = home.next_occasions(voice.now);
    let titles = |are_reminders| {
        let seen = plans.iter().filter(|plan| home.may_see_plan(voice.reader, plan));
        seen.filter(|plan| (plan.kind == PlanKind::Reminder) == are_reminders)
            .map(|plan| plan.title.to_owned())
            .collect()
    };
    Hints {
        names: Names {
            resident: home.circle.name(MemberId::RESIDENT).into(),
            members: home.circle.others().into_iter().map(|id| home.circle.name(id).into()).collect(),
            medicines: medicines.clone().map(|(_, medicine)| medicine.name.clone()).collect(),
        },
        appointments: titles(false),
        reminders: titles(true),
        entries: medicines
            .filter_map(|(id, one)| Some((one.name.clone(), logging::last_entry_id(home, id)?)))
            .collect(),
        pause: pause::id(home),
        is_dose_due: voice.may(Right::Medicines) && due::waiting(home).next().is_some(),
        is_alerting: alerts::open(home).is_some(),
    }
}
