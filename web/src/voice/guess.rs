//! What the request model makes of some words, given who speaks and how things stand.

use porchlight_engine::{requests::Request, views::Hints};

use super::draft::tool_of;

pub(super) const NONE: &str = "none";
pub(super) const HERSELF: &str = "answer_check_in";
pub(super) const HELP: &str = "request_help";
const MEMBERS_ALONE: [&str; 2] = ["acknowledge_alert", "keep_paused"];

/// From here a tool is chosen. Below it, choices are offered.
const SURE: f32 = 0.62;
const WORTH_OFFERING: f32 = 0.01;
const MOST_CHOICES: usize = 3;

/// For each tool, likeliest first: its likeliest label, and the odds of all its labels together.
pub(super) struct Guesses(Vec<(&'static str, f32)>);

/// How much likelier things as they stand make a tool.
fn bias(tool: &str, hints: &Hints, is_hers: bool) -> f32 {
    match tool {
        _ if is_hers && MEMBERS_ALONE.contains(&tool) => -10.0,
        "expect_back" | "ask_to_call" if !is_hers => -3.0,
        "log_dose" | "snooze_dose" if hints.is_dose_due => 0.7,
        "resume_watch" if hints.pause.is_some() => 1.0,
        "acknowledge_alert" if hints.is_alerting => 1.0,
        _ => 0.0,
    }
}

impl Guesses {
    /// `offered` are the tools that the speaker has just been asked to choose among.
    pub(super) fn of(request: &Request, hints: &Hints, is_hers: bool, offered: &[&str]) -> Self {
        let mut tools = Vec::<(&str, f32)>::new();
        let bias = |label: &str| {
            bias(tool_of(label), hints, is_hers) + if offered.contains(&tool_of(label)) { 1.5 } else { 0.0 }
        };
        for (label, odds) in request.guesses(bias) {
            match tools.iter_mut().find(|(known, _)| tool_of(known) == tool_of(label)) {
                Some((_, sum)) => *sum += odds,
                None => tools.push((label, odds)),
            }
        }
        tools.sort_by(|one, other| other.1.total_cmp(&one.1));
        Self(tools)
    }

    /// `None` for a tool that the model has not learned.
    pub(super) fn odds(&self, tool: &str) -> Option<f32> {
        self.0.iter().find(|(label, _)| tool_of(label) == tool).map(|(_, odds)| *odds)
    }

    /// That it is about how someone is.
    pub(super) fn odds_of_trouble(&self) -> f32 {
        [HERSELF, HELP].iter().filter_map(|tool| self.odds(tool)).sum()
    }

    /// The likeliest label, if its odds are at least these.
    pub(super) fn above(&self, least: f32) -> Option<&'static str> {
        self.0.first().filter(|(_, odds)| *odds >= least).map(|(label, _)| *label)
    }

    pub(super) fn sure(&self) -> Option<&'static str> {
        self.above(SURE)
    }

    pub(super) fn choices(&self) -> impl Iterator<Item = &'static str> {
        let requests =
            self.0.iter().filter(|(label, odds)| *odds >= WORTH_OFFERING && ![NONE, HERSELF, HELP].contains(label));
        requests.map(|(label, _)| *label).take(MOST_CHOICES)
    }
}
