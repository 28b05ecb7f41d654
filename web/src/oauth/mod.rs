//! OAuth 2.1, as Alexa+ account linking needs it. Clients are configured, never registered.

mod authorize;
mod token;

use axum::{
    Json, Router,
    extract::State,
    routing::{get, post},
};
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use crate::{Shared, Site};

/// Lists tools, and never reaches a home.
const SERVICE_SCOPE: &str = "mcp:service";
const PERSON_SCOPES: [&str; 2] = ["mcp:tools", "mcp:resources"];
/// Attempts at a client's secret are not counted, so it must be beyond guessing.
const SHORTEST_SECRET: usize = 24;

/// An app that people may link to their account.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Client {
    id: String,
    /// What the consent page calls it.
    name: String,
    /// `None` for an app that runs on a person's own device, and so cannot keep one.
    secret: Option<String>,
    /// Matched exactly.
    #[serde(default)]
    redirect_uris: Vec<String>,
}

pub(crate) fn check(clients: &[Client]) -> Result<(), String> {
    let is_private =
        |url: &Url| url.scheme() != "http" || matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let is_good = |uri: &String| Url::parse(uri).is_ok_and(|url| url.fragment().is_none() && is_private(&url));
    for (index, Client { id, secret, redirect_uris, .. }) in clients.iter().enumerate() {
        if clients[..index].iter().any(|other| other.id == *id) {
            return Err(format!("there are two OAuth clients with the id {id}"));
        }
        if secret.as_ref().is_some_and(|secret| secret.len() < SHORTEST_SECRET) {
            return Err(format!("the secret of OAuth client {id} needs at least {SHORTEST_SECRET} characters"));
        }
        if let Some(uri) = redirect_uris.iter().find(|uri| !is_good(uri)) {
            return Err(format!(
                "{uri} cannot be a redirect of OAuth client {id}: it must be a whole address with no #, and https unless it is on loopback"
            ));
        }
    }
    Ok(())
}

/// A request's parameters. None may be given twice.
struct Parameters(Vec<(String, String)>);

impl Parameters {
    fn read(encoded: &[u8]) -> Option<Self> {
        let pairs: Vec<_> =
            url::form_urlencoded::parse(encoded).into_owned().filter(|(_, value)| !value.is_empty()).collect();
        let names: std::collections::HashSet<_> = pairs.iter().map(|(name, _)| name).collect();
        (names.len() == pairs.len()).then_some(Self(pairs))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|pair| pair.0 == name).map(|pair| pair.1.as_str())
    }
}

impl Site {
    fn client(&self, id: &str) -> Option<&Client> {
        self.clients.iter().find(|client| client.id == id)
    }

    fn resource(&self) -> String {
        format!("{}/mcp", self.origin())
    }

    /// There is one resource, so a request that names none means that one.
    fn is_for_us(&self, parameters: &Parameters) -> bool {
        parameters.get("resource").is_none_or(|resource| resource.trim_end_matches('/') == self.resource())
    }
}

async fn resource_metadata(State(site): State<Shared>) -> Json<Value> {
    Json(json!({
        "resource": site.resource(),
        "resource_name": "Porchlight",
        "authorization_servers": [site.origin()],
        "scopes_supported": PERSON_SCOPES,
        "bearer_methods_supported": ["header"],
    }))
}

async fn server_metadata(State(site): State<Shared>) -> Json<Value> {
    let (origin, methods) = (site.origin(), ["client_secret_basic", "client_secret_post", "none"]);
    Json(json!({
        "issuer": origin,
        "authorization_endpoint": format!("{origin}/oauth/authorize"),
        "token_endpoint": format!("{origin}/oauth/token"),
        "revocation_endpoint": format!("{origin}/oauth/revoke"),
        "scopes_supported": [PERSON_SCOPES[0], PERSON_SCOPES[1], SERVICE_SCOPE],
        "response_types_supported": ["code"],
        "grant_types_supported": ["authorization_code", "refresh_token", "client_credentials"],
        "code_challenge_methods_supported": ["S256"],
        "token_endpoint_auth_methods_supported": methods,
        "revocation_endpoint_auth_methods_supported": methods,
        "authorization_response_iss_parameter_supported": true,
    }))
}

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/.well-known/oauth-protected-resource", get(resource_metadata))
        .route("/.well-known/oauth-protected-resource/mcp", get(resource_metadata))
        .route("/.well-known/oauth-authorization-server", get(server_metadata))
        .route("/oauth/authorize", get(authorize::ask).post(authorize::decide))
        .route("/oauth/token", post(token::token))
        .route("/oauth/revoke", post(token::revoke))
}
