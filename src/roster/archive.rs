//! Taking the one list out of a zip archive.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{FORMATS, MAX_BYTES, bad, catalogue, over_limit, text};
use crate::diagnostic::Diagnostic;

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn unpack(bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unopenable)?;
    let name = the_list(archive.file_names().collect())?.to_owned();
    let file = archive.by_name(&name).map_err(unopenable)?;
    // The size that an archive states may be untrue, so the limit is on what comes out.
    let mut unpacked = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut unpacked).map_err(|_| damaged())?;
    if unpacked.len() > MAX_BYTES {
        let megabytes = MAX_BYTES / 1_000_000;
        return Err(over_limit(format!("this archive unpacks to over {megabytes} MB")));
    }
    if is_zip(&unpacked) {
        return Err(bad("this archive holds another archive")
            .help("unpack it, and give the file that is inside"));
    }
    Ok(unpacked)
}

/// The only file, or else the only `.ros`.
fn the_list(mut names: Vec<&str>) -> Result<&str, Diagnostic> {
    if names.iter().any(|&name| name == "[Content_Types].xml" || name == "mimetype") {
        return Err(text::workbook());
    }
    names.retain(|name| !name.ends_with('/') && !name.starts_with("__MACOSX/"));
    let ending = |ending: &str| -> Vec<&str> {
        names.iter().copied().filter(|name| name.to_lowercase().ends_with(ending)).collect()
    };
    match (&names[..], &ending(".ros")[..]) {
        ([only], _) | (_, [only]) => Ok(only),
        ([], _) => Err(bad("this archive is empty").help(FORMATS)),
        (_, []) if !ending(".cat").is_empty() => Err(catalogue()),
        _ => Err(bad(format!("this archive holds {} files", names.len()))
            .help("unpack it, and give the one list that you want")),
    }
}

fn unopenable(error: ZipError) -> Diagnostic {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            bad("this archive has a password, or is packed in an unusual way")
                .help("unpack it, and give the file that is inside")
        }
        _ => damaged(),
    }
}

fn damaged() -> Diagnostic {
    bad("this archive is cut off or damaged").help("save or download the list again")
}
