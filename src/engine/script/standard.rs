//! What every script shares: operators on the game's values, and rhai's own functions, mended.

use std::any::TypeId;
use std::rc::Rc;

use rhai::{
    Array, Dynamic, FnPtr, FuncRegistration, ImmutableString, Module, NativeCallContext, RhaiFunc,
};

use super::desk::{Desk, Outcome};
use super::explain::a_type;
use super::value::{self, Area, Edge, Length, Names, Phase, Piece, Player, Point, from_length};
use super::weight::weigh;
use crate::dice::Dice;
use crate::engine::show::Voice;
use crate::engine::word::whole;
use crate::program::script::BARRED;
use crate::program::{Comparison, Rounding, limits};

pub const ANY: TypeId = TypeId::of::<Dynamic>();
const LENGTH: TypeId = TypeId::of::<Length>();
const FLOAT: TypeId = TypeId::of::<f64>();
const NUMBERS: [TypeId; 2] = [TypeId::of::<i64>(), FLOAT];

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
        for (symbol, comparison) in COMPARISONS {
            for pair in [[id, ANY], [ANY, id]] {
                add(&mut module, symbol, &pair, move |_, with| {
                    compare(symbol, comparison, with[0], with[1]).map(Dynamic::from)
                });
            }
        }
    }
    lengths(&mut module);
    portable_maths(&mut module);
    padding(&mut module, desk);
    for name in ["sort", "sort_by"] {
        module.set_native_fn(
            name,
            |rhai: NativeCallContext<'_>, items: &mut Array, order: FnPtr| {
                sorted(&rhai, items.clone(), &order).map(|sorted| *items = sorted)
            },
        );
    }
    for name in ["order", "order_by"] {
        module.set_native_fn(name, |rhai: NativeCallContext<'_>, items: Array, order: FnPtr| {
            sorted(&rhai, items, &order)
        });
    }
    for (name, types) in BARRED {
        add(&mut module, name, types, move |_, _| {
            Err(format!("a script cannot use `{name}`").into())
        });
    }
    module
}

const COMPARISONS: [(&str, Comparison); 6] = [
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    ("<=", Comparison::AtMost),
    (">", Comparison::Greater),
    (">=", Comparison::AtLeast),
];

/// Left to itself, rhai says that values of different types are unequal, and neither is the less:
/// `unit.m > 6` and `player == "red"` would be false in silence.
fn compare(symbol: &str, comparison: Comparison, a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    let plain = |value: &Dynamic| value.is_string() || value::number(value).is_some();
    match (amount(a).filter(|_| !plain(a)), amount(b).filter(|_| !plain(b)), comparison) {
        (Some(a), Some(b), _) => Ok(comparison.apply(a, b)),
        (_, _, Comparison::Equal | Comparison::NotEqual) if !plain(a) && !plain(b) => {
            Ok(value::same(a, b) == (comparison == Comparison::Equal))
        }
        _ => {
            let call = format!("{symbol} ({}, {})", a.type_name(), b.type_name());
            Err(rhai::EvalAltResult::ErrorFunctionNotFound(call, rhai::Position::NONE).into())
        }
    }
}

/// A number, or a length in micrometres.
fn amount(value: &Dynamic) -> Option<f64> {
    value::number(value).or_else(|| value.read_lock::<Length>().map(|length| length.0.amount()))
}

pub fn length(micrometres: f64) -> Outcome {
    if micrometres.abs() <= limits::AMOUNT {
        Ok(from_length(whole(micrometres)))
    } else {
        Err(arithmetic("overflow"))
    }
}

fn arithmetic(trouble: &str) -> Box<rhai::EvalAltResult> {
    rhai::EvalAltResult::ErrorArithmetic(trouble.to_owned(), rhai::Position::NONE).into()
}

fn lengths(module: &mut Module) {
    let mut binary = |name: &str, types: [TypeId; 2], work: fn(f64, f64) -> Outcome| {
        add(module, name, &types, move |_, with| {
            work(amount(with[0]).unwrap_or_default(), amount(with[1]).unwrap_or_default())
        });
    };
    binary("+", [LENGTH; 2], |a, b| length(a + b));
    binary("-", [LENGTH; 2], |a, b| length(a - b));
    binary("min", [LENGTH; 2], |a, b| length(a.min(b)));
    binary("max", [LENGTH; 2], |a, b| length(a.max(b)));
    binary("/", [LENGTH; 2], |a, b| {
        if b == 0.0 { Err(arithmetic("by zero")) } else { Ok(value::from_number(a / b)) }
    });
    for number in NUMBERS {
        binary("*", [LENGTH, number], |a, b| length(a * b));
        binary("*", [number, LENGTH], |a, b| length(a * b));
        binary("/", [LENGTH, number], |a, b| {
            if b == 0.0 { Err(arithmetic("by zero")) } else { length(a / b) }
        });
    }
    add(module, "-", &[LENGTH], |_, with| length(-amount(with[0]).unwrap_or_default()));
    for (name, rounding) in [
        ("round", Rounding::Nearest),
        ("floor", Rounding::Down),
        ("ceiling", Rounding::Up),
        ("abs", Rounding::Unsigned),
    ] {
        add(module, name, &[LENGTH], move |_, with| {
            length(rounding.apply(amount(with[0]).unwrap_or_default(), true))
        });
        // Whether one of the game's numbers is an integer depends on its value, so both must serve.
        if rounding != Rounding::Unsigned {
            add(module, name, &NUMBERS[..1], |_, with| Ok(with[0].clone()));
        }
    }
}

/// Rhai's own differ between platforms, and take no integers.
fn portable_maths(module: &mut Module) {
    type Unary = fn(f64) -> f64;
    let unary: [(&str, Unary); 16] = [
        ("sin", libm::sin),
        ("cos", libm::cos),
        ("tan", libm::tan),
        ("sinh", libm::sinh),
        ("cosh", libm::cosh),
        ("tanh", libm::tanh),
        ("asin", libm::asin),
        ("acos", libm::acos),
        ("atan", libm::atan),
        ("asinh", libm::asinh),
        ("acosh", libm::acosh),
        ("atanh", libm::atanh),
        ("exp", libm::exp),
        ("ln", libm::log),
        ("log", libm::log10),
        ("sqrt", libm::sqrt),
    ];
    type Binary = fn(f64, f64) -> f64;
    let binary: [(&str, Binary); 3] = [
        ("atan", libm::atan2),
        ("hypot", libm::hypot),
        ("log", |a, base| libm::log(a) / libm::log(base)),
    ];
    let number = |value: &Dynamic| value::number(value).unwrap_or_default();
    for first in NUMBERS {
        for (name, work) in unary {
            add(module, name, &[first], move |_, with| Ok(work(number(with[0])).into()));
        }
        for ((name, work), second) in
            binary.into_iter().flat_map(|function| NUMBERS.map(|second| (function, second)))
        {
            add(module, name, &[first, second], move |_, with| {
                Ok(work(number(with[0]), number(with[1])).into())
            });
        }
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

/// A stable merge sort. Rhai's own hides a fault in the closure, and needs it to be consistent.
fn sorted(rhai: &NativeCallContext<'_>, mut items: Array, order: &FnPtr) -> Outcome<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let later = items.split_off(items.len() / 2);
    let mut merged = Array::with_capacity(items.len() + later.len());
    let mut earlier = sorted(rhai, items, order)?.into_iter().peekable();
    let mut later = sorted(rhai, later, order)?.into_iter().peekable();
    while let (Some(a), Some(b)) = (earlier.peek(), later.peek()) {
        let answer = order.call_raw(rhai, None, [a.clone(), b.clone()])?;
        let Some(in_order) =
            answer.as_bool().ok().or_else(|| amount(&answer).map(|difference| difference <= 0.0))
        else {
            return Err(format!(
                "the closure of a sort should give a number, but it gives {}",
                a_type(answer.type_name())
            )
            .into());
        };
        merged.extend(if in_order { earlier.next() } else { later.next() });
    }
    merged.extend(earlier.chain(later));
    Ok(merged)
}
