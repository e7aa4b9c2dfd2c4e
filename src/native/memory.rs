//! Large amounts of memory: how much there is, and arrays in it.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// The bytes that this process can still take, if the system tells.
pub(crate) fn spare_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(system.available_memory().min(container)).filter(|&bytes| bytes > 0)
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
