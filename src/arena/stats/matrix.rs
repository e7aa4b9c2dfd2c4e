//! The little linear algebra that ratings and the fit of weights need.

use std::ops::{Index, IndexMut};

/// A square matrix, indexed by row.
pub struct Matrix(pub Vec<Vec<f64>>);

impl Matrix {
    pub fn zeros(size: usize) -> Self {
        Self(vec![vec![0.0; size]; size])
    }

    pub fn times(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
    }

    /// Gauss-Jordan elimination in place. The matrix must be positive definite, so that no rows
    /// need swapping.
    pub fn inverse(mut self) -> Self {
        for pivot in 0..self.0.len() {
            let mut unit_row = std::mem::take(&mut self.0[pivot]);
            let divisor = std::mem::replace(&mut unit_row[pivot], 1.0);
            unit_row.iter_mut().for_each(|entry| *entry /= divisor);
            for row in self.0.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[pivot]);
                row.iter_mut().zip(&unit_row).for_each(|(entry, unit)| *entry -= factor * unit);
            }
            self.0[pivot] = unit_row;
        }
        self
    }
}

impl Index<usize> for Matrix {
    type Output = [f64];

    fn index(&self, row: usize) -> &[f64] {
        &self.0[row]
    }
}

impl IndexMut<usize> for Matrix {
    fn index_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.0[row]
    }
}
