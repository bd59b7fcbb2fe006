//! Armies in CSV, as people really save it.

use crate::diagnostic::Code;
use crate::roster::Base;

use super::builders::{assert_refused, read, stats, summary};

const LEVY: &str = include_str!("../../../tests/fixtures/rosters/levy.csv");
const CONTINENTAL: &str = "name;role;models;points;base;M;WS;special rules
Général;Characters;1;92,5;25mm;4,5\";5;
Spearmen, town;Core;20;120;20x20;4\";3;Drilled, Stubborn
Archers;Core;10;80;;5\";;
";

#[test]
fn the_clean_file() {
    let list = read(LEVY);
    let expected = [
        "Général | Characters | 1 | 92.5",
        "Spearmen, town | Core | 20 | 120",
        "Archers | Core | 10 | 80",
    ];
    assert_eq!(summary(&list), expected);
    let stats: Vec<String> = list.units.iter().map(stats).collect();
    assert_eq!(stats, ["M 4.5\", WS 5", "M 4\", WS 3", "M 5\""]);
    assert_eq!(list.units[0].base, Some(Base::Round(25.0)));
    assert_eq!(list.units[1].rules, ["Drilled", "Stubborn"]);
    assert!(list.notes.is_empty());
}

#[test]
fn every_layout_in_every_encoding_gives_the_clean_result() {
    let reordered = |line: &str| {
        let mut cells: Vec<&str> = line.split(';').collect();
        cells.swap(0, 3);
        cells.join(";") + "\n"
    };
    let layouts = [
        LEVY.to_owned(),
        LEVY.trim_end().to_owned(),
        LEVY.replace('\n', "\r\n"),
        LEVY.replace('\n', "\r"),
        LEVY.replace('\n', "\n\n,,,,,,,\n"),
        LEVY.replace("name,role,models,points", " Unit ,ROLE,Models,Pts."),
        format!("[Club night] My levy,,,\n,,,\n{LEVY}"),
        format!("{LEVY}Total,,31,292.5,,,,\n"),
        format!("{LEVY},,31,292.5,,,,\n"),
        CONTINENTAL.to_owned(),
        CONTINENTAL.replace(';', "\t"),
        CONTINENTAL.lines().map(reordered).collect(),
        CONTINENTAL.lines().map(|line| format!(";{line};\n")).collect(),
        format!("sep=;\nMy levy, 300 points\n{CONTINENTAL}"),
    ];
    let clean = read(LEVY);
    for text in layouts {
        let marked = format!("\u{feff}{text}");
        let encodings: [Vec<u8>; 4] = [
            text.clone().into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for file in encodings {
            let list = read(file);
            assert_eq!((&list.units, &list.notes), (&clean.units, &clean.notes), "{text}");
        }
    }
}

#[test]
fn a_title_changes_nothing() {
    assert_eq!(read(format!("sep=;\nMy levy\n\n{CONTINENTAL}")), read(CONTINENTAL));
}

#[test]
fn whatever_is_assumed_is_said() {
    let list = read("name,models,points,\nCore,,,\nOgre,,35,x\nRats,20,,\nTotal,,40,\n");
    assert_eq!(summary(&list), ["Ogre | - | 1? | 35", "Rats | - | 20 | 0"]);
    let expected = [
        "column 4 has no heading, so it is left out",
        "line 2: `Core` stands alone, so it is no unit",
        "line 4: `Rats` has no points, so it costs 0",
    ];
    assert_eq!(list.notes, expected);
    assert_eq!(list.doubts, ["the list says 40 points, but its units come to 35"]);
}

#[test]
fn points_for_each_model_are_multiplied() {
    assert_eq!(read("Unit,Qty,Points per model\nRats,20,2.5\n").points(), 50.0);
    let both = read("Unit,Qty,Points,Total points\nRats,20,2.5,55\n");
    assert_eq!(both.points(), 55.0);
    assert_eq!(both.notes, ["the column `Total points` is used, and not `Points`"]);
}

#[test]
fn what_is_unclear_is_refused_with_its_line_and_cause() {
    for (rows, words) in [
        ("Ogre,core,1,35,5\n", "line 4 has 5 cells, but there are 4 headings; a comma starts"),
        ("Ogre,core,1,\"1,250\"\n", "line 4: `Ogre` has `1,250` for its points; that is thousands"),
        ("Ogre,core,ten,35\n", "line 4: `Ogre` has `ten` for its models"),
        ("Ogre,core,2.5,35\n", "line 4: `Ogre` has `2.5` for its models; write a whole number"),
        ("Ogre,core,0,35\n", "line 4: `Ogre` has `0` for its models"),
        (",core,1,35\n", "line 4: this unit has no name"),
        ("\"Ogre,core,1,35\nImp,core,1,5\n", "line 4: a quote is opened and not closed"),
        ("\"Ogre,core,1,35\n\"Imp\",core,1,5\n", "line 4: a quote is opened and not closed"),
        ("Ogre;core;1;35\n", "line 4 is all in one cell"),
        ("Ogre,co", "cut off at line 4"),
    ] {
        let file = format!("name,role,models,points\r\nRats,core,20,40\r\n\r\n{rows}");
        assert_refused(file, Code::BadList, words);
    }
    for (file, words) in [
        ("name,points,Points\nOgre,35,40\n", "line 1: two columns are headed `Points`"),
        ("Levy\nOgre,core,1,35\nRats,core,20,40\n", "line 2: this table needs a `name` column"),
        ("name,points,base\nOgre,35,big\n", "line 2: `Ogre` has `big` for its base"),
        ("name,points,M,T\nOgre,35,5,6,\nRats,40,5,2\n", "line 2 has 5 cells"),
        ("name,role,models,points\n", "no units"),
    ] {
        assert_refused(file, Code::BadList, words);
    }
}
