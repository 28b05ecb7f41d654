//! What the two tables look at in a request: the whole of it, to choose, and each word, to find its details.

use super::{
    fold,
    table::{Feature, group},
};

/// Of a longer request, only this many words are read.
const MOST_WORDS: usize = 80;
/// The tag of a word that is no detail.
pub(super) const OUTSIDE: &str = "-";

/// One word.
#[derive(Clone, Debug)]
pub(super) struct Token {
    /// As it was given, less the marks around it.
    pub(super) said: String,
    /// As the tables know it. One of the home's own names is `@` and its kind.
    pub(super) plain: String,
    pub(super) has_comma: bool,
}

pub(super) fn tokens(words: &str) -> Vec<Token> {
    let token = |word: &str| {
        let said = word.trim_end_matches(['.', '…']).trim_matches(|mark| ",;:?!¿¡।\"“”()—-".contains(mark));
        let plain = fold(said).replace(['\'', '@', '#', '~'], "").replace(char::is_numeric, "0");
        (!plain.is_empty()).then(|| Token { said: said.into(), plain, has_comma: word.ends_with(',') })
    };
    words.split_whitespace().filter_map(token).take(MOST_WORDS).collect()
}

pub(super) fn of_request(tokens: &[Token]) -> Vec<Feature> {
    let mut words: Vec<_> = tokens.iter().map(|token| token.plain.clone()).collect();
    words.dedup_by(|one, other| one == other && one.starts_with('@'));
    let edged = [&["^".to_owned()], &words[..], &["$".to_owned()]].concat();
    let pairs = edged.windows(2).map(|pair| pair.join(" "));
    let parts = words.iter().filter(|word| !word.starts_with('@')).flat_map(|word| {
        let letters: Vec<_> = format!("<{word}>").chars().collect();
        (3..=5)
            .flat_map(|length| letters.windows(length))
            .map(|part| format!("~{}", String::from_iter(part)))
            .collect::<Vec<_>>()
    });
    let parts = group(parts.collect()).map(|(name, strength)| (name, 1.5 * strength));
    group(pairs.collect()).chain(parts).chain(group(words.clone())).chain([("#".into(), 0.3)]).collect()
}

/// `before` is the tag of the word before it.
pub(super) fn of_word(tokens: &[Token], place: usize, tool: &str, before: &str) -> Vec<Feature> {
    let at = |offset: isize| {
        let edge = if offset < 0 { "^" } else { "$" };
        place.checked_add_signed(offset).and_then(|place| tokens.get(place)).map_or(edge, |token| &token.plain)
    };
    let letters: Vec<_> = at(0).chars().collect();
    let (start, end) =
        (String::from_iter(letters.iter().take(4)), String::from_iter(&letters[letters.len().saturating_sub(3)..]));
    let is_name = place > 0 && tokens[place].said.starts_with(char::is_uppercase);
    let names = [
        format!("w {}", at(0)),
        format!("start {start}"),
        format!("end {end}"),
        format!("-1 {}", at(-1)),
        format!("+1 {}", at(1)),
        format!("-2 {}", at(-2)),
        format!("+2 {}", at(2)),
        format!("-21 {} {}", at(-2), at(-1)),
        format!("+12 {} {}", at(1), at(2)),
        format!("-10 {} {}", at(-1), at(0)),
        format!("+01 {} {}", at(0), at(1)),
        format!("tool {tool} {before}"),
        format!("tool w {tool} {}", at(0)),
        format!("tool -1 {tool} {}", at(-1)),
        format!("tool +1 {tool} {}", at(1)),
        format!("after {before} {}", at(0)),
        format!("name {is_name} {before}"),
        format!("comma {} {before}", place > 0 && tokens[place - 1].has_comma),
    ];
    names.into_iter().map(|name| (name, 0.5)).collect()
}
