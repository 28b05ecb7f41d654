//! What is in the house, and the shopping list.

use porchlight_engine::{Error, NewItem, Use};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Effect, Named, Nothing, Tool, tool};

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
            |access, used: Use| async move { access.use_item(&used).await },
        ),
        tool(
            "remove_item",
            "Forget an item",
            Effect::Destroys,
            "Stops keeping count of an item.",
            |access, Named { name }| async move { access.remove_item(&name).await },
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
            |access, Shopping { action, item }| async move {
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
