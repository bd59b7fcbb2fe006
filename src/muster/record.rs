//! Armies as data. People script against these names: add to them, and rename none.

#![expect(missing_docs, reason = "docs/armies.md has every field")]

use serde::Serialize;

use crate::diagnostic::Message;
use crate::text::json::Figure;

#[derive(Clone, Debug, Serialize)]
pub struct Army {
    pub format: u32,
    pub name: String,
    pub points: Figure,
    pub models: u32,
    pub units: Vec<Unit>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Unit {
    pub name: String,
    pub role: Option<String>,
    pub models: u32,
    pub points: Figure,
}

/// Several lists, each held against the same scenario.
#[derive(Clone, Debug, Serialize)]
pub struct Roll {
    pub format: u32,
    pub lists: Vec<Entry>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entry {
    pub file: String,
    /// There is none if the list cannot be read.
    pub army: Option<Army>,
    /// The players who may field it.
    pub fits: Vec<String>,
    /// Why it cannot be read or fielded, and whatever casts doubt on its points.
    pub problems: Vec<String>,
    pub diagnostics: Vec<Message>,
}
