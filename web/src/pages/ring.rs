//! Where Ring sends someone who has installed the app. They sign in, and choose the home.

use askama::Template;
use axum::{Form, extract::Query};
use porchlight_engine::{Role, Source, views::HomeName};
use serde::Deserialize;

use crate::{
    page::{Notice, Page, not_found, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Deserialize)]
pub(super) struct FromRing {
    nonce: String,
    time: i64,
}

#[derive(Deserialize)]
pub(super) struct Choice {
    home: String,
}

#[derive(Template)]
#[template(path = "ring.html")]
struct Choose {
    t: Words,
    csrf: String,
    homes: Vec<HomeName>,
}

pub(super) async fn choose(visitor: Visitor) -> Page {
    let homes = visitor.site.engine.homes(Some(visitor.signed_in()?)).await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Choose { t: visitor.words, csrf: visitor.csrf(), homes }))
}

pub(super) async fn link(
    visitor: Visitor,
    Query(FromRing { nonce, time }): Query<FromRing>,
    Form(choice): Form<Choice>,
) -> Page {
    if !visitor.site.sources.has(Source::Ring) {
        return Err(not_found(visitor).await);
    }
    let (t, access) = (visitor.words, visitor.enter(&choice.home).await?);
    let linked = visitor.site.sources.link_ring(&access, &nonce, time);
    let text = match linked.await.map_err(|error| visitor.stop(error))? {
        0 => t.get("ring-not-watching"),
        devices => t.with("ring-linked", devices),
    };
    Ok(show(&Notice { t, text }))
}
