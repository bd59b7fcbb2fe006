//! What the referee can say at any time: the rules, the score, and what is on the board.

use super::{Referee, Response, typed};
use crate::battle::Names;
use crate::english::Wording;
use crate::program::{
    Hook, KindId, Period, RoutineId, RoutineSort, RuleId, RuleSort, State, Trigger,
};
use crate::protocol::Event;
use crate::protocol::battlefield::Battlefield;
use crate::text::WIDTH;
use crate::text::terminal::{harmless, wrapped};
use crate::text::wording::{capitalised, joined, spoken};

/// A paragraph that starts with its title.
pub(super) fn titled(title: &str, words: &str, indent: &str) -> String {
    wrapped(&harmless(&format!("{title}: {words}")), WIDTH, indent, &format!("{indent}  "))
}

impl Referee {
    fn rules_of(&self, sort: RuleSort) -> impl Iterator<Item = RuleId> {
        let rules = self.program().rules.iter().enumerate();
        rules.filter(move |(_, rule)| rule.sort == sort).map(|(index, _)| RuleId::new(index))
    }

    pub(super) fn rule_titles(&self) -> impl Iterator<Item = &str> {
        let rules = self.rules_of(RuleSort::Rule).chain(self.rules_of(RuleSort::Objective));
        rules.map(|rule| &self.program().rules[rule].title[..])
    }

    fn worded(
        &self,
        rules: impl Iterator<Item = RuleId>,
        wording: &Wording<'_>,
    ) -> Vec<(String, String)> {
        rules.map(|rule| (self.program().rules[rule].title.clone(), wording.rule(rule))).collect()
    }

    /// How the game is scored and won, each part with its title.
    pub(super) fn aims(&self) -> Vec<(String, String)> {
        let (wording, victory) = (Wording::new(&self.rulebook), &self.rulebook.program().victory);
        let mut aims = self.worded(self.rules_of(RuleSort::Objective), &wording);
        let verdicts = victory.conditions.iter().map(|line| wording.verdict(line));
        let how = match wording.prose(&victory.prose) {
            prose if prose.is_empty() => {
                verdicts.chain([wording.ranking()]).collect::<Vec<String>>().join(" ")
            }
            prose => prose,
        };
        aims.push(("Victory".to_owned(), format!("{} {}", wording.game_length(), how.trim())));
        aims
    }

    /// The rules that are only words, and that name no time to recall them.
    pub(super) fn standing_rules(&self) -> Vec<(String, String)> {
        let program = self.program();
        let is_standing = |rule: &RuleId| {
            program.rules[*rule].during.is_empty()
                && program.hooks.iter().all(|hook| hook.rule != *rule)
                && program.actions.iter().all(|action| action.rule != *rule)
        };
        self.worded(
            self.rules_of(RuleSort::Rule).filter(is_standing),
            &Wording::new(&self.rulebook),
        )
    }

    /// The zones that can be put in a few words.
    pub(super) fn zones(&self) -> Vec<(String, String)> {
        let (wording, routines) = (Wording::new(&self.rulebook), &self.rulebook.program().routines);
        let zones = routines
            .iter()
            .enumerate()
            .filter(|(_, routine)| routine.sort == RoutineSort::Zone && !routine.private);
        let worded = |(index, zone): (usize, &crate::program::Routine)| {
            let words =
                wording.zone(RoutineId::new(index)).filter(|words| !words.contains("nowhere"))?;
            Some((
                format!("{} zone", capitalised(spoken(&zone.name).trim_end_matches(" zone"))),
                format!("{}.", capitalised(&words)),
            ))
        };
        zones.filter_map(worded).collect()
    }

    pub(super) fn rules(&self, wanted: &str) -> Response {
        let rules = self.worded(self.rules_of(RuleSort::Rule), &Wording::new(&self.rulebook));
        let all = [self.zones(), rules, self.aims()].concat();
        let titles: Vec<String> = all.iter().map(|(title, _)| title.clone()).collect();
        let places = if wanted.is_empty() {
            (0..all.len()).collect()
        } else {
            typed::matching(&titles, wanted)
        };
        if places.is_empty() {
            return Response::Refused(format!(
                "There is no such rule. The rules are {}.",
                joined(&titles, "and")
            ));
        }
        Response::Told(places.into_iter().map(|at| titled(&all[at].0, &all[at].1, "  ")).collect())
    }

    pub(super) fn score(&self) -> String {
        let (program, events) = (self.program(), self.events());
        let field = Battlefield::after(program, &events);
        let mut text = Names::new(&field).score_grid(&events, &field.scores);
        let is_to_come = |scoring: &crate::program::Scoring| scoring.moment.period == Period::Game;
        if text.is_empty() {
            text += "  Nothing is scored in this scenario.\n";
        } else if self.question().is_some() && program.scorings.iter().any(is_to_come) {
            text += "  What is counted at the end of the game is still to come.\n";
        }
        text
    }

    /// Whether a turn is being played in which the referee would want to hear of a unit's end.
    pub(super) fn follows_casualties(&self) -> bool {
        let program = self.program();
        let is_on_destroy = |hook: &Hook| matches!(hook.trigger, Trigger::Call { routine, .. } if routine == program.roots.destroy);
        self.events().iter().any(|event| matches!(event, Event::Turn(_)))
            && (program.hooks.iter().any(is_on_destroy) || !self.units_on_board().is_empty())
    }

    /// Each as `destroyed` offers it.
    pub(super) fn units_on_board(&self) -> Vec<String> {
        let program = self.program();
        let field = Battlefield::after(program, &self.events());
        let names = Names::new(&field);
        let units = field.pieces().iter().filter(|piece| {
            piece.state == State::OnBoard && program.is_a(piece.blueprint.kind, KindId::UNIT)
        });
        let name = |piece: &crate::protocol::battlefield::Piece| match piece.owner() {
            Some(owner) => {
                format!("{}'s {}", names.player(owner), names.piece_of(Some(owner), piece.id))
            }
            None => names.piece(piece.id).to_owned(),
        };
        units.map(name).collect()
    }
}
