//! Finds the mistakes in a rhai script before play, and notes the names of its rolls.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::compile::lint::never_succeeds;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::{
    Meaning, Program, RoutineId, RoutineSort, Scope, Script, Type, VariableSort, limits,
};
use crate::script;
use crate::script::{
    Arities, BARRED, Change, HOSTS, Host, HostFunction, Literal, Mention, PROPERTIES, Survey, Usage,
};
use crate::text::wording;

type Checked<T = ()> = Result<T, Diagnostic>;

struct Checker<'a> {
    program: &'a Program,
    script: &'a Script,
    scope: &'a Scope,
    survey: &'a Survey,
    standard: Rc<Arities>,
    /// The type of each name and property so far, where it is known.
    types: BTreeMap<Span, Type>,
    rolls: Vec<String>,
}

pub fn check(program: &mut Program, script: &Script) -> Vec<Diagnostic> {
    let survey = match Survey::read(&program.sources, script) {
        Ok(survey) => survey,
        Err(mistake) => return vec![mistake],
    };
    let mut checker = Checker {
        program,
        script,
        scope: script.names(program),
        survey: &survey,
        standard: script::standard_functions(),
        types: BTreeMap::new(),
        rolls: Vec::new(),
    };
    let mistakes =
        survey.mentions.iter().filter_map(|mention| checker.mention(mention).err()).collect();
    for name in checker.rolls {
        if !name.is_empty() && !program.rolls.contains(&name) {
            program.rolls.push(name);
        }
    }
    mistakes
}

impl Checker<'_> {
    fn mention(&mut self, mention: &Mention) -> Checked {
        let of = match &mention.usage {
            Usage::Parameter => self.script.parameters.get(&mention.name).map(|(_, of)| of.clone()),
            Usage::Name { compared } => self.name(mention, compared)?,
            Usage::Property { of } => {
                self.property(mention, of.and_then(|owner| self.types.get(&owner)))?
            }
            Usage::Call { texts, named, .. } => return self.call(mention, texts, named.as_deref()),
        };
        self.types.extend(of.map(|of| (mention.span, of)));
        Ok(())
    }

    fn name(&self, mention: &Mention, compared: &[Literal]) -> Checked<Option<Type>> {
        let (name, span) = (mention.name.as_str(), mention.span);
        let Some(meaning) = self.script.meaning(self.program, name) else {
            return match name {
                "usual" if self.script.replaces.is_none() => Err(script::no_usual(span)),
                _ if name != "usual"
                    && self.script.all_names(self.program).all(|known| known != name) =>
                {
                    Err(self.unknown_name(mention))
                }
                _ if mention.change == Some(Change::Assigned) && name != "game" => {
                    Err(script::not_a_variable(name, span))
                }
                _ => Ok((name == "player").then_some(Type::Player)),
            };
        };
        let of = self.meaning(mention, meaning, 0)?;
        if let Type::Word(option) = of
            && let VariableSort::Option(words) = &self.program.variables[option].sort
            && let Some((word, span)) = compared
                .iter()
                .find(|(word, _)| words.iter().all(|known| known.to_lowercase() != *word))
        {
            return Err(script::unknown(
                word,
                &self.program.a_type(&of),
                words.iter().map(String::as_str),
                *span,
            ));
        }
        Ok(Some(of))
    }

    fn unknown_name(&self, mention: &Mention) -> Diagnostic {
        let name = mention.name.as_str();
        let known = self
            .survey
            .locals
            .iter()
            .map(String::as_str)
            .chain(self.script.all_names(self.program));
        let mistake = script::unknown(name, "a name that this script has", known, mention.span);
        if self.script.parameters.contains_key(name) || self.survey.locals.contains(name) {
            mistake.help("a `let` lasts from its line to the end of its block, and a `fn` sees only what is passed to it")
        } else if self.scope.tags.contains_key(name) {
            mistake.help(format!("in rhai, a keyword or a kind goes in quotes: `all(\"{name}\")`, `piece.is(\"{name}\")`"))
        } else if script::dice_written(name, mention.span).is_ok() {
            mistake.help(format!("in rhai, dice go in quotes: `roll(\"{name}\")`"))
        } else if mistake.help.is_none() {
            mistake.help(format!("declare it first, with `let {name} = …;`"))
        } else {
            mistake
        }
    }

    /// The type of a name or a field. `owners` is 1 if something stands before it with a dot.
    fn meaning(&self, mention: &Mention, meaning: Meaning, owners: usize) -> Checked<Type> {
        let changeable = self.program.assignable(meaning).is_some();
        let of = match meaning {
            Meaning::Variable(id) => self.program.variables[id].ty.clone(),
            Meaning::Routine(id) => {
                let routine = &self.program.routines[id];
                if !routine.sort.is_pure() || !routine.arity().contains(&owners) {
                    return Err(script::uncalled(routine, mention.span));
                }
                routine.returns.clone()
            }
            Meaning::Player(_) => Type::Player,
            Meaning::Phase(_) => Type::Phase,
        };
        match mention.change {
            Some(Change::Assigned) if !changeable => {
                Err(script::not_a_variable(&mention.name, mention.span))
            }
            Some(_) if changeable && self.script.pure => {
                Err(script::impure(&mention.name, mention.span))
            }
            _ => Ok(of),
        }
    }

    fn property(&self, mention: &Mention, owner: Option<&Type>) -> Checked<Option<Type>> {
        let (program, name) = (self.program, mention.name.as_str());
        if let Some(field) = owner.and_then(|owner| program.field(self.scope, owner, name)) {
            return self.meaning(mention, field, 1).map(Some);
        }
        // In play, a piece may turn out to be of a narrower kind, and a place to be a piece.
        let could_own = |field: &Type| {
            owner.is_none_or(|owner| {
                program.fits(owner, field) || (*owner != Type::Area && program.fits(field, owner))
            })
        };
        let fields = self.scope.fields.iter().filter(|(_, fields)| {
            fields.iter().any(|&field| could_own(&program.field_owner(field)))
        });
        let given = PROPERTIES.iter().filter(|(_, of)| could_own(of)).map(|(name, _)| *name);
        let plain = owner.is_none_or(|owner| {
            matches!(owner, Type::List(_) | Type::Text | Type::Number | Type::Word(_))
        });
        let standard =
            self.standard.keys().filter(|_| plain).filter_map(|name| name.strip_prefix("get$"));
        let survey = self.survey;
        let assigned = survey
            .mentions
            .iter()
            .filter(|other| other.change == Some(Change::Assigned))
            .map(|other| &other.name);
        let keys =
            survey.keys.iter().chain(assigned).filter(|_| owner.is_none() && survey.has_maps);
        let after_game = self.scope.names.keys().filter(|_| {
            owner.is_none() && survey.mentions.iter().any(|other| other.name == "game")
        });
        let known = fields
            .map(|(name, _)| name)
            .chain(after_game)
            .chain(keys)
            .map(String::as_str)
            .chain(given)
            .chain(standard);
        if known.clone().any(|known| known == name) {
            return match name {
                "score" if mention.change == Some(Change::Assigned) && owner.is_some() => {
                    Err(script::not_a_variable(name, mention.span)
                        .help("add to a score with `player.scores(3)`"))
                }
                _ => Ok(None),
            };
        }
        let what = format!(
            "something that {} has",
            owner.map_or("anything".to_owned(), |owner| program.a_type(owner))
        );
        let mistake = script::unknown(name, &what, known, mention.span);
        Err(match self.scope.tags.contains_key(name) {
            true => mistake.help(format!("test for it with `.is(\"{name}\")`")),
            false if self.callables().any(|known| known == name) => {
                mistake.help(format!("it is called with brackets: `.{name}()`"))
            }
            false => mistake,
        })
    }

    fn callables(&self) -> impl Iterator<Item = &str> {
        let own = self.survey.functions.iter().map(|(name, _)| name.as_str());
        let standard = self.standard.keys().map(String::as_str).filter(|name| !name.contains('$'));
        own.chain(self.script.routine_names(self.program))
            .chain(HOSTS.iter().map(|host| host.name))
            .chain(standard)
    }

    fn call(
        &mut self,
        mention: &Mention,
        texts: &[Option<Literal>],
        named: Option<&[Literal]>,
    ) -> Checked {
        let (program, name, span, count) =
            (self.program, mention.name.as_str(), mention.span, texts.len());
        let method = matches!(mention.usage, Usage::Call { method: true, .. });
        if count > limits::RHAI_ARGUMENTS {
            return Err(Diagnostic::new(
                Code::Limit,
                span,
                format!("a call has at most {} arguments", limits::RHAI_ARGUMENTS),
            )
            .help("give the rest by name, in a map"));
        }
        if let Some(routine) = self.survey.routine_called(program, self.script, mention) {
            return self.routine(routine, count, named, span);
        }
        let fields = self.scope.fields.get(name).into_iter().flatten();
        let fields = fields.filter_map(|field| {
            if let Meaning::Routine(routine) = field { Some(*routine) } else { None }
        });
        let routines: Vec<RoutineId> = fields.chain(self.script.routine(program, name)).collect();
        let (host, standard) = (HostFunction::named(name), self.standard.get(name));
        let in_a_map = method && self.survey.has_maps && self.survey.keys.contains(name);
        if self.survey.defines(name, count - usize::from(method))
            || in_a_map
            || standard.is_some_and(|counts| counts.contains(&count))
        {
            return Ok(());
        }
        let fitting = routines
            .iter()
            .find(|&&routine| program.routines[routine].takes(count, named.is_some()));
        let own = self.survey.functions.iter().find(|(own, _)| own == name);
        match (fitting, host, routines.first(), own, standard) {
            (Some(&routine), ..) | (_, None, Some(&routine), ..) => {
                self.routine(routine, count, named, span)
            }
            (_, Some(host), ..) => {
                self.host(host, texts, named, span)?;
                self.hopeless_roll(host, mention).map_or(Ok(()), Err)
            }
            (.., Some((_, takes)), _) => {
                let mistake = script::wrong_arguments(name, count, "", span);
                Err(mistake.help(format!(
                    "it takes {}, and is called without a dot",
                    wording::counted(*takes, "value")
                )))
            }
            (.., Some(counts)) => {
                let counts = wording::joined(counts.iter().map(usize::to_string), "or");
                Err(script::wrong_arguments(name, count, "", span)
                    .help(format!("it takes {counts}, counting any that stands before a dot")))
            }
            _ => Err(self.unknown_function(name, span)),
        }
    }

    fn hopeless_roll(&self, function: &HostFunction, call: &Mention) -> Option<Diagnostic> {
        let Usage::Call { texts, integers, .. } = &call.usage else { return None };
        if function.host != Host::RollNeeding || self.program.sources.get(call.span.file).bundled {
            return None;
        }
        let ((written, at), needing) = (texts.first()?.as_ref()?, (*integers.get(1)?)?);
        let dice = script::dice_written(written, *at).ok()?;
        let help = format!(
            "`roll_needing` counts dice one by one; to test their total, write `roll(\"{written}\") >= {needing}`"
        );
        Some(never_succeeds(dice, needing as f64, call.span)?.help(help))
    }

    fn unknown_function(&self, name: &str, span: Span) -> Diagnostic {
        if BARRED.iter().any(|(barred, _)| *barred == name) {
            let help = "a game depends only on its files and its dice";
            return Diagnostic::new(Code::Rhai, span, format!("a script cannot use `{name}`"))
                .help(help);
        }
        let mistake = script::unknown(
            name,
            "a function, a procedure or a definition",
            self.callables(),
            span,
        );
        if self.survey.locals.contains(name) {
            mistake.help(format!("a closure is called as `{name}.call(…)`"))
        } else if self.scope.names.contains_key(name) || self.scope.fields.contains_key(name) {
            mistake.help("it is a value: leave out the brackets")
        } else if name == "count" {
            mistake.help("in rhai, write `.len()`")
        } else {
            mistake
        }
    }

    fn routine(
        &mut self,
        id: RoutineId,
        count: usize,
        named: Option<&[Literal]>,
        span: Span,
    ) -> Checked {
        let routine = &self.program.routines[id];
        if self.script.pure && !routine.sort.is_pure() {
            return Err(script::impure(&routine.name, span));
        }
        self.rolls.extend(
            (routine.sort == RoutineSort::DiceTable).then(|| wording::key_of(&routine.name)),
        );
        self.arguments(id, count, named, span)
    }

    fn arguments(
        &self,
        id: RoutineId,
        count: usize,
        named: Option<&[Literal]>,
        span: Span,
    ) -> Checked {
        let routine = &self.program.routines[id];
        if !routine.takes(count, named.is_some()) {
            return Err(script::wrong_arguments(&routine.name, count, &routine.signature(), span));
        }
        let names = routine.argument_names();
        all_among(
            named,
            &names.iter().map(String::as_str).collect::<Vec<_>>(),
            &format!("a parameter of `{}`", routine.name),
        )
    }

    fn host(
        &mut self,
        function: &HostFunction,
        texts: &[Option<Literal>],
        named: Option<&[Literal]>,
        span: Span,
    ) -> Checked {
        let (program, script) = (self.program, self.script);
        let settings = named.filter(|_| !function.settings.is_empty());
        let count = texts.len() - usize::from(settings.is_some());
        // The last argument may be a variable that holds the settings.
        let held = !function.settings.is_empty()
            && self.survey.has_maps
            && count > 0
            && function.arity().contains(&(count - 1));
        if !function.arity().contains(&count) && !held {
            return Err(script::wrong_arguments(function.name, count, &function.signature(), span));
        } else if function.acts && script.pure {
            return Err(script::impure(function.name, span));
        } else if function.host == Host::Usual && script.replaces.is_none() {
            return Err(script::no_usual(span));
        }
        for (parameter, literal) in function.parameters.iter().zip(texts) {
            let Some((text, at)) = literal else { continue };
            match parameter.trim_end_matches('?') {
                "dice" => _ = script::dice_written(text, *at)?,
                "name" => self.rolls.push(wording::key_of(text)),
                "kind" | "pieces" => _ = script.kind(program, text, *at)?,
                "tag" => _ = script.tag(program, text, *at)?,
                "title" => _ = program.rule_titled(text, *at)?,
                "routine" if function.host == Host::May => {
                    self.arguments(
                        script.named_routine(program, text, *at)?,
                        count - 1,
                        named,
                        *at,
                    )?;
                }
                "routine" => {
                    self.routine(script.named_routine(program, text, *at)?, count - 1, named, *at)?
                }
                _ => {}
            }
        }
        all_among(settings, function.settings, &format!("a setting of `{}`", function.name))
    }
}

fn all_among(given: Option<&[Literal]>, known: &[&str], what: &str) -> Checked {
    let Some((name, span)) =
        given.unwrap_or_default().iter().find(|(name, _)| !known.contains(&name.as_str()))
    else {
        return Ok(());
    };
    Err(script::unknown(name, what, [], *span).among(name, "names", known.iter().copied()))
}
