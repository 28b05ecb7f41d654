//! What anyone may read.

use askama::Template;
use axum::response::Response;

use crate::{
    page::{Page, Stop, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Template)]
#[template(path = "front.html")]
struct Front {
    t: Words,
    can_start: bool,
    /// It has no home yet, and takes only its set-up code.
    is_locked: bool,
    is_damaged: bool,
    is_signed_in: bool,
}

#[derive(Template)]
#[template(path = "policy.html")]
struct Policy {
    t: Words,
    title: &'static str,
    paragraphs: &'static [&'static str],
}

pub(super) async fn front(visitor: Visitor) -> Page {
    let is_damaged = visitor.site.engine.is_damaged();
    if let Some(showcase) = visitor.site.showcase.as_ref().filter(|_| !is_damaged)
        && let Some(page) = super::showcase::front(&visitor, &**showcase).await?
    {
        return Ok(page);
    }
    let Some(caller) = visitor.caller().filter(|_| !is_damaged) else {
        let is_locked = !visitor.site.engine.has_homes().await.map_err(|fault| visitor.stop(fault))?;
        let (can_start, is_signed_in) = (visitor.site.open_sign_up, visitor.caller().is_some());
        return Ok(show(&Front { t: visitor.words, can_start, is_locked, is_damaged, is_signed_in }));
    };
    Err(Stop::Elsewhere(
        match &visitor.site.engine.homes(Some(caller)).await.map_err(|error| visitor.stop(error))?[..] {
            [only] => format!("/homes/{}/today", only.id),
            _ => "/account".into(),
        },
    ))
}

pub(super) async fn privacy(visitor: Visitor) -> Response {
    show(&Policy {
        t: visitor.words,
        title: "privacy",
        paragraphs: &["privacy-kept", "privacy-shared", "privacy-services", "privacy-erase"],
    })
}

pub(super) async fn terms(visitor: Visitor) -> Response {
    show(&Policy { t: visitor.words, title: "terms", paragraphs: &["not-emergency", "terms-limits", "terms-operator"] })
}
