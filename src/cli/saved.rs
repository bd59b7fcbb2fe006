//! Saved games on disk.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use super::console::{Console, Failed};
use super::disk;
use super::output::{self, Output};
use crate::diagnostic::Diagnostic;
use crate::program::Program;
use crate::save;
use crate::save::{Entry, Flaw, Header, Outdated, Save, Seal};

/// Many times the largest game that the stated limits allow a person to play.
const LARGEST_SAVE: u64 = 256 << 20;

/// A save that is open for more answers. No other process can open it so meanwhile.
pub struct Journal {
    pub path: String,
    file: File,
    seal: Seal,
    length: u64,
}

pub fn read(path: &str, console: &Console) -> Result<Save, Failed> {
    let bytes = fs::metadata(path).and_then(|about| {
        // Opening a pipe or a device can wait for ever.
        if !about.is_file() || about.len() > LARGEST_SAVE {
            return Err(io::Error::other("it is not a saved game"));
        }
        fs::read(path)
    });
    let bytes = bytes.map_err(|error| match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => disk::plainly(&error),
    });
    let save = bytes.and_then(|bytes| Save::read(&bytes));
    save.map_err(|why| console.error(&format!("cannot open `{path}`: {why}")))
}

/// The program that a save was played with, and the errors that keep it from being played.
pub fn program(header: &Header) -> (Program, Vec<Diagnostic>) {
    let compiled = header.compile();
    (compiled.program, compiled.diagnostics.into_iter().filter(Diagnostic::is_error).collect())
}

pub fn refuse(program: &Program, mistakes: &[Diagnostic], path: &str, console: &Console) -> Failed {
    mistakes.iter().for_each(|mistake| console.diagnose(mistake, &program.sources));
    console.error(&format!("the scenario inside `{path}` has mistakes"))
}

pub fn explain(outdated: &Outdated, path: &str, console: &Console) {
    outdated.mistakes.iter().for_each(|it| console.diagnose(it, &outdated.program.sources));
    console.note(&outdated.explanation(path));
}

/// Whoever passes a save on should know what it holds from outside the scenario's folder.
pub fn note_copies(program: &Program, console: &Console) {
    let copies = program.sources.iter().filter(|source| source.elsewhere);
    let copies: BTreeMap<_, _> = copies.map(|source| (&source.name, &source.path)).collect();
    for (name, path) in copies {
        console.note(&format!(
            "the save holds a copy of `{path}`, as `{name}` and without its comments"
        ));
    }
}

/// What is wrong with a save, and what has been done about it.
pub fn flaw(flaw: &Flaw, path: &str) -> String {
    match flaw {
        Flaw::Torn { line } => format!(
            "line {line} of `{path}` was cut short while it was being written, and is dropped"
        ),
        Flaw::Damaged { line, why } => format!("line {line} of `{path}` is damaged: {why}"),
    }
}

fn cannot_write(path: &str, error: &io::Error, console: &Console) -> Failed {
    console.error(&output::refusal(Path::new(path), &disk::plainly(error)))
}

impl Journal {
    /// With no path, it takes the first free name of `STEM.save`, `STEM-2.save` and so on.
    pub fn create(
        path: Option<&str>,
        stem: &str,
        header: &Header,
        entries: &[Entry],
        console: &Console,
    ) -> Result<Journal, Failed> {
        let (text, seal) = save::written(header, entries);
        let mut count = 1;
        loop {
            let number = if count == 1 { String::new() } else { format!("-{count}") };
            let name = path.map_or(format!("{stem}{number}.save"), str::to_owned);
            match Output::fresh(Path::new(&name)).and_then(|output| output.write(text.as_bytes())) {
                Ok(()) => {
                    let file = Self::claim(&name, console)?;
                    return Ok(Journal { path: name, file, seal, length: text.len() as u64 });
                }
                Err(_) if path.is_none() && fs::symlink_metadata(&name).is_ok() => count += 1,
                Err(why) => return Err(console.error(&why)),
            }
        }
    }

    fn claim(path: &str, console: &Console) -> Result<File, Failed> {
        let file = output::writable(Path::new(path));
        let file = file.map_err(|error| cannot_write(path, &error, console))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(console.error(&format!("`{path}` is being played in another window")))
            }
            // Some file systems have no locks.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
        }
    }

    /// Goes on with a save that is sound, or that has only a torn last line to drop.
    pub fn reopen(path: &str, save: &Save, console: &Console) -> Result<Journal, Failed> {
        let (mut file, mut bytes) = (Self::claim(path, console)?, Vec::new());
        file.read_to_end(&mut bytes).map_err(|error| cannot_write(path, &error, console))?;
        if !Save::read(&bytes).is_ok_and(|now| now.sound == save.sound) {
            return Err(
                console.error(&format!("`{path}` changed while it was being opened: try again"))
            );
        }
        let mut journal =
            Journal { path: path.to_owned(), file, seal: save.seal, length: save.sound as u64 };
        let ending = if bytes[..save.sound].ends_with(b"\n") { "" } else { "\n" };
        let mended = journal.cut_back().and_then(|()| journal.write(ending));
        mended.map_err(|error| cannot_write(path, &error, console)).map(|()| journal)
    }

    /// The lines are on the disk when this returns. If they cannot be, the file is as it was.
    pub fn append(&mut self, entries: &[Entry]) -> io::Result<()> {
        let mut seal = self.seal;
        self.write(&entries.iter().map(|entry| seal.close(entry)).collect::<String>())?;
        self.seal = seal;
        Ok(())
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        if let Err(error) =
            self.file.write_all(text.as_bytes()).and_then(|()| output::sync(&self.file))
        {
            // If this fails too, what is left is a torn last line, which is dropped on opening.
            let _ = self.cut_back();
            return Err(error);
        }
        self.length += text.len() as u64;
        Ok(())
    }

    /// A file that is open only to append cannot be shortened on every system.
    fn cut_back(&self) -> io::Result<()> {
        if self.file.metadata()?.len() == self.length {
            return Ok(());
        }
        File::options().write(true).open(&self.path)?.set_len(self.length)
    }
}
