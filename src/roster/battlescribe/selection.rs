//! One choice in a list, with the choices under it.

use super::profile::{Row, Subject};
use crate::diagnostic::Diagnostic;
use crate::roster::json::Entry;
use crate::roster::text;

/// What a selection says that it is. Many a model says that it is an upgrade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Unit,
    Model,
    Mount,
    Crew,
    Upgrade,
}

pub(super) struct Selection {
    pub name: String,
    pub custom_name: Option<String>,
    pub kind: Kind,
    /// Whether it was chosen from a group of mounts, whatever it says that it is.
    pub is_mount: bool,
    /// How many there are in all, not for each of its parent.
    pub number: u32,
    /// The cost of all of them, without their children.
    pub points: f64,
    pub role: Option<String>,
    pub categories: Vec<String>,
    pub rules: Vec<String>,
    pub profiles: Vec<Row>,
    pub children: Vec<Selection>,
}

impl Selection {
    pub fn read(entry: Entry, currency: &str) -> Result<Self, Diagnostic> {
        let name = |entry: Entry| entry.text(&["name"]);
        let mut points = 0.0;
        for cost in entry.list("costs").filter(|&cost| name(cost).to_lowercase() == currency) {
            points += cost.number("value")?.unwrap_or(0.0);
        }
        let children = entry.list("selections").map(|child| Self::read(child, currency));
        Ok(Self {
            name: name(entry),
            custom_name: Some(entry.text(&["customName"])).filter(|name| !name.is_empty()),
            kind: match entry.text(&["type"]).as_str() {
                "unit" => Kind::Unit,
                "model" => Kind::Model,
                "mount" => Kind::Mount,
                "crew" => Kind::Crew,
                _ => Kind::Upgrade,
            },
            is_mount: entry.text(&["group"]).to_lowercase().contains("mount"),
            number: entry.count("number")?.unwrap_or(1),
            points,
            role: entry.list("categories").find(|category| category.is("primary")).map(name),
            categories: entry.list("categories").map(name).collect(),
            rules: entry.list("rules").map(name).collect(),
            profiles: entry.list("profiles").map(Row::read).collect(),
            children: children.collect::<Result<_, _>>()?,
        })
    }

    /// This selection and all under it, each before its children.
    pub fn all(&self) -> impl Iterator<Item = &Selection> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    pub fn total_points(&self) -> f64 {
        text::sum(self.all().map(|selection| selection.points))
    }

    pub fn rows(&self, subject: Subject) -> impl Iterator<Item = &Row> {
        self.profiles.iter().filter(move |row| row.subject == subject)
    }

    pub fn has(&self, subject: Subject) -> bool {
        self.rows(subject).next().is_some()
    }

    pub fn has_statline(&self) -> bool {
        self.has(Subject::Model)
    }

    pub fn holds(&self, kind: Kind) -> bool {
        self.all().any(|selection| selection.kind == kind)
    }

    pub fn has_models(&self) -> bool {
        self.all().any(|selection| selection.kind == Kind::Model || selection.has_statline())
    }

    /// Whether one of its own categories ends in this word, or in its plural.
    pub fn is_in(&self, word: &str) -> bool {
        self.categories.iter().any(|it| it.to_lowercase().trim_end_matches('s').ends_with(word))
    }

    pub fn is_armed(&self) -> bool {
        self.all().any(|selection| selection.has(Subject::Ranged) || selection.has(Subject::Melee))
    }
}
