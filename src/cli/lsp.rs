//! `scenario lsp`.

use clap::Args;

use super::console::{Console, Failed};
use super::disk::Disk;

/// Serve an editor: mistakes as you type, completion, hover and more
#[derive(Args)]
#[command(after_help = "\
Examples:
  scenario lsp   The command to give an editor, which starts it and talks to it on stdin and stdout")]
pub struct Lsp {
    /// Some editors add this, and there is no other way to talk
    #[arg(long = "stdio", hide = true)]
    _stdio: bool,

    /// Some editors add this too. An editor that dies ends the server by closing its input
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    _client: Option<String>,
}

impl Lsp {
    pub fn execute(self, console: &Console) -> Result<(), Failed> {
        crate::lsp::serve(&Disk).map_err(|why| console.error(why))
    }
}
