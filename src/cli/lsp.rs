//! `scenario lsp`.

use std::fs;
use std::path::PathBuf;

use clap::Args;
use etcetera::BaseStrategy;

use super::disk::{Disk, folder_of};
use super::output::write_whole;
use crate::app::Error;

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
    pub fn execute(self) -> Result<(), Error> {
        crate::lsp::serve(&Disk).map_err(|why| why.to_owned().into())
    }
}

impl crate::lsp::Files for Disk {
    fn copy_of_bundled(&self, name: &str, text: &str) -> Option<PathBuf> {
        let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
        let copy = cache.join("scenario").join(env!("CARGO_PKG_VERSION")).join(name);
        if !fs::read(&copy).is_ok_and(|bytes| bytes == text.as_bytes()) {
            fs::create_dir_all(folder_of(&copy)).ok()?;
            write_whole(&copy, text.as_bytes(), true).ok()?;
            let mut permissions = fs::metadata(&copy).ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&copy, permissions).ok()?;
        }
        Some(copy)
    }
}
