//! The scenarios, rulesets and armies that ship inside the program.

use include_dir::{Dir, include_dir};

static BUNDLE: Dir<'static> = include_dir!("$OUT_DIR/scenarios");

pub(super) const CORE: &str = "rules/core.scn";
pub(super) const PRELUDE: &str = "rules/prelude.scn";

/// The text of a bundled file, by its path under `scenarios/`.
pub fn file(path: &str) -> Option<&'static str> {
    BUNDLE.get_file(path)?.contents_utf8()
}

/// Each scenario's file name and text, in order of name.
pub fn scenarios() -> Vec<(&'static str, &'static str)> {
    listed(Some(&BUNDLE))
}

/// The rulesets that a file can `use`. The core and the prelude need no `use`.
pub fn rulesets() -> Vec<(&'static str, &'static str)> {
    let mut rulesets = listed(BUNDLE.get_dir("rules"));
    rulesets.retain(|(name, _)| ![CORE, PRELUDE].contains(&format!("rules/{name}").as_str()));
    rulesets
}

pub fn armies() -> Vec<(&'static str, &'static str)> {
    listed(BUNDLE.get_dir("armies"))
}

fn listed(folder: Option<&'static Dir<'static>>) -> Vec<(&'static str, &'static str)> {
    let files = folder.into_iter().flat_map(Dir::files);
    let mut files: Vec<(&str, &str)> = files
        .filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
        .filter(|(name, _)| name.ends_with(".scn"))
        .collect();
    files.sort_unstable();
    files
}
