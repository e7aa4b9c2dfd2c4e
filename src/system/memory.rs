//! Large amounts of memory: how much there is, and arrays in it.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::{fs, io};

use bytemuck::Pod;
use memmap2::MmapMut;

/// The bytes that this process can still take, if the system tells.
pub(crate) fn spare_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = cgroup_limit(&groups, Path::new("/sys/fs/cgroup")).unwrap_or(u64::MAX);
    Some(system.available_memory().min(limit)).filter(|&bytes| bytes > 0)
}

/// The least limit of memory on a process's control groups and on those above them, which is
/// where Slurm and systemd set theirs. `sysinfo` reads only the topmost.
fn cgroup_limit(groups: &str, root: &Path) -> Option<u64> {
    let limits_of = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (top, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group| fs::read_to_string(top.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    };
    groups.lines().filter_map(limits_of).min()
}

/// An array that starts as zeros, on huge pages where the system has them: scattered access to
/// a gigabyte otherwise spends its time in the page tables.
#[derive(Debug)]
pub(crate) struct Zeroed<T>(MmapMut, PhantomData<T>);

impl<T: Pod> Zeroed<T> {
    pub(crate) fn new(len: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(len.saturating_mul(size_of::<T>()))?;
        // Only a hint, which a kernel may refuse.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map, PhantomData))
    }

    /// Adds zeros at the end, to make it `len` long.
    pub(crate) fn grow(&mut self, len: usize) -> io::Result<()> {
        let old = std::mem::replace(self, Self::new(len)?);
        self[..old.len()].copy_from_slice(&old);
        Ok(())
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.0)
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_on_any_group_above_is_seen() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/job/memory.max", "2000\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("memory/user/memory.limit_in_bytes", "3000\n"),
        ] {
            fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
            fs::write(root.path().join(file), limit).unwrap();
        }
        assert_eq!(cgroup_limit("0::/slurm/job/step\n", root.path()), Some(2000));
        assert_eq!(cgroup_limit("5:cpu:/slurm/job\n4:memory:/user/shell\n", root.path()), Some(3000));
        assert_eq!(cgroup_limit("0::/other\n", root.path()), None);
    }
}
