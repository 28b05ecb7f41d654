//! Finding a Home Assistant, and signing in to it: by a long-lived token, or on its own page (IndieAuth).

use anyhow::{Context, Result, anyhow, bail};
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use porchlight_engine::secret;
use reqwest::{Client, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use url::Url;

use crate::{AllowedHosts, http};

/// A secret that begins so holds a client id and a refresh token. Any other is a long-lived token.
const REFRESH: &str = "refresh ";
/// Its own default. Under its Supervisor it is 80.
const USUAL_PORT: u16 = 8123;

/// It does not take the token. Trying again could get this machine banned.
#[derive(Debug, thiserror::Error)]
#[error("Home Assistant does not accept that sign-in. It may have been revoked, or copied only in part")]
pub(super) struct Refused;

/// What a person may have meant. They often paste the address of a dashboard.
fn addresses(typed: &str) -> Result<Vec<String>> {
    let typed = typed.trim();
    let has_scheme = typed.contains("://");
    let url = Url::parse(&if has_scheme { typed.to_owned() } else { format!("http://{typed}") });
    let url = url.ok().filter(|url| ["http", "https"].contains(&url.scheme()));
    let url = url.context("That is not an address. It looks like http://homeassistant.local:8123")?;
    let origin = url.origin().ascii_serialization();
    let is_port_open_to_doubt = url.scheme() == "http" && url.port().is_none() && !typed.contains(":80");
    Ok(is_port_open_to_doubt.then(|| format!("{origin}:{USUAL_PORT}")).into_iter().chain([origin]).collect())
}

async fn greet(client: &Client, server: &str) -> Result<()> {
    // It needs no token, so it does not count as a failed sign-in.
    let response = http::sent(client.get(format!("{server}/auth/providers"))).await?;
    let status = response.status();
    if !response.json::<Value>().await.is_ok_and(|body| body["providers"].is_array()) {
        bail!("it answers {status}, and not as Home Assistant does");
    }
    Ok(())
}

/// The address at which a Home Assistant answers. With no `hosts`, the asker may allow any.
///
/// # Errors
/// Sentences that say what was tried, and what came of it.
pub async fn find(client: &Client, typed: &str, hosts: Option<&AllowedHosts>) -> Result<String, String> {
    let mut failures = Vec::new();
    for server in addresses(typed).map_err(|cause| format!("{cause}."))? {
        if let Some(Err(refusal)) = hosts.map(|hosts| hosts.check(&server)) {
            failures.push(refusal);
            continue;
        }
        match greet(client, &server).await {
            Ok(()) => return Ok(server),
            Err(cause) => failures.push(format!("{server}: {cause:#}.")),
        }
    }
    failures.dedup();
    Err(failures.join(" "))
}

async fn tokens(client: &Client, server: &str, form: &[(&str, &str)]) -> Result<Value> {
    let response = http::sent(client.post(format!("{server}/auth/token")).form(form)).await?;
    // A 403 is a user who has been switched off.
    if [StatusCode::BAD_REQUEST, StatusCode::FORBIDDEN].contains(&response.status()) {
        return Err(Refused.into());
    }
    Ok(response.error_for_status().map_err(reqwest::Error::without_url)?.json().await?)
}

fn refresh_parts(secret: &str) -> Option<(&str, &str)> {
    secret.strip_prefix(REFRESH)?.split_once(' ')
}

/// What to send as a bearer token now.
pub(super) async fn access_token(client: &Client, server: &str, secret: &str) -> Result<String> {
    let Some((client_id, token)) = refresh_parts(secret) else { return Ok(secret.into()) };
    let form = [("grant_type", "refresh_token"), ("client_id", client_id), ("refresh_token", token)];
    let given = tokens(client, server, &form).await?;
    given["access_token"].as_str().map(str::to_owned).ok_or(anyhow!("it gave no access token"))
}

/// Ends a sign-in that was made on its page. A long-lived token is its owner's to end.
pub(super) async fn revoke(client: &Client, server: &str, secret: &str) -> Result<()> {
    if let Some((_, token)) = refresh_parts(secret) {
        http::sent(client.post(format!("{server}/auth/revoke")).form(&[("token", token)])).await?;
    }
    Ok(())
}

/// A sign-in on Home Assistant's own page, while the person is there.
#[derive(Serialize, Deserialize)]
pub struct Consent {
    pub server: String,
    pub state: String,
    /// Where it sends them back to. Its origin is our client id.
    back: Url,
    verifier: String,
}

impl Consent {
    pub fn new(server: String, back: Url) -> Self {
        Self { server, back, state: secret(), verifier: format!("{}{}", secret(), secret()) }
    }

    fn client_id(&self) -> String {
        format!("{}/", self.back.origin().ascii_serialization())
    }

    /// Where to send the browser.
    pub fn page(&self) -> String {
        let query = url::form_urlencoded::Serializer::new(String::new())
            .append_pair("response_type", "code")
            .append_pair("client_id", &self.client_id())
            .append_pair("redirect_uri", self.back.as_str())
            .append_pair("state", &self.state)
            .append_pair("code_challenge", &BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&self.verifier)))
            .append_pair("code_challenge_method", "S256")
            .finish();
        format!("{}/auth/authorize?{query}", self.server)
    }

    /// Trades the code that the browser brought back for the link's secret.
    pub async fn redeem(&self, client: &Client, code: &str) -> Result<String> {
        let client_id = self.client_id();
        let form = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("client_id", &client_id),
            ("redirect_uri", self.back.as_str()),
            ("code_verifier", &self.verifier),
        ];
        let given = tokens(client, &self.server, &form).await?;
        Ok(format!("{REFRESH}{client_id} {}", given["refresh_token"].as_str().context("it gave no refresh token")?))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_is_read_as_people_type_or_paste_it() {
        let read = |typed| super::addresses(typed).unwrap();
        assert_eq!(read(" HomeAssistant.local "), ["http://homeassistant.local:8123", "http://homeassistant.local"]);
        assert_eq!(read("http://10.0.0.5:8123/lovelace/0?edit=1"), ["http://10.0.0.5:8123"]);
        assert_eq!(read("https://ha.example.org/"), ["https://ha.example.org"]);
        assert_eq!(read("10.0.0.5:80"), ["http://10.0.0.5"]);
        assert!(super::addresses("ftp://ha").is_err() && super::addresses("").is_err());
    }
}
