//! Joining a home with an invite code.

use askama::Template;
use axum::{Form, extract::Query, response::Response};
use serde::Deserialize;

use super::sign_in::ensure_account;
use crate::{
    page::{Page, again, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    code: String,
    login: String,
    password: String,
    next: String,
}

#[derive(Template)]
#[template(path = "join.html")]
struct Join {
    t: Words,
    csrf: String,
    fields: Fields,
    problem: String,
    needs_account: bool,
}

fn page(visitor: &Visitor, fields: Fields, problem: String) -> Join {
    Join { t: visitor.words, csrf: visitor.csrf(), fields, problem, needs_account: visitor.caller().is_none() }
}

pub(super) async fn form(visitor: Visitor, Query(fields): Query<Fields>) -> Response {
    show(&page(&visitor, fields, String::new()))
}

pub(super) async fn submit(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    let engine = &visitor.site.engine;
    let joined = async {
        // Nobody gets an account without a good code.
        engine.check_invite(&fields.code, &visitor.address).await?;
        let (session, caller) = ensure_account(&visitor, &fields.login, &fields.password).await?;
        engine.join(&caller, &fields.code, &visitor.address).await.map(|_| session)
    };
    match joined.await {
        Ok(session) => Ok(visitor.carry_on(&session, &fields.next)),
        Err(error) => again(&visitor, error, |problem| page(&visitor, fields, problem)),
    }
}
