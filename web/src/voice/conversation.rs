//! What the host remembers of one person's talk, and what their next words may be an answer to.
//! It is stored under the home's key.

use porchlight_engine::{Heard, Timestamp, words::is_among};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use time::Duration;

use super::{draft::Draft, intents::bare};
use crate::calls::{self, Call, Next};

const MOST_TURNS: usize = 30;
/// A yes that comes later than this is not an answer.
const PATIENCE: Duration = Duration::minutes(10);
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Conversation {
    /// The latest.
    pub(super) turns: Vec<Turn>,
    /// Of all turns.
    pub(super) count: u64,
    pub(super) card: Option<Card>,
    awaited: Option<(Awaited, Timestamp)>,
    /// What was last said to be low or wanted, which a delivery would be for.
    items: Vec<String>,
    /// The check-in that the device has asked.
    pub(super) asked: Option<String>,
    /// It has told her that her alert has reached nobody.
    pub(super) has_warned: bool,
    /// The open alert that was last spoken of, which "I'm on it" would be about.
    alert: Option<String>,
    /// The same for "Is she home?".
    homecoming: Option<String>,
    /// The last look, and when it was.
    look: Option<(Call, Timestamp)>,
    /// What it listed, and has yet to be said.
    pub(super) unspoken: Vec<String>,
    /// What takes back the last change.
    pub(super) undo: Vec<Call>,
    changed_at: Option<Timestamp>,
    /// The speaker's [`sight`](porchlight_engine::views::Standing::sight) when all this was said.
    sight: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Turn {
    heard: Option<String>,
    pub(super) said: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Card {
    /// None for a plain one.
    pub(super) uri: Option<String>,

    pub(super) result: Value,
    pub(super) to_copy: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Awaited {
    Next(Next),
    /// More words for this argument.
    More(Call, String),
    /// The answer to its question.
    Detail(Draft),
    /// Which of these was meant, by their titles.
    Offer(Vec<(String, Draft)>),
}

pub(super) enum Answer {
    Call(Call),
    Chosen(Draft),
    /// The words are the detail that it lacks.
    Detail(Draft),
    /// With the sentence that says so.
    No(&'static str),
}

fn is_yes(words: &str) -> bool {
    is_among("yes", words) || is_among("faint_yes", words)
}

fn choose<'a, T>(choices: &'a [(String, T)], words: &str) -> Option<&'a T> {
    if let Some((_, tapped)) = choices.iter().find(|(label, _)| label.to_lowercase().replace(',', "") == words) {
        return Some(tapped);
    }
    let words: Vec<_> = words.split(' ').filter(|word| !is_among("beside_choosing", word)).collect();
    let named = |(label, _): &&(String, T)| {
        let label = label.to_lowercase();
        !words.is_empty() && words.iter().all(|word| label.split([' ', ',']).any(|own| own == *word))
    };
    let chosen = match ORDINALS.iter().position(|ordinal| is_among(ordinal, &words.join(" "))) {
        Some(index) => choices.get(index),
        None => choices.iter().find(named).filter(|_| choices.iter().filter(named).count() == 1),
    };
    chosen.map(|(_, call)| call)
}

/// Whether a yes or no settles `call`. A faint yes does for anything that is easily undone, and for an alert.
fn confirms(call: &Call, heard: &Heard, words: &str) -> Option<bool> {
    let is_firm = heard.decision() == Some(true) && (!heard.is_courtesy() || words.starts_with("yes "));
    if call.tool == "request_help" && heard.agrees() {
        return Some(true);
    }
    if call.tool == "get_audit_log" && is_among("more", words) {
        return Some(true);
    }
    if is_among("faint_yes", words) {
        return Some(
            !["log_dose", "undo_dose", "stop_medication", "erase_my_data", "pause_watch"].contains(&&*call.tool),
        );
    }
    (is_firm || is_yes(words)).then_some(true).or(heard.decision().filter(|agrees| !agrees))
}

impl Conversation {
    /// An empty one. What was said at another `sight` may be more than its speaker may see now.
    pub(super) fn at(sight: u32) -> Self {
        Self { sight, ..Self::default() }
    }

    pub(super) fn is_fit_for(&self, sight: u32) -> bool {
        self.sight == sight
    }

    pub(super) fn say(&mut self, heard: Option<&str>, said: String) {
        self.turns.push(Turn { heard: heard.map(str::to_owned), said });
        self.turns.drain(..self.turns.len().saturating_sub(MOST_TURNS));
        self.count += 1;
    }

    /// For where no history is shown. Only what the next words may lean on stays.
    pub(super) fn forget_all_but_the_last(&mut self) {
        self.turns = Vec::from_iter(self.turns.pop().map(|turn| Turn { heard: None, ..turn }));
        self.card = None;
    }

    pub(super) fn awaited(&self, now: Timestamp) -> Option<&Awaited> {
        self.awaited.as_ref().filter(|(_, since)| now - *since < PATIENCE).map(|(awaited, _)| awaited)
    }

    pub(super) fn wait_for(&mut self, awaited: Option<Awaited>, now: Timestamp) {
        self.awaited = awaited.map(|awaited| (awaited, now));
    }

    /// The tools that the speaker has just been asked to choose among.
    pub(super) fn offered(&self, now: Timestamp) -> Vec<&str> {
        let Some(Awaited::Offer(choices)) = self.awaited(now) else { return Vec::new() };
        choices.iter().map(|(_, draft)| &*draft.call.tool).collect()
    }

    pub(super) fn keep_look(&mut self, call: &Call, unspoken: Vec<String>, now: Timestamp) {
        (self.look, self.unspoken) = (Some((call.clone(), now)), unspoken);
    }

    pub(super) fn last_look(&self, now: Timestamp) -> Option<&Call> {
        self.look.as_ref().filter(|(_, at)| now - *at < PATIENCE).map(|(call, _)| call)
    }

    pub(super) fn begin_change(&mut self, now: Timestamp) {
        (self.undo, self.changed_at) = (Vec::new(), Some(now));
    }

    pub(super) fn take_undo(&mut self, now: Timestamp) -> Vec<Call> {
        let all = std::mem::take(&mut self.undo);
        if self.changed_at.is_some_and(|at| now - at < PATIENCE) { all } else { Vec::new() }
    }

    pub(super) fn has_offered_help(&self, now: Timestamp) -> bool {
        matches!(self.awaited(now), Some(Awaited::Next(Next::Confirm(call))) if call.tool == "request_help")
    }

    /// What these words settle. Free words count only if they `could_be_anything`, and are no request of their own.
    pub(super) fn answer(&self, given: &str, heard: &Heard, could_be_anything: bool, now: Timestamp) -> Option<Answer> {
        let words = bare(given).to_lowercase().replace(',', "");
        let call = match self.awaited(now)? {
            Awaited::Next(Next::Confirm(call)) => {
                if is_among("no", &words) || !confirms(call, heard, &words)? {
                    return Some(Answer::No(if call.arguments["suspend_doses"] == true {
                        "talk-doses-go-on"
                    } else {
                        "talk-dropped"
                    }));
                }
                call.clone()
            }
            _ if is_among("no", &words) => return Some(Answer::No("talk-dropped")),
            // Only as far as the read-back, which needs a yes of its own.
            Awaited::Next(Next::Choose(choices)) if is_yes(&words) => {
                choices.first().filter(|(_, call)| call.tool == "book_delivery" || choices.len() == 1)?.1.clone()
            }
            Awaited::Next(Next::Choose(choices)) => choose(choices, &words)?.clone(),
            Awaited::Offer(choices) if is_yes(&words) && choices.len() == 1 => {
                return Some(Answer::Chosen(choices[0].1.clone()));
            }
            Awaited::Offer(choices) => return choose(choices, &words).cloned().map(Answer::Chosen),
            Awaited::More(..) | Awaited::Detail(_) if !could_be_anything || is_yes(&words) => return None,
            Awaited::Detail(draft) => return Some(Answer::Detail(draft.clone())),
            Awaited::More(call, name) => {
                // "At 8" and then "8 pm".
                let before = calls::text(&call.arguments[name]);
                let before = before.strip_suffix(words.split(' ').next().unwrap_or_default()).unwrap_or(before);
                call.with(name, format!("{} {}", before.trim(), bare(given)).trim())
            }
        };
        Some(Answer::Call(call))
    }

    /// A delivery is for what was last spoken of, unless it says otherwise. So is an answer to an alert.
    pub(super) fn complete(&mut self, call: Call) -> Call {
        if call.tool == "acknowledge_alert" && call.arguments["alert"].is_null() {
            return self.alert.take().map_or(call.clone(), |alert| call.with("alert", alert));
        }
        if call.tool == "keep_paused" {
            return self.homecoming.take().map_or(call.clone(), |id| call.with("homecoming", id));
        }
        if call.tool == "set_medication_schedule" {
            return call.with("ask_first", true);
        }
        let lacks_items =
            call.tool == "book_delivery" && ["item", "items"].iter().all(|name| call.arguments[name].is_null());
        if lacks_items { call.with("items", self.items.clone()) } else { call }
    }

    /// Takes note of a result, and gives what it invites.
    pub(super) fn follow(&mut self, call: &Call, result: &Value) -> Option<Awaited> {
        let has = |name| calls::list(&result[name]).next().is_some();
        match &*call.tool {
            "get_wellbeing_status" => {
                [self.alert, self.homecoming] =
                    ["alert", "homecoming"].map(|id| result[id].as_str().map(str::to_owned));
            }
            "list_alerts" => {
                let is_open = |alert: &&Value| alert["kind"] == "wellbeing" && alert["state"] != "ended";
                self.alert = calls::list(&result["alerts"]).find(is_open).map(|alert| calls::text(&alert["id"]).into());
            }
            "acknowledge_alert" if call.arguments["reached"] != true => {
                self.alert = call.arguments["alert"].as_str().map(str::to_owned);
            }
            "check_inventory" | "shopping_list" => {
                self.items = calls::list(&result["items"])
                    .map(|item| calls::text(item.get("name").unwrap_or(item)).into())
                    .collect();
            }
            "get_audit_log" if result["unspoken"].is_string() => {
                return Some(Awaited::Next(Next::Confirm(call.with("page", result["unspoken"].clone()))));
            }
            "book_delivery" if result["booked"] == true => self.items.clear(),
            "find_upcoming_slots" if has("slots") => {
                return Some(Awaited::Next(Call::new("book_delivery", json!({})).among_slots(&result["slots"])));
            }
            "parse_medication_schedule" if has("questions") => {
                let so_far = if result["needs_other_words"] == true { call.with("text", "") } else { call.clone() };
                return Some(Awaited::More(so_far, "text".into()));
            }
            _ => {}
        }
        call.next(result).map(Awaited::Next)
    }
}

/// What a refusal invites, if it is a question.
pub(super) fn after_refusal(call: &Call, sentence: &str) -> Option<Awaited> {
    let question = sentence.strip_suffix('?')?;
    let given = |names: &[&'static str]| names.iter().copied().find(|name| call.arguments[name].is_string());
    if let Some(((_, names), name)) =
        question.split_once(": ").zip(given(&["name", "title", "item", "member", "sensor"]))
    {
        return Some(Awaited::Next(Next::Choose(
            names.split(", ").map(|one| (one.into(), call.with(name, one))).collect(),
        )));
    }
    let name = given(&["when", "to", "until"]).or((call.tool == "book_delivery").then_some("item"))?;
    Some(Awaited::More(call.clone(), name.into()))
}
