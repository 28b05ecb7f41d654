//! The kitchen screen. What Chromium does with it is in the interop tests.

use serde_json::json;

use super::world::*;
use crate::*;

async fn paired() -> (World, Screen, String) {
    let world = World::learned().await;
    let code = world.as_("Rose").await.offer_pairing().await.unwrap().details.code;
    let credential = world.engine.pair_screen(&code.to_lowercase(), "tablet").await.unwrap();
    refused(world.engine.pair_screen(&code, "another tablet").await);
    let screen = world.another_node().await.screen(&credential).await.unwrap().unwrap();
    (world, screen, credential)
}

#[tokio::test]
async fn a_question_that_the_screen_does_not_show_goes_on_to_her_next_channel() {
    let (world, screen, _) = paired().await;
    let letter = world.asked().await;
    let asked_at = &world.as_("Rose").await.audit_log(None, Some(2)).await.unwrap().details.entries[1];
    assert_eq!(letter.channel.kind, ChannelKind::Ntfy);
    holds(&asked_at.what, &["kitchen screen"]);

    let prompt = screen.board().await.unwrap().prompt.unwrap();
    holds(&screen.answer(&prompt.id, prompt.buttons[0].reply).await.unwrap(), &["glad"]);
    assert!(screen.board().await.unwrap().prompt.is_none());
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn only_whoever_manages_the_home_pairs_one_and_unpairing_ends_it_at_once() {
    let (world, screen, credential) = paired().await;
    refused(world.as_("Anna").await.offer_pairing().await);
    let rose = world.as_("Rose").await;
    refused(rose.add_channel(None, &from(json!({ "kind": "screen", "address": "guess" }))).await);
    let code = rose.offer_pairing().await.unwrap().details.code;
    world.wait(16).await;
    refused(world.engine.pair_screen(&code, "tablet").await);

    rose.set_channels(None, &[]).await.unwrap();
    assert!(screen.board().await.is_ok());
    rose.remove_channel(None, ChannelKind::Screen).await.unwrap();
    assert!(screen.board().await.is_err() && world.engine.screen(&credential).await.unwrap().is_none());
}
