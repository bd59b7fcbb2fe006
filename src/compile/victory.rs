//! The `victory` block.

use super::compiler::Compiler;
use super::context::Context;
use crate::diagnostic::{Code, FileId, Span};
use crate::program::{Condition, Expr, ExprKind, Formula, Margin, Type, Verdict};
use crate::syntax::ast::{self, DeclarationKind as Declared, VictoryKind};

impl Compiler<'_> {
    pub fn victory(&mut self) {
        let written = self.files.latest(|kind| {
            if let Declared::Victory(clauses) = kind { Some(clauses) } else { None }
        });
        let (file, clauses, span) = written
            .map_or((self.root().id, &[][..], self.program.turns.span), |(file, clauses, span)| {
                (file.id, &clauses[..], span)
            });
        for clause in clauses {
            match &clause.kind {
                VictoryKind::Prose(text) => {
                    let prose = self.prose(file, text);
                    self.program.victory.prose.push(prose);
                }
                VictoryKind::Keep(_) => {}
                VictoryKind::Decides { who, wins, moment, when } => {
                    let verdict = if *wins { Verdict::Wins } else { Verdict::Loses };
                    self.condition(
                        file,
                        verdict,
                        Some(who),
                        moment.as_ref(),
                        when.as_ref(),
                        clause.span,
                    );
                }
                VictoryKind::Ends { moment, when } => self.condition(
                    file,
                    Verdict::Ends,
                    None,
                    moment.as_ref(),
                    when.as_ref(),
                    clause.span,
                ),
                VictoryKind::Ranking(measures) => {
                    for (measure, highest) in measures {
                        let mut cx = player_context(file);
                        let measure = cx.purely("a ranking", |cx| self.amount(cx, measure));
                        self.program.victory.ranking.push((cx.formula(measure), *highest));
                    }
                }
                VictoryKind::Margin(rows) => {
                    let rows = rows.iter().map(|(band, title)| Margin {
                        band: *band,
                        title: title.as_ref().map(|title| title.text.clone()),
                    });
                    self.program.victory.margins.extend(rows);
                }
            }
        }
        let victory = &self.program.victory;
        let decides = victory.conditions.iter().any(|condition| condition.verdict != Verdict::Ends);
        if victory.ranking.is_empty() && (!decides || !victory.margins.is_empty()) {
            let score = self.whole_score(file, span);
            self.program.victory.ranking.push((score, true));
        }
        self.check_margins();
    }

    fn whole_score(&mut self, file: FileId, span: Span) -> Formula {
        let cx = player_context(file);
        let player = Box::new(cx.visible[0].read(span));
        cx.formula(Expr::new(
            ExprKind::Score(player, None),
            self.score_type.clone().unwrap_or(Type::Number),
            span,
        ))
    }

    fn check_margins(&mut self) {
        let victory = &self.program.victory;
        let Some((measure, _)) =
            victory.ranking.first().filter(|(measure, _)| measure.value.ty != Type::Unknown)
        else {
            return;
        };
        let lengths = measure.value.ty == Type::Length;
        if let Some(odd) =
            victory.margins.iter().find(|row| row.band.length != lengths && row.band.most != 0.0)
        {
            let (what, example) =
                if lengths { ("a length", "0\"-6\"") } else { ("a number", "0-299") };
            self.mistake(
                Code::WrongType,
                odd.band.span,
                format!("the lead is {what}"),
                format!("write the rows like `{example}`"),
            );
        }
    }

    fn condition(
        &mut self,
        file: FileId,
        verdict: Verdict,
        who: Option<&ast::Name>,
        moment: Option<&ast::Moment>,
        when: Option<&ast::Expr>,
        span: Span,
    ) {
        if moment.is_none() && when.is_none() {
            self.mistake(
                Code::Misplaced,
                span,
                "this would end the game at once",
                "say when, with `when …` or `at end of …`",
            );
        }
        let only =
            who.filter(|who| who.key != "player").and_then(|who| self.player_called(file, who));
        if let Some(side) = only.filter(|&side| self.program.sides[side].neutral) {
            let message = format!(
                "{} is neutral, so it neither wins nor loses",
                self.program.sides[side].name
            );
            self.mistake(
                Code::Misplaced,
                span,
                message,
                "say when a player does, as in `player loses when …`",
            );
        }
        let moment = moment.and_then(|moment| self.moment(file, moment));
        let mut cx = player_context(file);
        let when = self.when(&mut cx, when);
        self.program.victory.conditions.push(Condition {
            verdict,
            only,
            moment,
            locals: cx.locals,
            when,
            span,
        });
    }
}

fn player_context(file: FileId) -> Context {
    let mut cx = Context::new(file, "");
    cx.bind("player", Type::Player);
    cx
}
