//! Searching, sifting and sorting. Rhai's own take any answer but `true` as false, hide a fault in
//! a closure, and sort only values of one plain type.

use rhai::{Array, Dynamic, FnPtr, Map, Module, NativeCallContext};

use super::arithmetic::amount;
use super::compare::{self, are_alike, unlike};
use super::desk::Outcome;
use super::explain::a_type;
use super::value;

const GLANCES_TO_A_COMPARISON: usize = 100;

type Rhai<'a> = NativeCallContext<'a>;

fn truth(answer: &Dynamic) -> Outcome<bool> {
    let given = a_type(answer.type_name());
    let mistake =
        |_| format!("the closure here should give true or false, but it gives {given}").into();
    answer.as_bool().map_err(mistake)
}

/// The closure is given the item, and its place too if it takes that.
fn passes(rhai: &Rhai, test: &FnPtr, (place, item): (usize, &Dynamic)) -> Outcome<bool> {
    let (item, place) = (Some(&mut item.clone()), [(place as i64).into()]);
    truth(&test.call_raw_with_extra_args("", rhai, item, [], place, Some(0))?)
}

/// The first place, from `start` on, of which the closure says what is wanted.
fn seek(
    rhai: &Rhai,
    items: &Array,
    test: &FnPtr,
    start: i64,
    wanted: bool,
) -> Outcome<Option<usize>> {
    for each in items.iter().enumerate().skip(place(start, items)) {
        if passes(rhai, test, each)? == wanted {
            return Ok(Some(each.0));
        }
    }
    Ok(None)
}

/// Below 0, it counts from the end.
fn place(start: i64, items: &Array) -> usize {
    let size = usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX);
    if start < 0 { items.len().saturating_sub(size) } else { size }
}

/// An array may hold several sorts of thing, but one of them must be the sort that is sought.
fn position(
    operation: &str,
    items: &Array,
    sought: &Dynamic,
    start: i64,
) -> Outcome<Option<usize>> {
    let mut things = items.iter().filter(|item| !item.is_unit());
    match things.clone().next() {
        Some(first) if !things.any(|item| are_alike(item, sought)) => {
            Err(unlike(operation, sought, first))
        }
        _ => Ok((place(start, items)..items.len()).find(|&at| value::equal(&items[at], sought))),
    }
}

/// Those that pass, and the rest.
fn parted(rhai: &Rhai, items: &Array, test: &FnPtr) -> Outcome<[Array; 2]> {
    let mut parts = [Array::new(), Array::new()];
    for each in items.iter().enumerate() {
        parts[usize::from(!passes(rhai, test, each)?)].push(each.1.clone());
    }
    Ok(parts)
}

fn parted_map(rhai: &Rhai, map: &Map, test: &FnPtr) -> Outcome<[Map; 2]> {
    let mut parts = [Map::new(), Map::new()];
    for (key, item) in map {
        let (given, name) = (Some(&mut item.clone()), [key.into()]);
        let answer = test.call_raw_with_extra_args("", rhai, given, name, [], Some(1))?;
        parts[usize::from(!truth(&answer)?)].insert(key.clone(), item.clone());
    }
    Ok(parts)
}

/// Whether the first may stay before the second.
type InOrder<'a> = &'a dyn Fn(&Dynamic, &Dynamic) -> Outcome<bool>;

/// A stable merge sort, which needs no consistency of the order.
fn sorted(mut items: Array, in_order: InOrder) -> Outcome<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    crate::effort::spend(GLANCES_TO_A_COMPARISON * items.len());
    let later = items.split_off(items.len() / 2);
    let mut merged = Array::with_capacity(items.len() + later.len());
    let mut earlier = sorted(items, in_order)?.into_iter().peekable();
    let mut later = sorted(later, in_order)?.into_iter().peekable();
    while let (Some(a), Some(b)) = (earlier.peek(), later.peek()) {
        merged.extend(if in_order(a, b)? { earlier.next() } else { later.next() });
    }
    merged.extend(earlier.chain(later));
    Ok(merged)
}

fn sorted_by(rhai: &Rhai, items: Array, order: &FnPtr) -> Outcome<Array> {
    let ask = |a: &Dynamic, b: &Dynamic| order.call_raw(rhai, None, [a.clone(), b.clone()]);
    sorted(items, &|a, b| {
        let answer = ask(a, b)?;
        match (answer.as_bool(), amount(&answer)) {
            // If it is false both ways round, they tie.
            (Ok(before), _) => Ok(before || !truth(&ask(b, a)?)?),
            (_, Some(difference)) => Ok(difference <= 0.0),
            _ => Err(format!(
                "the closure of a sort should give a number, but it gives {}",
                a_type(answer.type_name())
            )
            .into()),
        }
    })
}

fn without_repeats(items: &mut Array, repeats: InOrder) -> Outcome<()> {
    let mut kept = Array::new();
    for item in &*items {
        if !kept.last().map_or(Ok(false), |last| repeats(last, item))? {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(())
}

/// Adds a function that leaves its array or map as it is, and so may be used on a constant.
macro_rules! reader {
    ($module:ident, $name:expr, $work:expr) => {
        rhai::FuncRegistration::new($name).with_purity(true).set_into_module($module, $work)
    };
}

pub fn register(module: &mut Module) {
    searches(module);
    sieves(module);
    // Rhai's own would call the function that the text names, and be lax about its answers.
    for name in ["sort", "dedup", "filter", "retain", "drain", "some", "all"] {
        reader!(module, name, move |_: &mut Array, _: &str| -> Outcome {
            Err(format!("`{name}` takes a closure, or a function's name without quotes").into())
        });
    }
    for name in ["sort", "sort_by"] {
        module.set_native_fn(name, |rhai: Rhai, items: &mut Array, order: FnPtr| {
            sorted_by(&rhai, items.clone(), &order).map(|sorted| *items = sorted)
        });
    }
    for name in ["order", "order_by"] {
        module.set_native_fn(name, |rhai: Rhai, items: Array, order: FnPtr| {
            sorted_by(&rhai, items, &order)
        });
    }
    for (ending, falling) in [("", false), ("_desc", true)] {
        let in_order = move |a: &Dynamic, b: &Dynamic| {
            compare::order("sort", a, b)
                .map(|order| if falling { order.is_ge() } else { order.is_le() })
        };
        module
            .set_native_fn(format!("order{ending}"), move |items: Array| sorted(items, &in_order));
        module.set_native_fn(format!("sort{ending}"), move |items: &mut Array| {
            sorted(items.clone(), &in_order).map(|sorted| *items = sorted)
        });
    }
}

fn searches(module: &mut Module) {
    let index = |found: Option<usize>| found.map_or(-1, |at| at as i64);
    let by_test = move |rhai: Rhai, items: &mut Array, test: FnPtr, start: i64| {
        seek(&rhai, items, &test, start, true).map(index)
    };
    let by_value = move |items: &mut Array, sought: Dynamic, start: i64| {
        position("index_of", items, &sought, start).map(index)
    };
    let find = |rhai: Rhai, items: &mut Array, test: FnPtr, start: i64| -> Outcome {
        Ok(seek(&rhai, items, &test, start, true)?.map(|at| items[at].clone()).unwrap_or_default())
    };
    reader!(module, "index_of", by_test);
    reader!(module, "index_of", by_value);
    reader!(module, "find", find);
    reader!(module, "index_of", move |items: &mut Array, sought: &str| by_value(
        items,
        sought.into(),
        0
    ));
    reader!(module, "index_of", move |items: &mut Array, sought: &str, start: i64| by_value(
        items,
        sought.into(),
        start
    ));
    reader!(module, "index_of", move |rhai: Rhai, items: &mut Array, test: FnPtr| by_test(
        rhai, items, test, 0
    ));
    reader!(module, "index_of", move |items: &mut Array, sought: Dynamic| by_value(
        items, sought, 0
    ));
    reader!(module, "find", move |rhai: Rhai, items: &mut Array, test: FnPtr| find(
        rhai, items, test, 0
    ));
    reader!(module, "contains", |items: &mut Array, sought: Dynamic| {
        position("in", items, &sought, 0).map(|found| found.is_some())
    });
    for (name, wanted) in [("some", true), ("all", false)] {
        reader!(module, name, move |rhai: Rhai, items: &mut Array, test: FnPtr| {
            seek(&rhai, items, &test, 0, wanted).map(|found| found.is_some() == wanted)
        });
    }
}

fn sieves(module: &mut Module) {
    reader!(module, "filter", |rhai: Rhai, items: &mut Array, test: FnPtr| {
        parted(&rhai, items, &test).map(|[passed, _]| passed)
    });
    reader!(module, "filter", |rhai: Rhai, map: &mut Map, test: FnPtr| {
        parted_map(&rhai, map, &test).map(|[passed, _]| passed)
    });
    // Each gives back what it has taken out.
    for (name, kept) in [("retain", 0), ("drain", 1)] {
        module.set_native_fn(name, move |rhai: Rhai, items: &mut Array, test: FnPtr| {
            let mut parts = parted(&rhai, items, &test)?;
            *items = std::mem::take(&mut parts[kept]);
            Ok(std::mem::take(&mut parts[1 - kept]))
        });
        module.set_native_fn(name, move |rhai: Rhai, map: &mut Map, test: FnPtr| {
            let mut parts = parted_map(&rhai, map, &test)?;
            *map = std::mem::take(&mut parts[kept]);
            Ok(std::mem::take(&mut parts[1 - kept]))
        });
    }
    module.set_native_fn("dedup", |items: &mut Array| {
        without_repeats(items, &|a, b| Ok(value::equal(a, b)))
    });
    module.set_native_fn("dedup", |rhai: Rhai, items: &mut Array, same: FnPtr| {
        without_repeats(items, &|a, b| {
            truth(&same.call_raw(&rhai, None, [a.clone(), b.clone()])?)
        })
    });
}
