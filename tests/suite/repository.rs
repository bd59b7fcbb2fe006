//! The project's own files, and the rules that hold for its source.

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

/// The modules in the order of the table in `docs/architecture.md`.
fn layers() -> Vec<String> {
    let page = read("docs/architecture.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| Module"))
        .take_while(|line| line.starts_with('|'));
    rows.filter_map(|row| Some(row.strip_prefix("| `")?.split('`').next()?.to_owned())).collect()
}

/// Each source file's module and its text, without its tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = path("src");
    let in_modules =
        files(&root, "rs").into_iter().filter(|file| file.parent().unwrap() != Path::new(&root));
    in_modules
        .filter(|file| !file.strip_prefix(&root).unwrap().to_string_lossy().contains("tests"))
        .map(|file| {
            let module = file
                .strip_prefix(&root)
                .unwrap()
                .iter()
                .next()
                .unwrap()
                .to_string_lossy()
                .into_owned();
            let text = fs::read_to_string(&file).unwrap();
            let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
            (module, file, text)
        })
        .collect()
}

#[test]
fn a_module_imports_only_those_before_it() {
    let layers = layers();
    for (module, file, text) in sources() {
        let own = layers
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} is not in the table"));
        for later in &layers[own + 1..] {
            assert!(
                !text.contains(&format!("crate::{later}::")),
                "{} imports {later}",
                file.display()
            );
        }
    }
}

#[test]
fn the_library_does_no_input_or_output() {
    for (_, file, text) in
        sources().iter().filter(|(module, ..)| module != "cli" && module != "lsp")
    {
        for banned in [
            "std::fs",
            "std::env",
            "std::net",
            "std::process",
            "std::thread",
            "println!",
            "stdout()",
        ] {
            assert!(!text.contains(banned), "{} uses {banned}", file.display());
        }
    }
}
