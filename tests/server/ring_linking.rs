//! Linking a Ring account, against the simulated cloud.

use porchlight_connectors::ring::Ring;
use porchlight_engine::{Access, Clock, Engine, NewHome, Storage};
use ring_sandbox::{Cloud, Device, Household, Kind, Webhook};
use serde_json::{Value, json};
use time::{Duration, OffsetDateTime};

use crate::{pages::sign_up, running::*};

async fn serve(routes: axum::Router) -> String {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(axum::serve(listener, routes).into_future());
    url
}

async fn cloud() -> (Cloud, String) {
    let cloud = Cloud::new(Household::new(1), "id", "secret", "key");
    (cloud.clone(), serve(cloud.routes()).await)
}

#[tokio::test]
async fn an_account_is_linked_after_signing_in_warns_of_a_flood_and_is_unlinked() {
    let (cloud, url) = cloud().await;
    let flags = format!(
        "--open-sign-up --ring-client-id id --ring-client-secret secret --ring-hmac-key key --ring-api-url {url} --ring-token-url {url}/oauth/token"
    );
    let server = Server::serve(&flags.split(' ').collect::<Vec<_>>());
    let cookie = sign_up(&server, "/start", &[("resident", "Rose"), ("time_zone", "UTC")]).await;
    let csrf = crate::pages::csrf(&server, &cookie).await;
    let link = async |age: i64, cookie: &str| {
        let (code, query) = cloud.install(Clock::system().now().millis() - age);
        server
            .post("/ring/token")
            .form(&[("code", &*code), ("client_id", "id")])
            .send()
            .await
            .unwrap()
            .error_for_status()
            .unwrap();
        server
            .post(&format!("/ring/link?{query}"))
            .header("Cookie", cookie)
            .form(&[("home", "Rose"), ("csrf", &csrf)])
            .send()
            .await
            .unwrap()
    };
    assert_eq!(
        [link(0, "").await.status(), link(601_000, &cookie).await.status(), link(-60_000, &cookie).await.status()],
        [303, 400, 400]
    );
    assert_eq!(cloud.conditions().integration, None);
    cloud.conditions().hides_devices = true;
    holds(&link(0, &cookie).await.text().await.unwrap(), &["Linked, but not watching"]);
    cloud.conditions().hides_devices = false;
    holds(&link(0, &cookie).await.text().await.unwrap(), &["Devices found: 7"]);
    assert_eq!(cloud.conditions().integration.as_deref(), Some("completed"));
    holds(
        &server.command(&["call", "list_sensors"]).unwrap(),
        &["All 7 sensors are working", "front_door", "outdoors"],
    );

    let event = |kind: &str| {
        let data = json!({ "id": kind, "type": kind, "attributes": { "source": "basement", "timestamp": 1 } });
        json!({ "meta": { "account_id": Household::new(1).account_id }, "data": data })
    };
    assert_eq!(
        [server.webhook(&event("flood_detected")).await, server.webhook(&event("flood_detected")).await],
        ["stored", "duplicate"]
    );
    server.webhook(&event("app_integration_removed")).await;
    assert_eq!(server.webhook(&event("motion_detected")).await, "ignored");
    holds(&server.command(&["call", "get_wellbeing_status"]).unwrap(), &["cannot see"]);
}

/// The connector in this process, so that a round of keeping up can be run at will.
struct Linked {
    cloud: Cloud,
    ring: Ring,
    home: Access,
    _folder: tempfile::TempDir,
}

impl Linked {
    async fn new(expires_in: u32) -> Self {
        let ((cloud, url), folder) = (cloud().await, tempfile::tempdir().unwrap());
        cloud.conditions().expires_in = expires_in;
        let engine =
            Engine::open(Storage::folder(folder.path()).unwrap(), Clock::simulated(Clock::system().now()), Vec::new())
                .await
                .unwrap();
        let home = engine.create_home(None, &NewHome::new("Rose")).await.unwrap();
        let [api_url, token_url] = [url.clone(), format!("{url}/oauth/token")].map(|url| url.parse().unwrap());
        let [client_id, client_secret, hmac_key] = ["id", "secret", "key"].map(String::from);
        let (sender, client) = (client(), porchlight_connectors::client().unwrap());
        let ring = Ring { engine, client, client_id, client_secret, hmac_key, api_url, token_url };
        let time = Clock::system().now().millis();
        let (code, query) = cloud.install(time);
        sender
            .post(format!("{}/ring/token", serve(ring.clone().routes()).await))
            .form(&[("code", &*code), ("client_id", "id")])
            .send()
            .await
            .unwrap();
        ring.link(&home, query.split(['=', '&']).nth(1).unwrap(), time).await.unwrap();
        Self { cloud, ring, home, _folder: folder }
    }

    async fn troubles(&self) -> Value {
        self.ring.sync(None).await.unwrap();
        let sensors = self.home.sensors().await.unwrap().details.sensors;
        sensors.into_iter().filter_map(|sensor| Some((sensor.name, sensor.trouble?))).collect()
    }
}

#[tokio::test]
async fn status_gives_batteries_and_a_sensor_that_never_reported_gives_no_cover() {
    let linked = Linked::new(14_400).await;
    let (low, unseen) =
        (json!({ "battery_status": { "percentage": 9 } }), json!({ "reported_at": "1970-01-01T00:00:00Z" }));
    linked.cloud.conditions().statuses = vec![(Device::Hall, low), (Device::FrontDoor, unseen)];
    assert_eq!(
        linked.troubles().await,
        json!({ "Hall": "has a low battery", "Front door": "is offline, and its battery may be dead" })
    );
    linked.cloud.conditions().statuses.clear();
    assert_eq!(linked.troubles().await, json!({}));
}

#[tokio::test]
async fn a_429_is_waited_out_and_a_406_is_not_tried_again() {
    let linked = Linked::new(14_400).await;
    linked.cloud.conditions().statuses = vec![(Device::Hall, json!({ "online": false }))];
    linked.cloud.conditions().refusals = vec![406, 429, 429];
    assert_eq!(linked.troubles().await, json!({}));
    assert_eq!(linked.cloud.conditions().refusals, [429, 429]);
    assert!(linked.troubles().await["Hall"].is_string());
}

#[tokio::test]
async fn each_refresh_token_is_used_once_and_by_one_node() {
    let linked = Linked::new(60).await;
    for node in ["one", "other", "one"] {
        linked.ring.sync(Some(node)).await.unwrap();
    }
    assert_eq!(linked.cloud.conditions().grants, 3);
}

#[tokio::test]
async fn history_fills_a_gap_across_pages_once_and_stops_at_an_empty_page() {
    let linked = Linked::new(14_400).await;
    let ring_at = |minutes| Webhook {
        account_id: String::new(),
        device_id: String::new(),
        kind: Kind::Rang,
        at: OffsetDateTime::now_utc() + Duration::minutes(minutes),
    };
    linked.cloud.conditions().history = [5, 10, 15, 20].map(ring_at).into();
    for _ in 0..2 {
        linked.ring.engine.pass(Duration::HOUR).await.unwrap();
        linked.ring.sync(None).await.unwrap();
        assert_eq!(linked.home.export().await.unwrap()["signals"].to_string().matches("\"doorbell\"").count(), 4);
    }
}

#[tokio::test]
async fn a_forbidden_account_is_blind_and_not_still() {
    let linked = Linked::new(14_400).await;
    linked.cloud.conditions().refusals = vec![403];
    linked.ring.sync(None).await.unwrap();
    holds(&linked.home.status().await.unwrap().summary, &["cannot see"]);
}
