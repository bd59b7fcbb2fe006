//! The command that repeats a game.

use crate::compile::sharing;
use crate::diagnostic::Sources;

/// A command as it would be typed, into `sh` or into `cmd.exe`.
pub struct CommandLine(pub String);

impl CommandLine {
    pub fn new(command: &str, file: &str) -> Self {
        let file = if file.starts_with('-') { format!("./{file}") } else { file.to_owned() };
        Self(format!("scenario {command} {}", quoted(&file)))
    }

    pub fn flag(&mut self, flag: &str, value: &str) {
        self.0 += &format!(" {flag} {}", quoted(value));
    }

    pub fn pairs(&mut self, flag: &str, pairs: &[(String, String)]) {
        for (name, value) in pairs {
            self.flag(flag, &format!("{name}={value}"));
        }
    }

    /// A command as others may see it, with each file under the name that it is shared by.
    pub fn shared(command: &str, sources: &Sources) -> String {
        let words = words(command);
        let [_, verb, file, rest @ ..] = &words[..] else { return command.to_owned() };
        let mut shared = Self::new(verb, &sharing::as_typed(sources, file)).0;
        for (before, word) in words[2..].iter().zip(rest) {
            let army = word.split_once('=').filter(|_| before == "--army");
            let army =
                army.map(|(side, path)| format!("{side}={}", sharing::as_typed(sources, path)));
            shared += &format!(" {}", quoted(army.as_ref().unwrap_or(word)));
        }
        shared
    }
}

fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || "_-+=.,/:".contains(letter)
}

/// Both shells have double quotes, `\"`, and `\\` before a quote. Where only `sh` would act on a
/// mark, the quotes close just after it, and then neither does.
fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    let (mut typed, mut letters) = (String::from('"'), word.chars().peekable());
    while let Some(letter) = letters.next() {
        let mut run = String::from(letter);
        while letter == '\\' && letters.next_if_eq(&'\\').is_some() {
            run.push('\\');
        }
        let next_in = |marks: &str, next: Option<&char>| next.is_some_and(|&c| marks.contains(c));
        let next = letters.peek();
        let (is_escaped, is_live) = match letter {
            '\\' => (run.len() > 1 || next.is_none() || next_in("\"$`", next), run.len() > 1),
            '$' => (next_in("{([$@*#?!", next), true),
            '"' | '`' => (true, false),
            _ => (false, letter == '!'),
        };
        typed += &format!("{}{run}", "\\".repeat(if is_escaped { run.len() } else { 0 }));
        if let Some(next) = letters.next_if(|&next| is_live && is_plain(next)) {
            typed.extend(['"', next, '"']);
        }
    }
    typed + "\""
}

/// The words of a command, as `sh` reads them.
fn words(command: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), String::new(), None);
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, ' ') => words.push(std::mem::take(&mut word)),
            (None, '"' | '\'') => quote = Some(letter),
            (None, '\\') => word.extend(letters.next()),
            (Some('"'), '\\') => {
                word.push(letters.next_if(|&c| "\"$`\\".contains(c)).unwrap_or('\\'))
            }
            _ if quote == Some(letter) => quote = None,
            _ => word.push(letter),
        }
    }
    words.push(word);
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_as_both_shells_read_them() {
        for (word, typed) in [
            ("gap=10in", "gap=10in"),
            ("my game.scn", r#""my game.scn""#),
            ("6'x4'", r#""6'x4'""#),
            ("gap=10\"", r#""gap=10\"""#),
            (r"games\ambush.scn", r#""games\ambush.scn""#),
            (r"\\club\games\", r#""\\\\"c"lub\games\\""#),
            ("it's $5 off", r#""it's $"5" off""#),
            ("Charge!.scn", r#""Charge!"."scn""#),
            ("`a` $(b)", r#""\`a\` \$(b)""#),
        ] {
            assert_eq!(quoted(word), typed);
            assert_eq!(words(typed), [word]);
        }
        assert_eq!(words(r"run 'O'\''Hara\a.scn' -q"), ["run", r"O'Hara\a.scn", "-q"]);
    }
}
