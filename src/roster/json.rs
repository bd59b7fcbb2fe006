//! Telling the JSON formats apart, and reading the fields of a parsed document.

use serde_json::Value;

use super::{
    FORMATS, Format, Roster, army_forge, bad, battlescribe, catalogue, cut_off, old_world_builder,
    text, too_deep,
};
use crate::diagnostic::Diagnostic;

/// Where an entry that was read from XML keeps its line.
pub(super) const LINE: &str = "$line";

/// Whether text starts as JSON does, and not as a title such as `[Club night]`.
pub(super) fn begins(text: &str) -> bool {
    let inside = text.strip_prefix(['{', '[']).map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '{', '[', '}', ']']))
}

pub(super) fn read(text: &str) -> Result<Roster, Diagnostic> {
    let document: Value = serde_json::from_str(text).map_err(|error| malformed(&error))?;
    let has = |key| document.get(key).is_some();
    if let Some(roster) = document.get("roster").filter(|roster| roster.is_object()) {
        battlescribe::read(Entry(roster), Format::NewRecruit)
    } else if has("forces") && has("gameSystemId") {
        battlescribe::read(Entry(&document), Format::NewRecruit)
    } else if army_forge::wrote(&document) {
        army_forge::read(Entry(&document))
    } else if has("catalogue") || document["gameSystem"].is_object() {
        Err(catalogue())
    } else if old_world_builder::has_units(&document) {
        // The builder's own data has the same arrays, but belongs to no list.
        let is_list = has("game") || has("army") || has("name");
        if is_list { old_world_builder::read(Entry(&document)) } else { Err(catalogue()) }
    } else if [&document[0], &document["lists"][0]].into_iter().any(old_world_builder::has_units) {
        Err(bad("this is a backup of several lists")
            .help("open the one that you want in Old World Builder, and export it as JSON"))
    } else {
        Err(bad("this JSON is not from New Recruit, Old World Builder or Army Forge").help(FORMATS))
    }
}

fn malformed(error: &serde_json::Error) -> Diagnostic {
    let (line, column) = (error.line(), error.column());
    if error.is_eof() {
        cut_off(line)
    } else if error.to_string().starts_with("recursion limit") {
        too_deep(line)
    } else {
        bad(format!("line {line}: this JSON is damaged at column {column}"))
            .help("export the list again")
    }
}

/// One object of a document. Builders differ in whether they quote numbers, and leave out what
/// is empty.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a>(pub &'a Value);

impl<'a> Entry<'a> {
    pub fn get(self, key: &str) -> Entry<'a> {
        Entry(&self.0[key])
    }

    pub fn list(self, key: &str) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.0[key].as_array().into_iter().flatten().map(Entry)
    }

    /// The first of these fields that is not blank.
    pub fn text(self, keys: &[&str]) -> String {
        let mut texts = keys.iter().map(|&key| match &self.0[key] {
            Value::String(words) => text::tidy(words),
            Value::Number(number) => number.to_string(),
            _ => String::new(),
        });
        texts.find(|text| !text.is_empty()).unwrap_or_default()
    }

    /// XML's own way to write a truth is `true` or `1`.
    pub fn is(self, key: &str) -> bool {
        self.0[key] == true || ["true", "1"].contains(&self.text(&[key]).to_lowercase().as_str())
    }

    pub fn number(self, key: &str) -> Result<Option<f64>, Diagnostic> {
        if self.0[key].is_null() || self.0[key] == "" {
            return Ok(None);
        }
        let number = self.text(&[key]).parse().ok().filter(|&number| text::is_modest(number));
        number.map(Some).ok_or_else(|| self.wrong(key, "a number of a likely size"))
    }

    pub fn count(self, key: &str) -> Result<Option<u32>, Diagnostic> {
        match self.number(key)? {
            Some(count) if count < 0.0 || count.fract() != 0.0 => Err(self.wrong(key, "a count")),
            count => Ok(count.map(|count| count as u32)),
        }
    }

    fn wrong(self, key: &str, wanted: &str) -> Diagnostic {
        let line = self.0[LINE].as_u64().map(|line| format!("line {line}: ")).unwrap_or_default();
        let name = self.text(&["name_en", "name"]);
        let found: String = text::tidy(&self.0[key].to_string()).chars().take(40).collect();
        bad(format!("{line}`{name}` has {found} for its `{key}`, which is not {wanted}"))
            .help("open the list in its builder, and save it again")
    }
}
