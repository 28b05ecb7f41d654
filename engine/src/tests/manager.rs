//! A manager runs the home, and comes to see no more by it.

use serde_json::{Value, json};

use super::world::*;
use crate::*;

impl World {
    pub(super) async fn changes_part(&self, name: &str, change: Value) -> Result<String, Error> {
        Ok(self.as_(name).await.change_part(&from(change)).await?.summary)
    }

    pub(super) async fn pairs_a_screen(&self, name: &str) -> Screen {
        let code = self.as_(name).await.offer_pairing().await.unwrap().details.code;
        self.engine.screen(&self.engine.pair_screen(&code, "tablet").await.unwrap()).await.unwrap().unwrap()
    }
}

async fn managed() -> (World, Access) {
    let world = World::new().await;
    world.until("10:00").await;
    world.says("I am fine").await;
    refused(world.changes_part("Anna", json!({ "manager": true })).await);
    world.changes_part("Rose", json!({ "member": "Anna", "manager": true })).await.unwrap();
    holds(&world.letter_to("Anna").await.text, &["Anna runs Rose's home"]);
    let anna = world.as_("Anna").await;
    (world, anna)
}

#[tokio::test]
async fn a_manager_adds_a_carer_orders_contacts_places_a_sensor_and_pairs_a_tablet_all_in_her_log() {
    let (world, anna) = managed().await;
    anna.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
    holds(&world.letter_to("Rose").await.text, &["Anna has added Joy"]);
    anna.add_channel(Some("Joy"), &from(json!({ "kind": "ntfy", "address": "joy" }))).await.unwrap();
    anna.invite("Joy").await.unwrap();
    anna.order_contacts(&["Joy".into()]).await.unwrap();
    anna.set_up_sensor(&from(json!({ "sensor": "hall sensor", "room": "office" }))).await.unwrap();
    world.pairs_a_screen("Anna").await;
    let log = world.as_("Rose").await.audit_log(None, None).await.unwrap().details.entries;
    assert!(log.iter().filter(|entry| entry.what.starts_with("Anna") && entry.text.is_none()).count() >= 6, "{log:#?}");
}

#[tokio::test]
async fn a_manager_raises_nobodys_sight_takes_nobodys_place_and_erases_nothing() {
    let (world, anna) = managed().await;
    let rose = world.as_("Rose").await;
    rose.add_member(&from(json!({ "name": "Ben", "role": "family", "level": "rooms" }))).await.unwrap();
    let own = from(json!({ "kind": "ntfy", "address": "annas-other" }));
    refused(anna.set_sharing(Some("Tom"), Some(Level::Rhythm), None).await);
    refused(anna.share(Some("Anna"), None, None, Some(true)).await);
    refused(anna.add_member(&from(json!({ "name": "Joy", "role": "helper", "level": "rhythm" }))).await);
    refused(anna.replace_sign_in("Rose").await);
    refused(anna.invite("Ben").await);
    for member in ["Ben", "Tom"] {
        refused(anna.add_channel(Some(member), &own).await);
    }
    for change in [json!({ "keyholder": true }), json!({ "member": "Tom", "manager": true })] {
        refused(world.changes_part("Anna", change).await);
    }
    for change in [json!({ "retention_days": 365 }), json!({ "emergency_card": "x" }), json!({ "hellos": true })] {
        refused(world.changes_home("Anna", change).await);
    }
    refused(anna.erase(true).await);
    refused(anna.audit_log(None, None).await);
    refused(anna.medications().await);
}

#[tokio::test]
async fn a_helper_who_manages_cannot_add_family_or_take_a_family_place() {
    let world = World::new().await;
    world.changes_part("Rose", json!({ "member": "Tom", "manager": true })).await.unwrap();
    let tom = world.as_("Tom").await;
    refused(tom.add_member(&from(json!({ "name": "Also Tom", "role": "family" }))).await);
    refused(tom.replace_sign_in("Anna").await);
    refused(tom.remove_member("Anna").await);
    tom.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
}

#[tokio::test]
async fn she_hears_of_a_new_channel_by_the_old_one_and_can_refuse_it() {
    let (world, anna) = managed().await;
    anna.set_channels(Some("Rose"), &[from(json!({ "kind": "ntfy", "address": "annas-own" }))]).await.unwrap();
    let letter = world.letter_to("Rose").await;
    assert_eq!(letter.channel.address, "Rose");
    let screen = world.pairs_a_screen("Anna").await;
    holds(&world.answers(&letter, letter.buttons[1].reply).await.text, &["undone"]);
    holds(&world.letter_to("Anna").await.text, &["has undone"]);
    assert!(screen.board().await.is_err());
    holds(&world.answers(&letter, letter.buttons[1].reply).await.text, &["nothing has changed"]);
    world.as_("Tom").await.request_help(None).await.unwrap();
    assert_eq!(world.letter_to("Rose").await.channel.address, "Rose");
}

#[tokio::test]
async fn her_old_screen_stays_until_she_has_had_time_to_refuse_a_new_one() {
    let (world, anna) = managed().await;
    let old = world.pairs_a_screen("Rose").await;
    let new = world.pairs_a_screen("Anna").await;
    world.letters().await;
    assert!(new.board().await.unwrap().prompt.is_none());
    refused(anna.remove_channel(Some("Rose"), ChannelKind::Screen).await);
    let prompt = old.board().await.unwrap().prompt.unwrap();
    holds(&prompt.text, &["Anna has set up", "kitchen screen"]);
    old.answer(&prompt.id, prompt.buttons[1].reply).await.unwrap();
    assert!(new.board().await.is_err() && old.board().await.is_ok());
}

#[tokio::test]
async fn her_screen_can_take_it_back_and_cannot_give_it() {
    let (world, anna) = managed().await;
    let caller = world.pairs_a_screen("Rose").await.caller().await.unwrap();
    let screen = world.engine.enter(Some(&caller), None).await.unwrap();
    refused(screen.change_part(&from(json!({ "member": "Tom", "manager": true }))).await);
    refused(screen.share(Some("Tom"), None, None, Some(true)).await);
    screen.change_part(&from(json!({ "member": "Anna", "manager": false }))).await.unwrap();
    refused(anna.offer_pairing().await);
}

#[tokio::test]
async fn a_screen_goes_with_its_manager_unless_she_has_agreed_to_it() {
    for agrees in [false, true] {
        let (world, _) = managed().await;
        let screen = world.pairs_a_screen("Anna").await;
        let letter = world.letter_to("Rose").await;
        if agrees {
            world.answers(&letter, letter.buttons[0].reply).await;
        }
        world.changes_part("Rose", json!({ "member": "Anna", "manager": false })).await.unwrap();
        assert_eq!(screen.board().await.is_ok(), agrees);
    }
}

#[tokio::test]
async fn an_invitation_goes_with_the_manager_who_gave_it_and_her_own_stay() {
    for is_removed in [false, true] {
        let (world, anna) = managed().await;
        let (rose, mut codes) = (world.as_("Rose").await, Vec::new());
        for (giver, name) in [(&anna, "Joy"), (&rose, "Sam")] {
            giver.add_member(&from(json!({ "name": name, "role": "helper" }))).await.unwrap();
            codes.push(giver.invite(name).await.unwrap().details.code);
        }
        world.letters().await;
        if is_removed {
            rose.remove_member("Anna").await.unwrap();
        } else {
            world.changes_part("Rose", json!({ "member": "Anna", "manager": false })).await.unwrap();
        }
        let mut told = world.letters().await;
        told.retain(|letter| letter.text.contains("invitation for Joy no longer works"));
        assert_eq!(who(&told), ["Rose Notice"]);
        assert!(world.engine.join(&world.person("joy").await, &codes[0], "here").await.is_err());
        world.engine.join(&world.person("sam").await, &codes[1], "here").await.unwrap();
    }
}
