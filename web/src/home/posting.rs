//! Carrying out what a form asks for.

use porchlight_engine::{Access, Error};
use serde_json::{Value, json};

use super::{home_assistant, linking, scans};
use crate::{
    Site,
    calls::{self, Call, Next},
    page::Stop,
    qr::Scan,
    visitor::Visitor,
    words::Words,
};

const MOST_FIELDS: usize = 500;

/// What came of a form.
pub(crate) struct Feedback {
    pub(crate) text: String,
    /// Whether the words are a disclosure's summary.
    pub(crate) is_summary: bool,
    pub(crate) is_refusal: bool,
    pub(crate) to_copy: Vec<String>,
    pub(crate) scans: Vec<Scan>,
    /// It holds a code for a phone, and no phone can reach this server.
    pub(crate) is_out_of_reach: bool,
    /// It was done, and something is wrong all the same.
    pub(crate) is_warning: bool,
    /// Where what is there to copy is typed.
    address: url::Url,
    /// Another site's page, at which it goes on.
    pub(super) goes_to: Option<String>,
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
        f.t.find(&format!("copy-{}", self.form.tool), self.address.origin().ascii_serialization())
    }
}

/// Of a tool, or of one of the few things that only a page does.
pub(super) fn schema(site: &Site, tool: &str) -> Value {
    let text = json!({ "type": "string" });
    site.tools.schema(tool).unwrap_or(match tool {
        "connect_home_assistant" => {
            json!({ "properties": { "address": text, "secret": text }, "required": ["address"] })
        }
        "add_offer" => json!({ "properties": { "offer": text }, "required": ["offer"] }),
        _ => json!({ "properties": { "prefix": text }, "required": ["prefix"] }),
    })
}

/// Makes one of Home Assistant's speakers or phones a channel. The choice is its kind and its address.
async fn add_offer(access: &Access, t: Words, arguments: &Value) -> Result<Value, Error> {
    let (kind, address) = calls::text(&arguments["offer"]).split_once(' ').unwrap_or_default();
    let channel = serde_json::from_value(json!({ "kind": kind, "address": address }));
    let channel = channel.map_err(|_| Error::Refused(t.get("form-broken")))?;
    Ok(json!(access.add_channel(arguments["member"].as_str(), &channel).await?))
}

async fn run(visitor: &Visitor, access: &Access, t: Words, Call { tool, arguments }: &Call) -> Result<Value, Error> {
    let site = &visitor.site;
    match &**tool {
        "press" => Ok(json!(access.press_on(arguments["about"].as_str(), calls::text(&arguments["reply"])).await?)),
        "link_mqtt" => linking::bridge(visitor, access, t, calls::text(&arguments["prefix"])).await,
        "link_home_assistant" => Ok(
            json!({ "note": t.get("linked-home-assistant"), "code": site.sources.link_home_assistant(access).await? }),
        ),
        "connect_home_assistant" => home_assistant::connect(visitor, access, t, arguments).await,
        "unlink" => linking::end(access, t, arguments).await,
        "add_offer" => add_offer(access, t, arguments).await,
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

/// A dose's form with no id, such as that of one used as needed, would mean another dose on a later day.
async fn run_if_fresh(visitor: &Visitor, access: &Access, call: &Call, drawn_on: &str) -> Result<Value, Error> {
    let me = access.standing().await?.details;
    let t = Words(me.language);
    if call.tool.ends_with("_dose") && call.arguments["id"].is_null() && !me.now.starts_with(drawn_on) {
        return Err(Error::Refused(t.get("form-stale")));
    }
    run(visitor, access, t, call).await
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
    let scans = scans::scans(visitor, visitor.words, &form.tool, &result);
    Ok(Feedback {
        text: calls::text(result.get("summary").unwrap_or(&result["note"])).into(),
        is_summary: result["summary"].is_string(),
        keeps_typed: is_refusal || calls::list(&result["questions"]).next().is_some(),
        to_copy: calls::to_copy(&result),
        is_out_of_reach: scans.is_empty() && !is_refusal && scans::page_for(&form.tool).is_some(),
        is_warning: result["is_warning"] == true,
        goes_to: result["goes_to"].as_str().filter(|_| form.tool == "connect_home_assistant").map(str::to_owned),
        address: visitor.address_for_phones().unwrap_or(visitor.origin()),
        scans,
        next: call.next(&result),
        credit: result["source"].as_str().map(str::to_owned),
        is_refusal,
        form,
        typed,
    })
}
