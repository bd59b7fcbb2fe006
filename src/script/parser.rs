//! The rhai that scripts are written in: its limits, what is left out of it, and its syntax errors.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rhai::packages::{Package, StandardPackage};
use rhai::{
    AST, Engine, FuncInfo, LexError, Module, OptimizationLevel, ParseError, ParseErrorType, Token,
};

use super::Listing;
use crate::diagnostic::{Code, Diagnostic};
use crate::program::limits;

/// The keywords that are left out, and what to write instead. The first four would let a script
/// build or copy values without their being weighed.
const DISABLED: [(&str, &str); 6] = [
    ("this", "pass the value as a parameter, and return the new one"),
    ("Fn", "write the function's name without quotes, or a closure: `|x| …`"),
    ("curry", "write a closure: `|x| add(1, x)`"),
    ("eval", "write the script out"),
    ("import", "share code as a `procedure`, in a file that others `use`"),
    ("export", "share code as a `procedure`, in a file that others `use`"),
];

/// Words that rhai reserves and never uses. Here they are names like any other.
const FREED: [&str; 24] = [
    "as",
    "async",
    "await",
    "case",
    "default",
    "go",
    "goto",
    "is",
    "match",
    "module",
    "new",
    "package",
    "protected",
    "public",
    "shared",
    "spawn",
    "static",
    "super",
    "sync",
    "thread",
    "use",
    "void",
    "with",
    "yield",
];

/// The standard functions that wait, run text, or depend on the build; each with its parameters.
pub const BARRED: [(&str, &[TypeId]); 6] = {
    const TEXT: TypeId = TypeId::of::<rhai::ImmutableString>();
    [
        ("sleep", &[TypeId::of::<i64>()]),
        ("sleep", &[TypeId::of::<f64>()]),
        ("parse_json", &[TEXT]),
        ("get_fn_metadata_list", &[]),
        ("get_fn_metadata_list", &[TEXT]),
        ("get_fn_metadata_list", &[TEXT, TypeId::of::<i64>()]),
    ]
};

/// How many arguments each of rhai's own functions can take. A property's name starts with `get$`.
pub type Arities = BTreeMap<String, BTreeSet<usize>>;

thread_local! {
    static STANDARD: Rc<Module> = StandardPackage::new().as_shared_module();
    static ARITIES: Rc<Arities> = Rc::new(list_functions());
}

/// An engine with rhai's standard functions and nothing else: no files, clock or output.
pub fn raw_engine() -> Engine {
    listening_engine(|_, _| {})
}

/// The same, which tells of each token that it reads.
pub(super) fn listening_engine(hear: impl Fn(&Token, rhai::Position) + 'static) -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(STANDARD.with(Rc::clone))
        .set_optimization_level(OptimizationLevel::None)
        // Otherwise rhai's own operators would be used in place of the strict ones.
        .set_fast_operators(false)
        .set_max_call_levels(limits::RHAI_CALL_DEPTH)
        .set_max_expr_depths(limits::RHAI_NESTING, limits::RHAI_NESTING)
        .set_max_variables(limits::RHAI_VARIABLES)
        .set_max_functions(limits::RHAI_FUNCTIONS)
        .set_max_string_size(limits::RHAI_TEXT_BYTES)
        .set_max_array_size(limits::RHAI_ITEMS)
        .set_max_map_size(limits::RHAI_ITEMS);
    for (keyword, _) in DISABLED {
        engine.disable_symbol(keyword);
    }
    #[expect(deprecated, reason = "rhai marks its volatile interfaces so")]
    engine.on_parse_token(move |token, position, _| {
        hear(&token, position);
        match token {
            Token::Reserved(word) if FREED.contains(&word.as_str()) => Token::Identifier(word),
            token => token,
        }
    });
    engine
}

pub fn standard_functions() -> Rc<Arities> {
    ARITIES.with(Rc::clone)
}

fn list_functions() -> Arities {
    let describe =
        |info: FuncInfo<'_>| Some((info.metadata.name.to_string(), info.metadata.num_params));
    let keywords =
        [("type_of", 1), ("is_shared", 1), ("is_def_var", 1), ("is_def_fn", 2), ("is_def_fn", 3)];
    let keywords =
        keywords.into_iter().chain((1..=limits::RHAI_ARGUMENTS).map(|count| ("call", count)));
    let listed = raw_engine().collect_fn_metadata(None, describe, true).into_iter();
    let mut arities = Arities::new();
    for (name, count) in listed.chain(keywords.map(|(name, count)| (name.to_owned(), count))) {
        if BARRED.iter().all(|(barred, _)| *barred != name) {
            arities.entry(name).or_default().insert(count);
        }
    }
    arities
}

pub fn parse(engine: &Engine, listing: &Listing) -> Result<AST, Diagnostic> {
    engine.compile(&listing.text).map_err(|error| explain(&error, listing))
}

fn explain(ParseError(error, position): &ParseError, listing: &Listing) -> Diagnostic {
    let span = listing.span(*position);
    let (before, word) = listing.around(span);
    if let Some((keyword, instead)) = DISABLED.iter().find(|(keyword, _)| *keyword == word) {
        return Diagnostic::new(Code::Rhai, span, format!("a script cannot use `{keyword}`"))
            .help(*instead);
    }
    let too_much = match &**error {
        ParseErrorType::ExprTooDeep => Some("this script is nested too deeply".to_owned()),
        ParseErrorType::TooManyFunctions => {
            Some(format!("this script has more than {} functions", limits::RHAI_FUNCTIONS))
        }
        ParseErrorType::LiteralTooLarge(..)
        | ParseErrorType::BadInput(LexError::StringTooLong(_)) => {
            Some("this value is too large for a script".to_owned())
        }
        _ => None,
    };
    if let Some(message) = too_much {
        return Diagnostic::new(Code::Limit, span, message).help("split it into smaller parts");
    }
    let mut message = error.to_string().replace('\'', "`").replace("Expecting", "expected");
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    let previous = before
        .trim_end()
        .rsplit(|character: char| !character.is_alphanumeric())
        .next()
        .unwrap_or_default();
    let help = match (previous, word, &**error) {
        _ if before.ends_with(|last: char| last.is_ascii_digit())
            && word.starts_with(['"', '\'', '”', '’']) =>
        {
            "in rhai, a length is written `inches(6)` or `feet(4)`"
        }
        (_, "and" | "or", _) | ("not", ..) => {
            "in rhai, `and` is `&&`, `or` is `||` and `not` is `!`"
        }
        (_, "is", _) => "in rhai, write `unit.is(\"scout\")`",
        (_, "var", _) => "in rhai, write `let`",
        (_, "null" | "nil", _) => "write `nothing`",
        ("roll", ..) => "in rhai, write `roll(\"D6\")`",
        ("say", ..) => "in rhai, write `say(\"…\")`",
        (.., ParseErrorType::MissingToken(token, _)) if token == ";" => {
            "in rhai, every statement ends with `;`: look just before this"
        }
        _ => "this is rhai, which is not written as the rest of a scenario is",
    };
    Diagnostic::new(Code::Rhai, span, message).help(help)
}
