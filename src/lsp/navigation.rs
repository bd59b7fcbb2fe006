//! Hover, and go to definition.

use lsp_types::{Contents, Hover, Location, Position, Range};

use super::analysis::Analysis;
use super::describe;
use super::documents::Documents;
use crate::compile::Referent;

pub fn hover(analysis: &Analysis, at: Position) -> Option<Hover> {
    let (reference, program) = (analysis.reference(at)?, &analysis.compiled.program);
    let text = match &reference.to {
        Referent::Dice(dice, needing) => describe::odds(dice, *needing)?,
        to => {
            let about = describe::name(program, program.sources.text(reference.span), to)?;
            format!("```scenario\n{}\n```\n\n{}", about.signature, about.docs)
        }
    };
    Some(Hover {
        contents: Contents::MarkupContent(describe::markdown(text.trim_end())),
        range: Some(analysis.range(reference.span)),
    })
}

pub fn definition(analysis: &Analysis, documents: &Documents, at: Position) -> Option<Location> {
    let (reference, program) = (analysis.reference(at)?, &analysis.compiled.program);
    if let Referent::File(origin) = &reference.to {
        return Some(Location::new(documents.address(origin)?, Range::default()));
    }
    // The program keeps no place for a player's name.
    let introduced = || {
        let mut references = analysis.compiled.references.iter().rev();
        references.find(|each| each.declares && each.to == reference.to).map(|each| each.span)
    };
    let about = describe::name(program, "", &reference.to)?;
    let declared = about.declared.or_else(introduced).filter(|span| !span.range().is_empty())?;
    analysis.location(declared, documents)
}
