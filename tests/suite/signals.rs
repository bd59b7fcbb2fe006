//! Signals, sent to the real program on a real terminal.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};

use nix::pty::{Winsize, openpty};
use nix::sys::signal::Signal::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use nix::sys::signal::kill;
use nix::sys::termios::{LocalFlags, tcgetattr};
use nix::unistd::Pid;
use tempfile::TempDir;

const ENDERS: [Signal; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
const GAME: &str = r#"scenario "Plans"
turns 1
setup { step "Plans" { let plan = red secretly chooses from ["Alpha", "Omega"] } }
"#;
const PLAY: &str = "play a.scn";
const SIMULATE: &str = "simulate a.scn --games 1000000000 --jobs 1 --no-studies";

const PROMPT: &str = "\x1b[?2004h";
const PROMPT_OVER: &str = "\x1b[?2004l";
const ASIDE: &str = "\x1b[?1049h";
const ASIDE_OVER: &str = "\x1b[?1049l";
const BAR: &str = "(Ctrl-C stops)";
const WIPE_LINE: &str = "\x1b[2K";

/// The tests may themselves have been started with signals ignored. Those that they catch, their
/// children start afresh with.
pub fn ignore_none() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        for signal in ENDERS {
            let always = Arc::new(AtomicBool::new(true));
            signal_hook::flag::register_conditional_default(signal as i32, always).unwrap();
        }
    });
}

struct Terminal {
    program: Child,
    screen: File,
    modes_at_first: LocalFlags,
    _folder: TempDir,
}

impl Terminal {
    fn start(args: &str, ignored: &[Signal]) -> Self {
        ignore_none();
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.scn"), GAME).unwrap();
        let size = Winsize { ws_row: 24, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        // These copies are closed in the children of other tests, which would hold the terminal open.
        let [screen, line] =
            [pty.master, pty.slave].map(|end| File::from(end.try_clone().unwrap()));
        let modes_at_first = tcgetattr(&screen).unwrap().local_flags;
        let traps: String =
            ignored.iter().map(|&each| format!("trap '' {};", each as i32)).collect();
        let program = Command::new("sh")
            .args(["-c", &format!("ulimit -c 0; {traps} exec \"$0\" {args}")])
            .arg(env!("CARGO_BIN_EXE_scenario"))
            .current_dir(&folder)
            .env("TERM", "xterm")
            .stdin(line.try_clone().unwrap())
            .stdout(line.try_clone().unwrap())
            .stderr(line)
            .spawn()
            .unwrap();
        Self { program, screen, modes_at_first, _folder: folder }
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        let (mut shown, mut byte) = (Vec::new(), [0]);
        while !shown.ends_with(text.as_bytes()) {
            let is_open = self.screen.read_exact(&mut byte).is_ok();
            assert!(is_open, "no {text:?} in {:?}", String::from_utf8_lossy(&shown));
            shown.extend(byte);
        }
    }

    fn answer(&mut self, line: &str) {
        self.wait_for(PROMPT);
        write!(self.screen, "{line}\r").unwrap();
    }

    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.program.id() as i32), signal).unwrap();
    }

    /// How it ended, and the last that it showed. The terminal's modes must be as they were.
    #[track_caller]
    fn end(mut self) -> (ExitStatus, String) {
        let mut shown = Vec::new();
        // On Linux a terminal's end is an error.
        let _ = self.screen.read_to_end(&mut shown);
        let status = self.program.wait().unwrap();
        assert_eq!(tcgetattr(&self.screen).unwrap().local_flags, self.modes_at_first);
        (status, String::from_utf8_lossy(&shown).into_owned())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.program.kill().and_then(|()| self.program.wait());
    }
}

#[test]
fn a_signal_at_a_prompt_puts_the_terminal_back_and_says_how_to_go_on() {
    for signal in ENDERS {
        let mut terminal = Terminal::start(PLAY, &[]);
        terminal.wait_for(PROMPT);
        terminal.send(signal);
        let (status, shown) = terminal.end();
        assert_eq!(status.signal(), Some(signal as i32));
        assert!(shown.contains(PROMPT_OVER) && !shown.contains(ASIDE_OVER), "{shown:?}");
        assert!(shown.contains("scenario play --resume a.save"), "{shown:?}");
    }
}

#[test]
fn a_signal_closes_the_secret_screen() {
    for signal in ENDERS {
        let mut terminal = Terminal::start(PLAY, &[]);
        terminal.answer("");
        terminal.wait_for(ASIDE);
        terminal.wait_for(PROMPT);
        terminal.send(signal);
        let (status, shown) = terminal.end();
        assert_eq!(status.signal(), Some(signal as i32));
        assert!(shown.contains(ASIDE_OVER), "{shown:?}");
    }
}

#[test]
fn play_goes_on_through_ignored_signals_and_typed_ctrl_c_still_leaves() {
    let mut terminal = Terminal::start(PLAY, &ENDERS);
    terminal.wait_for(PROMPT);
    ENDERS.into_iter().for_each(|signal| terminal.send(signal));
    terminal.screen.write_all(b"\r").unwrap();
    terminal.wait_for(ASIDE);
    terminal.answer("\x03");
    let (status, shown) = terminal.end();
    assert_eq!(status.code(), Some(0));
    assert!(shown.contains(ASIDE_OVER) && shown.contains("--resume a.save"), "{shown:?}");
}

#[test]
fn a_signal_wipes_the_progress_bar() {
    for signal in [SIGHUP, SIGQUIT, SIGTERM] {
        let mut terminal = Terminal::start(SIMULATE, &[]);
        terminal.wait_for(BAR);
        terminal.send(signal);
        let (status, shown) = terminal.end();
        assert_eq!(status.signal(), Some(signal as i32));
        assert!(shown.ends_with(WIPE_LINE), "{shown:?}");
    }
}

#[test]
fn simulate_plays_on_through_ignored_signals() {
    let ignored = [SIGHUP, SIGINT, SIGQUIT];
    let mut terminal = Terminal::start(SIMULATE, &ignored);
    terminal.wait_for(BAR);
    ignored.into_iter().for_each(|signal| terminal.send(signal));
    // More bars than the terminal can have been holding.
    (0..50).for_each(|_| terminal.wait_for(BAR));
    terminal.send(SIGTERM);
    assert_eq!(terminal.end().0.signal(), Some(SIGTERM as i32));
}
