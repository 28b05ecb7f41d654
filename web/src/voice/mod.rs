//! The one conversation: words become a tool's call, made with the speaker's own rights, and its result is said.
//!
//! Here are the routes of the Talk page, a simulated Alexa+ host, which makes its calls as a real MCP client.

mod client;
mod conversation;
mod decide;
mod draft;
mod guess;
mod intents;
mod model;
mod mood;
mod talker;
mod thread;
mod turn;
mod undo;
mod visitor;

use axum::{
    Form, Json, Router,
    extract::{Path, Query},
    http::{StatusCode, header},
    response::{Html, IntoResponse, Redirect},
    routing::{get, post},
};
use conversation::Conversation;
pub(crate) use intents::examples;
pub use model::Model;
use porchlight_engine::{Access, Caller, Disclosure, Error, views::Standing};
use serde::Deserialize;
use serde_json::{Value, json};
pub use talker::Talker;
pub use turn::{Input, Outcome};

use crate::{
    Shared,
    calls::Call,
    page::{Page, Stop},
    visitor::{BESIDE, Visitor},
};

const LONGEST_WORDS: usize = 1000;
/// A card runs its own script, in no origin and with no way out.
const CARD_POLICY: &str = "sandbox allow-scripts; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; frame-ancestors 'self'";

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Seat {
    Own,
    Beside,
}

/// Whoever is at one of the devices.
struct Speaker {
    caller: Caller,
    access: Access,
    standing: Disclosure<Standing>,
}

/// The tools, as MCP describes them.
struct Tools(Vec<Value>);

impl Tools {
    fn find(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|tool| tool["name"] == name)
    }

    fn schema(&self, name: &str) -> &Value {
        self.find(name).map_or(&Value::Null, |tool| &tool["inputSchema"])
    }

    fn only_looks(&self, call: &Call) -> bool {
        self.find(&call.tool).is_some_and(|tool| tool["annotations"]["readOnlyHint"] == true)
            || call.arguments["action"] == "show"
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    words: String,
    /// Nobody has spoken or typed for a while.
    idle: bool,
    clear: bool,
    /// The speaker has agreed to the browser's speech recognition.
    listen: bool,
    uri: String,
    login: String,
    password: String,
}

pub(crate) fn routes() -> Router<Shared> {
    Router::new()
        .route("/homes/{home}/talk/{seat}", post(talk))
        .route("/homes/{home}/card", get(card))
        .route("/homes/{home}/second-person", post(second_person))
}

/// `None` if nobody of this home is in that seat.
async fn seated(visitor: &Visitor, home: &str, seat: Seat) -> Result<Option<Speaker>, Stop> {
    let (engine, own) = (&visitor.site.engine, visitor.signed_in()?.clone());
    let found = async {
        let caller = match seat {
            Seat::Own => Some(own),
            Seat::Beside => {
                engine.session(BESIDE.of(&visitor.headers).unwrap_or_default()).await?.filter(|other| *other != own)
            }
        };
        let Some(caller) = caller else { return Ok(None) };
        let access = engine.enter(Some(&caller), Some(home)).await?;
        Ok(Some(Speaker { standing: access.standing().await?, caller, access }))
    };
    match found.await {
        Err(Error::Refused(_)) => Ok(None),
        found => found.map_err(|fault| visitor.stop(fault)),
    }
}

/// With no words, it gives whatever the device has to say by itself.
async fn talk(visitor: Visitor, Path((home, seat)): Path<(String, Seat)>, Form(fields): Form<Fields>) -> Page {
    let Some(speaker) = seated(&visitor, &home, seat).await? else { return Ok(StatusCode::NO_CONTENT.into_response()) };
    if fields.words.chars().count() > LONGEST_WORDS {
        return Err(visitor.stop(Error::Refused(visitor.words.with("talk-too-long", LONGEST_WORDS))));
    }
    let (site, me) = (&visitor.site, &speaker.standing.details);
    let talked = async {
        let (home, name) = (speaker.access.home(), format!("conversation/{}/", me.number));
        let before: Conversation = site.engine.notes(home, &name).await?.pop().unwrap_or_default();
        let mut conversation = if before.is_fit_for(me.sight) { before.clone() } else { Conversation::at(me.sight) };
        match fields.words.trim() {
            _ if fields.clear => conversation = Conversation::at(me.sight),
            _ if fields.listen => speaker.access.let_talk_listen().await?,
            "" => turn::unprompted(&site.engine, &speaker, &mut conversation, fields.idle).await?,
            _ => {
                let client = client::Client::connect(site, &speaker.caller, home).await?;
                let host = turn::Host { engine: &site.engine, model: site.model.as_ref(), toolbox: &client };
                turn::take(host, &speaker, &mut conversation, Input::Words(&fields.words)).await?;
                client.close().await?;
            }
        }
        if conversation != before {
            site.engine.keep_note(home, &name, &conversation).await?;
        }
        Ok::<_, Error>(conversation)
    };
    let Conversation { turns, count, card, .. } = talked.await.map_err(|error| visitor.stop(error))?;
    let t = crate::words::Words(me.language);
    let (title, language, speech) = (t.with("talk-device", &me.name), t.tag(), t.speech());
    Ok(Json(
        json!({ "title": title, "language": language, "speech": speech, "count": count, "turns": turns, "card": card }),
    )
    .into_response())
}

async fn card(visitor: Visitor, Path(home): Path<String>, Query(Fields { uri, .. }): Query<Fields>) -> Page {
    let (access, caller) = (visitor.enter(&home).await?, visitor.signed_in()?);
    let read = async {
        let client = client::Client::connect(&visitor.site, caller, access.home()).await?;
        let html = client.card(&uri).await;
        client.close().await.map(|()| html)
    };
    let html = read.await.map_err(|fault| visitor.stop(fault))?;
    let html = html.ok_or_else(|| visitor.stop(Error::Refused(visitor.words.get("not-found"))))?;
    Ok(([(header::CONTENT_SECURITY_POLICY, CARD_POLICY), (header::CACHE_CONTROL, "private, max-age=3600")], Html(html))
        .into_response())
}

/// Signs a second person in at the other device or, with no name, out.
async fn second_person(visitor: Visitor, Path(home): Path<String>, Form(fields): Form<Fields>) -> Page {
    let (engine, home) = (&visitor.site.engine, visitor.enter(&home).await?.home());
    engine.sign_out(BESIDE.of(&visitor.headers).unwrap_or_default()).await.map_err(|fault| visitor.stop(fault))?;
    let session = match &*fields.login {
        "" => String::new(),
        login => {
            engine.sign_in(login, &fields.password, &visitor.address).await.map_err(|error| visitor.stop(error))?
        }
    };
    Ok(([visitor.set(&BESIDE, &session)], Redirect::to(&format!("/homes/{home}/talk"))).into_response())
}
