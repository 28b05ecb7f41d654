//! The page behind a message's link or button. Mail scanners follow links, so a GET changes nothing.

use askama::Template;
use axum::{
    Form,
    extract::Path,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use porchlight_engine::{Fetched, Reply, secret, views::EmergencyCard};
use serde::Deserialize;

use crate::{
    page::{Page, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Deserialize)]
pub(super) struct Fields {
    reply: String,
    /// It is from a button that shows no reply, so one is sent as a message.
    #[serde(default)]
    confirm: bool,
}

#[derive(Template)]
#[template(path = "act.html")]
struct Act {
    t: Words,
    reply: Reply,
}

#[derive(Template)]
#[template(path = "card.html")]
struct Card {
    t: Words,
    simulated: bool,
    card: EmergencyCard,
}

/// Each look is in her log, a scanner's too.
pub(super) async fn card(visitor: Visitor, Path(ticket): Path<String>) -> Page {
    let opened = visitor.site.engine.card_by_ticket(&ticket).await;
    let (language, simulated, card) = opened.map_err(|error| visitor.stop(error))?;
    Ok(show(&Card { t: Words(language), simulated, card }))
}

async fn redeem(visitor: &Visitor, ticket: &str, answer: Option<&str>) -> Page {
    let reply = visitor.site.engine.redeem(ticket, answer).await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Act { t: Words(reply.language), reply }))
}

pub(super) async fn choices(visitor: Visitor, Path(ticket): Path<String>) -> Page {
    redeem(&visitor, &ticket, None).await
}

async fn confirm(visitor: &Visitor, ticket: &str, answer: &str) -> Page {
    let press = Fetched::new(secret(), answer, time::Duration::ZERO);
    visitor.site.engine.take_fetched(ticket, &press).await.map_err(|error| visitor.stop(error))?;
    Ok(StatusCode::OK.into_response())
}

pub(super) async fn answer(visitor: Visitor, Path(ticket): Path<String>, Form(fields): Form<Fields>) -> Response {
    let page = match fields.confirm {
        true => confirm(&visitor, &ticket, &fields.reply).await,
        false => redeem(&visitor, &ticket, Some(&fields.reply)).await,
    };
    ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*")], page).into_response()
}
