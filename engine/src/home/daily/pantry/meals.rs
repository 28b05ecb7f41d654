//! Simple meals from what is in the house.

use std::{collections::HashMap, sync::LazyLock};

use time::Date;

use super::{Category, Item};
use crate::language::{Language, folders::definitions, names};

/// Food that is good for no more than this many days is worth using up.
const SOON_DAYS: i64 = 3;

/// An ingredient or a meal, by its English name.
#[derive(Clone, Copy)]
pub(crate) struct Name(&'static str);

impl Name {
    fn all(self, language: Language) -> impl Iterator<Item = &'static str> {
        definitions(language.folder().food).filter(move |(key, _)| *key == self.0).flat_map(|(_, all)| all.split('|'))
    }

    pub(crate) fn text(self, language: Language) -> &'static str {
        self.all(language).next().unwrap_or(self.0)
    }
}

struct Book {
    /// Each with all the names that it goes by.
    ingredients: Vec<(Name, Vec<String>)>,
    recipes: Vec<(Name, Vec<usize>)>,
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let ingredient = |(key, _)| {
        (Name(key), Language::ALL.iter().flat_map(|&language| Name(key).all(language)).map(names::key).collect())
    };
    let ingredients: Vec<(Name, _)> = definitions(Language::English.folder().food).map(ingredient).collect();
    let index = |name| ingredients.iter().position(|(known, _)| known.0 == name).expect("the ingredient is listed");
    let recipe = |(name, needs): (_, &'static str)| (Name(name), needs.split('|').map(index).collect());
    let recipes = definitions(include_str!("recipes.txt")).map(recipe).collect();
    Book { ingredients, recipes }
});

/// The ingredient whose name ends the item's, and is longest: "smooth peanut butter" is not butter.
pub(super) fn ingredient(name: &str) -> Option<usize> {
    let key = format!(" {}", names::key(name));
    let all =
        BOOK.ingredients.iter().enumerate().flat_map(|(index, (_, names))| names.iter().map(move |name| (index, name)));
    all.filter(|(_, name)| key.ends_with(&format!(" {name}")))
        .max_by_key(|(_, name)| name.len())
        .map(|(index, _)| index)
}

pub(crate) struct Meal<'a> {
    pub(crate) name: Name,
    pub(crate) uses: Vec<&'a Item>,
    pub(crate) uses_up: Vec<&'a Item>,
    pub(crate) lacks: Option<Name>,
}

/// Those that lack one thing at most. Ready ones lead, and among them those that save most from going off.
pub(crate) fn rank<'a>(items: impl Iterator<Item = &'a Item>, today: Date) -> Vec<Meal<'a>> {
    let mut stock: HashMap<usize, (i64, &Item)> = HashMap::new();
    for item in items.filter(|item| item.category == Category::Food) {
        let Some((index, batch)) = ingredient(&item.name).zip(item.good_on(today).next()) else { continue };
        let urgency = batch.expires.map_or(0, |expires| (SOON_DAYS + 1 - (expires - today).whole_days()).max(0));
        if stock.get(&index).is_none_or(|(other, _)| urgency > *other) {
            stock.insert(index, (urgency, item));
        }
    }
    let meal = |(name, needs): &(Name, Vec<usize>)| {
        let had: Vec<_> = needs.iter().filter_map(|index| stock.get(index).copied()).collect();
        let lacks = needs.iter().find(|index| !stock.contains_key(index)).map(|&index| BOOK.ingredients[index].0);
        let rank = (lacks.is_some(), -had.iter().map(|(urgency, _)| urgency).sum::<i64>(), -(had.len() as i64));
        let uses_up = had.iter().filter(|(urgency, _)| *urgency > 0).map(|(_, item)| *item).collect();
        let uses = had.iter().map(|(_, item)| *item).collect();
        (!had.is_empty() && had.len() + 1 >= needs.len()).then_some((rank, Meal { name: *name, uses, uses_up, lacks }))
    };
    let mut meals: Vec<_> = BOOK.recipes.iter().filter_map(meal).collect();
    meals.sort_by_key(|(rank, _)| *rank);
    meals.into_iter().map(|(_, meal)| meal).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn there_are_forty_recipes_of_known_ingredients() {
        assert!(super::BOOK.recipes.iter().filter(|(_, needs)| needs.len() >= 2).count() >= 40);
    }

    #[test]
    fn every_language_names_every_ingredient_and_meal() {
        let names = super::BOOK.ingredients.iter().map(|one| one.0).chain(super::BOOK.recipes.iter().map(|one| one.0));
        for name in names {
            assert!(
                super::Language::ALL[1..].iter().all(|&language| name.all(language).next().is_some()),
                "{}",
                name.0
            );
        }
    }
}
