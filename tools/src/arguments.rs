//! Reading a tool's arguments, and saying what is wrong with them in a sentence that can be acted on.

use porchlight_engine::Error;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Segment;

/// A name that was made up may be any length, and is going to be spoken.
const LONGEST_ECHO: usize = 40;

fn spoken(name: &str) -> String {
    name.chars().take(LONGEST_ECHO).collect::<String>().replace('_', " ")
}

fn either<'a>(names: impl Iterator<Item = &'a str>) -> String {
    match names.map(spoken).collect::<Vec<_>>().split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} or {last}", rest.join(", ")),
        None => "nothing".into(),
    }
}

fn expected(schema: &Value) -> String {
    if let Some(names) = schema["enum"].as_array() {
        return either(names.iter().filter_map(Value::as_str));
    }
    let kind = match schema["type"].as_str() {
        Some("boolean") => "yes or no",
        Some("integer") => "a whole number, not too large",
        Some("number") => "a number",
        Some("array") => "a list",
        Some("object") => "a set of details",
        _ => "words",
    };
    kind.into()
}

/// Finds what is missing or unknown, and forgives the letter case of a choice.
fn check(value: &mut Value, schema: &Value) -> Result<(), String> {
    match value {
        Value::String(text) if schema["enum"].is_array() => *text = text.trim().to_lowercase(),
        Value::Array(items) => items.iter_mut().try_for_each(|item| check(item, &schema["items"]))?,
        Value::Object(given) => {
            let Some(known) = schema["properties"].as_object() else { return Ok(()) };
            if let Some(name) = given.keys().find(|name| !known.contains_key(*name)) {
                return Err(format!(
                    "I can't use \"{}\" for that. I can take {}.",
                    spoken(name),
                    either(known.keys().map(String::as_str))
                ));
            }
            let mut required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            if let Some(name) = required.find(|name| !given.contains_key(*name)) {
                let choices = known[name]["enum"].is_array().then(|| format!(": {}", expected(&known[name])));
                return Err(format!(
                    "I still need the {}{}. What should it be?",
                    spoken(name),
                    choices.unwrap_or_default()
                ));
            }
            given.iter_mut().try_for_each(|(name, value)| check(value, &known[name]))?;
        }
        _ => {}
    }
    Ok(())
}

/// The argument at fault, where serde has lost its name in a flattened struct: the one that fails when given alone.
fn at_fault<T: DeserializeOwned>(given: &Value) -> Option<&str> {
    let fails = |(name, value): &(&String, &Value)| T::deserialize(serde_json::json!({ *name: value })).is_err();
    given.as_object()?.iter().find(fails).map(|(name, _)| name.as_str())
}

pub(crate) fn read<T: DeserializeOwned>(mut given: Value, schema: &Value) -> Result<T, Error> {
    check(&mut given, schema).map_err(Error::Refused)?;
    serde_path_to_error::deserialize(&given).map_err(|error| {
        let unplaced = at_fault::<T>(&given).filter(|_| error.path().iter().len() == 0);
        let root = unplaced.map_or(("request", schema), |name| (name, &schema["properties"][name]));
        let (name, schema) = error.path().iter().fold(root, |(name, schema), segment| match segment {
            Segment::Map { key } => (key.as_str(), &schema["properties"][key]),
            _ => (name, &schema["items"]),
        });
        Error::Refused(format!("For the {}, I need {}. What should it be?", spoken(name), expected(schema)))
    })
}
