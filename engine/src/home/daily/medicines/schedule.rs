//! Saving, changing and stopping medicines.

use time::Date;

use super::{Event, MedicineId, REMEMBERED, Regimen, given::Directions, today};
use crate::{
    base::{Refusal, ids::is_given_back, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::names,
};

const MOST_MEDICINES: usize = 50;
/// Of one medicine, now and to come.
const MOST_REGIMENS: usize = 40;
const MOST_GIVEN: usize = 200;

/// What new directions do to a medicine of the same name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Saving<'a> {
    /// They replace all its regimens, from their first day.
    Instead,
    /// The same, and every medicine that they do not name is stopped.
    Only,
    /// They replace the regimen with this id, from their first day.
    InsteadOf(&'a str),
    AsWell,
    /// If it would lose doses, nothing is saved, and the speaker is asked.
    Ask,
}

/// What saving does to one medicine.
pub(crate) struct Change {
    pub(crate) name: String,
    /// The first day that is changed.
    pub(crate) from: Date,
    pub(crate) given: Vec<Regimen>,
    /// As they were, those that end on the day before.
    pub(crate) gone: Vec<Regimen>,
    /// Those that go on beside the new ones.
    pub(crate) kept: Vec<Regimen>,
    /// All that it has afterwards.
    all: Vec<Regimen>,
}

pub(crate) enum Saved {
    /// With the names of those that were stopped.
    Done(Vec<Change>, Vec<String>),
    /// Nothing was saved. These would lose doses.
    AsWellOrInstead(Vec<Change>),
}

fn by_name(step: &Step, given: &[Directions]) -> Result<Vec<(String, Vec<Regimen>)>, Refusal> {
    if given.len() > MOST_GIVEN {
        return Err(refusal("refuse-too-many").with("most", MOST_GIVEN));
    }
    let mut all: Vec<(String, Vec<Regimen>)> = Vec::new();
    for given in given {
        let (name, regimen) = given.checked(step)?;
        match all.iter_mut().find(|(other, _)| names::is_same(other, &name)) {
            Some((_, regimens)) => regimens.push(regimen),
            None => all.push((name, vec![regimen])),
        }
    }
    Ok(all)
}

/// Two amounts at one time would be a double dose, and two as needed could not be told apart.
fn check_apart(name: &str, regimens: &[&Regimen], today: Date) -> Result<(), Refusal> {
    if regimens.len() > MOST_REGIMENS {
        return Err(refusal("refuse-too-many").with("most", MOST_REGIMENS));
    }
    for (one, other) in
        regimens.iter().enumerate().flat_map(|(index, one)| regimens[..index].iter().map(move |other| (one, other)))
    {
        let first = [one.start, other.start].into_iter().flatten().fold(today, Date::max);
        if one.is_as_needed() && other.is_as_needed() && one.holds_on(first) && other.holds_on(first) {
            return Err(refusal("refuse-medicine-twice").with("given", name));
        }
        if let Some((_, time)) = one.clash(other, today) {
            return Err(refusal("refuse-two-doses").with("given", name).with("at", time));
        }
    }
    Ok(())
}

fn change(step: &Step, name: String, given: Vec<Regimen>, how: Saving) -> Result<Change, Refusal> {
    let today = step.home().zone().date(step.now);
    let from = given.iter().map(|new| new.start.map_or(today, |start| start.max(today))).min().unwrap_or(today);
    let saved = step.home().medicines.named(&name).map(|(_, medicine)| medicine);
    let old: Vec<_> = saved.into_iter().flat_map(|medicine| medicine.regimens_from(today - REMEMBERED)).collect();
    if matches!(how, Saving::InsteadOf(id) if !old.iter().any(|old| is_given_back(&old.id(), id) && old.lasts_to(today)))
    {
        return Err(refusal("refuse-other-regimen").with("given", name));
    }
    let mut change = Change { name, from, given, gone: Vec::new(), kept: Vec::new(), all: Vec::new() };
    for old in old {
        let is_given_again = change.given.iter().any(|new| new.is_same_from(old, from));
        // Putting off a step of a taper moves it, and does not leave its first days behind.
        let (goes, has_begun) = match how {
            Saving::InsteadOf(id) => (is_given_back(&old.id(), id), old.start.is_none_or(|start| start <= today)),
            _ => (how != Saving::AsWell, true),
        };
        if goes && !has_begun {
            change.gone.extend((!is_given_again).then(|| old.clone()));
        } else if !old.lasts_to(from) {
            change.all.push(old.clone());
        } else if goes || is_given_again {
            change.all.extend(old.before(from));
            change.gone.extend((!is_given_again).then(|| old.clone()));
        } else {
            change.kept.push(old.clone());
        }
    }
    change.all.extend(change.kept.iter().chain(&change.given).cloned());
    change.all.sort_by_key(|regimen| (regimen.start.filter(|start| *start > today), regimen.times.first().copied()));
    let live: Vec<_> = change.all.iter().filter(|regimen| regimen.lasts_to(today)).collect();
    check_apart(&change.name, &live, today)?;
    Ok(change)
}

/// What saving would do, with nothing recorded.
pub(crate) fn changes(step: &Step, given: &[Directions], how: Saving) -> Result<Vec<Change>, Refusal> {
    by_name(step, given)?.into_iter().map(|(name, regimens)| change(step, name, regimens, how)).collect()
}

pub(crate) fn save(step: &mut Step, actor: Actor, given: &[Directions], how: Saving) -> Result<Saved, Refusal> {
    step.home().allow(actor, Right::EditMedicines)?;
    step.home().may_promise()?;
    if given.is_empty() && how != Saving::Only {
        return Err(refusal("refuse-no-medicine-named"));
    }
    let (mut changes, today) = (changes(step, given, how)?, step.home().zone().date(step.now));
    if how == Saving::Ask && changes.iter().any(|change| !change.gone.is_empty()) {
        changes.retain(|change| !change.gone.is_empty());
        return Ok(Saved::AsWellOrInstead(changes));
    }
    let before = step.home().medicines.clone();
    let is_left_out = |name: &str| how == Saving::Only && !changes.iter().any(|new| names::is_same(&new.name, name));
    let stopped: Vec<_> = before.iter().filter(|(_, old)| old.is_current(today) && is_left_out(&old.name)).collect();
    stopped.iter().for_each(|(id, _)| stop_whole(step, *id));
    for change in &changes {
        today::put(step, &change.name, change.all.clone());
    }
    if step.home().medicines.iter().filter(|(_, medicine)| medicine.is_current(today)).count() > MOST_MEDICINES {
        return Err(refusal("refuse-too-many").with("most", MOST_MEDICINES));
    }
    step.audit(actor, Action::Changed(Setting::Medicines));
    Ok(Saved::Done(changes, stopped.into_iter().map(|(_, old)| old.name.clone()).collect()))
}

/// A dose that was missed stays in the record. One that is still waiting was not.
fn stop_whole(step: &mut Step, id: MedicineId) {
    today::waiting(step, id).into_iter().for_each(|slot| step.record(Event::Withdrawn { slot }));
    step.record(Event::Stopped { id });
}

/// Stops a medicine or, by its id, one regimen of several, which is then returned.
pub(crate) fn stop(
    step: &mut Step,
    actor: Actor,
    name: &str,
    regimen: Option<&str>,
) -> Result<(MedicineId, Option<Regimen>), Refusal> {
    step.home().allow(actor, Right::EditMedicines)?;
    let (medicines, today) = (step.home().medicines.clone(), step.home().zone().date(step.now));
    let id = medicines.find(name, today)?;
    let (name, all) =
        (medicines.name(id), medicines.get(id).into_iter().flat_map(|medicine| medicine.regimens_from(today)));
    let (gone, rest): (Vec<_>, Vec<_>) =
        all.cloned().partition(|one| regimen.is_none_or(|given| is_given_back(&one.id(), given)));
    if regimen.is_some() && gone.is_empty() {
        return Err(refusal("refuse-other-regimen").with("given", name));
    }
    step.audit(actor, Action::Changed(Setting::Medicines));
    if rest.is_empty() {
        stop_whole(step, id);
        return Ok((id, None));
    }
    today::put(step, name, rest);
    Ok((id, gone.into_iter().next()))
}
