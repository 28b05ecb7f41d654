//! Whether some words are a medicine's name, and nothing more.

use std::{collections::HashSet, sync::LazyLock};

use crate::language::{folders::definitions, names, when::pattern};

fn words(list: &'static str) -> impl Iterator<Item = &'static str> {
    definitions(include_str!("names.txt"))
        .filter(move |(name, _)| *name == list)
        .flat_map(|(_, words)| words.split(' '))
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Known,
    Beside,
    Unknown,
    Never,
}

fn kind(word: &str) -> Word {
    static LISTS: LazyLock<[HashSet<&str>; 4]> =
        LazyLock::new(|| ["endings", "names", "beside", "never"].map(|list| words(list).collect()));
    let ([endings, known, beside, never], word) = (&*LISTS, word.to_lowercase());
    let is_known = |word: &str| {
        known.contains(word) || endings.iter().any(|end| word.len() > end.len() + 1 && word.ends_with(end))
    };
    match () {
        // "Humulin 70/30" and "Omega 3".
        () if beside.contains(&*word) || pattern!("^[0-9/]+$").is_match(&word) => Word::Beside,
        () if never.contains(&*word) => Word::Never,
        () if is_known(&word) || word.split(['-', '/']).any(is_known) => Word::Known,
        () => Word::Unknown,
    }
}

/// How a run of words stands as a name.
pub(super) enum Verdict {
    Known,
    /// It could be a name, or any other word.
    Possible,
    /// These words of it are not understood.
    Doubtful(String),
}

/// `saved` are the names of her own medicines.
pub(super) fn judge(name: &[&str], saved: &[&str]) -> Verdict {
    let whole = name.join(" ");
    if saved.iter().any(|own| names::is_same(own, &whole)) {
        return Verdict::Known;
    }
    let of = |wanted: Word| Vec::from_iter(name.iter().copied().filter(|word| kind(word) == wanted));
    match (of(Word::Known).len(), &of(Word::Unknown)[..], &of(Word::Never)[..]) {
        (_, _, never @ [_, ..]) => Verdict::Doubtful(never.join(" ")),
        (1.., [], _) => Verdict::Known,
        (0, [_], _) => Verdict::Possible,
        (0, ..) => Verdict::Doubtful(whole),
        (_, unknown, _) => Verdict::Doubtful(unknown.join(" ")),
    }
}
