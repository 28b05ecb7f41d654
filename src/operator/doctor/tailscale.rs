//! What this machine's Tailscale says of itself. Its local API is marked unstable, so the command is asked.

use std::time::Duration;

use serde_json::Value;
use time::{OffsetDateTime, format_description::well_known::Rfc3339};
use tokio::process::Command;
use url::Url;

const TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Tailscale {
    /// Such as `box.tail1234.ts.net`.
    pub(super) name: String,
    /// `None` if expiry is switched off.
    pub(super) key_expiry: Option<OffsetDateTime>,
    /// The public address that leads to this server.
    pub(super) funnel: Option<Url>,
}

async fn output(arguments: &[&str]) -> Option<Value> {
    let running = Command::new("tailscale").args(arguments).kill_on_drop(true).output();
    serde_json::from_slice(&tokio::time::timeout(TIMEOUT, running).await.ok()?.ok()?.stdout).ok()
}

/// What is served without Funnel is for the tailnet alone.
fn funnel(served: &Value, port: u16) -> Option<Url> {
    let leads_here = |place: &str| {
        let target = served["Web"][place]["Handlers"]["/"]["Proxy"].as_str().and_then(|target| Url::parse(target).ok());
        target.is_some_and(|target| target.port_or_known_default() == Some(port))
    };
    let (place, _) =
        served["AllowFunnel"].as_object()?.iter().find(|(place, is_on)| **is_on == true && leads_here(place))?;
    format!("https://{place}").parse().ok()
}

impl Tailscale {
    /// `None` unless it is installed, and has been signed in.
    pub(super) async fn ask(port: u16) -> Option<Self> {
        let own = &output(&["status", "--json"]).await?["Self"];
        Some(Self {
            name: own["DNSName"].as_str().filter(|name| !name.is_empty())?.trim_end_matches('.').into(),
            key_expiry: own["KeyExpiry"].as_str().and_then(|at| OffsetDateTime::parse(at, &Rfc3339).ok()),
            funnel: output(&["funnel", "status", "--json"]).await.and_then(|served| funnel(&served, port)),
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_a_public_funnel_to_this_port_is_this_servers_address() {
        let to = |port: u16| json!({ "Handlers": { "/": { "Proxy": format!("http://127.0.0.1:{port}") } } });
        let served = json!({
            "Web": { "box.t.ts.net:443": to(8700), "box.t.ts.net:8443": to(8123), "box.t.ts.net:10000": to(9000) },
            "AllowFunnel": { "box.t.ts.net:443": true, "box.t.ts.net:8443": true },
        });
        let found = [8700, 8123, 9000].map(|port| super::funnel(&served, port).map(String::from));
        assert_eq!(found, [Some("https://box.t.ts.net/".into()), Some("https://box.t.ts.net:8443/".into()), None]);
    }
}
