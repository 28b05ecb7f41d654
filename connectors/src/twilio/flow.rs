//! The Studio flow that runs a call on Twilio's side. It is the same for every call in one language and accent:
//! what is said comes as parameters, which are never read as a template.

use porchlight_engine::{Letter, Role, Sending, words::own};
use serde_json::{Value, json};

use super::{RING_SECONDS, twiml::Line};

/// The steps that listen, in order.
pub(super) const ANSWERS: [&str; 2] = ["answer", "second_answer"];
/// The step that a call reaches if it cannot be made.
pub(super) const FAILED: &str = "failed";
/// Studio's Say takes 4,096 characters.
const LONGEST_SPEECH: usize = 3000;

fn state(name: &str, kind: &str, transitions: &[(&str, &str)], mut properties: Value) -> Value {
    let transition = |&(event, next): &(&str, &str)| match next {
        "" => json!({ "event": event }),
        next => json!({ "event": event, "next": next }),
    };
    properties["offset"] = json!({ "x": 0, "y": 0 });
    json!({ "name": name, "type": kind, "transitions": transitions.iter().map(transition).collect::<Vec<_>>(), "properties": properties })
}

fn speech(line: Line, parameter: &str) -> Value {
    let (voice, language) = (own(line.language, "call_voice"), own(line.language, "call_locale"));
    json!({ "say": format!("{{{{flow.data.{parameter}}}}}"), "voice": voice, "language": language, "loop": 1 })
}

fn gather(line: Line, name: &str, parameter: &str, after_speech: &str, after_silence: &str) -> Value {
    let mut properties = speech(line, parameter);
    let listening = [
        ("number_of_digits", json!(1)),
        ("stop_gather", json!(true)),
        ("finish_on_key", json!("#")),
        ("timeout", json!(8)),
        ("speech_timeout", json!("auto")),
        ("gather_language", json!(line.heard_as())),
        // Her words are read as she said them.
        ("profanity_filter", json!("false")),
    ];
    listening.into_iter().for_each(|(property, value)| properties[property] = value);
    state(
        name,
        "gather-input-on-call",
        &[("keypress", "closing"), ("speech", after_speech), ("timeout", after_silence)],
        properties,
    )
}

/// Someone who says "Hello?" to an alert has yet to answer it.
fn after_speech() -> Value {
    let input = "{{flow.data.wants_key}}";
    let mut split = state(
        "after_speech",
        "split-based-on",
        &[("noMatch", "closing"), ("match", ANSWERS[1])],
        json!({ "input": input }),
    );
    split["transitions"][1]["conditions"] =
        json!([{ "friendly_name": "A key is wanted", "arguments": [input], "type": "equal_to", "value": "yes" }]);
    split
}

/// The message is said whole before anything can cut it short, and again while listening a second time.
pub(super) fn definition(line: Line) -> Value {
    let call = json!({ "from": "{{flow.channel.address}}", "to": "{{contact.channel.address}}", "timeout": RING_SECONDS, "record": false });
    let states = [
        state(
            "Trigger",
            "trigger",
            &[("incomingMessage", ""), ("incomingCall", ""), ("incomingRequest", "call")],
            json!({}),
        ),
        state(
            "call",
            "make-outgoing-call-v2",
            &[("answered", "message"), ("busy", ""), ("noAnswer", ""), ("failed", FAILED)],
            call,
        ),
        state("message", "say-play", &[("audioComplete", ANSWERS[0])], speech(line, "text")),
        gather(line, ANSWERS[0], "keys", "after_speech", ANSWERS[1]),
        after_speech(),
        gather(line, ANSWERS[1], "text", "closing", ""),
        state("closing", "say-play", &[("audioComplete", "")], speech(line, "closing")),
        state(FAILED, "set-variables", &[("next", "")], json!({ "variables": [{ "key": FAILED, "value": "yes" }] })),
    ];
    json!({ "description": "Porchlight", "initial_state": "Trigger", "flags": { "allow_concurrent_calls": true }, "states": states })
}

/// Studio's Say reads SSML, and does not say whether it escapes what is put into it.
fn plain(text: &str) -> String {
    let text = text.replace('&', "+").replace(['<', '>', '{', '}'], " ").replace(char::is_control, " ");
    text.chars().take(LONGEST_SPEECH).collect()
}

pub(super) fn parameters(letter: &Letter) -> Value {
    let wants_key = letter.role != Role::Resident || letter.buttons.len() == 1 && letter.kind == Sending::Notice;
    json!({
        "letter": letter.id,
        "ticket": letter.ticket,
        "text": plain(&letter.text),
        "keys": plain(&letter.fittings.keys),
        "closing": plain(&letter.fittings.closing),
        "wants_key": if wants_key { "yes" } else { "no" },
    })
}
