//! One spelling for letters that people write in several ways.

use unicode_normalization::UnicodeNormalization;

/// Lower case, with no Latin accents, and with the marks that Hindi writers use or leave out at will made alike.
pub(super) fn fold(text: &str) -> String {
    let alike = |letter| match letter {
        '\u{300}'..='\u{36f}' | '\u{93c}' | '\u{200c}' | '\u{200d}' => None,
        '\u{901}' => Some('\u{902}'),
        '’' | '‘' | '`' => Some('\''),
        _ => Some(letter),
    };
    text.to_lowercase().nfd().filter_map(alike).nfc().collect()
}
