//! The board of a person's homes, and what only a signed-in page may do with one.

use std::sync::Arc;

use askama::Template;
use axum::{extract::Path, http::header, response::IntoResponse};
use porchlight_engine::{
    Role,
    views::{Overview, State},
};

use crate::{
    home::live,
    page::{Notice, Page, show},
    visitor::Visitor,
    words::Words,
};

/// A look at hundreds of homes costs more than one at a single home.
const BETWEEN_DRAWINGS: std::time::Duration = std::time::Duration::from_secs(2);

#[derive(Template)]
#[template(path = "account.html")]
struct Account {
    t: Words,
    csrf: String,
    board: Overview,
    can_start: bool,
    login: Option<String>,
    is_operator: bool,
}

#[derive(Template)]
#[template(path = "erase.html")]
struct Erase {
    t: Words,
    csrf: String,
}

pub(super) async fn account(visitor: Visitor) -> Page {
    draw(&visitor).await
}

/// It ends when they sign out.
pub(super) async fn follow(visitor: Visitor) -> Page {
    if visitor.signed_in().is_err() {
        return Ok(live::shut_out());
    }
    let stopping = visitor.site.stopping.clone();
    let (follower, visitor) = (Arc::new(visitor.site.engine.follow(None)), Arc::new(visitor));
    let following = follower.clone();
    let look = move || {
        let (visitor, following) = (visitor.clone(), following.clone());
        async move {
            let caller = visitor.site.engine.session(visitor.secret()?).await.ok()??;
            following.add_homes_of(&caller).await.ok()?;
            draw(&visitor).await.ok()
        }
    };
    Ok(live::pages(look, follower, BETWEEN_DRAWINGS, stopping))
}

async fn draw(visitor: &Visitor) -> Page {
    let board = visitor.site.engine.overview(visitor.signed_in()?).await.map_err(|error| visitor.stop(error))?;
    let login = visitor.site.engine.login_of(visitor.signed_in()?).await.map_err(|fault| visitor.stop(fault))?;
    let is_operator = visitor.control().await.map_err(|error| visitor.stop(error))?.is_some();
    Ok(show(&Account {
        t: visitor.words,
        csrf: visitor.csrf(),
        board,
        can_start: visitor.site.open_sign_up,
        login,
        is_operator,
    }))
}

pub(super) async fn export(visitor: Visitor, Path(home): Path<String>) -> Page {
    let everything = visitor.enter(&home).await?.export().await.map_err(|error| visitor.stop(error))?;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"porchlight.json\""),
    ];
    Ok((headers, format!("{everything:#}")).into_response())
}

pub(super) async fn erase_form(visitor: Visitor, Path(home): Path<String>) -> Page {
    visitor.enter(&home).await?;
    Ok(show(&Erase { t: visitor.words, csrf: visitor.csrf() }))
}

pub(super) async fn erase(visitor: Visitor, Path(home): Path<String>) -> Page {
    let done = visitor.enter(&home).await?.erase_now().await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Notice { t: visitor.words, text: done.summary }))
}
