//! Keeps other sites out: their names for this server (DNS rebinding), their forms and their frames.

use axum::{
    body::to_bytes,
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Response},
};
use url::{Host, Url};

use crate::{
    LARGEST_FORM, LARGEST_UPLOAD, Shared,
    visitor::{SCREEN, SESSION, csrf},
};

const POLICY: &str = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

/// A bare address cannot be rebound, so any is allowed. Nor can a name that only the home's network gives out.
fn is_ours(host: &str, site: &Shared) -> bool {
    let is_announced = || site.control.as_ref().is_some_and(|control| control.is_announced());
    match Url::parse(&format!("http://{host}")).as_ref().map(Url::host) {
        Ok(Some(Host::Domain(name))) => {
            name == "localhost"
                || Some(name) == site.public_url.host_str()
                || name.ends_with(".local") && is_announced()
        }
        Ok(Some(_)) => true,
        _ => false,
    }
}

pub(crate) async fn check(State(site): State<Shared>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    if !is_ours(host, &site) {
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

/// A post that acts by a cookie must also carry that cookie's token, since old browsers send no `Origin`.
pub(crate) async fn forms(request: Request, next: Next) -> Response {
    let path = request.uri().path();
    let cookie = if path.starts_with("/screen/") { SCREEN } else { SESSION };
    let uses_no_cookie = ["/act/", "/reset/", "/forgot", "/sign-in", "/oauth/token", "/oauth/revoke"]
        .iter()
        .any(|start| path.starts_with(start))
        || path == "/screen";
    let Some(wanted) =
        cookie.of(request.headers()).filter(|_| request.method() == Method::POST && !uses_no_cookie).map(csrf)
    else {
        return next.run(request).await;
    };
    let largest = if path.starts_with("/homes/") { LARGEST_UPLOAD } else { LARGEST_FORM };
    let (parts, body) = request.into_parts();
    let Ok(body) = to_bytes(body, largest).await else {
        return (StatusCode::PAYLOAD_TOO_LARGE, format!("A form may be at most {} KiB.\n", largest / 1024))
            .into_response();
    };
    // Digests of both are compared, so the time taken says nothing about the token.
    if url::form_urlencoded::parse(&body)
        .find(|(name, _)| name == "csrf")
        .is_none_or(|(_, given)| csrf(&given) != csrf(&wanted))
    {
        return (StatusCode::FORBIDDEN, "This form is out of date. Go back, load the page again, and try once more.\n")
            .into_response();
    }
    next.run(Request::from_parts(parts, body.into())).await
}

pub(crate) async fn headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.entry(header::CONTENT_SECURITY_POLICY).or_insert(HeaderValue::from_static(POLICY));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}
