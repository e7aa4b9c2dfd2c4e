//! How much an engine may think.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use thiserror::Error;

/// The longest time that a setting may name: a week.
pub const MAX_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// An engine's limit in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Limit {
    /// A clock for the whole game.
    Clock {
        base: Duration,
        increment: Duration,
    },
    MoveTime(Duration),
    Nodes(u64),
    Depth(u32),
}

#[derive(Debug, Error)]
#[error(
    "`{0}` is no limit: write \"10+0.1\" (seconds and increment), \"movetime 100\", \
     \"nodes 20000\" or \"depth 8\", with a number above zero and times within a week"
)]
pub struct LimitError(String);

impl FromStr for Limit {
    type Err = LimitError;

    fn from_str(text: &str) -> Result<Self, LimitError> {
        parse(&text.to_ascii_lowercase()).ok_or_else(|| LimitError(text.to_owned()))
    }
}

impl TryFrom<String> for Limit {
    type Error = LimitError;

    fn try_from(text: String) -> Result<Self, LimitError> {
        text.parse()
    }
}

fn parse(text: &str) -> Option<Limit> {
    let count = |word: &str| word.parse::<u64>().ok().filter(|&n| n > 0);
    let sane = |time: Duration| (time <= MAX_TIME).then_some(time);
    let seconds = |word: &str| sane(Duration::try_from_secs_f64(word.trim().parse().ok()?).ok()?);
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        ["movetime", millis] => sane(Duration::from_millis(count(millis)?)).map(Limit::MoveTime),
        ["nodes", nodes] => count(nodes).map(Limit::Nodes),
        ["depth", depth] => count(depth)?.try_into().ok().map(Limit::Depth),
        _ => {
            let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
            let (base, increment) = (seconds(base)?, seconds(increment)?);
            (!(base + increment).is_zero()).then_some(Limit::Clock { base, increment })
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = |time: &Duration| time.as_nanos() as f64 / 1e9;
        match self {
            Self::Clock { base, increment } => write!(f, "{}+{}", seconds(base), seconds(increment)),
            Self::MoveTime(time) => write!(f, "movetime {}", time.as_millis()),
            Self::Nodes(nodes) => write!(f, "nodes {nodes}"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn limits_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("10+0.1", "10+0.1"),
            (" 1.5 + 0.01 ", "1.5+0.01"),
            ("60", "60+0"),
            ("0+1", "0+1"),
            ("MoveTime  100", "movetime 100"),
            ("nodes\t20000", "nodes 20000"),
            ("depth 8", "depth 8"),
        ] {
            assert_eq!(typed.parse::<Limit>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn nonsense_is_refused() {
        for typed in ["", "0", "-1+1", "10+0,1", "nan", "1e99", "depth 0", "nodes 20 000", "40/60"] {
            assert!(typed.parse::<Limit>().is_err(), "{typed}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_limit_reads_back_as_it_is_written(
            text in "(depth |nodes |movetime )?[0-9]{0,21}(\\.[0-9]{0,3})?(\\+[0-9.]{0,5})?"
        ) {
            if let Ok(limit) = text.parse::<Limit>() {
                prop_assert_eq!(limit.to_string().parse::<Limit>().ok(), Some(limit));
            }
        }
    }
}
