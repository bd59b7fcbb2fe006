//! Makes a script ready: points its names at the game, and gives rhai a function for each.

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Module, Position};

use super::call::Call;
use super::compare::{CASE, as_a_case};
use super::standard::{self, ANY, add};
use super::value::{self, Area, Edge, Names, Piece};
use super::{Hook, Ready, weight};
use crate::diagnostic::Diagnostic;
use crate::program::{Body, Program, RoutineId, RoutineSort, Script, Type, limits};
use crate::script;
use crate::script::{Change, HostFunction, Listing, Mention, Survey, Usage};

/// `turn` is rewritten as `scn__.turn`, and `arrive(unit)` as `scn__arrive(unit)`, which no
/// function of rhai's can be mistaken for.
const ROOT: &str = "scn__";
const BEFORE_A_NAME: &str = "scn__.";
const COPY_OF: &str = "scn__(";

pub fn prepare(
    program: &Program,
    scripts: &super::Scripts,
    script: &Script,
    replaces: Option<(RoutineId, usize)>,
) -> Result<Ready, Diagnostic> {
    let (mut engine, written) = (script::raw_engine(), Listing::of(&program.sources, script.span)?);
    let survey = Survey::of(&script::parse(&engine, &written)?, &written, script);
    let prefix = |mention: &Mention| match mention.usage {
        Usage::Name { .. } => Some((mention.span.start, BEFORE_A_NAME)),
        _ => survey.routine_called(program, script, mention).map(|_| (mention.span.start, ROOT)),
    };
    let copies = survey.contended.iter().flat_map(|span| [(span.start, COPY_OF), (span.end, ")")]);
    let mut insertions: Vec<(u32, &str)> =
        survey.mentions.iter().filter_map(prefix).chain(copies).collect();
    let switches = script::switches(&written);
    let marks: Vec<_> = (0..switches.len()).map(|number| format!(" {number} {CASE} ")).collect();
    insertions.extend(switches.iter().zip(&marks).map(|((at, _), mark)| (at.end, mark.as_str())));
    let listing = written.with(insertions)?;
    engine.register_custom_operator(CASE, 2).expect("it is no word of rhai's");
    engine.register_fn(CASE, move |number: i64, value: Dynamic| {
        let cases = switches.get(number as usize).map_or(&[][..], |(_, cases)| cases);
        as_a_case(cases, value.flatten())
    });
    let depth = (survey.nesting as u32).next_multiple_of(limits::CALL);
    // A function that uses no variable is not watched.
    engine
        .set_max_call_levels(limits::RHAI_CALL_DEPTH.min((limits::DEPTH / depth.max(1)) as usize));
    let ast = script::parse(&engine, &listing)?;
    let hook = Rc::new(Hook {
        desk: Rc::clone(&scripts.desk),
        script: script.clone(),
        listing,
        changes: survey
            .mentions
            .iter()
            .filter_map(|mention| Some((mention.span, mention.change?)))
            .collect(),
        dice: (survey.keys.iter())
            .filter(|text| text.len() < 40 && text.contains(['d', 'D']))
            .filter_map(|text| Some((text.clone(), script::dice_written(text, script.span).ok()?)))
            .collect(),
        replaces,
        depth,
        rule: program.routines.iter().find_map(|routine| match (routine.sort, &routine.body) {
            (RoutineSort::Action(rule), Body::Rhai(body)) if body.span == script.span => rule,
            _ => None,
        }),
        subject: (script.parameters.iter())
            .filter(|(_, (_, of))| matches!(of, Type::Player | Type::Piece(_)))
            .min_by_key(|(name, (slot, _))| (*name != "player", *slot))
            .map(|(_, parameter)| parameter.clone()),
    });
    engine.register_global_module(Rc::clone(
        scripts.common.get_or_init(|| standard::common(&scripts.desk).into()),
    ));
    engine.register_global_module(functions(program, &hook, &survey).into());
    watch(&mut engine, &hook);
    let used = |name: &String| {
        survey
            .mentions
            .iter()
            .any(|mention| matches!(mention.usage, Usage::Parameter) && mention.name == *name)
    };
    let parameters = script.parameters.iter().filter(|(name, _)| used(name));
    let parameters =
        parameters.map(|(name, (slot, of))| (slot.index(), name.into(), of.clone())).collect();
    Ok(Ready { hook, engine, ast, parameters })
}

fn watch(engine: &mut Engine, hook: &Rc<Hook>) {
    let desk = Rc::clone(&hook.desk);
    engine.on_progress(move |_| desk.count(1).err().map(|_| Dynamic::UNIT));
    let (desk, depth) = (Rc::clone(&hook.desk), hook.depth);
    #[expect(deprecated, reason = "rhai marks its volatile interfaces so")]
    engine.on_var(move |name, _, context| match context.scope().get(name) {
        _ if name == ROOT => Ok(Some(Dynamic::from(Names))),
        Some(value) => {
            desk.allow_depth(depth * (1 + context.call_level() as u32))?;
            weight::weigh(&desk, value, 1).map(|()| None)
        }
        None => Ok(None),
    });
    let hook = Rc::clone(hook);
    let print = move |text: &str| {
        // If this fails, the desk stops the script at its next operation.
        let _ = hook.desk.borrow(|game| {
            let code = Rc::clone(&game.code);
            let mut call = Call {
                game,
                program: &code.program,
                hook: &hook,
                rhai: None,
                span: hook.script.span,
            };
            call.may_act("print").and_then(|()| call.say(&text.into()))
        });
    };
    engine.on_print(print.clone()).on_debug(move |text, _, _| print(text));
}

fn functions(program: &Program, hook: &Rc<Hook>, survey: &Survey) -> Module {
    let mut module = Module::new();
    add(&mut module, ROOT, &[ANY], |_, with| Ok(with[0].flatten_clone()));
    let (mut properties, mut calls) = (BTreeSet::new(), BTreeSet::new());
    for mention in &survey.mentions {
        match &mention.usage {
            Usage::Name { .. } | Usage::Property { .. } => properties.extend([&mention.name]),
            Usage::Call { texts, .. } => {
                let routine = survey.routine_called(program, &hook.script, mention);
                calls.insert((&mention.name, texts.len(), routine));
            }
            Usage::Parameter => {}
        }
    }
    properties.into_iter().for_each(|name| property(&mut module, hook, name));
    for (name, count, routine) in calls {
        let (hook, types, host) = (Rc::clone(hook), vec![ANY; count], HostFunction::named(name));
        let is_field = hook.script.names(program).fields.contains_key(name);
        if let Some(routine) = routine {
            add(&mut module, &format!("{ROOT}{name}"), &types, move |rhai, with| {
                hook.visit(rhai, |call| call.routine(routine, with))
            });
        } else if host.is_some() || is_field || hook.script.routine(program, name).is_some() {
            let called = name.clone();
            add(&mut module, name, &types, move |rhai, with| {
                hook.visit(rhai, |call| call.by_name(&called, host, with))
            });
        }
    }
    for area in
        [TypeId::of::<Area>(), TypeId::of::<Piece>(), TypeId::of::<Edge>(), TypeId::of::<()>()]
    {
        let hook = Rc::clone(hook);
        add(&mut module, "contains", &[area, ANY], move |rhai, with| {
            hook.visit(rhai, |call| call.contains(with[0], with[1]))
        });
    }
    standard::types().into_iter().for_each(|(owner, ..)| by_text(&mut module, hook, owner));
    module
}

fn property(module: &mut Module, hook: &Rc<Hook>, name: &str) {
    let (reader, field) = (Rc::clone(hook), name.to_owned());
    add(module, &format!("get${name}"), &[ANY], move |rhai, with| {
        reader.visit(rhai, |call| call.read(with[0], &field))
    });
    let (hook, field) = (Rc::clone(hook), name.to_owned());
    add(module, &format!("set${name}"), &[ANY, ANY], move |rhai, with| {
        match hook.changes.get(&hook.listing.span(rhai.call_position())) {
            Some(&change) => hook.visit(rhai, |call| {
                call.write(with[0], &field, with[1], change).map(Dynamic::from)
            }),
            None => Ok(Dynamic::UNIT),
        }
    });
}

/// `unit["größe"]` and `game["loop"]`, for the names that rhai cannot spell.
fn by_text(module: &mut Module, hook: &Rc<Hook>, owner: TypeId) {
    let (reader, hook, text) = (Rc::clone(hook), Rc::clone(hook), TypeId::of::<ImmutableString>());
    add(module, "index$get$", &[owner, text], move |rhai, with| {
        reader.visit(rhai, |call| call.read(with[0], &with[1].to_string().to_lowercase()))
    });
    add(module, "index$set$", &[owner, text, ANY], move |rhai, with| {
        let name = with[1].to_string().to_lowercase();
        let stored = hook.visit(rhai, |call| {
            let variable = call.variable(with[0], &name).is_some();
            if variable && !value::equal(&call.read(with[0], &name)?, with[2]) {
                call.write(with[0], &name, with[2], Change::Assigned)?;
            }
            Ok(variable.into())
        })?;
        // Rhai reports this error for an assignment, and drops it when it is only storing back.
        let refusal = || EvalAltResult::ErrorIndexingType(name, Position::NONE).into();
        (stored.as_bool() == Ok(true)).then_some(Dynamic::UNIT).ok_or_else(refusal)
    });
}
