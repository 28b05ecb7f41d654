//! Reads directions for medicines, in English, as labels print them and people say them.
//!
//! Invariant: every word is either understood or asked about. Nothing unknown joins a name, and no
//! strength, frequency or time is supplied that the words do not give.

mod course;
mod dosing;
mod name;
mod pieces;
#[cfg(test)]
mod tests;

use time::Date;

use self::{
    name::Verdict,
    pieces::{Piece, Size, Token},
};
use super::{amount, names, when::pattern};
use crate::base::{Cycle, Refusal, Timestamp, WallTime, Zone, refusal};

/// In bytes.
pub(crate) const LONGEST: usize = 4000;

/// One amount of one medicine, and when it is due.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Direction {
    pub(crate) name: String,
    pub(crate) dose: Option<String>,
    pub(crate) note: Option<String>,
    pub(crate) times: Vec<WallTime>,
    pub(crate) is_as_needed: bool,
    pub(crate) cycle: Cycle,
    pub(crate) start: Option<Date>,
    pub(crate) end: Option<Date>,
}

#[derive(Debug, Default)]
pub(crate) struct Read {
    pub(crate) directions: Vec<Direction>,
    /// Those that no further words can settle come first.
    pub(crate) questions: Vec<Refusal>,
}

/// Whether the directions must be given again, and not only added to.
pub(crate) fn needs_other_words(question: &Refusal) -> bool {
    !["refuse-dose-times", "refuse-dose-days", "refuse-first-dose", "refuse-am-or-pm"].contains(&question.sentence)
}

/// A name, and all that is said of it.
#[derive(Default)]
struct Mention<'a> {
    name: String,
    tokens: Vec<Token<'a>>,
}

fn not_understood(words: &str) -> Refusal {
    refusal("refuse-directions").with("given", words)
}

/// With each item of a list on a line of its own, and its mark gone.
fn unlisted(text: &str) -> String {
    let text = pattern!(r"(?m)^ ?[-*•·] *").replace_all(text, "");
    let marks = if pattern!(r"^\s*1[.)] ").is_match(&text) {
        pattern!(r"(?m)(?:^ ?|[a-zA-Z.;,] )([0-9]{1,2}[.)] +)[[:alpha:]]")
    } else {
        pattern!(r"(?m)^ ?([0-9]{1,2}[.)] +)")
    };
    let (mut lines, mut from) = (String::new(), 0);
    for (mark, number) in marks.captures_iter(&text).filter_map(|found| found.get(1)).zip(1..) {
        let starts_a_line = text[..mark.start()].trim_end_matches(' ').chars().last().is_none_or(|last| last == '\n');
        // "At 8. Metformin" has no mark in it.
        if starts_a_line || mark.as_str().trim_end_matches(['.', ')', ' ']) == number.to_string() {
            lines += &text[from..mark.start()];
            lines.push('\n');
            from = mark.end();
        }
    }
    lines + &text[from..]
}

/// A bare number is what its neighbours make it, or else a doubt.
fn settle_numbers(tokens: &mut [Token]) {
    for index in 0..tokens.len() {
        let (before, after) = (&tokens[..index], &tokens[index + 1..]);
        let (text, last) = (tokens[index].text, before.last());
        if tokens[index].piece != Piece::Number {
            continue;
        }
        let is_hour = |token: Option<&Token>| token.is_some_and(|token| matches!(token.piece, Piece::Hour(_)));
        let is_gap = |token: &&Token| token.piece == Piece::Gap;
        let is_listed = last.is_some_and(|last| is_gap(&last)) && is_hour(before.iter().rfind(|token| !is_gap(token)));
        let is_of_name = last.is_some_and(|last| {
            let name = format!("{} {text}", last.text).to_lowercase();
            last.piece == Piece::Word
                && pattern!(r"^(?:omega [369]|b [0-9]{1,2}|[dk] [23]|\S+ [0-9]{2,3}/[0-9]{2,3})$").is_match(&name)
        });
        let is_small = text
            .split(['-', ' '])
            .next_back()
            .and_then(|last| amount::number(&last.to_lowercase()))
            .is_none_or(|count| count <= 10.0);
        let leads_nothing = after.first().is_none_or(|next| {
            !matches!(next.piece, Piece::Word | Piece::Amount(_) | Piece::Hour(_) | Piece::PartOfDay(_))
        });
        tokens[index].piece = match last.map(|last| &last.piece) {
            _ if is_of_name => Piece::Word,
            Some(Piece::Take) if is_small && !text.contains("/0") => Piece::Amount(Size::Count),
            _ if is_listed && leads_nothing => match &pieces::cut(&format!("at {text}"))[..] {
                [Token { piece: hour @ Piece::Hour(_), .. }] => hour.clone(),
                _ => Piece::Doubt,
            },
            _ => Piece::Doubt,
        };
    }
}

/// Where a name that comes after these tokens would begin its own directions, and whether that is a new line.
fn opening(tokens: &[Token]) -> Option<(usize, bool)> {
    let leads_a_name =
        |token: &&Token| matches!(token.piece, Piece::Filler | Piece::Take | Piece::Starting | Piece::Amount(_));
    let line = tokens.iter().rposition(|token| token.piece == Piece::NewLine);
    let start = tokens.len() - tokens.iter().rev().take_while(leads_a_name).count();
    match tokens[..start].last()?.piece {
        Piece::NewLine => Some((start, true)),
        Piece::Gap | Piece::Then => Some((start, false)),
        // "8 am: aspirin", on a line of its own.
        _ => line
            .filter(|&line| tokens[line..].iter().all(|token| !matches!(token.piece, Piece::Amount(_) | Piece::Gap)))
            .map(|line| (line + 1, true)),
    }
}

/// Where the words begin that say when the next medicine is due, as "On Mondays, methotrexate" does.
fn lead_in(tokens: &[Token]) -> Result<usize, Refusal> {
    let is_a_stop =
        |token: &Token| token.piece == Piece::NewLine || token.piece == Piece::Gap && [".", ";"].contains(&token.text);
    let says_days = |token: &Token| token.piece.is_of_days() || token.piece.is_of_dates();
    let is_its_own = |token: &Token| matches!(token.piece, Piece::Hour(_) | Piece::Amount(_) | Piece::AsNeeded);
    let from = tokens.iter().rposition(is_its_own).map_or(0, |last| last + 1);
    let Some(gap) = tokens[from..].iter().position(|token| token.piece == Piece::Gap || is_a_stop(token)) else {
        return Ok(tokens.len());
    };
    let last_stop = tokens.iter().rposition(is_a_stop).filter(|stop| *stop >= from);
    let loose = &tokens[last_stop.unwrap_or(from + gap)..];
    let is_listed_on = tokens[..from + gap].last().is_some_and(says_days) && last_stop.is_none();
    match last_stop {
        _ if !loose.iter().any(says_days) || is_listed_on => Ok(tokens.len()),
        Some(stop) => Ok(stop),
        // Between two commas, they could be of either.
        None => Err(not_understood(
            &Vec::from_iter(loose.iter().filter(|token| says_days(token)).map(|token| token.text)).join(" "),
        )),
    }
}

/// Parts the tokens by the medicine that they are about.
fn mentions<'a>(tokens: &[Token<'a>], saved: &[&str], questions: &mut Vec<Refusal>) -> Vec<Mention<'a>> {
    let (mut all, mut current) = (Vec::new(), Mention::default());
    for run in tokens.chunk_by(|one, other| one.piece == Piece::Word && other.piece == Piece::Word) {
        let words: Vec<_> = run.iter().map(|token| token.text.trim_matches(['"', '“', '”'])).collect();
        let verdict = match run[0].piece {
            Piece::Quoted => Verdict::Known,
            Piece::Word => name::judge(&words, saved),
            Piece::Doubt => Verdict::Doubtful(words.concat()),
            _ => {
                current.tokens.push(run[0].clone());
                continue;
            }
        };
        let name = words.join(" ");
        match (verdict, opening(&current.tokens)) {
            (Verdict::Doubtful(words), _) => questions.push(not_understood(&words)),
            _ if current.name.is_empty() => current.name = name,
            // "Then prednisone 20 mg" goes on with the same course.
            (_, Some((start, _)))
                if names::is_same(&name, &current.name) && current.tokens[start - 1].piece == Piece::Then => {}
            (_, Some((start, _))) if current.tokens[start - 1].piece == Piece::Then && current.has_an_end() => {
                questions.push(not_understood(&format!("{} {name}", current.tokens[start - 1].text)));
            }
            (Verdict::Known, Some((start, _))) | (Verdict::Possible, Some((start, true))) => {
                let start = lead_in(&current.tokens[..start]).unwrap_or_else(|question| {
                    questions.push(question);
                    start
                });
                let next = Mention { name, tokens: current.tokens.split_off(start) };
                all.push(std::mem::replace(&mut current, next));
            }
            _ => questions.push(not_understood(&name)),
        }
    }
    all.extend(Some(current).filter(|last| !last.name.is_empty()));
    all
}

impl Mention<'_> {
    fn has_an_end(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token.piece, Piece::Lasts(..) | Piece::End(_)))
    }
}

/// `saved` are the names of her medicines, which are names whatever they are made of.
pub(crate) fn read(words: &str, saved: &[&str], zone: &Zone, now: Timestamp) -> Read {
    let text = unlisted(&amount::tidied(&words.replace('\r', "")));
    let text = pattern!(r"\b(prn|PRN) (pain|nausea|fever|anxiety|sleep|constipation|wheez|PAIN)")
        .replace_all(&text, "$1 for $2");
    let (mut tokens, mut read) = (pieces::cut(&text), Read::default());
    settle_numbers(&mut tokens);
    let mentions = mentions(&tokens, saved, &mut read.questions);
    mentions.iter().for_each(|mention| course::read(mention, zone, now, &mut read));
    // "Mondays:" may head one medicine, or all that follow.
    let is_a_heading =
        |pair: &&[Token]| pair[1].text == ":" && (pair[0].piece.is_of_days() || pair[0].piece.is_of_dates());
    let heading = tokens.windows(2).find(is_a_heading).filter(|_| mentions.len() > 1);
    read.questions.extend(heading.map(|pair| not_understood(pair[0].text)));
    read.questions.sort_by_key(|question| !needs_other_words(question));
    read.questions.dedup();
    read
}
