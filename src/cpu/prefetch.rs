//! Hints to the cache.

/// Asks for `target` to be brought into the cache. Only a hint, so it may point anywhere.
#[inline(always)]
pub(crate) fn prefetch<T>(target: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing that a program sees.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(target.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = target;
}

/// [`prefetch`] for every cache line of `items`.
#[cfg(feature = "native")]
#[inline(always)]
pub(crate) fn prefetch_all<T>(items: &[T]) {
    const CACHE_LINE: usize = 64;
    for line in items.chunks(CACHE_LINE / size_of::<T>()) {
        prefetch(line.as_ptr());
    }
}
