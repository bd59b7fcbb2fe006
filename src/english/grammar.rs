//! Nouns, verbs that agree with them, and sentences.

pub(super) use crate::text::wording::looks_plural;
use crate::text::wording::{capitalised, spoken};

/// Words that a verb can follow.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Noun {
    pub text: String,
    /// Whether its verb is "are" and not "is".
    pub plural: bool,
}

impl Noun {
    pub fn one(text: impl Into<String>) -> Noun {
        Noun { text: text.into(), plural: false }
    }

    pub fn many(text: impl Into<String>) -> Noun {
        Noun { text: text.into(), plural: true }
    }

    pub fn you() -> Noun {
        Noun::many("you")
    }

    /// Something known only by its name in the file.
    pub fn the(name: &str) -> Noun {
        Noun { text: format!("the {}", spoken(name)), plural: looks_plural(name) }
    }

    pub fn is_you(&self) -> bool {
        self.text == "you"
    }

    pub fn possessive(&self) -> String {
        match &self.text[..] {
            "you" => "your".to_owned(),
            "it" => "its".to_owned(),
            text if self.plural && text.ends_with('s') => format!("{text}'"),
            text => format!("{text}'s"),
        }
    }

    /// `your edge`, or where that would be clumsy `the edge of the nearest unit to it`.
    pub fn own(&self, thing: &str) -> Noun {
        let text = match self.text.split(' ').count() {
            ..=4 => format!("{} {thing}", self.possessive()),
            _ => format!("the {thing} of {self}"),
        };
        Noun { text, plural: looks_plural(thing) }
    }

    /// The noun, then a verb that is given in its plain form: `hold the relic`, `be in reserve`.
    pub fn does(&self, verb: &str) -> String {
        let (verb, rest) = verb.split_at(verb.find(' ').unwrap_or(verb.len()));
        let verb = match (verb, self.plural) {
            ("be", true) => "are".to_owned(),
            ("be", false) => "is".to_owned(),
            ("have", false) => "has".to_owned(),
            (_, true) | ("may" | "can" | "cannot" | "must" | "would", _) => verb.to_owned(),
            _ => with_s(verb),
        };
        format!("{self} {verb}{rest}")
    }

    pub fn does_if(&self, holds: bool, verb: &str) -> String {
        match verb.split_once(' ') {
            _ if holds => self.does(verb),
            Some(("can", rest)) => self.does(&format!("cannot {rest}")),
            Some((first @ ("be" | "may"), rest)) => self.does(&format!("{first} not {rest}")),
            _ => self.does(&format!("do not {verb}")),
        }
    }

    /// An order, if it is you who are to do it.
    pub fn acts(&self, verb: &str) -> String {
        if self.is_you() && !verb.starts_with("may ") { verb.to_owned() } else { self.does(verb) }
    }
}

impl std::fmt::Display for Noun {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

fn with_s(word: &str) -> String {
    let ends = |endings: &[&str]| endings.iter().any(|ending| word.ends_with(ending));
    match word.strip_suffix('y') {
        Some(stem) if !ends(&["ay", "ey", "oy", "uy"]) => format!("{stem}ies"),
        _ if ends(&["s", "x", "z", "ch", "sh"]) || word == "do" || word == "go" => {
            format!("{word}es")
        }
        _ => format!("{word}s"),
    }
}

/// `relics`, `pieces of terrain`, `watchmen`.
pub fn plural(noun: &str) -> String {
    if let Some((head, rest)) = noun.split_once(" of ") {
        return format!("{} of {rest}", plural(head));
    }
    match noun.strip_suffix("man") {
        Some(stem) if !["hu", "sha", "talis"].iter().any(|it| stem.ends_with(it)) => {
            format!("{stem}men")
        }
        _ if looks_plural(noun) => noun.to_owned(),
        _ if noun.ends_with("hero") => format!("{noun}es"),
        _ => with_s(noun),
    }
}

pub(super) fn singular(noun: &str) -> String {
    match noun.strip_suffix("ies") {
        Some(stem) => format!("{stem}y"),
        None if ["ches", "shes", "sses", "xes", "heroes"].iter().any(|it| noun.ends_with(it)) => {
            noun[..noun.len() - 2].to_owned()
        }
        None if looks_plural(noun) => noun[..noun.len() - 1].to_owned(),
        None => noun.to_owned(),
    }
}

/// `a unit`, `an objective`.
pub(super) fn an(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u']) && !lower.starts_with("uni");
    format!("{} {noun}", if vowel { "an" } else { "a" })
}

/// A title in the middle of a sentence. One with more capitals is a name, and keeps them.
pub(super) fn in_passing(title: &str) -> String {
    let is_name = title.chars().skip(1).any(char::is_uppercase);
    if is_name { title.to_owned() } else { title.to_lowercase() }
}

/// With a capital and a full stop.
pub fn sentence(words: &str) -> String {
    let closed = words.trim_end_matches('”').ends_with(['.', '!', '?']) || words.is_empty();
    capitalised(words) + if closed { "" } else { "." }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_agree() {
        let (unit, you) = (Noun::the("unit"), Noun::you());
        assert_eq!(unit.does("march on"), "the unit marches on");
        assert_eq!(unit.does_if(false, "carry it"), "the unit does not carry it");
        assert_eq!(you.does_if(false, "be broken"), "you are not broken");
        assert_eq!(you.acts("roll off"), "roll off");
        assert_eq!(Noun::the("raiders").own("edge").does("be far"), "the raiders' edge is far");
    }

    #[test]
    fn plurals_come_and_go() {
        for (one, many) in [("relic", "relics"), ("sentry", "sentries"), ("box", "boxes")] {
            assert_eq!((plural(one), singular(many)), (many.to_owned(), one.to_owned()));
        }
        assert_eq!(plural("piece of terrain"), "pieces of terrain");
        assert_eq!(plural("henchman"), "henchmen");
    }
}
