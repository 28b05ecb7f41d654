//! The pantry and the shopping list.

use super::{Access, Disclosure};
use crate::{
    base::Error,
    home::{
        daily::pantry::{
            shopping,
            stock::{self, NewItem, Use},
        },
        people::{audit::Subject, rights::Right},
    },
    present::{
        views::{self, Done, Meals, Pantry, ShoppingList, Used},
        wording::{Voice, join, say},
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
        self.change_and_show(
            |step, actor| stock::add(step, actor, new),
            |voice, key| {
                let item = voice.home.pantry.items.get(&key);
                let summary = join(item.map(|item| say!(voice, "pantry-added", item = voice.stock(item))));
                (summary, Pantry { items: item.map(|item| views::pantry::item(voice, item)).into_iter().collect() })
            },
        )
        .await
    }

    pub async fn use_item(&self, used: &Use) -> Result<Disclosure<Used>, Error> {
        self.change_and_show(|step, actor| stock::consume(step, actor, used), views::pantry::used).await
    }

    pub async fn remove_item(&self, name: &str) -> Result<Disclosure<Done>, Error> {
        self.change(
            |step, actor| stock::remove(step, actor, name),
            |voice, name| say!(voice, "pantry-removed", item = name),
        )
        .await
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
        self.change_and_show(
            |step, actor| shopping::remove(step, actor, name),
            |voice, gone: Vec<String>| {
                let summary =
                    say!(voice, if name.is_some() { "list-removed" } else { "list-empty" }, item = voice.list(gone));
                (summary, views::pantry::shopping_list(voice).1)
            },
        )
        .await
    }
}
