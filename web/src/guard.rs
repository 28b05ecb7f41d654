//! Keeps other sites out: their names for this server (DNS rebinding), their forms and their frames.

use axum::{
    extract::{Request, State},
    http::{HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use url::{Host, Url};

use crate::Shared;

const POLICY: &str = "default-src 'self'; base-uri 'none'; frame-ancestors 'none'";

/// A bare address cannot be rebound, so any is allowed.
fn is_ours(host: &str, public_url: &Url) -> bool {
    match Url::parse(&format!("http://{host}")).as_ref().map(Url::host) {
        Ok(Some(Host::Domain(name))) => name == "localhost" || Some(name) == public_url.host_str(),
        Ok(Some(_)) => true,
        _ => false,
    }
}

pub(crate) async fn check(State(site): State<Shared>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !is_ours(host, &site.public_url) {
        return (
            StatusCode::FORBIDDEN,
            "Porchlight does not answer to this name. Its operator can set it as the public-url.\n",
        )
            .into_response();
    }
    let is_own =
        |origin: &str| origin == site.origin() || origin.split_once("://").is_some_and(|(_, origin)| origin == host);
    // An answer is proved by its ticket and uses no cookie, and ntfy's web app posts it from its own origin.
    if !text(header::ORIGIN).is_none_or(is_own) && !request.uri().path().starts_with("/act/") {
        return (StatusCode::FORBIDDEN, "Porchlight takes no requests from other sites.\n").into_response();
    }
    next.run(request).await
}

pub(crate) async fn headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
