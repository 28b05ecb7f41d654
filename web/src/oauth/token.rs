//! Giving and revoking tokens.

use axum::{
    Json,
    body::Bytes,
    extract::State,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use base64::{
    Engine as _,
    prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD},
};
use percent_encoding::percent_decode_str;
use porchlight_engine::Grant;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Client, Parameters, SERVICE_SCOPE};
use crate::{Shared, Site};

const VERIFIER_LENGTH: std::ops::RangeInclusive<usize> = 43..=128;

/// An error code of RFC 6749, section 5.2.
pub(super) struct Refusal(&'static str);

impl From<anyhow::Error> for Refusal {
    fn from(fault: anyhow::Error) -> Self {
        tracing::error!("a token request failed: {fault:#}");
        Self("temporarily_unavailable")
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = Json(json!({ "error": self.0 }));
        match self.0 {
            "invalid_client" => {
                (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic realm=\"Porchlight\"")], body)
                    .into_response()
            }
            // Not a 400, on which a client would throw away a good refresh token.
            "temporarily_unavailable" => (StatusCode::SERVICE_UNAVAILABLE, body).into_response(),
            _ => (StatusCode::BAD_REQUEST, body).into_response(),
        }
    }
}

fn basic(value: &HeaderValue) -> Option<(String, String)> {
    let (scheme, encoded) = value.to_str().ok()?.split_once(' ')?;
    let decoded = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?)
        .ok()
        .filter(|_| scheme.eq_ignore_ascii_case("basic"))?;
    let unescaped = |part| Some(percent_decode_str(part).decode_utf8().ok()?.into_owned());
    decoded.split_once(':').and_then(|(id, secret)| unescaped(id).zip(unescaped(secret)))
}

/// The client that is asking, by HTTP Basic or by the form, and what it asks.
fn authenticate<'a>(site: &'a Site, headers: &HeaderMap, body: &[u8]) -> Result<(&'a Client, Parameters), Refusal> {
    let form = Parameters::read(body).ok_or(Refusal("invalid_request"))?;
    let field = |name| form.get(name).unwrap_or_default().to_owned();
    let (id, secret) =
        headers.get(header::AUTHORIZATION).and_then(basic).unwrap_or((field("client_id"), field("client_secret")));
    let is_proved =
        |client: &&Client| Sha256::digest(client.secret.as_deref().unwrap_or_default()) == Sha256::digest(&secret);
    Ok((site.client(&id).filter(is_proved).ok_or(Refusal("invalid_client"))?, form))
}

pub(super) async fn token(State(site): State<Shared>, headers: HeaderMap, body: Bytes) -> Result<Json<Value>, Refusal> {
    let (client, form) = authenticate(&site, &headers, &body)?;
    let needed = |name| form.get(name).ok_or(Refusal("invalid_request"));
    if !site.is_for_us(&form) {
        return Err(Refusal("invalid_target"));
    }
    let tokens = match needed("grant_type")? {
        "authorization_code" => {
            let verifier = needed("code_verifier")?;
            let matches = |grant: &Grant| {
                let is_proved = VERIFIER_LENGTH.contains(&verifier.len())
                    && BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(verifier)) == grant.code_challenge;
                is_proved
                    && grant.client == client.id
                    && form.get("redirect_uri").is_none_or(|uri| uri == grant.redirect_uri)
            };
            site.engine.redeem_code(needed("code")?, matches).await?
        }
        "refresh_token" => site.engine.refresh(needed("refresh_token")?, &client.id).await?,
        "client_credentials" if client.secret.is_none() => return Err(Refusal("unauthorized_client")),
        "client_credentials" if form.get("scope").is_some_and(|scope| scope != SERVICE_SCOPE) => {
            return Err(Refusal("invalid_scope"));
        }
        "client_credentials" => Some(site.engine.service_token(&client.id, SERVICE_SCOPE).await?),
        _ => return Err(Refusal("unsupported_grant_type")),
    };
    let tokens = tokens.ok_or(Refusal("invalid_grant"))?;
    let mut reply = json!({ "access_token": tokens.access, "token_type": "Bearer", "expires_in": tokens.expires_in_seconds, "scope": tokens.scope });
    if let Some(refresh) = tokens.refresh {
        reply["refresh_token"] = refresh.into();
    }
    Ok(Json(reply))
}

pub(super) async fn revoke(State(site): State<Shared>, headers: HeaderMap, body: Bytes) -> Result<(), Refusal> {
    let (client, form) = authenticate(&site, &headers, &body)?;
    Ok(site.engine.revoke(form.get("token").ok_or(Refusal("invalid_request"))?, &client.id).await?)
}
