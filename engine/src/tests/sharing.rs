//! Who sees what, and who may do what.

use serde_json::{Value, json};

use super::world::*;
use crate::*;

/// Every view that a member can get, and every message that they have been sent, by name.
async fn outputs(world: &World, name: &str) -> Vec<(&'static str, String)> {
    fn shown<T: serde::Serialize>(view: Result<Disclosure<T>, Error>) -> String {
        view.map_or_else(|refusal| refusal.to_string(), |view| json!(view).to_string())
    }
    let member = world.as_(name).await;
    let letters: Vec<_> = world
        .letters()
        .await
        .into_iter()
        .filter(|letter| letter.to == name)
        .map(|letter| letter.title + &letter.text)
        .collect();
    vec![
        ("status", shown(member.status().await)),
        ("sleep", shown(member.sleep().await)),
        ("rhythm", shown(member.rhythm().await)),
        ("alerts", shown(member.alerts().await)),
        ("sensors", shown(member.sensors().await)),
        ("circle", shown(member.circle().await)),
        ("settings", shown(member.settings().await)),
        ("drill", shown(member.drill().await)),
        ("sharing", shown(member.what_family_sees(None).await)),
        ("audit", shown(member.audit_log(None, None).await)),
        ("medicines", shown(member.medications().await)),
        ("week", shown(member.week().await)),
        ("day", shown(member.briefing(None).await)),
        ("visitors", shown(member.visitors(None).await)),
        ("pantry", shown(member.pantry().await)),
        ("low", shown(member.low_stock().await)),
        ("list", shown(member.shopping_list().await)),
        ("report", shown(member.care_report(None, None).await)),
        ("card", shown(member.emergency_card().await)),
        ("board", shown(member.overview().await)),
        ("journal", shown(member.journal().await)),
        ("messages", letters.join(" ")),
    ]
}

#[tokio::test]
async fn every_output_keeps_to_every_level() {
    const ROOMS: &[&str] = &["bedroom", "bathroom", "living", "hall sensor", "\"hall\""];
    // When she was last seen, when she gets up and settles, and when she went out.
    const TIMES: &[&str] =
        &["7:05 pm", "T19:05", "7:10 am", "07:10", "10:05 pm", "22:05", "10 am", "kitchen", "went out"];
    for (level, hidden, shown) in [
        (Level::Essentials, [ROOMS, TIMES].concat(), vec![("messages", "no sign of her")]),
        (Level::Rhythm, ROOMS.to_vec(), vec![("messages", "7:05 pm"), ("status", "7:05 pm"), ("alerts", "7:05 pm")]),
        (
            Level::Rooms,
            Vec::new(),
            vec![("messages", "living room"), ("status", "living room"), ("sensors", "hall sensor")],
        ),
    ] {
        let world = World::learned().await;
        world.as_("Rose").await.set_sharing(None, Some(level), None).await.unwrap();
        let rose = world.as_("Rose").await;
        rose.set_medications(&[from(json!({ "name": "warfarin", "times": ["19:15"] }))], false).await.unwrap();
        rose.add_item(&from(json!({ "name": "warfarin", "quantity": 2 }))).await.unwrap();
        rose.add_to_list("warfarin").await.unwrap();
        rose.change_home(&from(json!({ "emergency_card": "Bleeds easily, on warfarin" }))).await.unwrap();
        rose.write_journal_for(&from(json!({ "text": "More warfarin came" })), true).await.unwrap();
        world.as_("Anna").await.change_member(&from(json!({ "daily_note": "09:10" }))).await.unwrap();
        world.reports(&["hall"], Observation::Offline).await;
        let mut all = Vec::new();
        for time in ["10:30", "19:05"] {
            world.lives_until_seen_by(time, |sensor| sensor != "hall").await;
            all.extend(outputs(&world, "Anna").await);
        }
        world.moves(&["living"]).await;
        while !world.heard().await.contains(&"Rose CheckIn".into()) {
            world.wait(1).await;
        }
        all.extend(outputs(&world, "Anna").await);
        world.wait(30).await;
        all.extend(outputs(&world, "Anna").await);
        world.says("I fell in the bathroom").await;
        world.wait(5).await;
        all.extend(outputs(&world, "Anna").await);
        for (output, text) in &all {
            assert!(
                !hidden.iter().any(|secret| text.contains(secret))
                    && !text.contains("Lockbox")
                    && !text.contains("warfarin"),
                "{output} at {level:?}: {text}"
            );
        }
        for (output, words) in shown {
            assert!(
                all.iter().any(|(name, text)| *name == output && text.contains(words)),
                "{words} in {output} at {level:?}"
            );
        }
    }
}

#[tokio::test]
async fn she_is_shown_the_very_words_that_a_member_gets_and_who_looked() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    let (rose, words) = (world.as_("Rose").await, world.as_("Anna").await.status().await.unwrap().summary);
    holds(&rose.what_family_sees(Some("anna")).await.unwrap().summary, &[&words]);
    let log = rose.audit_log(None, None).await.unwrap();
    assert_eq!(log.details.entries[0].who, "Anna");
    holds(&log.summary, &["Anna looked at how you are at 9 am"]);
}

#[tokio::test]
async fn the_audit_log_pages_without_gaps_or_repeats() {
    let world = World::learned().await;
    let rose = world.as_("Rose").await;
    let whole = json!(rose.audit_log(None, Some(200)).await.unwrap().details.entries);
    let (mut paged, mut page) = (Vec::<Value>::new(), None);
    loop {
        let log = rose.audit_log(page.as_deref(), Some(3)).await.unwrap().details;
        paged.extend(log.entries.iter().map(|entry| json!(entry)));
        page = log.next_page;
        if page.is_none() {
            break;
        }
    }
    assert!(paged.len() > 6);
    assert_eq!(json!(paged), whole);
}

#[tokio::test]
async fn each_role_has_its_rights_and_no_more() {
    let world = World::learned().await;
    world.as_("Rose").await.set_sharing(Some("Tom"), Some(Level::Essentials), None).await.unwrap();
    for (name, expected) in [("Rose", "yyyyyyyyy"), ("Anna", "-------yy"), ("Tom", "--------y")] {
        let access = world.as_(name).await;
        let allowed = [
            access.audit_log(None, None).await.is_ok(),
            access.export().await.is_ok(),
            access.set_sharing(Some("Tom"), None, Some(false)).await.is_ok(),
            access.set_quiet_hours(Some("Rose"), None).await.is_ok(),
            access.erase(false).await.is_ok(),
            access.invite("Tom").await.is_ok(),
            access.set_channels(Some("Rose"), &[]).await.is_ok(),
            access.pause(1.0, false).await.is_ok(),
            access.request_help(None).await.is_ok(),
        ];
        assert_eq!(allowed.map(|allowed| if allowed { "y" } else { "-" }).concat(), expected, "{name}");
    }
}

#[tokio::test]
async fn a_read_only_token_looks_and_changes_nothing() {
    let world = World::learned().await;
    let caller = world.caller(&world.operator().await.issue_token("Anna", true).await.unwrap()).await;
    let access = world.engine.enter(Some(&caller), None).await.unwrap();
    assert!(access.status().await.is_ok());
    holds(&refused(access.pause(1.0, false).await), &["cannot change"]);
}

#[tokio::test]
async fn removal_takes_effect_at_once_on_every_node() {
    let world = World::learned().await;
    let elsewhere =
        world.another_node().await.enter(Some(&world.caller(&world.tokens["Anna"]).await), None).await.unwrap();
    elsewhere.status().await.unwrap();
    world.as_("Rose").await.remove_member("Anna").await.unwrap();
    lacks(&refused(elsewhere.status().await), &["Rose"]);
}

#[tokio::test]
async fn one_home_is_closed_to_the_people_of_another() {
    let world = World::learned().await;
    let other = world.engine.create_home(None, &NewHome::new("Iris")).await.unwrap();
    let anna = world.caller(&world.tokens["Anna"]).await;
    for name in ["Iris".into(), other.home().to_string()] {
        assert!(world.engine.enter(Some(&anna), Some(&name)).await.is_err());
    }
    world.operator().await.link(Source::Ring, "account").await.unwrap();
    holds(&refused(other.link(Source::Ring, "account").await), &["another home"]);
}
