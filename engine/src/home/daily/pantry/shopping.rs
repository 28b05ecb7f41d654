//! The shopping list, which everyone in the circle shares.

use super::{Event, LONGEST_NAME, MOST_ITEMS};
use crate::{
    base::{Refusal, refusal},
    home::{
        Step,
        people::{
            audit::{Action, Setting},
            rights::{Actor, Right},
        },
    },
    language::{advice::harmless, names, when::pattern, words::any},
};

pub(crate) fn add(step: &mut Step, actor: Actor, name: &str) -> Result<String, Refusal> {
    step.home().allow(actor, Right::Look)?;
    let name = Some(harmless(name, LONGEST_NAME)?)
        .filter(|name| !names::key(name).is_empty())
        .ok_or(refusal("refuse-empty"))?;
    if step.home().pantry.list.len() >= MOST_ITEMS {
        return Err(refusal("refuse-too-many").with("most", MOST_ITEMS));
    }
    step.record(Event::Listed { name: name.clone() });
    step.audit(actor, Action::Changed(Setting::ShoppingList));
    Ok(name)
}

/// "Eggs, butter and jam" is three things. With no comma, "salt and vinegar" is one.
pub(crate) fn add_each(step: &mut Step, actor: Actor, words: &str) -> Result<Vec<String>, Refusal> {
    if !words.trim_matches([',', ' ']).contains(", ") {
        return Ok(vec![add(step, actor, words)?]);
    }
    let names = pattern!(", | (?:", any("and"), ") ").split(words).map(|name| name.trim_start_matches("and ").trim());
    names.filter(|name| !name.is_empty()).map(|name| add(step, actor, name)).collect()
}

/// Takes one thing off or, with no name, all that the actor can see. Returns their names.
pub(crate) fn remove(step: &mut Step, actor: Actor, name: Option<&str>) -> Result<Vec<String>, Refusal> {
    step.home().allow(actor, Right::Look)?;
    let listed = step.home().list_for(actor);
    let gone = match name {
        Some(name) => vec![names::choose(name, listed.map(|name| (name, name)))?.to_owned()],
        None => listed.map(str::to_owned).collect(),
    };
    gone.iter().for_each(|name| step.record(Event::Unlisted { name: name.clone() }));
    step.audit(actor, Action::Changed(Setting::ShoppingList));
    Ok(gone)
}
