//! Rules: their hooks and their actions.

use super::frame::Frame;
use super::grammar::{Noun, an, sentence};
use super::statement::lowered;
use super::{SEE_THE_FILE, Wording};
use crate::analysis::View;
use crate::program::{
    Action, Body, Expr, ExprKind, Hook, Moment, Parameter, Period, RoutineId, RuleId, Slot, TagId,
    TagSort, Timing, Trigger, Type,
};
use crate::text::wording::spoken;

/// Stands for a condition that cannot be worded.
const SOMETIMES: &str = "in some cases (see the scenario file)";

impl<'a> Wording<'a> {
    /// A rule or an objective: its prose if it has any, and otherwise all that it does.
    pub fn rule(&self, id: RuleId) -> String {
        let rule = &self.program.rules[id];
        let hooks = || self.program.hooks.iter().filter(move |hook| hook.rule == id);
        let actions = || self.program.actions.iter().filter(move |action| action.rule == id);
        let mut said = Vec::new();
        if rule.prose.is_empty() {
            said.extend(rule.when.as_ref().map(|when| {
                let condition = self.condition(Some(&when.value), &self.begin(&when.locals, None));
                sentence(&format!("this applies only {}", condition.unwrap_or_default()))
            }));
            said.extend(hooks().map(|hook| self.hook(hook)));
            said.extend(actions().map(|action| self.action(action)));
            let scorings = self.program.scorings.iter().filter(|scoring| scoring.rule == id);
            said.extend(scorings.map(|scoring| self.scoring(scoring)));
        } else {
            said.push(self.prose(&rule.prose));
            for hook in hooks() {
                let mut frame = self.hook_frame(hook);
                if let Body::Block(block) = &hook.body
                    && !self.is_ruled_out(hook.when.as_ref(), &frame)
                {
                    self.gather(block, &mut frame, &mut said);
                }
            }
            said.extend(actions().map(|action| self.introduction(action.routine)));
        }
        said.retain(|words| !words.is_empty());
        said.dedup();
        said.join(" ")
    }

    /// Whether the options leave a line no chance to apply.
    pub(super) fn is_ruled_out(&self, when: Option<&Expr>, frame: &Frame<'a>) -> bool {
        when.is_some_and(|when| self.known_truth(when, frame) == Some(false))
    }

    /// `if the unit is in the road`, or nothing if there is no condition.
    pub(super) fn condition(&self, when: Option<&Expr>, frame: &Frame<'a>) -> Option<String> {
        match self.proviso(when, frame) {
            Some(words) => words.map(|words| format!("if {words}")),
            None => Some(SOMETIMES.to_owned()),
        }
    }

    fn hook_frame(&self, hook: &'a Hook) -> Frame<'a> {
        let frame = self.begin(&hook.locals, Some(&hook.body));
        match &hook.trigger {
            Trigger::At(_) => frame.with(Slot(0), Noun::you()),
            Trigger::Call { kinds, .. } => kinds.iter().fold(frame, |frame, &(slot, tag)| {
                frame.with(Slot::new(slot), Noun::one(format!("the {}", self.sort_of(tag))))
            }),
        }
    }

    fn sort_of(&self, tag: TagId) -> String {
        match self.program.tags[tag].sort {
            TagSort::Kind(kind) => self.kind(kind),
            _ => format!("{} unit", self.tag(tag)),
        }
    }

    /// Empty if the options rule it out, or if it does nothing that a player would see.
    pub fn hook(&self, hook: &'a Hook) -> String {
        let frame = self.hook_frame(hook);
        if self.is_ruled_out(hook.when.as_ref(), &frame) {
            return String::new();
        }
        let condition = self.condition(hook.when.as_ref(), &frame);
        let opening =
            |lead: String| condition.iter().fold(lead, |lead, when| format!("{lead}, {when}"));
        let (routine, timing, kinds) = match &hook.trigger {
            Trigger::At(moment) => {
                let own = moment.own || hook.reads(self.program, View::Written, Slot(0));
                let time = self.moment(&Moment { own, ..*moment });
                return self.body(&hook.body, &frame).after(&opening(time));
            }
            Trigger::Call { routine, timing, kinds } => (*routine, *timing, kinds),
        };
        let given = self.introduced(hook, routine, kinds);
        if self.program.routines[routine].sort.is_pure() {
            return self.redefinition(hook, routine, &given, condition, &frame);
        }
        let (subject, verb) = self.deed(routine, &given);
        let subject = subject.unwrap_or(Noun::many("the players"));
        let lead = match timing {
            Timing::Forbid => {
                let ban = subject.does(&format!("may not {verb}"));
                return sentence(&condition.iter().fold(ban, |ban, when| format!("{ban} {when}")));
            }
            Timing::Before => format!("just before {}", subject.does(&verb)),
            Timing::After => format!("after {}", subject.does(&verb)),
            Timing::Instead => format!("when {subject} would {verb}"),
        };
        let mut deeds = self.body(&hook.body, &frame);
        if timing != Timing::Instead {
            return deeds.after(&opening(lead));
        }
        if deeds.said.is_empty() && !deeds.partial {
            deeds.said.push("nothing happens".to_owned());
        }
        let replaces =
            !hook.body.expressions().iter().any(|it| matches!(it.kind, ExprKind::Usual(..)));
        if let Some(first) = deeds.said.first_mut().filter(|_| replaces) {
            *first = format!("this happens instead: {}", lowered(first));
        }
        deeds.after(&opening(lead))
    }

    /// The arguments as a hook first names them: `a unit`. It leaves out those that it never uses.
    fn introduced(
        &self,
        hook: &Hook,
        routine: RoutineId,
        kinds: &[(usize, TagId)],
    ) -> Vec<Option<Noun>> {
        let parameters = self.program.routines[routine].written_parameters().iter().enumerate();
        let introduce = |(slot, parameter): (usize, &Parameter)| {
            let used = slot == 0 || hook.reads(self.program, View::Written, Slot::new(slot));
            let name = match kinds.iter().find(|(filtered, _)| *filtered == slot) {
                Some(&(_, tag)) => self.sort_of(tag),
                None if used && !parameter.ty.is_amount() => {
                    self.plain_name(&parameter.name, &parameter.ty)
                }
                None => return None,
            };
            Some(Noun::one(an(&name)))
        };
        parameters.map(introduce).collect()
    }

    /// `A unit's M is 2" more than usual if the unit is in the road.`
    fn redefinition(
        &self,
        hook: &Hook,
        routine: RoutineId,
        given: &[Option<Noun>],
        condition: Option<String>,
        frame: &Frame<'a>,
    ) -> String {
        let given: Vec<Noun> = given.iter().flatten().cloned().collect();
        let declared = &self.program.routines[routine];
        let name = self.named_result(routine, &given).unwrap_or(Noun::the(&declared.name));
        let said = match (&hook.body, given.first()) {
            (Body::Value(value), Some(subject)) if declared.returns == Type::Truth => {
                let counts = |holds| {
                    subject.does_if(holds, &format!("count as “{}”", spoken(&declared.name)))
                };
                match self.known_truth(value, frame) {
                    Some(holds) => Some(counts(holds)),
                    None => self
                        .clause(value, true, frame)
                        .map(|it| format!("{} only if {it}", counts(true))),
                }
            }
            (Body::Value(value), _) => {
                self.noun(value, frame).map(|value| name.does(&format!("be {value}")))
            }
            _ => None,
        };
        sentence(&match (said, condition) {
            (Some(said), None) => said,
            (Some(said), Some(when)) => format!("{said} {when}"),
            (None, None) => format!("{}: {SEE_THE_FILE}", name.does("change")),
            (None, Some(when)) => format!("{} {when}: {SEE_THE_FILE}", name.does("change")),
        })
    }

    pub fn action(&self, action: &'a Action) -> String {
        let routine = &self.program.routines[action.routine];
        let count = routine.parameters.len();
        let frame = self.begin(&action.locals, None).with(Slot::new(count), Noun::you());
        let mut inner = Frame::new(&routine.locals, Some(&routine.body));
        if self.is_ruled_out(action.when.as_ref(), &frame) {
            return String::new();
        }
        let (mut frame, mut given) = (frame, Vec::new());
        for (slot, parameter) in routine.parameters.iter().enumerate() {
            let name = self.plain_name(&parameter.name, &parameter.ty);
            given.push(match parameter.ty {
                Type::Player => {
                    frame = frame.with(Slot::new(slot), Noun::you());
                    inner = inner.with(Slot::new(slot), Noun::you());
                    (slot == 0).then(Noun::you)
                }
                _ if slot == 0 => Some(Noun::one(format!("{} of yours", an(&name)))),
                _ => Some(Noun::one(an(&name))),
            });
        }
        let (subject, verb) = self.deed(action.routine, &given);
        let time = self.moment(&Moment { own: true, ..Moment::end_of(action.during, action.span) });
        let mut offer =
            format!("{time}, {}", subject.unwrap_or(Noun::you()).does(&format!("may {verb}")));
        offer.extend(self.condition(action.when.as_ref(), &frame).map(|when| format!(" {when}")));
        let once = action.once_per.filter(|&per| per != Period::AnyPhase);
        offer.extend(once.map(|per| format!(", once per {}", self.period(per))));
        let effect = self.body(&routine.body, &inner);
        format!("{} {}", sentence(&offer), effect.after("if so")).trim_end().to_owned()
    }
}
