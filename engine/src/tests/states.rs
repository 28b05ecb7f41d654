//! Sensors that repeat their state, and bridges that fall silent.

use ::time::Duration;

use super::world::*;
use crate::{Observation::*, present::views::State, *};

impl World {
    async fn repeats(&self, sensor: &str, observation: Observation) {
        self.engine
            .report(self.home, &[Report { form: Form::State, ..Report::new(sensor, observation, self.engine.now()) }])
            .await
            .unwrap();
    }

    async fn last_seen(&self) -> String {
        self.as_("Rose").await.status().await.unwrap().details.last_seen_at.unwrap()[11..16].into()
    }
}

#[tokio::test]
async fn an_open_door_that_is_repeated_after_a_restart_is_no_door_at_night() {
    let mut world = World::learned().await;
    world.lives_until("18:00").await;
    world.repeats("back", Opened).await;
    world.lives_until("03:30").await;
    holds(&world.letter_to("Rose").await.text, &["open since 6 pm"]);
    world.restart().await;
    world.repeats("back", Opened).await;
    world.lives_until("08:59").await;
    assert_eq!(world.heard().await, NOBODY);
}

#[tokio::test]
async fn motion_that_never_clears_is_one_movement_and_then_a_stuck_sensor() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.repeats("office", Still).await;
    world
        .operator()
        .await
        .place_sensor(&from(serde_json::json!({ "sensor": "office", "room": "office" })))
        .await
        .unwrap();
    world.repeats("office", Motion).await;
    lacks(&world.as_("Rose").await.status().await.unwrap().summary, &["sensor"]);
    for _ in 0..4 {
        world.wait(55).await;
        world.repeats("office", Motion).await;
    }
    assert_eq!(world.last_seen().await, "09:00");
    assert!(world.letters().await.iter().any(|letter| letter.text.contains("stuck")));
}

#[tokio::test]
async fn off_and_on_in_one_instant_is_new_and_a_spell_of_motion_counts_to_its_end() {
    let world = World::learned().await;
    world.lives_until("09:00").await;
    world.moves(&["hall"]).await;
    world.wait(40).await;
    world.repeats("hall", Still).await;
    world.repeats("hall", Motion).await;
    assert_eq!(world.last_seen().await, "09:40");
    world.wait(20).await;
    world.repeats("hall", Still).await;
    assert_eq!(world.last_seen().await, "09:57");
}

#[tokio::test]
async fn a_bridge_that_stops_beating_is_blindness_and_its_resent_states_are_not_activity() {
    let world = World::learned().await;
    let behind_bridge = SENSORS
        .map(|(device, _)| NewSensor { hub: Some("bridge".into()), ..NewSensor::new(device, SensorKind::Unknown, "") });
    world.engine.discover(world.home, &behind_bridge).await.unwrap();
    let beat = async || {
        world
            .engine
            .report(
                world.home,
                &[Report { form: Form::Heartbeat, ..Report::new("bridge", Online, world.engine.now()) }],
            )
            .await
            .unwrap()
    };
    for _ in 0..6 {
        beat().await;
        world.wait(5).await;
    }
    assert_eq!(world.heard().await, NOBODY);
    world.wait(25).await;
    assert_eq!((world.state().await, world.heard().await), (State::Unknown, vec!["Anna Notice".into()]));
    let before = world.last_seen().await;
    world.wait(6 * 60).await;
    beat().await;
    world.repeats("front", Opened).await;
    assert_eq!((world.heard().await, world.last_seen().await), (vec!["Anna Notice".into()], before));
}

#[tokio::test]
async fn an_event_from_history_is_not_added_beside_the_one_that_came_live() {
    let world = World::learned().await;
    world.reports(&["bell"], Doorbell).await;
    world.wait(30).await;
    let recalled = |seconds| Report {
        form: Form::Recalled,
        ..Report::new("bell", Doorbell, world.engine.now() - Duration::seconds(seconds))
    };
    world.engine.report(world.home, &[recalled(1799), recalled(600), recalled(600)]).await.unwrap();
    assert_eq!(world.as_("Rose").await.export().await.unwrap()["signals"].to_string().matches("doorbell").count(), 2);
}
