//! The files under `scenarios/` are embedded, so adding or changing one must rebuild the crate.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
