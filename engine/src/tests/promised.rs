//! What she is told will happen, happens.

use ::time::{Duration, macros::date};
use serde_json::json;

use super::{post::broken, world::*};
use crate::*;

impl World {
    /// Gives what she is told.
    async fn is_unwell(&self, tell_family: &str) -> String {
        self.says("I feel sick").await;
        self.says(tell_family).await.summary
    }

    async fn next_question(&self) -> Letter {
        loop {
            if let Some(letter) = self.next_letters().await.into_iter().find(|letter| letter.kind == Sending::CheckIn) {
                return letter;
            }
        }
    }

    async fn asks_for_erasure(&self) {
        let rose = self.as_("Rose").await;
        holds(&rose.erase(false).await.unwrap().summary, &["all reminders stop"]);
        rose.erase(true).await.unwrap();
    }
}

#[tokio::test]
async fn the_promised_question_comes_through_anyones_pause() {
    for (name, hours) in [("Anna", 0.02), ("Anna", 48.0), ("Rose", 48.0)] {
        let world = World::new().await;
        holds(&world.is_unwell("no").await, &["ask you again at 8 am"]);
        world.as_(name).await.pause(hours, false).await.unwrap();
        let question = world.next_question().await;
        assert_eq!(world.time(question.at), "08:00", "{name} {hours}");
        world.as_(name).await.pause(hours, false).await.unwrap();
        world.wait(30).await;
        holds(&world.letter_to("Anna").await.text, &["felt unwell", "did not answer"]);
    }
}

#[tokio::test]
async fn another_question_that_is_withdrawn_does_not_take_its_place() {
    let world = World::learned().await;
    world.lives_until("01:00").await;
    holds(&world.is_unwell("no").await, &["at 3 am"]);
    world.moves(&["bedroom", "hall", "front"]).await;
    assert!(world.time(world.next_question().await.at).as_str() < "02:00");
    world.moves(&["front", "hall", "bedroom"]).await;
    assert_eq!(world.time(world.next_question().await.at), "03:00");
}

#[tokio::test]
async fn it_comes_on_time_in_the_hour_that_autumn_repeats() {
    for (quiet_until, minutes_later) in [("00:30", 0), ("01:45", 25)] {
        let world = World::with(0, date!(2026 - 10 - 24), json!({})).await;
        let rose = world.as_("Rose").await;
        rose.pause(48.0, false).await.unwrap();
        rose.set_quiet_hours(None, Some(("23:00", quiet_until))).await.unwrap();
        world.until("22:20").await;
        let said_at = world.engine.now();
        world.is_unwell("yes").await;
        assert_eq!(world.next_question().await.at - said_at, Duration::minutes(4 * 60 + minutes_later));
    }
}

#[tokio::test]
async fn before_her_quiet_hours_she_is_told_when_she_will_be_asked_and_is() {
    for (tell_family, told, time) in [("no", "at 11 pm", "23:00"), ("yes", "at 7 am tomorrow", "07:00")] {
        let world = World::new().await;
        world.as_("Rose").await.set_quiet_hours(None, Some(("22:00", "07:00"))).await.unwrap();
        world.as_("Rose").await.pause(48.0, false).await.unwrap();
        world.until("21:00").await;
        holds(&world.is_unwell(tell_family).await, &[told]);
        let question = world.next_question().await;
        assert_eq!((&*world.time(question.at), question.loudness), (time, Loudness::High));
    }
}

#[tokio::test]
async fn her_own_fine_drops_it_and_she_is_told_so() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.is_unwell("no").await;
    holds(&world.says("I feel much better now").await.summary, &["will not ask about it again"]);
    world.lives_until("12:00").await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn she_hears_if_family_could_not_be_told_that_she_is_unwell() {
    let world = World::new().await;
    world.post.set(&["Anna"], broken());
    world.is_unwell("yes").await;
    holds(&world.letter_to("Rose").await.text, &["message to Anna", "has not gone through"]);
}

#[tokio::test]
async fn in_the_day_before_an_erasure_what_is_promised_comes_and_the_rest_is_refused() {
    let world = World::new().await;
    let rose = world.as_("Rose").await;
    world.asks_for_erasure().await;
    world.letters().await;
    holds(&world.is_unwell("yes").await, &["letting Anna know", "at 10 am"]);
    holds(&world.letter_to("Anna").await.text, &["feels unwell"]);
    assert_eq!(world.time(world.next_question().await.at), "10:00");
    world.says("I am fine").await;
    for refusal in [
        refused(rose.add_plan(&from(json!({ "title": "Plants", "when": "at 5 pm", "kind": "reminder" }))).await),
        refused(rose.set_medications(&[from(json!({ "name": "metformin", "times": ["18:00"] }))], false).await),
        refused(rose.start_drill().await),
        refused(rose.pause(2.0, false).await),
    ] {
        holds(&refusal, &["would not happen", "say: cancel the erasure"]);
    }
    world.until("05:00").await;
    holds(&world.is_unwell("no").await, &["will not be able to ask you again", "6 am"]);
}

/// What follows "say:" in a catalogue, each once.
fn dictated(catalogue: &'static str, say: &str) -> std::collections::BTreeSet<&'static str> {
    catalogue.split(say).skip(1).filter_map(|rest| rest.split(['.', '।']).next()).collect()
}

#[tokio::test]
async fn every_phrase_that_a_message_dictates_is_understood_by_voice_text_and_screen() {
    let english = dictated(include_str!("../language/en/messages.ftl"), " say: ");
    let hindi = dictated(include_str!("../language/hi/messages.ftl"), " कहिए: ");
    let spanish = dictated(include_str!("../language/es/messages.ftl"), " diga: ");
    assert_eq!([english.len(), hindi.len(), spanish.len()], [4; 3], "{english:?} {hindi:?} {spanish:?}");
    let world = World::new().await;
    world.channels("Rose", json!([{ "kind": "sms", "address": PHONE }])).await;
    let rose = world.as_("Rose").await;
    let code = rose.offer_pairing().await.unwrap().details.code;
    let screen = world.engine.screen(&world.engine.pair_screen(&code, "tablet").await.unwrap()).await.unwrap().unwrap();
    for (phrase, way) in
        english.iter().chain(&hindi).chain(&spanish).flat_map(|phrase| [0, 1, 2].map(|way| (*phrase, way)))
    {
        let done = match phrase {
            "cancel the erasure" | "मिटाना रद्द करो" | "cancela el borrado" => {
                ("erasure is cancelled", world.asks_for_erasure().await).0
            }
            "resume the watch" | "देखरेख फिर शुरू करो" | "reanuda la vigilancia" => {
                ("watching over", rose.pause(9.0, false).await).0
            }
            "I am fine" | "मैं ठीक हूँ" | "estoy bien" => {
                ("that you are fine", rose.request_help(None).await).0
            }
            "get help" | "मदद बुलाओ" | "pide ayuda" => "Tom",
            unknown => panic!("say what {unknown:?} does"),
        };
        let said = match way {
            0 => rose.answer(phrase).await.unwrap().summary,
            1 => world.engine.take_text(PHONE, phrase).await.unwrap().unwrap().text,
            _ => screen.answer("", phrase).await.unwrap(),
        };
        holds(&said, &[done]);
        world.says("I am fine").await;
    }
}

#[tokio::test]
async fn the_letter_about_an_erasure_can_cancel_it_all_day() {
    let world = World::new().await;
    world.channels("Rose", json!([{ "kind": "call", "address": PHONE }])).await;
    world.asks_for_erasure().await;
    let call = world.letter_to("Rose").await;
    holds(&call.text, &["Press 9"]);
    world.wait(23 * 60).await;
    holds(&world.answers(&call, "9").await.text, &["erasure is cancelled"]);
}

#[tokio::test]
async fn she_is_asked_at_the_time_that_she_gave_though_she_was_slow_to_leave_by_a_door_with_no_sensor() {
    let world = World::learned().await;
    world.lives_until("15:30").await;
    world.as_("Rose").await.expect_back(Some(60.0)).await.unwrap();
    world.wait(20).await;
    world.moves(&["living", "kitchen"]).await;
    let asked = world.asked().await;
    assert_eq!(world.time(asked.at), "16:30");
    holds(&asked.text, &["expected to be back in by 4:30"]);
    lacks(&asked.text, &["rarely"]);
}
