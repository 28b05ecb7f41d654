//! She is asked first.

use ::time::{Duration, macros::date};
use serde_json::json;

use super::world::*;
use crate::{present::views::State, *};

#[tokio::test]
async fn an_ordinary_day_with_a_nap_and_a_night_trip_disturbs_nobody() {
    let world = World::learned().await;
    world.lives_until("05:59").await;
    assert_eq!(world.heard().await, NOBODY);
    assert_eq!(world.state().await, State::Usual);
}

#[tokio::test]
async fn she_is_asked_twice_and_then_family_is_told_why() {
    let world = World::learned().await;
    let first = world.asked().await;
    assert!(("08:00".."11:30").contains(&&*world.time(first.at)), "{first:?}");
    assert_eq!(world.asked().await.at - first.at, Duration::minutes(15));
    let letters = world.next_letters().await;
    assert_eq!(who(&letters), ["Anna Alert", "Rose Notice"]);
    assert_eq!(letters[0].at - first.at, Duration::minutes(30));
    holds(&letters[0].text, &["No movement since", "has not got up", "asked twice and did not answer", "999"]);
    let log = world.as_("Rose").await.audit_log(None, None).await.unwrap().details.entries;
    assert!(log.iter().any(|entry| entry.who == "Anna" && entry.text.as_ref() == Some(&letters[0].text)));
}

#[tokio::test]
async fn after_fine_no_member_can_learn_that_she_was_asked() {
    let world = World::learned().await;
    world.as_("Rose").await.set_sharing(None, Some(Level::Rooms), None).await.unwrap();
    world.asked().await;
    let anna = world.as_("Anna").await;
    let seen = async || {
        json!([
            anna.status().await.unwrap(),
            anna.alerts().await.unwrap(),
            anna.sleep().await.unwrap(),
            anna.rhythm().await.unwrap()
        ])
    };
    let before = seen().await;
    assert_eq!(world.says("I'm fine, I slept in").await.details.understood_as, Reading::Ok);
    assert_eq!(seen().await, before);
    lacks(&before.to_string(), &["asked", "check-in", "answer"]);
    world.wait(50).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn fine_and_then_more_stillness_asks_again() {
    let world = World::learned().await;
    let first = world.asked().await;
    world.says("fine thanks").await;
    assert!((1..=3).contains(&(world.asked().await.at - first.at).whole_hours()));
}

#[tokio::test]
async fn fine_but_my_chest_hurts_alerts_the_keyholder_at_once() {
    let world = World::learned().await;
    world.asked().await;
    holds(&world.says("Fine but my chest hurts").await.summary, &["contacting Tom now", "999"]);
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Rose Notice", "Tom Alert"]);
    holds(&letters[1].text, &["Urgent", "4 Elm Road", "Lockbox 1234", "999"]);
}

#[tokio::test]
async fn a_call_for_help_goes_out_in_the_first_hour_paused_and_in_quiet_hours() {
    let world = World::with(0, date!(2026 - 11 - 17), json!({})).await;
    for name in ["Rose", "Tom"] {
        world.as_(name).await.set_quiet_hours(Some(name), Some(("22:00", "09:00"))).await.unwrap();
    }
    world.as_("Rose").await.pause(48.0, false).await.unwrap();
    world.letters().await;
    let read_only = world.caller(&world.operator().await.issue_token("Rose", true).await.unwrap()).await;
    world.engine.enter(Some(&read_only), None).await.unwrap().request_help(None).await.unwrap();
    let alert = world.letters().await.into_iter().find(|letter| letter.to == "Tom").unwrap();
    assert_eq!((alert.kind, alert.loudness), (Sending::Alert, Loudness::Urgent));
}

#[tokio::test]
async fn with_nobody_to_contact_she_is_told_so() {
    let world = World::with(0, date!(2026 - 11 - 17), json!({})).await;
    world.channels("Anna", json!([])).await;
    world.channels("Tom", json!([])).await;
    holds(&world.says("help").await.summary, &["nobody that I can contact", "999"]);
}

#[tokio::test]
async fn walking_between_rooms_withdraws_a_question_but_never_a_call_for_help() {
    let world = World::learned().await;
    world.asked().await;
    world.moves(&["bedroom", "bathroom", "kitchen"]).await;
    world.wait(40).await;
    assert_eq!(world.heard().await, NOBODY);
    world.says("I fell").await;
    world.moves(&["hall", "living"]).await;
    assert_eq!(world.state().await, State::NeedsAttention);
}

#[tokio::test]
async fn stirring_in_the_same_spot_withdraws_nothing() {
    let world = World::learned().await;
    world.asked().await;
    world.moves(&["bedroom"]).await;
    world.wait(30).await;
    assert!(world.heard().await.contains(&"Anna Alert".into()));
}

#[tokio::test]
async fn an_unclear_reply_gets_one_yes_or_no_question_and_then_counts_as_none() {
    let world = World::learned().await;
    world.asked().await;
    holds(&world.says("purple Tuesday").await.summary, &["yes or no"]);
    assert!(!world.says("the of and").await.details.expects_reply);
    world.wait(30).await;
    holds(&world.letters().await.iter().find(|letter| letter.to == "Anna").unwrap().text, &["could not be understood"]);
}

#[tokio::test]
async fn yes_to_the_yes_or_no_question_is_fine() {
    let world = World::learned().await;
    world.asked().await;
    world.says("what").await;
    assert_eq!(world.says("yes").await.details.understood_as, Reading::Ok);
    world.wait(45).await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn when_she_is_unwell_she_decides_who_hears() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    holds(&world.says("I've got a rotten cold").await.summary, &["Shall I let Anna know"]);
    world.says("no, please don't tell anyone about it").await;
    world.lives_until("10:59").await;
    assert_eq!(world.heard().await, NOBODY);
    assert_eq!(world.time(world.asked().await.at), "11:00");
    world.says("still poorly").await;
    world.says("yes please").await;
    assert_eq!(world.heard().await, ["Anna Notice"]);
    world.lives_until("14:59").await;
    let state = async |name| world.as_(name).await.status().await.unwrap().details.state;
    assert_eq!([state("Anna").await, state("Tom").await], [views::State::WorthNoting, views::State::Usual]);
    holds(&world.asked().await.text, &["felt unwell"]);
    world.says("I am fine").await;
    assert_eq!((state("Anna").await, world.heard().await), (views::State::Usual, vec!["Anna Notice".into()]));
}

#[tokio::test]
async fn silence_after_saying_that_she_is_unwell_alerts_family() {
    let world = World::learned().await;
    world.says("I feel sick").await;
    world.wait(30).await;
    holds(&world.letters().await.iter().find(|letter| letter.to == "Anna").unwrap().text, &["felt unwell"]);
}

#[tokio::test]
async fn a_waiting_question_leads_whatever_she_asks_next() {
    let world = World::learned().await;
    world.asked().await;
    let sensors = world.as_("Rose").await.sensors().await.unwrap();
    assert!(sensors.summary.starts_with(&sensors.check_in.unwrap()));
    holds(&refused(world.as_("Anna").await.answer("she is fine").await), &["Only Rose"]);
}

#[tokio::test]
async fn she_is_asked_in_hindi_and_family_is_told_in_english() {
    let world = World::learned().await;
    world.operator().await.change_member(&from(json!({ "member": "Rose", "language": "hindi" }))).await.unwrap();
    holds(&world.asked().await.text, &["आप"]);
    world.says("मैं गिर गई हूँ").await;
    holds(&world.letters().await.pop().unwrap().text, &["She said that she fell"]);
}

#[tokio::test]
async fn an_outage_does_not_skip_the_second_ask() {
    let mut world = World::learned().await;
    world.asked().await;
    world.clock.set(world.engine.now() + Duration::hours(2));
    world.restart().await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice", "Rose CheckIn"]);
    holds(&letters[0].text, &["Porchlight was off"]);
    lacks(&letters[0].text, &["answer", "asked"]);
    world.wait(14).await;
    assert_eq!(world.heard().await, NOBODY);
    world.wait(1).await;
    assert_eq!(world.heard().await, ["Anna Alert", "Rose Notice"]);
}

#[tokio::test]
async fn racing_nodes_raise_one_alert() {
    let world = World::learned().await;
    world.asked().await;
    world.asked().await;
    world.engine.skip_to(world.engine.now() + Duration::minutes(15)).await.unwrap();
    let nodes = futures_util::future::join_all((0..100).map(|_| world.another_node())).await;
    let tick = async |node: &Engine| node.tick().await.and(node.drain().await).unwrap();
    futures_util::future::join_all(nodes.iter().map(tick)).await;
    assert_eq!(world.heard().await, ["Anna Alert", "Rose Notice"]);
}

#[tokio::test]
async fn neither_change_of_the_clocks_disturbs_her_or_stops_the_watch() {
    for eve in [date!(2026 - 10 - 24), date!(2027 - 03 - 27)] {
        let world = World::with(16, eve, json!({})).await;
        world.lives_until("05:59").await;
        world.lives_until("05:58").await;
        assert_eq!(world.heard().await, NOBODY, "{eve}");
        assert!(("08:00".."11:30").contains(&&*world.time(world.asked().await.at)), "{eve}");
    }
}

#[tokio::test]
async fn a_clock_that_jumps_either_way_causes_no_burst_and_no_stall() {
    for days in [400, -400] {
        let world = World::learned().await;
        world.lives_until("09:00").await;
        world.clock.set(world.engine.now() + Duration::days(days));
        world.engine.tick().await.unwrap();
        assert!(world.letters().await.iter().all(|letter| letter.kind == Sending::Notice), "{days}");
        let jumped = world.engine.now();
        assert!(world.asked().await.at - jumped <= Duration::hours(12), "{days}");
    }
}

#[tokio::test]
async fn thank_you_does_not_call_off_a_call_for_help_but_i_am_fine_does() {
    let world = World::learned().await;
    world.says("I fell").await;
    for words in ["thank you", "okay", "good, thank you", "theek hai"] {
        holds(&world.says(words).await.summary, &["still stands"]);
    }
    assert_eq!(world.state().await, State::NeedsAttention);
    world.letters().await;
    world.says("I am fine").await;
    assert_eq!(world.heard().await, ["Tom FollowUp"]);
}

#[tokio::test]
async fn a_brief_pause_does_not_hide_an_unanswered_silence() {
    let world = World::learned().await;
    world.asked().await;
    world.as_("Anna").await.pause(0.02, false).await.unwrap();
    world.wait(35).await;
    assert!(world.heard().await.contains(&"Anna Alert".into()));
}

#[tokio::test]
async fn fine_from_the_bathroom_at_night_and_no_return_to_bed_asks_again_before_morning() {
    let world = World::learned().await;
    world.lives_until("01:30").await;
    world.moves(&["bedroom", "bathroom"]).await;
    let first = world.asked().await;
    world.says("I'm fine").await;
    assert!(world.asked().await.at - first.at <= Duration::hours(2));
}

#[tokio::test]
async fn a_read_only_token_cannot_wave_her_illness_away() {
    let world = World::learned().await;
    world.says("I feel sick").await;
    let caller = world.caller(&world.tokens["Rose"]).await.only_reading();
    refused(world.engine.enter(Some(&caller), None).await.unwrap().answer("don't tell anyone").await);
    holds(&world.alerted().await.text, &["felt unwell"]);
}

#[tokio::test]
async fn a_remark_that_only_sounds_like_trouble_is_asked_about_and_her_silence_alerts() {
    let (world, words) = (World::learned().await, DOUBTFUL);
    let rose = world.as_("Rose").await;
    for no in ["I'm fine", "no", "no thanks", "No, I don't", "नहीं", "yes I'm fine", "no it's only the cork"] {
        holds(&rose.remark(words).await.unwrap().summary, &["Do you need me to get help?"]);
        rose.remark(words).await.unwrap();
        world.says(no).await;
        world.wait(6).await;
        assert_eq!(world.heard().await, NOBODY, "{no}");
    }
    for yes in ["yes", "yes I do", "yes please", "हाँ", "no, I can't get up"] {
        rose.remark(words).await.unwrap();
        assert_eq!(world.says(yes).await.details.understood_as, Reading::Help, "{yes}");
        world.says("I'm fine").await;
    }
    rose.remark(words).await.unwrap();
    world.as_("Anna").await.pause(2.0, false).await.unwrap();
    world.letters().await;
    world.wait(5).await;
    let alert = world.letters().await.into_iter().find(|letter| letter.kind == Sending::Alert).unwrap();
    holds(&alert.text, &["might need help", "did not answer"]);
}
