//! Nobody takes another's place, a key or the whole home without her knowing.

use serde_json::json;

use super::world::*;
use crate::*;

/// Ben has set Iris's home up, and Kay, who is family too, has joined.
async fn before_she_takes_charge() -> (World, Access, Access) {
    let world = World::new().await;
    let new = NewHome { set_up_by: Some("Ben".into()), ..NewHome::new("Iris") };
    let ben = world.engine.create_home(Some(&world.person("ben").await), &new).await.unwrap();
    ben.add_member(&from(json!({ "name": "Kay", "role": "family" }))).await.unwrap();
    let code = ben.invite("Kay").await.unwrap().details.code;
    let kay = world.engine.join(&world.person("kay").await, &code, "here").await.unwrap();
    for name in ["Iris", "Ben", "Kay"] {
        ben.set_channels(Some(name), &[from(json!({ "kind": "ntfy", "address": name }))]).await.unwrap();
    }
    (world, ben, kay)
}

#[tokio::test]
async fn replacing_a_sign_in_is_a_step_of_its_own_and_both_are_told() {
    let (world, ben, kay) = before_she_takes_charge().await;
    holds(&refused(ben.invite("Kay").await), &["Kay has already joined"]);
    let code = ben.replace_sign_in("Kay").await.unwrap().details.code;
    world.engine.join(&world.person("other").await, &code, "here").await.unwrap();
    refused(kay.status().await);
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Iris Notice", "Kay Notice"]);
    holds(&letters[1].text, &["sign-in for Kay", "has been replaced"]);
    let operator = world.engine.enter(None, Some("Iris")).await.unwrap();
    let log = json!(operator.audit_log(None, None).await.unwrap()).to_string();
    holds(&log, &["Ben made a code to replace the sign-in for Kay", "A new sign-in replaced the one for Kay"]);
}

#[tokio::test]
async fn a_code_for_an_empty_place_does_not_take_it_once_it_is_filled() {
    let (world, ben, _) = before_she_takes_charge().await;
    ben.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
    let code = ben.invite("Joy").await.unwrap().details.code;
    world.engine.enter(None, Some("Iris")).await.unwrap().issue_token("Joy", false).await.unwrap();
    assert!(world.engine.join(&world.person("other").await, &code, "here").await.is_err());
}

#[tokio::test]
async fn only_whoever_set_the_home_up_gives_a_key_and_the_circle_is_told() {
    let (world, ben, kay) = before_she_takes_charge().await;
    holds(&refused(kay.change_member(&from(json!({ "keyholder": true }))).await), &["whoever set the home up"]);
    ben.change_member(&from(json!({ "keyholder": true }))).await.unwrap();
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Iris Notice", "Kay Notice"]);
    holds(&letters[0].text, &["Ben has marked Ben as holding a key"]);
    // Nor can she have a keyholder's messages come to her.
    refused(kay.add_channel(Some("Ben"), &from(json!({ "kind": "ntfy", "address": "hers" }))).await);
    refused(kay.replace_sign_in("Ben").await);
}

#[tokio::test]
async fn the_last_who_can_look_after_a_home_cannot_leave_it() {
    let (world, ben, kay) = before_she_takes_charge().await;
    ben.add_member(&from(json!({ "name": "Joy", "role": "family" }))).await.unwrap();
    kay.remove_member("Kay").await.unwrap();
    holds(&refused(ben.remove_member("Ben").await), &["nobody could sign in", "invite Iris"]);
    let code = ben.invite("Iris").await.unwrap().details.code;
    world.engine.join(&world.person("iris").await, &code, "here").await.unwrap();
    ben.remove_member("Ben").await.unwrap();
}

#[tokio::test]
async fn the_journal_names_a_medicine_only_to_those_who_may_know_of_it() {
    let world = World::new().await;
    world.takes(json!([{ "name": "Sertraline 50", "times": ["08:00"] }])).await;
    let (rose, anna) = (world.as_("Rose").await, world.as_("Anna").await);
    rose.write_journal(&from(json!({ "text": "The sertraline makes me sleepy." }))).await.unwrap();
    rose.write_journal(&from(json!({ "who": "Nurse", "text": "Brought my Sertraline 50" }))).await.unwrap();
    rose.write_journal(&from(json!({ "text": "The boiler is noisy" }))).await.unwrap();
    rose.write_journal(&from(json!({ "text": "Doctor started me on warfarin tablets" }))).await.unwrap();
    let seen = async || json!([anna.journal().await.unwrap(), anna.visitors(None).await.unwrap()]).to_string();
    holds(&seen().await, &["sleepy", "Brought"]);
    rose.set_sharing(Some("Anna"), None, Some(false)).await.unwrap();
    lacks(&seen().await.to_lowercase(), &["sertraline", "warfarin"]);
    holds(&seen().await, &["boiler"]);
}
