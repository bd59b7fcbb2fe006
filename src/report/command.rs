//! The command that repeats a game.

/// A command as it would be typed into a shell.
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
}

/// Double quotes where they are enough, since every shell has them.
fn quoted(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-+=.,/:".contains(c)) {
        word.to_owned()
    } else if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"{word}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_only_as_much_as_a_shell_needs() {
        for (word, typed) in [
            ("gap=10in", "gap=10in"),
            ("my game.scn", "\"my game.scn\""),
            ("6'x4'", "\"6'x4'\""),
            ("gap=10\"", "'gap=10\"'"),
            ("it's $5", r"'it'\''s $5'"),
        ] {
            assert_eq!(quoted(word), typed);
        }
    }
}
