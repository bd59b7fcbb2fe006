//! Definitions, zones, procedures, phases, tables and actions.
//!
//! Each is compiled when its type is first needed, so their order in a file does not matter.

use super::compiler::Compiler;
use super::context::Context;
use super::declare::{Declaring, Entry};
use crate::diagnostic::{Code, FileId, Span};
use crate::program::{
    Body, Builtin, Expr, ExprKind, Local, Meaning, Parameter, Routine, RoutineId, RoutineSort, Row,
    Slot, Type, VariableId,
};
use crate::syntax::ast::{self, Modifier};

#[derive(Clone, Copy)]
pub enum Written<'a> {
    Routine(&'a ast::Routine),
    Table(&'a ast::Table),
    Action(&'a ast::Action),
    /// Named in `phases` and nowhere else.
    EmptyPhase(&'a ast::Name),
    Stat(&'a ast::Name, VariableId),
}

#[derive(Clone)]
pub struct Draft<'a> {
    stage: Stage,
    file: FileId,
    written: Written<'a>,
    replacements: Vec<(FileId, Written<'a>)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Named,
    Signing,
    Signed,
    Building,
    Built,
}

impl<'a> Written<'a> {
    fn name(self) -> &'a ast::Name {
        match self {
            Written::Routine(ast::Routine { name, .. })
            | Written::Table(ast::Table { name, .. })
            | Written::Action(ast::Action { name, .. })
            | Written::EmptyPhase(name)
            | Written::Stat(name, _) => name,
        }
    }

    fn owner(self) -> Option<&'a ast::Name> {
        if let Written::Routine(routine) = self { routine.owner.as_ref() } else { None }
    }

    fn parameters(self) -> &'a [ast::Parameter] {
        match self {
            Written::Routine(ast::Routine { parameters, .. })
            | Written::Table(ast::Table { parameters, .. })
            | Written::Action(ast::Action { parameters, .. }) => parameters,
            Written::EmptyPhase(_) | Written::Stat(..) => &[],
        }
    }

    fn sort(self) -> RoutineSort {
        match self {
            Written::Routine(routine) => match routine.sort {
                ast::RoutineSort::Define => RoutineSort::Define,
                ast::RoutineSort::Zone => RoutineSort::Zone,
                ast::RoutineSort::Procedure => RoutineSort::Procedure,
                ast::RoutineSort::Phase => RoutineSort::Phase,
            },
            Written::Table(table) if table.dice.is_some() => RoutineSort::DiceTable,
            Written::Table(_) => RoutineSort::LookUp,
            Written::Action(_) => RoutineSort::Action(None),
            Written::EmptyPhase(_) => RoutineSort::Phase,
            Written::Stat(_, stat) => RoutineSort::Stat(stat),
        }
    }

    /// Whether its type comes from its body.
    fn is_inferred(self) -> bool {
        match self {
            Written::Routine(routine) => {
                routine.sort == ast::RoutineSort::Define && routine.returns.is_none()
            }
            Written::Table(_) | Written::Stat(..) => true,
            Written::Action(_) | Written::EmptyPhase(_) => false,
        }
    }
}

pub fn sort_name(sort: RoutineSort) -> &'static str {
    match sort {
        RoutineSort::Define => "a definition",
        RoutineSort::Zone => "a zone",
        RoutineSort::Stat(_) => "a stat",
        RoutineSort::LookUp => "a look-up table",
        RoutineSort::DiceTable => "a dice table",
        RoutineSort::Procedure => "a procedure",
        RoutineSort::Phase => "a phase",
        RoutineSort::Action(_) => "an action",
    }
}

fn required(name: &str, ty: Type) -> Parameter {
    Parameter { name: name.to_owned(), ty, optional: false, default: None }
}

impl<'a> Compiler<'a> {
    pub fn declare_routine(
        &mut self,
        into: &mut Declaring,
        written: Written<'a>,
        declaration: Option<&ast::Declaration>,
    ) {
        let (name, sort, file) = (written.name(), written.sort(), into.file);
        let owner = match written {
            Written::Stat(..) => Some(required("piece", Type::PIECE)),
            _ => written.owner().map(|owner| required(&owner.key, self.type_named(file, owner))),
        };
        let modifier = declaration.and_then(|declaration| declaration.modifier);
        if modifier == Some(Modifier::Replace) {
            return self.declare_replacement(file, written, owner.map(|owner| owner.ty));
        }
        let (id, field, private) = (
            RoutineId::new(self.drafts.len()),
            owner.is_some(),
            modifier == Some(Modifier::Private),
        );
        self.drafts.push(Draft { stage: Stage::Named, file, written, replacements: Vec::new() });
        self.program.routines.push(Routine {
            name: name.key.clone(),
            sort,
            field,
            parameters: owner.into_iter().collect(),
            returns: Type::Unknown,
            locals: Vec::new(),
            body: Body::Block(Vec::new()),
            asking: None,
            holding: None,
            private,
            docs: declaration.map(|declaration| declaration.docs.clone()).unwrap_or_default(),
            span: name.span,
        });
        let entry = match written {
            _ if field => Entry::Field(name.key.clone(), Meaning::Routine(id)),
            Written::EmptyPhase(_) => {
                Entry::Name(name.key.clone(), self.new_phase(name, id, false))
            }
            _ if sort == RoutineSort::Phase => Entry::Name(
                name.key.clone(),
                self.new_phase(name, id, written.parameters().is_empty()),
            ),
            _ => Entry::Name(name.key.clone(), Meaning::Routine(id)),
        };
        if let Written::Action(_) = written {
            self.actions.insert(name.span, id);
        }
        self.introduce(into, name, entry, private);
    }

    fn declare_replacement(&mut self, file: FileId, written: Written<'a>, owner: Option<Type>) {
        let name = written.name();
        let meaning = match &owner {
            Some(owner) => self.own_field(file, &name.key, owner),
            None => self.scope(file).names.get(&name.key).copied(),
        };
        let Some(id) = meaning.and_then(|meaning| self.routine_of(meaning)) else {
            let known = |compiler: &Self| {
                let scope = compiler.scope(file);
                if owner.is_some() {
                    scope.fields.keys().cloned().collect()
                } else {
                    scope.names.keys().cloned().collect()
                }
            };
            let whose =
                written.owner().map(|owner| format!(" for {}", owner.text)).unwrap_or_default();
            let message = format!("no used file has a `{}`{whose} that can be replaced", name.text);
            if let Some(help) = self.replacement_help(file, &name.key, owner.is_some()) {
                self.mistake(Code::UnknownName, name.span, message, help);
                return;
            }
            self.unknown_name(
                name,
                message,
                None,
                known,
                "leave out `replace` to declare a new one",
            );
            return;
        };
        let (old, new) = (self.program.routines[id].sort, written.sort());
        if old == new || (old.is_pure() && new.is_pure()) {
            self.drafts[id.index()].replacements.push((file, written));
        } else {
            let message = format!(
                "`{}` is {}, so {} cannot replace it",
                name.text,
                sort_name(old),
                sort_name(new)
            );
            self.mistake(
                Code::WrongType,
                name.span,
                message,
                format!("replace it with {}", sort_name(old)),
            );
        }
    }

    pub fn routine_of(&self, meaning: Meaning) -> Option<RoutineId> {
        match meaning {
            Meaning::Routine(routine) => Some(routine),
            Meaning::Phase(phase) => Some(self.program.phases[phase].routine),
            Meaning::Variable(_) | Meaning::Player(_) => None,
        }
    }

    /// Compiles whatever nothing has needed yet.
    pub fn variables_and_routines(&mut self) {
        for id in (0..self.program.variables.len()).map(VariableId::new) {
            self.variable_type(id, self.program.variables[id].span);
        }
        for id in (0..self.drafts.len()).map(RoutineId::new) {
            self.sign(id, self.program.routines[id].span);
            self.build(id);
            for (file, written) in self.drafts[id.index()].replacements.clone() {
                self.replace(id, file, written);
            }
        }
    }

    /// Makes a routine's parameters and result known. False if they cannot be.
    pub fn sign(&mut self, id: RoutineId, used_at: Span) -> bool {
        if self.drafts[id.index()].stage == Stage::Named {
            self.first(used_at, |compiler| compiler.compile_signature(id));
        }
        let inferred = self.drafts[id.index()].written.is_inferred();
        if inferred && self.drafts[id.index()].stage == Stage::Signed {
            self.first(used_at, |compiler| compiler.build(id));
        }
        let stage = self.drafts[id.index()].stage;
        if stage == Stage::Signing || (inferred && stage == Stage::Building) {
            let name = &self.program.routines[id].name;
            let help = format!(
                "work one of them out from plain values; or if the circle is meant, say what it gives, as in `define {name}(…): number = …`"
            );
            self.mistake(Code::Circular, used_at, format!("`{name}` depends on itself"), help);
            return false;
        }
        stage != Stage::Named
    }

    fn compile_signature(&mut self, id: RoutineId) {
        self.drafts[id.index()].stage = Stage::Signing;
        let Draft { file, written, .. } = self.drafts[id.index()];
        let mut parameters = self.program.routines[id].parameters.clone();
        let mut cx = Context::new(file, &written.name().key);
        for owner in &parameters {
            cx.bind(&owner.name, owner.ty.clone());
        }
        let extra = match written {
            Written::EmptyPhase(_) => vec![required("player", Type::Player)],
            _ if written.sort() == RoutineSort::DiceTable => {
                vec![required("", Type::Number), required("", Type::Number)]
            }
            _ => Vec::new(),
        };
        // The parameters take the first slots, ahead of any that their defaults need.
        let slots: Vec<Slot> = written
            .parameters()
            .iter()
            .map(|each| cx.unnamed(&each.name.key, Type::Unknown))
            .collect();
        for parameter in &extra {
            cx.unnamed(&parameter.name, parameter.ty.clone());
        }
        for (parameter, slot) in written.parameters().iter().zip(slots) {
            if cx.find(&parameter.name.key).is_some() {
                let message = format!("two parameters are called `{}`", parameter.name.text);
                self.mistake(
                    Code::Duplicate,
                    parameter.name.span,
                    message,
                    "rename one, as in `target: unit`",
                );
            }
            let parameter = self.parameter(&mut cx, parameter, written);
            cx.locals[slot.index()].ty = parameter.ty.clone();
            cx.alias(&parameter.name, slot);
            parameters.push(parameter);
        }
        parameters.extend(extra);
        self.check_parameters(written, &parameters);
        let returns = match written {
            Written::Routine(ast::Routine { returns: Some(returns), .. }) => {
                self.type_of(file, returns)
            }
            _ if written.sort() == RoutineSort::Zone => Type::Area,
            _ if written.is_inferred() => Type::Unknown,
            _ => Type::Void,
        };
        let routine = &mut self.program.routines[id];
        (routine.parameters, routine.returns, routine.locals) = (parameters, returns, cx.locals);
        self.drafts[id.index()].stage = Stage::Signed;
    }

    fn parameter(
        &mut self,
        cx: &mut Context,
        parameter: &ast::Parameter,
        of: Written<'_>,
    ) -> Parameter {
        let name = &parameter.name;
        let stated = match (&parameter.annotation, of) {
            (Some(annotation), _) => Some(self.type_of(cx.file, annotation)),
            (None, Written::Table(table)) if table.dice.is_none() && cx.visible.is_empty() => {
                Some(if table.rows.iter().any(|(band, _)| band.length) {
                    Type::Length
                } else {
                    Type::Number
                })
            }
            (None, _) => self.known_type(cx.file, &name.key),
        };
        let default = parameter.default.as_ref().map(|default| {
            cx.purely("a default", |cx| match &stated {
                Some(stated) => self.typed(cx, default, stated),
                None => self.value(cx, default),
            })
        });
        let ty = match (stated, &default) {
            (Some(stated), _) => stated,
            (None, Some(default)) => self.definite(default, &name.text),
            (None, None) => {
                let help = format!("give its type, as in `{0}: unit` or `{0}: number`", name.text);
                self.unknown_name(
                    name,
                    format!("it is not clear what `{}` is", name.text),
                    None,
                    |all| all.type_names(cx.file),
                    &help,
                )
                .ty
            }
        };
        Parameter { name: name.key.clone(), ty, optional: default.is_some(), default }
    }

    fn check_parameters(&mut self, written: Written<'_>, parameters: &[Parameter]) {
        let all = |fits: fn(&Type) -> bool| {
            parameters.iter().all(|each| each.ty == Type::Unknown || fits(&each.ty))
        };
        let (message, help) = match written.sort() {
            RoutineSort::Phase
                if parameters.len() > 1
                    || written.owner().is_some()
                    || !all(|ty| *ty == Type::Player) =>
            {
                (
                    "a phase takes a player or nothing",
                    "write `(player)` for each player's own phase, or no brackets for one that all share",
                )
            }
            RoutineSort::Action(_) if !all(|ty| matches!(ty, Type::Player | Type::Piece(_))) => (
                "an action takes only pieces and the player",
                "choose anything else inside it, with `chooses`",
            ),
            RoutineSort::LookUp if parameters.first().is_none_or(|key| !key.ty.is_amount()) => (
                "a table needs dice to roll or a number to look up",
                "write `table name on D6 { … }`, or `table name(kills) { … }`",
            ),
            _ => return,
        };
        self.mistake(Code::Arguments, written.name().span, message, help);
    }

    fn build(&mut self, id: RoutineId) {
        let Draft { file, written, stage, .. } = self.drafts[id.index()];
        if stage == Stage::Signed {
            self.drafts[id.index()].stage = Stage::Building;
            let names: Vec<String> =
                self.program.routines[id].parameters.iter().map(|each| each.name.clone()).collect();
            self.compile_body(id, file, written, &names);
            self.drafts[id.index()].stage = Stage::Built;
        }
    }

    /// A replacement keeps the parameters, defaults and result of what it replaces.
    fn replace(&mut self, id: RoutineId, file: FileId, written: Written<'a>) {
        let old = self.program.routines[id].written_parameters().to_vec();
        let new: Vec<&ast::Name> = written
            .owner()
            .into_iter()
            .chain(written.parameters().iter().map(|each| &each.name))
            .collect();
        let stated = written.parameters().iter().map(|each| match &each.annotation {
            Some(annotation) => Some(self.type_of(file, annotation)),
            None => self.known_type(file, &each.name.key),
        });
        let stated: Vec<Option<Type>> = stated.collect();
        let differs = |(stated, old): (&Option<Type>, &Parameter)| {
            stated.as_ref().is_some_and(|stated| !self.program.fits(&old.ty, stated))
        };
        if new.len() != old.len() || stated.iter().rev().zip(old.iter().rev()).any(differs) {
            let message =
                format!("`{}` has other parameters than the one it replaces", written.name().text);
            let help = format!(
                "write it as `{}`; to change it for some pieces only, use `instead of` in a rule",
                self.signature(id)
            );
            self.mistake(Code::Arguments, written.name().span, message, help);
            return;
        }
        self.compile_body(
            id,
            file,
            written,
            &new.iter().map(|name| name.key.clone()).collect::<Vec<String>>(),
        );
        let routine = &mut self.program.routines[id];
        routine.span = written.name().span;
        if let RoutineSort::Stat(_) | RoutineSort::LookUp = routine.sort {
            routine.sort = written.sort();
        }
    }

    fn compile_body(
        &mut self,
        id: RoutineId,
        file: FileId,
        written: Written<'a>,
        names: &[String],
    ) {
        let Routine { sort, returns, locals, .. } = &self.program.routines[id];
        let (sort, returns) = (*sort, returns.clone());
        let mut cx = Context { locals: locals.clone(), ..Context::new(file, &written.name().key) };
        for (index, name) in names.iter().enumerate() {
            cx.locals[index].name.clone_from(name);
            cx.alias(name, Slot::new(index));
        }
        written.parameters().iter().for_each(|each| self.declares(&mut cx, &each.name));
        cx.pure = sort.is_pure().then(|| sort_name(sort));
        cx.inferring = returns == Type::Unknown && written.is_inferred();
        cx.returns = Some(returns);
        let body = match written {
            Written::Routine(routine) => {
                if let Some(asking) = &routine.asking {
                    self.program.routines[id].asking = Some(self.text(&mut cx, asking));
                }
                if let Some(held) = &routine.held {
                    self.program.routines[id].holding = self.zone_holding(id, file, routine, held);
                }
                match &routine.body {
                    ast::Body::Builtin => self.builtin(routine),
                    body => self.body(&mut cx, body, routine.name.span),
                }
            }
            Written::Table(table) => self.table(&mut cx, table),
            Written::Action(action) => {
                cx.rule = if let RoutineSort::Action(rule) = sort { rule } else { None };
                cx.active_is_player = true;
                self.body(&mut cx, &action.body, action.name.span)
            }
            Written::EmptyPhase(_) => Body::Block(Vec::new()),
            Written::Stat(name, stat) => {
                let ty = self.variable_type(stat, name.span);
                cx.returns = Some(ty.clone());
                let piece = Expr::new(ExprKind::Local(Slot(0)), Type::PIECE, name.span);
                Body::Value(Expr::new(
                    ExprKind::Variable(stat, Some(Box::new(piece))),
                    ty,
                    name.span,
                ))
            }
        };
        let routine = &mut self.program.routines[id];
        (routine.body, routine.returns, routine.locals) =
            (body, cx.returns.unwrap_or_default(), cx.locals);
    }

    fn builtin(&mut self, routine: &ast::Routine) -> Body {
        let owner =
            routine.owner.as_ref().map(|owner| format!("{}.", owner.key)).unwrap_or_default();
        Builtin::named(&(owner + routine.name.key.as_str())).map(Body::Builtin).unwrap_or_else(
            || {
                let message = format!("the engine has no `{}`", routine.name.text);
                Body::Value(self.mistake(
                    Code::UnknownName,
                    routine.name.span,
                    message,
                    "leave out `builtin`, and give it a body",
                ))
            },
        )
    }

    fn table(&mut self, cx: &mut Context, table: &ast::Table) -> Body {
        let dice = table.dice.as_ref().map(|dice| self.dice(cx, dice));
        let prose = table.prose.iter().map(|text| self.text(cx, text)).collect();
        let lengths = dice
            .as_ref()
            .map_or(cx.locals.first().is_some_and(|key: &Local| key.ty == Type::Length), |dice| {
                dice.ty == Type::DistanceDice
            });
        let blocks = table.rows.iter().any(|(_, body)| !matches!(body, ast::Body::Value(_)));
        if cx.returns == Some(Type::Unknown)
            && (table.rows.is_empty() || (blocks && dice.is_some()))
        {
            (cx.returns, cx.inferring) = (Some(Type::Void), false);
        }
        let values = table.rows.iter().filter_map(|(_, body)| match body {
            ast::Body::Value(value) => Some(value),
            _ => None,
        });
        cx.loose_words = self.loose_words(cx, values);
        let mut rows = Vec::new();
        for (band, body) in &table.rows {
            if band.length != lengths && band.most != 0.0 {
                let (wanted, example) =
                    if lengths { ("lengths", "0\"-6\"") } else { ("numbers", "1-3") };
                self.mistake(
                    Code::WrongType,
                    band.span,
                    format!("this table's keys are {wanted}"),
                    format!("write it like `{example}`"),
                );
            }
            let span = match body {
                ast::Body::Block(block) => block.span,
                ast::Body::Value(value) => value.span,
                ast::Body::Rhai(span) | ast::Body::RhaiFile(ast::Title { span, .. }) => *span,
                ast::Body::Builtin => band.span,
            };
            rows.push(Row { band: *band, body: cx.scoped(|cx| self.body(cx, body, span)), span });
        }
        if table.rows.is_empty() {
            self.mistake(
                Code::BadValue,
                table.name.span,
                "this table has no rows",
                "add rows such as `1-3: 0` and `4-6: 1`",
            );
        }
        Body::Table { dice, prose, rows }
    }

    /// How a routine is written when it is called: `fight(attacker: unit, target: unit)`.
    pub fn signature(&self, id: RoutineId) -> String {
        self.program.signature(&self.program.routines[id])
    }
}
