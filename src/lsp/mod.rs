//! The language server: `editor`, answering over stdin and stdout as LSP 3.17 lays down.

mod client;
mod documents;
mod position;
mod replies;
mod uri;
mod wire;

use std::time::Duration;

use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DocumentSymbolParams, ErrorCodes as Code, PublishDiagnosticsParams,
    TextDocumentPositionParams as At, Uri,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

use crate::app::Loader;
use client::Client;
use documents::{Document, Documents};
use replies::Replies;
use wire::{Answer, Message};

/// Files are checked once the editor has been quiet for this long, not once for every key.
const PAUSE: Duration = Duration::from_millis(30);

/// The server's only way to the disk.
pub trait Files: Loader {
    /// Any editor can open a file, so a bundled one is shown as a read-only copy.
    fn copy_of_bundled(&self, name: &str, text: &str) -> Option<std::path::PathBuf>;
}

enum Stage<'a> {
    Waiting,
    Serving(Server<'a>),
    ShutDown,
}

/// Serves one editor until it says `exit`, or goes. That is an error unless `shutdown` came first.
pub fn serve(disk: &dyn Files) -> Result<(), &'static str> {
    let (inbox, mut stage) = (wire::inbox(), Stage::Waiting);
    loop {
        let message = match &mut stage {
            Stage::Serving(server) if server.stale => inbox.recv_timeout(PAUSE).or_else(|_| {
                server.show_mistakes();
                inbox.recv()
            }),
            _ => inbox.recv(),
        };
        match (message, &mut stage) {
            (Ok(Message::Request(id, method, params)), stage) => {
                wire::respond(id, stage.answer(&method, params, disk));
            }
            (Ok(Message::Unreadable(id, refusal)), _) => wire::respond(id, Err(refusal)),
            (Ok(Message::Notification(method, _)), _) if method == "exit" => break,
            (Ok(Message::Notification(method, params)), Stage::Serving(server)) => {
                server.stale |= server.hear(&method, params).is_some();
            }
            (Ok(Message::Notification(..) | Message::Response), _) => {}
            (Err(_), _) => break,
        }
    }
    let is_done = matches!(stage, Stage::ShutDown);
    is_done.then_some(()).ok_or("the editor left without shutting the server down")
}

impl<'a> Stage<'a> {
    fn answer(&mut self, method: &str, params: Value, disk: &'a dyn Files) -> Answer {
        let refuse = |code, why: &str| Err((code, why.to_owned()));
        match (&mut *self, method) {
            (Stage::Waiting, "initialize") if params.is_object() => {
                let client = Client::new(&params["capabilities"]);
                let greeting = client.greeting();
                let documents = Documents::over(disk);
                *self = Stage::Serving(Server { client, documents, stale: false });
                Ok(greeting)
            }
            (Stage::Waiting, "initialize") => refuse(Code::InvalidParams, "expected an object"),
            (Stage::Waiting, _) => refuse(Code::ServerNotInitialized, "`initialize` comes first"),
            (Stage::Serving(_), "initialize") => {
                refuse(Code::InvalidRequest, "`initialize` comes only once")
            }
            (Stage::Serving(server), "shutdown") => {
                server.show_mistakes();
                *self = Stage::ShutDown;
                Ok(Value::Null)
            }
            (Stage::Serving(server), _) => server.answer(method, params),
            (Stage::ShutDown, _) => refuse(Code::InvalidRequest, "only `exit` follows `shutdown`"),
        }
    }
}

struct Server<'a> {
    client: Client,
    documents: Documents<'a>,
    /// Whether anything has changed since mistakes were last shown.
    stale: bool,
}

impl Server<'_> {
    fn answer(&self, method: &str, params: Value) -> Answer {
        match method {
            "textDocument/completion" => {
                self.about(params, |on, at: At| on.completion(at.position))
            }
            "textDocument/hover" => self.about(params, |on, at: At| on.hover(at.position)),
            "textDocument/definition" => {
                self.about(params, |on, at: At| on.definition(at.position))
            }
            "textDocument/codeAction" => {
                self.about(params, |on, asked: CodeActionParams| on.fixes(&asked))
            }
            "textDocument/documentSymbol" => {
                self.about(params, |on, _: DocumentSymbolParams| on.outline())
            }
            // There is one layout, so the editor's own options count for nothing.
            "textDocument/formatting" => self.about(params, |on, _: Value| on.layout()),
            _ => Err((Code::MethodNotFound, format!("`{method}` is not provided"))),
        }
    }

    /// Answers a request about a scenario, open or not. About any other file there is nothing to say.
    fn about<P: DeserializeOwned, R: Serialize>(
        &self,
        params: Value,
        answer: impl FnOnce(Replies, P) -> R,
    ) -> Answer {
        let invalid = |why: serde_json::Error| (Code::InvalidParams, why.to_string());
        let uri = from_value(params["textDocument"]["uri"].clone()).map_err(invalid)?;
        let asked = from_value(params).map_err(invalid)?;
        let document = self.documents.scenario(uri);
        Ok(json!(document.as_ref().map(|document| answer(self.on(document), asked))))
    }

    fn on<'a>(&'a self, document: &'a Document) -> Replies<'a> {
        Replies::new(&self.client, &self.documents, document)
    }

    /// Something, if a file may have changed. A notification has no answer, so one that cannot be
    /// read is passed over.
    fn hear(&mut self, method: &str, params: Value) -> Option<()> {
        match method {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document: item } = from_value(params).ok()?;
                self.documents.open(Document::new(item.uri, item.version, &item.text));
            }
            "textDocument/didChange" => {
                let changed: DidChangeTextDocumentParams = from_value(params).ok()?;
                let file = changed.text_document;
                let open = self.documents.close(&file.text_document_identifier.uri)?;
                let now = changed.content_changes.into_iter().fold(open, Document::changed);
                self.documents.open(Document { version: file.version, ..now });
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = from_value(params).ok()?;
                publish(self.documents.close(&text_document.uri)?.uri, None, Vec::new());
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return None,
        }
        Some(())
    }

    /// In every open file, since any of them may use the one that changed.
    fn show_mistakes(&mut self) {
        if std::mem::take(&mut self.stale) {
            for open in self.documents.scenarios() {
                publish(open.uri.clone(), Some(open.version), self.on(open).mistakes());
            }
        }
    }
}

fn publish(uri: Uri, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) {
    let found = PublishDiagnosticsParams { uri, version, diagnostics };
    wire::send(json!({ "method": "textDocument/publishDiagnostics", "params": found }));
}
