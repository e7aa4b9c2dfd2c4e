//! The errors that an engine makes in an exam.

use std::fmt;

/// The errors made in an exam.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExamScore {
    all: Count,
    placing: Count,
}

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    positions: u64,
    errors: u64,
}

impl ExamScore {
    pub fn add(&mut self, is_placing: bool, is_correct: bool) {
        for count in std::iter::once(&mut self.all).chain(is_placing.then_some(&mut self.placing)) {
            count.positions += 1;
            count.errors += u64::from(!is_correct);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.all.positions == 0
    }
}

impl fmt::Display for ExamScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { all, placing } = self;
        write!(f, "Exam errors: {} of {}", all.errors, all.positions)?;
        write!(f, "; while placing: {} of {}", placing.errors, placing.positions)
    }
}
