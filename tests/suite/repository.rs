//! The project's own files.

use std::fs;
use std::path::{Path, PathBuf};

pub fn path(relative: &str) -> String {
    format!("{}/{relative}", env!("CARGO_MANIFEST_DIR"))
}

pub fn read(relative: &str) -> String {
    fs::read_to_string(path(relative)).unwrap()
}

/// How many seeds a run over many should play: `usual`, unless `SCENARIO_SEEDS` says.
pub fn seeds(usual: u64) -> u64 {
    std::env::var("SCENARIO_SEEDS").map_or(usual, |seeds| seeds.parse().unwrap())
}

/// Every file with this ending under a folder, in order.
pub fn files(folder: impl AsRef<Path>, ending: &str) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path, ending));
        } else if path.extension().is_some_and(|found| found == ending) {
            found.push(path);
        }
    }
    found.sort();
    found
}
