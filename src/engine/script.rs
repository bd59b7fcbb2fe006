//! Rhai hooks.

use super::lower::Node;
use crate::program::{Local, Program, RoutineId, Script};

#[derive(Default)]
pub struct Scripts;

pub fn lower(_: &Program, script: &Script, _: &[Local], _: Option<(RoutineId, usize)>) -> Node {
    let span = script.span;
    Node::new(move |game| Err(game.fault(span, "rhai hooks cannot run in this build", "")))
}
