//! A game cut into the steps that a replay shows one at a time.

use std::ops::Range;

use crate::battle::names::Names;
use crate::battle::story::{Heading, Passage, passages};
use crate::battle::{Battle, Detail};
use crate::protocol::Event;
use crate::protocol::battlefield::Battlefield;
use crate::text::wording::{capitalised, possessive};

pub struct Step {
    /// `Set-up`, `Turn 2` or `The end`.
    pub chapter: String,
    pub title: String,
    pub notable: Vec<String>,
    /// Every die, choice and move.
    pub everything: Vec<String>,
    /// What happens in it.
    pub events: Range<usize>,
}

/// The first step is the bare board, and the last says how the game ended.
pub fn steps(battle: &Battle, names: &Names, at_the_end: &Battlefield) -> Vec<Step> {
    let told = |detail| {
        let passages = passages(names, battle.events, detail).into_iter();
        passages.filter(|passage| passage.heading != Heading::Scores).collect::<Vec<Passage>>()
    };
    let (notable, everything) = (told(Detail::Notable), told(Detail::Everything));
    let aside = |chapter: &str, title: &str, lines: Vec<String>, at: usize| {
        let (chapter, title) = (chapter.to_owned(), title.to_owned());
        Step { chapter, title, notable: lines.clone(), everything: lines, events: at..at }
    };
    let mut chapter = "Set-up".to_owned();
    let overview = Some(battle.gist.overview.clone()).filter(|it| !it.is_empty());
    let opening = overview.into_iter().chain(battle.armies(|side| names.player(side).into()));
    let mut steps = vec![aside(&chapter, "Before the battle", opening.collect(), 0)];
    let mut start = 0;
    for (index, (passage, full)) in notable.iter().zip(everything).enumerate() {
        let title = match passage.heading {
            Heading::Opening => "The table".to_owned(),
            Heading::Step(step) => names.program.steps[step].title.clone(),
            Heading::Turn(turn) => {
                chapter = format!("Turn {turn}");
                "Start of the turn".to_owned()
            }
            Heading::PlayerTurn(player) => format!("{} turn", possessive(names.player(player))),
            Heading::PlayerTurnOver(player) => {
                format!("End of {} turn", possessive(names.player(player)))
            }
            Heading::Phase(phase, None) => capitalised(&names.phase(phase)),
            Heading::Phase(phase, Some(player)) => {
                format!("{}: {}", names.player(player), names.phase(phase))
            }
            Heading::Scores | Heading::TurnOver => "End of the turn".to_owned(),
            Heading::GameOver => {
                chapter = "The end".to_owned();
                "Result".to_owned()
            }
        };
        let happened = &battle.events[start..passage.end];
        let lines: Vec<String> =
            passage.lines.iter().cloned().chain(scoring(names, happened)).collect();
        let wanted = match passage.heading {
            Heading::Step(_) | Heading::Phase(..) | Heading::GameOver => true,
            // A turn has at least one step.
            Heading::Turn(_) => !(notable[index + 1..].iter())
                .take_while(|later| later.heading != Heading::TurnOver)
                .any(|later| matches!(later.heading, Heading::Phase(..))),
            _ => false,
        };
        if wanted || !lines.is_empty() || !full.lines.is_empty() {
            let (chapter, events) = (chapter.clone(), start..passage.end);
            steps.push(Step { chapter, title, notable: lines, everything: full.lines, events });
            start = passage.end;
        }
    }
    if notable.last().is_none_or(|last| last.heading != Heading::GameOver) {
        let mut stopped = aside("The end", "Stopped", Vec::new(), start);
        stopped.events.end = battle.events.len();
        steps.push(stopped);
    }
    if let Some(last) = steps.last_mut() {
        let ending = battle.ending(names, at_the_end);
        last.notable.insert(0, ending.clone());
        last.everything.insert(0, ending);
    }
    steps
}

/// Told in the step in which the score changes, which may be before the text report tells it.
fn scoring(names: &Names, events: &[Event]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in names.breakdown(events) {
        for player in names.program.players().filter(|player| row.amounts[player.index()] != 0.0) {
            let (rule, amount) = (row.rule, row.amounts[player.index()]);
            lines.extend(names.sentence(&Event::Score { player, rule, amount }));
        }
    }
    lines
}
