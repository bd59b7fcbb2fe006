//! What word processors make of a keyboard's punctuation.

/// The keyboard's character for a typographer's; any other is itself.
pub(super) fn straight(character: char) -> char {
    match character {
        '\n' | ' '..='~' => character,
        '“' | '”' | '„' | '‟' | '″' | '＂' | '«' | '»' => '"',
        '‘' | '’' | '‚' | '‛' | '′' | '´' => '\'',
        '‐' | '‑' | '‒' | '–' | '—' | '−' => '-',
        '÷' => '/',
        '\u{200B}' | '\u{2060}' | '\u{FEFF}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The two keys that type a comparison sign.
pub(super) fn comparison(character: char) -> Option<&'static str> {
    match character {
        '≤' => Some("<="),
        '≥' => Some(">="),
        '≠' => Some("!="),
        _ => None,
    }
}
