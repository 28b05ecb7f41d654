//! The Server page, on which whoever set the server up enters its settings.

use askama::Template;
use axum::{Form, extract::Query, http::StatusCode, response::IntoResponse};
use porchlight_engine::Error;
use serde::Deserialize;

use crate::{
    control::{ALLOW_HOST, BACKUP_TO, Control, Field, Group, HOME_NETWORK, Input, Typed},
    page::{Notice, Page, Stop, show},
    qr::Scan,
    visitor::{Visitor, is_loopback, within_site},
    words::Words,
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Onward {
    next: String,
}

/// What came of a form.
#[derive(Default)]
struct Outcome {
    group: String,
    text: String,
    is_problem: bool,
    /// It is well formed, and may be right although it does not answer just now.
    may_save_anyway: bool,
    typed: Typed,
    scan: Option<Scan>,
}

#[derive(Template)]
#[template(path = "server.html")]
struct Server {
    t: Words,
    csrf: String,
    groups: Vec<Group>,
    /// For phones.
    address: Option<String>,
    next: String,
    outcome: Outcome,
}

impl Server {
    fn is_about(&self, group: &str) -> bool {
        self.outcome.group == group
    }

    /// What was just typed, if that was refused. A secret goes back only to the browser that sent it.
    fn value<'a>(&'a self, field: &'a Field) -> &'a str {
        self.outcome.typed.get(&field.name).unwrap_or(&field.value)
    }
}

pub(super) async fn admit(visitor: &Visitor) -> Result<&dyn Control, Stop> {
    visitor.signed_in()?;
    let control = visitor.control().await.map_err(|error| visitor.stop(error))?;
    control.ok_or_else(|| {
        Stop::Notice(StatusCode::FORBIDDEN, Notice { t: visitor.words, text: visitor.words.get("server-not-yours") })
    })
}

fn shown(visitor: &Visitor, control: &dyn Control, next: &str, outcome: Outcome) -> Page {
    let address = Some(control.address()).filter(|url| !is_loopback(url)).map(String::from);
    let status = if outcome.is_problem { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    let (t, csrf, next) = (visitor.words, visitor.csrf(), within_site(next).to_owned());
    Ok((status, show(&Server { t, csrf, groups: control.groups(), address, next, outcome })).into_response())
}

pub(super) async fn page(visitor: Visitor, Query(Onward { next }): Query<Onward>) -> Page {
    shown(&visitor, admit(&visitor).await?, &next, Outcome::default())
}

async fn carry_out(visitor: &Visitor, control: &dyn Control, group: &str, typed: &Typed) -> Result<Outcome, Error> {
    let (t, action) = (visitor.words, typed.get("action").map_or("", String::as_str));
    let done = |sentence| Outcome { text: t.get(sentence), ..Outcome::default() };
    if action == "off" && group == HOME_NETWORK && visitor.is_by_home_network() {
        return Ok(Outcome { is_problem: true, ..done("server-locked-out") });
    }
    if action == "off" {
        return control.save(group, None).await.map(|()| done("server-switched-off"));
    }
    if action != "anyway"
        && let Some(cause) = control.try_group(group, typed).await?
    {
        return Ok(Outcome {
            text: t.with("server-failed", cause),
            is_problem: true,
            may_save_anyway: true,
            ..Outcome::default()
        });
    }
    control.save(group, Some(typed)).await?;
    Ok(done(if action == "anyway" || [HOME_NETWORK, ALLOW_HOST].contains(&group) {
        "server-saved"
    } else if group == BACKUP_TO {
        "server-copies-work"
    } else {
        "server-works"
    }))
}

pub(super) async fn change(visitor: Visitor, Query(Onward { next }): Query<Onward>, Form(typed): Form<Typed>) -> Page {
    let (control, group) = (admit(&visitor).await?, typed.get("group").cloned().unwrap_or_default());
    let outcome = match carry_out(&visitor, control, &group, &typed).await {
        Err(Error::Refused(cause)) => {
            Outcome { text: visitor.words.with("server-refused", cause), is_problem: true, ..Outcome::default() }
        }
        outcome => outcome.map_err(|fault| visitor.stop(fault))?,
    };
    let typed = if outcome.is_problem { typed } else { Typed::new() };
    shown(&visitor, control, &next, Outcome { group, typed, ..outcome })
}

pub(super) async fn reset_link(visitor: Visitor, Form(typed): Form<Typed>) -> Page {
    let (control, t) = (admit(&visitor).await?, visitor.words);
    let outcome = match visitor.site.engine.allow_reset(typed.get("login").map_or("", String::as_str)).await {
        Ok(code) => {
            let url = format!("{}reset/{code}", visitor.address_for_phones().unwrap_or(visitor.origin()));
            Outcome { text: t.get("server-reset-made"), scan: Scan::new(t.get("scan-open"), url), ..Outcome::default() }
        }
        Err(Error::Refused(text)) => Outcome { text, is_problem: true, ..Outcome::default() },
        Err(fault) => return Err(visitor.stop(fault)),
    };
    shown(&visitor, control, "/", Outcome { group: "reset".into(), ..outcome })
}
