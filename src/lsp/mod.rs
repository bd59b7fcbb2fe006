//! The language server: the compiler, answering an editor over stdin and stdout.

mod analysis;
mod completion;
mod describe;
mod documents;
mod formatting;
mod mending;
mod mistakes;
mod navigation;
mod outline;
mod position;
mod uri;

use std::time::Duration;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{
    CodeActionParams, DidChangeTextDocumentParams, DidCloseTextDocumentParams,
    DidOpenTextDocumentParams, DocumentSymbolParams, PublishDiagnosticsParams,
    TextDocumentContentChangeEvent as Change, TextDocumentPositionParams, Uri,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::compile::Loader;
use analysis::Analysis;
use documents::{Document, Documents};

/// Files are checked once the editor has been quiet for this long, not once for every key.
const PAUSE: Duration = Duration::from_millis(30);

/// Serves one editor until it says goodbye. The error says how the conversation broke down.
pub fn serve(disk: &dyn Loader) -> Result<(), String> {
    let (connection, threads) = Connection::stdio();
    Server { connection, documents: Documents::over(disk), stale: false }.run()?;
    threads.join().map_err(|error| error.to_string())
}

struct Server<'a> {
    connection: Connection,
    documents: Documents<'a>,
    /// Whether anything has changed since mistakes were last shown.
    stale: bool,
}

impl Server<'_> {
    fn run(mut self) -> Result<(), String> {
        let (id, _) = self.connection.initialize_start().map_err(|error| error.to_string())?;
        self.connection.initialize_finish(id, greeting()).map_err(|error| error.to_string())?;
        loop {
            let inbox = &self.connection.receiver;
            let message =
                if self.stale { inbox.recv_timeout(PAUSE).ok() } else { inbox.recv().ok() };
            match message {
                Some(Message::Request(request)) => {
                    let ends = self.connection.handle_shutdown(&request);
                    if ends.map_err(|error| error.to_string())? {
                        return Ok(());
                    }
                    self.send(self.answer(request).into());
                }
                Some(Message::Notification(news)) => self.hear(&news),
                Some(Message::Response(_)) => {}
                None if self.stale => self.show_mistakes(),
                None => return Err("the editor left without shutting the server down".to_owned()),
            }
        }
    }

    fn send(&self, message: Message) {
        // If the editor is gone, the next wait for it says so.
        let _ = self.connection.sender.send(message);
    }

    fn answer(&self, request: Request) -> Response {
        let documents = &self.documents;
        let analysis = |document: &Document| Analysis::of(document, documents);
        match request.method.as_str() {
            "textDocument/completion" => {
                self.about(request, |document, at: TextDocumentPositionParams| {
                    completion::at(document, documents, at.position)
                })
            }
            "textDocument/hover" => {
                self.about(request, |document, at: TextDocumentPositionParams| {
                    navigation::hover(&analysis(document), at.position)
                })
            }
            "textDocument/definition" => {
                self.about(request, |document, at: TextDocumentPositionParams| {
                    navigation::definition(&analysis(document), documents, at.position)
                })
            }
            "textDocument/codeAction" => {
                self.about(request, |document, asked: CodeActionParams| {
                    mistakes::fixes(&analysis(document), documents, &document.uri, asked.range)
                })
            }
            "textDocument/documentSymbol" => {
                self.about(request, |document, _: DocumentSymbolParams| outline::of(&document.text))
            }
            // There is one layout, so the editor's own options count for nothing.
            "textDocument/formatting" => {
                self.about(request, |document, _: Value| formatting::edits(document))
            }
            method => {
                let message = format!("`{method}` is not provided");
                Response::new_err(request.id, ErrorCode::MethodNotFound as i32, message)
            }
        }
    }

    /// Answers a request about an open scenario. About any other file there is nothing to say.
    fn about<P: DeserializeOwned, R: Serialize>(
        &self,
        request: Request,
        answer: impl FnOnce(&Document, P) -> R,
    ) -> Response {
        let uri = request.params["textDocument"]["uri"].as_str();
        let document = self.documents.scenarios().find(|each| Some(each.uri.as_ref()) == uri);
        match serde_json::from_value(request.params) {
            Ok(asked) => Response::new_ok(request.id, document.map(|open| answer(open, asked))),
            Err(why) => {
                Response::new_err(request.id, ErrorCode::InvalidParams as i32, why.to_string())
            }
        }
    }

    /// A notification has no answer, so one that cannot be read is passed over.
    fn hear(&mut self, news: &Notification) {
        match news.method.as_str() {
            "textDocument/didOpen" => {
                let Some(DidOpenTextDocumentParams { text_document: item }) = read(news) else {
                    return;
                };
                self.documents.open(Document::new(item.uri, item.version, &item.text));
            }
            "textDocument/didChange" => {
                let Some(mut changed) = read::<DidChangeTextDocumentParams>(news) else { return };
                let Some(Change::TextDocumentContentChangeWholeDocument(whole)) =
                    changed.content_changes.pop()
                else {
                    return;
                };
                let (version, file) = (changed.text_document.version, changed.text_document);
                let uri = file.text_document_identifier.uri;
                self.documents.open(Document::new(uri, version, &whole.text));
            }
            "textDocument/didClose" => {
                let Some(DidCloseTextDocumentParams { text_document }) = read(news) else { return };
                self.documents.close(&text_document.uri);
                self.publish(text_document.uri, None, Vec::new());
            }
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return,
        }
        self.stale = true;
    }

    /// In every open file, since any of them may use the one that changed.
    fn show_mistakes(&mut self) {
        self.stale = false;
        for document in self.documents.scenarios() {
            let found = mistakes::of(&Analysis::of(document, &self.documents), &self.documents);
            self.publish(document.uri.clone(), Some(document.version), found);
        }
    }

    fn publish(&self, uri: Uri, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) {
        let found = PublishDiagnosticsParams { uri, version, diagnostics };
        self.send(Notification::new("textDocument/publishDiagnostics".to_owned(), found).into());
    }
}

fn read<P: DeserializeOwned>(news: &Notification) -> Option<P> {
    P::deserialize(&news.params).ok()
}

fn greeting() -> Value {
    const WHOLE_TEXT: u8 = 1;
    json!({
        "serverInfo": { "name": "scenario", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
            "completionProvider": { "triggerCharacters": ["."] },
            "hoverProvider": true,
            "definitionProvider": true,
            "documentSymbolProvider": true,
            "documentFormattingProvider": true,
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
        },
    })
}
