//! The demo's front page: the simulated household as it stands, and the ways into it.

use anyhow::{Context, Result};
use askama::Template;
use async_trait::async_trait;
use axum::{
    Form,
    response::{AppendHeaders, IntoResponse, Redirect, Response},
};
use porchlight_engine::{
    Bearer, Caller, Error, Role, Sending,
    views::{Sensors, Status},
};
use serde::Deserialize;

use crate::{
    page::{Page, Stop, not_found, show},
    visitor::{BESIDE, SCREEN, SESSION, Visitor},
    words::Words,
};

const LONGEST_SKIP: u32 = 24 * 60;

/// The demo, as its front page drives it.
#[async_trait]
pub trait Showcase: Send + Sync {
    /// `None` until the household is ready.
    async fn stage(&self) -> Result<Option<Stage>>;

    /// Goes on to the next morning, and lives it until somebody is sent something.
    async fn play(&self, scenario: &str) -> Result<()>;

    /// Lives on for that long, or until somebody is sent something.
    async fn skip(&self, minutes: u32) -> Result<()>;
}

pub struct Stage {
    /// On the home's clock.
    pub now: String,
    /// Since its history ended.
    pub skipped_minutes: i64,
    pub scenario: Option<&'static str>,
    pub scenarios: Vec<&'static str>,
    /// The resident, then her first contact, then the rest.
    pub people: Vec<Person>,
}

pub struct Person {
    pub name: String,
    pub role: Role,
    pub token: String,
    /// Newest first.
    pub received: Vec<Received>,
}

pub struct Received {
    pub at: String,
    pub kind: Sending,
    pub text: String,
}

#[derive(Template)]
#[template(path = "showcase.html")]
struct Front {
    t: Words,
    csrf: String,
    stage: Stage,
    status: Status,
    sensors: Sensors,
}

#[derive(Deserialize)]
pub(super) struct Direction {
    play: Option<String>,
    skip: Option<u32>,
    /// A place in the stage's people.
    enter: Option<usize>,
    /// `talk` or `screen`.
    open: Option<String>,
}

async fn caller(visitor: &Visitor, person: Option<&Person>) -> Result<Caller, Error> {
    match visitor.site.engine.authenticate(person.map_or("", |person| &person.token)).await? {
        Some(Bearer::Person(caller)) => Ok(caller),
        _ => Err(Error::Refused(visitor.words.get("no-home"))),
    }
}

/// `None` if there is no household to show.
pub(super) async fn front(visitor: &Visitor, showcase: &dyn Showcase) -> Result<Option<Response>, Stop> {
    let drawn = async {
        let Some(stage) = showcase.stage().await? else { return Ok(None) };
        // As her own display would see it, which puts nothing in her audit log and delivers no question.
        let her =
            visitor.site.engine.enter(Some(&caller(visitor, stage.people.first()).await?.only_reading()), None).await?;
        let (status, sensors) = (her.status().await?.details, her.sensors().await?.details);
        Ok(Some(show(&Front { t: visitor.words, csrf: visitor.csrf(), stage, status, sensors })))
    };
    match drawn.await {
        Err(Error::Refused(_)) => Ok(None),
        drawn => drawn.map_err(|fault| visitor.stop(fault)),
    }
}

async fn go_in(visitor: &Visitor, stage: &Stage, direction: &Direction) -> Result<Response, Error> {
    let (engine, first) =
        (&visitor.site.engine, caller(visitor, stage.people.get(direction.enter.unwrap_or(0))).await?);
    let access = engine.enter(Some(&first), None).await?;
    if direction.open.as_deref() == Some("screen") {
        // One screen is enough, and a home has room for only a few.
        access.remove_channel(None, porchlight_engine::ChannelKind::Screen).await?;
        let credential = engine.pair_screen(&access.offer_pairing().await?.details.code, &visitor.address).await?;
        return Ok(([visitor.set(&SCREEN, &credential)], Redirect::to("/screen")).into_response());
    }
    let second = caller(visitor, stage.people.get(usize::from(direction.enter.unwrap_or(0) == 0))).await?;
    let cookies = [
        visitor.set(&SESSION, &engine.simulate_sign_in(&first).await?),
        visitor.set(&BESIDE, &engine.simulate_sign_in(&second).await?),
    ];
    let page = if direction.open.is_some() { "talk" } else { "today" };
    Ok((AppendHeaders(cookies), Redirect::to(&format!("/homes/{}/{page}", access.home()))).into_response())
}

pub(super) async fn direct(visitor: Visitor, Form(direction): Form<Direction>) -> Page {
    let Some(showcase) = visitor.site.showcase.clone() else { return Err(not_found(visitor).await) };
    let directed = async {
        let stage = showcase.stage().await?.context("the demo is still loading")?;
        match (direction.play.as_deref(), direction.skip) {
            (Some(scenario), _) if stage.scenarios.contains(&scenario) => showcase.play(scenario).await?,
            (None, Some(minutes @ ..=LONGEST_SKIP)) => showcase.skip(minutes).await?,
            (None, None) => return go_in(&visitor, &stage, &direction).await,
            _ => return Err(Error::Refused(visitor.words.get("form-broken"))),
        }
        Ok(Redirect::to("/#household").into_response())
    };
    directed.await.map_err(|error| visitor.stop(error))
}
