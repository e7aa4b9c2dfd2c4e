//! Which guesses of a block are wrong, in about as many bits as that is news.
//!
//! A ribbon is a string of bits, chosen so that some equations hold: each says that a hashed choice
//! among 128 neighbouring bits has a given parity. It takes one bit for each equation, and answers
//! one with a single look (Dillinger and Walzer, "Ribbon filter", 2021).
//!
//! A block has two. In the filter, a wrong guess holds as many equations as it had bits of
//! confidence, which a right one does only by chance. The second tells apart those that pass.
//! The block's bytes are the filter's length in four, little-endian, the filter and the second.

/// The bytes that an equation spans.
pub(crate) const WIDTH: usize = 16;

/// An equation's place and its choice of bits.
#[derive(Clone, Copy)]
pub(crate) struct Equation(u64);

impl Equation {
    /// A guess's equation in the second ribbon.
    #[inline(always)]
    pub fn of_verdict(key: u32) -> Self {
        Self::of_filter(key, u8::MAX)
    }

    /// One of its equations in the filter. The hash is the last step of SplitMix64.
    #[inline(always)]
    pub fn of_filter(key: u32, bit: u8) -> Self {
        let mix = |bits: u64, shift: u32, factor: u64| (bits ^ bits >> shift).wrapping_mul(factor);
        let seed =
            (u64::from(key) << u8::BITS | u64::from(bit)).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self(mix(mix(mix(seed, 30, 0xBF58_476D_1CE4_E5B9), 27, 0x94D0_49BB_1331_11EB), 31, 1))
    }

    /// The byte before which its middle lies, in a ribbon of so many. Bytes beyond the ends are zero.
    #[inline(always)]
    pub fn middle(self, len: usize) -> usize {
        (((self.0 >> 32) * (len as u64 + 1)) >> 32) as usize
    }

    #[inline(always)]
    pub fn choice(self) -> u128 {
        let [low, high] =
            [self.0, self.0.rotate_left(32)].map(|bits| bits.wrapping_mul(0xD6E8_FEB8_6659_FD93));
        u128::from(high) << u64::BITS | u128::from(low)
    }

    /// The parity that it has to have in the filter.
    #[inline(always)]
    pub fn fingerprint(self) -> bool {
        self.0 >> 16 & 1 == 1
    }

    #[inline(always)]
    pub fn parity(self, ribbon: &[u8]) -> bool {
        let first = self.middle(ribbon.len()).wrapping_sub(WIDTH / 2);
        let whole = ribbon.get(first..).and_then(<[_]>::first_chunk).copied();
        let chosen = u128::from_le_bytes(whole.unwrap_or_else(|| at_an_end(ribbon, first))) & self.choice();
        (chosen as u64 ^ (chosen >> u64::BITS) as u64).count_ones() % 2 == 1
    }
}

#[cold]
fn at_an_end(ribbon: &[u8], first: usize) -> [u8; WIDTH] {
    std::array::from_fn(|byte| ribbon.get(first.wrapping_add(byte)).copied().unwrap_or(0))
}

/// The two ribbons of a block.
#[derive(Clone, Copy)]
pub(crate) struct Corrections<'a> {
    pub filter: &'a [u8],
    pub verdicts: &'a [u8],
}

impl<'a> Corrections<'a> {
    #[inline(always)]
    pub fn of(block: &'a [u8]) -> Option<Self> {
        let (&len, ribbons) = block.split_first_chunk()?;
        let (filter, verdicts) = ribbons.split_at_checked(u32::from_le_bytes(len) as usize)?;
        Some(Self { filter, verdicts })
    }

    #[cfg(feature = "cli")]
    pub fn to_bytes(self) -> Vec<u8> {
        [&(self.filter.len() as u32).to_le_bytes(), self.filter, self.verdicts].concat()
    }

    /// Whether a guess with so many bits of confidence is wrong.
    #[inline(always)]
    pub fn has(self, key: u32, bits: u8) -> bool {
        for bit in 0..bits {
            let equation = Equation::of_filter(key, bit);
            if equation.parity(self.filter) != equation.fingerprint() {
                return false;
            }
        }
        Equation::of_verdict(key).parity(self.verdicts)
    }
}
