//! The pantry, and deliveries that are booked only after a yes.

use serde_json::{Value, json};

use super::world::*;
use crate::*;

/// Tom can come each day from 2 to 4 pm.
async fn stocked(items: Value) -> (World, Access) {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    for item in from::<Vec<_>>(items) {
        rose.add_item(&item).await.unwrap();
    }
    world.as_("Tom").await.offer_delivery_times(&from(json!({ "start": "14:00", "end": "16:00" }))).await.unwrap();
    (world, rose)
}

#[tokio::test]
async fn what_expires_first_is_used_first_and_what_has_expired_is_not_cooked() {
    let (world, rose) = stocked(json!([
        { "name": "Eggs", "quantity": 6, "expires_in_days": 9 }, { "name": "egg", "quantity": 2, "expires_in_days": 1 },
        { "name": "bread", "expires_in_days": 0 }, { "name": "cheese", "expires_in_days": 2 },
    ]))
    .await;
    let expiring =
        async || rose.expiring(3).await.unwrap().details.items.into_iter().map(|item| item.name).collect::<Vec<_>>();
    assert_eq!(expiring().await, ["bread", "Eggs", "cheese"]);
    rose.use_item(&from(json!({ "name": "EGG", "quantity": 3 }))).await.unwrap();
    assert_eq!(expiring().await, ["bread", "cheese"]);
    world.lives_until("05:00").await;
    let meals = rose.meals().await.unwrap().details.meals;
    assert_eq!(meals[0].uses_up, ["cheese"]);
    assert!(meals.iter().all(|meal| !meal.uses.contains(&"bread".into())));
    assert!(rose.use_item(&from(json!({ "name": "cheese" }))).await.unwrap().details.offers_list);
    rose.add_to_list("Cheese").await.unwrap();
    rose.add_item(&from(json!({ "name": "cheese" }))).await.unwrap();
    assert!(world.as_("Anna").await.shopping_list().await.unwrap().details.items.is_empty());
}

#[tokio::test]
async fn doses_count_the_stock_down_and_she_is_nudged_once() {
    let (world, rose) = stocked(json!([])).await;
    world.takes(json!([{ "name": "statin", "times": ["08:00"] }])).await;
    rose.add_item(&from(json!({ "name": "statin", "quantity": 8 }))).await.unwrap();
    world.lives_until("08:05").await;
    world.logs("Rose", json!({})).await;
    world.letters().await;
    assert_eq!(rose.low_stock().await.unwrap().details.items[0].days_left, Some(7));
    assert!(world.as_("Tom").await.low_stock().await.unwrap().details.items.is_empty());
    world.lives_until("07:50").await;
    let letters = world.letters().await;
    assert_eq!((who(&letters), world.time(letters[0].at)), (vec!["Rose Notice".into()], "09:00".into()));
}

#[tokio::test]
async fn each_refusal_writes_nothing() {
    let (world, rose) = stocked(json!([{ "name": "oat milk" }, { "name": "goat milk" }, { "name": "tea" }])).await;
    rose.add_plan(&from(json!({ "title": "Dentist", "when": "Thursday at 3 pm" }))).await.unwrap();
    let slot = rose.slots().await.unwrap().details.slots[0].id.clone();
    let before = world.storage.store.version(world.home).await.unwrap();
    for wrong in [
        json!({ "name": "tea", "quantity": -1 }),
        json!({ "name": "tea", "quantity": 1e9 }),
        json!({ "name": "tea", "unit": "furlongs" }),
    ] {
        refused(rose.add_item(&from(wrong.clone())).await);
        refused(rose.use_item(&from(wrong)).await);
    }
    refused(rose.use_item(&from(json!({ "name": "milk" }))).await);
    for (item, slot) in
        [("caviar", &*slot), ("milk", &slot), ("tea", "2026-11-16T14:00-m2"), ("tea", "Thursday"), ("tea", "x")]
    {
        refused(rose.book_delivery(&from(json!({ "item": item, "slot": slot, "confirmed": true }))).await);
    }
    let proposal = rose.book_delivery(&from(json!({ "item": "tea", "slot": slot }))).await.unwrap();
    assert!(proposal.details.needs_confirmation && !proposal.details.booked);
    assert_eq!((world.storage.store.version(world.home).await.unwrap(), world.heard().await), (before, Vec::new()));
}

#[tokio::test]
async fn of_two_racing_bookings_one_wins_and_a_retry_books_nothing_more() {
    let (world, rose) = stocked(json!([{ "name": "tea" }, { "name": "soap" }])).await;
    let anna = world.another_node().await.enter(Some(&world.caller(&world.tokens["Anna"]).await), None).await.unwrap();
    let booking = from(json!({ "items": ["tea", "soap"], "slot": "tomorrow", "confirmed": true }));
    let (hers, theirs) = tokio::join!(rose.book_delivery(&booking), anna.book_delivery(&booking));
    assert!(hers.is_ok() != theirs.is_ok());
    let winner = if hers.is_ok() { &rose } else { &anna };
    let told = winner.book_delivery(&booking).await.unwrap().summary;
    holds(&told, &["Tom"]);
    lacks(&told, &["order"]);
    assert_eq!(world.heard().await, ["Tom Notice"]);
    assert_eq!(rose.briefing(Some("tomorrow")).await.unwrap().details.deliveries[0].items, ["soap", "tea"]);
    rose.cancel_delivery(None).await.unwrap();
    assert_eq!(world.heard().await, ["Tom Notice"]);
    assert!(rose.briefing(Some("tomorrow")).await.unwrap().details.deliveries.is_empty());
}

#[tokio::test]
async fn only_she_can_give_a_shop_times_and_its_key_is_not_in_her_export() {
    let (world, rose) = stocked(json!([])).await;
    let channel = from(json!({ "kind": "email", "address": "orders@shop.example", "secret": "the shop's key" }));
    rose.add_shop("Patel", &channel).await.unwrap();
    let offer = from(json!({ "by": "Patel", "start": "09:00", "end": "10:00" }));
    refused(world.as_("Anna").await.offer_delivery_times(&offer).await);
    rose.offer_delivery_times(&offer).await.unwrap();
    let export = rose.export().await.unwrap().to_string();
    holds(&export, &["shop.example"]);
    lacks(&export, &["the shop's key"]);
}

#[tokio::test]
async fn one_time_is_withdrawn_alone_and_an_outing_over_a_booking_is_warned_of() {
    let (world, rose) = stocked(json!([])).await;
    let tom = world.as_("Tom").await;
    tom.offer_delivery_times(&from(json!({ "start": "09:00", "end": "10:00" }))).await.unwrap();
    let offers = async || tom.slots().await.unwrap().details.offers;
    let morning = offers().await.remove(1).id;
    tom.withdraw_offer(&morning).await.unwrap();
    refused(tom.withdraw_offer(&morning).await);
    assert_eq!(Vec::from_iter(offers().await.iter().map(|offer| &offer.when)), ["every day from 2 pm to 4 pm"]);

    rose.add_to_list("tea, soap").await.unwrap();
    rose.book_delivery(&from(json!({ "item": "tea", "slot": "tomorrow", "confirmed": true }))).await.unwrap();
    holds(&rose.shopping_list().await.unwrap().summary, &["soap and tea (booked)"]);
    let add = async |when| rose.add_plan(&from(json!({ "title": "Dentist", "when": when }))).await.unwrap().summary;
    holds(&add("tomorrow at 3").await, &["Tom has been asked to bring tea"]);
    lacks(&add("tomorrow at 11").await, &["Tom"]);
}
