//! From what was typed to the scenarios that it means.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::{Console, Failed};
use super::disk::{self, Disk};
use crate::compile::{Origin, Settings, bundle, compile, sharing};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::program::Program;
use crate::text::wording::closest;

pub type Found = Result<Origin, Diagnostic>;

/// The file at a path, or else the bundled scenario of that name. `.scn` may be left off.
pub fn scenario(typed: &str, console: &Console) -> Found {
    let named = with_extension(typed);
    let is_there = |path: &str| Path::new(path).try_exists().unwrap_or(true);
    let is_file = |path: &&str| is_there(path) && !Path::new(path).is_dir();
    if let Some(path) = [typed, named.as_str()].into_iter().find(is_file) {
        return Ok(Origin::File(path.to_owned()));
    }
    let bundled = bundle::scenarios();
    if let Some((name, _)) = bundled.iter().find(|(name, _)| name.eq_ignore_ascii_case(&named)) {
        console.note(&format!("there is no {name} here, so this is the bundled one"));
        return Ok(Origin::Bundled((*name).to_owned()));
    }
    Err(missing(typed, &named))
}

/// Each path as a scenario, or as a folder of them at any depth.
pub fn scenarios(paths: &[String], console: &Console) -> Vec<Found> {
    let mut found = Vec::new();
    for typed in paths {
        let folder = Path::new(typed);
        if !folder.is_dir() {
            found.push(scenario(typed, console));
            continue;
        }
        let before = found.len();
        search(folder, &mut found);
        if found.len() == before {
            let place = if typed == "." { "this folder".to_owned() } else { format!("`{typed}`") };
            let empty = unreadable(format!("there are no .scn files in {place}"));
            found.push(Err(empty.help("`scenario new NAME` starts one")));
        }
    }
    found
}

/// Compiles a scenario and shows what is wrong with it. Warnings do not stop it.
pub fn program(origin: &Origin, settings: &Settings, console: &Console) -> Result<Program, Failed> {
    let compiled = compile(origin, &Disk, settings);
    for diagnostic in
        compiled.diagnostics.iter().filter(|diagnostic| !is_only_for_check(diagnostic))
    {
        console.diagnose(diagnostic, &compiled.program.sources);
    }
    if compiled.has_errors() { Err(Failed) } else { Ok(shortened(compiled.program)) }
}

/// With its files under the names by which they are shared.
pub fn shortened(mut program: Program) -> Program {
    sharing::shorten(&mut program, &std::env::current_dir().unwrap_or_default().to_string_lossy());
    program
}

pub fn name_of(origin: &Origin) -> &str {
    let (Origin::File(name) | Origin::Bundled(name)) = origin;
    name
}

pub fn with_extension(typed: &str) -> String {
    if is_scn(Path::new(typed)) { typed.to_owned() } else { format!("{typed}.scn") }
}

fn is_only_for_check(diagnostic: &Diagnostic) -> bool {
    diagnostic.code.severity() == Severity::Note && diagnostic.code != Code::Imported
}

fn is_scn(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scn"))
}

fn unreadable(message: String) -> Diagnostic {
    Diagnostic::unlocated(Code::Unreadable, message)
}

fn missing(typed: &str, named: &str) -> Diagnostic {
    if Path::new(typed).is_dir() {
        return unreadable(format!("`{typed}` is a folder")).help("name one .scn file in it");
    }
    let stem_of = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let beside = entries(disk::folder_of(Path::new(named))).unwrap_or_default();
    let bundled = bundle::scenarios().into_iter().map(|(name, _)| PathBuf::from(name));
    let known: Vec<(String, PathBuf)> = (beside.into_iter().filter(|path| is_scn(path)))
        .chain(bundled)
        .map(|path| (stem_of(&path), path))
        .collect();
    let wanted = stem_of(Path::new(named));
    let stems = || known.iter().map(|(stem, _)| stem.as_str());
    let begun = || stems().find(|stem| wanted.len() > 2 && stem.starts_with(&wanted));
    let guess = closest(&wanted, stems()).or_else(begun);
    let help = match known.iter().find(|(stem, _)| Some(stem.as_str()) == guess) {
        Some((_, path)) => format!("did you mean `{}`?", shown(path)),
        None => "`scenario list` shows the bundled scenarios".to_owned(),
    };
    unreadable(format!("there is no file or bundled scenario called `{typed}`")).help(help)
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<PathBuf>>>()?;
    paths.sort();
    Ok(paths)
}

fn shown(path: &Path) -> String {
    path.strip_prefix(".").unwrap_or(path).to_string_lossy().into_owned()
}

/// Passes over what is hidden, build caches, and links to folders, which could lead in a circle.
fn search(folder: &Path, found: &mut Vec<Found>) {
    let paths = entries(folder).unwrap_or_else(|error| {
        let message = format!("cannot read `{}`: {}", folder.display(), disk::plainly(&error));
        found.push(Err(unreadable(message)));
        Vec::new()
    });
    for path in paths {
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        }
        if !path.is_dir() {
            found.extend(is_scn(&path).then(|| Ok(Origin::File(shown(&path)))));
        } else if !path.is_symlink() && !path.join("CACHEDIR.TAG").exists() {
            search(&path, found);
        }
    }
}
