//! Writes the files under `scenarios/` as a Rust array, for `compile::bundle` to embed, and the
//! builtins that the core declares as an enum.

mod builtins;
mod folder;

use std::path::Path;
use std::{env, fs, io};

const CORE: &str = "scenarios/rules/core.scn";

fn main() -> io::Result<()> {
    let setting = |name| env::var(name).expect("cargo sets it");
    // Never in a release, in a program that depends on this crate, or for another machine.
    let is_live = setting("PROFILE") == "debug"
        && option_env!("CARGO_PRIMARY_PACKAGE").is_some()
        && setting("TARGET") == setting("HOST");
    println!("cargo::rustc-check-cfg=cfg(live_bundle)");
    if is_live {
        println!("cargo::rustc-cfg=live_bundle");
    }
    // A live build reads the folder as it runs, so its copy can wait for the next compilation.
    println!("cargo::rerun-if-changed={}", if is_live { "src" } else { "scenarios" });
    println!("cargo::rerun-if-changed={CORE}");
    let (files, core) = (folder::read(Path::new("scenarios"))?, fs::read_to_string(CORE)?);
    fs::write(Path::new(&setting("OUT_DIR")).join("builtins.rs"), builtins::rust(&core))?;
    fs::write(Path::new(&setting("OUT_DIR")).join("bundle.rs"), format!("{files:?}"))
}
