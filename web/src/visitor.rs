//! Who is asking for a page.

use std::net::SocketAddr;

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{header, request::Parts},
    response::{IntoResponse, Redirect, Response},
};
use porchlight_engine::{Caller, Error, Language};

use crate::{Shared, page::Stop, words::Words};

const COOKIE: &str = "porchlight";
const COOKIE_SECONDS: u32 = 30 * 24 * 3600;

pub(crate) struct Visitor {
    pub(crate) site: Shared,
    pub(crate) words: Words,
    /// Their session's secret, and whom it stands for.
    session: Option<(String, Caller)>,
    /// Where they come from, for counting attempts.
    pub(crate) address: String,
    /// The path and query that they asked for.
    pub(crate) here: String,
}

fn address(parts: &Parts) -> String {
    let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
    // Only a proxy on this machine is believed, and only about the hop that it added.
    let forwarded = parts
        .headers
        .get_all("x-forwarded-for")
        .iter()
        .next_back()
        .filter(|_| peer.is_some_and(|peer| peer.is_loopback()));
    let forwarded = forwarded.and_then(|value| value.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
    forwarded.or(peer).map(|address| address.to_string()).unwrap_or_default()
}

impl FromRequestParts<Shared> for Visitor {
    type Rejection = Stop;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Stop> {
        let texts = |name| parts.headers.get_all(name).iter().filter_map(|value| value.to_str().ok());
        let words = Words(if texts(header::ACCEPT_LANGUAGE).any(|wanted| wanted.starts_with("hi")) {
            Language::Hindi
        } else {
            Language::English
        });
        let secret = texts(header::COOKIE)
            .flat_map(|all| all.split(';'))
            .find_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='));
        let mut session = None;
        if let Some(secret) = secret {
            let caller = site.engine.session(secret).await.map_err(|fault| Stop::new(words, Error::Fault(fault)))?;
            session = caller.map(|caller| (secret.to_owned(), caller));
        }
        let here = parts.uri.path_and_query().map_or("/", |path| path.as_str()).to_owned();
        Ok(Self { site: site.clone(), words, session, address: address(parts), here })
    }
}

/// `path`, coming back to `next` afterwards.
pub(crate) fn then(path: &str, next: &str) -> String {
    format!("{path}?{}", url::form_urlencoded::Serializer::new(String::new()).append_pair("next", next).finish())
}

/// `next` if it is a page of this site, or else the front page.
pub(crate) fn within_site(next: &str) -> &str {
    let is_local = next.starts_with('/')
        && !next.starts_with("//")
        && next.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'\\');
    if is_local { next } else { "/" }
}

impl Visitor {
    pub(crate) fn caller(&self) -> Option<&Caller> {
        self.session.as_ref().map(|(_, caller)| caller)
    }

    pub(crate) fn secret(&self) -> Option<&str> {
        self.session.as_ref().map(|(secret, _)| secret.as_str())
    }

    /// Who they are, or else the way to the sign-in page.
    pub(crate) fn signed_in(&self) -> Result<&Caller, Stop> {
        self.caller().ok_or_else(|| Stop::Elsewhere(then("/sign-in", &self.here)))
    }

    pub(crate) fn stop(&self, error: impl Into<Error>) -> Stop {
        Stop::new(self.words, error.into())
    }

    /// Sends them on to `next` with this session or, if it is empty, with none.
    pub(crate) fn carry_on(&self, session: &str, next: &str) -> Response {
        let secure = if self.site.public_url.scheme() == "https" { "; Secure" } else { "" };
        let seconds = if session.is_empty() { 0 } else { COOKIE_SECONDS };
        let cookie = format!("{COOKIE}={session}; Path=/; HttpOnly; SameSite=Lax; Max-Age={seconds}{secure}");
        ([(header::SET_COOKIE, cookie)], Redirect::to(within_site(next))).into_response()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn signing_in_never_leads_to_another_site() {
        for next in ["https://other.example", "//other.example", "/\\other.example", "/\t/other.example", ""] {
            assert_eq!(super::within_site(next), "/");
        }
        assert_eq!(super::within_site("/oauth/authorize?a=b%2F"), "/oauth/authorize?a=b%2F");
    }
}
