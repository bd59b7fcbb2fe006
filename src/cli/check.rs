//! `scenario check`.

use std::collections::BTreeSet;
use std::sync::Arc;

use clap::Args;
use serde_json::json;

use super::arguments::{Format, Variation};
use super::console::{Console, Failed};
use super::disk::Disk;
use super::find;
use crate::bots::try_out;
use crate::compile::{Origin, Settings, compile};
use crate::diagnostic::{Diagnostic, Severity, Sources};
use crate::engine::Engine;
use crate::text::wording::{counted, joined};

/// Find mistakes without playing
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario check ambush.scn
  scenario check ambush.scn --army red=my_army.scn
  scenario check club_pack --deny-warnings --format json")]
pub struct Check {
    /// .scn files, folders of them, or names of bundled scenarios
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<String>,

    #[command(flatten)]
    variation: Variation,

    /// Fail on a warning, as on an error
    #[arg(long)]
    deny_warnings: bool,

    /// Print messages to read, or a list for a program
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

impl Check {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let (mut files, mut severities, mut records) = (0, Vec::new(), Vec::new());
        // A mistake in a file that several others use is still one mistake.
        let mut seen = BTreeSet::new();
        for found in find::scenarios(&self.paths, console) {
            let (diagnostics, sources) = match found {
                Ok(origin) => {
                    files += 1;
                    examine(&origin, &self.variation.settings())
                }
                Err(missing) => (vec![missing], Sources::default()),
            };
            for diagnostic in diagnostics {
                let record = diagnostic.json(&sources);
                if seen.insert(record.to_string()) {
                    severities.push(diagnostic.code.severity());
                    match self.format {
                        Format::Text => console.diagnose(&diagnostic, &sources),
                        Format::Json => records.push(record),
                    }
                }
            }
        }
        match self.format {
            Format::Text => console.print(&summary(files, &severities))?,
            Format::Json => console
                .print_json(&json!({ "format": 1, "files": files, "diagnostics": records }))?,
        }
        let denied = self.deny_warnings && severities.contains(&Severity::Warning);
        if denied || severities.contains(&Severity::Error) { Err(Failed) } else { Ok(()) }
    }
}

/// Compiles a file and, if it is fit to play, tries its set-up.
fn examine(origin: &Origin, settings: &Settings) -> (Vec<Diagnostic>, Sources) {
    let compiled = compile(origin, &Disk, settings);
    let (playable, sources) = (!compiled.has_errors(), compiled.program.sources.clone());
    let mut diagnostics = compiled.diagnostics;
    if playable {
        diagnostics.extend(try_out(&Engine::new(Arc::new(compiled.program))));
    }
    (diagnostics, sources)
}

fn summary(files: usize, found: &[Severity]) -> String {
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = found.iter().filter(|&&other| other == severity).count();
        (count > 0).then(|| counted(count, severity.name()))
    });
    let counts = joined(counts.into_iter().flatten(), "and");
    let counts = if found.is_empty() { "no mistakes found" } else { &counts };
    format!("Checked {}: {counts}.\n", counted(files, "file"))
}
