//! How the game ends and who wins it.

use super::Wording;
use super::grammar::{Noun, sentence};
use crate::analysis::Part;
use crate::program::{Condition, Expr, ExprKind, Formula, Moment, Period, PlayerId, Slot, Verdict};
use crate::text::wording::joined;

impl<'a> Wording<'a> {
    /// A `wins`, `loses` or `game ends` line. Empty if the options rule it out.
    pub fn verdict(&self, line: &'a Condition) -> String {
        let player = match (line.only, line.verdict) {
            (Some(player), _) => self.side(player),
            (None, Verdict::Ends) => Noun::one("a player"),
            (None, _) => Noun::you(),
        };
        let frame = self.begin(&line.locals, None).with(Slot(0), player.clone());
        if self.is_ruled_out(line.when.as_ref(), &frame) {
            return String::new();
        }
        let result = match line.verdict {
            Verdict::Wins => player.does("win"),
            Verdict::Loses => player.does("lose"),
            Verdict::Ends => "the game ends".to_owned(),
        };
        let time = line.moment.unwrap_or(Moment::end_of(Period::AnyPhase, line.span));
        let time = self.moment(&time).replace("each phase", "any phase");
        let when = self.condition(line.when.as_ref(), &frame).map(|when| format!(" {when}"));
        match self.setters(line.when.as_ref()) {
            Some(rules) if rules.is_empty() => String::new(),
            Some(rules) => {
                sentence(&format!("{result} when the rule {} says so", joined(rules, "or")))
            }
            None => sentence(&format!("{time}, {result}{}", when.unwrap_or_default())),
        }
    }

    /// Part of a sentence: a line's condition, as it is true of one player or of `anyone`.
    pub(super) fn reason(
        &self,
        line: &'a Condition,
        player: Option<PlayerId>,
        anyone: &str,
    ) -> Option<String> {
        let mut frame = self.begin(&line.locals, None).with(Slot(0), Noun::one(anyone));
        if let Some(player) = player {
            frame.know_player(Slot(0), player, line.span);
        }
        self.clause(line.when.as_ref()?, true, &frame)
    }

    /// Part of a sentence: `highest score`, `lowest number of units in reserve`.
    pub fn measure(&self, (measure, highest): &'a (Formula, bool)) -> String {
        let frame = self.begin(&measure.locals, None).with(Slot(0), Noun::you());
        let words = self.noun(&measure.value, &frame).map(|it| it.text);
        let words = words.unwrap_or("result (see the scenario file)".to_owned());
        let bare = words.strip_prefix("your ").or(words.strip_prefix("the "));
        let bare = bare
            .map_or(format!("figure for {words}"), |bare| bare.replacen(" of your ", " of ", 1));
        format!("{} {bare}", if *highest { "highest" } else { "lowest" })
    }

    /// What decides a game that is played to its end, with the tie-breaks.
    pub fn ranking(&self) -> String {
        format!("{} {}", self.decider(), self.ties()).trim_end().to_owned()
    }

    /// The same, without them.
    pub fn decider(&self) -> String {
        let victory = &self.program.victory;
        let Some(first) = victory.ranking.first().map(|it| self.measure(it)) else {
            return "If nobody has won by the end, the game is a draw.".to_owned();
        };
        let decisive = victory.conditions.iter().any(|line| line.verdict != Verdict::Ends);
        let opening = if decisive { "otherwise, " } else { "" };
        sentence(&match first.split_once(' ') {
            Some((_, measure)) if self.program.players().count() == 1 => {
                format!("{opening}your result is your {measure} at the end")
            }
            _ => format!("{opening}the {first} at the end wins"),
        })
    }

    /// The tie-breaks, and what comes of a tie. Empty for a lone player.
    pub fn ties(&self) -> String {
        let victory = &self.program.victory;
        let tie_breaks: Vec<String> =
            victory.ranking.iter().skip(1).map(|it| self.measure(it)).collect();
        match (&tie_breaks[..], self.program.players().count()) {
            (_, 1) => String::new(),
            ([], _) if !victory.margins.is_empty() => {
                "The size of the lead gives the result.".to_owned()
            }
            ([], _) => "A tie is a draw.".to_owned(),
            _ => format!(
                "A tie goes to the {}. If that is level too, it is a draw.",
                tie_breaks.join(", then to the ")
            ),
        }
    }

    /// The rules that set a variable, if a condition is only that: their prose says when they do.
    fn setters(&self, when: Option<&Expr>) -> Option<Vec<String>> {
        let (ExprKind::Variable(flag, None), program) = (&when?.kind, self.program) else {
            return None;
        };
        let variable = &program.variables[*flag];
        let starts_false =
            variable.initial.as_ref().is_none_or(|it| program.constant(&it.value) == Some(0.0));
        if !starts_false || variable.asking.is_some() {
            return None;
        }
        let titles = self.summaries.writers(*flag).map(|part| {
            let Part::Hook(at) = part else { return None };
            Some(format!("“{}”", program.rules[program.hooks[at].rule].title))
        });
        let mut titles: Vec<String> = titles.collect::<Option<_>>()?;
        titles.dedup();
        Some(titles)
    }
}
