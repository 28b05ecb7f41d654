//! Ring's webhook envelope, version 1.1.

use porchlight_engine::{Hazard, Observation, Report, Timestamp};
use serde_json::Value;

/// Real ids run to 113 characters.
const LONGEST_ID: usize = 512;
/// The end of the year 9999.
const LATEST: i64 = 253_402_300_799_999;

/// Why a signed event is not kept. Never any of its content, since this goes to the log.
pub(super) type Unusable = &'static str;

/// What an envelope says.
pub(super) enum News {
    Report(Report),
    Hazard(Vec<String>, Hazard),
    Cleared(String, Hazard),
    /// Its owner has removed the app, and Ring has already ended its tokens.
    Unlinked,
}

/// The start of each `…_detected`, `…_exceeded` and `…_cleared` that is understood.
const HAZARDS: [(&str, Hazard); 5] = [
    ("tamper", Hazard::Tamper),
    ("flood", Hazard::Flood),
    ("freeze", Hazard::Freeze),
    ("temperature", Hazard::Temperature),
    ("co", Hazard::CarbonMonoxide),
];

fn hazard(data: &Value) -> Option<News> {
    if data["type"] == "subscription_deactivated" {
        let devices =
            data["relationships"]["devices"]["data"].as_array()?.iter().filter_map(|device| id(&device["id"]));
        return Some(News::Hazard(devices.map(str::to_owned).collect(), Hazard::Subscription));
    }
    let (name, change) = data["type"].as_str()?.split_once('_')?;
    let (hazard, device) = (HAZARDS.iter().find(|row| row.0 == name)?.1, id(&data["attributes"]["source"])?);
    match change {
        "detected" | "exceeded" => Some(News::Hazard(vec![device.to_owned()], hazard)),
        "cleared" => Some(News::Cleared(device.to_owned(), hazard)),
        _ => None,
    }
}

fn id(value: &Value) -> Option<&str> {
    value.as_str().filter(|id| (1..=LONGEST_ID).contains(&id.len()))
}

fn observation(data: &Value) -> Result<Observation, Unusable> {
    let sub_type = data["attributes"]["sub_type"].as_str().or(data["subType"].as_str());
    Ok(match data["type"].as_str().ok_or("it has no data.type")? {
        "motion_detected" if matches!(sub_type, Some("vehicle" | "package_delivery" | "animal" | "other_motion")) => {
            Observation::OtherMotion
        }
        "motion_detected" => Observation::Motion,
        "contact_sensor_faulted" => Observation::Opened,
        "contact_sensor_cleared" => Observation::Closed,
        "button_press" => Observation::Doorbell,
        "device_online" => Observation::Online,
        "device_offline" => Observation::Offline,
        "device_added" => Observation::Added,
        "device_removed" => Observation::Removed,
        _ => return Err("its type is not one that Porchlight uses"),
    })
}

/// The account that an envelope is for, and what it reports.
pub(super) fn read(body: &[u8]) -> Result<(String, News), Unusable> {
    let envelope: Value = serde_json::from_slice(body).map_err(|_| "it is not JSON")?;
    let (meta, data) = (&envelope["meta"], &envelope["data"]);
    let account = id(&meta["account_id"]).ok_or("it has no meta.account_id")?;
    if let Some(news) = hazard(data).or((data["type"] == "app_integration_removed").then_some(News::Unlinked)) {
        return Ok((account.to_owned(), news));
    }
    let observation = observation(data)?;
    let device = id(&data["attributes"]["source"]).ok_or("it has no attributes.source")?;
    let millis = data["attributes"]["timestamp"]
        .as_i64()
        .filter(|millis| *millis >= 0)
        .ok_or("it has no attributes.timestamp")?;
    let mut report = Report::new(device, observation, Timestamp::from_millis(millis.min(LATEST)));
    let keys = [("request", &meta["request_id"]), ("event", &data["id"])];
    report.dedupe_keys = keys.iter().filter_map(|(kind, value)| Some(format!("ring {kind} {}", id(value)?))).collect();
    if report.dedupe_keys.is_empty() {
        return Err("it has neither meta.request_id nor data.id");
    }
    // Not one of Ring's fields: the sandbox adds it.
    report.simulated = meta["simulated"] == true;
    Ok((account.to_owned(), News::Report(report)))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn motion(change: impl FnOnce(&mut Value)) -> Result<Observation, Unusable> {
        let data = json!({ "id": "e", "type": "motion_detected", "attributes": { "source": "d", "timestamp": 1_793_605_260_000_i64 } });
        let mut envelope = json!({ "meta": { "request_id": "r", "account_id": "a" }, "data": data });
        change(&mut envelope["data"]);
        read(envelope.to_string().as_bytes()).map(|(_, news)| match news {
            News::Report(report) => report.observation,
            _ => panic!("not a report"),
        })
    }

    #[test]
    fn both_shapes_of_motion_tell_a_person_from_a_car() {
        assert_eq!(motion(|data| data["subType"] = "human".into()), Ok(Observation::Motion));
        assert_eq!(motion(|data| data["subType"] = "vehicle".into()), Ok(Observation::OtherMotion));
        assert_eq!(motion(|data| data["attributes"]["sub_type"] = "motion".into()), Ok(Observation::Motion));
        assert_eq!(motion(|data| data["attributes"]["sub_type"] = "vehicle".into()), Ok(Observation::OtherMotion));
    }

    #[test]
    fn what_is_missing_is_named() {
        assert_eq!(motion(|data| data["attributes"]["timestamp"] = Value::Null), Err("it has no attributes.timestamp"));
        assert_eq!(motion(|data| *data = json!([])), Err("it has no data.type"));
    }
}
