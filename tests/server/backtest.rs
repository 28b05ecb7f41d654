//! `porchlight backtest`.

use std::fs;

use serde_json::{Value, json};

use crate::running::*;

const SAMPLE: &str = include_str!("../../fixtures/simulated-home.csv");

fn backtest(recording: &str, collapses: &str, more: &[&str]) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("home.csv"), recording).unwrap();
    fs::write(folder.path().join("times"), collapses).unwrap();
    run(folder.path(), &[&["backtest", "home.csv", "--time-zone", "Europe/London"], more].concat(), "")
}

fn result(recording: &str, collapses: &str) -> Value {
    serde_json::from_str(&backtest(recording, collapses, &["--json", "--collapses", "times"]).unwrap()).unwrap()
}

#[test]
fn the_one_still_afternoon_is_found_and_collapses_keep_their_order() {
    let found = result(SAMPLE, "2026-10-31T18:00:00\n\n2026-10-23T10:00:00Z\n");
    assert_eq!(found["signals"], SAMPLE.lines().count() - 1);
    // She says that she is fine, and stays still for hours more.
    assert_eq!(found["check_ins"].as_array().unwrap().len(), 2);
    for asked in found["check_ins"].as_array().unwrap() {
        holds(&asked.to_string(), &["2026-10-29T", "No movement since 1:21 pm"]);
    }
    assert_eq!(
        [&found["collapses"][0]["at"], &found["collapses"][1]["at"]],
        ["2026-10-31T18:00:00+00:00", "2026-10-23T11:00:00+01:00"]
    );
}

#[test]
fn a_collapse_does_not_depend_on_later_rows() {
    let (cut, time) = (&SAMPLE[..SAMPLE.find("2026-10-27T16").unwrap()], "2026-10-27 15:59:59");
    let noticed = result(SAMPLE, time)["collapses"].clone();
    assert!(noticed[0]["noticed_at"].is_string());
    assert_eq!(result(cut, time)["collapses"], noticed);
}

#[test]
fn a_file_saved_by_a_spreadsheet_gives_the_same_result() {
    let respelled = |line: &str| {
        format!(
            "{}/{}/{} {}\r\n;;;\r\n",
            &line[8..10],
            &line[5..7],
            &line[..4],
            line[11..].to_uppercase().replace(',', "; ")
        )
    };
    let saved: String = SAMPLE.lines().skip(1).collect::<Vec<_>>().into_iter().rev().map(respelled).collect();
    assert_eq!(result(&format!("\u{feff}Mum's house\r\n\r\nTime;Sensor;Room;Kind\r\n{saved}"), ""), result(SAMPLE, ""));
}

#[test]
fn a_bad_row_is_named_by_its_line() {
    for (row, cause) in [
        ("2026-10-13T25:00,a,hall,motion", "not a date and time"),
        ("2026-10-13T10:00,a,attic,motion", "not a room"),
        ("2026-10-13T10:00,a,hall", "not a kind"),
        ("03/04/2026 10:00,a,hall,motion", "--date-order"),
        ("2062-10-13T10:00,a,hall,motion", "over a year apart"),
    ] {
        holds(
            &backtest(&format!("time,sensor,room,kind\n2026-10-13T09:00,a,hall,motion\n\n{row}\n"), "", &[])
                .unwrap_err(),
            &["line 4", cause],
        );
    }
}

#[test]
fn in_a_home_assistant_export_only_changes_are_signals() {
    let export = "entity_id,state,last_changed
binary_sensor.kitchen_motion,on,2026-11-02T00:00:00.000Z
binary_sensor.kitchen_motion,off,2026-11-02T00:01:00.000Z
binary_sensor.kitchen_motion,on,2026-11-02T07:41:03.412Z
binary_sensor.kitchen_motion,unavailable,2026-11-02T08:00:00.000Z
binary_sensor.kitchen_motion,on,2026-11-02T08:05:00.000Z
sensor.kitchen_temperature,21.5,2026-11-02T00:00:00.000Z
binary_sensor.front_door,off,2026-11-02T00:00:00.000Z
binary_sensor.front_door,on,2026-11-02T07:50:00.000Z
binary_sensor.front_door,off,2026-11-02T07:50:09.000Z";
    assert_eq!(
        result(export, ""),
        json!({ "signals": 3, "check_ins": [], "collapses": [], "notices": [], "night_trips": {} })
    );
}

#[test]
fn mats_and_hazards_in_a_recording_disturb_whom_they_would_live() {
    let recording = "time,sensor,room,kind,value
2026-11-02T21:50,pir,bedroom,motion
2026-11-02T22:00,bed,bedroom,In bed
2026-11-02T22:30,thermometer,bedroom,temperature,\"18,5\"
2026-11-03T02:10,bed,bedroom,out_of_bed
2026-11-03T03:00,bed,bedroom,in_bed
2026-11-03T03:30,alarm,,smoke
2026-11-03T03:32,alarm,,clear
2026-11-03T04:00,leak,kitchen,water
2026-11-03T05:00,pendant,,button";
    let found = result(recording, "");
    let times: Vec<_> =
        found["check_ins"].as_array().unwrap().iter().map(|one| &one["at"].as_str().unwrap()[11..16]).collect();
    assert_eq!((times, &found["signals"]), (vec!["02:55", "03:30", "05:00"], &json!(1)));
}

#[test]
fn callers_at_the_door_are_not_her_and_the_front_room_is() {
    let day = |entity: &str| {
        let row = |entity: &str, hour: u8| {
            [("on", 1), ("off", 2)]
                .map(|(state, minute)| format!("binary_sensor.{entity},{state},2026-11-02T{hour:02}:0{minute}:00Z\n"))
        };
        let rows =
            [7, 8, 20].map(|hour| row("kitchen_motion", hour)).into_iter().chain((8..20).map(|hour| row(entity, hour)));
        let found = result(&format!("entity_id,state,last_changed\n{}", rows.flatten().collect::<String>()), "");
        found["check_ins"][0]["at"].as_str().map(|at| at[11..16].to_owned())
    };
    for entity in ["front_door_doorbell", "front_door_person_detection", "car_door_front_left"] {
        assert_eq!(day(entity).as_deref(), Some("13:01"), "{entity}");
    }
    assert_eq!(["front_room_motion", "main_floor_motion"].map(day), [None, None]);
}

#[test]
fn the_report_has_a_chart_the_reasons_a_rate_and_the_time_to_notice() {
    holds(
        &backtest(SAMPLE, "", &[]).unwrap(),
        &["Thu 2026-10-29", "??", "No movement since", "95% interval", "by hour of day"],
    );
}
