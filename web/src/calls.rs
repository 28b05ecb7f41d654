//! Tool calls, as forms and spoken requests both make them: filling in arguments from words, and
//! what a result invites next.

use porchlight_engine::words::{list as listed, meanings};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Call {
    pub(crate) tool: String,
    pub(crate) arguments: Value,
}

pub(crate) fn number_words() -> impl Iterator<Item = (&'static str, &'static str)> {
    ["quantities", "numbers"].into_iter().flat_map(meanings)
}

/// "3" for "three". Any other words are left as they are.
pub(crate) fn digits(words: &str) -> &str {
    number_words().find(|(word, _)| word.eq_ignore_ascii_case(words)).map_or(words, |(_, digits)| digits)
}

fn single(schema: &Value) -> &Value {
    if schema["type"] == "array" { &schema["items"] } else { schema }
}

/// The schema of the argument at a path such as `channel.kind`.
pub(crate) fn schema_at<'a>(schema: &'a Value, path: &str) -> &'a Value {
    path.split('.').fold(schema, |schema, name| &single(schema)["properties"][name])
}

/// Sets the argument at `path` from words. What does not fit its type is left as words, for the tool to refuse by name.
pub(crate) fn fill(arguments: &mut Value, schema: &Value, path: &str, words: &str) {
    let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
    let own = &schema["properties"][name];
    let Some(object) = arguments.as_object_mut().filter(|_| !own.is_null()) else { return };
    let slot = object.entry(name).or_insert(Value::Null);
    match (rest, own["type"].as_str().unwrap_or_default()) {
        (Some(rest), "array") => {
            *slot = json!([slot.get(0).cloned().unwrap_or(json!({}))]);
            fill(&mut slot[0], single(own), rest, words);
        }
        (Some(rest), _) => {
            *slot = json!(slot.as_object().cloned().unwrap_or_default());
            fill(slot, own, rest, words);
        }
        (None, "array") => {
            let words = listed("and").fold(words.to_owned(), |words, and| words.replace(&format!(" {and} "), ","));
            let more = words.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()).map(Value::from);
            *slot = slot.as_array_mut().map(std::mem::take).unwrap_or_default().into_iter().chain(more).collect();
        }
        (None, "boolean") => *slot = (words == "true").into(),
        (None, "number" | "integer") => {
            *slot = digits(words).parse::<serde_json::Number>().map_or(words.into(), Value::from);
        }
        (None, _) => *slot = words.into(),
    }
}

/// What a result's question invites.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Next {
    /// The call that a yes makes.
    Confirm(Call),
    /// Each choice in words, and the call that it makes.
    Choose(Vec<(String, Call)>),
}

pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl Call {
    pub(crate) fn new(tool: &str, arguments: Value) -> Self {
        Self { tool: tool.into(), arguments }
    }

    pub(crate) fn with(&self, name: &str, value: impl Into<Value>) -> Self {
        let mut arguments = self.arguments.as_object().cloned().unwrap_or_default();
        arguments.insert(name.into(), value.into());
        Self::new(&self.tool, arguments.into())
    }

    /// A choice's words, and this call with the argument that it adds.
    fn answered(&self, choice: &Value) -> (String, Self) {
        let added = choice["with"].as_object().into_iter().flatten();
        (text(&choice["words"]).into(), added.fold(self.clone(), |call, (name, value)| call.with(name, value.clone())))
    }

    pub(crate) fn among_slots(&self, slots: &Value) -> Next {
        let choice = |slot: &Value| {
            (format!("{}, {}", text(&slot["when"]), text(&slot["by"])), self.with("slot", text(&slot["id"])))
        };
        Next::Choose(list(slots).map(choice).collect())
    }

    pub(crate) fn next(&self, result: &Value) -> Option<Next> {
        let has = |name: &str| list(&result[name]).next().is_some();
        Some(match &*self.tool {
            "book_delivery" if has("slots") => self.among_slots(&result["slots"]),
            // By its id, so that the yes is for the very slot that was read back.
            "book_delivery" if result["needs_confirmation"] == true => {
                Next::Confirm(self.with("slot", text(&result["delivery"]["slot"]["id"])).with("confirmed", true))
            }
            "pause_watch" if result["asks_about_doses"] == true => Next::Confirm(self.with("suspend_doses", true)),
            "erase_my_data" if result["needs_confirmation"] == true => Next::Confirm(self.with("confirmed", true)),
            _ if has("options") => Next::Choose(list(&result["options"]).map(|choice| self.answered(choice)).collect()),
            "log_dose"
                if result["entry"].is_string()
                    && self.arguments["name"].is_string()
                    && self.arguments["skipped"] != true =>
            {
                Next::Confirm(self.with("confirmed", true).with("entry", result["entry"].clone()))
            }
            "use_item" if result["offers_list"] == true => {
                Next::Confirm(Self::new("shopping_list", json!({ "action": "add", "item": result["name"] })))
            }
            "parse_medication_schedule" if has("medications") && !has("questions") => {
                let arguments = json!({ "medications": result["medications"], "ask_first": true });
                Next::Confirm(Self::new("set_medication_schedule", arguments))
            }
            _ => return None,
        })
    }
}

/// What in a result is for copying, and is never spoken.
pub(crate) fn to_copy(result: &Value) -> Vec<String> {
    let chosen = list(&result["channels"]).filter_map(|channel| match text(&channel["kind"]) {
        "ntfy" => Some(&channel["address"]),
        "webhook" => Some(&channel["secret"]),
        _ => None,
    });
    // A chat's link is shown with its QR code.
    let url = (!result["channels"].is_array()).then_some(&result["url"]);
    [&result["code"]].into_iter().chain(url).chain(chosen).filter_map(Value::as_str).map(str::to_owned).collect()
}
