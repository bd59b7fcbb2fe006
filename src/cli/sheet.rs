//! `scenario sheet`.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::arguments::Variation;
use super::console::{Console, Failed};
use super::find;
use super::output::Output;
use super::sort::Sort;
use crate::engine::Engine;
use crate::english::Wording;
use crate::sheet;
use crate::sheet::{Paper, Units};
use crate::simulation;

/// Make the mission sheet, with its deployment map
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario sheet camp_followers.scn -o camp_followers.pdf
  scenario sheet camp_followers.scn -o sheet.html --set gap=10in --units cm
  scenario sheet king_of_the_hill.scn -o map.svg --board 60x44
  scenario sheet missing_orders.scn")]
pub struct Sheet {
    /// A .scn file, or the name of a bundled scenario
    file: String,

    /// Write a .pdf, .html or .md file, or the map alone as .svg [default: Markdown, printed]
    #[arg(short, long, value_name = "OUT", value_parser = output)]
    output: Option<Target>,

    /// The units for every length, those in prose too
    #[arg(long, value_enum, default_value = "in", ignore_case = true)]
    units: UnitsName,

    /// The size of the page
    #[arg(long, value_enum, default_value = "a4", ignore_case = true)]
    paper: PaperName,

    #[command(flatten)]
    variation: Variation,
}

#[derive(Clone, Copy, ValueEnum)]
enum UnitsName {
    In,
    Cm,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    sort: Sort,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    #[cfg(feature = "pdf")]
    Pdf,
    Html,
    Markdown,
    Svg,
}

impl Sheet {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        let origin = find::scenario(&self.file, console).map_err(|why| console.refuse(&why))?;
        let engine =
            Engine::new(Arc::new(find::program(&origin, &self.variation.settings(), console)?));
        let program = engine.program();
        let output = self.output.as_ref().map(|Target { path, sort, format }| {
            Output::of(*sort, path, &program.sources).map(|output| (output, format))
        });
        let output = output.transpose().map_err(|why| console.error(&why))?;
        let units = match self.units {
            UnitsName::In => Units::Inches,
            UnitsName::Cm => Units::Centimetres,
        };
        let paper = match self.paper {
            PaperName::A4 => Paper::A4,
            PaperName::Letter => Paper::Letter,
        };
        let author = sheet::Author::new(Wording::new(&engine), units);
        let set_ups = simulation::set_ups(&engine, &author.places());
        let sheet = author.sheet(&set_ups);
        if let Some(fault) = set_ups.first().and_then(|it| it.fault.as_ref()) {
            console.note(&format!(
                "the set-up could not be played through, so the map may lack something: {}",
                fault.message
            ));
        }
        let Some((output, format)) = output else {
            return console.print(&sheet.markdown());
        };
        let bytes = match format {
            #[cfg(feature = "pdf")]
            Format::Pdf => printed(&sheet, paper, console)?,
            Format::Html => sheet.html(paper).into_bytes(),
            Format::Markdown => sheet.markdown().into_bytes(),
            Format::Svg => sheet.svg().into_bytes(),
        };
        output.write(&bytes).map_err(|why| console.error(&why))?;
        console.note(&format!("wrote {}", output.name.display()));
        Ok(())
    }
}

#[cfg(feature = "pdf")]
fn printed(sheet: &sheet::Sheet, paper: Paper, console: &Console) -> Result<Vec<u8>, Failed> {
    let sheet::Printed { bytes, missing } =
        sheet.pdf(paper).map_err(|why| console.error(&format!("cannot make the PDF: {why}")))?;
    if !missing.is_empty() {
        let some: Vec<String> = missing.iter().take(12).map(char::to_string).collect();
        let more = if missing.len() > some.len() { " and others" } else { "" };
        console.note(&format!(
            "the PDF's font lacks {}{more}, so boxes stand there. A .html sheet shows every script, and a browser can print it",
            some.join(" ")
        ));
    }
    Ok(bytes)
}

fn output(typed: &str) -> Result<Target, String> {
    let path = PathBuf::from(typed);
    let formats = [
        #[cfg(feature = "pdf")]
        (Sort::Pdf, Format::Pdf),
        (Sort::Page, Format::Html),
        (Sort::Markdown, Format::Markdown),
        (Sort::Map, Format::Svg),
    ];
    match formats.into_iter().find(|(sort, _)| sort.ends(&path)) {
        Some((sort, format)) => Ok(Target { path, sort, format }),
        None if Sort::Pdf.ends(&path) => {
            Err("this build has no `pdf` feature: write a .html file, and print that".into())
        }
        None => Err("end the name with .pdf, .html or .md, or with .svg for the map alone".into()),
    }
}
