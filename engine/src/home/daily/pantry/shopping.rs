//! The shopping list, which everyone in the circle shares.

use std::collections::HashSet;

use super::{Event, LONGEST_NAME, MOST_ITEMS, named, offer_kinds};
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

/// What is to come off the list.
#[derive(Clone, Copy)]
pub(crate) enum Unwanted<'a> {
    Named(&'a str),
    /// The rows with these ids, as far as they are still there.
    Rows(&'a [String]),
    /// All that the actor can see.
    All,
}

/// Returns their names.
pub(crate) fn remove(step: &mut Step, actor: Actor, unwanted: Unwanted) -> Result<Vec<String>, Refusal> {
    let home = step.home();
    home.allow(actor, Right::Look)?;
    let listed = || home.list_for(actor);
    let gone: Vec<String> = match unwanted {
        Unwanted::Named(name) => {
            let not_listed = || offer_kinds(name, listed(), refusal("refuse-not-listed").with("given", name));
            vec![named(name, listed())?.ok_or_else(not_listed)?.to_owned()]
        }
        Unwanted::Rows(ids) => {
            let ids: HashSet<_> = ids.iter().map(|id| id.trim().to_lowercase()).collect();
            let rows: Vec<_> =
                listed().filter(|name| ids.contains(&home.pantry.listed_id(name))).map(str::to_owned).collect();
            Some(rows).filter(|rows| !rows.is_empty()).ok_or(refusal("refuse-unlisted-already"))?
        }
        Unwanted::All => listed().map(str::to_owned).collect(),
    };
    gone.iter().for_each(|name| step.record(Event::Unlisted { name: name.clone() }));
    step.audit(actor, Action::Changed(Setting::ShoppingList));
    Ok(gone)
}
