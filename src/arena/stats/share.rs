//! How sure a counted share is.

use super::Z_95 as Z;

/// Wilson's 95% interval for `count` in `total`, which stays sensible when the count is small.
pub fn wilson_interval(count: u64, total: u64) -> [f64; 2] {
    wilson(count as f64, total as f64)
}

pub(super) fn wilson(count: f64, total: f64) -> [f64; 2] {
    let spread = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|offset| ((count + Z * Z / 2.0 + offset) / (total + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    #[test]
    fn it_gives_the_published_intervals() {
        for (count, total, ends) in [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611])] {
            assert_eq!(wilson_interval(count, total).map(|end| (1e4 * end).round() as u32), ends);
        }
    }
}
