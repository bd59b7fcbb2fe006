//! The stats, mount, weapons and rules that stand for a whole unit.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ptr;

use super::muster::{Figure, Muster};
use super::profile::{Row, Subject, is_blank, numbers};
use super::selection::{Kind, Selection};
use crate::roster::{Profile, Stats, Unit, is_office, text};

/// Range beyond this many inches makes a weapon matter no more.
const FAR_ENOUGH: u32 = 36;

/// A selection, and how many of the unit's models have it.
struct Carried<'a> {
    selection: &'a Selection,
    by: u64,
}

pub(super) fn equip(unit: &mut Unit, root: &Selection, muster: &Muster) {
    let main = muster.main();
    let any_statline = || root.all().find_map(|selection| selection.rows(Subject::Model).next());
    let statline = main.statline.or_else(any_statline);
    let mount = muster.mounts.iter().copied().find(|mount| mount.number >= main.count);
    let mount_statline = match mount {
        Some(mount) => mount.rows(Subject::Model).next(),
        None => spare_statline(root, muster),
    };
    unit.mount = mount_statline.map(|row| row.profile.clone());
    unit.stats = statline.map(|row| row.profile.stats.clone()).unwrap_or_default();
    let crew = muster.figures.iter().filter(|figure| figure.is_crew);
    for other in mount_statline.into_iter().chain(crew.filter_map(|figure| figure.statline)) {
        fill_blanks(&mut unit.stats, &other.profile);
    }
    fill_stars(&mut unit.stats, root);
    let on_bases = mount.into_iter().chain([main.selection, root]);
    unit.base = on_bases.flat_map(|selection| &selection.profiles).find_map(Row::base);

    let fighters = u64::from(unit.models - unit.crew).max(1);
    let carried = carried(root, muster, fighters);
    // What fewer than a third of the models have is a leader's, and not the unit's.
    let is_common = |by: u64| by * 3 >= fighters;
    let weapon = |subject| main_weapon(&carried, subject, is_common).map(|row| row.profile.clone());
    (unit.ranged, unit.melee) = (weapon(Subject::Ranged), weapon(Subject::Melee));

    let mut owners: BTreeMap<&str, u64> = BTreeMap::new();
    for item in &carried {
        *owners.entry(&item.selection.name).or_default() += item.by;
    }
    let common =
        || carried.iter().map(|item| item.selection).filter(|it| is_common(owners[&*it.name]));
    let mut worn = BTreeSet::new();
    let armour = common().flat_map(|selection| selection.rows(Subject::Armour));
    unit.armour = armour.filter(|row| worn.insert(&row.words)).map(|r| r.profile.clone()).collect();
    let is_wargear = |it: &&Selection| it.kind == Kind::Upgrade && it.children.is_empty();
    let offices = root.all().skip(1).filter(|it| it.number > 0 && is_office(&it.name));
    let wargear = common().skip(1).filter(is_wargear).chain(offices);
    unit.wargear = text::distinct(wargear.map(|it| it.name.clone()));
    unit.rules = text::distinct(common().chain(mount).flat_map(|selection| {
        let abilities = selection.rows(Subject::Ability).map(|row| &row.profile.name);
        selection.rules.iter().chain(abilities).cloned()
    }));
}

/// Cavalry whose mount is no selection has it as a second statline that no model uses.
fn spare_statline<'a>(root: &'a Selection, muster: &Muster) -> Option<&'a Row> {
    let [rider, mount] = root.rows(Subject::Model).collect::<Vec<_>>()[..] else { return None };
    let is_used = |row: &Row| {
        muster.figures.iter().filter_map(|figure| figure.statline).any(|it| it.words == row.words)
    };
    // A leader's statline, or a wounded model's, adds words to the name of the first.
    let is_variant =
        mount.words.shared_with(&rider.words) > 0 && !mount.words.are_all_in(&rider.words);
    (is_used(rider) && !is_used(mount) && !is_variant).then_some(mount)
}

fn fill_blanks(stats: &mut Stats, other: &Profile) {
    for ((name, value), (other_name, other_value)) in stats.iter_mut().zip(&other.stats) {
        if is_blank(value) && name == other_name {
            value.clone_from(other_value);
        }
    }
}

/// A starred stat is in a damage table, whose columns after the first follow the stars in order.
fn fill_stars(stats: &mut Stats, root: &Selection) {
    let starred = stats.iter_mut().map(|(_, value)| value).filter(|v| *v == "*" || *v == "✹");
    let starred: Vec<&mut String> = starred.collect();
    let rows = root.all().flat_map(|selection| selection.rows(Subject::Damage));
    let unhurt = rows.filter_map(|row| {
        let ((heading, wounds), values) = row.profile.stats.split_first()?;
        let fits = values.len() >= starred.len() && heading.to_lowercase().contains("remaining");
        fits.then_some((numbers(wounds).max()?, values))
    });
    if let Some((_, values)) = unhurt.min_by_key(|&(wounds, _)| Reverse(wounds)) {
        starred.into_iter().zip(values).for_each(|(star, (_, value))| star.clone_from(value));
    }
}

/// The unit itself and then all that it has, without its mounts, its crew and their kit.
fn carried<'a>(root: &'a Selection, muster: &Muster, fighters: u64) -> Vec<Carried<'a>> {
    let (crew, figures): (Vec<&Figure>, _) = muster.figures.iter().partition(|it| it.is_crew);
    let left_out = muster.mounts.iter().copied().chain(crew.iter().map(|it| it.selection));
    let left_out: BTreeSet<_> = left_out.map(ptr::from_ref).collect();
    let unarmed = figures.iter().filter(|figure| !figure.selection.is_armed());
    let unarmed: BTreeMap<_, u64> =
        unarmed.map(|figure| (ptr::from_ref(figure.selection), figure.count.into())).collect();

    let mut carried = Vec::new();
    let mut waiting = vec![Carried { selection: root, by: fighters }];
    while let Some(item) = waiting.pop() {
        let children = &item.selection.children;
        // Where models list no weapons of their own, one `Spears` beside them arms them all.
        let beside: u64 = children.iter().filter_map(|it| unarmed.get(&ptr::from_ref(it))).sum();
        for child in children.iter().rev().filter(|&it| !left_out.contains(&ptr::from_ref(it))) {
            let is_shared =
                child.kind == Kind::Upgrade && child.number == 1 && !child.has_statline();
            let by = if is_shared { beside.max(1) } else { child.number.into() };
            waiting.push(Carried { selection: child, by });
        }
        carried.push(item);
    }
    carried
}

/// The weapon that matters most, of those that enough models carry and can use every turn. Range
/// and weight of fire count, so that rifles come before the pistols that everyone has; then price;
/// then having more to say than a plain hand weapon.
fn main_weapon<'a>(
    carried: &[Carried<'a>],
    subject: Subject,
    is_common: impl Fn(u64) -> bool,
) -> Option<&'a Row> {
    let weapons =
        || carried.iter().flat_map(|item| item.selection.rows(subject).map(move |row| (row, item)));
    let mut carriers: BTreeMap<&str, u64> = BTreeMap::new();
    for (row, item) in weapons() {
        *carriers.entry(&row.profile.name).or_default() += item.by;
    }
    let by = |row: &Row| carriers[row.profile.name.as_str()];
    let usual = weapons().filter(|(row, _)| is_common(by(row)) && !row.is_single_use());
    let best = usual.min_by_key(|(row, item)| {
        let reach = u64::from(row.range().unwrap_or(1).min(FAR_ENOUGH));
        let fire =
            if subject == Subject::Ranged { reach.saturating_mul(row.weight_of_fire()) } else { 1 };
        Reverse((by(row).saturating_mul(fire), item.selection.points as i64, row.numbers()))
    });
    best.map(|(row, _)| row)
}
