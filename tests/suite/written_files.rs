//! What any command writes: never at the cost of another file, and fit to be shared.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;

use crate::harness::{Command, Output};

const SCENARIO: &str = "scenario \"Toss\"\nturns 1\nobjective \"Luck\" { score roll D6 }\n";
const LIST: &str = "Name,Role,Models,Points\nGeneral,Lord,1,80\nSpears,Core,5,50\n";

/// Every command that writes, short of its output's name, and the ending that it asks for.
const WRITERS: [(&str, &str); 14] = [
    ("run a.scn --map", "svg"),
    ("run a.scn --html", "html"),
    ("replay bots.save --map", "svg"),
    ("replay bots.save --html", "html"),
    ("simulate a.scn --games 2 --html", "html"),
    ("sheet a.scn -o", "html"),
    ("sheet a.scn -o", "md"),
    ("sheet a.scn -o", "svg"),
    ("sheet a.scn -o", "pdf"),
    ("run a.scn --save", "save"),
    ("play a.scn --save", "save"),
    ("play --resume table.save --save", "save"),
    ("new", "scn"),
    ("new --from a.scn", "scn"),
];

fn writers() -> impl Iterator<Item = (&'static str, &'static str)> {
    WRITERS.into_iter().filter(|(_, ending)| cfg!(feature = "pdf") || *ending != "pdf")
}

/// Those that may take the place of a file of their own sort.
fn replacers() -> impl Iterator<Item = (&'static str, &'static str)> {
    writers().filter(|(_, ending)| !["save", "scn"].contains(ending))
}

/// A folder with a scenario, an army list and two saves.
fn club() -> Output {
    let bots = Command::new("run a.scn --seed 1 --save bots.save").file("a.scn", SCENARIO);
    bots.file("list.csv", LIST).run().then("play a.scn --save table.save").run()
}

fn contents(folder: &Output) -> BTreeMap<OsString, Vec<u8>> {
    let entries = fs::read_dir(folder.path("")).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).unwrap())).collect()
}

#[test]
fn a_save_a_scenario_and_a_list_survive_being_the_output_of_every_command() {
    let club = club();
    let before = contents(&club);
    for (command, ending) in writers() {
        for precious in ["table.save", "a.scn", "list.csv"] {
            // `new` adds its own ending, and so writes another file.
            if ending != "scn" || precious == "a.scn" {
                let is_free_to_name = ["save", "scn"].contains(&ending);
                club.then(command).arg(precious).status(if is_free_to_name { 1 } else { 2 }).run();
            }
            // Under the very ending that is asked for, only what is in it can save it.
            let (name, text) = (format!("renamed.{ending}"), club.read(precious));
            club.then(command).arg(&name).file(&name, &text).status(1).run().stderr_has(&name);
            assert_eq!(club.read(&name), text, "{command}");
            fs::remove_file(club.path(name)).unwrap();
        }
        assert!(contents(&club) == before, "{command}");
    }
}

#[test]
fn nor_do_the_commands_that_pick_their_own_output_replace_them() {
    let club = club();
    for precious in ["table.save", "a.scn", "list.csv"].map(|name| club.read(name)) {
        club.then("test a.scn --accept").file("a.snapshot", &precious).status(1).run();
        club.then("play a.scn").file("a.save", &precious).run();
        assert!(club.read("a.snapshot") == precious && club.read("a.save") == precious);
    }
    let before = contents(&club);
    club.then("fmt table.save list.csv").status(1).run().stdout_has("2 files left untouched");
    assert!(contents(&club) == before);
}

#[test]
fn a_file_of_the_same_sort_is_replaced_and_no_draft_is_left() {
    let club = club();
    for (command, ending) in replacers() {
        let name = format!("out.{ending}");
        club.then(command).arg(&name).run();
        let mut marked = fs::read(club.path(&name)).unwrap();
        marked.extend(b"\nstale\n");
        club.then(command).arg(&name).file(&name, marked).run();
        assert!(!fs::read(club.path(&name)).unwrap().ends_with(b"stale\n"), "{command}");
    }
    assert!(contents(&club).keys().all(|name| !name.to_string_lossy().starts_with('.')));
}

#[test]
fn an_input_or_another_output_is_not_replaced_whatever_its_name() {
    let sheet = Command::new("sheet a.md -o ./a.md").file("a.md", SCENARIO).status(1).run();
    assert_eq!(sheet.stderr_has("this command reads it").read("a.md"), SCENARIO);

    let twice = club().then("run a.scn --save b.html --html b.html").status(1).run();
    assert!(!twice.stderr_has("Give each file its own name").path("b.html").exists());
}

#[test]
fn a_read_only_file_is_refused() {
    let club = club();
    let refuses = |command: Command, name: &str| {
        let (path, before) = (club.path(name), fs::read(club.path(name)).unwrap());
        let usual = fs::metadata(&path).unwrap().permissions();
        let mut locked = usual.clone();
        locked.set_readonly(true);
        fs::set_permissions(&path, locked).unwrap();
        command.status(1).run().stderr_has(&format!("cannot write `{name}`: it is read-only"));
        assert_eq!(fs::read(&path).unwrap(), before);
        fs::set_permissions(&path, usual).unwrap();
    };
    for (command, ending) in replacers() {
        let name = format!("out.{ending}");
        refuses(club.then(command).arg(&name).file(&name, ""), &name);
    }
    refuses(club.then("play --resume table.save"), "table.save");
    club.then("test a.scn --accept").run();
    refuses(club.then("test a.scn --accept").file("a.scn", "turns   2"), "a.snapshot");
    refuses(club.then("fmt a.scn"), "a.scn");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let club = club();
    for (command, ending) in replacers() {
        let (link, target) = (format!("link.{ending}"), format!("shared/out.{ending}"));
        let command = club.then(command).arg(&link).file(&target, "");
        fs::set_permissions(club.path(&target), PermissionsExt::from_mode(0o640)).unwrap();
        symlink(&target, club.path(&link)).unwrap();
        command.run();
        let written = fs::metadata(club.path(&target)).unwrap();
        assert!(club.path(&link).is_symlink() && written.len() > 0, "{link}");
        assert_eq!(written.permissions().mode() & 0o777, 0o640);
        fs::remove_file(club.path(&link)).unwrap();
    }
    symlink("table.save", club.path("link.md")).unwrap();
    club.then("sheet a.scn -o link.md").status(1).run().stderr_has("it is a saved game");
    symlink("circle.md", club.path("circle.md")).unwrap();
    club.then("sheet a.scn -o circle.md").status(1).run().stderr_has("lead in a circle");
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_any_game_is_played() {
    let club = club();
    fs::create_dir(club.path("folder.html")).unwrap();
    for (name, why) in [("folder.html", "it is a folder"), ("gone/a.html", "no such folder")] {
        let refusal = club.then("simulate a.scn --html").arg(name).status(1).run();
        assert_eq!(refusal.stderr_has(why).stdout, "");
    }
}

/// A library put in front of the system's own makes syncing fail as it does on a shared folder.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[test]
fn files_are_written_where_syncing_is_not_supported_but_not_where_it_fails() {
    let club = club();
    let failing = |error: &str| {
        let source =
            format!("#include <errno.h>\nint fsync(int file) {{ errno = {error}; return -1; }}");
        let library = club.path(format!("{error}.so"));
        fs::write(club.path("fsync.c"), source).unwrap();
        let mut compiler = std::process::Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-o"]).arg(&library).arg(club.path("fsync.c"));
        assert!(compiler.status().unwrap().success());
        library.to_str().unwrap().to_owned()
    };
    let (unsupported, broken) = (failing("ENOTSUP"), failing("EIO"));
    for (count, (command, ending)) in writers().enumerate() {
        let name = format!("out{count}.{ending}");
        let write = |library| club.then(command).arg(&name).env("LD_PRELOAD", library).stdin("\n");
        assert!(!write(&broken).status(1).run().path(&name).exists(), "{command}");
        assert!(fs::metadata(write(&unsupported).run().path(&name)).unwrap().len() > 0);
    }
}

#[test]
fn what_is_shared_names_no_folder_above_the_scenarios() {
    let home = Command::new("--version").file("annika/lists/list.csv", LIST).run();
    let whole = |path: &str| home.path("annika").join(path).to_str().unwrap().replace('\\', "/");
    let text = format!(
        "use fantasy\nturns 1\nrule \"Slip\" {{ at end of game rhai \"{}\" }}",
        whole("scripts/slip.rhai")
    );
    // A fault is told in the pages too, with its place.
    let slip = "[1][roll(\"D6\")]";
    home.then("--version")
        .file("annika/pack/a.scn", text)
        .file("annika/scripts/slip.rhai", slip)
        .run();
    for (args, status) in [
        ("run --map run.svg --html run.html --save run.save", 1),
        ("simulate --games 2 --no-studies --html balance.html", 1),
        ("sheet -o sheet.html", 0),
        ("play --save table.save", 0),
    ] {
        let command = home.then(args).arg(whole("pack/a.scn"));
        command.arg("--army").arg(format!("red={}", whole("lists/list.csv"))).status(status).run();
    }
    fs::remove_dir_all(home.path("annika")).unwrap();
    home.then("replay run.save --html again.html").status(1).run().stderr_has("─ slip.rhai:1:");
    let written = contents(&home);
    assert_eq!(written.len(), 7);
    for (name, bytes) in written {
        assert!(!String::from_utf8(bytes).unwrap().contains("annika"), "{name:?}");
    }
    assert!(home.read("run.html").contains("scenario run a.scn --seed"));
}

#[test]
fn a_save_holds_a_file_from_elsewhere_by_its_bare_name_without_its_comments_and_says_so() {
    let scenario = "// For all to read.\nuse \"../private/plan.scn\"\nuse \"plan.scn\"\nturns 1\n\
        objective \"Plans\" { at end of game { red scores theirs + ours } }";
    let game = Command::new("run pack/a.scn --seed 1 -q --save a.save")
        .file("pack/a.scn", scenario)
        .file("pack/plan.scn", "option ours = 20")
        .file("private/plan.scn", "// The ambush is on the left.\noption theirs = 3 // Or 4.")
        .run();
    game.stdout_has("23 to 0").stderr_has("as `plan-2.scn` and without its comments");
    let save = game.read("a.save");
    assert!(save.contains("For all to read."));
    for hidden in ["private/", "pack/", "The ambush is", "Or 4."] {
        assert!(!save.contains(hidden), "{hidden}");
    }
    fs::remove_dir_all(game.path("private")).unwrap();
    assert_eq!(game.then("replay a.save -q").run().stdout, game.stdout);
}

#[cfg(unix)]
#[test]
fn a_command_that_is_offered_can_be_typed_as_it_stands() {
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_scenario"));
    for name in [r"games\ambush.scn", "O'Hara's $5 \"raid\"!.scn", "`pwd` & (co).scn", "-v.scn"] {
        let game = Command::new("run --format json --").arg(name).file(name, SCENARIO).run();
        let offered = game.json()["command"].as_str().unwrap().to_owned();
        // To `cmd.exe`, a single quote would be part of the name.
        assert!(!offered.starts_with("scenario run '"), "{offered}");
        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", &format!("{offered} --format json")]).current_dir(game.path(""));
        let again = shell.env("PATH", program.parent().unwrap()).output().unwrap();
        let again: serde_json::Value = serde_json::from_slice(&again.stdout).expect(&offered);
        assert_eq!(again["events"], game.json()["events"]);
    }
}
