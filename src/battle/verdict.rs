//! The score broken down, and who won and why.

use super::names::Names;
use crate::program::{ExprKind, PlayerId, RuleId, RuleSort, Verdict, number};
use crate::protocol::{Event, Outcome, Reason};
use crate::text::terminal::{harmless, padded, width_of};
use crate::text::wording::{agreeing, capitalised, counted, exact_number, joined};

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
                number::add_to(
                    &mut amounts[rule.map_or(rules.len(), RuleId::index)][player.index()],
                    amount,
                );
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
        self.why(outcome.reason, outcome.winner())
    }

    pub fn why(&self, reason: Reason, winner: Option<PlayerId>) -> String {
        let program = self.program;
        match reason {
            Reason::Conceded(player) => format!("{} conceded", self.player(player)),
            Reason::Level => "the players are level".to_owned(),
            Reason::Undecided => "nobody met a victory condition".to_owned(),
            Reason::Ranking(place) => match program.victory.ranking.get(place) {
                Some(measure) => self.wording().measure(measure),
                None => "highest score".to_owned(),
            },
            Reason::Condition(place) => self.condition(place, winner),
            Reason::AtOnce { players, met } => self.at_once(players, met),
        }
    }

    /// `red and blue both won at once (red holds the keep; it is turn 8)`.
    fn at_once(&self, players: usize, met: [(PlayerId, usize); 2]) -> String {
        let [one, other] = met.map(|(player, _)| self.player(player));
        let won = self.program.victory.conditions[met[0].1].verdict == Verdict::Wins;
        let did = if won { "won" } else { "lost" };
        let mut reasons = met.map(|(player, place)| self.met(place, Some(player), "")).to_vec();
        reasons.dedup();
        match players {
            1 => format!("{one} won and lost at once ({})", reasons.join("; ")),
            2 => format!("{one} and {other} both {did} at once ({})", reasons.join("; ")),
            _ => format!("{players} players {did} at once"),
        }
    }

    /// The result in a sentence or two.
    pub fn result(&self, outcome: &Outcome) -> String {
        let margin = outcome.margin.map(|row| self.program.victory.margins[row].title.as_deref());
        let (turns, reason) = (counted(outcome.turns as usize, "turn"), self.reason(outcome));
        let mut order: Vec<PlayerId> = self.program.players().collect();
        order.sort_by_key(|&player| Some(player) != outcome.winner());
        let scores: Vec<f64> = order.iter().map(|player| outcome.scores[player.index()]).collect();
        let misleads = |other: &f64| {
            self.score(*other) == self.score(scores[0]) && !number::same(*other, scores[0])
        };
        let is_close = !self.program.scores_lengths && scores.iter().any(misleads);
        let shown = |&score: &f64| if is_close { exact_number(score) } else { self.score(score) };
        let scores = scores.iter().map(shown).collect::<Vec<String>>().join(" to ");
        let first = self.program.victory.ranking.first();
        let is_by_score =
            first.is_some_and(|(it, _)| matches!(it.value.kind, ExprKind::Score(_, None)));
        let why = match outcome.reason {
            _ if margin == Some(None) && is_by_score => format!("{scores} is too close to call"),
            _ if margin == Some(None) => "it is too close to call".to_owned(),
            Reason::Level if is_by_score && outcome.scores.iter().any(|&score| score != 0.0) => {
                format!("level, {scores}")
            }
            Reason::Ranking(0) if is_by_score => format!("{reason}, {scores}"),
            Reason::Ranking(1..) => format!("{reason}, as the tie-break"),
            _ => reason,
        };
        let ended = outcome
            .ended_by
            .map(|place| format!(" Play stopped because {}.", self.condition(place, None)));
        let stalemate = outcome.stalemate.map(|since| match since {
            0 => " It was a stalemate from the start.".to_owned(),
            _ => format!(" It was a stalemate: nothing happened after turn {since}."),
        });
        let ended = ended.or(stalemate).unwrap_or_default();
        match outcome.winner() {
            None => match (&order[..], outcome.reason) {
                // A lone player has nobody to draw with.
                (&[lone], Reason::Condition(_) | Reason::AtOnce { .. }) => {
                    format!(
                        "{} after {turns}: {why}.",
                        agreeing(self.player(lone), "loses", "lose")
                    )
                }
                (&[lone], _) => {
                    format!("No victory for {} after {turns}.{ended}", self.player(lone))
                }
                _ => format!("A draw after {turns}: {why}.{ended}"),
            },
            Some(winner) => {
                let grade = margin.flatten().map(|grade| format!(" {}.", capitalised(grade)));
                format!(
                    "{} after {turns}: {why}.{}{ended}",
                    agreeing(self.player(winner), "wins", "win"),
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
        if condition.when.is_none() && condition.verdict != Verdict::Ends && !losers.is_empty() {
            let losers = joined(losers.iter().map(|&loser| self.player(loser)), "and");
            return format!("{losers} ran out of time");
        }
        match (condition.only, condition.verdict, winner, &losers[..]) {
            (Some(player), ..) | (_, Verdict::Wins, Some(player), _) | (.., &[player]) => {
                self.met(place, Some(player), "")
            }
            (_, Verdict::Loses, Some(_), _) => self.met(place, None, "each rival"),
            _ => self.met(place, None, "a player"),
        }
    }

    /// A victory condition, as it is true of a player or else of `anyone`.
    fn met(&self, place: usize, player: Option<PlayerId>, anyone: &str) -> String {
        let condition = &self.program.victory.conditions[place];
        if condition.when.is_none() {
            return "the time was up".to_owned();
        }
        self.wording().reason(condition, player, anyone).unwrap_or_else(|| {
            let source = self.program.sources.get(condition.span.file);
            let (line, _) = source.line_and_column(condition.span.start);
            format!("the condition on line {line} of {} was met", source.name)
        })
    }
}
