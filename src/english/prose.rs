//! The author's own words, wherever a step or a rule comes to them.

use super::Wording;
use super::frame::Frame;
use super::grammar::{Noun, sentence};
use super::statement::lowered;
use crate::program::{
    Body, Expr, ExprKind, Formula, PlayerId, RoutineId, RoutineSort, Slot, Statement,
    StatementKind, Step, TextPart, Type,
};
use crate::text::wording::capitalised;

impl<'a> Wording<'a> {
    /// Prose with its insertions filled in. One that only play can know is worded.
    pub fn prose(&self, prose: &'a [Formula]) -> String {
        let each = prose.iter().map(|it| self.text(&it.value, &self.begin(&it.locals, None)));
        each.collect::<Vec<String>>().join(" ")
    }

    pub fn step(&self, step: &'a Step) -> String {
        let frame = self.begin(&step.locals, Some(&step.body));
        let words = self.body(&step.body, &frame).after("");
        match self.proviso(step.when.as_ref(), &frame) {
            Some(None) => words,
            Some(Some(when)) => format!("Only if {when}. {words}"),
            None => format!("Only in some games: see the scenario file. {words}"),
        }
    }

    /// A value that stands alone, such as an option's.
    pub fn value(&self, value: &'a Formula) -> String {
        let written = self.program.sources.text(value.value.span);
        if matches!(value.value.kind, ExprKind::Amount(_)) && written.ends_with('%') {
            return written.to_owned();
        }
        let noun = self.noun(&value.value, &self.begin(&value.locals, None));
        noun.map_or("as in the scenario file".to_owned(), |noun| noun.text)
    }

    /// The prose in a routine's body: a table's introduction, or how a phase is played.
    pub fn introduction(&self, id: RoutineId) -> String {
        let (body, mut said) = (&self.program.routines[id].body, Vec::new());
        let mut frame = self.routine_frame(id);
        match body {
            Body::Table { prose, .. } => said.extend(prose.iter().map(|it| self.text(it, &frame))),
            Body::Block(block) => self.gather(block, &mut frame, &mut said),
            _ => {}
        }
        said.join(" ")
    }

    /// Whether a text already has some of a procedure's own prose, or the procedure has none.
    pub fn is_told(&self, id: RoutineId, text: &str) -> bool {
        let statements = self.program.routines[id].body.statements();
        let prose = statements.iter().filter_map(|statement| match &statement.kind {
            StatementKind::Prose(Expr { kind: ExprKind::Text(parts), .. }) => Some(parts),
            _ => None,
        });
        let written: Vec<&String> = (prose.flatten())
            .filter_map(|part| if let TextPart::Words(words) = part { Some(words) } else { None })
            .filter(|words| words.len() > 8)
            .collect();
        let but_its_capital = |words: &'a String| words.trim_start_matches(char::is_uppercase);
        written.is_empty() || written.into_iter().any(|words| text.contains(but_its_capital(words)))
    }

    /// What a row of a table gives or does.
    pub fn row(&self, table: RoutineId, row: &Body) -> String {
        let frame = self.routine_frame(table);
        let value = match row {
            Body::Value(value) if value.ty != Type::Void => self.noun(value, &frame),
            _ => None,
        };
        match (value, self.body(row, &frame).after("")) {
            (Some(value), _) => capitalised(&value.text),
            (None, deeds) if deeds.is_empty() => "No effect.".to_owned(),
            (None, deeds) => deeds,
        }
    }

    /// What a table is rolled on or looked up by: `2D6`, `kills`.
    pub fn table_key(&self, table: RoutineId) -> String {
        let routine = &self.program.routines[table];
        match (&routine.body, routine.parameters.first()) {
            (Body::Table { dice: Some(dice), .. }, _) => {
                self.noun(dice, &self.routine_frame(table)).map_or("roll".to_owned(), |it| it.text)
            }
            (_, key) => key.map(|key| self.plain_name(&key.name, &key.ty)).unwrap_or_default(),
        }
    }

    /// `Red's deployment zone`, `road`.
    pub fn place_name(&self, place: RoutineId, whose: Option<PlayerId>) -> String {
        let owner = whose.map(|player| self.side(player));
        let name = self.named_result(place, owner.as_slice()).map(|it| it.text).unwrap_or_default();
        name.strip_prefix("the ").unwrap_or(&name).to_owned()
    }

    /// Where a zone is, if that can be put in a few words: `within 12" of your edge`.
    pub fn zone(&self, zone: RoutineId) -> Option<String> {
        self.zone_of(zone, None)
    }

    /// The same for one player: `within 12" of Red's edge`.
    pub fn zone_of(&self, zone: RoutineId, whose: Option<PlayerId>) -> Option<String> {
        let routine = &self.program.routines[zone];
        let Body::Value(area) = &routine.body else { return None };
        let argument = whose.map(|it| Expr::new(ExprKind::Member(it.0), Type::Player, area.span));
        let frame = match argument {
            Some(_) => self.enter(zone, &[argument], &self.begin(&[], None))?,
            None => self.routine_frame(zone),
        };
        let words = self.whereabouts(area, &frame).filter(|_| routine.sort == RoutineSort::Zone)?;
        let is_clumsy = ["on the map", " for ", "the point", "the distance", " if "]
            .iter()
            .any(|it| words.contains(it));
        Some(words).filter(|words| !is_clumsy && words.len() < 110)
    }

    fn routine_frame(&self, id: RoutineId) -> Frame<'a> {
        let routine = &self.program.routines[id];
        let frame = self.begin(&routine.locals, Some(&routine.body));
        match routine.parameters.first() {
            Some(first) if first.ty == Type::Player => frame.with(Slot(0), Noun::you()),
            _ => frame,
        }
    }

    /// A condition in words, or `Some(None)` if there is none to speak of.
    pub(super) fn proviso(&self, when: Option<&Expr>, frame: &Frame<'a>) -> Option<Option<String>> {
        match when.filter(|when| self.known_truth(when, frame) != Some(true)) {
            Some(when) => self.clause(when, true, frame).map(Some),
            None => Some(None),
        }
    }

    /// Whether the author has put this block into words.
    pub(super) fn has_own_prose(&self, block: &[Statement], frame: &Frame<'a>) -> bool {
        block.iter().any(|statement| match &statement.kind {
            StatementKind::Prose(_) => true,
            StatementKind::Simulated(block) => self.has_own_prose(block, frame),
            StatementKind::If(condition, then, otherwise) => (self.known_truth(condition, frame))
                .is_some_and(|holds| {
                    self.has_own_prose(if holds { then } else { otherwise }, frame)
                }),
            _ => false,
        })
    }

    /// Adds the prose in a block and in what it calls, and nothing twice.
    pub(super) fn gather(
        &self,
        block: &[Statement],
        frame: &mut Frame<'a>,
        said: &mut Vec<String>,
    ) {
        for statement in block {
            match &statement.kind {
                StatementKind::Prose(text) => add(said, self.text(text, frame)),
                StatementKind::Assign(target, value) if self.learn(target, value, frame) => {}
                StatementKind::If(condition, then, otherwise) => {
                    self.gather_from(condition, frame, said);
                    let known = self.known_truth(condition, frame);
                    for (holds, branch) in [(true, then), (false, otherwise)] {
                        if known == Some(!holds) {
                            continue;
                        }
                        let first = said.len();
                        self.gather(branch, frame, said);
                        if known.is_none()
                            && self.has_own_prose(branch, frame)
                            && let Some(words) =
                                said.get_mut(first).filter(|it| !it.starts_with("If "))
                            && let Some(when) = self.clause(condition, holds, frame)
                        {
                            *words = sentence(&format!("if {when}, {}", lowered(words)));
                        }
                    }
                }
                _ => {
                    statement.expressions().iter().for_each(|it| self.gather_from(it, frame, said));
                    statement.blocks().iter().for_each(|block| self.gather(block, frame, said));
                }
            }
        }
    }

    pub(super) fn gather_from(&self, expr: &Expr, frame: &Frame<'a>, said: &mut Vec<String>) {
        let expr = self.bare(expr, frame);
        expr.parts().into_iter().for_each(|part| self.gather_from(part, frame, said));
        if let ExprKind::Call(id, arguments) = &expr.kind
            && self.with_prose.contains(id)
            && let Body::Block(block) = &self.program.routines[*id].body
            && let Some(mut inner) = self.enter(*id, arguments, frame)
        {
            self.gather(block, &mut inner, said);
        }
    }
}

fn add(said: &mut Vec<String>, words: String) {
    if !said.contains(&words) {
        said.push(words);
    }
}
