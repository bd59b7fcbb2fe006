//! Procedures as verbs: `the unit charges the target`.

use super::Wording;
use super::frame::Frame;
use super::grammar::{Noun, looks_plural};
use crate::program::{Body, Builtin, Expr, RoutineId, RoutineSort, Type};
use crate::text::wording::{joined, spoken};

impl<'a> Wording<'a> {
    /// Each argument that is given.
    pub(super) fn nouns(
        &self,
        arguments: &[Option<Expr>],
        frame: &Frame<'a>,
    ) -> Option<Vec<Option<Noun>>> {
        let noun = |argument: &Option<Expr>| match argument {
            Some(argument) => self.noun(argument, frame).map(Some),
            None => Some(None),
        };
        arguments.iter().map(noun).collect()
    }

    /// Who does it, if anyone does, and the verb in its plain form with what follows it.
    pub(super) fn deed(&self, id: RoutineId, given: &[Option<Noun>]) -> (Option<Noun>, String) {
        let routine = &self.program.routines[id];
        let (name, nth) =
            (spoken(&routine.name), |index: usize| given.get(index).cloned().flatten());
        if let Body::Builtin(builtin) = routine.body {
            return builtin_deed(builtin, &name, nth(0), nth(1), nth(2));
        }
        if routine.sort == RoutineSort::Phase {
            return (nth(0), format!("play the {name} phase"));
        }
        if routine.sort == RoutineSort::DiceTable {
            return (None, format!("roll on the {} table", self.table_name(id)));
        }
        let (mut subject, mut objects, mut terms) = (None, Vec::new(), Vec::new());
        for (index, parameter) in routine.written_parameters().iter().enumerate() {
            let (Some(noun), term) = (nth(index), spoken(&parameter.name)) else { continue };
            match &parameter.ty {
                Type::Piece(_) | Type::Player if index == 0 => subject = Some(noun),
                Type::Truth if noun.text == "no" => {}
                Type::Truth => terms.push(term),
                Type::Number if looks_plural(&term) => terms.push(format!("{noun} {term}")),
                Type::Number | Type::Length => terms.push(format!("{term} {noun}")),
                _ => objects.push(noun.text),
            }
        }
        let mut verb = name;
        if !objects.is_empty() {
            verb += &format!(" {}", joined(objects, "and"));
        }
        if !terms.is_empty() {
            verb += &format!(" ({})", terms.join(", "));
        }
        (subject, verb)
    }
}

fn builtin_deed(
    builtin: Builtin,
    name: &str,
    first: Option<Noun>,
    second: Option<Noun>,
    third: Option<Noun>,
) -> (Option<Noun>, String) {
    use Builtin as B;
    let with = |word: &str, noun: &Option<Noun>| {
        noun.as_ref().map(|noun| format!(" {word} {noun}")).unwrap_or_default()
    };
    let verb = match (builtin, &second) {
        (B::Destroy, _) => format!("be destroyed{}", with("by", &second)),
        (B::Wound, None) => format!("be wounded{}", with("by", &third)),
        (B::Wound, Some(amount)) if amount.text == "1" => "suffer a wound".to_owned(),
        (B::Wound, Some(amount)) => {
            match amount.text.strip_prefix("a roll of ").unwrap_or(&amount.text) {
                short if !short.contains(' ') => format!("suffer {short} wounds"),
                long => format!("suffer as many wounds as {long}"),
            }
        }
        (B::Reserve, _) => "go into reserve".to_owned(),
        (B::Withdraw, _) => "leave the board unharmed".to_owned(),
        (B::Restore, _) => "return to full strength".to_owned(),
        (B::Give, _) => format!("change sides{}", with("to", &second)),
        (B::Engage, _) => format!("enter combat{}", with("with", &second)),
        (B::Disengage, _) => "leave combat".to_owned(),
        (B::Attach, None) => "go with a unit".to_owned(),
        (B::Attach, Some(host)) => format!("go with {host}"),
        (B::Detach, _) => "be set down".to_owned(),
        (B::Face, _) => format!("turn{}", with("to face", &second)),
        (B::Reveal, _) => {
            let which = with("about", &first) + with("made by", &second).as_str();
            return (None, format!("reveal the secret choices{which}"));
        }
        (B::PlayPhase, _) => {
            let phase = first.map_or("a".to_owned(), |phase| {
                format!("the {}", phase.text.trim_start_matches("the "))
            });
            return (second, format!("play {} phase", phase.trim_end_matches(" phase")));
        }
        (B::PlayPlayerTurn, _) => "take a turn".to_owned(),
        _ => name.to_owned(),
    };
    (first, verb)
}
