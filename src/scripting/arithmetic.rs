//! A script's numbers and lengths: as exact as the game's, and never infinite or not a number.

use std::any::TypeId;

use rhai::{Dynamic, EvalAltResult, Module, Position};

use super::desk::Outcome;
use super::standard::add;
use super::value::{self, Length, from_length};
use crate::program::{Rounding, limits, number};

const LENGTH: TypeId = TypeId::of::<Length>();
const WHOLE: TypeId = TypeId::of::<i64>();
const FLOAT: TypeId = TypeId::of::<f64>();

pub const NO_ANSWER: &str = "no answer";

/// A number, or a length in micrometres.
pub fn amount(value: &Dynamic) -> Option<f64> {
    value::number(value).or_else(|| value.read_lock::<Length>().map(|length| length.0.amount()))
}

pub fn length(micrometres: f64) -> Outcome {
    checked(micrometres).map(|length| from_length(number::nearest_whole(length)))
}

fn checked(value: f64) -> Outcome<f64> {
    match value {
        _ if value.abs() <= limits::AMOUNT => Ok(value),
        _ if value.is_nan() => Err(trouble(NO_ANSWER)),
        _ => Err(trouble("overflow")),
    }
}

fn divisor(value: f64) -> Outcome<f64> {
    if value == 0.0 { Err(trouble("by zero")) } else { Ok(value) }
}

fn trouble(what: &str) -> Box<EvalAltResult> {
    EvalAltResult::ErrorArithmetic(what.to_owned(), Position::NONE).into()
}

type Binary = fn(f64, f64) -> Outcome<f64>;

fn binary(
    module: &mut Module,
    name: &str,
    types: [TypeId; 2],
    work: Binary,
    made: fn(f64) -> Outcome,
) {
    add(module, name, &types, move |_, with| {
        made(work(amount(with[0]).unwrap_or_default(), amount(with[1]).unwrap_or_default())?)
    });
}

fn float(value: f64) -> Outcome {
    checked(number::settled(value)).map(Dynamic::from)
}

pub fn register(module: &mut Module) {
    let sum: Binary = |a, b| Ok(number::add(a, b));
    let difference: Binary = |a, b| Ok(number::subtract(a, b));
    let product: Binary = |a, b| Ok(number::multiply(a, b));
    let quotient: Binary = |a, b| Ok(number::divide(a, divisor(b)?));
    let remainder: Binary = |a, b| Ok(number::remainder(a, divisor(b)?));
    let power: Binary = |a, b| Ok(libm::pow(a, b));
    let operators = [
        ("+", sum),
        ("-", difference),
        ("*", product),
        ("/", quotient),
        ("%", remainder),
        ("**", power),
    ];
    for (symbol, work) in operators {
        for types in [[FLOAT, FLOAT], [FLOAT, WHOLE], [WHOLE, FLOAT]] {
            binary(module, symbol, types, work, float);
        }
        let assign =
            move |a: &mut f64, b: f64| checked(number::settled(work(*a, b)?)).map(|it| *a = it);
        module.set_native_fn(format!("{symbol}="), assign);
        module.set_native_fn(format!("{symbol}="), move |a: &mut f64, b: i64| assign(a, b as f64));
    }
    binary(module, "+", [LENGTH; 2], sum, length);
    binary(module, "-", [LENGTH; 2], difference, length);
    binary(module, "min", [LENGTH; 2], |a, b| Ok(a.min(b)), length);
    binary(module, "max", [LENGTH; 2], |a, b| Ok(a.max(b)), length);
    binary(module, "/", [LENGTH; 2], quotient, |ratio| Ok(value::from_number(ratio)));
    for number in [WHOLE, FLOAT] {
        binary(module, "*", [LENGTH, number], product, length);
        binary(module, "*", [number, LENGTH], product, length);
        binary(module, "/", [LENGTH, number], quotient, length);
    }
    add(module, "-", &[LENGTH], |_, with| length(-amount(with[0]).unwrap_or_default()));
    module.set_native_fn("parse_float", |text: &str| match text.trim().parse() {
        Ok(number) => checked(number),
        Err(_) => Err(format!("\"{text}\" is not a number").into()),
    });
    module.set_native_fn("parse_int", |text: &str| -> Outcome<i64> {
        text.trim().parse().map_err(|_| format!("\"{text}\" is not a whole number").into())
    });
    roundings(module);
    portable_maths(module);
    strides(module);
}

/// What is left of a `range` with a decimal step. Rhai's own adds up its errors, and so may go once
/// too often.
#[derive(Clone)]
struct DecimalRange {
    next: f64,
    end: f64,
    step: f64,
}

impl Iterator for DecimalRange {
    type Item = f64;

    fn next(&mut self) -> Option<f64> {
        let (now, way) = (self.next, self.step.signum());
        self.next = number::add(now, self.step);
        number::less(now * way, self.end * way).then_some(now)
    }
}

fn strides(module: &mut Module) {
    module.set_custom_type::<DecimalRange>("range").set_iterator::<DecimalRange>();
    for (from, to) in [(WHOLE, WHOLE), (WHOLE, FLOAT), (FLOAT, WHOLE), (FLOAT, FLOAT)] {
        add(module, "range", &[from, to, FLOAT], |_, with| {
            let [next, end, step] = [0, 1, 2].map(|at| amount(with[at]).unwrap_or_default());
            if step == 0.0 {
                return Err("a range cannot go in steps of 0".into());
            }
            Ok(Dynamic::from(DecimalRange { next, end, step }))
        });
    }
}

fn roundings(module: &mut Module) {
    let roundings = [
        ("round", Rounding::Nearest),
        ("floor", Rounding::Down),
        ("ceiling", Rounding::Up),
        ("abs", Rounding::Unsigned),
    ];
    for (name, rounding) in roundings {
        add(module, name, &[LENGTH], move |_, with| {
            length(rounding.apply(amount(with[0]).unwrap_or_default(), true))
        });
        // Whether one of the game's numbers is an integer depends on its value, so both must serve.
        if rounding != Rounding::Unsigned {
            add(module, name, &[WHOLE], |_, with| Ok(with[0].clone()));
            for name in [name.to_owned(), format!("get${name}")] {
                module.set_native_fn(name, move |value: f64| Ok(rounding.apply(value, false)));
            }
        }
    }
    let whole_part = |value: f64| number::whole(value).unwrap_or(value.trunc());
    module
        .set_native_fn("to_int", move |value: f64| checked(value).map(|it| whole_part(it) as i64));
    for getter in ["", "get$"] {
        module.set_native_fn(format!("{getter}int"), move |value: f64| Ok(whole_part(value)));
        let fraction = |value: f64| Ok(number::remainder(value, 1.0));
        module.set_native_fn(format!("{getter}fraction"), fraction);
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
    let of_two: [(&str, Binary); 3] = [
        ("atan", |a, b| Ok(libm::atan2(a, b))),
        ("hypot", |a, b| Ok(libm::hypot(a, b))),
        ("log", |a, base| Ok(libm::log(a) / libm::log(base))),
    ];
    for first in [WHOLE, FLOAT] {
        for (name, work) in unary {
            add(module, name, &[first], move |_, with| {
                float(work(amount(with[0]).unwrap_or_default()))
            });
        }
        for (name, work) in of_two {
            binary(module, name, [first, WHOLE], work, float);
            binary(module, name, [first, FLOAT], work, float);
        }
    }
}
