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
        let access = engine.join(&caller, &fields.code, &visitor.address).await?;
        // What others see was not her choice until now, so that is her first page.
        let is_hers = access.standing().await?.details.role == porchlight_engine::Role::Resident;
        let first = (is_hers && fields.next.is_empty()).then(|| format!("/homes/{}/sharing", access.home()));
        Ok((session, first.unwrap_or(fields.next.clone())))
    };
    match joined.await {
        Ok((session, next)) => Ok(visitor.carry_on(&session, &next)),
        Err(error) => again(&visitor, error, |problem| page(&visitor, fields, problem)),
    }
}
