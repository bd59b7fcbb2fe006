//! Results go to stdout, and everything else to stderr.

use std::io::{self, ErrorKind, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use serde_json::{Value, json};

use super::arguments::Format;
use crate::app::{Builder, Error, Ink, Message, Scenario, Severity};

/// Ends a command that has already said all that there is to say.
pub fn fail_if(has_failed: bool) -> Result<(), Error> {
    if has_failed { Err(Vec::new().into()) } else { Ok(()) }
}

#[derive(Clone, Copy)]
pub struct Console {
    /// For stdout.
    pub ink: Ink,
    stderr_ink: Ink,
}

impl Console {
    pub fn new() -> Self {
        Self { ink: ink_for(&io::stdout()), stderr_ink: ink_for(&io::stderr()) }
    }

    /// A reader that has gone away is no failure: the command ends as it would have.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(format!("cannot write the output: {error}").into())
            }
            _ => Ok(()),
        }
    }

    pub fn show(
        &self,
        format: Format,
        text: impl FnOnce() -> String,
        document: &impl Serialize,
    ) -> Result<(), Error> {
        match format {
            Format::Text => self.print(&text()),
            Format::Json => self.print_json(document),
        }
    }

    /// One JSON object, with a line for each field and for each item of a list.
    pub fn print_json(&self, document: &impl Serialize) -> Result<(), Error> {
        let document = json!(document);
        let fields = document.as_object().into_iter().flatten().map(|(name, value)| match value {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                let items: Vec<String> = items.iter().map(|item| format!("    {item}")).collect();
                format!("  \"{name}\": [\n{}\n  ]", items.join(",\n"))
            }
            _ => format!("  \"{name}\": {value}"),
        });
        self.print_escaped(format!("{{\n{}\n}}\n", fields.collect::<Vec<String>>().join(",\n")))
    }

    pub fn print_json_line(&self, record: &impl Serialize) -> Result<(), Error> {
        self.print_escaped(format!("{}\n", json!(record)))
    }

    /// Sends a terminal a code that is not colour, and so goes even under `NO_COLOR`.
    pub fn steer_terminal(&self, code: &str) {
        let mut stdout = io::stdout().lock();
        let _ = stdout.write_all(code.as_bytes()).and_then(|()| stdout.flush());
    }

    fn print_escaped(&self, text: String) -> Result<(), Error> {
        // JSON leaves these controls bare, and a terminal would obey them.
        let is_control = |c: char| ('\u{7f}'..='\u{9f}').contains(&c);
        let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", c as u32));
        self.print(&text.chars().filter(|&c| is_control(c)).fold(text.clone(), escape))
    }

    pub fn note(&self, message: &str) {
        self.tell([&Message::remark(Severity::Note, message)]);
    }

    pub fn tell<'a>(&self, messages: impl IntoIterator<Item = &'a Message>) {
        self.complain(&Message::listed(messages, self.stderr_ink));
    }

    /// Tells a command's last messages. It has failed if any is an error.
    pub fn close_with(&self, messages: &[Message]) -> Result<(), Error> {
        self.tell(messages);
        fail_if(messages.iter().any(Message::is_error))
    }

    /// Shows an error now, for a command that goes on in spite of it.
    pub fn heed<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.inspect_err(|error| self.complain(&error.text(self.stderr_ink))).ok()
    }

    /// Builds a scenario, and shows its warnings.
    pub fn build(&self, file: Builder) -> Result<Scenario, Error> {
        file.build().inspect(|scenario| self.tell(scenario.warnings()))
    }

    fn complain(&self, text: &str) {
        // If stderr is gone there is nowhere left to complain.
        let _ = anstream::stderr().write_all(text.as_bytes());
    }
}

fn ink_for(stream: &impl RawStream) -> Ink {
    if AutoStream::choice(stream) == ColorChoice::Never { Ink::Plain } else { Ink::Colour }
}
