//! What Twilio sends back: a key or words on a call, and text messages.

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
use porchlight_engine::{Engine, Error, Language};
use sha1::Sha1;
use url::Url;

use super::{Twilio, twiml};
use crate::under;

const LARGEST_BODY: usize = 64 * 1024;
/// A call ends after this many turns with no answer that settles it.
const MOST_TURNS: u8 = 3;
/// Below this, speech is not trusted to say that she is fine.
const LEAST_CONFIDENCE: f64 = 0.5;
const FAULT: &str = "Porchlight could not take that just now. If someone needs help, call your emergency number.";

type Fields = Vec<(String, String)>;
type Shared = State<Arc<(Twilio, Engine)>>;

impl Twilio {
    /// The routes under `/twilio/`.
    pub fn routes(self, engine: Engine) -> Router {
        Router::new()
            .route("/twilio/answer/{ticket}/{turn}", post(answer))
            .route("/twilio/sms", post(text))
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .with_state(Arc::new((self, engine)))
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
    field(fields, "Confidence")
        .and_then(|value| value.parse::<f64>().ok())
        // Some recognisers give 0 where they have no figure.
        .is_some_and(|value| value > 0.0 && value < LEAST_CONFIDENCE)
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
    let twiml = reply.map(|reply| match reply.ticket.filter(|_| turn < MOST_TURNS) {
        Some(next) => twiml::ask(&reply.text, reply.language, &twilio.answer_url(&next, turn + 1)),
        None => twiml::tell(&reply.text, reply.language),
    });
    respond(twiml, |sentence| twiml::tell(sentence, Language::English))
}

async fn text(State(shared): Shared, uri: Uri, headers: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let (twilio, engine) = &*shared;
    if !twilio.has_signed(&uri, &headers, &fields) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let Some((from, words)) = field(&fields, "From").zip(field(&fields, "Body")) else {
        return respond(Ok(twiml::NOTHING.into()), twiml::text);
    };
    // A stranger learns nothing, not even that this is Porchlight.
    let reply = engine.take_text(from, words).await;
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
