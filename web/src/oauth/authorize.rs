//! The consent page.

use askama::Template;
use axum::{
    Form,
    extract::RawQuery,
    response::{IntoResponse, Redirect},
};
use porchlight_engine::{Error, Grant, Role, views::HomeName};
use serde::Deserialize;
use url::Url;

use super::{Client, PERSON_SCOPES, Parameters};
use crate::{
    page::{Page, Stop, show},
    visitor::{Visitor, then},
    words::Words,
};

/// Of a SHA-256 digest in base64.
const CHALLENGE_LENGTH: usize = 43;

#[derive(Template)]
#[template(path = "consent.html")]
struct Consent<'a> {
    t: Words,
    csrf: String,
    app: &'a str,
    homes: Vec<HomeName>,
    here: &'a str,
    can_start: bool,
}

#[derive(Deserialize)]
pub(super) struct Decision {
    decision: String,
    read_only: Option<String>,
}

/// A request whose client and redirect are known, so that it can be answered.
struct Request<'a> {
    visitor: &'a Visitor,
    client: &'a Client,
    redirect_uri: &'a str,
    parameters: Parameters,
}

impl<'a> Request<'a> {
    fn read(visitor: &'a Visitor, query: Option<String>) -> Result<Self, Stop> {
        let known = || {
            let parameters = Parameters::read(query?.as_bytes())?;
            let client = visitor.site.client(parameters.get("client_id")?)?;
            let redirect_uri =
                client.redirect_uris.iter().find(|uri| Some(uri.as_str()) == parameters.get("redirect_uri"))?;
            Some(Self { visitor, client, redirect_uri, parameters })
        };
        // An unknown address is never redirected to, even with an error.
        let request = known().ok_or_else(|| visitor.stop(Error::Refused(visitor.words.get("consent-unknown"))))?;
        request.error().map(|error| Stop::Elsewhere(request.answer("error", error))).map_or(Ok(request), Err)
    }

    fn scope(&self) -> &str {
        self.parameters.get("scope").unwrap_or(PERSON_SCOPES[0])
    }

    fn error(&self) -> Option<&'static str> {
        let given = |name| self.parameters.get(name).unwrap_or_default();
        if given("response_type") != "code" {
            Some("unsupported_response_type")
        } else if given("code_challenge_method") != "S256" || given("code_challenge").len() != CHALLENGE_LENGTH {
            Some("invalid_request")
        } else if !self.scope().split_whitespace().all(|scope| PERSON_SCOPES.contains(&scope)) {
            Some("invalid_scope")
        } else {
            (!self.visitor.site.is_for_us(&self.parameters)).then_some("invalid_target")
        }
    }

    fn answer(&self, name: &str, value: &str) -> String {
        let pairs = [(name, value), ("iss", self.visitor.site.origin())]
            .into_iter()
            .chain(self.parameters.get("state").map(|state| ("state", state)));
        Url::parse_with_params(self.redirect_uri, pairs).map_or("/".into(), String::from)
    }
}

pub(super) async fn ask(visitor: Visitor, RawQuery(query): RawQuery) -> Page {
    let request = Request::read(&visitor, query)?;
    let homes = visitor.site.engine.homes(Some(visitor.signed_in()?)).await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Consent {
        t: visitor.words,
        csrf: visitor.csrf(),
        app: &request.client.name,
        homes,
        here: &visitor.here,
        can_start: visitor.site.open_sign_up,
    }))
}

pub(super) async fn decide(visitor: Visitor, RawQuery(query): RawQuery, Form(form): Form<Decision>) -> Page {
    let (request, caller) = (Request::read(&visitor, query)?, visitor.signed_in()?);
    if form.decision != "allow" {
        return Ok(Redirect::to(&request.answer("error", "access_denied")).into_response());
    }
    let grant = Grant {
        client: request.client.id.clone(),
        redirect_uri: request.redirect_uri.to_owned(),
        code_challenge: request.parameters.get("code_challenge").unwrap_or_default().to_owned(),
        scope: request.scope().to_owned(),
        read_only: form.read_only.is_some(),
    };
    let code = visitor.site.engine.grant(caller, grant).await.map_err(|fault| visitor.stop(fault))?;
    Ok(Redirect::to(&request.answer("code", &code)).into_response())
}
