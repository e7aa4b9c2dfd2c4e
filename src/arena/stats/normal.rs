//! What rests on the normal distribution: chances, and 95% intervals.

use std::f64::consts::SQRT_2;

/// The half-width of a 95% interval, in standard errors.
pub(super) const Z_95: f64 = 1.959_964;

pub(super) fn normal_cdf(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

/// Wilson's 95% interval for `count` in `total`, which stays sensible when the count is small.
pub fn wilson_interval(count: u64, total: u64) -> [f64; 2] {
    wilson(count as f64, total as f64)
}

pub(super) fn wilson(count: f64, total: f64) -> [f64; 2] {
    const Z: f64 = Z_95;
    let spread = Z * (count * (total - count) / total + Z * Z / 4.0).sqrt();
    [-spread, spread].map(|offset| ((count + Z * Z / 2.0 + offset) / (total + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_normal_distribution_has_its_tabled_values() {
        for (z, chance) in [(0.0, 0.5), (1.0, 0.841_345), (-Z_95, 0.025)] {
            assert!((normal_cdf(z) - chance).abs() < 1e-6, "{z}");
        }
    }

    /// The examples of Newcombe, "Two-sided confidence intervals for the single proportion" (1998).
    #[test]
    fn wilsons_intervals_are_the_published_ones() {
        for (count, total, ends) in [(81, 263, [2553, 3662]), (15, 148, [624, 1605]), (0, 20, [0, 1611])] {
            assert_eq!(wilson_interval(count, total).map(|end| (1e4 * end).round() as u32), ends);
        }
    }
}
