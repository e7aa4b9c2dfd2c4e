//! Each operation against its plain definition, on the portable path and on this machine's best.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{i8x64, i32x16};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{Cpu, Portable};

fn check_vectors(cpu: impl Cpu, rng: &mut ChaCha8Rng) {
    let (lanes, chosen, bytes): ([u32; 8], u8, [u8; 32]) = rng.random();
    let kept: Vec<_> = (0..8).filter(|i| chosen >> i & 1 != 0).map(|i| lanes[i]).collect();
    assert!(cpu.compress(lanes, chosen).starts_with(&kept));
    assert_eq!(cpu.top_bits(bytes), (0..32).map(|i| u32::from(bytes[i] >> 7) << i).sum::<u32>());

    let (mut sum, scale, terms): ([f32; 16], f32, [f32; 16]) = rng.random();
    let expected = from_fn(|i| sum[i] + scale * terms[i]);
    cpu.add_scaled(&mut sum, scale, &terms);
    assert_eq!(sum, expected);

    check_dot(cpu, from_fn(|_| rng.random_range(0..=i8::MAX)), rng.random());
}

fn check_dot(cpu: impl Cpu, inputs: [i8; 64], weights: [i8; 64]) {
    let (simd, product) = (cpu.simd(), |i: usize| i32::from(inputs[i]) * i32::from(weights[i]));
    let dots = cpu.add_dots(
        i32x16::splat(simd, 7),
        i8x64::load_array(simd, inputs),
        i8x64::load_array(simd, weights),
    );
    assert_eq!(dots.to_array(), from_fn(|lane| 7 + (4 * lane..4 * lane + 4).map(product).sum::<i32>()));
}

fn check(cpu: impl Cpu) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..1000 {
        check_vectors(cpu, &mut rng);
    }
    for weight in [i8::MIN, i8::MAX] {
        check_dot(cpu, [i8::MAX; 64], [weight; 64]);
    }
}

#[test]
fn every_cpu_gives_the_same_bits() {
    check(Portable);
    dispatch!(cpu => {
    check(cpu);
    cpu.with_dot().map(check)
    });
}
