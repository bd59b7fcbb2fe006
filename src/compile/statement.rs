//! Bodies and statements.

use super::compiler::{Compiler, unknown};
use super::context::{Binding, Context, Home};
use super::routine::sort_name;
use crate::diagnostic::{Code, Span};
use crate::program::{
    Alternate, Arm, Body, Expr, ExprKind, Owner, Picks, RoutineSort, Statement, StatementKind,
    Target, Type, VariableSort, limits,
};
use crate::syntax::ast::{self, Change, StatementKind as Written};

impl Compiler<'_> {
    /// A body whose result is `cx.returns`. The first `parameters` slots are what rhai sees.
    pub fn body(&mut self, cx: &mut Context, body: &ast::Body, span: Span) -> Body {
        match body {
            ast::Body::Value(value) => Body::Value(self.result(cx, value)),
            ast::Body::Block(block) => {
                let statements: Vec<Statement> =
                    block.statements.iter().filter_map(|each| self.statement(cx, each)).collect();
                let broken =
                    block.statements.iter().any(|each| matches!(each.kind, Written::Broken(_)));
                if cx.returns.as_ref().is_some_and(|returns| *returns != Type::Void)
                    && !broken
                    && !may_return(&statements)
                {
                    self.mistake(
                        Code::WrongType,
                        self.first_line(span),
                        "this should give a value, but it has no `return`",
                        "end it with `return …`",
                    );
                }
                Body::Block(statements)
            }
            ast::Body::Rhai(_) | ast::Body::RhaiFile(_) => self.script(cx, body, span),
            ast::Body::Builtin => Body::Value(unknown(span)),
        }
    }

    /// A value that is returned. Where no type was stated, each widens the one before.
    fn result(&mut self, cx: &mut Context, value: &ast::Expr) -> Expr {
        let wanted = cx.returns.clone().unwrap_or(Type::Void);
        let value = self.expr(cx, value, &wanted);
        self.returned(cx, value)
    }

    /// A row of a table whose other rows are lists, where one item stands for a list of one.
    pub fn listed_result(&mut self, cx: &mut Context, value: &ast::Expr) -> Expr {
        let wanted = cx.returns.clone().unwrap_or(Type::Void);
        let is_list = matches!(value.kind, ast::ExprKind::List(_));
        let value = self.expr(cx, value, wanted.item().filter(|_| !is_list).unwrap_or(&wanted));
        let is_item = matches!(wanted, Type::Unknown | Type::List(_))
            && !matches!(value.ty, Type::List(_) | Type::Unknown | Type::Void | Type::Nothing)
            && (wanted.item().is_some() || !matches!(value.ty, Type::Area | Type::Place));
        self.returned(cx, if is_item { super::operator::list_of(value) } else { value })
    }

    fn returned(&mut self, cx: &mut Context, value: Expr) -> Expr {
        let wanted = cx.returns.clone().unwrap_or(Type::Void);
        match self.program.common(&wanted, &value.ty) {
            _ if wanted == Type::Void && !cx.inferring => self.effect(value),
            Some(common) if cx.inferring => {
                cx.returns = Some(common);
                value
            }
            _ => self.coerce(value, &wanted),
        }
    }

    pub fn block(&mut self, cx: &mut Context, block: &ast::Block) -> Vec<Statement> {
        let each = block.statements.iter();
        self.deeper(2, |compiler| {
            cx.scoped(|cx| each.filter_map(|statement| compiler.statement(cx, statement)).collect())
        })
    }

    fn loop_body(&mut self, cx: &mut Context, block: &ast::Block) -> Vec<Statement> {
        let outer = std::mem::replace(&mut cx.in_loop, true);
        let body = self.block(cx, block);
        cx.in_loop = outer;
        body
    }

    pub fn statement(&mut self, cx: &mut Context, statement: &ast::Statement) -> Option<Statement> {
        let span = statement.span;
        let head = self.first_line(span);
        let misplaced = |compiler: &mut Self, message: &str, help: &str| {
            StatementKind::Do(compiler.mistake(Code::Misplaced, head, message, help))
        };
        let kind = match &statement.kind {
            Written::Broken(name) => {
                let name = name.as_ref()?;
                self.bind_let(cx, name, Type::Unknown);
                return None;
            }
            Written::Prose(text) => StatementKind::Prose(self.text(cx, text)),
            Written::Let { name, annotation, value } => {
                let stated =
                    annotation.as_ref().map(|annotation| self.type_of(cx.file, annotation));
                let outer = std::mem::replace(&mut cx.roll_name, name.key.clone());
                let value = self.typed(cx, value, stated.as_ref().unwrap_or(&Type::Unknown));
                cx.roll_name = outer;
                let ty =
                    stated.unwrap_or_else(|| self.definite(&value, &format!("let {}", name.text)));
                StatementKind::Assign(self.bind_let(cx, name, ty), value)
            }
            Written::Assign { target, change, value } => {
                self.assignment(cx, target, *change, value, span)?
            }
            Written::Do(expr) => {
                let value = self.expr(cx, expr, &Type::Unknown);
                StatementKind::Do(self.effect(value))
            }
            Written::If { condition, then, otherwise } => {
                let condition = self.typed(cx, condition, &Type::Truth);
                let [then, otherwise] =
                    [(Some(then), true), (otherwise.as_ref(), false)].map(|(block, holds)| {
                        cx.scoped(|cx| {
                            self.narrow(cx, &condition, holds);
                            block.map(|block| self.block(cx, block)).unwrap_or_default()
                        })
                    });
                if then.last().is_some_and(|last| {
                    matches!(
                        last.kind,
                        StatementKind::Return(_) | StatementKind::Stop | StatementKind::Pass
                    )
                }) {
                    self.narrow(cx, &condition, false);
                }
                StatementKind::If(condition, then, otherwise)
            }
            Written::For { name, list, body } => {
                let (list, of) = self.list_for(cx, name, list);
                cx.scoped(|cx| {
                    StatementKind::For(
                        self.bind_written(cx, name, of),
                        list,
                        self.loop_body(cx, body),
                    )
                })
            }
            Written::Repeat { times, body } => StatementKind::Repeat(
                self.typed(cx, times, &Type::Number),
                self.loop_body(cx, body),
            ),
            Written::While { condition, body } => StatementKind::While(
                self.typed(cx, condition, &Type::Truth),
                self.loop_body(cx, body),
            ),
            Written::Stop if cx.in_loop => StatementKind::Stop,
            Written::Stop => misplaced(
                self,
                "there is no loop here to stop",
                "to leave a procedure or a hook early, write `return`",
            ),
            Written::Pass if cx.in_alternate => StatementKind::Pass,
            Written::Pass => misplaced(
                self,
                "`pass` gives up a go, and only `alternate` has goes",
                "to do nothing, leave the brackets empty",
            ),
            Written::Return(value) => match (value, &cx.returns) {
                (_, None) => misplaced(
                    self,
                    "there is nothing here to return from",
                    "put the rest inside an `if`",
                ),
                (None, Some(Type::Void)) => StatementKind::Return(None),
                (None, Some(_)) => {
                    misplaced(self, "this `return` needs a value", "write the value after it")
                }
                (Some(_), Some(Type::Void)) => misplaced(
                    self,
                    "nothing takes a value from here",
                    "write `return` alone, or say what the procedure gives, as in `procedure f(): number`",
                ),
                (Some(value), Some(_)) => StatementKind::Return(Some(self.result(cx, value))),
            },
            Written::Say(text) => {
                self.acts(cx, head, "say anything");
                StatementKind::Say(cx.purely("a `say`", |cx| self.value(cx, text)))
            }
            Written::Expect(claim) => StatementKind::Expect(self.typed(cx, claim, &Type::Truth)),
            Written::Simulated(block) => StatementKind::Simulated(self.block(cx, block)),
            Written::Alternate(alternate) => {
                self.acts(cx, head, "have players take turns");
                StatementKind::Alternate(Box::new(cx.scoped(|cx| self.alternate(cx, alternate))))
            }
            Written::Chooses { player, arms, asking } => {
                self.acts(cx, head, "ask for a choice");
                if arms.len() > limits::ARMS {
                    self.mistake(
                        Code::Limit,
                        head,
                        format!("a choice has {} arms at most", limits::ARMS),
                        "use `chooses from` with a list",
                    );
                }
                let player = self.typed(cx, player, &Type::Player);
                let arms = arms.iter().map(|arm| cx.scoped(|cx| self.arm(cx, arm))).collect();
                StatementKind::Chooses {
                    player,
                    arms,
                    asking: asking.as_ref().map(|asking| self.text(cx, asking)),
                }
            }
            Written::Places(_) | Written::Put(_) | Written::Moves { .. } | Written::Push { .. } => {
                self.acts(cx, head, "move or place a piece");
                self.placing(cx, &statement.kind)?
            }
            Written::Scores { player, amount } => {
                self.acts(cx, head, "score");
                let player = self.typed(cx, player, &Type::Player);
                StatementKind::Scores {
                    player,
                    amount: self.score_amount(cx, amount),
                    rule: cx.rule,
                }
            }
        };
        let span = if matches!(statement.kind, Written::Prose(_)) { span } else { head };
        Some(Statement { kind, span })
    }

    /// An expression that stands alone must do something.
    fn effect(&mut self, value: Expr) -> Expr {
        let help = match &value.kind {
            _ if value.ty == Type::Unknown => return value,
            ExprKind::Call(routine, _) if !self.program.routines[*routine].sort.is_pure() => {
                return value;
            }
            ExprKind::Usual(..)
            | ExprKind::Chance(..)
            | ExprKind::Choose(_)
            | ExprKind::Ask { .. }
            | ExprKind::New(..) => return value,
            ExprKind::Compare(..) | ExprKind::Same(..) => {
                "to change a value, write one `=`; to test it, put `if` or `expect` before it"
            }
            ExprKind::Text(_) => {
                "write `say` before it for the report, or `>` and no quotes for the sheet"
            }
            ExprKind::Dice(_) => "write `roll` before it",
            _ => "keep it with `let name = …`, or give it back with `return …`",
        };
        self.mistake(
            Code::Misplaced,
            value.span,
            "this works out a value, and does nothing with it",
            help,
        )
    }

    fn bind_let(&mut self, cx: &mut Context, name: &ast::Name, ty: Type) -> Target {
        // Steps that stand in for each other, by their `when`, leave one value for those that follow.
        let earlier =
            cx.find(&name.key).filter(|earlier| earlier.ty == ty).map(|earlier| earlier.home);
        let home = match earlier {
            Some(home @ Home::Lasting(_)) if cx.lasting => home,
            _ if cx.lasting => {
                Home::Lasting(self.new_variable(name, VariableSort::Let, Owner::Game, ty.clone()))
            }
            _ => Home::Slot(cx.unnamed(&name.key, ty.clone())),
        };
        let binding = Binding { key: name.key.clone(), home, ty, changeable: true, declared: None };
        let target = binding.target();
        cx.visible.push(binding);
        self.declares(cx, name);
        target
    }

    fn assignment(
        &mut self,
        cx: &mut Context,
        target: &ast::Expr,
        change: Change,
        value: &ast::Expr,
        span: Span,
    ) -> Option<StatementKind> {
        let Some((target, old)) = self.target(cx, target) else {
            if !matches!(value.kind, ast::ExprKind::Name(_)) {
                self.expr(cx, value, &Type::Unknown);
            }
            return None;
        };
        let ty = old.ty.clone();
        let mut value = self.hinted(cx, value, &ty);
        if let (ExprKind::Choose(choose), Target::Variable(_, Some(owner))) =
            (&mut value.kind, &target)
        {
            choose.about = matches!(owner.ty, Type::Piece(_)).then(|| (**owner).clone());
        }
        if change != Change::Set {
            value = self.sum(change == Change::Add, old, value, span);
        }
        Some(StatementKind::Assign(target, self.coerce(value, &ty)))
    }

    /// Something that can be changed, and the expression that reads it.
    pub fn target(&mut self, cx: &mut Context, written: &ast::Expr) -> Option<(Target, Expr)> {
        let (span, text) = (written.span, self.written(written.span).to_owned());
        if let ast::ExprKind::Name(name) = &written.kind
            && let Some(binding) = cx.find(&name.key).cloned()
        {
            if binding.changeable {
                if let Home::Lasting(variable) = binding.home {
                    self.mentioned.insert(variable);
                    self.acts(cx, span, "change anything");
                }
                return Some((binding.target(), self.name(cx, name, &Type::Unknown)));
            }
            self.mistake(
                Code::Misplaced,
                span,
                format!("`{text}` is given to this code, and cannot be changed"),
                format!("make a copy that can: `let {text} = …`"),
            );
            return None;
        }
        // It is read once and written once, so it may not roll or choose.
        let read = cx.purely("what stands before `=`", |cx| self.value(cx, written));
        let (what, help) = match &read.kind {
            _ if read.ty == Type::Unknown => return None,
            ExprKind::Variable(variable, _) if matches!(self.program.variables[*variable].sort, VariableSort::Option(_)) => {
                ("an option, which stays the same all game", format!("give it a new default with `set {text} = …`, or make it a `var`"))
            }
            ExprKind::Variable(variable, owner) => {
                self.acts(cx, span, "change anything");
                return Some((Target::Variable(*variable, owner.clone()), read));
            }
            ExprKind::Call(routine, arguments) => match self.program.routines[*routine].sort {
                RoutineSort::Stat(stat) => {
                    self.acts(cx, span, "change anything");
                    let owner = arguments[0].clone().map(Box::new);
                    return Some((Target::Variable(stat, owner.clone()), Expr { kind: ExprKind::Variable(stat, owner), ..read }));
                }
                sort => (sort_name(sort), "only a `var`, a `let` or a stat can be; a rule can change a definition with `instead of`".to_owned()),
            },
            ExprKind::Score(..) => ("a score", "write `player scores 3`; a negative amount takes points away".to_owned()),
            _ => ("not a variable", "only a `var`, a `let` or a stat can be".to_owned()),
        };
        self.mistake(
            Code::Misplaced,
            span,
            format!("`{text}` cannot be changed: it is {what}"),
            help,
        );
        None
    }

    fn alternate(&mut self, cx: &mut Context, alternate: &ast::Alternate) -> Alternate {
        let first = alternate.first.as_ref().map(|first| self.typed(cx, first, &Type::Player));
        let times = alternate.times.as_ref().map(|times| self.typed(cx, times, &Type::Number));
        let roll =
            if first.is_none() { self.roll_named(&cx.roll_name) } else { Default::default() };
        let player = self.bind_written(cx, &alternate.player, Type::Player);
        let picks = alternate.picks.as_ref().map(|picks| {
            let (list, of) = cx.purely("the list of an `alternate`", |cx| {
                self.list_for(cx, &picks.name, &picks.list)
            });
            let order = picks
                .order
                .iter()
                .map(|name| (name.key != "others").then(|| self.tag(cx.file, name, None))?)
                .collect();
            let item = self.bind_written(cx, &picks.name, of);
            let prefer = cx.scoped(|cx| {
                cx.alias("it", item);
                self.prefer(cx, picks.prefer.as_ref())
            });
            Picks { item, list, order, prefer }
        });
        let outer = std::mem::replace(&mut cx.in_alternate, true);
        let body = self.loop_body(cx, &alternate.body);
        cx.in_alternate = outer;
        Alternate { player, first, roll, picks, times, body }
    }

    fn arm(&mut self, cx: &mut Context, arm: &ast::Arm) -> Arm {
        let when = self.when(cx, arm.when.as_ref());
        Arm {
            label: self.text(cx, &arm.label),
            when,
            prefer: self.prefer(cx, arm.prefer.as_ref()),
            body: self.block(cx, &arm.body),
        }
    }
}

fn may_return(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| {
        matches!(statement.kind, StatementKind::Return(_))
            || statement.blocks().into_iter().any(may_return)
    })
}
