//! Copies `scenarios/` to where it is embedded from, without the snapshots of its tests.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=scenarios");
    let bundle = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("scenarios");
    if bundle.exists() {
        fs::remove_dir_all(&bundle)?;
    }
    copy(Path::new("scenarios"), &bundle)
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy(&from, &to)?;
        } else if from.extension().is_none_or(|extension| extension != "snapshot") {
            fs::write(to, fs::read(from)?)?;
        }
    }
    Ok(())
}
