//! A person's homes, and what only a signed-in page may do with one.

use askama::Template;
use axum::{extract::Path, http::header, response::IntoResponse};
use porchlight_engine::{Access, Role, views::HomeName};

use crate::{
    page::{Notice, Page, Stop, show},
    visitor::Visitor,
    words::Words,
};

#[derive(Template)]
#[template(path = "account.html")]
struct Account {
    t: Words,
    homes: Vec<HomeName>,
    can_start: bool,
}

#[derive(Template)]
#[template(path = "erase.html")]
struct Erase {
    t: Words,
}

#[derive(Template)]
#[template(path = "invitation.html")]
struct Invitation {
    t: Words,
    summary: String,
    code: String,
    link: String,
}

async fn enter(visitor: &Visitor, home: &str) -> Result<Access, Stop> {
    visitor.site.engine.enter(Some(visitor.signed_in()?), Some(home)).await.map_err(|error| visitor.stop(error))
}

pub(super) async fn account(visitor: Visitor) -> Page {
    let homes = visitor.site.engine.homes(Some(visitor.signed_in()?)).await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Account { t: visitor.words, homes, can_start: visitor.site.open_sign_up }))
}

pub(super) async fn export(visitor: Visitor, Path(home): Path<String>) -> Page {
    let everything = enter(&visitor, &home).await?.export().await.map_err(|error| visitor.stop(error))?;
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"porchlight.json\""),
    ];
    Ok((headers, format!("{everything:#}")).into_response())
}

pub(super) async fn erase_form(visitor: Visitor, Path(home): Path<String>) -> Page {
    enter(&visitor, &home).await?;
    Ok(show(&Erase { t: visitor.words }))
}

pub(super) async fn erase(visitor: Visitor, Path(home): Path<String>) -> Page {
    let done = enter(&visitor, &home).await?.erase_now().await.map_err(|error| visitor.stop(error))?;
    Ok(show(&Notice { t: visitor.words, text: done.summary }))
}

/// Makes the invitation with which she takes charge of a home that family set up.
pub(super) async fn hand_over(visitor: Visitor, Path(home): Path<String>) -> Page {
    let access = enter(&visitor, &home).await?;
    let invited = async {
        let homes = visitor.site.engine.homes(visitor.caller()).await?;
        let resident =
            homes.iter().find(|home| home.id == access.home().to_string()).map(|home| home.resident.as_str());
        access.invite(resident.unwrap_or_default()).await
    };
    let invited = invited.await.map_err(|error| visitor.stop(error))?;
    let link = format!("{}/join?code={}", visitor.site.origin(), invited.details.code);
    Ok(show(&Invitation { t: visitor.words, summary: invited.summary, code: invited.details.code, link }))
}
