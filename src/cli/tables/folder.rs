//! The folder that a `merels tables` command looks values up in.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use crate::cli::rules::RuleArgs;
use crate::rules::Rules;
use crate::sync::lock;
use crate::system::tables::Folder;
use crate::tables::stamp::variants_among;
use crate::tables::{TableError, Tables};

#[derive(clap::Args)]
pub(super) struct FolderArgs {
    /// The folder of the tables
    #[arg(long)]
    dir: PathBuf,

    #[command(flatten)]
    rules: RuleArgs,

    #[arg(skip)]
    open: Mutex<HashMap<Rules, Arc<Tables>>>,
}

impl FolderArgs {
    /// Those of the flags, with the folder's variant if it holds just one and they name none.
    pub fn rules(&self) -> Rules {
        match variants_among(&Folder::to_read(&self.dir).names())[..] {
            [only] => self.rules.over(Rules::new(only).inherited()),
            _ => self.rules.rules(),
        }
    }

    pub fn tables(&self, rules: &Rules) -> Result<Arc<Tables>, TableError> {
        let mut open = lock(&self.open);
        if !open.contains_key(rules) {
            open.insert(*rules, Arc::new(Tables::open(&self.dir, rules)?));
        }
        Ok(Arc::clone(&open[rules]))
    }
}
