//! Reading files.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::sync::LazyLock;

use crate::app::{Loader, MAX_FILE_BYTES, MAX_LIST_BYTES, PASTED};

/// A file's bytes, if there is such a file, or why they cannot be had.
type Contents = Result<Option<Vec<u8>>, String>;

pub struct Disk;

impl Loader for Disk {
    fn load(&self, path: &str) -> Contents {
        read(path, MAX_FILE_BYTES as u64)
    }

    fn load_army(&self, path: &str) -> Contents {
        // Several rulesets or players may each have a try at it.
        static INPUT: LazyLock<Contents> =
            LazyLock::new(|| all_of(io::stdin(), MAX_LIST_BYTES as u64));
        if path == PASTED { INPUT.clone() } else { read(path, MAX_LIST_BYTES as u64) }
    }

    fn folder(&self) -> String {
        std::env::current_dir().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn read(path: &str, largest: u64) -> Contents {
    // Looked at before it is opened, because opening a pipe or a device can wait for ever.
    let metadata = match fs::metadata(path) {
        Ok(metadata) => metadata,
        Err(error) if is_missing(&error) => return Ok(None),
        Err(error) => return Err(plainly(&error)),
    };
    if metadata.is_dir() {
        return Err("it is a folder".to_owned());
    }
    if !metadata.is_file() {
        return Err("it is not an ordinary file".to_owned());
    }
    all_of(File::open(path).map_err(|error| plainly(&error))?, largest)
}

fn all_of(source: impl Read, largest: u64) -> Contents {
    let mut bytes = Vec::new();
    match source.take(largest + 1).read_to_end(&mut bytes).map_err(|error| plainly(&error))? {
        read if read as u64 <= largest => Ok(Some(bytes)),
        _ => Err(format!("it is larger than the limit of {} MB", largest / 1_000_000)),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// An error without the system's number for it.
pub fn plainly(error: &io::Error) -> String {
    match error.kind() {
        _ if is_missing(error) => "there is no such folder".to_owned(),
        ErrorKind::PermissionDenied => "permission is denied".to_owned(),
        ErrorKind::StorageFull => "the disk is full".to_owned(),
        _ => error.to_string().split(" (os error").next().unwrap_or_default().to_lowercase(),
    }
}
