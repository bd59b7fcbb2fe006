//! Reads what is bundled: for the build script, and for a debug build as it runs.

use std::path::Path;
use std::{fs, io};

/// Each `.scn` and `.rhai` file's path from the folder, and its text, in order of path.
pub fn read(folder: &Path) -> io::Result<Vec<(String, String)>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        if path.is_dir() {
            let within = read(&path)?.into_iter();
            files.extend(within.map(|(rest, text)| (format!("{name}/{rest}"), text)));
        } else if !name.starts_with('.') && (name.ends_with(".scn") || name.ends_with(".rhai")) {
            files.push((name, fs::read_to_string(path)?));
        }
    }
    files.sort();
    Ok(files)
}
