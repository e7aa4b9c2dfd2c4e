//! The folder that a `merels tables` command looks values up in.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::cli::rules::RuleArgs;
use crate::rules::Rules;
use crate::sync::lock;
use crate::system::tables::Folder;
use crate::tables::pack::Pack;
use crate::tables::stamp::variants_among;
use crate::tables::{TableError, Tables};

#[derive(clap::Args)]
pub(super) struct FolderArgs {
    /// The folder of the tables, or a pack
    #[arg(long)]
    dir: PathBuf,

    #[command(flatten)]
    rules: RuleArgs,

    #[arg(skip)]
    open: Mutex<HashMap<Rules, Arc<Tables>>>,
}

impl FolderArgs {
    /// Those of the flags, over the folder's variant if it holds just one, or over a lone pack's rules.
    pub fn rules(&self) -> Rules {
        let storage = Folder::to_read(&self.dir);
        let names = storage.names();
        let only = match (&variants_among(&names)[..], &names[..]) {
            (&[variant], _) => Some(Rules::new(variant)),
            (_, [name]) => Pack::open(&*storage, name).ok().map(|pack| pack.rules.solved_for()),
            _ => None,
        };
        only.map_or(self.rules.rules(), |rules| self.rules.over(rules.inherited()))
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    pub fn tables(&self, rules: &Rules) -> Result<Arc<Tables>, TableError> {
        let mut open = lock(&self.open);
        if !open.contains_key(rules) {
            open.insert(*rules, Arc::new(Tables::open(&self.dir, rules)?));
        }
        Ok(Arc::clone(&open[rules]))
    }
}
