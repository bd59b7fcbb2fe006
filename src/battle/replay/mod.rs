//! A battle as one web page that needs nothing else.
//!
//! Everything is worded and drawn here. The page's script only picks what to show.

mod page;
mod steps;

use std::collections::BTreeMap;

use maud::html;
use serde_json::{Value, json};

use super::Battle;
use super::legend::{Legend, is_terrain};
use super::log::OWN_RULE;
use super::names::Names;
use super::scene::{Lettering, Painter, Part, Sprite};
use crate::drawing::Livery;
use crate::drawing::markup::picture;
use crate::program::PlayerId;
use crate::protocol::Event;
use crate::protocol::battlefield::Battlefield;
use crate::text::terminal::{Ink, harmless};

impl Battle<'_> {
    /// An HTML file.
    pub fn html(&self) -> String {
        let program = &*self.gist.program;
        let at_the_end = Battlefield::after(program, self.events);
        let (names, datum) = (Names::new(&at_the_end), self.datum());
        let legend = Legend::new(&names, &at_the_end, Ink::Plain).measured_from(datum);
        let painter = Painter::new(&names, &legend, datum);

        let (mut figures, mut sprites, mut rows) = (Stock::new(), Stock::new(), Stock::new());
        let (mut field, mut scored) = (Battlefield::after(program, &[]), Vec::new());
        let mut steps = Vec::new();
        for step in steps::steps(self, &names, &at_the_end) {
            let (before, events) = (field.clone(), &self.events[step.events]);
            events.iter().for_each(|event| field.apply(event));
            let scores = events.iter().filter(|event| matches!(event, Event::Score { .. }));
            scored.extend(scores.cloned());
            let scene =
                painter.scene(&field, Some(&before), &[Lettering::Names, Lettering::Letters]);
            let board = scene.into_iter().map(|Sprite { part, piece, figure, transform }| {
                let piece = piece.map(|piece| piece.0);
                sprites.number((class(part), piece, figures.number(figure), transform))
            });
            steps.push(json!({
                "chapter": step.chapter,
                "title": harmless(&step.title),
                "notable": lines(&step.notable),
                "everything": lines(&step.everything),
                "board": board.collect::<Vec<usize>>(),
                "score": score(&names, &scored, &field),
                "forces": forces(&legend, &field, &mut rows),
            }));
        }

        let pieces = at_the_end.pieces().iter().map(|piece| {
            json!({
                "letter": (!is_terrain(piece)).then(|| legend.letter(piece)),
                "name": harmless(names.piece_of(piece.owner(), piece.id)),
            })
        });
        let players = program.players().map(|player| {
            json!({"name": harmless(names.player(player)), "livery": livery(Some(player))})
        });
        let battle = json!({
            "players": players.collect::<Vec<Value>>(),
            "pieces": pieces.collect::<Vec<Value>>(),
            "ownRule": OWN_RULE,
            "sprites": sprites.into_list(),
            "rows": rows.into_list(),
            "steps": steps,
        });
        let content = html! {
            defs {
                @for (index, figure) in figures.into_list().iter().enumerate() {
                    g id={ "f" (index) } { (figure) } "\n"
                }
            }
            g #sprites {}
        };
        let has_board = at_the_end.pieces().iter().any(|piece| piece.shape.is_some());
        self.page(picture(painter.size(), "The board", content), has_board, &battle)
    }
}

/// Most of a step is as it was in the last, so each thing is stored once and known by its number.
struct Stock<T>(BTreeMap<T, usize>);

impl<T: Ord> Stock<T> {
    fn new() -> Self {
        Self(BTreeMap::new())
    }

    fn number(&mut self, thing: T) -> usize {
        let next = self.0.len();
        *self.0.entry(thing).or_insert(next)
    }

    fn into_list(self) -> Vec<T> {
        let mut things = Vec::from_iter(self.0);
        things.sort_by_key(|&(_, number)| number);
        things.into_iter().map(|(thing, _)| thing).collect()
    }
}

/// No piece has two sprites of one class, so the script can follow each from step to step.
fn class(part: Part) -> &'static str {
    match part {
        Part::Board => "table",
        Part::Terrain | Part::Obstacle => "terrain",
        Part::Trail => "trail passing",
        Part::Fallen => "fallen",
        Part::Marker | Part::Unit | Part::Carried => "piece",
        Part::Combat => "combat passing",
        Part::Edges(Lettering::Names) => "edges wide",
        Part::Edges(Lettering::Letters) => "edges narrow",
        Part::Leader(Lettering::Names) => "leader passing wide",
        Part::Leader(Lettering::Letters) => "leader passing narrow",
        Part::Tag(Lettering::Names) => "label wide",
        Part::Tag(Lettering::Letters) => "label narrow",
    }
}

fn lines(lines: &[String]) -> Value {
    lines.iter().map(|line| harmless(line).into_owned()).collect()
}

fn livery(side: Option<PlayerId>) -> Value {
    let Livery { ink, fill, detail, .. } = Livery::of(side);
    json!({"ink": ink.to_string(), "fill": fill.to_string(), "detail": detail.to_string()})
}

/// Rows of a title and a figure for each player, with the total last. None if nothing scores.
fn score(names: &Names, scored: &[Event], field: &Battlefield) -> Vec<Vec<String>> {
    let row = |title: &str, amounts: &[f64]| {
        let figures = names.program.players().map(|player| names.score(amounts[player.index()]));
        std::iter::once(harmless(title).into_owned()).chain(figures).collect()
    };
    let rows = names.breakdown(scored);
    let total = (!rows.is_empty()).then(|| row("Total", &field.scores));
    rows.iter().map(|each| row(each.title, &each.amounts)).chain(total).collect()
}

/// A row is a piece, what has become of it, and whether it is on the board.
fn forces(legend: &Legend, field: &Battlefield, rows: &mut Stock<(u32, String, bool)>) -> Value {
    let groups = legend.groups(field).into_iter().map(|group| {
        let pieces = group.pieces.iter().map(|piece| {
            rows.number((piece.id.0, legend.fate(field, piece), piece.standing().is_some()))
        });
        let pieces: Vec<usize> = pieces.collect();
        // The heading of the text's key names an edge, which may not have been chosen yet.
        let heading = group.side.map_or(&group.heading, |side| &field.program.sides[side].name);
        json!({"heading": harmless(heading), "livery": livery(group.side), "rows": pieces})
    });
    groups.collect()
}
