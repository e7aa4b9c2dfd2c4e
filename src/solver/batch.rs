//! Loops over many slots that keep the processor's loads flowing.
//!
//! A load may have to wait until the address of every earlier store is known, and on hosts that
//! guard against speculation it always does. So addresses are loaded in groups, ahead of the
//! stores that use them, and choices are gathered as bits rather than appended one by one.

use bytemuck::{Pod, cast};

use crate::cpu::Cpu;

const GROUP: usize = 4;
/// The items that are tested at once. A buffer for [`keep`] is a multiple of this long.
pub(super) const MARKS: usize = 32;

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

/// A bit for each of `items` that is `chosen`.
#[inline(always)]
fn marks<T: Copy>(cpu: impl Cpu, items: &[T; MARKS], chosen: &impl Fn(T) -> bool) -> u32 {
    let mut flags = [0; MARKS];
    for (flag, &item) in flags.iter_mut().zip(items) {
        *flag = u8::MAX * u8::from(chosen(item));
    }
    cpu.top_bits(flags)
}

/// Calls `visit` with the place of each of `items` that is `chosen`, in order.
#[inline(always)]
pub(super) fn for_each_chosen<T: Copy>(
    cpu: impl Cpu,
    items: &[T],
    chosen: impl Fn(T) -> bool,
    mut visit: impl FnMut(usize),
) {
    for (number, items) in items.chunks(2 * MARKS).enumerate() {
        let mut bits = match items.as_chunks() {
            ([low, high], _) => {
                u64::from(marks(cpu, low, &chosen)) | u64::from(marks(cpu, high, &chosen)) << MARKS
            }
            _ => items.iter().rfold(0, |bits, &item| bits << 1 | u64::from(chosen(item))),
        };
        while bits != 0 {
            visit(number * 2 * MARKS + bits.trailing_zeros() as usize);
            bits &= bits - 1;
        }
    }
}

/// Of the first `count` items, moves to the front those whose `tags` are `chosen`, and says how
/// many they are. An item is four bytes.
#[inline(always)]
pub(super) fn keep<T: Pod, U: Copy, const N: usize>(
    cpu: impl Cpu,
    (items, tags): (&mut [T; N], &[U; N]),
    count: usize,
    chosen: impl Fn(U) -> bool,
) -> usize {
    let mut kept = 0;
    for (number, tags) in tags.as_chunks().0[..count.div_ceil(MARKS)].iter().enumerate() {
        let present = !u32::MAX.unbounded_shl((count - number * MARKS) as u32);
        let bytes = (marks(cpu, tags, &chosen) & present).to_le_bytes();
        let groups: [[u32; 8]; 4] = cast(items.as_chunks::<MARKS>().0[number]);
        let (room, mut more) = (&mut items[kept..][..MARKS], 0);
        for (lanes, byte) in groups.into_iter().zip(bytes) {
            room[more..][..8].copy_from_slice(&cast::<_, [T; 8]>(cpu.compress(lanes, byte)));
            more += byte.count_ones() as usize;
        }
        kept += more;
    }
    kept
}
