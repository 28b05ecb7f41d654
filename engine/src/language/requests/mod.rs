//! Reading a request: which is meant, and where its details stand.
//!
//! Each is a logistic regression on words and parts of words, which the example `fit_requests` fits to each language's
//! `requests.txt`. It only suggests: nothing is changed on its word alone.

mod features;

use std::{ops::Range, sync::LazyLock};

use features::{OUTSIDE, Token};

pub use super::when::minutes;
use super::{
    fold::fold,
    names,
    table::{self, Table},
    when,
};

/// In words.
const LONGEST_TIME: usize = 10;
const TIMES: [&str; 4] = ["when", "day", "until", "span"];

/// Its kind, and which words say it.
type Time = (&'static str, Range<usize>);

static CHOICES: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("choices.tsv")));
static DETAILS: LazyLock<Table> = LazyLock::new(|| Table::new(include_str!("details.tsv")));

/// What a home calls its own people and things, as far as the speaker may know.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Names {
    pub resident: String,
    pub members: Vec<String>,
    pub medicines: Vec<String>,
}

/// Some words, with the home's own names found in them.
#[derive(Clone, Debug)]
pub struct Request {
    tokens: Vec<Token>,
    /// Each one's kind, and the name as the home has it.
    named: Vec<(&'static str, String)>,
    members: Vec<String>,
}

/// Every label, each a tool and its settled arguments, such as `shopping_list action=add`.
pub fn labels() -> &'static [&'static str] {
    &CHOICES.labels
}

fn odds_of(labels: &[&str], words: &str) -> f32 {
    let guesses = Request::read(words, &Names::default()).guesses(|_| 0.0);
    guesses.iter().filter(|(label, _)| labels.contains(label)).map(|(_, odds)| odds).sum()
}

pub(super) fn odds_of_a_cry(words: &str) -> f32 {
    odds_of(&["request_help"], words)
}

/// That words are about how she is, and are neither a request nor a remark.
pub fn odds_of_trouble(words: &str) -> f32 {
    odds_of(&["request_help", "answer_check_in"], words)
}

/// How many words of `tokens`, from the first, say `name`. Its first word will do, if that is long enough to be sure.
fn length_of(name: &str, tokens: &[Token]) -> Option<usize> {
    let words: Vec<_> = name.split_whitespace().collect();
    let said =
        |length: usize| Some(tokens.get(..length)?.iter().map(|token| &*token.said).collect::<Vec<_>>().join(" "));
    let is_said = |length: &usize| {
        said(*length).is_some_and(|said| names::sounds_like(said.trim_end_matches("'s"), &words[..*length].join(" ")))
    };
    [words.len(), 1].into_iter().filter(|&length| length == words.len() || words[0].len() > 3).find(is_said)
}

impl Request {
    pub fn read(words: &str, names: &Names) -> Self {
        let (mut tokens, mut named) = (features::tokens(words), Vec::new());
        let kinds = [
            ("medicine", &names.medicines[..]),
            ("member", &names.members),
            ("her", std::slice::from_ref(&names.resident)),
        ];
        let all: Vec<_> = kinds
            .iter()
            .flat_map(|(kind, all)| all.iter().filter(|name| !name.trim().is_empty()).map(|name| (*kind, name)))
            .collect();
        let mut place = 0;
        while place < tokens.len() {
            let found: Vec<_> =
                all.iter().filter_map(|&(kind, name)| Some((length_of(name, &tokens[place..])?, kind, name))).collect();
            let Some(&(length, kind, name)) = found.iter().max_by_key(|(length, ..)| *length) else {
                place += 1;
                continue;
            };
            // Where two names fit, the tool is given her words, and asks which.
            let is_alone = found.iter().filter(|(other, ..)| *other == length).count() == 1;
            named.push((kind, if is_alone { name.clone() } else { tokens[place].said.clone() }));
            tokens[place..place + length].iter_mut().for_each(|token| token.plain = format!("@{kind}"));
            place += length;
        }
        Self { tokens, named, members: names.members.clone() }
    }

    /// Each label with its odds, likeliest first. `bias` is added to a label's score.
    pub fn guesses(&self, bias: impl Fn(&str) -> f32) -> Vec<(&'static str, f32)> {
        let scores = CHOICES.scores(&features::of_request(&self.tokens));
        let odds = table::odds(scores.iter().zip(labels()).map(|(score, label)| score + bias(label)).collect());
        let mut guesses: Vec<_> = labels().iter().copied().zip(odds).collect();
        guesses.sort_by(|one, other| other.1.total_cmp(&one.1));
        guesses
    }

    /// The likeliest run of tags. Taken word by word, one early slip would lose half of a detail.
    /// A `time` is given its place, and no other word is taken for one.
    fn tags(&self, tool: &str, kinds: &[&str], time: Option<&Time>) -> Vec<&'static str> {
        let is_allowed = |(_, tag): &(usize, &str)| *tag == OUTSIDE || kinds.contains(tag);
        let allowed: Vec<(usize, &'static str)> =
            DETAILS.labels.iter().copied().enumerate().filter(is_allowed).collect();
        let likeliest = |one: &(f32, Vec<&str>), other: &(f32, Vec<&str>)| one.0.total_cmp(&other.0);
        let mut runs = vec![(0.0, Vec::new())];
        for place in 0..self.tokens.len() {
            let next = |(_, tags): &(f32, Vec<&str>)| {
                let scores =
                    DETAILS.scores(&features::of_word(&self.tokens, place, tool, tags.last().unwrap_or(&OUTSIDE)));
                table::odds(allowed.iter().map(|(label, _)| scores[*label]).collect())
            };
            let odds: Vec<_> = runs.iter().map(next).collect();
            let fits = |(_, (_, tag)): &(usize, &(usize, &str))| match time {
                Some((kind, run)) if run.contains(&place) => tag == kind,
                Some(_) => !TIMES.contains(tag),
                None => true,
            };
            let best = |(own, &(_, tag)): (usize, &(usize, &'static str))| {
                let longer = runs
                    .iter()
                    .zip(&odds)
                    .map(|((score, tags), odds)| (score + odds[own].ln(), [&tags[..], &[tag]].concat()));
                longer.max_by(likeliest)
            };
            runs = allowed.iter().enumerate().filter(fits).filter_map(best).collect();
        }
        runs.into_iter().max_by(likeliest).unwrap_or_default().1
    }

    fn said(&self, places: Range<usize>) -> String {
        self.tokens[places].iter().map(|token| &*token.said).collect::<Vec<_>>().join(" ")
    }

    pub fn begins_with_a_member(&self) -> bool {
        self.tokens.first().is_some_and(|first| first.plain == "@member")
    }

    pub fn names_a_medicine(&self) -> bool {
        self.named.iter().any(|(kind, _)| *kind == "medicine")
    }

    /// The longest run of words that `fits`.
    fn longest(&self, fits: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        let runs = |length: usize| (length..=self.tokens.len()).map(move |end| end - length..end);
        (1..=LONGEST_TIME).rev().flat_map(runs).find(|run| fits(&self.said(run.clone())))
    }

    /// Times have a grammar, which finds them better than the weights do. `None` if the tags can stand.
    fn better_time(&self, tags: &[&'static str], kinds: &[&str]) -> Option<Time> {
        let length = kinds.contains(&"span").then(|| self.longest(|words| minutes(words).is_some())).flatten();
        // Beside a start and an end, the longest time may be either.
        let kind = ["when", "day", "until"].into_iter().find(|kind| kinds.contains(kind) && !kinds.contains(&"start"));
        let is_tagged_well = |kind: &&str| {
            let tagged = self.tokens.iter().zip(tags).filter(|(_, tag)| *tag == kind).map(|(token, _)| &*token.said);
            let tagged: Vec<_> = tagged.collect();
            when::is_a_time(&tagged.join(" "))
                && self.longest(when::is_a_time).is_none_or(|run| run.len() <= tagged.len())
        };
        let time = || kind.filter(|kind| !is_tagged_well(kind)).zip(self.longest(when::is_a_time));
        // "Until next week" is no length, but "I'm off tomorrow for a week" is.
        let length = length.filter(|run| !tags[run.clone()].contains(&"until"));
        length.map(|run| ("span", run)).or_else(time).filter(|(kind, _)| *kind != "until" || tags.contains(kind))
    }

    /// The details of these kinds, in order, if it is a request for this tool.
    pub fn details(&self, tool: &str, kinds: &[&str]) -> Vec<(&'static str, String)> {
        let mut details: Vec<_> = self.named.iter().filter(|(kind, _)| kinds.contains(kind)).cloned().collect();
        let (known, tags) = (details.clone(), self.tags(tool, kinds, None));
        // Words that were wrongly taken for part of a time may belong to a title.
        let tags = self.better_time(&tags, kinds).map_or(tags, |time| self.tags(tool, kinds, Some(&time)));
        let tagged: Vec<_> = self.tokens.iter().zip(tags).collect();
        // A comma parts one item of a list from the next.
        for run in tagged.chunk_by(|(token, tag), (_, next)| tag == next && !(token.has_comma && *tag == "item")) {
            let kind = run[0].1;
            if kind != OUTSIDE && !known.iter().any(|(named, _)| *named == kind) {
                let said = run.iter().map(|(token, _)| &*token.said).collect::<Vec<_>>().join(" ");
                let member =
                    self.members.iter().find(|member| kind == "member" && names::may_sound_like(&said, member));
                details.push((kind, member.cloned().unwrap_or(said)));
            }
        }
        details
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(words: &str) -> Request {
        let (members, medicines) = (vec!["Anna".into()], vec!["Metformin".into(), "Vitamin D".into()]);
        Request::read(words, &Names { resident: "Rose".into(), members, medicines })
    }

    #[test]
    fn a_request_is_chosen_and_its_details_are_found_in_any_language() {
        for (words, label, details) in [
            ("could you pop some oat milk on my shopping list", "shopping_list action=add", "oat milk"),
            ("recuérdame mañana a las 5 regar las plantas", "add_reminder", "mañana a las 5|regar las plantas"),
            ("मैंने मेटफॉर्मिन ले ली है", "log_dose", "Metformin"),
            ("ya me tomé la metformina", "log_dose", "Metformin"),
            ("leave me be for three hours", "pause_watch", "for three hours"),
        ] {
            let (request, tool) = (read(words), label.split(' ').next().unwrap());
            assert_eq!(request.guesses(|_| 0.0)[0].0, label, "{words}");
            let found = request.details(tool, &["item", "when", "title", "medicine", "span"]);
            assert_eq!(Vec::from_iter(found.into_iter().map(|(_, words)| words)).join("|"), details);
        }
    }
}
