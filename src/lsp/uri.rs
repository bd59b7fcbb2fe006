//! The addresses by which an editor knows files, bundled ones included.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// A file that has never been saved has no path, so its address stands in for one.
pub fn path_of(uri: &Uri) -> String {
    let Some(rest) = uri.0.strip_prefix("file://") else { return uri.0.clone() };
    let path = percent_decode_str(rest).decode_utf8_lossy();
    match path.strip_prefix('/') {
        Some(rest) if has_drive(rest) => rest.to_owned(),
        Some(_) => path.into_owned(),
        None => format!("//{path}"),
    }
}

pub fn of_path(path: &str) -> Uri {
    let path = if has_drive(path) { format!("/{}", path.replace('\\', "/")) } else { path.into() };
    let path = path.strip_prefix("//").unwrap_or(&path);
    Uri(format!("file://{}", utf8_percent_encode(path, ESCAPED)))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

/// Any editor can open a file, so a bundled one is shown as a read-only copy in the user's cache.
pub fn of_bundled(name: &str, text: &str) -> Option<Uri> {
    let copy = cache()?.join("scenario").join(env!("CARGO_PKG_VERSION")).join(name);
    if !fs::read(&copy).is_ok_and(|bytes| bytes == text.as_bytes()) {
        write_read_only(&copy, text).ok()?;
    }
    Some(of_path(copy.to_str()?))
}

fn cache() -> Option<PathBuf> {
    let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    named("XDG_CACHE_HOME")
        .or_else(|| named("LOCALAPPDATA"))
        .or_else(|| Some(env::home_dir()?.join(usual)))
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    let file = draft.persist(path)?;
    let mut permissions = file.metadata()?.permissions();
    permissions.set_readonly(true);
    file.set_permissions(permissions)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_and_addresses_agree() {
        for (path, uri) in [
            ("/club night/café #2.scn", "file:///club%20night/caf%C3%A9%20%232.scn"),
            ("c:/games/a.scn", "file:///c:/games/a.scn"),
            ("//club/games/a.scn", "file://club/games/a.scn"),
        ] {
            assert_eq!(of_path(path).0, uri);
            assert_eq!(path_of(&uri.into()), path);
        }
        assert_eq!(path_of(&"file:///c%3A/a.scn".into()), "c:/a.scn");
    }
}
