//! `merels completions` and `merels man`: the help, in the forms that a shell and `man` take.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

/// Print the script that lets a shell complete the subcommands and flags
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  source <(merels completions bash)")]
pub(super) struct Completions {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(super) fn run(&self, mut program: Command) -> anyhow::Result<()> {
        // The generator panics if it cannot write.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "merels", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Write the manual pages of the program and of each subcommand
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  merels man ~/.local/share/man/man1")]
pub(super) struct Man {
    /// The folder for the pages
    dir: PathBuf,
}

impl Man {
    pub(super) fn run(&self, program: Command) -> anyhow::Result<()> {
        fs::create_dir_all(&self.dir)
            .and_then(|()| clap_mangen::generate_to(program, &self.dir))
            .with_context(|| format!("cannot write into {}", self.dir.display()))
    }
}
