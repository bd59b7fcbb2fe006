//! Comparing a script's values. Left to itself, rhai says that unlike things are unequal and that
//! neither is the less, so `unit.m > 6` and `player == "red"` would be false in silence.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, EvalAltResult, Map, Module, Position};

use super::desk::Outcome;
use super::explain::a_type;
use super::standard::{ANY, add};
use super::value::{self, Area};
use crate::program::{Type, number};

/// Values of one sort can be compared.
#[derive(PartialEq)]
enum Sort {
    Number,
    Text,
    Place,
    Other(std::any::TypeId),
}

fn sort_of(value: &Dynamic) -> Sort {
    match () {
        () if value::number(value).is_some() => Sort::Number,
        () if value.is_string() || value.is_char() => Sort::Text,
        () if value.is::<Area>() || value::handle(value).is_some_and(|(_, of)| of.is_place()) => {
            Sort::Place
        }
        () => Sort::Other(value.type_id()),
    }
}

/// Anything may turn out to be nothing.
pub fn are_alike(a: &Dynamic, b: &Dynamic) -> bool {
    a.is_unit() || b.is_unit() || sort_of(a) == sort_of(b)
}

pub fn unlike(operation: &str, a: &Dynamic, b: &Dynamic) -> Box<EvalAltResult> {
    let call = format!("{operation} ({}, {})", a.type_name(), b.type_name());
    EvalAltResult::ErrorFunctionNotFound(call, Position::NONE).into()
}

pub fn equal(operation: &str, a: &Dynamic, b: &Dynamic) -> Outcome<bool> {
    let all = |pairs: &mut dyn Iterator<Item = (&Dynamic, &Dynamic)>| {
        let mut verdicts = pairs.map(|(a, b)| equal(operation, a, b));
        verdicts.find(|verdict| !matches!(verdict, Ok(true))).unwrap_or(Ok(true))
    };
    if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        Ok(a.len() == b.len() && all(&mut a.iter().zip(b.iter()))?)
    } else if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        Ok(a.keys().eq(b.keys()) && all(&mut a.values().zip(b.values()))?)
    } else if are_alike(a, b) {
        Ok(value::equal(a, b))
    } else {
        Err(unlike(operation, a, b))
    }
}

pub fn order(operation: &str, a: &Dynamic, b: &Dynamic) -> Outcome<Ordering> {
    let length = |value| value::handle(value).filter(|(_, of)| *of == Type::Length);
    if let Some((a, b)) = value::number(a).zip(value::number(b)) {
        Ok(number::order(a, b))
    } else if let Some(((a, _), (b, _))) = length(a).zip(length(b)) {
        Ok(number::order(a.amount(), b.amount()))
    } else if let (Ok(a), Ok(b)) = (a.as_bool(), b.as_bool()) {
        Ok(a.cmp(&b))
    } else if sort_of(a) == Sort::Text && sort_of(b) == Sort::Text {
        Ok(a.to_string().cmp(&b.to_string()))
    } else {
        Err(unlike(operation, a, b))
    }
}

/// Stands between `switch` and its value, with the number of that `switch` on its left.
pub const CASE: &str = "scn__case";

/// Rhai tells 3 from 3.0 and `'a'` from `"a"`, so it is handed the very case that the value equals.
pub fn as_a_case(cases: &[Dynamic], value: Dynamic) -> Outcome {
    if let Some(case) = cases.iter().find(|case| value::equal(case, &value)) {
        return Ok(case.clone());
    }
    match cases.is_empty() || cases.iter().any(|case| are_alike(case, &value)) {
        true => Ok(value),
        false => Err(format!(
            "this is {}, which none of the cases can be; compare it with `if`",
            a_type(value.type_name())
        )
        .into()),
    }
}

pub fn register(module: &mut Module) {
    type Test = fn(Ordering) -> bool;
    let tests: [(&str, Test); 6] = [
        ("==", Ordering::is_eq),
        ("!=", Ordering::is_ne),
        ("<", Ordering::is_lt),
        ("<=", Ordering::is_le),
        (">", Ordering::is_gt),
        (">=", Ordering::is_ge),
    ];
    let (array, map) = (std::any::TypeId::of::<Array>(), std::any::TypeId::of::<Map>());
    for (symbol, holds) in tests {
        module.set_native_fn(symbol, move |a: i64, b: i64| Ok(holds(a.cmp(&b))));
        for of in [ANY, array, map] {
            add(module, symbol, &[of; 2], move |_, with| match symbol {
                "==" | "!=" => Ok((equal(symbol, with[0], with[1])? == (symbol == "==")).into()),
                _ => Ok(holds(order(symbol, with[0], with[1])?).into()),
            });
        }
    }
}
