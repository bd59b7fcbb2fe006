//! What every script shares: the game's types, and rhai's own functions, mended.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{
    Array, Dynamic, FuncRegistration, ImmutableString, Map, Module, NativeCallContext, RhaiFunc,
};

use super::desk::{Desk, Outcome};
use super::value::{Area, Edge, Length, Names, Phase, Piece, Player, Point};
use super::weight::weigh;
use super::{arithmetic, arrays, compare};
use crate::dice::Dice;
use crate::game::Game;
use crate::game::show::Voice;
use crate::script::BARRED;

pub const ANY: TypeId = TypeId::of::<Dynamic>();

/// The game's values: rhai's type for each, and the name that `type_of` gives.
pub fn types() -> [(TypeId, &'static str, &'static str); 9] {
    fn entry<T: 'static>(name: &'static str) -> (TypeId, &'static str, &'static str) {
        (TypeId::of::<T>(), std::any::type_name::<T>(), name)
    }
    [
        entry::<Piece>("piece"),
        entry::<Player>("player"),
        entry::<Length>("length"),
        entry::<Point>("point"),
        entry::<Edge>("edge"),
        entry::<Area>("area"),
        entry::<Phase>("phase"),
        entry::<Dice>("dice"),
        entry::<Names>("game"),
    ]
}

/// Adds a function that changes none of its arguments.
pub fn add(
    module: &mut Module,
    name: &str,
    types: &[TypeId],
    work: impl Fn(&NativeCallContext<'_>, &[&Dynamic]) -> Outcome + 'static,
) {
    let func =
        Rc::new(move |rhai: Option<NativeCallContext<'_>>, arguments: &mut [&mut Dynamic]| {
            let arguments: Vec<&Dynamic> = arguments.iter().map(|argument| &**argument).collect();
            work(&rhai.expect("it is registered as having a context"), &arguments)
        });
    let function = RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true };
    FuncRegistration::new(name).set_into_module_raw(module, types, function);
}

pub fn common(desk: &Rc<Desk>) -> Module {
    let mut module = Module::new();
    for (id, path, name) in types() {
        module.set_custom_type_raw(path, name);
        for printer in ["to_string", "to_debug"] {
            let desk = Rc::clone(desk);
            add(&mut module, printer, &[id], move |_, with| {
                desk.borrow(|game| Ok(game.show_value(with[0], Voice::Prose).into()))
            });
        }
    }
    compare::register(&mut module);
    arithmetic::register(&mut module);
    arrays::register(&mut module);
    padding(&mut module, desk);
    let desk = Rc::clone(desk);
    add(&mut module, "to_json", &[TypeId::of::<Map>()], move |_, with| {
        let plain = desk.borrow(|game| Ok(in_words(game, with[0])))?;
        Ok(rhai::format_map_as_json(&plain.cast()).into())
    });
    for (name, types) in BARRED {
        add(&mut module, name, types, move |_, _| {
            Err(format!("a script cannot use `{name}`").into())
        });
    }
    module
}

/// The same value, with each of the game's in it as a report would have it.
fn in_words(game: &mut Game, value: &Dynamic) -> Dynamic {
    if let Ok(items) = value.as_array_ref() {
        items.iter().map(|item| in_words(game, item)).collect::<Array>().into()
    } else if let Ok(map) = value.as_map_ref() {
        map.iter().map(|(key, item)| (key.clone(), in_words(game, item))).collect::<Map>().into()
    } else if value.is_variant() {
        game.show_value(value, Voice::Prose).into()
    } else {
        value.flatten_clone()
    }
}

/// `pad` makes a large value in one operation and without a variable, so it weighs what it adds.
fn padding(module: &mut Module, desk: &Rc<Desk>) {
    let lacking =
        |wanted: i64, length: usize| usize::try_from(wanted).unwrap_or(0).saturating_sub(length);
    let scales = Rc::clone(desk);
    module.set_native_fn("pad", move |items: &mut Array, wanted: i64, item: Dynamic| {
        let more = lacking(wanted, items.len());
        weigh(&scales, &item, more).map(|()| items.extend(std::iter::repeat_n(item, more)))
    });
    let desk = Rc::clone(desk);
    let pad = move |text: &mut ImmutableString, wanted: i64, filler: ImmutableString| {
        let more = lacking(wanted, text.chars().count());
        weigh(&desk, &Dynamic::UNIT, more)
            .map(|()| *text += filler.chars().cycle().take(more).collect::<String>())
    };
    module.set_native_fn("pad", pad.clone());
    module.set_native_fn("pad", move |text: &mut ImmutableString, wanted: i64, filler: char| {
        pad(text, wanted, filler.to_string().into())
    });
}
