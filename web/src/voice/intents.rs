//! The router: from words to a tool, by the patterns in each language's `phrases.txt`. A pattern must fit the whole request.

use std::sync::LazyLock;

use porchlight_engine::{Language, words::any};
// There are hundreds of patterns, and this engine keeps each in a few kilobytes.
use regex_lite::{Captures, Regex};
use serde_json::{Value, json};

use crate::calls::{self, Call};

/// How a pattern stands to words that may also be her saying that something is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Caution {
    /// It is plainly a request, whatever it is about.
    None,
    /// "I'm out of breath".
    Yields,
    /// "I took too many pills". The tool knows better than the words which names are real.
    YieldsIfRefused,
    /// "Write on my emergency card: heart failure". What follows is dictation, however it sounds.
    Dictation,
}

struct Intent {
    language: Language,
    tool: &'static str,
    caution: Caution,
    may_be_a_remark: bool,
    settled: Vec<(&'static str, &'static str)>,
    example: &'static str,
    pattern: Regex,
}

pub(super) struct Found {
    pub(super) tool: &'static str,
    /// The tool and its settled arguments.
    pub(super) label: String,
    pub(super) caution: Caution,
    /// "We need rain" has the shape of "we need bread".
    pub(super) may_be_a_remark: bool,
    /// The words, less those that fill its arguments.
    pub(super) frame: String,
    /// Part of it could be any words at all, so it may have fitted by chance.
    pub(super) has_free_words: bool,
    arguments: Vec<(&'static str, String)>,
}

pub(super) fn regex(written: &str) -> Regex {
    Regex::new(written).expect("it is a pattern")
}

fn pattern(written: &str) -> Regex {
    let numbers = calls::number_words().map(|(word, _)| word).collect::<Vec<_>>().join("|");
    let slot = |found: &Captures| {
        let inner = match &found[1] {
            "#" => format!("[0-9.]+|{numbers}"),
            "%" => any("day").into(),
            "@" => format!("(?:{}|{}).*?", any("day"), any("start_of_time")),
            _ => ".+?".into(),
        };
        if &found[2] == "_" { format!("(?:{inner})") } else { format!("(?P<{}>{inner})", &found[2]) }
    };
    static SLOT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([#%@]?)([a-z_.]+)\}").expect("it is a pattern"));
    Regex::new(&format!("^(?:{})$", SLOT.replace_all(written, slot))).expect("each intent is a pattern")
}

static INTENTS: LazyLock<Vec<Intent>> = LazyLock::new(|| Language::ALL.iter().copied().flat_map(intents).collect());

fn intents(language: Language) -> Vec<Intent> {
    let (mut all, mut heading) = (Vec::new(), "");
    for line in language.phrases().lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let Some((example, written)) = line.trim().split_once(" ¦ ") else {
            heading = line;
            continue;
        };
        let name = heading.split(' ').next().unwrap_or_default();
        let caution = match name.trim_end_matches('~').chars().last() {
            Some('?') => Caution::Yields,
            Some('!') => Caution::YieldsIfRefused,
            Some('*') => Caution::Dictation,
            _ => Caution::None,
        };
        let settled = heading.split(' ').filter_map(|pair| pair.split_once('=')).collect();
        all.push(Intent {
            language,
            tool: name.trim_end_matches(['?', '!', '~', '*']),
            caution,
            may_be_a_remark: name.ends_with('~'),
            settled,
            example,
            pattern: pattern(written),
        });
    }
    all
}

/// Without "Alexa, ask Porchlight".
pub(super) fn unaddressed(words: &str) -> &str {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r"^\s*(?:(?:{}),? +)?(?:(?:(?:ask|tell) )?porchlight,? +(?:to |that )?)?", any("wake_word")))
    });
    &words[ADDRESS.find(&words.to_ascii_lowercase()).map_or(0, |found| found.end())..]
}

/// Without courtesies and the closing mark too.
pub(super) fn bare(words: &str) -> String {
    static COURTESY: LazyLock<Regex> = LazyLock::new(|| {
        regex(&format!(r"^[¿¡]*(?:(?:{}) )?|(?:,? (?:{}))?[\s.?!।]*$", any("courtesy"), any("please")))
    });
    let words = unaddressed(words).replace('’', "'").split_whitespace().collect::<Vec<_>>().join(" ");
    COURTESY.replace_all(&words, "").into_owned()
}

/// "Remind me to phone Tom, I've fallen": each part of the words that she begins afresh about herself.
pub(super) fn afterthoughts(words: &str) -> impl Iterator<Item = &str> {
    static START: LazyLock<Regex> = LazyLock::new(|| regex(&format!(" (?:{})", any("afterthought"))));
    START.find_iter(words).take(8).map(|found| &words[found.start()..])
}

pub(super) fn sentences(words: &str) -> impl Iterator<Item = &str> {
    words.split(['.', '!', '?', '।']).map(str::trim).filter(|sentence| !sentence.is_empty())
}

/// A member's "Mum has had a fall".
pub(super) fn is_worry(words: &str) -> bool {
    static WORRY: LazyLock<Regex> = LazyLock::new(|| regex(any("worry")));
    WORRY.is_match(&words.to_lowercase())
}

pub(super) fn route(words: &str) -> Option<Found> {
    let words = bare(words);
    // Of the same length, so that a name is taken as it was written.
    let lowered = words.to_ascii_lowercase();
    INTENTS.iter().find_map(|intent| {
        // Each pattern would keep its working memory, which comes to 9 MiB. A clone's goes when it does.
        let found = intent.pattern.clone().captures(&lowered)?;
        let said = intent
            .pattern
            .capture_names()
            .flatten()
            .filter_map(|name| Some((name, words[found.name(name)?.range()].to_owned())));
        let arguments = intent.settled.iter().map(|(name, value)| (*name, (*value).to_owned())).chain(said).collect();
        let filled = intent.pattern.capture_names().flatten().filter_map(|name| found.name(name));
        let frame = filled.fold(lowered.clone(), |frame, part| frame.replacen(part.as_str(), " ", 1));
        Some(Found {
            may_be_a_remark: intent.may_be_a_remark,
            frame,
            tool: intent.tool,
            label: intent
                .settled
                .iter()
                .fold(intent.tool.into(), |label, (name, value)| format!("{label} {name}={value}")),
            caution: intent.caution,
            has_free_words: intent.pattern.as_str().contains(".+") && intent.caution != Caution::Dictation,
            arguments,
        })
    })
}

/// A longer pause is given by its last day.
const MOST_HOURS: f64 = 720.0;

/// A number of days or weeks.
fn in_hours(unit: &str, words: &str) -> Option<f64> {
    let (_, hours) = [("days", 24.0), ("weeks", 168.0)].into_iter().find(|(name, _)| *name == unit)?;
    Some(hours * calls::digits(words).parse::<f64>().ok()?)
}

impl Found {
    /// The details that the speaker gave.
    pub(super) fn said(&self) -> Vec<String> {
        let given = self.arguments.iter().filter(|(name, value)| !self.label.contains(&format!(" {name}={value}")));
        given
            .map(|(name, words)| if in_hours(name, words).is_some() { calls::digits(words) } else { words }.into())
            .collect()
    }

    pub(super) fn call(&self, schema: &Value) -> Call {
        let mut arguments = json!({});
        for (path, words) in &self.arguments {
            let as_a_day = |hours: f64| format!("in {} days", hours / 24.0).into();
            match (self.tool, in_hours(path, words)) {
                ("pause_watch", Some(hours)) if hours <= MOST_HOURS => arguments["hours"] = hours.into(),
                ("pause_watch", Some(hours)) => arguments["until"] = as_a_day(hours),
                ("change_home_settings", Some(hours)) => arguments["guests_until"] = as_a_day(hours),
                ("change_member", Some(hours)) => arguments["on_duty"] = as_a_day(hours),
                _ => calls::fill(&mut arguments, schema, path, words),
            }
        }
        Call::new(self.tool, arguments)
    }
}

pub(crate) fn examples(language: Language) -> Vec<&'static str> {
    INTENTS.iter().filter(|intent| intent.language == language).map(|intent| intent.example).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tool_can_be_asked_for_in_every_language() {
        let reference = porchlight_tools::reference();
        let tools = reference.lines().filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
        let routed = Language::ALL
            .iter()
            .map(|&language| {
                examples(language).into_iter().filter_map(route).map(|found| found.tool).collect::<Vec<_>>()
            })
            .collect::<Vec<_>>();
        assert_eq!(
            tools.filter(|tool| !routed.iter().all(|routed| routed.contains(tool))).collect::<Vec<_>>(),
            [""; 0]
        );
    }

    #[test]
    fn no_language_is_less_cautious_about_a_request_than_english() {
        let headings =
            |language: Language| language.phrases().lines().filter(|line| line.starts_with(char::is_alphabetic));
        for heading in Language::ALL.iter().copied().flat_map(headings) {
            assert!(headings(Language::English).any(|english| english == heading), "{heading}");
        }
    }

    #[test]
    fn no_example_is_taken_by_an_earlier_pattern() {
        let is_taken = |(index, intent): &(usize, &Intent)| {
            INTENTS.iter().position(|one| one.pattern.is_match(&bare(intent.example).to_ascii_lowercase()))
                != Some(*index)
        };
        assert_eq!(
            INTENTS.iter().enumerate().filter(is_taken).map(|(_, intent)| intent.example).collect::<Vec<_>>(),
            [""; 0]
        );
    }

    #[test]
    fn a_request_keeps_its_own_words_and_a_mention_is_no_request() {
        let found =
            route("Alexa, ask Porchlight to remind me to turn on the oven for Anna tomorrow at 5, please.").unwrap();
        assert_eq!(found.arguments, [("title", "turn on the oven for Anna".into()), ("when", "tomorrow at 5".into())]);
        for words in
            ["I did not take my metformin", "don't pause the watch", "should I delete my data", "yes", "play some jazz"]
        {
            assert!(route(words).is_none(), "{words}");
        }
    }
}
