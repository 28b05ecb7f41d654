//! What pages rest on is true.

use serde_json::json;

use super::world::*;
use crate::*;

#[tokio::test]
async fn a_pause_marks_only_its_own_hours_and_shows_nothing_of_them() {
    let world = World::learned().await;
    world.lives_until("12:00").await;
    world.as_("Rose").await.pause(1.0, false).await.unwrap();
    let anna = world.as_("Anna").await;
    for (until, day) in [("12:50", 0), ("15:30", 0), ("07:00", 1)] {
        world.lives_until(until).await;
        let day = anna.rhythm().await.unwrap().details.days.remove(day);
        assert_eq!((day.paused_hours, day.hourly[12], day.hourly[8] > 0), (vec![12], 0, true), "{until}");
    }
}

#[tokio::test]
async fn a_page_left_open_is_one_entry_an_hour_and_reaches_nobody() {
    let world = World::learned().await;
    let log = async || world.as_("Rose").await.audit_log(None, Some(200)).await.unwrap().details.entries;
    let (before, (page, _)) = (log().await.len(), world.as_("Anna").await.follow(Followed::Today).await.unwrap());
    for _ in 0..3 {
        page.status().await.unwrap();
    }
    assert_eq!((log().await.len() - before, &*log().await[0].what), (1, "Anna kept the Today page open"));
    refused(page.pause(1.0, false).await);
    world.wait(60).await;
    page.status().await.unwrap();
    holds(&log().await[0].what, &["Anna looked at"]);

    world.channels("Rose", json!([])).await;
    while world.letters().await.is_empty() {
        world.as_("Rose").await.follow(Followed::Today).await.unwrap().0.status().await.unwrap();
        world.wait(10).await;
    }
    holds(&world.alert().await.reasons.join(" "), &["could not reach her"]);
}

#[tokio::test]
async fn usual_hours_are_understood_and_an_emergency_number_must_be_one() {
    let world = World::new().await;
    let her = world.as_("Rose").await;
    for (typed, meant) in
        [(["7", "10:30"], ["07:00", "22:30"]), (["10.30", "1"], ["10:30", "01:00"]), (["6", "12"], ["06:00", "00:00"])]
    {
        her.change_settings(&from(json!({ "waking": typed[0], "bedtime": typed[1] }))).await.unwrap();
        let settings = her.settings().await.unwrap().details;
        assert_eq!([settings.waking, settings.bedtime], meant);
    }
    holds(&refused(her.change_settings(&from(json!({ "emergency_number": "ring Anna" }))).await), &["ring Anna"]);
    her.change_settings(&from(json!({ "emergency_number": "+44 (20) 7946-0958" }))).await.unwrap();
}

#[tokio::test]
async fn a_pause_can_end_on_a_day() {
    let world = World::learned().await;
    let her = world.as_("Rose").await;
    for (until, end) in [
        ("Sunday", "2026-11-22T22:"),
        ("Until Sunday morning", "2026-11-22T12:00"),
        ("tonight", "2026-11-17T22:"),
        ("tomorrow at 6 pm", "2026-11-18T18:00"),
        ("2026-12-01", "2026-12-01T22:"),
    ] {
        holds(&her.pause_watch(&from(json!({ "until": until }))).await.unwrap().details.until, &[end]);
    }
    for wrong in
        [json!({ "until": "2028-03-01" }), json!({ "until": "whenever" }), json!({ "until": "Sunday", "hours": 2 })]
    {
        refused(her.pause_watch(&from(wrong)).await);
    }
}

#[tokio::test]
async fn who_has_checked_on_her_leaves_her_out_and_goes_on_where_it_stopped() {
    let world = World::new().await;
    let (her, anna) = (world.as_("Rose").await, world.as_("Anna").await);
    anna.circle().await.unwrap();
    anna.alerts().await.unwrap();
    anna.sleep().await.unwrap();
    anna.status().await.unwrap();
    her.change_settings(&from(json!({ "pets": true }))).await.unwrap();
    let first = her.audit_log(None, None).await.unwrap();
    lacks(&first.summary, &["you changed", "You changed", "the circle"]);
    let more = her.audit_log(first.details.unspoken.as_deref(), None).await.unwrap().summary;
    holds(&more, &["Anna looked at the circle"]);
    lacks(&more, &["the alerts"]);
}

#[tokio::test]
async fn a_length_of_stillness_is_never_more_than_has_passed() {
    let world = World::new().await;
    let home = world.engine.peek(world.home, |step| step.home().clone()).await.unwrap();
    let step = home::Step::new(home, world.engine.now());
    let voice = present::wording::Voice::of(&step, home::people::rights::Actor::RESIDENT);
    assert_eq!(
        [400, 420, 85, 58].map(|minutes| voice.span_passed(minutes)),
        ["6 hours", "7 hours", "an hour", "45 minutes"]
    );
}

#[tokio::test]
async fn what_is_missing_shrinks_as_it_is_mended() {
    let world = World::learned().await;
    let missing = async |name| {
        Vec::from_iter(world.as_(name).await.missing().await.unwrap().into_iter().map(|one| one.words)).join(" ")
    };
    holds(&missing("Anna").await, &["No drill", "no help button"]);
    assert_eq!(missing("Tom").await, "");
    world.fits("pendant", SensorKind::HelpButton, None).await;
    world.as_("Anna").await.start_drill().await.unwrap();
    for letter in world.letters().await {
        world.answers(&letter, "1").await;
    }
    assert_eq!(missing("Anna").await, "");
    world.channels("Rose", json!([{ "kind": "speaker", "address": "a", "secret": "token" }])).await;
    for name in ["Anna", "Tom"] {
        world.channels(name, json!([{ "kind": "app", "address": name }])).await;
    }
    holds(
        &missing("Anna").await,
        &["no answer could come back", "nobody would hear if it stopped", "No drill", "disconnected"],
    );
}

#[tokio::test]
async fn the_page_behind_an_alerts_link_gives_the_alert() {
    let world = World::new().await;
    world.channels("Tom", json!([{ "kind": "email", "address": "tom@example.org" }])).await;
    world.says("help").await;
    let page = world.engine.redeem(&world.letter_to("Tom").await.ticket.unwrap(), None).await.unwrap();
    holds(&page.text, &["Rose", "asked for help"]);
    assert_eq!(Vec::from_iter(page.buttons.iter().map(|button| &*button.label)), ["I'm on it", "I've reached her"]);
}
