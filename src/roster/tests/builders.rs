//! Army lists from list builders, and files that only look like them.

use std::io::{Cursor, Write};

use crate::diagnostic::Code;
use crate::roster::{self, Base, Format, MAX_BYTES, Profile, Roster, Unit};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const MARSH: &str = include_str!("../../../tests/fixtures/rosters/marsh.ros");
const FEN: &str = include_str!("../../../tests/fixtures/rosters/fen.new-recruit.json");
const HILL: &str = include_str!("../../../tests/fixtures/rosters/hill.owb.json");

pub fn read(file: impl AsRef<[u8]>) -> Roster {
    roster::read(file.as_ref()).unwrap()
}

#[track_caller]
pub fn assert_refused(file: impl AsRef<[u8]>, code: Code, words: &str) {
    let fault = roster::read(file.as_ref()).unwrap_err();
    let said = format!("{}; {}", fault.message, fault.help.unwrap());
    assert!(said.contains(words), "{said}");
    assert_eq!(fault.code, code, "{said}");
}

/// A line for each unit, with `?` after a guess.
pub fn summary(roster: &Roster) -> Vec<String> {
    let line = |unit: &Unit| {
        let role = unit.role.as_deref().unwrap_or("-");
        let guess = if unit.models_guessed { "?" } else { "" };
        format!("{} | {role} | {}{guess} | {}", unit.name, unit.models, unit.points)
    };
    roster.units.iter().map(line).collect()
}

pub fn stats(unit: &Unit) -> String {
    unit.stats.iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ")
}

fn name(profile: &Option<Profile>) -> Option<&str> {
    profile.as_ref().map(|profile| profile.name.as_str())
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn battlescribe_units_are_counted_whatever_they_call_themselves() {
    let list = read(MARSH);
    assert_eq!((list.name.as_str(), list.format), ("Marsh & Moor", Format::BattleScribe));
    let expected = [
        "Marshal Øster | HQ | 1 | 65",
        "Rifle Squad | Troops | 10? | 54",
        "Crawler | Heavy Support | 1? | 110.5",
        "Boar Lord | Heroes | 1? | 86",
        "Spear Mob | Core | 20? | 150",
        "Archers | Core | 10? | 90",
        "Chariots | Special | 6? | 120",
        "Camp dog | Special | 1 | 0",
    ];
    assert_eq!(summary(&list), expected);
    assert_eq!(
        (list.points(), list.units.iter().map(|unit| unit.models).sum::<u32>(), list.notes.len()),
        (675.5, 50, 0)
    );
}

#[test]
fn a_unit_has_the_stats_and_kit_of_its_rank_and_file() {
    let units = read(MARSH).units;
    let [marshal, squad, crawler, lord, mob, _, chariots, _] = &units[..] else { panic!() };
    assert_eq!((name(&marshal.melee), &marshal.rules[0][..]), (Some("Sabre"), "Inspiring"));
    assert_eq!(stats(squad), "M 6\", WS 4+, BS 4+, S 3, T 3, W 1, Ld 6");
    assert_eq!((name(&squad.ranged), name(&squad.melee)), (Some("Rifle"), None));
    assert_eq!(squad.ranged.as_ref().unwrap().stats[0], ("Range".into(), "24\"".into()));
    assert_eq!(squad.categories, ["Infantry"]);
    assert_eq!(stats(crawler), "M 10\", WS 6+, BS 4+, S 6, T 7, W 10, Ld 7");
    assert_eq!((name(&lord.mount), &lord.stats[1].1[..]), (Some("Tusker"), "5"));
    assert_eq!((name(&mob.melee), &mob.armour[0].name[..]), (Some("Spears"), "Shield"));
    assert_eq!(mob.wargear, ["Spears", "Shields"]);
    assert_eq!((chariots.crew, &stats(chariots)[..]), (4, "M 8, WS 3, BS 3, S 5, T 4, W 3, Ld 6"));
}

#[test]
fn new_recruit_has_mounts_crew_and_bases() {
    let list = read(FEN);
    assert_eq!(list.format, Format::NewRecruit);
    assert_eq!(summary(&list), ["Outriders | Core | 6 | 108", "Bog Wyrm | Rare | 3? | 180"]);
    let (riders, wyrm) = (&list.units[0], &list.units[1]);
    assert_eq!(stats(riders), "M 9, WS 4, BS 4, S 3, T 3, W 1, Ld 8");
    assert_eq!(riders.base, Some(Base::Rectangle { width: 30.0, depth: 60.0 }));
    assert_eq!((name(&riders.ranged), name(&riders.melee)), (Some("Short bow"), Some("Lance")));
    assert_eq!(riders.rules, ["Swift"]);
    assert_eq!((wyrm.crew, name(&wyrm.melee)), (2, Some("Jaws")));
    assert_eq!(stats(wyrm), "M 6, WS 4, BS 0, S 6, T 5, W 5, Ld 6");
}

#[test]
fn old_world_builder_is_priced_from_the_options_taken() {
    let list = read(HILL);
    assert_eq!((list.name.as_str(), list.format), ("Hill Clans", Format::OldWorldBuilder));
    let expected = [
        // The builder charges for what is `alwaysActive` only in the composition that it names.
        "Thane | Characters | 1 | 109",
        "Clansmen | Core | 20 | 240",
        "Slingers | Core | 10 | 50",
        "Huntsmen | Special | 2 | 20",
        "Hounds | Special | 4 | 25",
    ];
    assert_eq!(summary(&list), expected);
    let (thane, clansmen) = (&list.units[0], &list.units[1]);
    assert_eq!((name(&thane.mount), &thane.armour[0].name[..]), (Some("Ram"), "Heavy armour"));
    assert_eq!(clansmen.wargear, ["Axes", "Shields", "Berserkers", "Standard bearer"]);
    assert_eq!(clansmen.rules, ["Stubborn", "Hatred (Wolves, Bears)"]);
}

#[test]
fn a_rosz_is_the_list_inside_it() {
    let list = MARSH.as_bytes();
    assert_eq!(read(zipped(&[("any name", list)])), read(list));
    let from_a_mac = [("__MACOSX/._a.ros", &b"\0"[..]), ("notes.txt", b"Hello"), ("a.ros", list)];
    assert_eq!(read(zipped(&from_a_mac)), read(list));
}

#[test]
fn what_does_not_add_up_is_noted() {
    let notes = |file: String| read(file).notes;
    let wrong_total = read(MARSH.replace("675.5", "700")).doubts;
    assert_eq!(wrong_total, ["the list says 700 points, but its units come to 675.5"]);
    let in_crowns = read(FEN.replace("\"pts\"", "\"Crowns\""));
    assert_eq!(in_crowns.points(), 288.0);
    assert_eq!(in_crowns.notes, ["this list has no points, so its `crowns` are taken as points"]);
    let costed = r#"name="Patrol" type="upgrade" number="1"><costs><cost name="pts" value="5"/></costs></selection>"#;
    let setting = notes(MARSH.replace(r#"name="Patrol" type="upgrade" number="1"/>"#, costed));
    assert!(setting[0].starts_with("the 5 points of `Battle Size` buy no unit"), "{setting:?}");
}

#[test]
fn the_layout_of_battlescribe_2_00_is_read_and_older_ones_are_refused() {
    let old = r#"<roster battleScribeVersion="2.00"><forces><force><selections>
        <selection name="Ogre" customName="Grub" number="1" type="model">
          <costs><cost name="pts" costTypeId="points" value="35.0"/></costs>
          <profiles><profile name="Ogre" profileTypeName="Unit"><characteristics>
            <characteristic name="M" value="6"/><characteristic name="T" value="4"/>
            <characteristic name="W" value="3"/>
          </characteristics></profile></profiles>
        </selection></selections></force></forces></roster>"#;
    assert_eq!(summary(&read(old)), ["Grub | - | 1 | 35"]);
    assert_eq!(stats(&read(old).units[0]), "M 6, T 4, W 3");
    assert_refused(old.replace("2.00", "1.14"), Code::BadList, "old layout of BattleScribe 1.14");
}

#[test]
fn a_file_cut_off_anywhere_says_so() {
    let archive = zipped(&[("a.ros", MARSH.as_bytes())]);
    for file in [MARSH.trim().as_bytes(), FEN.trim().as_bytes(), HILL.trim().as_bytes(), &archive] {
        for length in (4..file.len()).step_by(37) {
            assert_refused(&file[..length], Code::BadList, "cut off");
        }
    }
    let ten_lines = MARSH.lines().take(10).collect::<Vec<_>>().join("\r\n");
    assert_refused(ten_lines, Code::BadList, "cut off at line 10");
}

#[test]
fn damage_is_located() {
    let line = |text: &str, of| text.lines().position(|line| line.contains(of)).unwrap() + 1;
    let at = line(MARSH, "number=\"9\"");
    let words = format!("line {at}: `Rifleman` has \"nine\" for its `number`");
    assert_refused(MARSH.replace("number=\"9\"", "number=\"nine\""), Code::BadList, &words);
    let words = format!("line {}: this XML is damaged", line(MARSH, "</rules>"));
    assert_refused(MARSH.replace("</rules>", "</rulez>"), Code::BadList, &words);
    let words = format!("line {}: this JSON is damaged", line(HILL, "Slingers"));
    assert_refused(HILL.replace("\"Slingers\"", "Slingers"), Code::BadList, &words);
    assert_refused(MARSH.replace("110.5", "NaN"), Code::BadList, "not a number");
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let catalogue = "<?xml version=\"1.0\"?>\n<catalogue name=\"Clans\"></catalogue>";
    let files: [(Vec<u8>, &str); 14] = [
        (catalogue.into(), "is a catalogue"),
        (zipped(&[("clans.cat", catalogue.as_bytes())]), "is a catalogue"),
        (r#"{"catalogue": {}}"#.into(), "is a catalogue"),
        (r#"{"core": [{"name_en": "Clansmen"}]}"#.into(), "is a catalogue"),
        (format!("[{HILL}]").into(), "backup of several lists"),
        (r#"{"name": "package"}"#.into(), "not from New Recruit"),
        ("<!DOCTYPE html><html><br></html>".into(), "web page"),
        ("%PDF-1.7".into(), "PDF"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), "not text"),
        (zipped(&[("[Content_Types].xml", b""), ("xl/workbook.xml", b"")]), "pick CSV"),
        (zipped(&[("a.ros", b""), ("b.ros", b"")]), "holds 2 files"),
        (zipped(&[("a.txt", b"Hello")]), "holds no army list"),
        ("<roster/>".into(), "no units"),
        (" \n".into(), "empty"),
    ];
    for (file, words) in files {
        assert_refused(file, Code::BadList, words);
    }
}

#[test]
fn an_army_in_the_language_is_no_list() {
    for file in [
        "army \"Levy\"\nunit \"Spearmen\" { role core; models 20; points 120 }\n",
        "// each has a role, name, points\n// and, in time, stats\narmy \"Levy\"\n",
        "army \"Levy\"\nunit \"A\" { stats M 4, T 3 }\nunit \"B\" { stats M 4, T 3 }\n",
    ] {
        assert_refused(file, Code::NotAList, "not an army list in a known format");
    }
}

#[test]
fn limits_are_stated() {
    let padding = vec![b' '; MAX_BYTES + 1];
    assert_refused(zipped(&[("a.ros", &padding)]), Code::Limit, "unpacks to over 20 MB");
    assert_refused(padding, Code::Limit, "over 20 MB");
    assert_refused(format!("<roster>{}", "<a>".repeat(9999)), Code::Limit, "more than 127 deep");
    assert_refused("[".repeat(9999), Code::Limit, "more than 127 deep");
    let horde = MARSH.replace("number=\"20\"", "number=\"999999999\"");
    assert_refused(horde, Code::Limit, "`Spear Mob` has more than 10000 models");
    let many = format!("name,points\n{}", "Rat,1\n".repeat(1001));
    assert_refused(many, Code::Limit, "more than 1000 units");
}
