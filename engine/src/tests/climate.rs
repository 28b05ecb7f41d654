//! A cold or a hot home.

use serde_json::json;

use super::world::*;
use crate::*;

impl World {
    async fn reads(&self, room: &str, celsius: f64) {
        let device = format!("{room} thermometer");
        self.fits(&device, SensorKind::Thermometer, Some(room)).await;
        let report =
            Report { celsius: Some(celsius), ..Report::new(device, Observation::Temperature, self.engine.now()) };
        self.engine.report(self.home, &[report]).await.unwrap();
    }
}

#[tokio::test]
async fn a_cold_night_is_told_to_her_once_she_is_up_and_to_family_two_hours_later() {
    let world = World::learned().await;
    world.lives_until("23:00").await;
    world.reads("bedroom", 14.5).await;
    world.lives_until("07:00").await;
    assert_eq!(world.heard().await, NOBODY);
    world.lives_until("09:00").await;
    let hers = world.letters().await;
    assert_eq!(who(&hers), ["Rose Notice"]);
    holds(&hers[0].text, &["under 16 °C (61 °F) in the bedroom since 11 pm yesterday", "two hours more"]);
    lacks(&world.as_("Anna").await.status().await.unwrap().summary, &["°C"]);
    world.lives_until("20:00").await;
    let theirs = world.letters().await;
    assert_eq!((who(&theirs), (theirs[0].at - hers[0].at).whole_minutes()), (vec!["Anna Notice".into()], 120));
    lacks(&theirs[0].text, &["bedroom"]);
}

#[tokio::test]
async fn an_open_window_a_spare_room_and_a_room_that_she_warms_tell_family_nothing() {
    let world = World::new().await;
    world.lives_until("12:00").await;
    world.reads("office", 5.0).await;
    world.reads("kitchen", 33.0).await;
    world.lives_until("12:50").await;
    world.reads("kitchen", 24.0).await;
    world.reads("living", 15.0).await;
    world.lives_until("15:00").await;
    world.reads("living", 19.0).await;
    world.lives_until("20:00").await;
    assert_eq!(world.heard().await, ["Rose Notice"]);
}

#[tokio::test]
async fn an_extreme_is_a_question_at_any_hour_and_no_answer_is_an_alert() {
    let world = World::learned().await;
    world.lives_until("00:30").await;
    world.reads("bedroom", 8.0).await;
    let alert = world.alerted().await;
    assert_eq!(world.time(alert.at), "02:00");
    holds(&alert.text, &["under 10 °C (50 °F) in a room that she uses since 12:30 am"]);
}

#[tokio::test]
async fn the_limits_are_settings_in_either_scale() {
    let world = World::new().await;
    let set = async |limits| world.as_("Rose").await.set_temperature_limits(&from(limits)).await;
    holds(&refused(set(json!({ "cold": 65 })).await), &["Fahrenheit"]);
    holds(&refused(set(json!({ "cold": 9 })).await), &["must rise"]);
    holds(&set(json!({ "cold": 65, "fahrenheit": true })).await.unwrap().summary, &["Under 18.3 °C (65 °F)"]);
    world.lives_until("12:00").await;
    world.reads("living", 17.0).await;
    world.lives_until("13:05").await;
    assert_eq!(world.heard().await, ["Rose Notice"]);
}
