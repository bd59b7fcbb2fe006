//! What the targets share.

use scenario::fuzzing::{Diagnostic, Ink, Loader, Sources};

/// The name of the one file that there is.
pub const NAME: &str = "fuzzed.scn";

pub struct OneFile(pub Vec<u8>);

impl Loader for OneFile {
    fn load(&self, path: &str) -> Result<Option<Vec<u8>>, String> {
        Ok((path == NAME).then(|| self.0.clone()))
    }
}

/// Hands over the bytes as a file, on a deep stack.
pub fn as_file(bytes: &[u8], exercise: fn(&OneFile)) {
    let file = OneFile(bytes.to_vec());
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    thread.spawn(move || exercise(&file)).unwrap().join().unwrap();
}

/// Renders a message, which must point at real text.
pub fn show(mistake: &Diagnostic, sources: &Sources) {
    for label in &mistake.labels {
        assert!(sources.get(label.span.file).text.get(label.span.range()).is_some(), "{mistake:?}");
    }
    mistake.render(sources, Ink::Plain);
    mistake.json(sources);
}
