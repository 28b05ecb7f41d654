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
use porchlight_engine::{Engine, Error, Language, Reading, classify};
use sha1::Sha1;
use url::Url;

use super::{Twilio, twiml};
use crate::under;

const LARGEST_BODY: usize = 64 * 1024;
/// A call ends after this many turns with no answer that settles it.
const MOST_TURNS: u8 = 3;
/// Below this, speech is not trusted to say that she is fine.
const LEAST_CONFIDENCE: f64 = 0.5;
/// An answering machine's greeting is transcribed like any other speech.
const GREETINGS: [&str; 22] = [
    "to the phone",
    "to my phone",
    "answer the phone",
    "answer your call",
    "not available",
    "unavailable",
    "back to you",
    "no one is home",
    "leave a message",
    "leave your",
    "leave me a message",
    "after the tone",
    "after the beep",
    "at the tone",
    "voicemail",
    "voice mail",
    "mailbox",
    "you have reached",
    "you've reached",
    "take your call",
    "संदेश छोड",
    "उपलब्ध नहीं",
];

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

/// "I fell, and can't get to the phone" is no greeting: there is trouble before a greeting's words begin.
fn is_greeting(words: &str) -> bool {
    let words = words.to_lowercase().replace('’', "'");
    let Some(start) = GREETINGS.iter().filter_map(|greeting| words.find(greeting)).min() else { return false };
    let leads_in =
        "sorry please i i'm we we're am are is can't cannot couldn't can not unable able to get come and so but";
    let mut before: Vec<_> = words[..start].split([' ', ',', '.']).filter(|word| !word.is_empty()).collect();
    while before.pop_if(|word| leads_in.split(' ').any(|lead| lead == *word)).is_some() {}
    classify(&before.join(" ")) != Reading::Help
}

/// The key that was pressed, or the words that a person can be trusted to have said.
fn heard(fields: &Fields) -> Option<&str> {
    let is_faint = field(fields, "Confidence")
        .and_then(|value| value.parse::<f64>().ok())
        .is_some_and(|value| value < LEAST_CONFIDENCE);

    let is_doubtful = |words: &str| is_faint && matches!(classify(words), Reading::Ok | Reading::Unclear);
    field(fields, "Digits").or(field(fields, "SpeechResult").filter(|words| !is_greeting(words) && !is_doubtful(words)))
}

fn respond(twiml: Result<String, Error>) -> Response {
    let twiml = match twiml {
        Ok(twiml) => twiml,
        Err(Error::Refused(sentence)) => twiml::tell(&sentence, Language::English),
        Err(fault) => {
            tracing::error!("an answer through Twilio was not stored: {fault:#}");
            return StatusCode::SERVICE_UNAVAILABLE.into_response();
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
    let heard = heard(&fields);
    respond(engine.redeem(&ticket, heard).await.map(|reply| {
        let keys = reply
            .buttons
            .iter()
            .filter(|_| heard.is_none())
            .map(|button| format!(" {}: {}.", button.reply, button.label));
        match (reply.buttons.is_empty(), turn < MOST_TURNS) {
            (true, _) => twiml::tell(&reply.text, reply.language),
            (false, true) => twiml::ask(
                &format!("{}{}", reply.text, keys.collect::<String>()),
                reply.language,
                &twilio.answer_url(&ticket, turn + 1),
            ),
            (false, false) => twiml::NOTHING.into(),
        }
    }))
}

async fn text(State(shared): Shared, uri: Uri, headers: HeaderMap, Form(fields): Form<Fields>) -> Response {
    let (twilio, engine) = &*shared;
    if !twilio.has_signed(&uri, &headers, &fields) {
        return StatusCode::FORBIDDEN.into_response();
    }
    let Some((from, words)) = field(&fields, "From").zip(field(&fields, "Body")) else {
        return respond(Ok(twiml::NOTHING.into()));
    };
    // A stranger learns nothing, not even that this is Porchlight.
    respond(
        engine
            .take_text(from, words)
            .await
            .map(|reply| reply.map_or(twiml::NOTHING.into(), |reply| twiml::text(&reply.text))),
    )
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

    #[test]
    fn a_greeting_or_a_faint_fine_is_not_an_answer_but_a_faint_call_for_help_is() {
        assert_eq!(heard(&fields(&[("SpeechResult", "Hello, all good here. Leave a message.")])), None);
        for greeting in ["Sorry, I can't get to the phone right now", "Hello, this is Rose. I can't answer the phone"] {
            assert!(is_greeting(greeting), "{greeting}");
        }
        assert!(!is_greeting("I fell by the mailbox") && !is_greeting("I've fallen and I couldn't get to the phone"));
        assert_eq!(heard(&fields(&[("SpeechResult", "I'm fine"), ("Confidence", "0.2")])), None);
        assert_eq!(heard(&fields(&[("SpeechResult", "help me"), ("Confidence", "0.2")])), Some("help me"));
    }
}
