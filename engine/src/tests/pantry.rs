//! Stock in its own units and batches, and rows that two people can have open.

use serde_json::{Value, json};

use super::world::*;
use crate::*;

async fn stocked(items: Value) -> (World, Access) {
    let world = World::at_christmas().await;
    let rose = world.as_("Rose").await;
    for item in from::<Vec<_>>(items) {
        rose.add_item(&item).await.unwrap();
    }
    (world, rose)
}

async fn shelf(access: &Access) -> Vec<String> {
    access.pantry().await.unwrap().details.items.iter().map(|item| format!("{} {}", item.name, item.quantity)).collect()
}

#[tokio::test]
async fn a_dose_takes_what_it_is_from_its_stock_and_an_undo_puts_that_back() {
    let (world, rose) = stocked(json!([])).await;
    for (number, (dose, pack, unit, left, days)) in [
        ("1/2 tablet", "", "tablets", 29.5, 59),
        ("1,5 tablets", "", "tablets", 28.5, 19),
        ("½ tablet", "", "tablets", 29.5, 59),
        ("half tablet", "", "tablets", 29.5, 59),
        ("2 tabs", "", "tablets", 28.0, 14),
        ("2 x 500 mg tablets", "", "tablets", 28.0, 14),
        ("two 5 mg tablets", "", "tablets", 28.0, 14),
        ("10 units", "", "units", 20.0, 2),
        ("7.5 ml", "", "ml", 22.5, 3),
        ("10 mg (2 tablets)", " 5 mg", "", 28.0, 14),
        ("2000 IU", " 1000 IU", "", 28.0, 14),
        ("25-100 mg, 1.5 tablets", " 25-100 mg", "", 28.5, 19),
        ("500 mg", "", "tabs", 29.0, 29),
        ("500 mg", " 500 mg", "", 29.0, 29),
        ("1 g", " 500mg tablets", "", 28.0, 14),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("medicine{number}");
        world.takes(json!([{ "name": name, "dose": dose, "times": ["08:00"] }])).await;
        rose.add_item(&from(json!({ "name": format!("{name}{pack}"), "quantity": 30, "unit": unit }))).await.unwrap();
        let item = async || rose.pantry().await.unwrap().details.items.remove(0);
        world.logs("Rose", json!({ "name": name })).await;
        let after = item().await;
        assert_eq!((after.quantity, after.days_left, after.category), (left, Some(days), Category::Medicine), "{dose}");
        rose.undo_dose(&name).await.unwrap();
        assert_eq!(item().await.quantity, 30.0);
        rose.remove_item(&name).await.unwrap();
    }
}

#[tokio::test]
async fn enough_for_a_course_is_never_low_and_one_short_is() {
    for (quantity, is_low) in [(4, false), (3, true)] {
        let (world, rose) = stocked(json!([])).await;
        world.takes(json!([{ "name": "amoxicillin", "times": ["08:00", "20:00"], "end_date": "tomorrow" }])).await;
        rose.add_item(&from(json!({ "name": "amoxicillin", "quantity": quantity, "unit": "capsules" }))).await.unwrap();
        for time in ["08:05", "20:05", "08:05", "20:05"] {
            assert_eq!(!rose.low_stock().await.unwrap().details.items.is_empty(), is_low);
            world.until(time).await;
            world.logs("Rose", json!({})).await;
        }
        world.until("12:00").await;
        assert!(rose.low_stock().await.unwrap().details.items.is_empty());
    }
}

#[tokio::test]
async fn each_strength_is_counted_down_by_its_own_doses_and_a_box_is_said_not_to_be() {
    let (world, rose) = stocked(json!([])).await;
    let warfarin = |dose, day| json!({ "name": "Warfarin", "dose": dose, "times": ["08:00"], "days": [day] });
    world
        .takes(
            json!([warfarin("2 mg", "saturday"), warfarin("5 mg", "sunday"), { "name": "Senna", "as_needed": true }]),
        )
        .await;
    for name in ["Warfarin 1 mg", "Warfarin 5 mg"] {
        rose.add_item(&from(json!({ "name": name, "quantity": 10 }))).await.unwrap();
    }
    holds(&rose.add_item(&from(json!({ "name": "Senna", "unit": "box" }))).await.unwrap().summary, &["cannot count"]);
    for _ in 0..2 {
        world.logs("Rose", json!({ "name": "warfarin" })).await;
        world.wait(25 * 60).await;
    }
    assert_eq!(shelf(&rose).await, ["Senna 1", "Warfarin 1 mg 8", "Warfarin 5 mg 9"]);
    assert_eq!(shelf(&world.as_("Tom").await).await, NOBODY);
}

#[tokio::test]
async fn no_item_is_taken_for_another_whose_name_contains_it() {
    let (_world, rose) =
        stocked(json!([{ "name": "Peanut butter" }, { "name": "Butter beans" }, { "name": "Orange juice" }])).await;
    rose.use_item(&from(json!({ "name": "butter", "all": true }))).await.unwrap();
    assert_eq!(rose.shopping_list().await.unwrap().details.items, ["butter"]);
    holds(&refused(rose.use_item(&from(json!({ "name": "oranges", "quantity": 2 }))).await), &["no oranges"]);
    holds(&refused(rose.remove_item("butter").await), &["Do you mean: Peanut butter?"]);
    rose.add_item(&from(json!({ "name": "Butter" }))).await.unwrap();
    assert_eq!(shelf(&rose).await, ["Butter 1", "Butter beans 1", "Orange juice 1", "Peanut butter 1"]);
}

#[tokio::test]
async fn the_obvious_units_are_converted_and_the_rest_asked_about() {
    let (_world, rose) = stocked(json!([
        { "name": "eggs", "quantity": 1, "unit": "dozen" }, { "name": "bananas", "quantity": 4 }, { "name": "bananas", "quantity": 2, "unit": "pieces" },
        { "name": "flour", "quantity": 1, "unit": "kg" }, { "name": "flour", "quantity": 500, "unit": "grams" }, { "name": "teabags", "unit": "box" },
    ]))
    .await;
    rose.use_item(&from(json!({ "name": "eggs", "quantity": 2 }))).await.unwrap();
    holds(&refused(rose.use_item(&from(json!({ "name": "teabags", "quantity": 2 }))).await), &["in box"]);
    holds(&refused(rose.add_item(&from(json!({ "name": "bananas", "unit": "kg" }))).await), &["one by one"]);
    assert_eq!(shelf(&rose).await, ["bananas 6", "eggs 10", "flour 1.5", "teabags 1"]);
}

#[tokio::test]
async fn each_batch_keeps_its_own_date() {
    let (_world, rose) = stocked(json!([{ "name": "yoghurt", "quantity": 4, "expires_on": "December 24" }])).await;
    let added =
        rose.add_item(&from(json!({ "name": "yoghurt", "quantity": 6, "expires_on": "March 2028" }))).await.unwrap();
    holds(&added.summary, &["6, and 4 expired", "31 March 2028"]);
    let batches = &added.details.items[0].batches;
    assert_eq!(Vec::from_iter(batches.iter().flat_map(|batch| &batch.expires_on)), ["2026-12-24", "2028-03-31"]);
    rose.use_item(&from(json!({ "name": "yoghurt" }))).await.unwrap();
    rose.remove_row("yoghurt", Some(&batches[0].id)).await.unwrap();
    refused(rose.remove_row("yoghurt", Some(&batches[0].id)).await);
    assert_eq!(shelf(&rose).await, ["yoghurt 5"]);
    holds(&refused(rose.add_item(&from(json!({ "name": "ham", "expires_on": "15 November" }))).await), &["Which year"]);
}

#[tokio::test]
async fn two_people_with_the_same_page_cannot_undo_each_other() {
    let (world, rose) = stocked(json!([{ "name": "milk" }])).await;
    let anna = world.as_("Anna").await;
    let shown = rose.add_to_list("Tea, Tea towels").await.unwrap().details.rows;
    let ids: Vec<_> = shown.into_iter().map(|row| row.id).collect();
    rose.remove_rows_from_list(&ids[..1]).await.unwrap();
    refused(anna.remove_rows_from_list(&ids[..1]).await);
    refused(anna.remove_from_list(Some("Tea")).await);
    rose.add_to_list("Tea").await.unwrap();
    assert_eq!(anna.remove_rows_from_list(&ids).await.unwrap().details.items, ["Tea"]);

    let milk = anna.pantry().await.unwrap().details.items.remove(0);
    rose.add_item(&from(json!({ "name": "milk", "quantity": 2 }))).await.unwrap();
    refused(anna.use_row(&from(json!({ "name": "milk", "all": true })), Some(&milk.id)).await);
    assert_eq!(shelf(&rose).await, ["milk 3"]);
}

#[tokio::test]
async fn a_helper_sees_no_medicine_under_another_name_or_after_it_is_forgotten() {
    let (world, rose) = stocked(
        json!([{ "name": "Oxycodone", "category": "medicine" }, { "name": "Lorazepam 1 mg" }, { "name": "Jam" }]),
    )
    .await;
    world.takes(json!([{ "name": "Insulin glargine", "as_needed": true }])).await;
    rose.add_to_list("insulin pens, Oxycodone, tea").await.unwrap();
    rose.remove_item("Oxycodone").await.unwrap();
    let tom = world.as_("Tom").await;
    assert_eq!([tom.shopping_list().await.unwrap().details.items, shelf(&tom).await], [["tea"], ["Jam 1"]]);
}
