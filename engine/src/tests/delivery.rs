//! Channels that are slow, mute or broken.

use ::time::Duration;
use serde_json::json;

use super::world::*;
use crate::*;

fn kinds(letters: &[Letter]) -> Vec<&'static str> {
    letters.iter().map(|letter| letter.channel.kind.name()).collect()
}

#[tokio::test]
async fn neither_a_mute_speaker_nor_voicemail_ends_the_search_for_her() {
    let world = World::learned().await;
    world
        .channels(
            "Rose",
            json!([{ "kind": "echo" }, { "kind": "call", "address": PHONE }, { "kind": "sms", "address": PHONE }]),
        )
        .await;
    world.post.outcomes.lock().insert(ChannelKind::Call, Outcome::Unconfirmed);
    assert_eq!(kinds(&world.next_letters().await), ["echo"]);
    world.wait(5).await;
    assert_eq!(kinds(&world.letters().await), ["call", "sms"]);
    holds(&world.engine.take_text(PHONE, "all fine thanks").await.unwrap().unwrap().text, &["glad"]);
    world.wait(45).await;
    assert_eq!(world.heard().await, NOBODY);
    assert!(world.engine.take_text("+442079460000", "help").await.unwrap().is_none());
}

#[tokio::test]
async fn if_nothing_reaches_her_family_hears_just_that_within_half_an_hour() {
    let world = World::learned().await;
    world.channels("Rose", json!([{ "kind": "sms", "address": PHONE }])).await;
    world.post.outcomes.lock().insert(ChannelKind::Sms, Outcome::Retry { cause: "503".into(), after: None });
    let alert = world.alerted().await;
    holds(&alert.text, &["could not reach her"]);
    lacks(&alert.text, &["did not answer"]);
}

#[tokio::test]
async fn her_time_to_answer_runs_from_delivery_and_retry_after_is_kept() {
    let world = World::learned().await;
    let after = Some(std::time::Duration::from_secs(600));
    world.post.outcomes.lock().insert(ChannelKind::Ntfy, Outcome::Retry { cause: "429".into(), after });
    let tried = world.asked().await;
    world.post.outcomes.lock().clear();
    let delivered = world.asked().await;
    assert_eq!((delivered.at - tried.at, &delivered.id), (Duration::minutes(10), &tried.id));
    assert_eq!(world.asked().await.at - delivered.at, Duration::minutes(15));
}

#[tokio::test]
async fn an_urgent_alert_uses_every_channel_at_once() {
    let world = World::learned().await;
    world.channels("Tom", json!([{ "kind": "ntfy", "address": "t" }, { "kind": "call", "address": PHONE }])).await;
    world.says("help").await;
    assert_eq!(kinds(&world.letters().await[1..]), ["call", "ntfy"]);
}

#[tokio::test]
async fn a_permanent_failure_is_not_retried_and_the_next_contact_does_not_wait() {
    let world = World::learned().await;
    world.channels("Tom", json!([{ "kind": "sms", "address": PHONE }])).await;
    world.post.outcomes.lock().insert(ChannelKind::Sms, Outcome::Failed { cause: "21610".into() });
    world.says("help").await;
    world.wait(4).await;
    assert_eq!(world.heard().await, ["Anna Alert", "Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn a_channel_that_keeps_failing_is_reported_by_another() {
    let world = World::learned().await;
    world
        .channels("Anna", json!([{ "kind": "email", "address": "a@example.org" }, { "kind": "ntfy", "address": "a" }]))
        .await;
    world.as_("Anna").await.change_member(&from(json!({ "daily_note": "09:00" }))).await.unwrap();
    world.post.outcomes.lock().insert(ChannelKind::Email, Outcome::Failed { cause: "550".into() });
    for time in ["05:59", "05:58", "12:00"] {
        world.lives_until(time).await;
    }
    let letters = world.letters().await;
    let reports = letters.iter().filter(|letter| letter.to == "Anna" && letter.text.contains("keep failing"));
    assert_eq!(reports.filter(|letter| letter.channel.kind == ChannelKind::Ntfy).count(), 1);
}

#[tokio::test]
async fn a_message_that_waits_is_worded_for_the_sharing_of_its_moment_or_dropped() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    world.channels("Anna", json!([{ "kind": "email", "address": "a@example.org" }])).await;
    world.post.outcomes.lock().insert(ChannelKind::Email, Outcome::Retry { cause: "451".into(), after: None });
    holds(&world.alerted().await.text, &["No movement since"]);
    rose.set_sharing(Some("Anna"), Some(Level::Essentials), None).await.unwrap();
    world.wait(1).await;
    lacks(&world.letters().await.iter().find(|letter| letter.to == "Anna").unwrap().text, &["since"]);
    rose.remove_member("Anna").await.unwrap();
    world.wait(60).await;
    assert!(world.letters().await.iter().all(|letter| letter.to != "Anna"));
}

#[tokio::test]
async fn a_slow_channel_delays_no_other() {
    struct Stalled;
    #[async_trait::async_trait]
    impl Courier for Stalled {
        async fn send(&self, _: &Letter) -> Outcome {
            std::future::pending().await
        }
    }
    struct Quick(tokio::sync::mpsc::UnboundedSender<String>);
    #[async_trait::async_trait]
    impl Courier for Quick {
        async fn send(&self, letter: &Letter) -> Outcome {
            self.0.send(letter.to.clone()).unwrap();
            Outcome::Delivered
        }
    }
    let world = World::learned().await;
    world
        .channels("Tom", json!([{ "kind": "email", "address": "t@example.org" }, { "kind": "sms", "address": PHONE }]))
        .await;
    let (sender, mut sent) = tokio::sync::mpsc::unbounded_channel();
    let couriers = vec![
        (ChannelKind::Email, std::sync::Arc::new(Stalled) as _),
        (ChannelKind::Sms, std::sync::Arc::new(Quick(sender)) as _),
    ];
    let node = Engine::open(world.storage.clone(), world.clock.clone(), couriers).await.unwrap();
    world.says("help").await;
    node.tick().await.unwrap();
    tokio::select! {
        () = node.deliver() => unreachable!(),
        to = sent.recv() => assert_eq!(to.unwrap(), "Tom"),
    }
}
