//! Score lines, their limits, and what it takes to hold something.

use super::frame::Frame;
use super::grammar::{Noun, sentence};
use super::{SEE_THE_FILE, Wording};
use crate::geometry::inches;
use crate::program::{Arithmetic, Cap, Expr, ExprKind, Holding, Period, Scoring, Slot};
use crate::text::wording::{joined, number};

impl<'a> Wording<'a> {
    /// An amount that is scored: `5 points for each relic that you hold`.
    pub(super) fn points(&self, amount: &Expr, frame: &Frame<'a>) -> Option<String> {
        let counted = self.unfolded(amount, frame, &|amount, frame| {
            let each = |worth: f64, count| {
                Some(format!("{} for {}", self.score(worth), self.for_each(count, frame)?))
            };
            match &amount.kind {
                ExprKind::Arithmetic(Arithmetic::Multiply, a, b) => {
                    match self.known_amount(a, frame) {
                        Some(worth) => each(worth, b),
                        None => each(self.known_amount(b, frame)?, a),
                    }
                }
                ExprKind::Arithmetic(Arithmetic::Add, a, b) => {
                    Some(format!("{}, plus {}", self.points(a, frame)?, self.points(b, frame)?))
                }
                _ => each(1.0, amount),
            }
        });
        let known = self.known_amount(amount, frame).map(|worth| self.score(worth));
        known.or(counted).or_else(|| Some(self.noun(amount, frame)?.text))
    }

    /// `1 point`, `5 points`, `12"`.
    fn score(&self, amount: f64) -> String {
        match self.program.scores_lengths {
            true => inches(amount),
            false => format!("{} point{}", number(amount), if amount == 1.0 { "" } else { "s" }),
        }
    }

    /// Whether the options leave a score line in.
    pub fn applies(&self, scoring: &'a Scoring) -> bool {
        !self.is_ruled_out(scoring.when.as_ref(), &self.begin(&scoring.locals, None))
    }

    /// Empty if the options rule it out.
    pub fn scoring(&self, scoring: &'a Scoring) -> String {
        if !self.applies(scoring) {
            return String::new();
        }
        let frame = self.begin(&scoring.locals, None).with(Slot(0), Noun::you());
        let open =
            scoring.tiers.iter().filter(|(_, when)| !self.is_ruled_out(when.as_ref(), &frame));
        let tiers = open.map(|(amount, when)| {
            let points = self.points(amount, &frame)?;
            Some(
                self.condition(when.as_ref(), &frame)
                    .iter()
                    .fold(points, |it, when| format!("{it} {when}")),
            )
        });
        let time = self.moment(&scoring.moment);
        let when = self.condition(scoring.when.as_ref(), &frame);
        sentence(&match (tiers.collect::<Option<Vec<String>>>().as_deref(), when) {
            (Some([]), _) => String::new(),
            (Some([only]), Some(when)) if only.len() < 20 => format!("{time}, score {only} {when}"),
            (tiers, when) => {
                let opening = when.iter().fold(time, |time, when| format!("{time}, {when}"));
                match tiers {
                    Some([only]) => format!("{opening}, score {only}"),
                    Some(tiers) => {
                        format!("{opening}, score the best of these: {}", tiers.join("; "))
                    }
                    None => format!("{opening}, this is scored: {SEE_THE_FILE}"),
                }
            }
        })
    }

    /// Part of a sentence: `15 per turn`, `50 in all`.
    pub fn limit(&self, cap: &Cap) -> String {
        let most = if self.program.scores_lengths { inches(cap.most) } else { number(cap.most) };
        match cap.per {
            Period::Game => format!("{most} in all"),
            per => format!("{most} per {}", self.period(per)),
        }
    }

    /// A limit that names the objectives it covers.
    pub fn cap(&self, cap: &Cap) -> String {
        let titles = cap.rules.iter().map(|&rule| format!("“{}”", self.program.rules[rule].title));
        let between = if cap.rules.len() > 1 { " together" } else { "" };
        format!(
            "Each player can score at most {} from {}{between}.",
            self.limit(cap),
            joined(titles, "and")
        )
    }

    /// Who holds a marker, a piece of terrain or a zone, which is called "it".
    pub fn holding(&self, holding: &'a Holding) -> String {
        let frame = self.begin(&holding.locals, None).with(Slot(0), Noun::one("it"));
        let held = self.holder(holding, &frame);
        let mut words = held.unwrap_or(format!("it can be held: {SEE_THE_FILE}."));
        if holding.until_taken {
            words += " It stays held when they leave, until another player contests or takes it.";
        }
        sentence(&words)
    }

    fn holder(&self, holding: &Holding, frame: &Frame<'a>) -> Option<String> {
        let near =
            match holding.within.as_ref().filter(|it| self.known_amount(it, frame) != Some(0.0)) {
                Some(reach) => format!("within {} of it", self.noun(reach, frame)?),
                None => "in or touching it".to_owned(),
            };
        let units = self.units_where(holding.filter.as_ref(), Slot(1), frame)?;
        let only =
            if units == "units" { String::new() } else { format!(", counting only {units}") };
        let Some(most) = &holding.most else {
            return Some(format!("it is held by a player who alone has units {near}{only}."));
        };
        let measure = match self.known_amount(most, frame) {
            Some(_) => "the most units".to_owned(),
            None => match self.noun(most, &frame.with(Slot(1), Noun::the("unit")))?.text {
                models if models == "the number of models in the unit" => {
                    "the most models".to_owned()
                }
                other => match other.strip_prefix("the unit's ") {
                    Some(quality) if !quality.contains("the unit") => {
                        format!("the greatest total {quality} of units")
                    }
                    _ => format!("the greatest total (each unit counts for {other}) among units"),
                },
            },
        };
        Some(format!("it is held by the player with {measure} {near}{only}; in a tie, by nobody."))
    }
}
