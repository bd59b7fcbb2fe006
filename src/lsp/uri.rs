//! The addresses by which an editor knows files.

use std::path;

use lsp_types::Uri;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::app::normal_path;

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// The same on every platform, and for every way to write a file's address. What is not on a disk
/// has no path, so its address stands in for one.
pub fn path_of(uri: &Uri) -> String {
    let address = percent_decode_str(&uri.0).decode_utf8_lossy();
    let file = address.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"));
    let Some((_, rest)) = file else { return one_spelling(&address) };
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) if !has_drive(rest) => rest.split_at(rest.find('/').unwrap_or(rest.len())),
        rooted => ("", rooted.unwrap_or(rest)),
    };
    match host.to_lowercase().as_str() {
        "" | "localhost" => {
            one_spelling(path.strip_prefix('/').filter(|rest| has_drive(rest)).unwrap_or(path))
        }
        host => one_spelling(&format!("//{host}{path}")),
    }
}

/// A path that is relative, as one in a file that was never saved is, starts at the server's folder.
pub fn one_spelling(path: &str) -> String {
    let is_relative = !path.starts_with('/') && !path.contains(':');
    let whole = path::absolute(path).ok().filter(|_| is_relative);
    let mut path = whole.map_or(path.to_owned(), |whole| whole.to_string_lossy().into_owned());
    if has_drive(&path) {
        path = path.replace('\\', "/");
        path[..1].make_ascii_lowercase();
    }
    normal_path(&path)
}

pub fn of_path(path: &str) -> Uri {
    let path = if has_drive(path) { format!("/{path}") } else { path.into() };
    let path = path.strip_prefix("//").unwrap_or(&path);
    Uri(format!("file://{}", utf8_percent_encode(path, ESCAPED)))
}

fn has_drive(path: &str) -> bool {
    matches!(path.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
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
