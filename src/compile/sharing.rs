//! A program's files as others may see them: by names that tell of no folder above the scenario's.

use std::collections::{BTreeMap, BTreeSet};

use super::imported_name;
use super::load::{joined, normal_path};
use crate::diagnostic::{Source, Sources};
use crate::program::Program;
use crate::syntax;

/// Whether a source is a user's file, and not a bundled one or a value from the command line.
pub fn is_file(source: &Source) -> bool {
    !source.bundled && !source.path.starts_with("--set ")
}

/// The path of each file that was read.
pub fn paths(sources: &Sources) -> impl Iterator<Item = &str> {
    sources.iter().filter(|source| is_file(source)).map(|source| without_import(&source.path))
}

/// Names each file by its path from the scenario's folder or, if it lies elsewhere, by its bare
/// name. `here` is the folder that paths start from, or is empty if that is not known.
pub fn shorten(program: &mut Program, here: &str) {
    let root = program.sources.get(program.root).clone();
    let here = if here.is_empty() || root.bundled { String::new() } else { format!("{here}/") };
    let folder = joined(&here, &root.path);
    let folder = if root.bundled { "" } else { folder.strip_suffix(bare(&folder)).unwrap_or("") };
    let within = |path: &str| {
        let whole = joined(&here, path);
        whole.strip_prefix(folder).filter(|rest| !leads_out(rest)).map(str::to_owned)
    };
    let files = program.sources.iter().filter(|source| is_file(source));
    let mut files: Vec<String> = files.map(|source| key(&source.path)).collect();
    files.sort_by_key(|path| (*path != key(&root.path), within(path).is_none()));
    // A file from elsewhere must not be found in place of a bundled one.
    let bundled = program.sources.iter().filter(|source| source.bundled);
    let bundled: BTreeSet<String> = bundled
        .flat_map(|source| [bare(&source.path), bare(&source.path).trim_end_matches(".scn")])
        .map(str::to_owned)
        .collect();
    let (mut names, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for path in files {
        let inside = within(&path);
        names.entry(path).or_insert_with_key(|path| {
            let wanted = inside.as_deref().unwrap_or(bare(path));
            let is_free = |name: &String| {
                (inside.is_some() || !bundled.contains(name)) && taken.insert(name.clone())
            };
            let name = (1..).map(|count| numbered(wanted, count)).find(is_free);
            (name.unwrap_or_default(), inside.is_none())
        });
    }
    for source in program.sources.iter_mut().filter(|source| is_file(source)) {
        (source.name, source.elsewhere) = names[&key(&source.path)].clone();
    }
}

/// The source that a path from the command line became.
pub fn source_of<'a>(sources: &'a Sources, typed: &str) -> Option<&'a Source> {
    let wanted = [key(typed), key(&imported_name(typed))];
    sources.iter().find(|source| is_file(source) && wanted.contains(&key(&source.path)))
}

/// What to type for that path in the scenario's folder.
pub fn as_typed(sources: &Sources, typed: &str) -> String {
    let name = source_of(sources, typed).map_or(bare(typed), |source| without_import(&source.name));
    (if typed.strip_prefix("./") == Some(name) { typed } else { name }).to_owned()
}

/// A file's text, naming other files by their short names. One from elsewhere loses its comments.
pub fn text(sources: &Sources, file: &Source) -> String {
    if file.path.to_lowercase().ends_with(".rhai") {
        return match file.elsewhere {
            true => syntax::rhai_without_comments(&file.text),
            false => file.text.clone(),
        };
    }
    syntax::rewritten(&file.text, file.elsewhere, |written| {
        let leads_to = joined(&file.name, written);
        match source_of(sources, &joined(&file.path, written)) {
            Some(used) if used.name == leads_to => None,
            Some(used) => Some("../".repeat(file.name.matches('/').count()) + used.name.as_str()),
            None => leads_out(&leads_to).then(|| bare(written).to_owned()),
        }
    })
}

pub fn bare(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn key(path: &str) -> String {
    normal_path(&path.replace('\\', "/"))
}

fn leads_out(path: &str) -> bool {
    path.starts_with("../") || path.starts_with('/') || path.get(1..3) == Some(":/")
}

fn without_import(name: &str) -> &str {
    name.strip_suffix(&imported_name("")).unwrap_or(name)
}

/// `plan.scn`, `plan-2.scn` and so on.
fn numbered(name: &str, count: usize) -> String {
    let file = without_import(name);
    let stem = file.len() - bare(file).rfind('.').map_or(0, |dot| bare(file).len() - dot);
    if count == 1 { name.to_owned() } else { format!("{}-{count}{}", &name[..stem], &name[stem..]) }
}
