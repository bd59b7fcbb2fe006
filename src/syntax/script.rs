//! Just enough of rhai's spelling to find a script's end and to mend its punctuation.

use super::punctuation::{comparison, straight};

/// Mends word-processor punctuation outside comments and straight-quoted strings.
///
/// The vector gives, for each character of the result, its byte offset in `text`.
pub fn mend_rhai(text: &str) -> (String, Vec<u32>) {
    let mut mended = String::with_capacity(text.len());
    let mut origins = Vec::with_capacity(text.len());
    for (start, piece, kind) in Pieces::of(text) {
        for (offset, character) in piece.char_indices() {
            let mut write = |character| {
                mended.push(character);
                origins.push((start + offset) as u32);
            };
            match (kind, comparison(character)) {
                (Kind::Verbatim, _) => write(character),
                (_, Some(keys)) => keys.chars().for_each(write),
                (Kind::Code, _) if character == '×' => write('*'),
                _ if character == '\t' => write(character),
                _ => write(straight(character)),
            }
        }
    }
    (mended, origins)
}

/// Where the `}` is that ends a script, given the text after its `{`.
pub(super) fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    for (start, piece, kind) in Pieces::of(text) {
        match (kind, piece) {
            (Kind::Code, "{") => depth += 1,
            (Kind::Code, "}") if depth == 0 => return Some(start),
            (Kind::Code, "}") => depth -= 1,
            _ => {}
        }
    }
    None
}

pub(super) fn comments(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let comments =
        Pieces::of(text).filter(|(_, piece, _)| piece.starts_with('/') && piece.len() > 1);
    comments.map(|(start, piece, _)| start..start + piece.len())
}

#[derive(Clone, Copy)]
enum Kind {
    /// One character of code.
    Code,
    /// A string or a character that a word processor has been at.
    Curly,
    /// A comment, a straight-quoted literal, or the words of a template.
    Verbatim,
}

struct Pieces<'a> {
    text: &'a str,
    at: usize,
    /// For each open brace, whether it is the `${` of a template.
    braces: Vec<bool>,
}

impl<'a> Pieces<'a> {
    fn of(text: &'a str) -> Self {
        Self { text, at: 0, braces: Vec::new() }
    }

    /// From a backtick, or the `}` of an insertion, to the next of either.
    fn template(&mut self, rest: &str) -> usize {
        let bytes = rest.as_bytes();
        let mut at = 1;
        while at < bytes.len() {
            match bytes[at..] {
                [b'`', b'`', ..] | [b'\\', b'$', ..] => at += 2,
                [b'`', ..] => return at + 1,
                [b'$', b'{', ..] => {
                    self.braces.push(true);
                    return at + 2;
                }
                _ => at += 1,
            }
        }
        rest.len()
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (usize, &'a str, Kind);

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.at;
        let rest = &self.text[start..];
        let first = rest.chars().next()?;
        let quoted = if first.is_ascii() { Kind::Verbatim } else { Kind::Curly };
        let (length, kind) = match straight(first) {
            '/' if rest.starts_with("//") => {
                (rest.find('\n').unwrap_or(rest.len()), Kind::Verbatim)
            }
            '/' if rest.starts_with("/*") => (block_comment(rest), Kind::Verbatim),
            '#' => (raw_string(rest), Kind::Verbatim),
            '"' | '\'' => (string(rest, first), quoted),
            '`' => (self.template(rest), Kind::Verbatim),
            '}' if self.braces.pop() == Some(true) => (self.template(rest), Kind::Verbatim),
            other => {
                if other == '{' {
                    self.braces.push(false);
                }
                (first.len_utf8(), Kind::Code)
            }
        };
        self.at += length;
        Some((start, &rest[..length], kind))
    }
}

fn block_comment(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let (mut at, mut depth) = (2, 1_usize);
    while at < bytes.len() && depth > 0 {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// `#"…"#` with any number of hashes; or only the hashes, as in `#{`.
fn raw_string(rest: &str) -> usize {
    let hashes = rest.len() - rest.trim_start_matches('#').len();
    let Some(inside) = rest[hashes..].strip_prefix('"') else { return hashes };
    let closer = format!("\"{}", &rest[..hashes]);
    inside.find(&closer).map_or(rest.len(), |at| hashes + 1 + at + closer.len())
}

/// A string that is never closed ends with its line, where rhai reports it.
fn string(rest: &str, opener: char) -> usize {
    let mut characters = rest.char_indices().skip(1);
    while let Some((at, character)) = characters.next() {
        let closes = !opener.is_ascii() && straight(character) == straight(opener);
        if character == opener || closes {
            return at + character.len_utf8();
        } else if character == '\n' {
            return at;
        } else if character == '\\' {
            characters.next();
        }
    }
    rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_literals_and_comments_do_not_end_a_script() {
        let scripts = [
            "let s = \"}\"; // }\n",
            r#"let s = "\"}"; let m = #{a: 1};"#,
            r###"let s = ##"}"# }"##;"###,
            r"let c = '}'; let q = '\''; let d = '{';",
            "/* } /* } */ } */",
            "let t = `} ${ if a { `}${b}` } else { \"`\" } } {`;",
            "say(“}”);",
        ];
        for script in scripts {
            assert_eq!(closing_brace(&format!("{script}}} }}")), Some(script.len()), "{script}");
        }
        assert_eq!(closing_brace("if a { }"), None);
    }

    #[test]
    fn punctuation_is_mended_only_where_it_is_code() {
        let text = "Say(“Hi”,\u{A0}2 × 3 – 1 ≥ ‘a’, \"“–”\") // –";
        let (mended, origins) = mend_rhai(text);
        assert_eq!(mended, "Say(\"Hi\", 2 * 3 - 1 >= 'a', \"“–”\") // –");
        assert_eq!(origins.len(), mended.chars().count());
        assert_eq!(origins[10] as usize, text.find('2').unwrap());
    }
}
