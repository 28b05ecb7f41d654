//! What is in the house, and the shopping list.

use porchlight_engine::{Error, NewItem, Use};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Nothing, Tool, tool};

#[derive(Deserialize, JsonSchema)]
struct Soon {
    /// How many days to look ahead. 3 if left out.
    days: Option<u16>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Show,
    Add,
    Remove,
    Clear,
}

#[derive(Deserialize, JsonSchema)]
struct Shopping {
    /// show if left out.
    action: Option<Action>,
    /// One thing to add or remove.
    item: Option<String>,
    /// With remove or clear: the ids of the rows that are meant. Then no other is taken off.
    rows: Option<Vec<String>>,
}

// `Use` is released whole, and flattening it would hide which argument has the wrong type.
#[derive(Deserialize, JsonSchema)]
struct Using {
    name: String,
    /// 1 if left out.
    quantity: Option<f64>,
    unit: Option<String>,
    /// True for "we're out of it". It then goes on the shopping list, even if it was never stocked.
    all: Option<bool>,
    /// Its id, from list_pantry. If it has been topped up since, nothing is changed.
    id: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
struct Removal {
    name: String,
    /// Its id, from list_pantry. With the id of one batch, that alone is thrown out.
    id: Option<String>,
}

pub(crate) fn tools() -> Vec<Tool> {
    vec![
        tool(
            "add_item",
            "Add to the pantry",
            Effect::Acts,
            "Adds or tops up food, a medicine or a household item, and takes it off the shopping list. For \"I bought six eggs\".",
            |access, new: NewItem| async move { access.add_item(&new).await },
        ),
        tool(
            "list_pantry",
            "The pantry",
            Effect::Reads,
            "Lists what is in the house. For \"what do we have\".",
            |access, Nothing {}| async move { access.pantry().await },
        ),
        tool(
            "expiring_soon",
            "Expiring soon",
            Effect::Reads,
            "Lists food and medicines that expire soon or have expired, soonest first.",
            |access, Soon { days }| async move { access.expiring(days.unwrap_or(3)).await },
        ),
        tool(
            "use_item",
            "Use something",
            Effect::Acts,
            "Takes from what expires first. For \"I used two eggs\", and with all, \"we're out of milk\".",
            |access, Using { name, quantity, unit, all, id }| async move {
                access.use_row(&Use { name, quantity, unit, all }, id.as_deref()).await
            },
        ),
        tool(
            "remove_item",
            "Forget an item",
            Effect::Destroys,
            "Stops keeping count of an item, or throws out one batch of it.",
            |access, Removal { name, id }| async move { access.remove_row(&name, id.as_deref()).await },
        ),
        tool(
            "suggest_meals",
            "Meal ideas",
            Effect::Reads,
            "Suggests simple meals from what is in the house, using up what expires first. For \"what can I cook\".",
            |access, Nothing {}| async move { access.meals().await },
        ),
        tool(
            "shopping_list",
            "Shopping list",
            Effect::Acts,
            "Shows, adds to, removes from or clears the shopping list that the family shares.",
            |access, Shopping { action, item, rows }| async move {
                if let (Some(Action::Remove | Action::Clear), Some(rows)) = (&action, rows) {
                    return access.remove_rows_from_list(&rows).await;
                }
                match (action, item) {
                    (Some(Action::Add), Some(item)) => access.add_to_list(&item).await,
                    (Some(Action::Remove), Some(item)) => access.remove_from_list(Some(&item)).await,
                    (Some(Action::Clear), None) => access.remove_from_list(None).await,
                    (Some(Action::Show), _) | (None, None) => access.shopping_list().await,
                    (Some(Action::Add | Action::Remove), None) => Err(Error::Refused("Which item do you mean?".into())),
                    (Some(Action::Clear) | None, Some(_)) => {
                        Err(Error::Refused("Should I add that item, or remove it?".into()))
                    }
                }
            },
        ),
    ]
}
