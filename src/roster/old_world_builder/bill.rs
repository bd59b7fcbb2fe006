//! What a unit costs, reckoned as the builder does, so that a player sees the figure they know.

use super::name;
use crate::diagnostic::Diagnostic;
use crate::roster::json::Entry;

type Points = Result<f64, Diagnostic>;

/// What the price of a unit or a detachment depends on.
pub(super) struct Bill<'a> {
    pub unit: Entry<'a>,
    pub composition: &'a str,
    pub is_character: bool,
    /// The models that are paid for.
    pub models: f64,
}

impl<'a> Bill<'a> {
    /// Without its detachments.
    pub fn total(&self) -> Points {
        let mut points = self.models * price(self.unit, "points")?;
        for group in ["options", "equipment", "armor", "mounts"] {
            for option in self.taken(group) {
                points += self.option(option)?;
                // The builder passes over what is nested in kit, or in an option paid by the model.
                if group == "mounts" || (group == "options" && !option.is("perModel")) {
                    points += self.nested(option)?;
                }
            }
        }
        for officer in self.command() {
            points += price(officer, "points")? + self.nested(officer)?;
            for item in officer.get("magic").list("selected") {
                points += amount(item)? * price(item, "points")?;
            }
        }
        Ok(points + self.items().map(|item| self.item(item)).sum::<Points>()?)
    }

    pub fn taken(&self, group: &str) -> impl Iterator<Item = Entry<'a>> {
        let is_option = group == "options";
        self.unit.list(group).filter(move |&option| {
            if option.is("stackable") {
                stack(option) != Ok(0)
            } else if is_option {
                let is_compulsory = option.is("alwaysActive")
                    && option.text(&["armyComposition"]) == self.composition;
                option.is("active") || is_compulsory
            } else {
                option.is("active") && self.has(&option.text(&["requiredMagicItem"]))
            }
        })
    }

    /// A unit that is made a detachment keeps its command group in the file, but does not have it.
    pub fn command(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let is_detached = self.taken("options").any(|option| name(option) == "Detachment");
        self.unit.list("command").filter(move |officer| officer.is("active") && !is_detached)
    }

    pub fn items(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        self.unit.list("items").flat_map(|group| group.list("selected"))
    }

    fn has(&self, needed: &str) -> bool {
        let is_needed = |item: Entry| item.text(&["name_en"]).eq_ignore_ascii_case(needed);
        needed.is_empty() || self.items().take(MAX_ITEMS).any(is_needed)
    }

    fn option(&self, option: Entry) -> Points {
        let times = if option.is("stackable") {
            stack(option)?.into()
        } else if option.is("perModel") {
            self.models
        } else {
            1.0
        };
        Ok(times * price(option, "points")?)
    }

    fn nested(&self, option: Entry) -> Points {
        option.list("options").filter(|it| it.is("active")).map(|it| self.option(it)).sum()
    }

    /// An item may have one price for a character and another for a regiment.
    fn item(&self, item: Entry) -> Points {
        let for_unit = price(item, "perUnitPoints")?;
        let each = if self.is_character {
            price(item, "points")?
        } else if item.is("perModel") {
            self.models * price(item, "perModelPoints")?
        } else if for_unit != 0.0 {
            for_unit
        } else {
            price(item, "points")?
        };
        Ok(amount(item)? * each)
    }
}

/// How many of a unit's items are searched for one that an option needs. It keeps a huge file from
/// taking hours.
const MAX_ITEMS: usize = 100;

fn price(entry: Entry, key: &str) -> Points {
    Ok(entry.number(key)?.unwrap_or(0.0))
}

fn amount(item: Entry) -> Points {
    Ok(item.count("amount")?.unwrap_or(1).max(1).into())
}

fn stack(option: Entry) -> Result<u32, Diagnostic> {
    let count = option.count("stackableCount")?.filter(|&count| count > 0);
    Ok(count.or(option.count("minimum")?).unwrap_or(0))
}
