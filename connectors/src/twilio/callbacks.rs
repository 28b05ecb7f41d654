//! What Twilio sends back: a key or words on a call, text messages, and her own calls.

use std::sync::Arc;

use axum::{
    Form, Router,
    extract::{DefaultBodyLimit, Path, State},
    http::{HeaderMap, StatusCode, Uri, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::post,
};
use base64::{Engine as _, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use porchlight_engine::{Engine, Error, Fetched, Language, Pickup, Reply, secret};
use sha1::Sha1;
use url::Url;

use super::{
    Twilio,
    twiml::{self, Line},
};
use crate::under;

const LARGEST_BODY: usize = 64 * 1024;
/// A call ends after this many turns with no answer that settles it.
const MOST_TURNS: u8 = 3;
const FAULT: &str = "Porchlight could not take that just now. If someone needs help, call your emergency number.";

type Fields = Vec<(String, String)>;
type Shared = State<Arc<(Twilio, Engine)>>;

impl Twilio {
    /// The routes under `/twilio/`.
    pub fn routes(self, engine: Engine) -> Router {
        Router::new()
            .route("/twilio/answer/{ticket}/{turn}", post(answer))
            .route("/twilio/voice", post(|shared, uri, headers, fields| pick_up(shared, Path(0), uri, headers, fields)))
            .route("/twilio/voice/{turn}", post(pick_up))
            .route("/twilio/sms", post(text))
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .with_state(Arc::new((self, engine)))
    }

    fn speak(&self, reply: &Reply, phone: &str, turn: u8) -> String {
        let line = Line { language: reply.language, phone };
        if let Some(onward) = &reply.onward {
            // Silence ends the call here, so the turns are counted afresh.
            let (number, action) = (onward.number.as_deref(), self.answer_url(&onward.ticket, 1));
            return line.go_on(&reply.text, number, &self.from, &onward.words, &action);
        }
        match reply.ticket.as_ref().filter(|_| turn < MOST_TURNS) {
            Some(next) => line.ask(&reply.text, &self.answer_url(next, turn + 1)),
            None => line.tell(&reply.text),
        }
    }

    fn has_signed(&self, uri: &Uri, headers: &HeaderMap, fields: &Fields) -> bool {
        let url = under(&self.public_url, uri.path_and_query().map_or("", |path| &path.as_str()[1..]));
        let signature = headers.get("x-twilio-signature").and_then(|value| BASE64_STANDARD.decode(value).ok());
        signature.is_some_and(|signature| is_signature(&self.auth_token, &url, fields, &signature))
    }
}

/// Twilio signs the address sometimes with its port and sometimes without.
fn is_signature(key: &str, url: &str, fields: &Fields, signature: &[u8]) -> bool {
    let Ok(url) = Url::parse(url) else { return false };
    let (origin, rest) = (&url[..url::Position::AfterHost], &url[url::Position::BeforePath..]);
    let mut fields: Vec<_> = fields.iter().collect();
    fields.sort();
    fields.dedup();
    [format!("{origin}{rest}"), format!("{origin}:{}{rest}", url.port_or_known_default().unwrap_or_default())]
        .iter()
        .any(|url| {
            let mac = Hmac::<Sha1>::new_from_slice(key.as_bytes()).expect("HMAC takes any key").chain_update(url);
            fields
                .iter()
                .fold(mac, |mac, (name, value)| mac.chain_update(name).chain_update(value))
                .verify_slice(signature)
                .is_ok()
        })
}

fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a str> {
    fields.iter().find(|field| field.0 == name).map(|field| field.1.trim()).filter(|value| !value.is_empty())
}

fn is_faint(fields: &Fields) -> bool {
    super::is_faint(field(fields, "Confidence").and_then(|value| value.parse().ok()))
}

/// The number at the other end, whichever end rang.
fn phone(fields: &Fields) -> &str {
    field(fields, if field(fields, "Direction") == Some("inbound") { "From" } else { "To" }).unwrap_or_default()
}

fn apology(sentence: &str) -> String {
    Line { language: Language::English, phone: "" }.tell(sentence)
}

/// Twilio meets an error status with its own apology, so a failure is put into words with `tell`.
fn respond(twiml: Result<String, Error>, tell: impl Fn(&str) -> String) -> Response {
    let twiml = match twiml {
        Ok(twiml) => twiml,
        Err(Error::Refused(sentence)) => tell(&sentence),
        Err(fault) => {
            tracing::error!("an answer through Twilio was not stored: {fault:#}");
            tell(FAULT)
        }
    };
    ([(CONTENT_TYPE, "text/xml; charset=utf-8")], twiml).into_response()
}

async fn answer(
    State(shared): Shared,
    Path((ticket, turn)): Path<(String, u8)>,
    uri: Uri,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    let (twilio, engine) = &*shared;
    if !twilio.has_signed(&uri, &headers, &fields) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let reply = match (field(&fields, "Digits"), field(&fields, "SpeechResult")) {
        (None, Some(words)) if is_faint(&fields) => engine.redeem_faint(&ticket, words).await,
        (key, words) => engine.redeem(&ticket, key.or(words)).await,
    };
    respond(reply.map(|reply| twilio.speak(&reply, phone(&fields), turn)), apology)
}

async fn pick_up(
    State(shared): Shared,
    Path(turn): Path<u8>,
    uri: Uri,
    headers: HeaderMap,
    Form(fields): Form<Fields>,
) -> Response {
    let (twilio, engine) = &*shared;
    if !twilio.has_signed(&uri, &headers, &fields) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let phone = field(&fields, "From").unwrap_or_default();
    let greet = |reply: &Reply, action: String| Line { language: reply.language, phone }.greet(&reply.text, &action);
    let pickup = engine.pick_up(phone, field(&fields, "Digits").or(field(&fields, "SpeechResult"))).await;
    let twiml = pickup.map(|pickup| match pickup {
        Pickup::Which(reply) if turn < MOST_TURNS => {
            greet(&reply, under(&twilio.public_url, &format!("twilio/voice/{}", turn + 1)))
        }
        Pickup::Greeted(ref reply @ Reply { ticket: Some(ref ticket), .. }) => {
            greet(reply, twilio.answer_url(ticket, 0))
        }
        Pickup::Which(reply) | Pickup::Greeted(reply) => twilio.speak(&reply, phone, MOST_TURNS),
        // A stranger learns nothing, and the call costs nothing.
        _ => twiml::REJECT.into(),
    });
    respond(twiml, apology)
}

async fn text(State(shared): Shared, uri: Uri, headers: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let (twilio, engine) = &*shared;
    if !twilio.has_signed(&uri, &headers, &fields) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let Some((from, words)) = field(&fields, "From").zip(field(&fields, "Body")) else {
        return respond(Ok(twiml::NOTHING.into()), twiml::text);
    };
    let id = super::texts::id(field(&fields, "MessageSid").unwrap_or(&secret()));
    // A stranger learns nothing, not even that this is Porchlight.
    let reply = engine.take_live_text(from, &Fetched::new(id, words, time::Duration::ZERO)).await;
    respond(reply.map(|reply| reply.map_or(twiml::NOTHING.into(), |reply| twiml::text(&reply.text))), twiml::text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fields(pairs: &[(&str, &str)]) -> Fields {
        pairs.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect()
    }

    #[test]
    fn a_signature_from_twilios_library_is_accepted_with_or_without_the_port() {
        let signature = BASE64_STANDARD.decode("JJkTIw/E7mrOV+RRF5HxERfI6ZA=").unwrap();
        let sent = fields(&[("SpeechResult", "I am fine"), ("CallSid", "CA1"), ("Digits", "1")]);
        assert!(is_signature("secret", "https://care.example/twilio/answer?c=7", &sent, &signature));
        assert!(is_signature("secret", "https://care.example:8443/twilio/answer?c=7", &sent, &signature));
        assert!(!is_signature("secret", "https://care.example/twilio/answer?c=8", &sent, &signature));
    }
}
