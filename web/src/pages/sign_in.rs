//! Signing in and out, and a new password.

use askama::Template;
use axum::{
    Form,
    extract::{Path, Query},
    response::Response,
};
use porchlight_engine::{Caller, Error};
use serde::Deserialize;

use crate::{
    page::{Page, again, show},
    visitor::{Visitor, then},
    words::Words,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    login: String,
    password: String,
    next: String,
}

#[derive(Template)]
#[template(path = "sign_in.html")]
struct SignIn {
    t: Words,
    fields: Fields,
    problem: String,
    can_start: bool,
}

#[derive(Template)]
#[template(path = "reset.html")]
struct Reset {
    t: Words,
    problem: String,
}

#[derive(Template)]
#[template(path = "forgot.html")]
struct Forgot {
    t: Words,
    problem: String,
    is_sent: bool,
}

pub(super) async fn forgot_form(visitor: Visitor) -> Response {
    show(&Forgot { t: visitor.words, problem: String::new(), is_sent: false })
}

pub(super) async fn forgot(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    match visitor.site.engine.send_reset(&fields.login, &visitor.address).await {
        Ok(()) => Ok(show(&Forgot { t: visitor.words, problem: String::new(), is_sent: true })),
        Err(error) => again(&visitor, error, |problem| Forgot { t: visitor.words, problem, is_sent: false }),
    }
}

pub(super) async fn form(visitor: Visitor, Query(Fields { next, .. }): Query<Fields>) -> Response {
    show(&SignIn {
        t: visitor.words,
        fields: Fields { next, ..Fields::default() },
        problem: String::new(),
        can_start: visitor.site.open_sign_up,
    })
}

pub(super) async fn submit(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    match visitor.site.engine.sign_in(&fields.login, &fields.password, &visitor.address).await {
        Ok(session) => Ok(visitor.carry_on(&session, &fields.next)),
        Err(error) => again(&visitor, error, |problem| SignIn {
            t: visitor.words,
            fields,
            problem,
            can_start: visitor.site.open_sign_up,
        }),
    }
}

pub(super) async fn sign_out(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    visitor.site.engine.sign_out(visitor.secret().unwrap_or_default()).await.map_err(|fault| visitor.stop(fault))?;
    Ok(visitor.carry_on("", &fields.next))
}

pub(super) async fn reset_form(visitor: Visitor) -> Response {
    show(&Reset { t: visitor.words, problem: String::new() })
}

pub(super) async fn reset(visitor: Visitor, Path(code): Path<String>, Form(fields): Form<Fields>) -> Page {
    match visitor.site.engine.reset_password(&code, &fields.password).await {
        Ok(session) => Ok(visitor.carry_on(&session, "/account")),
        Err(error) => again(&visitor, error, |problem| Reset { t: visitor.words, problem }),
    }
}

/// The visitor's session. If they have none, they get an account, or sign in to the one that they name.
pub(super) async fn ensure_account(visitor: &Visitor, login: &str, password: &str) -> Result<(String, Caller), Error> {
    let engine = &visitor.site.engine;
    let session = match visitor.secret() {
        Some(session) => session.to_owned(),
        None => match engine.sign_up(login, password, &visitor.address).await {
            Err(refused @ Error::Refused(_)) => {
                engine.sign_in(login, password, &visitor.address).await.map_err(|_| refused)?
            }
            session => session?,
        },
    };
    let caller = engine.session(&session).await?.ok_or(anyhow::anyhow!("a new session has already ended"))?;
    Ok((session, caller))
}
