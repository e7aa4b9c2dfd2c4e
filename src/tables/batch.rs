//! Loops over many slots that keep the processor's loads flowing.
//!
//! A load may have to wait until the address of every earlier store is known, and on hosts that
//! guard against speculation it always does. So addresses are loaded in groups, ahead of the
//! stores that use them, and choices are gathered as bits rather than appended one by one.

const GROUP: usize = 4;

/// Calls `visit` with the slot of each of `items`, and with its partner among `others`, in order.
#[inline(always)]
pub(super) fn for_each_slot<T: Copy, U>(
    (items, others): (&[T], &mut [U]),
    slot: impl Fn(T) -> usize,
    mut visit: impl FnMut(usize, &mut U),
) {
    let ((groups, rest), (partners, last)) =
        (items.as_chunks::<GROUP>(), others[..items.len()].as_chunks_mut::<GROUP>());
    for (&[a, b, c, d], partners) in groups.iter().zip(partners) {
        let slots = [slot(a), slot(b), slot(c), slot(d)];
        // Keeps the compiler from loading each just before its use.
        std::sync::atomic::compiler_fence(std::sync::atomic::Ordering::SeqCst);
        for i in 0..GROUP {
            visit(slots[i], &mut partners[i]);
        }
    }
    for (&item, partner) in rest.iter().zip(last) {
        visit(slot(item), partner);
    }
}

/// Calls `visit` with the place of each of `items` that is `chosen`, in order.
#[inline(always)]
pub(super) fn for_each_chosen<T: Copy>(
    items: &[T],
    chosen: impl Fn(T) -> bool,
    mut visit: impl FnMut(usize),
) {
    for (number, items) in items.chunks(u64::BITS as usize).enumerate() {
        let mut flags = [0; u64::BITS as usize];
        for (flag, &item) in flags.iter_mut().zip(items) {
            *flag = u8::from(chosen(item));
        }
        // The product gathers the lowest bit of each byte in the top one.
        let pack = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let mut marks = flags.as_chunks().0.iter().rfold(0, |marks, eight| marks << 8 | pack(eight));
        while marks != 0 {
            visit(number * u64::BITS as usize + marks.trailing_zeros() as usize);
            marks &= marks - 1;
        }
    }
}
