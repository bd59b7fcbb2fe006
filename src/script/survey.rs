//! Every name in a script that is not the script's own, and how it is used.

use std::collections::{BTreeMap, BTreeSet};

use rhai::{AST, ASTNode, Expr, FnCallExpr, FnPtr, Position, Stmt};

use super::chain::{Link, alters, links};
use super::{HostFunction, Listing, parse, raw_engine, standard_functions};
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::program::{Program, RoutineId, Script, Type};

#[derive(Default)]
pub struct Survey {
    /// In the order written.
    pub mentions: Vec<Mention>,
    /// The script's own functions, and how many parameters each has.
    pub functions: Vec<(String, usize)>,
    /// What it declares with `let`, `const` or `for`.
    pub locals: BTreeSet<String>,
    /// The variables that are locked by a method while a closure may need them, as `player` is in
    /// `player.units.filter(|unit| unit.owner == player)`, and for which a copy will do.
    pub contended: Vec<Span>,
    /// How many statements and expressions stand inside each other, at most.
    pub nesting: usize,
    /// Whether it makes a map, and so may have properties of its own.
    pub has_maps: bool,
    /// What those could be: the keys of its maps, and its strings.
    pub keys: BTreeSet<String>,
    pub indexes: Vec<Index>,
}

/// A string that is written out, and where.
pub type Literal = (String, Span);

/// What stands in square brackets and may be a name, as in `unit["größe"]`.
pub struct Index {
    /// Absent if it is worked out in play.
    pub text: Option<String>,
    pub span: Span,
    pub changed: bool,
}

pub struct Mention {
    pub name: String,
    pub span: Span,
    pub usage: Usage,
    pub change: Option<Change>,
}

pub enum Usage {
    /// A parameter of the hook or procedure.
    Parameter,
    /// Any other name that the script does not declare, and the strings that it is compared with.
    Name { compared: Vec<Literal> },
    /// What follows a dot, and the mention before the dot if there is one.
    Property { of: Option<Span> },
    /// A method's first argument is what stands before the dot.
    Call {
        method: bool,
        texts: Vec<Option<Literal>>,
        integers: Vec<Option<i64>>,
        named: Option<Vec<Literal>>,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// By `=`, `+=` and the like.
    Assigned,
    /// By a method such as `push`.
    Altered,
}

struct Surveyor<'a> {
    ast: &'a AST,
    listing: &'a Listing,
    survey: Survey,
    /// What is learnt of a name from the nodes above it, which are met first.
    changes: BTreeMap<Span, Change>,
    owners: BTreeMap<Span, Span>,
    compared: BTreeMap<Span, Vec<Literal>>,
    captured: BTreeSet<String>,
    /// The variables that start a chain with a method, and whether its first method alters.
    receivers: Vec<(String, Span, bool)>,
    /// The later parts of chains whose starts have been met.
    followed: BTreeSet<*const Expr>,
    /// The indexes of what is changed.
    stored: BTreeSet<*const Expr>,
}

/// The names that reach a body from outside it, each with whether it is a parameter of the hook.
type Outer = BTreeMap<String, bool>;

impl Survey {
    pub fn read(sources: &Sources, script: &Script) -> Result<Survey, Diagnostic> {
        let listing = Listing::of(sources, script.span)?;
        Ok(Survey::of(&parse(&raw_engine(), &listing)?, &listing, script))
    }

    pub fn of(ast: &AST, listing: &Listing, script: &Script) -> Survey {
        let named = ast.iter_functions().filter(|function| !function.name.contains('$'));
        let mut functions: Vec<_> =
            named.map(|function| (function.name.to_owned(), function.params.len())).collect();
        functions.sort();
        let mut surveyor = Surveyor {
            ast,
            listing,
            survey: Survey { functions: functions.clone(), ..Survey::default() },
            changes: BTreeMap::new(),
            owners: BTreeMap::new(),
            compared: BTreeMap::new(),
            captured: BTreeSet::new(),
            receivers: Vec::new(),
            followed: BTreeSet::new(),
            stored: BTreeSet::new(),
        };
        let outer = script.parameters.keys().map(|name| (name.clone(), true)).collect();
        for statement in ast.statements() {
            statement.walk(&mut Vec::new(), &mut |path| surveyor.visit(path, &outer));
        }
        for (name, count) in &functions {
            surveyor.function(name, Some(*count), &Outer::new());
        }
        surveyor.survey.mentions.sort_by_key(|mention| mention.span);
        surveyor.survey.mentions.dedup_by_key(|mention| mention.span);
        for (name, span, altered) in &surveyor.receivers {
            let mentions = &surveyor.survey.mentions;
            let usage = mentions
                .binary_search_by_key(span, |mention| mention.span)
                .ok()
                .map(|at| &mentions[at].usage);
            let copy_will_do = match usage {
                None => !altered,
                Some(Usage::Parameter) => {
                    !altered || !matches!(script.parameters[name].1, Type::List(_) | Type::Text)
                }
                Some(_) => false,
            };
            surveyor
                .survey
                .contended
                .extend((copy_will_do && surveyor.captured.contains(name)).then_some(*span));
        }
        surveyor.survey
    }

    pub fn defines(&self, name: &str, count: usize) -> bool {
        self.functions.iter().any(|(own, parameters)| own == name && *parameters == count)
    }

    /// The scenario's routine that a plain call is of. The script's own functions come before it,
    /// and rhai's and the host's after it, unless only they can take the arguments.
    pub fn routine_called(
        &self,
        program: &Program,
        script: &Script,
        mention: &Mention,
    ) -> Option<RoutineId> {
        let Usage::Call { method: false, texts, named, .. } = &mention.usage else { return None };
        let name = mention.name.as_str();
        let routine = script.routine(program, name).filter(|_| !self.defines(name, texts.len()))?;
        let rivalled =
            HostFunction::named(name).is_some() || standard_functions().contains_key(name);
        (!rivalled || program.routines[routine].takes(texts.len(), named.is_some()))
            .then_some(routine)
    }
}

impl Surveyor<'_> {
    fn function(&mut self, name: &str, count: Option<usize>, outer: &Outer) {
        // Rhai's `clone_functions_only_filtered` ignores its filter.
        let mut alone = self.ast.clone_functions_only();
        alone.retain_functions(|_, _, own, parameters| {
            own == name && count.is_none_or(|count| count == parameters)
        });
        alone.walk(&mut |path| self.visit(path, outer));
    }

    fn visit(&mut self, path: &[ASTNode<'_>], outer: &Outer) -> bool {
        self.survey.nesting = self.survey.nesting.max(path.len());
        let parent = match path {
            [.., ASTNode::Expr(parent), _] => Some(*parent),
            _ => None,
        };
        match path.last() {
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                self.mark(&links(&assignment.1.lhs), Change::Assigned)
            }
            Some(ASTNode::Stmt(Stmt::FnCall(call, position))) => self.call(call, *position, false),
            Some(ASTNode::Stmt(Stmt::Var(declared, ..))) => {
                self.survey.locals.extend([declared.0.name.to_string()])
            }
            Some(ASTNode::Stmt(Stmt::For(looped, _))) => {
                self.survey.locals.extend([looped.0.name.to_string()])
            }
            // Rhai's own walk does not look inside `break`.
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
                value.walk(&mut Vec::new(), &mut |path| self.visit(path, outer));
            }
            Some(ASTNode::Expr(expr)) => self.expression(expr, parent, outer),
            _ => {}
        }
        true
    }

    fn expression(&mut self, expr: &Expr, parent: Option<&Expr>, outer: &Outer) {
        // A closure is a function that is curried with the names that it takes from around it.
        let captures = match parent {
            Some(Expr::FnCall(call, _)) if call.name == "curry" => &call.args[1..],
            _ => &[],
        };
        match expr {
            Expr::Variable(variable, _, position)
                if variable.0.is_none() && captures.is_empty() =>
            {
                let name = variable.1.as_str();
                match outer.get(name) {
                    Some(true) => self.mention(name, *position, Usage::Parameter),
                    None if self.survey.functions.iter().all(|(own, _)| own != name) => {
                        let compared =
                            self.compared.remove(&self.listing.span(*position)).unwrap_or_default();
                        self.mention(name, *position, Usage::Name { compared });
                    }
                    _ => {}
                }
            }
            Expr::DynamicConstant(value, _) => {
                let Some(closure) = value.read_lock::<FnPtr>() else { return };
                let captured = captures.iter().filter_map(|capture| {
                    let Expr::Variable(variable, ..) = capture else { return None };
                    let parameter = if variable.0.is_some() {
                        false
                    } else {
                        *outer.get(variable.1.as_str())?
                    };
                    Some((variable.1.to_string(), parameter))
                });
                let captured: Outer = captured.collect();
                self.captured.extend(captured.keys().cloned());
                self.function(closure.fn_name(), None, &captured);
            }
            Expr::Property(property, position) => {
                let of = self.owners.get(&self.listing.span(*position)).copied();
                self.mention(&property.2, *position, Usage::Property { of });
            }
            Expr::FnCall(call, position) => self.call(call, *position, false),
            Expr::MethodCall(call, position) => self.call(call, *position, true),
            Expr::Dot(..) | Expr::Index(..) if !self.followed.remove(&std::ptr::from_ref(expr)) => {
                self.chain(expr)
            }
            Expr::Map(map, _) => {
                self.survey.has_maps = true;
                self.survey.keys.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
            }
            Expr::StringConstant(text, _) => self.survey.keys.extend([text.to_string()]),
            _ => {}
        }
    }

    fn mention(&mut self, name: &str, position: Position, usage: Usage) {
        let span = self.listing.span(position);
        self.survey.mentions.push(Mention {
            name: name.to_owned(),
            span,
            usage,
            change: self.changes.get(&span).copied(),
        });
    }

    fn call(&mut self, call: &FnCallExpr, position: Position, method: bool) {
        let listing = self.listing;
        let text = |argument: &Expr| match argument {
            Expr::StringConstant(text, position) => {
                Some((text.to_string(), listing.span(*position)))
            }
            _ => None,
        };
        if let ("==" | "!=", [name @ Expr::Variable(..), other]) =
            (call.name.as_str(), &call.args[..])
        {
            self.compared.entry(listing.span(name.position())).or_default().extend(text(other));
        }
        // Operators, `in` and closures are calls too, but not by the name that is written.
        if call.op_token.is_some() || listing.around(listing.span(position)).1 != call.name.as_str()
        {
            return;
        }
        let texts = method.then_some(None).into_iter().chain(call.args.iter().map(text)).collect();
        let integers =
            call.args.iter().map(|argument| argument.get_literal_value(None)?.as_int().ok());
        let integers = method.then_some(None).into_iter().chain(integers).collect();
        let named = match call.args.last() {
            Some(Expr::Map(map, _)) => Some(
                map.0
                    .iter()
                    .map(|(key, _)| (key.name.to_string(), listing.span(key.pos)))
                    .collect(),
            ),
            _ => None,
        };
        self.mention(&call.name, position, Usage::Call { method, texts, integers, named });
    }

    fn chain(&mut self, start: &Expr) {
        let links = links(start);
        let first_method = links.iter().find_map(|link| match link.expr {
            Expr::MethodCall(call, _) => Some(call.name.as_str()),
            _ => None,
        });
        if let (Expr::Variable(variable, _, position), Some(method)) = (links[0].expr, first_method)
        {
            self.receivers.push((
                variable.1.to_string(),
                self.listing.span(*position),
                alters(method),
            ));
        }
        for (at, link) in links.iter().enumerate().skip(1) {
            self.followed.extend(link.rest.map(std::ptr::from_ref));
            match (link.expr, links[at - 1].name()) {
                (Expr::Property(_, position), Some(owner)) => {
                    self.owners.insert(self.listing.span(*position), self.listing.span(owner));
                }
                (Expr::MethodCall(call, _), _) if alters(&call.name) => {
                    self.mark(&links[..at], Change::Altered)
                }
                _ => {}
            }
        }
        for pair in links.windows(2).filter(|pair| pair[1].may_be_a_name(&pair[0])) {
            let index = pair[1].expr;
            self.survey.indexes.push(Index {
                text: if let Expr::StringConstant(text, _) = index {
                    Some(text.to_string())
                } else {
                    None
                },
                span: self.listing.span(index.position()),
                changed: self.stored.remove(&std::ptr::from_ref(index)),
            });
        }
    }

    /// Notes a change to the last name of a chain, or to an item of it.
    fn mark(&mut self, links: &[Link<'_>], change: Change) {
        let indexes = links.iter().rev().take_while(|link| link.index);
        self.stored.extend(indexes.map(|link| std::ptr::from_ref(link.expr)));
        let by_name = |link: &Link<'_>| link.index && matches!(link.expr, Expr::StringConstant(..));
        if let Some(position) =
            links.iter().rfind(|link| !link.index || by_name(link)).and_then(Link::name)
        {
            self.changes.entry(self.listing.span(position)).or_insert(change);
        }
    }
}
