//! One spelling for letters that people write in several ways.

use unicode_normalization::UnicodeNormalization;

/// Of longer words, only this many characters are read.
const LONGEST: usize = 4000;

/// Lower case, with the marks that Hindi writers use or leave out at will made alike.
pub(super) fn lowered(text: &str) -> String {
    let alike = |letter| match letter {
        '\u{93c}' | '\u{200c}' | '\u{200d}' => None,
        '\u{901}' => Some('\u{902}'),
        '’' | '‘' | '`' => Some('\''),
        _ => Some(letter),
    };
    text.to_lowercase().chars().take(LONGEST).nfd().filter_map(alike).nfc().collect()
}

/// The same, with no Latin accents, which typists and speech recognisers often leave out.
pub(super) fn fold(text: &str) -> String {
    lowered(text).replace('¡', " ").nfd().filter(|mark| !('\u{300}'..='\u{36f}').contains(mark)).nfc().collect()
}
