//! The page behind a message's link or button. Mail scanners follow links, so a GET changes nothing.

use askama::Template;
use axum::{
    Form,
    extract::Path,
    http::header,
    response::{IntoResponse, Response},
};
use porchlight_engine::Reply;
use serde::Deserialize;

use crate::{
    page::{Page, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Deserialize)]
pub(super) struct Fields {
    reply: String,
}

#[derive(Template)]
#[template(path = "act.html")]
struct Act {
    t: Words,
    reply: Reply,
}

async fn redeem(visitor: &Visitor, ticket: &str, answer: Option<&str>) -> Page {
    let reply = visitor.site.engine.redeem(ticket, answer).await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Act { t: Words(reply.language), reply }))
}

pub(super) async fn choices(visitor: Visitor, Path(ticket): Path<String>) -> Page {
    redeem(&visitor, &ticket, None).await
}

pub(super) async fn answer(visitor: Visitor, Path(ticket): Path<String>, Form(fields): Form<Fields>) -> Response {
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], redeem(&visitor, &ticket, Some(&fields.reply)).await).into_response()
}
