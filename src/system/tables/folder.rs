//! A folder of tables.

use std::fs;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::source::TableFile;
use super::write::RESUME_EXTENSION;
use crate::rules::Variant;
use crate::system::output::Lock;
use crate::tables::stamp::{DRAW_RULES_PREFIX, OPENING_EXTENSION, TABLE_EXTENSION};
use crate::tables::storage::{FileBytes, LonePack, PACK_EXTENSION, Storage, is_pack};

const EXTENSIONS: [&str; 4] = [TABLE_EXTENSION, RESUME_EXTENSION, OPENING_EXTENSION, PACK_EXTENSION];

#[derive(Clone, Debug)]
pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn new(dir: &Path) -> Self {
        Self(dir.to_owned())
    }

    /// The subfolder of one set stands for the folder that has it, and a file is taken for a pack.
    pub fn to_read(dir: &Path) -> Arc<dyn Storage> {
        if dir.is_file() {
            return Arc::new(LonePack { path: dir.to_owned(), open: open_file });
        }
        Arc::new(Self::new(dir.parent().filter(|_| is_subfolder(dir)).unwrap_or(dir)))
    }

    /// Makes the folder if need be, and keeps other solves of the variant out of it. `None` if one
    /// is at work there.
    pub fn lock(&self, variant: Variant) -> io::Result<Option<Lock>> {
        fs::create_dir_all(&self.0)?;
        Lock::acquire(&self.0.join(format!(".{variant}.lock")))
    }

    /// Removes what a killed solve of the variant had half written: `.nine-3-3.table.XXXXXX`.
    pub fn remove_temporary_files(&self, variant: Variant) -> io::Result<()> {
        let is_temporary = |path: &PathBuf| {
            let target = path.file_stem().and_then(|stem| stem.to_str()?.strip_prefix('.'));
            target.is_some_and(|name| {
                name.starts_with(variant.name()) && is_ours(Path::new(name)) && !is_pack(name)
            })
        };
        entries(&self.0)?.into_iter().filter(is_temporary).try_for_each(fs::remove_file)
    }
}

impl Storage for Folder {
    fn open(&self, name: &str) -> io::Result<Box<dyn FileBytes>> {
        open_file(&self.path(name))
    }

    fn names(&self) -> Vec<String> {
        let dir = self.0.join(".");
        let name = |path: PathBuf| Some(path.strip_prefix(&dir).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"));
        list(&dir).unwrap_or_default().into_iter().filter_map(name).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        if name.is_empty() { self.0.clone() } else { self.0.join(name) }
    }
}

fn open_file(path: &Path) -> io::Result<Box<dyn FileBytes>> {
    Ok(Box::new(TableFile::open(path.to_owned())?))
}

fn is_subfolder(dir: &Path) -> bool {
    dir.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DRAW_RULES_PREFIX))
}

fn is_ours(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|&ours| found.eq_ignore_ascii_case(ours)))
}

/// What is in a folder and in its subfolders for the draw rules.
fn entries(dir: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(dir)? {
        let entry = entry?;
        if is_subfolder(&entry.path()) && entry.path().is_dir() {
            paths.extend(entries(&entry.path())?);
        } else {
            paths.push(entry.path());
        }
    }
    Ok(paths)
}

/// The files of a folder that are ours by their names, in order. A file stands for itself.
pub(crate) fn list(dir: &Path) -> io::Result<Vec<PathBuf>> {
    if dir.is_file() {
        return Ok(vec![dir.to_owned()]);
    }
    let mut paths = entries(dir)?;
    paths.retain(|path| is_ours(path));
    paths.sort();
    Ok(paths)
}
