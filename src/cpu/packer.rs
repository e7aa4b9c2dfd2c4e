//! Packing the bits under a mask together, and spreading them out again.
//!
//! x86 has PEXT and PDEP for this, but ARM and WebAssembly do not, and AMD's processors before Zen 3
//! take a hundred cycles over each. Moving the bits in a few rounds of shifts is quick everywhere,
//! and the compiler does it in vectors where many values share a mask (Hacker's Delight, 7-4).

macro_rules! packer {
    ($(#[$attribute:meta])* $name:ident, $word:ty, $rounds:literal) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name {
            mask: $word,
            /// For each round `i`: the bits that go down by two to the power `i`.
            moving: [$word; $rounds],
        }

        impl $name {
            #[inline(always)]
            pub fn new(mask: $word) -> Self {
                let (mut moving, mut bits, mut gaps) = ([0; $rounds], mask, !mask << 1);
                for (round, moving) in moving.iter_mut().enumerate() {
                    let is_odd = (0..<$word>::BITS.ilog2()).fold(gaps, |odd, i| odd ^ odd << (1 << i));
                    *moving = bits & is_odd;
                    bits = bits ^ *moving | *moving >> (1 << round);
                    gaps &= !is_odd;
                }
                debug_assert_eq!(bits & bits.wrapping_add(1), 0, "the mask has too many gaps");
                Self { mask, moving }
            }

            /// The bits of `value` under the mask, at the low end.
            #[inline(always)]
            pub fn pack(&self, value: $word) -> $word {
                let mut bits = value & self.mask;
                for round in 0..$rounds {
                    let moving = bits & self.moving[round];
                    bits = bits ^ moving | moving >> (1 << round);
                }
                bits
            }

            /// The low bits of `value`, spread out under the mask.
            #[cfg(feature = "native")]
            #[inline(always)]
            pub fn unpack(&self, mut value: $word) -> $word {
                for round in (0..$rounds).rev() {
                    value ^= (value ^ value << (1 << round)) & self.moving[round];
                }
                value & self.mask
            }
        }
    };
}

packer!(
    /// For a mask with at most 15 zeros below its highest bit, such as the points that one side leaves free.
    Packer, u32, 4
);
#[cfg(feature = "native")]
packer!(
    /// For any mask of 64 bits.
    WidePacker, u64, 6
);

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn plainly(value: u64, mask: u64) -> u64 {
        let bits = (0..64).filter(|bit| mask >> bit & 1 != 0);
        bits.enumerate().map(|(rank, bit)| (value >> bit & 1) << rank).sum()
    }

    #[test]
    fn packing_agrees_with_its_definition_and_unpacking_undoes_it() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..1000 {
            let (value, mask): (u64, u64) = rng.random();
            let wide = WidePacker::new(mask);
            assert_eq!(
                (wide.pack(value), wide.unpack(plainly(value, mask))),
                (plainly(value, mask), value & mask)
            );

            let (value, mask) =
                (value as u32, (0..15).fold(u32::MAX, |mask, _| mask & !(1 << rng.random_range(0..32))));
            let (packer, packed) = (Packer::new(mask), plainly(value.into(), mask.into()) as u32);
            assert_eq!((packer.pack(value), packer.unpack(packed)), (packed, value & mask));
        }
    }
}
