//! Results go to stdout, and everything else to stderr.

use std::io::{self, ErrorKind, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use serde_json::Value;

use crate::diagnostic::{Diagnostic, Severity, Sources};
use crate::text::terminal::{Ink, harmless};

/// A command has failed, and has said why.
#[derive(Debug)]
pub struct Failed;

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
    pub fn print(&self, text: &str) -> Result<(), Failed> {
        let mut stdout = anstream::stdout().lock();
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(self.error(&format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    /// One JSON object, with a line for each field and for each item of a list.
    pub fn print_json(&self, document: &Value) -> Result<(), Failed> {
        let fields = document.as_object().into_iter().flatten().map(|(name, value)| match value {
            Value::Array(items) if items.iter().any(Value::is_object) => {
                let items: Vec<String> = items.iter().map(|item| format!("    {item}")).collect();
                format!("  \"{name}\": [\n{}\n  ]", items.join(",\n"))
            }
            _ => format!("  \"{name}\": {value}"),
        });
        self.print_escaped(format!("{{\n{}\n}}\n", fields.collect::<Vec<String>>().join(",\n")))
    }

    pub fn print_json_line(&self, record: &Value) -> Result<(), Failed> {
        self.print_escaped(format!("{record}\n"))
    }

    /// Sends a terminal a code that is not colour, and so goes even under `NO_COLOR`.
    pub fn steer_terminal(&self, code: &str) {
        let mut stdout = io::stdout().lock();
        let _ = stdout.write_all(code.as_bytes()).and_then(|()| stdout.flush());
    }

    fn print_escaped(&self, text: String) -> Result<(), Failed> {
        // JSON leaves these controls bare, and a terminal would obey them.
        let is_control = |c: char| ('\u{7f}'..='\u{9f}').contains(&c);
        let escape = |text: String, c: char| text.replace(c, &format!("\\u{:04x}", c as u32));
        self.print(&text.chars().filter(|&c| is_control(c)).fold(text.clone(), escape))
    }

    pub fn note(&self, message: &str) {
        self.remark(Severity::Note, message);
    }

    pub fn error(&self, message: &str) -> Failed {
        self.remark(Severity::Error, message);
        Failed
    }

    pub fn diagnose(&self, diagnostic: &Diagnostic, sources: &Sources) {
        self.tell(&(diagnostic.render(sources, self.stderr_ink) + "\n"));
    }

    /// Shows a mistake that is in no file.
    pub fn refuse(&self, diagnostic: &Diagnostic) -> Failed {
        self.tell(&diagnostic.render(&Sources::default(), self.stderr_ink));
        Failed
    }

    fn remark(&self, severity: Severity, message: &str) {
        let kind = self.stderr_ink.paint(severity.tint(), severity.name());
        self.tell(&format!("{kind}: {}\n", harmless(message)));
    }

    fn tell(&self, text: &str) {
        // If stderr is gone there is nowhere left to complain.
        let _ = anstream::stderr().write_all(text.as_bytes());
    }
}

fn ink_for(stream: &impl RawStream) -> Ink {
    if AutoStream::choice(stream) == ColorChoice::Never { Ink::Plain } else { Ink::Colour }
}
