//! The enum of builtins, made from their declarations, so that Rust and the core cannot disagree.

/// `builtin define in_play for player` becomes `InPlay`, named `player.in_play`. Where two share a
/// name, each ends with its owner's: `OppositeEdge`.
pub fn rust(core: &str) -> String {
    let declared: Vec<(&str, &str)> = core.lines().filter_map(name_and_owner).collect();
    let (mut variants, mut arms) = (String::new(), String::new());
    for &(name, owner) in &declared {
        let is_shared = declared.iter().filter(|(other, _)| *other == name).count() > 1;
        let words = name.split('_').chain(is_shared.then_some(owner));
        let variant: String = words.map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let dot = if owner.is_empty() { "" } else { "." };
        variants += &format!("{variant},");
        arms += &format!("\"{owner}{dot}{name}\" => Some(Self::{variant}),");
    }
    format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Builtin {{ {variants} }}
        impl Builtin {{
            pub fn named(name: &str) -> Option<Self> {{ match name {{ {arms} _ => None }} }}
        }}"
    )
}

fn name_and_owner(line: &str) -> Option<(&str, &str)> {
    let rest = line.strip_prefix("builtin define ").or(line.strip_prefix("builtin procedure "))?;
    let heading = rest.split([':', '(']).next()?;
    Some(heading.split_once(" for ").unwrap_or((heading, "")))
}
