//! A tree in short, without its spans, for reading in snapshots and for comparing.

use std::fmt::Debug;

/// Cuts down the tree's `Debug` form, so that a field added later is shown without more code.
pub(super) fn shape(tree: &impl Debug) -> String {
    let debug = format!("{tree:?}");
    Node::read(&mut debug.as_str()).short()
}

/// A word, with whatever is in brackets after it.
struct Node<'a> {
    word: &'a str,
    is_list: bool,
    fields: Vec<(Option<&'a str>, Node<'a>)>,
}

impl<'a> Node<'a> {
    fn read(rest: &mut &'a str) -> Self {
        let word = take_word(rest);
        *rest = rest.strip_prefix(' ').filter(|rest| rest.starts_with('{')).unwrap_or(rest);
        let mut node = Node { word, is_list: rest.starts_with('['), fields: Vec::new() };
        if let Some(inside) = rest.strip_prefix(['(', '[', '{']) {
            let is_labelled = rest.starts_with('{');
            *rest = inside;
            loop {
                *rest = rest.trim_start_matches([' ', ',', ':']);
                if let Some(after) = rest.strip_prefix([')', ']', '}']) {
                    *rest = after;
                    break;
                }
                let label = is_labelled.then(|| take_word(rest));
                *rest = rest.trim_start_matches([' ', ':']);
                node.fields.push((label, Node::read(rest)));
            }
        }
        node
    }

    fn short(&self) -> String {
        let shown = self.fields.iter().filter_map(|(label, node)| {
            let text = node.short();
            match label {
                _ if node.word == "Span" => None,
                Some(_) if ["None", "false", "[]", "\"\""].contains(&&*text) => None,
                None | Some("kind" | "statements" | "parts" | "value") => Some(text),
                Some(label) => Some(format!("{label}: {text}")),
            }
        });
        let shown = shown.collect::<Vec<String>>().join(", ");
        match self.word {
            _ if self.is_list => format!("[{shown}]"),
            "Name" if self.fields.len() > 1 => self.fields[1].1.word.trim_matches('"').to_owned(),
            "Title" => self.fields[0].1.word.to_owned(),
            "Some" | "Expr" | "Name" | "Number" | "Statement" | "Declaration" | "Clause"
            | "VictoryClause" | "Argument" | "Text" | "Block" => shown,
            word if shown.is_empty() => word.trim_end_matches(".0").to_owned(),
            word => format!("{word}({shown})"),
        }
    }
}

fn take_word<'a>(rest: &mut &'a str) -> &'a str {
    let mut escaped = false;
    let end = match rest.strip_prefix('"') {
        Some(quoted) => {
            let closes = |character| {
                let closes = character == '"' && !escaped;
                escaped = character == '\\' && !escaped;
                closes
            };
            quoted.find(closes).unwrap() + 2
        }
        None => rest.find(|character| " ,:()[]{}".contains(character)).unwrap_or(rest.len()),
    };
    let (word, after) = rest.split_at(end);
    *rest = after;
    word
}
