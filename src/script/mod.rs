//! What the checker and the engine both know of a rhai script: how it is read, which of the
//! scenario's names it uses, and the functions that it is given.

mod cases;
mod chain;
mod host;
mod listing;
mod literal;
mod parser;
mod survey;
#[cfg(test)]
mod tests;

pub use cases::switches;
pub use host::{HOSTS, Host, HostFunction, PROPERTIES};
pub use listing::Listing;
pub use literal::dice_written;
pub use parser::{Arities, BARRED, parse, raw_engine, standard_functions};
pub use survey::{Change, Literal, Mention, Survey, Usage};

use std::ops::RangeInclusive;

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{
    Meaning, Program, Routine, RoutineId, RoutineSort, Scope, Script, TagId, TagSort, VariableId,
    VariableSort,
};
use crate::text::wording;

impl Script {
    pub fn names<'a>(&self, program: &'a Program) -> &'a Scope {
        &program.scopes[self.scope.0 as usize]
    }

    pub fn meaning(&self, program: &Program, name: &str) -> Option<Meaning> {
        self.lets
            .get(name)
            .map(|&id| Meaning::Variable(id))
            .or_else(|| self.names(program).names.get(name).copied())
    }

    /// Every name that stands for something by itself.
    pub fn all_names<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a str> + Clone {
        let declared =
            self.parameters.keys().chain(self.lets.keys()).chain(self.names(program).names.keys());
        declared
            .map(String::as_str)
            .chain(["game", "nothing"])
            .chain(self.active_is_player.then_some("player"))
    }

    /// What a call of this name runs.
    pub fn routine(&self, program: &Program, name: &str) -> Option<RoutineId> {
        match self.meaning(program, name)? {
            Meaning::Routine(routine) => Some(routine),
            Meaning::Phase(phase) => Some(program.phases[phase].routine),
            Meaning::Variable(_) | Meaning::Player(_) => None,
        }
    }

    /// The names of everything that can be called.
    pub fn routine_names<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = &'a str> {
        let names = self.names(program).names.keys().map(String::as_str);
        names.filter(|name| self.routine(program, name).is_some())
    }

    pub fn named_routine(
        &self,
        program: &Program,
        name: &str,
        span: Span,
    ) -> Result<RoutineId, Diagnostic> {
        self.routine(program, &name.to_lowercase()).ok_or_else(|| {
            unknown(name, "a procedure, a definition or a table", self.routine_names(program), span)
        })
    }

    pub fn tag(&self, program: &Program, name: &str, span: Span) -> Result<TagId, Diagnostic> {
        let tags = &self.names(program).tags;
        let found = tags.get(&name.to_lowercase()).copied();
        found.ok_or_else(|| {
            unknown(
                name,
                "a keyword, a role, a kind or a state",
                tags.keys().map(String::as_str),
                span,
            )
        })
    }

    /// A kind that pieces can be made from.
    pub fn kind(
        &self,
        program: &Program,
        name: &str,
        span: Span,
    ) -> Result<crate::program::KindId, Diagnostic> {
        let kinds = self.names(program).tags.iter().filter_map(|(name, &tag)| {
            match program.tags[tag].sort {
                TagSort::Kind(kind) if program.kinds[kind].blueprint.is_some() => {
                    Some((name.as_str(), kind))
                }
                _ => None,
            }
        });
        let found = kinds.clone().find(|(known, _)| *known == name.to_lowercase());
        let what = "a kind of piece that can be made";
        found
            .map(|(_, kind)| kind)
            .ok_or_else(|| unknown(name, what, kinds.map(|(name, _)| name), span))
    }
}

impl Program {
    /// The variable that is changed by giving this a value.
    pub fn assignable(&self, meaning: Meaning) -> Option<VariableId> {
        match meaning {
            Meaning::Variable(id)
                if !matches!(self.variables[id].sort, VariableSort::Option(_)) =>
            {
                Some(id)
            }
            Meaning::Routine(id) => match self.routines[id].sort {
                RoutineSort::Stat(stat) => Some(stat),
                _ => None,
            },
            _ => None,
        }
    }

    /// The rule or objective that a script names.
    pub fn rule_titled(
        &self,
        title: &str,
        span: Span,
    ) -> Result<crate::program::RuleId, Diagnostic> {
        let titles = self.rules.iter().map(|rule| rule.title.as_str());
        let found = titles.clone().rposition(|known| known.to_lowercase() == title.to_lowercase());
        found
            .map(crate::program::RuleId::new)
            .ok_or_else(|| unknown(title, "the title of a rule or an objective", titles, span))
    }
}

impl Routine {
    /// How many arguments a script may give it in order.
    pub fn arity(&self) -> RangeInclusive<usize> {
        let written = self.written_parameters();
        written.iter().filter(|parameter| !parameter.optional).count()..=written.len()
    }

    /// Whether it can be given so many arguments, the last perhaps being a map of named ones.
    pub fn takes(&self, count: usize, named: bool) -> bool {
        if named { count - 1 <= *self.arity().end() } else { self.arity().contains(&count) }
    }

    /// The names that a script may give arguments by, in the order of the parameters.
    pub fn argument_names(&self) -> Vec<String> {
        let written =
            self.written_parameters().iter().map(|parameter| parameter.name.to_lowercase());
        written.chain((self.sort == RoutineSort::DiceTable).then(|| "plus".to_owned())).collect()
    }

    /// A call as a script would write it, with `?` after what may be left out.
    pub fn signature(&self) -> String {
        let written = self.written_parameters().iter();
        let names: Vec<String> = written
            .map(|parameter| {
                parameter.name.to_lowercase() + if parameter.optional { "?" } else { "" }
            })
            .collect();
        let name = self.name.to_lowercase();
        match names.split_first() {
            Some((owner, rest)) if self.field => format!("{owner}.{name}({})", rest.join(", ")),
            _ => format!("{name}({})", names.join(", ")),
        }
    }
}

/// `name` is not `what`; with the likeliest slip, if there is one.
pub fn unknown<'a>(
    name: &str,
    what: &str,
    known: impl IntoIterator<Item = &'a str>,
    span: Span,
) -> Diagnostic {
    let mistake = Diagnostic::new(Code::UnknownName, span, format!("`{name}` is not {what}"));
    match wording::closest(name, known) {
        Some(meant) if meant == name.to_lowercase() => {
            let help = format!("in rhai, names are in lower case: write `{meant}`");
            mistake.help(help).fix(name, Some(meant))
        }
        guess => mistake.guess(name, guess),
    }
}

pub fn wrong_arguments(name: &str, given: usize, signature: &str, span: Span) -> Diagnostic {
    let message = format!("`{name}` cannot be called with {}", wording::counted(given, "value"));
    Diagnostic::new(Code::Arguments, span, message).help(format!("write it as `{signature}`"))
}

pub fn impure(name: &str, span: Span) -> Diagnostic {
    let message =
        format!("`{name}` rolls, chooses or changes something, which a definition may not");
    Diagnostic::new(Code::Impure, span, message)
        .help("do it in a procedure, and keep the result in a `var`")
}

pub fn not_a_variable(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::Misplaced, span, format!("`{name}` cannot be given a value"))
        .help("only a `var` or a stat can be changed; for a name of the script's own, write `let` before it")
}

pub fn no_usual(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Misplaced, span, "`usual` has no meaning here")
        .help("it runs what an `instead of` replaces, so it belongs inside one")
}

pub fn uncalled(routine: &Routine, span: Span) -> Diagnostic {
    let message = format!("`{}` must be called, with brackets", routine.name.to_lowercase());
    Diagnostic::new(Code::Arguments, span, message)
        .help(format!("write it as `{}`", routine.signature()))
}
