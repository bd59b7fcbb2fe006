//! What little differs between the builders' texts, and the words that they head things with.

use super::line::Line;
use crate::text::wording::key_of;

/// Where a unit's models are, when no number stands before its name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Models {
    /// On the lines that have weapons nested under them.
    OverWeapons,
    /// On each line under it that has a count.
    Counted,
    /// On each line under it, where a single model has no count.
    Listed,
    Unsaid,
}

pub(super) struct Form {
    pub name: &'static str,
    /// Any of these, in lower case, shows that a text is in this form.
    signs: &'static [&'static str],
    pub models: Models,
    /// Whether a heading may have a price.
    subtotals: bool,
}

const FORMS: [Form; 7] = [
    Form {
        name: "New Recruit's text",
        signs: &["total army points:", "faction keyword:"],
        models: Models::OverWeapons,
        subtotals: false,
    },
    Form {
        name: "the Age of Sigmar app's text",
        signs: &["age of sigmar: the app", "general's regiment", "regiment 1\n", "drops: "],
        models: Models::Unsaid,
        subtotals: false,
    },
    Form {
        name: "New Recruit's text",
        signs: &["newrecruit.eu", "# ++ ", " - [", "++ ["],
        models: Models::Counted,
        subtotals: true,
    },
    Form {
        name: "BattleScribe's text",
        signs: &["battlescribe", "++ total:", "\n. "],
        models: Models::Listed,
        subtotals: true,
    },
    Form { name: "Army Forge's text", signs: &["+ | "], models: Models::Counted, subtotals: false },
    Form {
        name: "Old World Builder's text",
        signs: &["old world builder", "old-world-builder", "the old world,", "] ++"],
        models: Models::OverWeapons,
        subtotals: true,
    },
    Form {
        name: "the Warhammer 40,000 app's text",
        signs: &["app version", "other datasheets"],
        models: Models::OverWeapons,
        subtotals: false,
    },
];

/// Text in no builder's form, which is read if it has the look of a list.
pub(super) const PLAIN: Form =
    Form { name: "pasted text", signs: &[], models: Models::OverWeapons, subtotals: false };

/// Headings that are known without their marks, which a chat app may have taken for Markdown.
const ROLES: [&str; 25] = [
    "character",
    "named_character",
    "epic_hero",
    "lord",
    "heroe",
    "core",
    "special",
    "rare",
    "mercenarie",
    "allie",
    "hq",
    "troop",
    "elite",
    "fast_attack",
    "heavy_support",
    "battleline",
    "infantry",
    "mounted",
    "beast",
    "swarm",
    "monster",
    "vehicle",
    "dedicated_transport",
    "fortification",
    "faction_terrain",
];
/// Headings that only group units.
const GROUPS: [&str; 7] = [
    "other_datasheet",
    "allied",
    "attached",
    "auxiliary",
    "regiments_of_renown",
    "regiment",
    "general_s_regiment",
];
/// How the line begins that ends a list.
const SIGNATURES: [&str; 6] =
    ["created with", "exported with", "exporté avec", "créé avec", "erstellt mit", "creado con"];

pub(super) enum Heading {
    Role(String),
    /// Its first unit is the hero who leads it.
    Regiment,
    Group,
}

impl Form {
    pub fn of(text: &str) -> Option<&'static Form> {
        let lower = text.to_lowercase().replace('’', "'");
        FORMS.iter().find(|form| form.signs.iter().any(|sign| lower.contains(sign)))
    }

    pub fn heading(&self, line: &Line) -> Option<Heading> {
        let name = line.name().trim_end_matches(':');
        let is_bare = line.priced.as_ref().is_none_or(|it| self.subtotals && it.kit.is_empty());
        if line.has_bullet || name.contains(": ") || !(is_bare || line.is_marked) {
            return None;
        }
        let key = key_of(name);
        let stem = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        let stem = stem.trim_end_matches('s').trim_end_matches("_unit");
        let is_capitals = name.contains(char::is_uppercase)
            && !name.contains(|c: char| c.is_lowercase() || c.is_ascii_digit())
            && line.priced.is_none();
        match stem {
            "regiment" | "general_s_regiment" => Some(Heading::Regiment),
            _ if GROUPS.contains(&stem) => Some(Heading::Group),
            _ if line.is_marked || is_capitals || ROLES.contains(&stem) => {
                Some(Heading::Role(name.to_owned()))
            }
            _ => None,
        }
    }
}

pub(super) fn is_signature(line: &Line) -> bool {
    let lower = line.text.to_lowercase();
    SIGNATURES.iter().any(|signature| lower.starts_with(signature))
}
