//! The line editor, and the terminal that it must leave as it found it.
//!
//! A signal ends the input, as Ctrl-C does, so that the game closes a secret screen and says how
//! to go on. Only then does it end the program.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config};

use super::{Lines, signals};

/// How long a signal waits for a game that is busy, and not at a prompt.
const GRACE: Duration = Duration::from_secs(3);
const PLAIN_PASTING: &str = "\x1b[?2004l";

type Editor = rustyline::Editor<Lines, DefaultHistory>;
/// The editor back from its thread with a line, or nothing at the end of input.
type Typed = Option<(Editor, String)>;

pub struct Terminal {
    editor: Option<Editor>,
    typed: (Sender<Typed>, Receiver<Typed>),
    signal: Arc<OnceLock<i32>>,
    #[cfg(unix)]
    modes: nix::sys::termios::Termios,
}

impl Terminal {
    pub fn new() -> Option<Self> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let terminal = Self {
            editor: Some(Editor::with_config(config).ok()?),
            typed: mpsc::channel(),
            signal: Arc::default(),
            #[cfg(unix)]
            modes: nix::sys::termios::tcgetattr(io::stdin()).ok()?,
        };
        let (typed, noted) = (terminal.typed.0.clone(), Arc::clone(&terminal.signal));
        signals::listen(move |signal| {
            noted.get_or_init(|| signal);
            if typed.send(None).is_ok() {
                thread::sleep(GRACE);
            }
            signals::obey(signal);
        });
        Some(terminal)
    }

    pub fn line(&mut self, completions: Lines, secret: bool) -> Option<String> {
        let mut editor = self.editor.take().filter(|_| self.signal.get().is_none())?;
        editor.set_helper(Some(completions));
        let typed = self.typed.0.clone();
        // Nothing can cut the editor's wait short, so it waits on a thread that can be left behind.
        thread::spawn(move || {
            drop(typed.send(editor.readline("> ").ok().map(|line| (editor, line))));
        });
        let Some((editor, line)) = self.typed.1.recv().ok()? else {
            self.put_back("\n");
            return None;
        };
        let editor = self.editor.insert(editor);
        if !secret {
            let _ = editor.add_history_entry(&line);
        }
        Some(line)
    }

    /// Does what the editor has not, if a signal left it waiting. The terminal may be gone.
    fn put_back(&self, then: &str) {
        if self.signal.get().is_some() {
            #[cfg(unix)]
            let _ = {
                use nix::sys::termios::{SetArg, tcsetattr};
                tcsetattr(io::stdin(), SetArg::TCSANOW, &self.modes)
            };
            let mut out = io::stdout();
            let _ = write!(out, "{PLAIN_PASTING}{then}").and_then(|()| out.flush());
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // Again, since a signal may have come just before the editor took the terminal over.
        self.put_back("");
        if let Some(&signal) = self.signal.get() {
            signals::obey(signal);
        }
    }
}
