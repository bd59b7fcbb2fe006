//! `scenario list`.

use clap::Args;
use serde_json::{Value, json};

use super::arguments::Format;
use super::console::{Console, Failed};
use crate::compile::bundle;
use crate::diagnostic::FileId;
use crate::syntax::ast::{DeclarationKind, TextPart};
use crate::syntax::parse;
use crate::text::terminal::{Ink, Tint, padded, width_of, wrapped};

/// Every file has these without `use`, so they are no choice of ruleset.
const ALWAYS_USED: [&str; 2] = ["core", "prelude"];

/// Show the bundled scenarios, rulesets and armies
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario list
  scenario list --format json")]
pub struct List {
    /// Print a list to read, or one for a program
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// What the top of a bundled file says about it.
#[derive(Default)]
struct Entry {
    file: &'static str,
    title: String,
    uses: Option<String>,
    /// The first sentence of its prose.
    summary: Option<String>,
    armies: Vec<String>,
}

impl List {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let [scenarios, mut rulesets, armies] =
            [bundle::scenarios(), bundle::rulesets(), bundle::armies()]
                .map(|files| files.into_iter().map(Entry::read).collect::<Vec<Entry>>());
        rulesets.retain(|ruleset| !ALWAYS_USED.contains(&ruleset.name()));
        // A scenario may build on another, and an army belongs to the ruleset that fields it.
        let ruleset_of = |entry: &Entry| {
            let used =
                |name: &String| scenarios.iter().find(|other| other.name() == name)?.uses.clone();
            let fielding = rulesets
                .iter()
                .find(|ruleset| ruleset.armies.iter().any(|army| army == entry.file));
            let base = std::iter::successors(entry.uses.clone(), used).last();
            base.or(fielding.map(|ruleset| ruleset.name().to_owned()))
        };
        if self.format == Format::Json {
            let records = |entries: &[Entry]| -> Value {
                entries.iter().map(|entry| entry.json(ruleset_of(entry))).collect()
            };
            return console.print_json(&json!({
                "format": 1,
                "scenarios": records(&scenarios),
                "rulesets": records(&rulesets),
                "armies": records(&armies),
            }));
        }
        let sections = [
            ("Scenarios", "scenario run NAME", &scenarios),
            ("Rulesets", "use NAME", &rulesets),
            ("Armies", "--army PLAYER=NAME.scn", &armies),
        ];
        let sections = sections
            .map(|(title, how, entries)| section(title, how, entries, &ruleset_of, console.ink));
        console.print(&sections.join("\n"))
    }
}

fn section(
    title: &str,
    how: &str,
    entries: &[Entry],
    ruleset_of: &dyn Fn(&Entry) -> Option<String>,
    ink: Ink,
) -> String {
    let rulesets: Vec<String> =
        entries.iter().map(|entry| ruleset_of(entry).unwrap_or_default()).collect();
    let names = entries.iter().map(|entry| width_of(entry.name()) + 2).max().unwrap_or(0);
    let bases = rulesets
        .iter()
        .filter(|name| !name.is_empty())
        .map(|name| width_of(name) + 2)
        .max()
        .unwrap_or(0);
    let mut text = format!("{} ({how})\n", ink.paint(Tint::Bold, title));
    for (entry, ruleset) in entries.iter().zip(&rulesets) {
        let label = format!("  {}{}", padded(entry.name(), names), padded(ruleset, bases));
        let about = entry.summary.as_ref().unwrap_or(&entry.title);
        text += &wrapped(about, 100, &label, &" ".repeat(width_of(&label)));
    }
    text
}

impl Entry {
    fn read((file, text): (&'static str, &'static str)) -> Self {
        let mut entry = Entry { file, ..Entry::default() };
        for declaration in parse(FileId::default(), text).0.declarations {
            match declaration.kind {
                DeclarationKind::Heading(_, title) => entry.title = title.text,
                DeclarationKind::UseBundled(name) => entry.uses = entry.uses.or(Some(name.key)),
                DeclarationKind::Armies(files) => {
                    entry.armies.extend(files.into_iter().map(|file| file.text))
                }
                DeclarationKind::Prose(prose) if entry.summary.is_none() => {
                    entry.summary = first_sentence(&prose.parts)
                }
                _ => {}
            }
        }
        entry
    }

    fn name(&self) -> &str {
        self.file.trim_end_matches(".scn")
    }

    fn json(&self, ruleset: Option<String>) -> Value {
        json!({ "name": self.name(), "file": self.file, "title": self.title, "ruleset": ruleset, "summary": self.summary })
    }
}

/// Nothing, if a value is inserted in it: that would take compiling the file.
fn first_sentence(prose: &[TextPart]) -> Option<String> {
    let TextPart::Words(words) = prose.first()? else { return None };
    let end = [". ", "! ", "? ", "\n"].iter().filter_map(|stop| words.find(stop)).min();
    let sentence = end.map(|end| &words[..=end]).or((prose.len() == 1).then_some(words));
    sentence.map(|sentence| sentence.trim().to_owned())
}
