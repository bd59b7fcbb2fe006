//! The score broken down, and who won and why.

use super::names::Names;
use super::phrase::Phrasing;
use crate::diagnostic::terminal::{harmless, padded, width_of};
use crate::diagnostic::wording::{capitalised, counted, joined};
use crate::program::{PlayerId, RuleId, RuleSort, Verdict};
use crate::protocol::{Event, Outcome, Reason};

/// What each player scored for one objective or rule.
pub struct ScoreRow<'a> {
    pub rule: Option<RuleId>,
    pub title: &'a str,
    /// By side.
    pub amounts: Vec<f64>,
}

impl<'a> Names<'a> {
    /// Every objective, and whatever else was scored for.
    pub fn breakdown(&self, events: &[Event]) -> Vec<ScoreRow<'a>> {
        let rules = &self.program.rules;
        let mut amounts = vec![vec![0.0; self.program.sides.len()]; rules.len() + 1];
        for event in events {
            if let Event::Score { player, rule, amount } = *event {
                amounts[rule.map_or(rules.len(), RuleId::index)][player.index()] += amount;
            }
        }
        let titles = rules.iter().map(|rule| (&rule.title[..], rule.sort == RuleSort::Objective));
        (titles.chain([("Other", false)]).zip(amounts).enumerate())
            .filter(|(_, ((_, objective), amounts))| {
                *objective || amounts.iter().any(|&amount| amount != 0.0)
            })
            .map(|(index, ((title, _), amounts))| ScoreRow {
                rule: (index < rules.len()).then(|| RuleId::new(index)),
                title,
                amounts,
            })
            .collect()
    }

    /// A row for each objective and a column for each player. Empty if nothing can be scored.
    pub fn score_table(&self, events: &[Event], totals: &[f64]) -> String {
        let mut rows = self.breakdown(events);
        match rows.len() {
            0 => return String::new(),
            1 => {}
            _ => rows.push(ScoreRow { rule: None, title: "Total", amounts: totals.to_vec() }),
        }
        let players = || self.program.players();
        let heading = ("".into(), players().map(|player| self.player(player).to_owned()).collect());
        let figures = rows.iter().map(|row| {
            (
                harmless(row.title),
                players().map(|player| self.score(row.amounts[player.index()])).collect(),
            )
        });
        let table: Vec<(_, Vec<String>)> = std::iter::once(heading).chain(figures).collect();
        let first = table.iter().map(|(title, _)| width_of(title)).max().unwrap_or(0);
        let others =
            table.iter().flat_map(|(_, cells)| cells).map(|cell| width_of(cell)).max().unwrap_or(0);
        let mut text = String::new();
        for (title, cells) in &table {
            text += &format!("  {}", padded(title, first));
            text.extend(
                cells.iter().map(|cell| " ".repeat(others + 3 - width_of(cell)) + cell.as_str()),
            );
            text += "\n";
        }
        text
    }

    /// `highest score`, or `blue has no units on the board`.
    pub fn reason(&self, outcome: &Outcome) -> String {
        self.why(outcome.reason, outcome.winner)
    }

    pub fn why(&self, reason: Reason, winner: Option<PlayerId>) -> String {
        let program = self.program;
        match reason {
            Reason::Conceded(player) => format!("{} conceded", self.player(player)),
            Reason::Level => "the players are level".to_owned(),
            Reason::Ranking(place) => {
                let Some((formula, highest)) = program.victory.ranking.get(place) else {
                    return "highest score".to_owned();
                };
                let measure = Phrasing { program, player: None, enemy: None }.of(&formula.value);
                let measure = measure.strip_prefix("the ").unwrap_or(&measure);
                format!("{} {measure}", if *highest { "highest" } else { "lowest" })
            }
            Reason::Condition(place) => self.condition(place, winner),
        }
    }

    /// The result in a sentence or two.
    pub fn result(&self, outcome: &Outcome) -> String {
        let margin = outcome.margin.map(|row| self.program.victory.margins[row].title.as_deref());
        let (turns, reason) = (counted(outcome.turns as usize, "turn"), self.reason(outcome));
        let mut order: Vec<PlayerId> = self.program.players().collect();
        order.sort_by_key(|&player| Some(player) != outcome.winner);
        let scores = order.iter().map(|player| self.score(outcome.scores[player.index()]));
        let scores = scores.collect::<Vec<String>>().join(" to ");
        let why = match outcome.reason {
            _ if margin == Some(None) => format!("{scores} is too close to call"),
            Reason::Level if outcome.scores.iter().any(|&score| score != 0.0) => {
                format!("level, {scores}")
            }
            Reason::Ranking(0) if reason.ends_with("est score") => format!("{reason}, {scores}"),
            Reason::Ranking(1..) => format!("{reason}, as the tie-break"),
            _ => reason,
        };
        let ended = outcome
            .ended_by
            .map(|place| format!(" Play stopped because {}.", self.condition(place, None)));
        let ended = ended.unwrap_or_default();
        match outcome.winner {
            None => match (&order[..], outcome.reason) {
                // A lone player has nobody to draw with.
                (&[lone], Reason::Condition(_)) => {
                    format!("{} loses after {turns}: {why}.", self.player(lone))
                }
                (&[lone], _) => {
                    format!("No victory for {} after {turns}.{ended}", self.player(lone))
                }
                _ => format!("A draw after {turns}: {why}.{ended}"),
            },
            Some(winner) => {
                let grade = margin.flatten().map(|grade| format!(" {}.", capitalised(grade)));
                format!(
                    "{} wins after {turns}: {why}.{}{ended}",
                    self.player(winner),
                    grade.unwrap_or_default()
                )
            }
        }
    }

    pub fn condition(&self, place: usize, winner: Option<PlayerId>) -> String {
        let program = self.program;
        let condition = &program.victory.conditions[place];
        let losers: Vec<PlayerId> =
            program.players().filter(|&player| Some(player) != winner).collect();
        let player = match (condition.only, condition.verdict, winner, &losers[..]) {
            (Some(player), ..) | (_, Verdict::Wins, Some(player), _) | (.., &[player]) => {
                self.player(player)
            }
            (_, Verdict::Loses, Some(_), _) => "each rival",
            (_, Verdict::Ends, ..) => "a player",
            _ => "each player",
        };
        let others = program.players().map(|other| self.player(other));
        let others: Vec<&str> = others.filter(|&other| other != player).collect();
        let enemy = if let [enemy] = others[..] { Some(enemy) } else { None };
        match &condition.when {
            Some(when) => Phrasing { program, player: Some(player), enemy }.of(when),
            None if condition.verdict == Verdict::Ends || losers.is_empty() => {
                "the time was up".to_owned()
            }
            None => format!(
                "{} ran out of time",
                joined(losers.iter().map(|&loser| self.player(loser)), "and")
            ),
        }
    }
}
