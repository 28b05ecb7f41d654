//! The family app: the pages of one home.
//!
//! A page shows only what an `Access` discloses, and changes a home only by calling a tool. So it
//! has the tools' rights, refusals and audit, and no rule of its own.

mod charts;
mod daily;
mod form;
mod frame;
mod home_assistant;
mod linking;
pub(crate) mod live;
mod months;
mod posting;
mod scans;
mod sections;
mod walk;

use axum::{
    Form, Router,
    extract::{DefaultBodyLimit, Path, Query},
    http::StatusCode,
    response::{IntoResponse, Redirect},
    routing::get,
};
pub(crate) use frame::{Frame, Section};
use posting::Feedback;
use serde::Deserialize;

use crate::{
    LARGEST_UPLOAD, Shared,
    page::{Notice, Page, not_found, show},
    visitor::Visitor,
};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Options {
    /// Present while the home is being set up.
    set_up: Option<String>,
    /// Present for someone who has just joined.
    welcome: Option<String>,
    day: Option<String>,
    /// How many a report covers.
    days: Option<String>,
    /// Present for the form of a page that is meant for paper.
    print: Option<String>,
    /// Of the audit log.
    page: Option<String>,
}

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route(
            "/homes/{home}",
            get(async |Path(home): Path<porchlight_engine::HomeId>| Redirect::to(&format!("/homes/{home}/today"))),
        )
        .route("/homes/{home}/walk", get(walk::stream))
        .route("/homes/{home}/live/{section}", get(live::stream))
        .route(home_assistant::RETURN, get(home_assistant::come_back))
        .route("/homes/{home}/{section}", get(look).post(act).layer(DefaultBodyLimit::max(LARGEST_UPLOAD)))
}

async fn look(visitor: Visitor, Path((home, section)): Path<(String, String)>, Query(options): Query<Options>) -> Page {
    let Some(section) = Section::named(&section) else { return Err(not_found(visitor).await) };
    let access = visitor.enter(&home).await?;
    let frame =
        Frame::new(&visitor, &access, section, options.set_up.is_some()).await.map_err(|error| visitor.stop(error))?;
    sections::show(frame, &access, &options).await.map_err(|error| visitor.stop(error))
}

async fn act(
    visitor: Visitor,
    Path((home, section)): Path<(String, String)>,
    Query(options): Query<Options>,
    Form(fields): Form<Vec<(String, String)>>,
) -> Page {
    let Some(section) = Section::named(&section) else { return Err(not_found(visitor).await) };
    let access = visitor.enter(&home).await?;
    let outcome: Feedback = posting::carry_out(&visitor, &access, fields).await?;
    if let Some(page) = &outcome.goes_to {
        return Ok(Redirect::to(page).into_response());
    }
    // Someone who has just left the circle has no page to go back to.
    let Ok(mut frame) = Frame::new(&visitor, &access, section, options.set_up.is_some()).await else {
        return Ok(show(&Notice { t: visitor.words, text: outcome.text }));
    };
    if frame.is_set_up && section == Section::Settings && !outcome.is_refusal {
        return Ok(Redirect::to(&frame.next_step()).into_response());
    }
    let status = if outcome.is_refusal { StatusCode::BAD_REQUEST } else { StatusCode::OK };
    frame.outcome = Some(outcome);
    Ok((status, sections::show(frame, &access, &options).await.map_err(|error| visitor.stop(error))?).into_response())
}
