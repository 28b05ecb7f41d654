//! The kitchen screen's pages. The server draws each board and pushes it, so an old tablet has little to do.

use std::time::Duration;

use askama::Template;
use axum::{
    Form, Json, Router,
    extract::Query,
    http::StatusCode,
    response::{IntoResponse, Redirect, Sse, sse::Event},
    routing::{get, post},
};
use futures_util::{StreamExt, stream};
use porchlight_engine::{Adjustment, Error, Loudness, OpenScreen, Screen, views::Board};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{
    Input, Shared,
    page::{Notice, Page, Stop, again, show},
    timeline,
    visitor::{SCREEN, Visitor, csrf},
    words::Words,
};

/// A screen that hears nothing for 12 seconds says that it has lost its connection.
const HEARTBEAT: Duration = Duration::from_secs(8);

/// The requests that have a button of their own.
const MENU: [&str; 10] = [
    "get_day_briefing",
    "list_medications",
    "shopping_list action=add",
    "shopping_list action=show",
    "ask_to_call",
    "pause_watch",
    "get_audit_log",
    "what_family_sees",
    "set_sharing level=essentials",
    "set_sharing medicines=false",
];

#[derive(Template)]
#[template(path = "screen/pair.html")]
struct Pair {
    t: Words,
    problem: String,
    code: String,
}

#[derive(Template)]
#[template(path = "screen/page.html")]
struct Kitchen {
    t: Words,
    csrf: String,
    board: Board,
}

#[derive(Template)]
#[template(path = "screen/board.html")]
struct Drawn<'a> {
    t: Words,
    board: &'a Board,
}

impl Drawn<'_> {
    /// Nothing may draw her eye from a question or an alert.
    fn has_room_for_more(&self) -> bool {
        self.board.prompt.as_ref().is_none_or(|prompt| prompt.loudness < Loudness::High && !prompt.is_lasting)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    code: String,
    /// One, or for `shown` several with commas between.
    prompt: String,
    reply: String,
    dose: String,
    time: String,
    resume: bool,
    /// Spoken or typed, or those of an answer that was tapped.
    words: String,
    /// One of [`MENU`].
    request: String,
    adjustment: Option<Adjustment>,
}

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/screen", get(page).post(pair))
        .route("/screen/events", get(events))
        .route("/screen/shown", post(shown))
        .route("/screen/answer", post(answer))
        .route("/screen/say", post(say))
        .route("/screen/adjust", post(adjust))
}

async fn paired(visitor: &Visitor) -> Result<Option<Screen>, Stop> {
    visitor
        .site
        .engine
        .screen(SCREEN.of(&visitor.headers).unwrap_or_default())
        .await
        .map_err(|error| visitor.stop(error))
}

async fn enter(visitor: &Visitor) -> Result<Screen, Stop> {
    let unpaired =
        || Stop::Notice(StatusCode::FORBIDDEN, Notice { t: visitor.words, text: visitor.words.get("screen-how") });
    paired(visitor).await?.ok_or_else(unpaired)
}

async fn page(visitor: Visitor, Query(Fields { code, .. }): Query<Fields>) -> Page {
    let Some(screen) = paired(&visitor).await? else {
        return Ok(show(&Pair { t: visitor.words, problem: String::new(), code }));
    };
    let (board, credential) =
        (screen.board().await.map_err(|error| visitor.stop(error))?, SCREEN.of(&visitor.headers).unwrap_or_default());
    Ok(([visitor.set(&SCREEN, credential)], show(&Kitchen { t: Words(board.language), csrf: csrf(credential), board }))
        .into_response())
}

async fn pair(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    match visitor.site.engine.pair_screen(&fields.code, &visitor.address).await {
        Ok(credential) => Ok(([visitor.set(&SCREEN, &credential)], Redirect::to("/screen")).into_response()),
        Err(error) => again(&visitor, error, |problem| Pair { t: visitor.words, problem, code: fields.code }),
    }
}

/// What the screen's script is sent. The board goes only if it is not the one that was `last` sent.
fn news(board: &Board, last: &mut String) -> Option<Value> {
    let t = Words(board.language);
    let drawn = Drawn { t, board }.render().ok()?;
    let is_new = std::mem::replace(last, drawn) != *last;
    Some(json!({
        "settings": board.settings,
        "time": t.clock_face(&board.now),
        "language": t.tag(),
        "night": board.is_night && board.prompt.as_ref().is_none_or(|prompt| prompt.loudness < Loudness::High),
        "board": is_new.then_some(last),
    }))
}

async fn events(visitor: Visitor) -> Page {
    let start = (enter(&visitor).await?.open(), String::new(), Value::Null);
    let looks = stream::unfold(start, async |(mut screen, mut last, mut said): (OpenScreen, String, Value)| {
        match screen.next(HEARTBEAT).await.ok()? {
            Some(board) => said = news(&board, &mut last)?,
            None => said["board"] = Value::Null,
        }
        Some((Event::default().json_data(&said), (screen, last, said)))
    });
    Ok(Sse::new(looks.take_until(visitor.site.stopping.clone().cancelled_owned())).into_response())
}

async fn shown(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    enter(&visitor)
        .await?
        .shown(&fields.prompt.split(',').collect::<Vec<_>>())
        .await
        .map_err(|error| visitor.stop(error))?;
    Ok(Json("").into_response())
}

async fn answer(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    let screen = enter(&visitor).await?;
    let said = match &*fields.dose {
        "" if fields.resume => screen.resume().await,
        "" => screen.answer(&fields.prompt, &fields.reply).await,
        id if fields.time.is_empty() => screen.log_dose_with_id(id).await,
        // From a page that an earlier release drew.
        dose => screen.log_dose(dose, &fields.time).await,
    };
    match said {
        Ok(words) | Err(Error::Refused(words)) => Ok(Json(words).into_response()),
        Err(fault) => Err(visitor.stop(fault)),
    }
}

async fn take(visitor: &Visitor, screen: &Screen, fields: &Fields) -> Result<Value, Error> {
    let input = match MENU.iter().find(|request| **request == fields.request) {
        Some(request) => Input::Button(request),
        None if screen.is_answered_by(&fields.prompt, &fields.words).await? => {
            return Ok(json!({ "said": screen.answer(&fields.prompt, &fields.words).await? }));
        }
        None => Input::Words(&fields.words),
    };
    let outcome = visitor.site.talker.take(&screen.caller().await?, input, false).await?;
    Ok(
        json!({ "said": outcome.said, "answers": outcome.answers, "asks": outcome.asks(), "takes_words": outcome.takes_words() }),
    )
}

async fn say(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    match take(&visitor, &enter(&visitor).await?, &fields).await {
        Ok(reply) => Ok(Json(reply).into_response()),
        Err(Error::Refused(said)) => Ok(Json(json!({ "said": said })).into_response()),
        Err(fault) => Err(visitor.stop(fault)),
    }
}

async fn adjust(visitor: Visitor, Form(fields): Form<Fields>) -> Page {
    let screen = enter(&visitor).await?;
    let adjusted = async {
        if let Some(adjustment) = fields.adjustment {
            screen.adjust(adjustment).await?;
        }
        screen.board().await
    };
    Ok(Json(adjusted.await.map_err(|error| visitor.stop(error))?.settings).into_response())
}
