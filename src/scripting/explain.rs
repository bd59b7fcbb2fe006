//! Rhai's errors, in plain words and at their place in the file.

use rhai::{EvalAltResult, Position};

use super::desk::Stop;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::program::limits;
use crate::script::Listing;
use crate::text::wording;

const TOO_NESTED: &str = "functions are nested too deeply here";
const TO_INT: &str =
    "`floor`, `round` and `/ 2.0` give a decimal number, even if it is whole: add `.to_int()`";

/// The error inside all the calls that it has passed through, and the nearest position to it.
pub fn innermost(mut error: &EvalAltResult) -> (&EvalAltResult, Position) {
    let mut position = error.position();
    while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
        error = inner;
        position = error.position().or_else(position);
    }
    (error, position)
}

pub fn stopped(stop: Stop, span: Span) -> Diagnostic {
    match stop {
        Stop::TooDeep => past_limit(
            span,
            format!(
                "a value here has more than {} arrays, maps or closures inside each other",
                limits::RHAI_VALUE_DEPTH
            ),
        ),
        Stop::TooNested => past_limit(span, TOO_NESTED.to_owned()),
        Stop::TooLarge => {
            past_limit(span, "a value here has grown too large for a script".to_owned())
        }
        Stop::TooLong | Stop::Halted => {
            let millions = limits::RHAI_OPERATIONS / 1_000_000;
            past_limit(
                span,
                format!("this script is still going after {millions} million operations"),
            )
        }
    }
}

fn past_limit(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(Code::Limit, span, message)
        .help("look for a loop that never ends, or a function that always calls itself")
}

pub fn failed(error: &EvalAltResult, listing: &Listing) -> Diagnostic {
    use EvalAltResult as Error;
    let (error, position) = innermost(error);
    let span = listing.span(position);
    let fault = |message: String, help: &str| Diagnostic::new(Code::Rhai, span, message).help(help);
    match error {
        Error::ErrorStackOverflow(_) => past_limit(span, TOO_NESTED.to_owned()),
        Error::ErrorDataTooLarge(what, _) if what.contains("string") => past_limit(
            span,
            format!("the text here is longer than {} letters", limits::RHAI_TEXT_BYTES),
        ),
        Error::ErrorDataTooLarge(..) => past_limit(
            span,
            format!("an array or a map here holds more than {} items", limits::RHAI_ITEMS),
        ),
        Error::ErrorTooManyVariables(_) => {
            let message = format!("this script has more than {} variables", limits::RHAI_VARIABLES);
            Diagnostic::new(Code::Limit, span, message).help("split it into functions")
        }
        Error::ErrorArithmetic(what, _) if what.contains("by zero") => {
            fault("this divides by zero".to_owned(), "test for 0 first, or divide by `max(1, …)`")
        }
        Error::ErrorArithmetic(what, _) if what.contains("overflow") => fault(
            "this comes to a number too large to hold".to_owned(),
            "look for something that is multiplied without end",
        ),
        Error::ErrorArithmetic(what, _) if what == super::arithmetic::NO_ANSWER => fault(
            "no number is the answer to this".to_owned(),
            "look for a root or a logarithm of something below 0",
        ),
        Error::ErrorMismatchDataType(wanted, given, _) if wanted == "i64" && given == "f64" => {
            fault("this should be a whole number, but it is a decimal number".to_owned(), TO_INT)
        }
        Error::ErrorArrayBounds(length, index, _) => fault(
            format!(
                "there is no item {index} in an array of {}",
                wording::counted(*length, "item")
            ),
            "items are counted from 0; test `.len()` first",
        ),
        Error::ErrorMismatchDataType(wanted, given, _)
        | Error::ErrorMismatchOutputType(wanted, given, _) => Diagnostic::new(
            Code::Rhai,
            span,
            format!("this should be {}, but it is {}", a_type(wanted), a_type(given)),
        ),
        Error::ErrorFunctionNotFound(call, _) => {
            let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
            let types = types
                .strip_suffix(')')
                .unwrap_or(types)
                .split(", ")
                .filter(|name| !name.is_empty());
            let types = wording::joined(types.map(a_type), "and");
            if name.contains('$') {
                return fault(
                    "this closure is given the wrong number of values".to_owned(),
                    "look at the names between its `|` marks",
                );
            }
            let mistake =
                Diagnostic::new(Code::Rhai, span, format!("`{name}` cannot be used on {types}"));
            let has = |word: &str| types.contains(word);
            let help = match () {
                () if has("length") && has("number") => {
                    "`inches(6)` makes a length of a number, and `.inches` a number of a length"
                }
                () if has("nothing") => "test for that first, with `!= nothing`",
                () if has("text") && (has("player") || has("phase") || has("edge")) => {
                    "write its name without quotes"
                }
                () if has("text") && has("number") => "`parse_int` makes a number of text",
                () if has("decimal") => TO_INT,
                () if name == "sort" => {
                    "say what to sort by, as in `.sort(|a, b| a.score - b.score)`"
                }
                () => return mistake,
            };
            mistake.help(help)
        }
        Error::ErrorIndexingType(..) => fault(
            "there is no such item here to read or to change".to_owned(),
            "`[…]` goes after an array or a map",
        ),
        Error::ErrorFor(_) => fault(
            "`for` cannot go through this".to_owned(),
            "give it an array, or a range such as `1..=6`",
        ),
        Error::ErrorDataRace(..) => fault(
            "a closure uses a variable while a method is working on that same variable".to_owned(),
            "give the closure a copy, made with `let`",
        ),
        Error::ErrorRuntime(thrown, _) if thrown.is_string() => {
            Diagnostic::new(Code::Rhai, span, thrown.to_string())
        }
        Error::ErrorRuntime(..) => {
            fault("the script stops here with a `throw`".to_owned(), "give a reason: `throw \"…\"`")
        }
        other => {
            let words = other.to_string();
            let words = words.rsplit_once(" (line ").map_or(words.as_str(), |(words, _)| words);
            Diagnostic::new(Code::Rhai, span, format!("this script failed: {words}"))
        }
    }
}

/// One of rhai's names for a type, as a sentence would have it.
pub fn a_type(name: &str) -> String {
    let name = match name {
        _ if name.contains("Vec<") => "array",
        _ if name.contains("BTreeMap<") => "map",
        _ => name,
    };
    match name.rsplit("::").next().unwrap_or(name).to_lowercase().as_str() {
        "i64" => "a number".to_owned(),
        "f64" => "a decimal number".to_owned(),
        "bool" => "true or false".to_owned(),
        "()" => "nothing".to_owned(),
        "dice" => "dice".to_owned(),
        "fn" | "fnptr" => "a closure".to_owned(),
        "names" => "the game".to_owned(),
        name if name.contains("range") || name.ends_with('>') => "a range".to_owned(),
        name if name.contains("string") || name == "char" => "text".to_owned(),
        name if name.starts_with(['a', 'e', 'i', 'o']) => format!("an {name}"),
        name => format!("a {name}"),
    }
}
