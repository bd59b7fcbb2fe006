//! What the targets share.

use scenario::{Ink, Message};

/// Compiling takes the library of rules too, and so a hundred times as long as reading. Only one
/// input in so many is taken that far, and always the same ones.
pub fn is_one_in(many: usize, bytes: &[u8]) -> bool {
    bytes.iter().map(|&byte| usize::from(byte)).sum::<usize>() % many == 0
}

/// Each must point at real text, which the library asserts as it makes them.
pub fn show(messages: &[Message]) {
    messages.iter().for_each(|message| _ = message.text(Ink::Plain));
}
