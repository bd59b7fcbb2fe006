//! `scenario completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::console::Console;
use crate::app::Error;

/// Print a script that lets your shell complete commands and flags
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(scenario completions bash)                                In ~/.bashrc
  source <(scenario completions zsh)                                 In ~/.zshrc, after compinit
  scenario completions fish | source                                 In config.fish
  scenario completions powershell | Out-String | Invoke-Expression   In $PROFILE")]
pub struct Completions {
    /// The shell that you use
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub fn execute(self, console: &Console) -> Result<(), Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "scenario", &mut script);
        console.print(&String::from_utf8_lossy(&script))
    }
}
