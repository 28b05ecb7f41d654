//! A forgotten password.

use serde_json::json;

use super::world::*;
use crate::*;

const NEW: &str = "a new long password";

/// Ben has set Iris's home up, and Kay has joined it. Gives his way in, and hers.
async fn family(world: &World) -> (Access, Access) {
    let new = NewHome { set_up_by: Some("Ben".into()), ..NewHome::new("Iris") };
    let his = world.engine.create_home(Some(&world.person("ben").await), &new).await.unwrap();
    his.add_member(&from(json!({ "name": "Kay", "role": "family" }))).await.unwrap();
    let code = his.invite("Kay").await.unwrap().details.code;
    (his, world.engine.join(&world.person("kay1").await, &code, "here").await.unwrap())
}

fn topic(name: &str) -> Channel {
    from(json!({ "kind": "ntfy", "address": name }))
}

async fn links_sent(world: &World, name: &str) -> Vec<(String, String)> {
    world.engine.send_reset(name, "here").await.unwrap();
    world.letters().await.into_iter().filter_map(|letter| Some((letter.channel.address, letter.link?))).collect()
}

#[tokio::test]
async fn a_link_goes_only_by_a_channel_that_its_person_added() {
    let world = World::new().await;
    let (his, hers) = family(&world).await;
    his.add_channel(Some("Kay"), &topic("bens-own-phone")).await.unwrap();
    assert_eq!(links_sent(&world, "kay1").await, []);
    hers.add_channel(None, &topic("kays-phone")).await.unwrap();
    let [(address, link)] = &links_sent(&world, "KAY1").await[..] else { panic!("not one link") };
    assert_eq!(address, "kays-phone");

    let code = link.strip_prefix("reset/").unwrap();
    let operator = world.engine.enter(None, Some("Iris")).await.unwrap();
    lacks(&operator.export().await.unwrap().to_string(), &[code]);
    world.engine.reset_password(code, NEW).await.unwrap();
    world.engine.sign_in("kay1", NEW, "here").await.unwrap();
    refused(world.engine.reset_password(code, NEW).await);
    holds(&world.letters().await[0].text, &["has been changed"]);
}

#[tokio::test]
async fn a_place_that_has_changed_hands_sends_no_link_to_its_old_holder() {
    let world = World::new().await;
    let (his, hers) = family(&world).await;
    hers.add_channel(None, &topic("old-phone")).await.unwrap();
    let code = his.replace_sign_in("Kay").await.unwrap().details.code;
    world.engine.join(&world.person("kay2").await, &code, "here").await.unwrap();
    assert_eq!([links_sent(&world, "kay2").await, links_sent(&world, "kay1").await], [[], []]);
}

#[tokio::test]
async fn a_stranger_learns_nothing_and_a_link_is_rationed_and_lapses() {
    let world = World::new().await;
    family(&world).await.1.add_channel(None, &topic("kays-phone")).await.unwrap();
    assert_eq!(links_sent(&world, "nobody").await, []);
    let mut links = Vec::new();
    for _ in 0..5 {
        links.extend(links_sent(&world, "kay1").await);
    }
    assert_eq!(links.len(), 3);
    world.wait(61).await;
    refused(world.engine.reset_password(links[0].1.strip_prefix("reset/").unwrap(), NEW).await);
}

#[tokio::test]
async fn those_concerned_hear_that_invitations_ended_when_she_took_charge() {
    let world = World::new().await;
    let (his, _) = family(&world).await;
    his.add_member(&from(json!({ "name": "Joy", "role": "helper" }))).await.unwrap();
    for name in ["Ben", "Joy"] {
        his.add_channel(Some(name), &topic(name)).await.unwrap();
    }
    his.invite("Joy").await.unwrap();
    let code = his.invite("Iris").await.unwrap().details.code;
    world.engine.join(&world.person("iris").await, &code, "here").await.unwrap();
    world.until("10:00").await;
    let letters = world.letters().await;
    let told = letters.iter().filter(|letter| letter.text.contains("invitation for Joy no longer works"));
    assert_eq!(who(&Vec::from_iter(told.cloned())), ["Ben Notice", "Joy Notice"]);
}
