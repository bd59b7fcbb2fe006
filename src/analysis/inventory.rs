//! Every statement and expression of a program, in flat lists.

use super::Part;
use crate::program::{Expr, Program, Statement};

/// Each stands before those that are inside it.
pub struct Inventory<'a> {
    pub statements: Vec<&'a Statement>,
    pub exprs: Vec<&'a Expr>,
}

impl<'a> Inventory<'a> {
    /// Without the tests, or the prose of rules.
    pub fn of(program: &'a Program) -> Self {
        let (mut statements, mut exprs, mut next) = (Vec::new(), Vec::new(), 0);
        for code in Part::all(program).filter(|&it| it != Part::Prose).map(|it| it.code(program)) {
            exprs.extend(code.when.into_iter().chain(code.values));
            exprs.extend(code.body.iter().flat_map(|body| body.expressions()));
            statements.extend(code.body.iter().flat_map(|body| body.statements()));
            while let Some(&expr) = exprs.get(next) {
                exprs.extend(Expr::parts(expr));
                next += 1;
            }
        }
        Self { statements, exprs }
    }
}
