//! Carrying out what a form asks for.

use porchlight_engine::{Access, Error};
use serde_json::{Value, json};

use crate::{
    Site,
    calls::{self, Call, Next},
    page::Stop,
    visitor::Visitor,
};

const MOST_FIELDS: usize = 500;

/// What came of a form.
pub(crate) struct Feedback {
    pub(crate) text: String,
    /// Whether the words are a disclosure's summary.
    pub(crate) is_summary: bool,
    pub(crate) is_refusal: bool,
    pub(crate) to_copy: Vec<String>,
    /// A new ntfy topic's own page, which can be sent to the phone that is to subscribe.
    pub(crate) topic_url: Option<String>,
    pub(crate) next: Option<Next>,
    /// For a forecast.
    pub(crate) credit: Option<String>,
    /// The form's tool and settled arguments, which tell it from the others on the page.
    pub(super) form: Call,
    pub(super) typed: Vec<(String, String)>,
    /// There is something in it to mend, so it is shown again as it was typed.
    pub(super) keeps_typed: bool,
}

impl Feedback {
    /// What to do with what is there to copy.
    pub(crate) fn how_to_use(&self, f: &super::Frame) -> Option<String> {
        f.t.find(&format!("copy-{}", self.form.tool), f.site.origin())
    }
}

/// Of a tool, or of one of the few things that only a page does.
pub(super) fn schema(site: &Site, tool: &str) -> Value {
    site.tools
        .schema(tool)
        .unwrap_or(json!({ "properties": { "prefix": { "type": "string" } }, "required": ["prefix"] }))
}

async fn run(visitor: &Visitor, access: &Access, Call { tool, arguments }: &Call) -> Result<Value, Error> {
    let (site, t) = (&visitor.site, visitor.words);
    match &**tool {
        "press" => Ok(json!(access.press_on(arguments["about"].as_str(), calls::text(&arguments["reply"])).await?)),
        "link_mqtt" => {
            site.sources.link_mqtt(access, calls::text(&arguments["prefix"])).await?;
            Ok(json!({ "note": t.get("linked-mqtt") }))
        }
        "link_home_assistant" => Ok(
            json!({ "note": t.get("linked-home-assistant"), "code": site.sources.link_home_assistant(access).await? }),
        ),
        _ => {
            site.tools
                .call(
                    visitor.caller(),
                    tool,
                    Call::new(tool, arguments.clone()).with("home", access.home().to_string()).arguments,
                )
                .await
        }
    }
}

/// A dose's form names it by its time of day, so on a later day it would mean another dose.
async fn run_if_fresh(visitor: &Visitor, access: &Access, call: &Call, drawn_on: &str) -> Result<Value, Error> {
    if call.tool.ends_with("_dose") {
        let me = access.standing().await?.details;
        if !me.now.starts_with(drawn_on) {
            return Err(Error::Refused(crate::words::Words(me.language).get("form-stale")));
        }
    }
    run(visitor, access, call).await
}

pub(super) async fn carry_out(
    visitor: &Visitor,
    access: &Access,
    typed: Vec<(String, String)>,
) -> Result<Feedback, Stop> {
    let given = |name| typed.iter().find(|field| field.0 == name).map_or("", |field| &*field.1);
    let settled = serde_json::from_str(given("_arguments")).ok().filter(|_| typed.len() <= MOST_FIELDS);
    let form = Call::new(
        given("_tool"),
        Value::Object(settled.ok_or_else(|| visitor.stop(Error::Refused(visitor.words.get("form-broken"))))?),
    );
    let (mut call, schema) = (form.clone(), schema(&visitor.site, &form.tool));
    for (path, words) in &typed {
        if !words.trim().is_empty() || typed.iter().any(|(name, cleared)| name == "_clears" && cleared == path) {
            calls::fill(&mut call.arguments, &schema, path, words.trim());
        }
    }
    let (result, is_refusal) = match run_if_fresh(visitor, access, &call, given("_day")).await {
        Ok(result) => (result, false),
        Err(Error::Refused(sentence)) => (json!({ "note": sentence }), true),
        Err(fault) => return Err(visitor.stop(fault)),
    };
    let topic = calls::list(&result["channels"]).find(|channel| channel["kind"] == "ntfy");
    let topic_url = visitor.site.ntfy_url.as_ref().zip(topic).map(|(server, topic)| {
        let server = format!("{}{}", server.origin().ascii_serialization(), server.path().trim_end_matches('/'));
        format!("{server}/{}", calls::text(&topic["address"]))
    });
    Ok(Feedback {
        text: calls::text(result.get("summary").unwrap_or(&result["note"])).into(),
        is_summary: result["summary"].is_string(),
        keeps_typed: is_refusal || calls::list(&result["questions"]).next().is_some(),
        to_copy: calls::to_copy(&result),
        topic_url,
        next: call.next(&result),
        credit: result["source"].as_str().map(str::to_owned),
        is_refusal,
        form,
        typed,
    })
}
