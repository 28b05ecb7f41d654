//! Each channel has an id, its own drill result and its own failures.

use serde_json::json;

use super::{post::*, world::*};
use crate::{present::views::Arrival, *};

fn topics(names: &[&str]) -> serde_json::Value {
    names.iter().map(|name| json!({ "kind": "ntfy", "address": name })).collect()
}

fn addresses(letters: &[Letter], to: &str) -> Vec<String> {
    letters.iter().filter(|letter| letter.to == to).map(|letter| letter.channel.address.clone()).collect()
}

impl World {
    async fn annas_channels(&self) -> Vec<views::ChannelDetail> {
        self.as_("Anna").await.circle().await.unwrap().details.members.remove(1).channel_details.unwrap()
    }
}

#[tokio::test]
async fn a_drill_confirms_and_remove_deletes_only_the_topic_that_was_meant() {
    let mut world = World::new().await;
    world.channels("Anna", topics(&["old-phone", "new-ipad"])).await;
    world.as_("Anna").await.start_drill().await.unwrap();
    let letter = world.letters().await.into_iter().find(|letter| letter.channel.address == "new-ipad").unwrap();
    world.answers(&letter, "1").await;
    world.restart().await;
    let anna = world.as_("Anna").await;
    let drill = anna.drill().await.unwrap();
    let hers: Vec<_> = drill.details.tests.iter().filter(|test| test.member == "Anna").collect();
    assert_eq!([hers[0].arrival, hers[1].arrival], [Arrival::Delivered, Arrival::Confirmed]);
    holds(&drill.summary, &["Confirmed: Anna by phone notification (ending ipad)."]);
    anna.remove_channel_by_id(None, &hers[0].channel_id).await.unwrap();
    refused(anna.remove_channel_by_id(None, &hers[0].channel_id).await);
    refused(world.as_("Tom").await.remove_channel_by_id(None, &hers[1].channel_id).await);
    assert_eq!(world.annas_channels().await.iter().map(|one| &one.id).collect::<Vec<_>>(), [&hers[1].channel_id]);
}

#[tokio::test]
async fn one_topics_success_does_not_hide_the_others_failures() {
    let world = World::new().await;
    world.channels("Anna", topics(&["old-phone", "new-ipad"])).await;
    world.post.set(&["old-phone"], broken());
    for _ in 0..3 {
        world.as_("Rose").await.start_drill().await.unwrap();
        world.wait(6).await;
    }
    world.as_("Anna").await.add_channel(None, &from(json!({ "kind": "sms", "address": PHONE }))).await.unwrap();
    let failing: Vec<_> = world.annas_channels().await.iter().map(|one| one.failing).collect();
    assert_eq!(failing, [true, false, false]);
    world.lives_until("09:01").await;
    let notice = world.letter_to("Anna").await;
    holds(&format!("{} {}", notice.channel.address, notice.text), &["new-ipad", "(ending hone) keep failing"]);
}

#[tokio::test]
async fn a_waiting_letter_keeps_its_channel_when_the_list_is_edited() {
    let world = World::new().await;
    world.channels("Anna", json!([])).await;
    world.post.set(&["Tom"], busy());
    world.says("help").await;
    world.letters().await;
    world.channels("Tom", topics(&["work", "Tom"])).await;
    world.post.mend();
    world.wait(1).await;
    assert_eq!(addresses(&world.letters().await, "Tom"), ["Tom"]);
}

#[tokio::test]
async fn news_that_waits_for_a_channel_that_is_removed_goes_by_the_one_that_is_left() {
    let world = World::new().await;
    world.post.set(&["Anna"], busy());
    world.as_("Rose").await.pause(2.0, false).await.unwrap();
    world.letters().await;
    world.channels("Anna", topics(&["new"])).await;
    world.wait(1).await;
    assert_eq!(addresses(&world.letters().await, "Anna"), ["new"]);
}

#[tokio::test]
async fn whoever_has_no_channel_is_named_on_the_drill_on_today_and_to_the_operator() {
    let world = World::learned().await;
    world.channels("Rose", json!([])).await;
    world.channels("Tom", json!([])).await;
    let (anna, warnings) = (world.as_("Anna").await, ["reach Rose, so she cannot be asked", "no way to reach Tom"]);
    holds(&anna.drill().await.unwrap().summary, &warnings);
    holds(&anna.start_drill().await.unwrap().summary, &warnings);
    holds(&anna.drill().await.unwrap().details.warnings.concat(), &warnings);
    let status = anna.status().await.unwrap();
    holds(&status.details.warnings.concat(), &warnings);
    holds(&status.summary, &warnings[..1]);
    holds(&world.engine.examine().await.unwrap().members_unreachable.concat(), &["Rose", "Tom"]);
}
