//! A link that is down is named as the cause, and one that is ended takes its sensors with it.

use serde_json::json;

use super::world::*;
use crate::*;

const SERVER: &str = "http://ha.example";

async fn linked(world: &World, source: Source, account: &str, devices: &[&str]) -> Link {
    world.operator().await.link_with(source, account, "its token").await.unwrap();
    let sensor = |device: &&str| NewSensor {
        hub: Some(source.hub(account)),
        room: Some("office".into()),
        follows_source: true,
        ..NewSensor::new(*device, SensorKind::Motion, *device)
    };
    world.engine.discover(world.home, &Vec::from_iter(devices.iter().map(sensor))).await.unwrap();
    world.engine.whole_links(source).await.unwrap().pop().unwrap().1
}

async fn lose(world: &World, link: &Link, state: LinkState) {
    world.engine.note_link(world.home, link, state).await.unwrap();
    let hub = Report::new(link.source.hub(&link.account), Observation::Offline, world.engine.now());
    world.engine.report(world.home, &[hub]).await.unwrap();
}

async fn names(world: &World) -> Vec<String> {
    let sensors = world.as_("Rose").await.sensors().await.unwrap().details.sensors;
    sensors.into_iter().skip(SENSORS.len()).map(|one| format!("{} {}", one.name, one.room.unwrap())).collect()
}

#[tokio::test]
async fn a_lost_broker_is_one_notice_that_names_it() {
    let world = World::learned().await;
    world.lives_until("10:00").await;
    lose(&world, &linked(&world, Source::Mqtt, "zigbee2mqtt", &["a", "b", "c"]).await, LinkState::Unreachable).await;
    world.lives_until("12:00").await;
    let letters = world.letters().await;
    assert_eq!(who(&letters), ["Anna Notice", "Rose Notice"]);
    holds(&letters[0].text, &["MQTT broker cannot be reached"]);
    lacks(&format!("{} {}", letters[0].text, world.as_("Rose").await.sensors().await.unwrap().summary), &["battery"]);
}

#[tokio::test]
async fn a_blind_home_gives_its_cause_and_no_address() {
    let world = World::learned().await;
    world.lives_until("10:00").await;
    world.reports(&SENSORS.map(|(device, _)| device), Observation::Removed).await;
    lose(&world, &linked(&world, Source::HomeAssistantApi, SERVER, &["a"]).await, LinkState::Refused).await;
    world.wait(16).await;
    let notice = world.letter_to("Anna").await.text;
    holds(&notice, &["Home Assistant no longer accepts"]);
    lacks(&notice, &["power", SERVER]);
    holds(&world.as_("Tom").await.lapse().await.unwrap().unwrap(), &["cannot see", "Home Assistant"]);
}

#[tokio::test]
async fn an_ended_link_takes_its_sensors_and_its_sign_in_and_can_be_made_again() {
    let world = World::new().await;
    linked(&world, Source::HomeAssistantApi, SERVER, &["a"]).await;
    let channels = json!([
        { "kind": "satellite", "address": format!("{SERVER}/assist_satellite.a") },
        { "kind": "satellite", "address": format!("{SERVER}.other/assist_satellite.a") },
        { "kind": "email", "address": format!("{SERVER}/hook") },
    ]);
    let her = world.as_("Rose").await;
    lacks(&json!(her.set_channels(None, &from::<Vec<_>>(channels)).await.unwrap()).to_string(), &["its token"]);
    lacks(&her.export().await.unwrap().to_string(), &["its token"]);
    let signed = async || {
        her.start_drill().await.unwrap();
        world.wait(6).await;
        let letters = world.letters().await.into_iter().filter(|letter| !letter.buttons.is_empty());
        Vec::from_iter(letters.filter(|letter| letter.channel.secret.is_some()).map(|letter| letter.channel.address))
    };
    assert_eq!(signed().await, [format!("{SERVER}/assist_satellite.a")]);
    her.unlink_one(Source::HomeAssistantApi, SERVER).await.unwrap();
    assert_eq!((signed().await, names(&world).await), (vec![], vec![]));
    linked(&world, Source::HomeAssistantApi, SERVER, &["a"]).await;
    assert_eq!(names(&world).await, ["a office"]);
    linked(&world, Source::HomeAssistantApi, "http://moved.example", &["a"]).await;
    assert_eq!((world.engine.links(Source::HomeAssistantApi).await.unwrap().len(), names(&world).await.len()), (1, 1));
}

#[tokio::test]
async fn a_name_and_a_room_follow_their_source_until_a_person_changes_them() {
    let world = World::new().await;
    linked(&world, Source::HomeAssistantApi, SERVER, &["a", "b"]).await;
    world.sets_up(json!({ "sensor": "b", "name": "Mine", "room": "dining" })).await;
    for device in ["a", "b"] {
        let mut moved = NewSensor::new(device, SensorKind::Motion, format!("new {device}"));
        (moved.room, moved.follows_source) = (Some("hall".into()), true);
        world.engine.discover(world.home, &[moved]).await.unwrap();
    }
    assert_eq!(names(&world).await, ["new a hall", "Mine dining"]);
}
