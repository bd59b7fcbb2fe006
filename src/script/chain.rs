//! Chains of properties, indexes and methods, which rhai keeps as a lopsided tree.

use rhai::{ASTFlags, Expr, Position};

/// The standard methods that change what they are called on.
const ALTERING: &str = "append chop clear crop dedup drain fill_with for_each insert make_lower make_upper mixin pad \
    pop push remove replace retain reverse set set_bit set_bits set_tag shift sort sort_by sort_desc splice split take \
    trim truncate";

pub fn alters(method: &str) -> bool {
    ALTERING.split(' ').any(|name| name == method) || method.starts_with("write_")
}

/// One part of a chain such as `player.units[0].foes.len()`.
pub struct Link<'a> {
    pub expr: &'a Expr,
    /// Whether it stands in square brackets.
    pub index: bool,
    /// The node that holds it and the links after it, if there are any.
    pub rest: Option<&'a Expr>,
}

impl Link<'_> {
    /// Whether it is an index that could name a field of what comes before it.
    pub fn may_be_a_name(&self, before: &Link<'_>) -> bool {
        let is_number = match self.expr {
            Expr::FnCall(call, _) => ["-", "*", "/", "%"].contains(&call.name.as_str()),
            index => matches!(index, Expr::IntegerConstant(..)),
        };
        self.index && !is_number && !matches!(before.expr, Expr::Array(..) | Expr::Map(..))
    }

    /// Where it is, if it is a variable or a property.
    pub fn name(&self) -> Option<Position> {
        (!self.index && matches!(self.expr, Expr::Variable(..) | Expr::Property(..)))
            .then(|| self.expr.position())
    }
}

pub fn links(mut chain: &Expr) -> Vec<Link<'_>> {
    let (mut links, mut index) = (Vec::new(), false);
    while let Expr::Dot(parts, flags, _) | Expr::Index(parts, flags, _) = chain {
        links.push(Link { expr: &parts.lhs, index, rest: Some(chain) });
        index = matches!(chain, Expr::Index(..));
        chain = &parts.rhs;
        if index && flags.contains(ASTFlags::BREAK) {
            break;
        }
    }
    links.push(Link { expr: chain, index, rest: None });
    links
}
