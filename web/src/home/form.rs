//! A button or a form that calls one tool. Its fields are drawn from the tool's schema.

use askama::{Template, filters::HtmlSafe};
use serde::Serialize;
use serde_json::{Value, json};

use super::Frame;
use crate::calls::{self, Call};

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";

#[derive(Template)]
#[template(path = "home/form.html")]
pub(crate) struct Form<'a> {
    f: &'a Frame,
    /// The arguments that are settled already.
    call: Call,
    label: String,
    /// What it is about, for someone who hears the label alone.
    about: String,
    paths: Vec<&'static str>,
    /// The last of those, with spaces between, that few need.
    seldom: &'static str,
    values: Value,
    options: Vec<(&'static str, Vec<(String, String)>)>,
    class: &'static str,
    is_folded: bool,
}

impl HtmlSafe for Form<'_> {}

#[derive(PartialEq)]
enum Control {
    Line(&'static str),
    Area,
    Check,
    Checks,
    Select,
}

struct Field {
    path: &'static str,
    control: Control,
    label: String,
    hint: Option<String>,
    is_required: bool,
    values: Vec<String>,
    /// It has a stored value, so leaving it empty clears that.
    is_clearable: bool,
    options: Vec<(String, String)>,
}

impl Field {
    fn has(&self, value: &str) -> bool {
        self.values.iter().any(|own| own == value)
    }
}

impl Frame {
    pub(crate) fn call(&self, call: &Call, label: impl ToString) -> Form<'_> {
        let (call, label, about) = (call.clone(), label.to_string(), String::new());
        Form {
            f: self,
            call,
            label,
            about,
            paths: Vec::new(),
            seldom: "",
            values: Value::Null,
            options: Vec::new(),
            class: "quiet",
            is_folded: false,
        }
    }

    pub(crate) fn has_just_done(&self, tool: &str) -> bool {
        self.outcome.as_ref().is_some_and(|outcome| outcome.form.tool == tool && !outcome.is_refusal)
    }

    pub(crate) fn act(&self, tool: &str) -> Form<'_> {
        self.call(
            &Call::new(tool, json!({})),
            self.t.find(&format!("do-{tool}"), &self.me.resident).unwrap_or_default(),
        )
    }
}

impl Form<'_> {
    pub(crate) fn with(self, name: &str, value: impl Serialize) -> Self {
        Self { call: self.call.with(name, json!(value)), ..self }
    }

    /// Settles the argument that says what it is about.
    pub(crate) fn on(self, name: &str, subject: impl ToString) -> Self {
        self.with(name, subject.to_string()).about(subject)
    }

    pub(crate) fn about(self, subject: impl ToString) -> Self {
        Self { about: subject.to_string(), ..self }
    }

    pub(crate) fn label(self, name: &str) -> Self {
        Self { label: self.f.t.with(name, &self.f.me.resident), ..self }
    }

    pub(crate) fn worded(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }

    /// Adds fields, named with spaces between, behind a fold.
    pub(crate) fn ask(mut self, paths: &'static str) -> Self {
        self.paths.extend(paths.split_whitespace());
        Self { is_folded: true, class: "", ..self }
    }

    /// The same, for fields that few need. They are behind a second fold, unless one has a value.
    pub(crate) fn ask_seldom(self, paths: &'static str) -> Self {
        Self { seldom: paths, ..self.ask(paths) }
    }

    pub(crate) fn ask_if(self, is_allowed: impl std::borrow::Borrow<bool>, paths: &'static str) -> Self {
        if *is_allowed.borrow() { self.ask(paths) } else { self }
    }

    /// What the fields hold at first, by the last part of their names.
    pub(crate) fn filled(self, values: impl Serialize) -> Self {
        Self { values: json!(values), ..self }
    }

    /// Each option's value and words.
    pub(crate) fn among(mut self, path: &'static str, options: Vec<(String, String)>) -> Self {
        self.options.push((path, options));
        self
    }

    pub(crate) fn choices(self, path: &'static str, values: &str) -> Self {
        let options = self.named(values.split_whitespace());
        self.among(path, options)
    }

    pub(crate) fn unfolded(self) -> Self {
        Self { is_folded: false, ..self }
    }

    pub(crate) fn main(self) -> Self {
        Self { class: "", ..self }
    }

    /// It takes a second press.
    pub(crate) fn sure(self) -> Self {
        Self { class: "danger", is_folded: true, ..self }
    }

    fn named<'v>(&self, values: impl Iterator<Item = &'v str>) -> Vec<(String, String)> {
        values.map(|value| (value.into(), self.f.t.term("choice", value))).collect()
    }

    /// What was typed into this very form, if it has just been refused.
    fn typed(&self) -> Option<&[(String, String)]> {
        let refused = self.f.outcome.as_ref().filter(|outcome| outcome.keeps_typed && outcome.form == self.call);
        refused.map(|outcome| &*outcome.typed)
    }

    fn field(&self, schema: &Value, path: &'static str) -> Field {
        let (parent, name) =
            path.rsplit_once('.').map_or((schema, path), |(parent, name)| (calls::schema_at(schema, parent), name));
        let (own, tool) = (calls::schema_at(schema, path), &self.call.tool);
        let words = |kind| {
            [format!("{kind}-{tool}-{name}"), format!("{kind}-{name}")]
                .iter()
                .find_map(|key| self.f.t.find(key, &self.f.me.resident))
        };
        let given = self.options.iter().find(|options| options.0 == path).map(|options| options.1.clone());
        let options = given.unwrap_or_else(|| match (name, &own["type"]) {
            ("days", kind) if kind == "array" => self.named(WEEKDAYS.split(' ')),
            ("language", _) => crate::words::languages(),
            _ => self.named(calls::list(&own["enum"]).map(calls::text)),
        });
        let control = match (calls::text(&own["type"]), name) {
            ("boolean", _) => Control::Check,
            ("array", _) if !options.is_empty() => Control::Checks,
            _ if !options.is_empty() => Control::Select,
            ("number" | "integer", _) => Control::Line("number"),
            (_, "day") => Control::Line("date"),
            (_, "secret") => Control::Line("password"),
            (_, "text" | "ics" | "emergency_card") => Control::Area,
            _ => Control::Line("text"),
        };
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let stored: Vec<_> = match &self.values[name] {
            Value::Null => Vec::new(),
            Value::Array(values) => values.iter().map(plain).collect(),
            value => vec![plain(value)],
        };
        let typed = self.typed().map(|typed| {
            typed.iter().filter(|one| one.0 == path && !one.1.is_empty()).map(|one| one.1.clone()).collect()
        });
        Field {
            label: words("field").unwrap_or_else(|| self.f.t.term("field", name)),
            hint: words("hint"),
            is_required: [&parent["required"], &parent["items"]["required"]]
                .into_iter()
                .flat_map(calls::list)
                .any(|one| one == name),
            is_clearable: !stored.is_empty()
                && matches!(control, Control::Line("text") | Control::Area)
                && !path.contains('.'),
            values: typed.unwrap_or(stored),
            path,
            control,
            options,
        }
    }

    fn opens_seldom(&self, field: &Field) -> bool {
        self.seldom.split(' ').next() == Some(field.path)
    }

    fn has_seldom_values(&self) -> bool {
        let is_set = |field: &Field| field.values.iter().any(|value| value != "false");
        self.fields().iter().any(|field| self.seldom.split(' ').any(|path| path == field.path) && is_set(field))
    }

    fn fields(&self) -> Vec<Field> {
        if self.paths.is_empty() {
            return Vec::new();
        }
        let schema = super::posting::schema(&self.f.site, &self.call.tool);
        self.paths.iter().map(|path| self.field(&schema, path)).collect()
    }
}
