//! Who is asking for a page.

use std::net::SocketAddr;

use axum::{
    extract::{ConnectInfo, FromRequestParts},
    http::{HeaderMap, HeaderName, header, request::Parts},
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use base64::{Engine as _, prelude::BASE64_URL_SAFE_NO_PAD};
use cookie::SameSite;
use porchlight_engine::{Access, Caller, Error, Language};
use sha2::{Digest, Sha256};
use url::{Host, Url};

use crate::{Shared, control::Control, page::Stop, words::Words};

/// A cookie's name, path and life in days. With none, it goes when the browser closes.
pub(crate) struct Cookie(&'static str, &'static str, Option<u32>);

pub(crate) const SESSION: Cookie = Cookie("porchlight", "/", Some(30));
/// The session of a second person at the voice host.
pub(crate) const BESIDE: Cookie = Cookie("porchlight-beside", "/homes", None);
/// Browsers keep one for no longer than this. It is renewed whenever the screen loads.
pub(crate) const SCREEN: Cookie = Cookie("porchlight-screen", "/screen", Some(400));

impl Cookie {
    pub(crate) fn of<'a>(&self, headers: &'a HeaderMap) -> Option<&'a str> {
        let sent = headers.get_all(header::COOKIE).iter().filter_map(|value| value.to_str().ok());
        sent.flat_map(cookie::Cookie::split_parse).flatten().find(|cookie| cookie.name() == self.0)?.value_raw()
    }
}

/// What a form must carry to show that it came from a page that was sent to this cookie's holder.
pub(crate) fn csrf(secret: &str) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::new_with_prefix("csrf").chain_update(secret).finalize())
}

pub(crate) struct Visitor {
    pub(crate) site: Shared,
    pub(crate) words: Words,
    /// Their session's secret, and whom it stands for.
    session: Option<(String, Caller)>,
    /// Where they come from, for counting attempts.
    pub(crate) address: String,
    /// The path and query that they asked for.
    pub(crate) here: String,
    pub(crate) headers: HeaderMap,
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

/// The first of the browser's languages that Porchlight speaks.
fn language(headers: &HeaderMap) -> Language {
    let wanted = headers.get(header::ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let spoken = |tag: &String| Language::ALL.iter().copied().find(|one| tag.split('-').next() == Some(one.tag()));
    accept_language::parse(wanted).iter().find_map(spoken).unwrap_or_default()
}

impl FromRequestParts<Shared> for Visitor {
    type Rejection = Stop;

    async fn from_request_parts(parts: &mut Parts, site: &Shared) -> Result<Self, Stop> {
        let words = Words(language(&parts.headers));
        let secret = SESSION.of(&parts.headers);
        let mut session = None;
        if let Some(secret) = secret {
            let caller = site.engine.session(secret).await.map_err(|fault| Stop::new(words, Error::Fault(fault)))?;
            session = caller.map(|caller| (secret.to_owned(), caller));
        }
        let here = parts.uri.path_and_query().map_or("/", |path| path.as_str()).to_owned();
        Ok(Self { site: site.clone(), words, session, address: address(parts), here, headers: parts.headers.clone() })
    }
}

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        host => host == Some(Host::Domain("localhost")),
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

    pub(crate) async fn enter(&self, home: &str) -> Result<Access, Stop> {
        self.site.engine.enter(Some(self.signed_in()?), Some(home)).await.map_err(|error| self.stop(error))
    }

    /// The address that their browser has used.
    pub(crate) fn origin(&self) -> Url {
        let host = self.headers.get(header::HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        let plain = Url::parse(&format!("http://{host}")).ok();
        plain
            .filter(|plain| plain.host() != self.site.public_url.host() || self.site.public_url.scheme() == "http")
            .unwrap_or(self.site.public_url.clone())
    }

    pub(crate) fn is_by_home_network(&self) -> bool {
        let origin = self.origin();
        origin.scheme() == "http" && !is_loopback(&origin)
    }

    /// The address to give to a phone, unless only this machine can reach the server.
    pub(crate) fn address_for_phones(&self) -> Option<Url> {
        let found = self.site.control.as_ref().map(|control| control.address());
        [self.site.public_url.clone(), self.origin()].into_iter().chain(found).find(|url| !is_loopback(url))
    }

    /// The server's settings, for its operator alone.
    pub(crate) async fn control(&self) -> Result<Option<&dyn Control>, Error> {
        let Some((control, caller)) = self.site.control.as_deref().zip(self.caller()) else { return Ok(None) };
        Ok(self.site.engine.is_operator(caller).await?.then_some(control))
    }

    pub(crate) fn csrf(&self) -> String {
        csrf(SESSION.of(&self.headers).unwrap_or_default())
    }

    /// The header that sets a cookie or, with no value, ends it.
    pub(crate) fn set(&self, Cookie(name, path, days): &Cookie, value: &str) -> (HeaderName, String) {
        let mut cookie =
            cookie::Cookie::build((*name, value)).path(*path).http_only(true).same_site(SameSite::Lax).build();
        let days = if value.is_empty() { Some(0) } else { *days };
        // On the home's own network it is reached over plain HTTP, where a browser would drop a secure one.
        cookie.set_secure(self.site.public_url.scheme() == "https" && !self.is_by_home_network());
        cookie.set_max_age(days.map(|days| time::Duration::days(days.into())));
        (header::SET_COOKIE, cookie.to_string())
    }

    /// Sends them on to `next` with this session or, if it is empty, with none. Any second person is let go.
    pub(crate) fn carry_on(&self, session: &str, next: &str) -> Response {
        (AppendHeaders([self.set(&SESSION, session), self.set(&BESIDE, "")]), Redirect::to(within_site(next)))
            .into_response()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_language_is_the_most_wanted_one_that_is_spoken() {
        let language = |wanted: &str| {
            super::language(&[(super::header::ACCEPT_LANGUAGE, wanted.parse().unwrap())].into_iter().collect()).tag()
        };
        assert_eq!(
            ["hi-IN,en;q=0.8", "mr,hi;q=0.9,en;q=0.5", "hi;q=0.2,en", "fr", ""].map(language),
            ["hi", "hi", "en", "en", "en"]
        );
    }

    #[test]
    fn signing_in_never_leads_to_another_site() {
        for next in ["https://other.example", "//other.example", "/\\other.example", "/\t/other.example", ""] {
            assert_eq!(super::within_site(next), "/");
        }
        assert_eq!(super::within_site("/oauth/authorize?a=b%2F"), "/oauth/authorize?a=b%2F");
    }
}
