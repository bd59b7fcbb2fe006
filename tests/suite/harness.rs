//! Runs the real binary in a folder of its own.
//!
//! ```ignore
//! let output = Command::new("check a.scn").file("a.scn", "turns six").status(1).run();
//! output.stderr_has("a.scn:1:7");
//! ```

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{self, Stdio};
use std::rc::Rc;

use serde_json::Value;
use tempfile::TempDir;

#[must_use]
pub struct Command {
    folder: Rc<TempDir>,
    args: Vec<String>,
    env: Vec<(String, String)>,
    stdin: String,
    status: Option<i32>,
    is_capped: bool,
}

impl Command {
    /// The arguments are split at spaces; `arg` adds one that holds a space.
    pub fn new(args: &str) -> Self {
        Self::within(Rc::new(TempDir::new().unwrap()), args)
    }

    fn within(folder: Rc<TempDir>, args: &str) -> Self {
        let args = args.split_whitespace().map(str::to_owned).collect();
        Self {
            folder,
            args,
            env: Vec::new(),
            stdin: String::new(),
            status: Some(0),
            is_capped: false,
        }
    }

    pub fn arg(mut self, arg: impl Into<String>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub fn env(mut self, name: &str, value: &str) -> Self {
        self.env.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Writes a file in the folder, making any folders above it.
    pub fn file(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn stdin(self, text: &str) -> Self {
        Self { stdin: text.to_owned(), ..self }
    }

    /// The exit status that `run` expects, if not 0.
    pub fn status(self, status: i32) -> Self {
        Self { status: Some(status), ..self }
    }

    /// Either success or failure will do, but no crash.
    pub fn any_status(self) -> Self {
        Self { status: None, ..self }
    }

    /// With 1 GB of memory, and so long on a processor that only a hang could use it up.
    pub fn capped(self) -> Self {
        Self { is_capped: cfg!(target_os = "linux"), ..self }
    }

    /// The running process, with all three of its streams piped.
    pub fn spawn(&self) -> process::Child {
        let shell = ["sh", "-c", "ulimit -v 1000000; ulimit -t 120; exec \"$@\"", "sh"];
        let shell = shell.into_iter().filter(|_| self.is_capped);
        let mut words = shell.chain([env!("CARGO_BIN_EXE_scenario")]);
        process::Command::new(words.next().unwrap())
            .args(words)
            .args(&self.args)
            .current_dir(self.folder.path())
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE")
            .envs(self.env.iter().cloned())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    #[track_caller]
    pub fn run(self) -> Output {
        let mut child = self.spawn();
        let (mut stdin, typed) = (child.stdin.take().unwrap(), self.stdin);
        // On a thread, so that neither side waits on a full pipe. The command may not read it all.
        std::thread::spawn(move || stdin.write_all(typed.as_bytes()));
        let done = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let command = self.args.join(" ");
        let status = self.status.unwrap_or(i32::from(!done.status.success()));
        assert_eq!(done.status.code(), Some(status), "scenario {command}\n{stdout}\n{stderr}");
        Output { folder: self.folder, stdout, stderr, status }
    }
}

pub struct Output {
    folder: Rc<TempDir>,
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

impl Output {
    #[track_caller]
    pub fn stdout_has(&self, text: &str) -> &Self {
        assert!(self.stdout.contains(text), "stdout lacks {text:?}:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn stdout_lacks(&self, text: &str) -> &Self {
        assert!(!self.stdout.contains(text), "stdout has {text:?}:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub fn stderr_has(&self, text: &str) -> &Self {
        assert!(self.stderr.contains(text), "stderr lacks {text:?}:\n{}", self.stderr);
        self
    }

    /// Stdout, parsed.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|why| panic!("{why}:\n{}", self.stdout))
    }

    /// The events of one kind, from `run --format json`.
    #[track_caller]
    pub fn events(&self, kind: &str) -> Vec<Value> {
        let Value::Array(events) = self.json()["events"].take() else { panic!("no events") };
        events.into_iter().filter(|event| event["event"] == kind).collect()
    }

    /// Where a file in the folder is.
    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(path)
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Another command in the same folder.
    pub fn then(&self, args: &str) -> Command {
        Command::within(Rc::clone(&self.folder), args)
    }
}
