use anyhow::Result;
use axum::Router;
use porchlight_connectors::*;
use porchlight_engine::*;
use reqwest::Client;
use std::sync::Arc;
use tokio_util::sync::CancellationToken;
use url::Url;

fn allowed_hosts_fields(AllowedHosts(_): AllowedHosts) {}
fn services_fields(it: &Services) {
    let Services { client, hosts, public_url, weather } = it;
}
fn call_client() -> reqwest::Result<Client> {
    porchlight_connectors::client()
}

mod calendar {
    use super::*;
    use porchlight_connectors::calendar::*;
    fn call_routes(a: Engine) -> Router {
        porchlight_connectors::calendar::routes(a)
    }
}

mod home_assistant {
    use super::*;
    use porchlight_connectors::home_assistant::*;
    fn home_assistant_fields(it: &HomeAssistant) {
        let HomeAssistant { client, hosts } = it;
    }
    async fn call_link(a: &Access) -> Result<String, Error> {
        porchlight_connectors::home_assistant::link(a).await
    }
    fn call_routes(a: Engine) -> Router {
        porchlight_connectors::home_assistant::routes(a)
    }
}

mod monitor {
    use super::*;
    use porchlight_connectors::monitor::*;
    async fn call_ping(a: &Client, b: &Url) {
        porchlight_connectors::monitor::ping(a, b).await
    }
}

mod mqtt {
    use super::*;
    use porchlight_connectors::mqtt::*;
    fn mqtt_new(a: Engine, b: &Url, c: bool) -> Result<Mqtt> {
        Mqtt::new(a, b, c)
    }
    async fn mqtt_run(it: Mqtt) {
        Mqtt::run(it).await
    }
    fn call_check_prefix(a: &str) -> Result<&str> {
        porchlight_connectors::mqtt::check_prefix(a)
    }
}

mod naming {
    use super::*;
    use porchlight_connectors::naming::*;
    fn call_kind_of(a: &str) -> Option<SensorKind> {
        porchlight_connectors::naming::kind_of(a)
    }
    fn call_room_of(a: &str, b: SensorKind) -> Option<&'static str> {
        porchlight_connectors::naming::room_of(a, b)
    }
}

mod ntfy {
    use super::*;
    use porchlight_connectors::ntfy::*;
    fn ntfy_fields(it: &Ntfy) {
        let Ntfy { client, server, token, public_url } = it;
    }
}

mod ring {
    use super::*;
    use porchlight_connectors::ring::*;
    fn ring_fields(it: &Ring) {
        let Ring { engine, client, client_id, client_secret, hmac_key, api_url, token_url } = it;
    }
    fn ring_routes(it: Ring) -> Router {
        Ring::routes(it)
    }
    async fn ring_link(it: &Ring, b: &Access, c: &str, d: i64) -> Result<usize, Error> {
        Ring::link(it, b, c, d).await
    }
    async fn ring_sync(it: &Ring, b: Option<&str>) -> Result<()> {
        Ring::sync(it, b).await
    }
    fn call_routes(a: Engine, b: Option<&str>) -> Router {
        porchlight_connectors::ring::routes(a, b)
    }
}

mod smtp {
    use super::*;
    use porchlight_connectors::smtp::*;
    fn smtp_new(a: &Url, b: &str, c: Url) -> Result<Smtp> {
        Smtp::new(a, b, c)
    }
}

mod twilio {
    use super::*;
    use porchlight_connectors::twilio::*;
    fn twilio_fields(it: &Twilio) {
        let Twilio { client, api, account_sid, auth_token, from, public_url } = it;
    }
    fn twilio_routes(it: Twilio, b: Engine) -> Router {
        Twilio::routes(it, b)
    }
}

mod weather {
    use super::*;
    use porchlight_connectors::weather::*;
    fn weather_new(a: Client, b: Url, c: Url) -> Weather {
        Weather::new(a, b, c)
    }
}

mod webhook {
    use super::*;
    use porchlight_connectors::webhook::*;
    fn webhook_fields(it: &Webhook) {
        let Webhook { client, hosts, public_url } = it;
    }
}
