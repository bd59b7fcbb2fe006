//! What an editor has said that it understands, and what it is offered in return.

use lsp_types::{CompletionItemKind, SymbolKind};
use serde_json::{Value, json};

use crate::editor::{Icon, Part};

/// Its capabilities for text documents. Whatever is absent, or of an unknown shape, it cannot do.
pub struct Client(Value);

impl Client {
    pub fn new(capabilities: &Value) -> Self {
        Self(capabilities["textDocument"].clone())
    }

    pub fn greeting(&self) -> Value {
        const WHOLE_TEXT: u8 = 1;
        let fixes = self.takes_fixes().then(|| json!({ "codeActionKinds": ["quickfix"] }));
        json!({
            "serverInfo": { "name": "scenario", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                // The one encoding that every editor must have.
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": WHOLE_TEXT, "save": true },
                "completionProvider": { "triggerCharacters": ["."] },
                "hoverProvider": true,
                "definitionProvider": true,
                "documentSymbolProvider": true,
                "documentFormattingProvider": true,
                "codeActionProvider": fixes.unwrap_or(json!(false)),
            },
        })
    }

    pub fn has(&self, flag: &str) -> bool {
        self.0.pointer(flag) == Some(&Value::Bool(true))
    }

    pub fn takes_fixes(&self) -> bool {
        self.0["codeAction"]["codeActionLiteralSupport"].is_object()
    }

    pub fn prefers_markdown(&self, formats: &str) -> bool {
        let known = self.list(formats).find(|&each| each == "markdown" || each == "plaintext");
        known.is_some_and(|first| first == "markdown")
    }

    pub fn icon(&self, icon: Icon) -> CompletionItemKind {
        use CompletionItemKind as Kind;
        let newer = |kind| self.lists("/completion/completionItemKind/valueSet", json!(kind));
        match icon {
            Icon::Word if newer(Kind::EnumMember) => Kind::EnumMember,
            Icon::Player if newer(Kind::Constant) => Kind::Constant,
            Icon::Word | Icon::Player | Icon::Value => Kind::Value,
            Icon::Keyword => Kind::Keyword,
            Icon::File => Kind::Module,
            Icon::Variable => Kind::Variable,
            Icon::Field => Kind::Field,
            Icon::Routine => Kind::Function,
            Icon::Piece => Kind::Class,
        }
    }

    pub fn symbol(&self, part: Part) -> SymbolKind {
        use SymbolKind as Kind;
        let newer = |kind| self.lists("/documentSymbol/symbolKind/valueSet", json!(kind));
        match part {
            Part::Rule if newer(Kind::Event) => Kind::Event,
            Part::Rule | Part::Section => Kind::Namespace,
            Part::Heading => Kind::File,
            Part::Option => Kind::Constant,
            Part::Variable => Kind::Variable,
            Part::Routine => Kind::Function,
            Part::Table => Kind::Array,
            Part::Piece => Kind::Class,
            Part::Step => Kind::Method,
            Part::Test => Kind::Boolean,
        }
    }

    /// Kinds that came after the protocol's first version are only for an editor that lists them.
    fn lists(&self, kinds: &str, kind: Value) -> bool {
        self.list(kinds).any(|each| *each == kind)
    }

    fn list(&self, path: &str) -> impl Iterator<Item = &Value> {
        self.0.pointer(path).and_then(Value::as_array).into_iter().flatten()
    }
}
