//! What couriers that speak HTTP share.

use std::time::Duration;

use porchlight_engine::Outcome;
use reqwest::{
    Client, RequestBuilder, Response, StatusCode,
    header::{DATE, RETRY_AFTER},
    redirect::Policy,
};
use time::{OffsetDateTime, format_description::well_known::Rfc2822};
use url::Url;

/// A client that follows no redirect, since one could lead to a host that is not allowed.
pub fn client() -> reqwest::Result<Client> {
    Client::builder()
        .user_agent(concat!("Porchlight/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none())
        .connect_timeout(Duration::from_secs(5))
        .timeout(Duration::from_secs(15))
        .build()
}

/// The hosts, each with or without a port, that the operator lets homes name in a channel.
#[derive(Clone, Debug, Default)]
pub struct AllowedHosts(pub Vec<String>);

impl AllowedHosts {
    #[doc(hidden)]
    pub fn check(&self, address: &str) -> Result<Url, String> {
        let url = Url::parse(address).ok().filter(|url| ["http", "https"].contains(&url.scheme()));
        let url = url.ok_or("The address must begin with https:// or http://.")?;
        let host = url.host_str().unwrap_or_default();
        let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
        if self.0.iter().any(|allowed| allowed.eq_ignore_ascii_case(host) || allowed.eq_ignore_ascii_case(&with_port)) {
            return Ok(url);
        }
        Err(format!(
            "This server may not call {host}. Whoever runs it can allow that on its Server page, or with the allow-host setting."
        ))
    }

    /// For sending: the list may have shrunk since the channel was saved.
    pub(crate) fn recheck(&self, address: &str) -> Result<Url, Outcome> {
        self.check(address).map_err(|_| Outcome::Failed { cause: "its host is not allowed".into() })
    }
}

/// The response if it is a success, or else what its failure means for the letter.
pub(crate) async fn send(request: RequestBuilder) -> Result<Response, Outcome> {
    let response = request.send().await.map_err(unreachable)?;
    failure(&response).map_or(Ok(response), Err)
}

/// The plain cause of a failure. It holds no address.
pub(crate) fn cause(error: reqwest::Error) -> anyhow::Error {
    match error.is_timeout() {
        true => anyhow::anyhow!("no reply in time"),
        false => anyhow::anyhow!("{}", anyhow::Error::from(error.without_url()).root_cause()),
    }
}

/// Any response, or else the plain cause that there is none.
pub(crate) async fn sent(request: RequestBuilder) -> anyhow::Result<Response> {
    request.send().await.map_err(cause)
}

/// A listener's failure, unless this is a success.
pub(crate) fn fetched(response: Response) -> anyhow::Result<Response> {
    match failure(&response) {
        None => Ok(response),
        Some(Outcome::Retry { after: Some(pause), .. }) => Err(crate::listening::AsksForPause(pause).into()),
        Some(_) => anyhow::bail!("it answers {}", response.status()),
    }
}

/// The time by the service's clock. A box with no battery can start with its own far out.
pub(crate) fn its_time(response: &Response) -> OffsetDateTime {
    let date = response.headers().get(DATE).and_then(|date| OffsetDateTime::parse(date.to_str().ok()?, &Rfc2822).ok());
    date.unwrap_or_else(OffsetDateTime::now_utc)
}

/// The JSON of a success, or else the status and what the service says under `field`. For the person who is trying it.
pub(crate) async fn tried(request: RequestBuilder, field: &str) -> anyhow::Result<serde_json::Value> {
    let response = sent(request).await?;
    let (status, body) = (response.status(), response.json::<serde_json::Value>().await.unwrap_or_default());
    let said = body[field].as_str().map(|said| format!(": {said:.200}")).unwrap_or_default();
    // A proxy may pass on only what messages need.
    anyhow::ensure!(status != StatusCode::NOT_FOUND, crate::providers::Doubt(format!("it answers {status}{said}")));
    anyhow::ensure!(status.is_success(), "it answers {status}{said}");
    Ok(body)
}

pub(crate) fn unreachable(error: reqwest::Error) -> Outcome {
    // The error's own text holds the address.
    let cause = if error.is_timeout() { "no reply in time" } else { "the connection failed" };
    Outcome::Retry { cause: cause.into(), after: None }
}

pub(crate) fn failure(response: &Response) -> Option<Outcome> {
    let status = response.status();
    let cause = format!("HTTP {status}");
    if status.is_server_error() || [StatusCode::TOO_MANY_REQUESTS, StatusCode::REQUEST_TIMEOUT].contains(&status) {
        let after = response.headers().get(RETRY_AFTER).and_then(|value| value.to_str().ok()?.parse().ok());
        return Some(Outcome::Retry { cause, after: after.map(Duration::from_secs) });
    }
    (!status.is_success()).then_some(Outcome::Failed { cause })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_hosts_and_ports_are_allowed() {
        let hosts = AllowedHosts(vec!["Hooks.example".into(), "ha.example:8123".into()]);
        for good in ["https://hooks.example/a", "http://hooks.example:81/", "http://ha.example:8123/x"] {
            assert!(hosts.check(good).is_ok(), "{good}");
        }
        for bad in [
            "http://ha.example/",
            "https://hooks.example.other.example/",
            "https://hooks.example@other.example/",
            "ftp://hooks.example",
        ] {
            assert!(hosts.check(bad).is_err(), "{bad}");
        }
    }
}
