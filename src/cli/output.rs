//! The one way in which a file is written: whole or not at all, and never at the cost of another.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use super::disk::{folder_of, plainly};
use crate::app::{MAX_FILE_BYTES, Sort};

/// As many links in a row as any system follows.
const MOST_LINKS: usize = 40;

/// A file that may be written. Have it before the long work, so that a refusal comes at once.
///
/// Every error is a whole message.
pub struct Output {
    pub name: PathBuf,
    /// Where the name leads, through any links.
    target: PathBuf,
    /// What it may take the place of.
    replaces: Option<Sort>,
}

impl Output {
    /// One that takes the place of no file.
    pub fn fresh(name: &Path) -> Result<Output, String> {
        Self::checked(name, None)
    }

    /// One that takes the place of a file of its own sort, unless that is one of the `inputs`.
    pub fn of(sort: Sort, name: &Path, inputs: &[&str]) -> Result<Output, String> {
        let mut inputs = inputs.iter().filter_map(|path| fs::canonicalize(path).ok());
        if fs::canonicalize(name).is_ok_and(|name| inputs.any(|input| input == name)) {
            return Err(refusal(name, "this command reads it. Pick another name"));
        }
        Self::checked(name, Some(sort))
    }

    /// Refuses to be the same file as another that the command writes.
    pub fn apart_from(self, other: Option<&Output>) -> Result<Output, String> {
        if other.is_some_and(|other| other.target == self.target) {
            let why = "this command writes something else there. Give each file its own name";
            return Err(refusal(&self.name, why));
        }
        Ok(self)
    }

    pub fn write(&self, contents: &[u8]) -> Result<(), String> {
        // The work may have been long, and something else may be there by now.
        self.check()?;
        write_whole(&self.target, contents, self.replaces.is_some()).map_err(|why| self.failed(why))
    }

    pub fn remove(&self) -> Result<(), String> {
        fs::remove_file(&self.target).map_err(|why| self.failed(why))
    }

    fn checked(name: &Path, replaces: Option<Sort>) -> Result<Output, String> {
        let target = followed(name).map_err(|error| refusal(name, &plainly(&error)))?;
        let output = Output { name: name.to_owned(), target, replaces };
        output.check()?;
        draft(&output.target).map_err(|why| output.failed(why))?;
        Ok(output)
    }

    fn check(&self) -> Result<(), String> {
        let about = match fs::metadata(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            about => about.map_err(|why| self.failed(why))?,
        };
        let Some(sort) = self.replaces else {
            return Err(format!("`{}` is already there: pick another name", self.name.display()));
        };
        // Opening a pipe or a device can wait for ever.
        if !about.is_file() {
            let why = if about.is_dir() { "it is a folder" } else { "it is not an ordinary file" };
            return Err(refusal(&self.name, why));
        }
        let mut start = Vec::new();
        writable(&self.target)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64).read_to_end(&mut start))
            .map_err(|why| self.failed(why))?;
        sort.clash(&self.target, &start).map_or(Ok(()), |other| {
            Err(refusal(
                &self.name,
                &format!("it is {other}, which would be lost. Pick another name"),
            ))
        })
    }

    fn failed(&self, error: io::Error) -> String {
        refusal(&self.name, &plainly(&error))
    }
}

pub fn refusal(name: &Path, why: &str) -> String {
    format!("cannot write `{}`: {why}", name.display())
}

/// The whole path of the file that a name leads to, which need not be there yet.
fn followed(name: &Path) -> io::Result<PathBuf> {
    let mut path = name.to_owned();
    for _ in 0..MOST_LINKS {
        let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let file = path.file_name().filter(|_| !is_folder);
        let file = file.ok_or_else(|| io::Error::other("that is a folder's name"))?;
        let folder = fs::canonicalize(folder_of(&path))?;
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(folder.join(file)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Opens a file to read and to add to. An administrator is held to a read-only mark too.
pub fn writable(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    File::options().read(true).append(true).open(path)
}

/// Puts a whole file at `target`, with the owner and permissions of any that it replaces.
/// It asks nothing about that file: for one of the user's, go through [`Output`].
pub fn write_whole(target: &Path, contents: &[u8], replace: bool) -> io::Result<()> {
    let mut draft = draft(target)?;
    if let Ok(old) = fs::metadata(target) {
        // Only an administrator can give a file away.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&draft, None, Some(old.gid()));
            let _ = fchown(&draft, Some(old.uid()), None);
        }
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    draft.as_file_mut().write_all(contents)?;
    sync(draft.as_file())?;
    // Some shared folders have neither links nor a rename that refuses to replace.
    if !replace {
        File::create_new(target)?;
    }
    draft.persist(target)?;
    // Not every system can sync a folder, and the file itself is synced already.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn draft(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    // A temporary file would otherwise be private to its owner, whatever the umask.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".scenario").make_in(folder_of(target), create)
}

/// Waits until a file is on the disk. Some shared folders offer no such thing, which is no failure.
pub fn sync(file: &File) -> io::Result<()> {
    /// Apple's `ENOTSUP` is not `EOPNOTSUPP`, and has no kind of its own.
    const APPLE_UNSUPPORTED: i32 = 45;
    file.sync_all().or_else(|error| {
        let is_apples =
            cfg!(target_vendor = "apple") && error.raw_os_error() == Some(APPLE_UNSUPPORTED);
        let is_unsupported =
            matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput);
        if is_unsupported || is_apples { Ok(()) } else { Err(error) }
    })
}
