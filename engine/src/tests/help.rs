//! A call for help always goes out, and she is told the truth about it.

use ::time::Duration;
use serde_json::json;

use super::{post::*, world::*};
use crate::{present::views::AlertState, *};

const OTHER_PHONE: &str = "+442079460111";

fn alerts_to(letters: &[Letter]) -> Vec<&str> {
    letters.iter().filter(|letter| letter.kind == Sending::Alert).map(|letter| &*letter.to).collect()
}

#[tokio::test]
async fn a_second_call_goes_out_at_once_with_her_new_words_at_any_point_of_the_ladder() {
    for minutes in [2, 3 * 60 + 7, 48 * 60 - 3] {
        let world = World::new().await;
        world.as_("Rose").await.set_sharing(None, Some(Level::Rooms), Some(true)).await.unwrap();
        world.says("I fell").await;
        world.wait(minutes).await;
        world.letters().await;
        world.says("help, my head is bleeding").await;
        let tom = world.letter_to("Tom").await;
        assert_eq!((tom.at, tom.loudness), (world.engine.now(), Loudness::Urgent));
        holds(&tom.text, &["asked for help again", "she fell", "my head is bleeding"]);
        world.wait(10).await;
        assert_eq!(world.alert().await.state, AlertState::Open, "{minutes}");
    }
}

#[tokio::test]
async fn a_repeat_within_two_minutes_is_folded_in_and_she_hears_who_has_it() {
    let world = World::new().await;
    world.says("help").await;
    world.letters().await;
    world.engine.pass(Duration::seconds(119)).await.unwrap();
    holds(&world.says("help me").await.summary, &["gone through to Tom", "999"]);
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn her_first_call_is_no_repeat_of_a_members_nor_one_members_of_anothers() {
    let world = World::new().await;
    let raises = async |name| {
        world.as_(name).await.request_help(None).await.unwrap();
        alerts_to(&world.letters().await).join(" ")
    };
    assert_eq!(raises("Anna").await, "Tom");
    assert_eq!(raises("Anna").await, "");
    assert_eq!(raises("Tom").await, "Anna");
    assert_eq!(raises("Rose").await, "Anna Tom");
}

#[tokio::test]
async fn a_call_overrules_an_im_on_it_and_goes_to_whoever_said_it() {
    let world = World::new().await;
    world.says("help").await;
    world.as_("Anna").await.acknowledge(false).await.unwrap();
    world.wait(3).await;
    world.letters().await;
    world.says("help").await;
    assert_eq!(alerts_to(&world.letters().await), ["Anna", "Tom"]);
    assert_eq!(world.alert().await.state, AlertState::Open);
    world.wait(4).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn calling_again_and_again_does_not_keep_the_second_contact_from_hearing() {
    let world = World::new().await;
    let start = world.engine.now();
    for _ in 0..2 {
        world.says("help").await;
        world.wait(3).await;
    }
    assert_eq!(world.letter_to("Anna").await.at - start, Duration::minutes(5));
}

#[tokio::test]
async fn once_everyone_has_had_a_new_call_they_get_five_minutes_to_act_on_it() {
    let world = World::new().await;
    world.says("help").await;
    world.wait(7).await;
    world.says("help").await;
    world.letters().await;
    let called = world.engine.now();
    assert_eq!(world.next_letters().await[0].at - called, Duration::minutes(5));
}

#[tokio::test]
async fn danger_on_a_call_is_read_before_it_can_be_taken_for_voicemail() {
    let world = World::learned().await;
    world.channels("Rose", json!([{ "kind": "call", "address": PHONE }])).await;
    let call = world.asked().await;
    for greeting in
        ["Sorry, I can't get to the phone", "All good here. If this is an emergency, call 999, or leave a message"]
    {
        holds(&world.answers(&call, greeting).await.text, &["How are you feeling?"]);
    }
    world.engine.redeem_faint(call.ticket.as_ref().unwrap(), "I'm fine").await.unwrap();
    assert_eq!(world.heard().await, NOBODY);
    world.engine.redeem_faint(call.ticket.as_ref().unwrap(), "I can't get to the phone, I have fallen").await.unwrap();
    holds(&world.letter_to("Tom").await.text, &["Urgent", "she fell"]);
}

#[tokio::test]
async fn a_read_only_device_passes_on_any_call_for_help_even_overheard() {
    for words in ["help me", "the cork's stuck in the sherry", "I can't get off the toilet"] {
        let world = World::new().await;
        let caller = world.caller(&world.tokens["Rose"]).await.only_reading();
        let device = world.engine.enter(Some(&caller), None).await.unwrap();
        refused(device.remark("I'm fine").await);
        assert_eq!(device.remark(words).await.unwrap().details.understood_as, Reading::Help, "{words}");
        assert_eq!(alerts_to(&world.letters().await), ["Tom"]);
    }
}

#[tokio::test]
async fn it_goes_out_by_a_members_account_and_from_a_letter_of_any_age() {
    let world = World::learned().await;
    let question = world.asked().await;
    world.says("I'm fine").await;
    world.as_("Rose").await.pause(72.0, false).await.unwrap();
    world.wait(48 * 60).await;
    world.letters().await;
    refused(world.engine.redeem(question.ticket.as_ref().unwrap(), Some("1")).await);
    world.answers(&question, "2").await;
    assert_eq!(alerts_to(&world.letters().await), ["Tom"]);
    world.says("I'm fine").await;
    world.channels("Rose", json!([{ "kind": "ntfy", "address": "new" }])).await;
    refused(world.engine.redeem(question.ticket.as_ref().unwrap(), Some("2")).await);
    world.as_("Anna").await.answer("I've fallen and I can't get up").await.unwrap();
    assert_eq!(alerts_to(&world.letters().await), ["Tom"]);
}

#[tokio::test]
async fn when_nobody_can_be_reached_she_is_told_within_two_minutes_and_again_when_someone_is() {
    for (outcome, seconds) in [(broken(), 0), (busy(), 30), (ringing(), 100)] {
        let world = World::new().await;
        world.post.set(&["Anna", "Tom"], outcome);
        let start = world.engine.now();
        world.says("help").await;
        world.wait(2).await;
        let letters = world.letters().await;
        let hers: Vec<_> = letters.iter().filter(|letter| letter.to == "Rose").collect();
        hers.iter().for_each(|letter| lacks(&letter.text, &["passed on", "gone through"]));
        let last = hers.last().unwrap();
        holds(&last.text, &["could not reach anyone", "call 999"]);
        assert_eq!((last.at - start, last.loudness), (Duration::seconds(seconds), Loudness::Urgent));
        assert!(alerts_to(&letters).contains(&"Anna") && world.another_node().await.has_unheard_alert().await.unwrap());
        holds(&world.says("help").await.summary, &["Tom", "999"]);

        world.post.mend();
        world.wait(10).await;
        holds(&world.letter_to("Rose").await.text, &["passed on", "gone through to"]);
        assert!(!world.engine.has_unheard_alert().await.unwrap());
    }
}

#[tokio::test]
async fn while_a_phone_rings_she_hears_only_that_it_is_being_tried_and_nobody_else_is_woken() {
    let world = World::new().await;
    world.post.set(&["Tom"], ringing());
    world.says("help").await;
    world.wait(1).await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Tom Alert", "Rose Notice"]);
    assert_eq!(letters[1].at - letters[0].at, Duration::seconds(15));
    holds(&letters[1].text, &["contacting Tom now, and Anna next"]);
    world.answers(&letters[0], "1").await;
    world.wait(2).await;
    assert_eq!(world.heard().await, ["Rose FollowUp"]);
    assert_eq!(world.alert().await.contacted[0].delivered, Some(true));
}

#[tokio::test]
async fn with_no_channel_in_the_circle_she_is_told_at_once_and_the_monitor_is_not() {
    let world = World::new().await;
    world.channels("Anna", json!([])).await;
    world.channels("Tom", json!([])).await;
    world.says("help").await;
    holds(&world.letter_to("Rose").await.text, &["nobody that I can contact", "999"]);
    assert!(world.engine.has_unheard_alert().await.unwrap());
    world.as_("Anna").await.acknowledge(false).await.unwrap();
    assert!(!world.engine.has_unheard_alert().await.unwrap());
}

#[tokio::test]
async fn one_failing_channel_beside_a_good_one_wakes_nobody_else() {
    let world = World::new().await;
    world
        .channels("Tom", json!([{ "kind": "call", "address": PHONE }, { "kind": "sms", "address": OTHER_PHONE }]))
        .await;
    world.post.set(&[PHONE], ringing());
    world.post.set(&[OTHER_PHONE], broken());
    world.says("help").await;
    assert_eq!(world.heard().await, ["Tom Alert", "Tom Alert"]);
}

#[tokio::test]
async fn a_busy_channel_moves_an_urgent_alert_on_at_once_and_a_calm_one_only_once_it_has_failed() {
    let world = World::learned().await;
    world.post.set(&["Anna"], busy());
    let first = world.alerted().await;
    world.wait(1).await;
    assert_eq!(world.letter_to("Tom").await.at - first.at, Duration::seconds(30));
    world.says("I'm fine").await;
    world.post.mend();
    world.letters().await;

    world.post.set(&["Tom"], busy());
    world.says("help").await;
    assert_eq!(alerts_to(&world.letters().await), ["Anna", "Tom"]);
}

#[tokio::test]
async fn a_calm_alert_that_is_still_ringing_waits_its_five_minutes() {
    let world = World::learned().await;
    world.post.set(&["Anna"], ringing());
    world.alerted().await;
    world.wait(2).await;
    assert_eq!(world.heard().await, ["Rose Notice", "Rose Notice"]);
}

/// By tokio's clock, which jumps to each timer.
async fn wait_until_tried(world: &World, address: &str) -> std::time::Duration {
    tokio::time::pause();
    let start = tokio::time::Instant::now();
    tokio::select! {
        () = world.engine.deliver() => unreachable!(),
        () = world.post.tried(address) => start.elapsed(),
    }
}

#[tokio::test]
async fn a_hanging_channel_holds_an_urgent_alert_up_for_under_ten_seconds() {
    let world = World::new().await;
    world.post.hanging.lock().insert("Tom".into());
    world.says("help").await;
    assert!(wait_until_tried(&world, "Anna").await.as_secs() < 10);
}

#[tokio::test]
async fn other_homes_hanging_channels_do_not_hold_it_up_at_all() {
    let world = World::new().await;
    for home in 0..20 {
        let other = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
        other.add_member(&from(json!({ "name": "Ben", "role": "family" }))).await.unwrap();
        let addresses: Vec<_> = (0..4).map(|channel| format!("{home} {channel}")).collect();
        let channels: Vec<Channel> =
            addresses.iter().map(|one| from(json!({ "kind": "ntfy", "address": one }))).collect();
        other.set_channels(Some("Ben"), &channels).await.unwrap();
        world.post.hanging.lock().extend(addresses);
        other.start_drill().await.unwrap();
    }
    world.engine.skip_to(world.engine.now() + Duration::SECOND).await.unwrap();
    world.says("help").await;
    wait_until_tried(&world, "Tom").await;
}

#[tokio::test]
async fn a_chore_starts_no_countdown_and_a_word_of_danger_does() {
    let world = World::new().await;
    let rose = world.as_("Rose").await;
    for words in
        ["Who could give me a hand with a light bulb", "can someone help me rake the leaves", "the lid's stuck"]
    {
        assert!(!rose.remark(words).await.unwrap().details.expects_reply, "{words}");
    }
    world.wait(45).await;
    assert_eq!(world.heard().await, NOBODY);
    assert!(rose.remark(DOUBTFUL).await.unwrap().details.expects_reply);
    world.wait(5).await;
    assert_eq!(world.letter_to("Tom").await.loudness, Loudness::Urgent);
    world.wait(3).await;
    rose.remark(DOUBTFUL).await.unwrap();
    holds(&world.letter_to("Tom").await.text, &["asked for help"]);
}

#[tokio::test]
async fn the_status_tells_how_an_alert_ended_for_the_rest_of_that_day() {
    let world = World::learned().await;
    let status = async || world.as_("Anna").await.status().await.unwrap().summary;
    world.says("help me").await;
    world.says("I am fine").await;
    world.lives_until("21:00").await;
    holds(&status().await, &["There was an alert earlier. All clear: Rose has said that she is fine."]);
    world.lives_until("08:00").await;
    lacks(&status().await, &["alert"]);
}
