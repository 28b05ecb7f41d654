//! Starting a home: the first by a one-time link, and others where the operator allows it.

use anyhow::Result;
use askama::Template;
use axum::{Form, extract::Query, http::StatusCode};
use porchlight_engine::{Engine, Language, NewHome, code};
use serde::Deserialize;
use sha2::{Digest, Sha256};
use url::Url;

use super::sign_in::ensure_account;
use crate::{
    page::{Notice, Page, Stop, again, show},
    visitor::Visitor,
    words::Words,
};

/// 59 bits: too many to guess over a network, and few enough to type.
const CODE_GROUPS: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Fields {
    code: String,
    resident: String,
    /// The name of whoever sets it up for her. Empty if she does so herself.
    set_up_by: String,
    time_zone: String,
    /// Their browser's.
    own_zone: String,
    language: Language,
    login: String,
    password: String,
    next: String,
}

#[derive(Template)]
#[template(path = "start.html")]
struct Start {
    t: Words,
    csrf: String,
    fields: Fields,
    problem: String,
    needs_account: bool,
}

/// The code for a server with no homes. A server that is empty again after an erasure gets a new one.
pub async fn set_up_code(engine: &Engine) -> Result<Option<String>> {
    if engine.count_homes().await? > 0 {
        return Ok(None);
    }
    let name = format!("set-up {}", engine.erased_homes().await?.len());
    if engine.fact::<String>(&name).await?.is_none() {
        engine.keep_fact(&name, &code(CODE_GROUPS)).await?;
    }
    engine.fact(&name).await
}

/// The link that starts the first home, while there is none.
pub async fn set_up_link(engine: &Engine, public_url: &Url) -> Result<Option<String>> {
    Ok(set_up_code(engine).await?.map(|code| format!("{public_url}start?code={code}")))
}

/// Whether they have the set-up code, and so are the one who is setting the server up.
async fn admit(visitor: &Visitor, given: &str) -> Result<bool, Stop> {
    let code = set_up_code(&visitor.site.engine).await.map_err(|fault| visitor.stop(fault))?;
    let digest = |code: &str| Sha256::digest(code.replace([' ', '-'], "").to_uppercase());
    let has_code = code.as_ref().is_some_and(|code| digest(code) == digest(given));
    if visitor.site.open_sign_up || has_code {
        return Ok(has_code);
    }
    let text = visitor.words.get(if code.is_some() { "start-wrong-code" } else { "start-closed" });
    Err(Stop::Notice(StatusCode::FORBIDDEN, Notice { t: visitor.words, text }))
}

fn page(visitor: &Visitor, fields: Fields, problem: String) -> Start {
    Start { t: visitor.words, csrf: visitor.csrf(), fields, problem, needs_account: visitor.caller().is_none() }
}

pub(super) async fn form(visitor: Visitor, Query(fields): Query<Fields>) -> Page {
    admit(&visitor, &fields.code).await?;
    Ok(show(&page(&visitor, Fields { language: visitor.words.0, ..fields }, String::new())))
}

pub(super) async fn submit(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    let is_operator = admit(&visitor, &fields.code).await?;
    let mut new = NewHome::new(&fields.resident);
    (new.language, new.settings.time_zone) = (fields.language, Some(fields.time_zone.clone()));
    new.set_up_by = Some(fields.set_up_by.trim().to_owned()).filter(|name| !name.is_empty());
    let started = async {
        // A form that is refused must leave no account behind.
        new.check()?;
        let (session, caller) = ensure_account(&visitor, &fields.login, &fields.password).await?;
        let access = visitor.site.engine.create_home(Some(&caller), &new).await?;
        if is_operator {
            visitor.site.engine.make_operator(&caller).await?;
        }
        super::join::note_zone(&access, &fields.own_zone).await?;
        Ok((session, access.home()))
    };
    match started.await {
        Ok((session, home)) if fields.next.is_empty() => {
            Ok(visitor.carry_on(&session, &format!("/homes/{home}/settings?set-up")))
        }
        Ok((session, _)) => Ok(visitor.carry_on(&session, &fields.next)),
        Err(error) => again(&visitor, error, |problem| page(&visitor, fields, problem)),
    }
}
