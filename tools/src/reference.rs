//! The tool reference, written from the schemas.

use serde_json::Value;

use crate::{JsonObject, TOOLSETS, Tool};

const INTRODUCTION: &str = "# Tools

`porchlight tools` writes this page from the schemas.

Every tool takes an optional `home`: the resident's name, for someone who looks after more than one.
Every result has `summary` (what to say), `language`, `simulated` and, when a question is waiting
for the resident, `check_in` and `check_in_id`. A refusal is an `isError` result with a sentence to say.
`--toolsets-off` hides whole toolsets, except `request_help` and `answer_check_in`.
";
const IN_EVERY_RESULT: [&str; 5] = ["summary", "language", "simulated", "check_in", "check_in_id"];

fn fields<'a>(schema: &'a JsonObject, common: &'a [&str]) -> impl Iterator<Item = (&'a String, &'a Value)> {
    schema["properties"].as_object().into_iter().flatten().filter(|(name, _)| !common.contains(&name.as_str()))
}

fn kind(schema: &Value) -> String {
    let quoted = |names: Vec<&str>| names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
    match (&schema["enum"], &schema["items"], &schema["properties"]) {
        (Value::Array(names), ..) => quoted(names.iter().filter_map(Value::as_str).collect()),
        (_, items @ Value::Object(_), _) => format!("list of {}", kind(items)),
        (.., Value::Object(fields)) => format!("{{{}}}", quoted(fields.keys().map(String::as_str).collect())),
        _ => schema["type"].as_str().unwrap_or_default().to_owned(),
    }
}

fn section(tool: &Tool) -> String {
    let is_required = |name: &str| {
        tool.input.get("required").and_then(Value::as_array).is_some_and(|names| names.iter().any(|n| n == name))
    };
    let argument = |(name, schema): (&String, &Value)| {
        let about = schema["description"].as_str().unwrap_or_default().replace('\n', " ");
        format!(
            "{}\n",
            format!("- `{name}` ({}{}) {about}", kind(schema), if is_required(name) { "; required" } else { "" })
                .trim_end()
        )
    };
    let arguments: String = fields(&tool.input, &["home"]).map(argument).collect();
    let results: Vec<_> = fields(&tool.output, &IN_EVERY_RESULT).map(|(name, _)| format!("`{name}`")).collect();
    let results = if results.is_empty() { String::new() } else { format!("Gives {}.\n", results.join(", ")) };
    let parts = [format!("\n### `{}`\n{}\n", tool.name, tool.description), arguments, results];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Every tool, as Markdown.
pub fn reference() -> String {
    let toolsets = TOOLSETS
        .iter()
        .map(|(name, tools)| format!("\n## {name}\n{}", tools().iter().map(section).collect::<String>()));
    [INTRODUCTION.to_owned()].into_iter().chain(toolsets).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_has_the_current_reference() {
        assert!(super::reference() == include_str!("../../docs/tools.md"), "run: cargo run -- tools > docs/tools.md");
    }
}
