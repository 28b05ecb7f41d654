//! Chats: her consent, joining by a link, and a keyboard whose keys name nothing.

use std::sync::Arc;

use serde_json::json;

use super::world::*;
use crate::{present::views::AlertState, *};

const KIND: ChannelKind = ChannelKind::Telegram;

/// A simulated host, which takes any words for a call for help.
struct Alarmist(Engine);

#[async_trait::async_trait]
impl Talk for Alarmist {
    async fn say(&self, caller: &Caller, _: &str) -> Result<String, Error> {
        Ok(self.0.enter(Some(caller), None).await?.request_help(None).await?.summary)
    }
}

async fn link(access: &Access, member: &str) -> Result<String, Error> {
    Ok(access.set_channels(Some(member), &[from(json!({ "kind": "telegram" }))]).await?.details.url.unwrap())
}

impl World {
    async fn opens(&self, chat: &str, code: &str) -> Taken {
        self.engine.open_chat(KIND, chat, &waited(0, code)).await.unwrap()
    }

    async fn joins(&self, name: &str) -> Letter {
        self.as_("Rose").await.allow_chats(true).await.unwrap();
        assert_eq!(self.opens(name, &link(&self.as_(name).await, name).await.unwrap()).await, Taken::Done);
        self.letter_to(name).await
    }

    async fn sends(&self, chat: &str, message: &Fetched) -> Taken {
        let host: Arc<dyn Talk> = Arc::new(Alarmist(self.engine.clone()));
        self.engine.talk_by(&host);
        self.engine.take_chat(KIND, chat, message).await.unwrap()
    }

    /// Gives the reply.
    async fn types(&self, name: &str, words: &str) -> Letter {
        self.letters().await;
        self.sends(name, &waited(0, words)).await;
        self.letter_to(name).await
    }
}

#[tokio::test]
async fn she_is_asked_first_and_only_her_plain_yes_is_consent() {
    let world = World::new().await;
    world.until("10:00").await;
    let anna = world.as_("Anna").await;
    holds(&refused(link(&anna, "Anna").await), &["consent", "asking her"]);
    refused(anna.allow_chats(true).await);
    refused(link(&anna, "Anna").await);
    let asked = world.letters().await;
    assert_eq!(who(&asked), ["Rose Notice"]);
    world.answers(&asked[0], "okay").await;
    refused(link(&anna, "Anna").await);
    world.answers(&asked[0], "3").await;
    holds(&world.letter_to("Anna").await.text, &["has agreed"]);
    link(&anna, "Anna").await.unwrap();
    refused(link(&anna, "Rose").await);
}

#[tokio::test]
async fn a_link_works_once_and_her_no_ends_every_chat_and_link() {
    let world = World::new().await;
    let greeting = world.joins("Anna").await;
    holds(&greeting.text, &["cannot be relied on to wake"]);
    assert_eq!(greeting.fittings.keyboard, [vec!["How is she?"], vec!["I'm on it", "I've reached her"]]);
    let tom = world.as_("Tom").await;
    let (used, is_refusal) = (link(&tom, "Tom").await.unwrap(), |taken| matches!(taken, Taken::Say(_)));
    assert!(is_refusal(world.opens("Anna", &used).await));
    assert_eq!(world.opens("Tom", &used).await, Taken::Done);
    assert!(is_refusal(world.opens("Eve", &used).await));
    let unused = link(&tom, "Tom").await.unwrap();
    world.letters().await;

    holds(&world.as_("Rose").await.allow_chats(false).await.unwrap().summary, &["no way to reach Anna and Tom"]);
    let farewells = world.letters().await;
    assert_eq!(who(&farewells), ["Anna Notice", "Tom Notice"]);
    assert!(farewells[0].fittings.keyboard.is_empty());
    assert!(is_refusal(world.opens("Tom", &unused).await));
    assert_eq!(world.sends("Anna", &waited(0, "How is she?")).await, Taken::FromStranger);
}

#[tokio::test]
async fn how_is_she_is_answered_at_the_members_level_and_is_in_her_log() {
    let world = World::learned().await;
    world.joins("Tom").await;
    world.lives_until("09:00").await;
    let reply = world.types("Tom", "How is she?").await;
    assert_eq!(reply.text, world.as_("Tom").await.status().await.unwrap().summary);
    let log = world.as_("Rose").await.audit_log(None, None).await.unwrap().details.entries;
    assert!(log.iter().any(|entry| entry.who == "Tom" && entry.text.as_ref() == Some(&reply.text)), "{log:#?}");
}

#[tokio::test]
async fn a_key_from_an_old_keyboard_or_an_outage_does_not_act_on_a_new_alert() {
    let world = World::new().await;
    world.joins("Tom").await;
    world.wait(10).await;
    world.says("help").await;
    world.types("Tom", "It arrived").await;
    world.sends("Tom", &waited(5, "I've reached her")).await;
    holds(&world.letter_to("Tom").await.text, &["held up", "asked for help"]);
    assert_eq!(world.alert().await.state, AlertState::Open);
    holds(&world.types("Tom", "on my way").await.text, &["you are on it"]);
    holds(&world.types("Tom", "I've reached her").await.text, &["alert is over"]);
}

#[tokio::test]
async fn words_act_once_even_if_a_crash_came_before_their_reply() {
    let world = World::new().await;
    world.joins("Anna").await;
    struct Crashing(Alarmist);
    #[async_trait::async_trait]
    impl Talk for Crashing {
        async fn say(&self, caller: &Caller, words: &str) -> Result<String, Error> {
            self.0.say(caller, words).await.and(Err(anyhow::anyhow!("a simulated crash").into()))
        }
    }
    let message = waited(0, "raise an alert");
    let host: Arc<dyn Talk> = Arc::new(Crashing(Alarmist(world.engine.clone())));
    world.engine.talk_by(&host);
    world.engine.take_chat(KIND, "Anna", &message).await.unwrap_err();
    world.says("I am fine").await;
    world.sends("Anna", &message).await;
    holds(&world.letter_to("Anna").await.text, &["done already"]);
    assert_eq!(world.alert().await.state, AlertState::Ended);
}

#[tokio::test]
async fn of_her_words_that_have_waited_only_trouble_is_acted_on() {
    let world = World::new().await;
    world.joins("Rose").await;
    holds(&world.types("Rose", "").await.text, &["only typed words"]);
    world.sends("Rose", &waited(60, "pause for 3 hours")).await;
    assert_eq!(world.heard().await, ["Rose Reply"]);
    world.sends("Rose", &waited(600, "I have fallen")).await;
    assert_eq!(world.heard().await, ["Rose Reply", "Rose Notice", "Tom Alert"]);
}

#[tokio::test]
async fn one_chat_for_two_homes_hears_of_both_and_is_asked_which_before_anything_is_done() {
    let world = World::new().await;
    world.joins("Tom").await;
    let iris = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    iris.add_member(&from(json!({ "name": "Tom", "role": "family" }))).await.unwrap();
    let herself = world.caller(&iris.issue_token("Iris", false).await.unwrap()).await;
    world.engine.enter(Some(&herself), None).await.unwrap().allow_chats(true).await.unwrap();
    world.opens("Tom", &link(&iris, "Tom").await.unwrap()).await;
    world.letters().await;
    world.sends("Tom", &waited(0, "How is she?")).await;
    assert_eq!(world.heard().await, ["Tom Reply"; 2]);
    assert!(
        matches!(world.sends("Tom", &waited(0, "raise an alert")).await, Taken::Say(which) if which.contains("Iris"))
    );
    world.sends("Tom", &waited(0, "iris")).await;
    assert_eq!(iris.alerts().await.unwrap().details.alerts.len(), 1);
    assert!(world.as_("Tom").await.alerts().await.unwrap().details.alerts.is_empty());

    world.says("help").await;
    world.letters().await;
    world.sends("Tom", &waited(30, "I've reached her")).await;
    world.sends("Tom", &waited(0, "Rose")).await;
    assert_eq!(world.alert().await.state, AlertState::Open);
}

#[tokio::test]
async fn a_block_is_told_before_any_alert_has_failed() {
    let world = World::new().await;
    world.until("10:00").await;
    world.joins("Tom").await;
    world.engine.close_chat(KIND, "Tom", &waited(0, "")).await.unwrap();
    holds(&world.letter_to("Anna").await.text, &["Tom", "Telegram"]);
    let can_be_told = async || world.as_("Tom").await.two_way().await.unwrap()[0].message_can_arrive;
    assert!(!can_be_told().await);
    world.opens("Tom", "").await;
    assert!(can_be_told().await);
}

#[tokio::test]
async fn with_no_alert_open_on_my_way_does_not_hide_a_members_alarm() {
    let world = World::new().await;
    world.joins("Anna").await;
    world.types("Anna", "She has fallen, I'm on my way").await;
    assert_eq!(world.alert().await.state, AlertState::Open);
}

#[tokio::test]
async fn a_key_for_a_dose_logs_the_one_that_was_due_when_it_was_pressed_and_only_once() {
    let world = World::new().await;
    world.joins("Rose").await;
    let medicines = json!([{ "name": "thyroxine", "times": ["06:30"] }, { "name": "warfarin", "times": ["07:00"] }]);
    world.as_("Rose").await.set_medications(&from::<Vec<_>>(medicines), false).await.unwrap();
    world.until("07:05").await;
    for _ in 0..2 {
        world.sends("Rose", &waited(25, "I've taken it")).await;
    }
    let doses = world.as_("Rose").await.medications().await.unwrap().details.doses;
    assert_eq!(Vec::from_iter(doses.iter().map(|dose| dose.logged_by.is_some())), [true, false]);
}

#[tokio::test]
async fn a_resume_that_has_waited_does_not_end_a_newer_pause() {
    let world = World::new().await;
    world.joins("Rose").await;
    world.wait(20).await;
    world.as_("Anna").await.pause(72.0, false).await.unwrap();
    world.sends("Rose", &waited(15, "Resume the watch")).await;
    assert_eq!(world.state().await, views::State::Paused);
}

#[tokio::test]
async fn the_keys_for_what_happened_show_once_she_is_reached_and_go_when_one_is_pressed() {
    let world = World::new().await;
    world.joins("Anna").await;
    world.as_("Anna").await.request_help(None).await.unwrap();
    let has_them = |letter: Letter| letter.fittings.keyboard.concat().contains(&"Gone to hospital".into());
    assert!(has_them(world.types("Anna", "I've reached her").await));
    assert!(!has_them(world.types("Anna", "Gone to hospital").await));
    assert_eq!(world.state().await, views::State::Paused);
}
