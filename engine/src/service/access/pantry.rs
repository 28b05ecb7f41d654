//! The pantry and the shopping list.

use super::{Access, Disclosure};
use crate::{
    base::Error,
    home::{
        daily::pantry::{
            shopping::{self, Unwanted},
            stock::{self, NewItem, Use},
        },
        people::{audit::Subject, rights::Right},
    },
    language::names,
    present::{
        views::{self, Done, Meals, Pantry, ShoppingList, Used},
        wording::{Voice, say},
    },
};

impl Access {
    pub async fn pantry(&self) -> Result<Disclosure<Pantry>, Error> {
        self.look(Right::Look, Subject::Pantry, |_, voice| views::pantry::pantry(voice)).await
    }

    /// What is at or below its threshold.
    pub async fn low_stock(&self) -> Result<Disclosure<Pantry>, Error> {
        self.look(Right::Look, Subject::Pantry, |_, voice| views::pantry::low(voice)).await
    }

    pub async fn expiring(&self, days: u16) -> Result<Disclosure<Pantry>, Error> {
        self.look(Right::Look, Subject::Pantry, |_, voice| views::pantry::expiring(voice, days)).await
    }

    pub async fn meals(&self) -> Result<Disclosure<Meals>, Error> {
        self.look(Right::Look, Subject::Pantry, |_, voice| views::pantry::meals(voice)).await
    }

    pub async fn add_item(&self, new: &NewItem) -> Result<Disclosure<Pantry>, Error> {
        self.change_and_show(|step, actor| stock::add(step, actor, new), views::pantry::added).await
    }

    pub async fn use_item(&self, used: &Use) -> Result<Disclosure<Used>, Error> {
        self.use_row(used, None).await
    }

    /// The same, only if the item still has this id, as [`Access::pantry`] gives it.
    pub async fn use_row(&self, used: &Use, id: Option<&str>) -> Result<Disclosure<Used>, Error> {
        self.change_and_show(|step, actor| stock::consume(step, actor, used, id), views::pantry::used).await
    }

    pub async fn remove_item(&self, name: &str) -> Result<Disclosure<Done>, Error> {
        self.remove_row(name, None).await
    }

    /// The same, only if the item still has this id. With a batch's id, that batch alone is thrown out.
    pub async fn remove_row(&self, name: &str, id: Option<&str>) -> Result<Disclosure<Done>, Error> {
        let tell = |voice: &Voice, name: String| match voice.home.pantry.items.get(&names::key(&name)) {
            Some(item) => say!(voice, "pantry-left", item = voice.stock(item)),
            None => say!(voice, "pantry-removed", item = name),
        };
        self.change(|step, actor| stock::remove(step, actor, name, id), tell).await
    }

    pub async fn shopping_list(&self) -> Result<Disclosure<ShoppingList>, Error> {
        self.look(Right::Look, Subject::ShoppingList, |_, voice| views::pantry::shopping_list(voice)).await
    }

    pub async fn add_to_list(&self, name: &str) -> Result<Disclosure<ShoppingList>, Error> {
        let tell = |voice: &Voice, names: Vec<String>| {
            (say!(voice, "list-added", item = voice.list(names)), views::pantry::shopping_list(voice).1)
        };
        self.change_and_show(|step, actor| shopping::add_each(step, actor, name), tell).await
    }

    /// Takes one thing off the list or, with no name, everything.
    pub async fn remove_from_list(&self, name: Option<&str>) -> Result<Disclosure<ShoppingList>, Error> {
        self.unlist(name.map_or(Unwanted::All, Unwanted::Named)).await
    }

    /// Takes off the rows with these ids, as [`Access::shopping_list`] gives them, and no others.
    pub async fn remove_rows_from_list(&self, ids: &[String]) -> Result<Disclosure<ShoppingList>, Error> {
        self.unlist(Unwanted::Rows(ids)).await
    }

    async fn unlist(&self, unwanted: Unwanted<'_>) -> Result<Disclosure<ShoppingList>, Error> {
        let tell = |voice: &Voice, gone: Vec<String>| {
            let sentence = if matches!(unwanted, Unwanted::All) { "list-empty" } else { "list-removed" };
            (say!(voice, sentence, item = voice.list(gone)), views::pantry::shopping_list(voice).1)
        };
        self.change_and_show(|step, actor| shopping::remove(step, actor, unwanted), tell).await
    }
}
