//! A call that is being put together from a request's details, and what is still missing from it.

use porchlight_engine::{
    requests::{Request, minutes},
    views::Hints,
    words::is_among,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Tools, intents::bare};
use crate::calls::{self, Call};

/// Some tools, a kind of detail, the argument that it fills, and the question that asks for it if it is needed.
type Row = (&'static str, &'static str, &'static str, Option<&'static str>);

const DETAILS: &[Row] = &[
    ("log_dose snooze_dose", "medicine", "name", None),
    ("undo_dose stop_medication", "medicine", "name", Some("medicine")),
    ("parse_medication_schedule", "text", "text", Some("directions")),
    ("set_sharing", "member", "member", None),
    ("ask_to_call", "member", "member", Some("whom")),
    ("offer_delivery_times", "day", "days", Some("days")),
    ("set_quiet_hours offer_delivery_times", "start", "start", Some("start")),
    ("set_quiet_hours offer_delivery_times", "end", "end", Some("end")),
    ("pause_watch", "span", "hours", Some("span")),
    ("pause_watch", "until", "until", None),
    ("expect_back", "span", "minutes", None),
    ("get_day_briefing who_visited", "day", "day", None),
    ("check_weather", "day", "date", None),
    ("add_reminder", "title", "title", Some("reminder")),
    ("add_appointment", "title", "title", Some("appointment")),
    (OF_A_PLAN, "title", "title", Some("which")),
    ("add_reminder add_appointment", "when", "when", Some("when")),
    ("move_reminder move_appointment", "when", "to", Some("when")),
    ("log_journal", "who", "who", Some("who")),
    ("log_journal", "text", "text", Some("note")),
    ("shopping_list", "item", "item", Some("item")),
    ("add_item use_item remove_item", "item", "name", Some("item")),
    ("add_item use_item", "quantity", "quantity", None),
    ("add_item use_item", "unit", "unit", None),
    ("add_item", "span", "expires_in_days", None),
    ("book_delivery", "item", "items", None),
    ("book_delivery", "when", "slot", Some("when")),
    ("add_member", "name", "name", Some("person")),
    ("remove_member invite_member", "member", "member", Some("person")),
    ("set_contact_order", "member", "members", Some("person")),
    ("test_sensor", "name", "sensor", Some("which")),
];
const OF_A_PLAN: &str =
    "complete_reminder move_reminder cancel_reminder complete_appointment move_appointment cancel_appointment";
/// For an argument that is a length of time: the minutes in its unit.
const LENGTHS: [(&str, f64); 3] = [("minutes", 1.0), ("hours", 60.0), ("expires_in_days", 1440.0)];

pub(super) fn is_among_tools(tools: &str, tool: &str) -> bool {
    tools.split_whitespace().any(|one| one == tool)
}

pub(super) fn tool_of(label: &str) -> &str {
    label.split(' ').next().unwrap_or_default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    /// Its tool and settled arguments, as `requests.txt` has them.
    pub(super) label: String,
    pub(super) call: Call,
    /// Its details, to be read back.
    pub(super) said: Vec<String>,
}

/// The one title that has the most of these words, not counting short ones.
fn title_among<'a>(titles: &'a [String], words: &str) -> Option<&'a String> {
    let stems = |text: &str| {
        let long = text
            .split(|letter: char| letter.is_whitespace() || letter.is_ascii_punctuation())
            .filter(|word| word.chars().count() > 3);
        Vec::from_iter(long.map(|word| word.to_lowercase().chars().take(5).collect::<String>()))
    };
    let said = stems(words);
    let shared = |title: &String| stems(title).iter().filter(|stem| said.contains(stem)).count();
    let best = titles.iter().max_by_key(|title| shared(title)).filter(|title| shared(title) > 0)?;
    titles.iter().all(|other| other == best || shared(other) < shared(best)).then_some(best)
}

impl Draft {
    /// With none of its details.
    pub(super) fn bare(label: &str, tools: &Tools) -> Self {
        let (tool, mut arguments) = (tool_of(label), json!({}));
        for (name, value) in label.split(' ').filter_map(|pair| pair.split_once('=')) {
            calls::fill(&mut arguments, tools.schema(tool), name, value);
        }
        Self { label: label.into(), call: Call::new(tool, arguments), said: Vec::new() }
    }

    /// For a call that has all its arguments. `said` are its details as they were spoken, if that is known.
    pub(super) fn whole(label: &str, call: Call, said: Option<Vec<String>>) -> Self {
        let arguments = call
            .arguments
            .as_object()
            .into_iter()
            .flatten()
            .map(|(_, value)| value.as_str().map_or(value.to_string(), str::to_owned));
        Self { label: label.into(), said: said.unwrap_or(arguments.collect()), call }
    }

    pub(super) fn of(label: &str, words: &str, request: &Request, hints: &Hints, tools: &Tools) -> Self {
        let mut draft = Self::bare(label, tools);
        if is_among_tools(OF_A_PLAN, &draft.call.tool) && draft.find_plan(words, hints) {
            draft.label.clone_from(&draft.call.tool);
        }
        let rows: Vec<_> = draft.rows().filter(|(.., argument, _)| draft.call.arguments[argument].is_null()).collect();
        let kinds: Vec<_> = rows.iter().map(|(_, kind, ..)| *kind).collect();
        let details = request.details(&draft.call.tool, &kinds);
        for &(_, kind, argument, _) in rows {
            let found: Vec<_> = details.iter().filter(|(own, _)| *own == kind).map(|(_, words)| &**words).collect();
            let may_be_several = ["item", "medicine"].contains(&kind) || ["days", "members"].contains(&argument);
            match kind {
                _ if may_be_several => found.iter().for_each(|one| draft.fill(argument, one, tools)),
                // "Tomorrow … at 5" is one time.
                "when" | "title" | "name" | "text" if !found.is_empty() => {
                    draft.fill(argument, &found.join(" "), tools)
                }
                _ => found.iter().take(1).for_each(|one| draft.fill(argument, one, tools)),
            }
        }
        draft
    }

    /// She does not know whether the dentist is kept as an appointment or as a reminder.
    fn find_plan(&mut self, words: &str, hints: &Hints) -> bool {
        let (verb, list) = self.call.tool.split_once('_').unwrap_or_default();
        let mut lists = [("appointment", &hints.appointments), ("reminder", &hints.reminders)];
        lists.sort_by_key(|(name, _)| *name != list);
        let Some((list, title)) = lists.iter().find_map(|(name, titles)| Some((name, title_among(titles, words)?)))
        else {
            return false;
        };
        self.call = Call::new(&format!("{verb}_{list}"), json!({ "title": title }));
        self.said.push(title.clone());
        true
    }

    fn rows(&self) -> impl Iterator<Item = &'static Row> {
        let arguments = &self.call.arguments;
        let applies = move |kind: &str| match kind {
            "who" => arguments["kind"] == "visit",
            "text" if self.call.tool == "log_journal" => arguments["kind"] != "visit",
            "item" => !["show", "clear"].contains(&calls::text(&arguments["action"])),
            _ => arguments["off"] != true,
        };
        DETAILS.iter().filter(move |(tools, kind, ..)| is_among_tools(tools, &self.call.tool) && applies(kind))
    }

    /// Words that do not fit their argument are left out, and so are not read back either.
    fn fill(&mut self, argument: &str, words: &str, tools: &Tools) {
        let (arguments, schema) = (&mut self.call.arguments, tools.schema(&self.call.tool));
        let kind = calls::text(&schema["properties"][argument]["type"]);
        match LENGTHS.iter().find(|(name, _)| *name == argument) {
            Some((_, unit)) => {
                let Some(length) = minutes(words).map(|minutes| minutes / unit) else { return };
                arguments[argument] = if kind == "integer" { json!(length as i64) } else { json!(length) };
            }
            None if kind == "number" && calls::digits(words).parse::<f64>().is_err() => return,
            // Each of several gets a call of its own.
            None if kind == "string" && !arguments[argument].is_null() => {
                let earlier = arguments[argument].as_array().cloned().unwrap_or(vec![arguments[argument].clone()]);
                arguments[argument] = earlier.into_iter().chain([words.into()]).collect();
            }
            None => calls::fill(arguments, schema, argument, words),
        }
        self.said.push(words.into());
    }

    fn missing(&self) -> Option<(&'static str, &'static str)> {
        let has = |argument: &str| !self.call.arguments[argument].is_null();
        let raises_access = matches!(calls::text(&self.call.arguments["level"]), "rhythm" | "rooms")
            || self.call.arguments["medicines"] == true
            || self.call.arguments["emergency_card"] == true;
        if raises_access && self.said.is_empty() {
            return Some(("member", "member"));
        }
        let mut lacking = self.rows().filter(|(.., argument, _)| {
            !(has(argument) || *argument == "hours" && (has("until") || has("open_ended")))
        });
        lacking.find_map(|&(_, _, argument, question)| Some((argument, question?)))
    }

    /// What to ask before it can be made.
    pub(super) fn question(&self) -> Option<&'static str> {
        self.missing().map(|(_, question)| question)
    }

    /// With the answer to its question.
    pub(super) fn answered(mut self, given: &str, request: &Request, tools: &Tools) -> Self {
        let (Some((argument, question)), words) = (self.missing(), bare(given)) else { return self };
        let kind = if question == "medicine" { question } else { argument };
        let named =
            request.details(&self.call.tool, &[kind]).into_iter().filter(|_| ["medicine", "member"].contains(&kind));
        match (argument, named.map(|(_, name)| name).next()) {
            ("member", _) if question == "member" && is_among("everyone", &words) => self.said.push(words),
            (_, Some(name)) => self.fill(argument, &name, tools),
            ("hours", _) if minutes(&words).is_none() => self.fill("until", &words, tools),
            _ => self.fill(argument, &words, tools),
        }
        self
    }
}

/// One call for each of several things that were named in one breath.
pub(super) fn each(call: &Call) -> Vec<Call> {
    let several = ["item", "name"].into_iter().find_map(|name| Some((name, call.arguments[name].as_array()?)));
    let Some((name, all)) = several else { return vec![call.clone()] };
    // It cannot be told which of them a quantity was for.
    all.iter().map(|one| call.with(name, one.clone()).with("quantity", Value::Null).with("unit", Value::Null)).collect()
}
