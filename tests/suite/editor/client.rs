//! As much of an editor as the tests need, talking to the real server over stdio.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Child, ChildStdout};

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};

use crate::harness::{Command, Output};

/// Marks the cursor in a text.
const CURSOR: char = '‸';

pub struct Editor {
    folder: Output,
    server: Child,
    inbox: BufReader<ChildStdout>,
    version: i32,
    pub capabilities: Value,
}

impl Editor {
    /// One that understands everything, with these files on the disk.
    pub fn start(files: &[(&str, &str)]) -> Self {
        let (formats, kinds) =
            (["markdown", "plaintext"], json!({ "valueSet": Vec::from_iter(1..=25) }));
        let understood = json!({
            "hover": { "contentFormat": formats },
            "completion": {
                "completionItem": { "documentationFormat": formats },
                "completionItemKind": kinds,
            },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": kinds },
            "codeAction": {
                "codeActionLiteralSupport": { "codeActionKind": { "valueSet": ["quickfix"] } },
                "isPreferredSupport": true,
            },
            "publishDiagnostics": { "relatedInformation": true },
        });
        Self::declaring(json!({ "textDocument": understood }), files)
    }

    pub fn declaring(capabilities: Value, files: &[(&str, &str)]) -> Self {
        let files = files.iter();
        let folder =
            files.fold(Command::new("--version"), |all, (name, text)| all.file(name, text));
        let folder = folder.run();
        let cache = folder.path("cache");
        let mut server =
            folder.then("lsp").capped().env("XDG_CACHE_HOME", cache.to_str().unwrap()).spawn();
        let inbox = BufReader::new(server.stdout.take().unwrap());
        let mut editor = Self { folder, server, inbox, version: 0, capabilities: Value::Null };
        let mut greeting =
            editor.request("initialize", json!({ "capabilities": capabilities })).unwrap();
        editor.capabilities = greeting["capabilities"].take();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path(name)
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.path(name).display()).replace(' ', "%20")
    }

    fn send(&mut self, message: Message) {
        message.write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn receive(&mut self) -> Message {
        Message::read(&mut self.inbox).unwrap().expect("the server has stopped")
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(Notification::new(method.to_owned(), params).into());
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        self.send(Request::new(1.into(), method.to_owned(), params).into());
        loop {
            if let Message::Response(response) = self.receive() {
                return response.response_result;
            }
        }
    }

    pub fn open(&mut self, name: &str, text: &str) {
        self.version += 1;
        let item = json!({
            "uri": self.uri(name), "languageId": "scenario", "version": self.version, "text": text,
        });
        self.notify("textDocument/didOpen", json!({ "textDocument": item }));
    }

    pub fn change(&mut self, name: &str, text: &str) {
        self.version += 1;
        let file = json!({ "uri": self.uri(name), "version": self.version });
        let change = json!({ "textDocument": file, "contentChanges": [{ "text": text }] });
        self.notify("textDocument/didChange", change);
    }

    /// The next diagnostics that are published for a file.
    pub fn mistakes(&mut self, name: &str) -> Vec<Value> {
        loop {
            if let Message::Notification(news) = self.receive()
                && news.params["uri"] == self.uri(name)
            {
                return news.params["diagnostics"].as_array().unwrap().clone();
            }
        }
    }

    /// Opens a text as `a.scn`, and asks about the place of its cursor.
    pub fn ask(&mut self, method: &str, text: &str) -> Value {
        let before = text.split(CURSOR).next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let at = json!({ "line": before.matches('\n').count(), "character": column });
        self.open("a.scn", &text.replace(CURSOR, ""));
        let params = json!({
            "textDocument": { "uri": self.uri("a.scn") },
            "position": at,
            "range": { "start": at, "end": at },
            "context": { "diagnostics": [] },
            "options": { "tabSize": 8, "insertSpaces": false },
        });
        self.request(&format!("textDocument/{method}"), params).unwrap()
    }

    /// Says goodbye, and gives the server's exit status.
    pub fn quit(mut self) -> Option<i32> {
        self.request("shutdown", Value::Null).unwrap();
        self.notify("exit", Value::Null);
        self.wait()
    }

    /// For the server to end while its input is still open.
    pub fn wait(mut self) -> Option<i32> {
        let _input = self.server.stdin.take();
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        // Waiting closes the server's stdin, which ends it.
        let _ = self.server.wait();
    }
}

/// The bytes that a range of the protocol covers, worked out as an editor would.
fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    let [start, end] = ["start", "end"].map(|end| {
        let [line, column] = ["line", "character"].map(|part| range[end][part].as_u64().unwrap());
        let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
        let units: Vec<u16> = text[start..].encode_utf16().take(column as usize).collect();
        start + String::from_utf16(&units).unwrap().len()
    });
    start..end
}

pub fn covered<'a>(text: &'a str, range: &Value) -> &'a str {
    &text[bytes(text, range)]
}

pub fn edited(text: &str, edits: &Value) -> String {
    let mut text = text.replace(CURSOR, "");
    for edit in edits.as_array().unwrap().iter().rev() {
        text.replace_range(bytes(&text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    text
}
