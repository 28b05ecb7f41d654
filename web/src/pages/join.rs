//! Joining a home with an invite code.

use askama::Template;
use axum::{Form, extract::Query, response::Response};
use porchlight_engine::{Access, Error, MemberSettings, Role};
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
    /// Their browser's.
    own_zone: String,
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

/// So that a member who lives far away is not woken by news that could wait.
pub(super) async fn note_zone(access: &Access, zone: &str) -> Result<(), Error> {
    let me = access.standing().await?.details;
    // A browser that hides its zone says UTC.
    if me.role == Role::Resident || me.is_far || ["", "UTC", &me.zone].contains(&zone) {
        return Ok(());
    }
    match access.change_member(&MemberSettings { time_zone: Some(zone.into()), ..MemberSettings::default() }).await {
        Err(fault @ Error::Fault(_)) => Err(fault),
        // One that is not known leaves them on the home's.
        _ => Ok(()),
    }
}

/// What others see was not her choice until now. Anyone else must say how to be reached.
async fn first_page(access: &Access) -> Result<String, Error> {
    let page = if access.standing().await?.details.role == Role::Resident { "sharing" } else { "circle?welcome" };
    Ok(format!("/homes/{}/{page}", access.home()))
}

pub(super) async fn submit(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    let engine = &visitor.site.engine;
    let joined = async {
        // Nobody gets an account without a good code.
        engine.check_invite(&fields.code, &visitor.address).await?;
        let (session, caller) = ensure_account(&visitor, &fields.login, &fields.password).await?;
        let access = engine.join(&caller, &fields.code, &visitor.address).await?;
        note_zone(&access, &fields.own_zone).await?;
        let next = if fields.next.is_empty() { first_page(&access).await? } else { fields.next.clone() };
        Ok((session, next))
    };
    match joined.await {
        Ok((session, next)) => Ok(visitor.carry_on(&session, &next)),
        Err(error) => again(&visitor, error, |problem| page(&visitor, fields, problem)),
    }
}
