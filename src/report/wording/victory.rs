//! How the game ends and who wins it.

use super::Wording;
use super::grammar::{Noun, sentence};
use crate::program::{Condition, Formula, Moment, Period, PlayerId, Slot, Verdict};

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
        sentence(&format!("{time}, {result}{}", when.unwrap_or_default()))
    }

    /// Part of a sentence: a line's condition, as it is true of one player or of `anyone`.
    pub fn reason(
        &self,
        line: &'a Condition,
        player: Option<PlayerId>,
        anyone: &str,
    ) -> Option<String> {
        let player =
            player.map_or(Noun::one(anyone), |player| Noun::one(&self.program.sides[player].name));
        let frame = self.begin(&line.locals, None).with(Slot(0), player);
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
        let victory = &self.program.victory;
        let otherwise = victory.conditions.iter().any(|line| line.verdict != Verdict::Ends);
        let mut measures = victory.ranking.iter().map(|it| self.measure(it));
        let Some(first) = measures.next() else {
            return "If nobody has won by the end, the game is a draw.".to_owned();
        };
        let opening = if otherwise { "Otherwise, at the end" } else { "At the end" };
        let mut words = format!("{opening} the {first} wins.");
        if self.program.players().count() == 1 {
            return format!(
                "{opening} your result is your {}.",
                first.split_once(' ').unwrap_or_default().1
            );
        }
        let tie_breaks: Vec<String> = measures.collect();
        if !tie_breaks.is_empty() {
            words += &format!(" A tie goes to the {}.", tie_breaks.join(", then to the "));
        }
        words
            + match (victory.margins.is_empty(), tie_breaks.is_empty()) {
                (false, _) => " The size of the lead grades the result.",
                (true, true) => " A tie is a draw.",
                (true, false) => " If that is level too, it is a draw.",
            }
    }
}
