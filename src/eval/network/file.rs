//! Network files.
//!
//! `MERELSNN`, then little-endian, four bytes each: the version, the length of the rules, and the
//! CRC-32 of the rest. Then the rules as `Name=value` words, the rows that the board uses, and each
//! head's weights in the order of its fields.
//!
//! Versions 1 and 2 have one output, which rises from a loss to a win. Version 1 is for nine men. It has no rules, and in place of their length 1 if the men fly. It
//! sees positions as they stand, and has rows of half the precision for just three kinds of input.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytemuck::Zeroable;

use super::inputs::{self, TALLY_ROWS, Tally};
use super::layers::{Dense, Embedding, Head, Output, WIDTH};
use super::shapes::{CROSSES, PATTERNS};
use super::{LEVEL_ODDS, Network};
use crate::rules::{RuleOption, Rules, Variant};

const MAGIC: &[u8] = b"MERELSNN";
const VERSION: u32 = 3;

/// Why a network file cannot be used.
///
/// ```
/// let error = merels::engine::Engine::new().set_network(b"GIF89a").unwrap_err();
/// assert_eq!(error.to_string(), "network: not a Merels network");
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", name(path.as_deref()))]
pub struct NetworkError {
    /// `None` if the network came as bytes.
    path: Option<PathBuf>,
    cause: io::Error,
}

impl NetworkError {
    pub(crate) fn in_file(path: &Path, cause: io::Error) -> Self {
        Self { path: Some(path.into()), cause }
    }

    pub(crate) fn in_bytes(cause: io::Error) -> Self {
        Self { path: None, cause }
    }

    /// That a network was made for another game than that of `rules`.
    pub(crate) fn misfit(path: Option<&Path>, network: &Network, rules: &Rules) -> Self {
        let [made_for, asked_for] = [&network.rules, rules].map(|rules| {
            let options = [RuleOption::BoardShape, RuleOption::Men, RuleOption::MoveWhilePlacing];
            let departures = options.into_iter().filter(|&option| rules.departs(option));
            let flying = match (rules.departs(RuleOption::Flying), rules.flying()) {
                (false, _) => "",
                (true, true) => " with flying",
                (true, false) => " without flying",
            };
            let others = departures.map(|option| format!(" with {} {}", option.name(), rules.get(option)));
            format!("{}{flying}{}", rules.variant(), others.collect::<String>())
        });
        let cause = invalid(format!("made for {made_for}, and not used for {asked_for}"));
        Self { path: path.map(Into::into), cause }
    }
}

fn name(path: Option<&Path>) -> String {
    path.map_or("network".into(), |path| format!("network file {}", path.display()))
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

impl<const QUADS: usize> Dense<QUADS> {
    fn read(body: &mut &[u8]) -> Option<Self> {
        let mut layer = Self::zeroed();
        body.read_exact(bytemuck::cast_slice_mut(&mut layer.weights)).ok()?;
        body.read_exact(bytemuck::cast_slice_mut(&mut layer.biases)).ok()?;
        Some(Self { biases: layer.biases.map(i32::from_le), ..layer })
    }

    #[cfg(feature = "cli")]
    fn write(&self, body: &mut Vec<u8>) {
        body.extend_from_slice(bytemuck::cast_slice(&self.weights));
        body.extend(self.biases.iter().flat_map(|bias| bias.to_le_bytes()));
    }
}

impl Head {
    fn read(body: &mut &[u8], version: u32) -> Option<Self> {
        let (first, second) = (Dense::read(body)?, Dense::read(body)?);
        let mut output = || Output::from_bytes(body.split_off(..Output::BYTES)?.try_into().ok()?);
        let outputs = if version < VERSION { split(output()?) } else { [output()?, output()?] };
        Some(Self { first, second, outputs })
    }
}

/// The odds of a win and of a loss that give the score of a single output.
fn split(Output { weights, bias }: Output) -> [Output; 2] {
    [1, -1].map(|sign| Output {
        weights: weights.map(|weight| weight.saturating_mul(sign)),
        bias: bias.saturating_mul(sign.into()).saturating_sub(LEVEL_ODDS),
    })
}

fn read_row(body: &mut &[u8]) -> Option<Embedding> {
    Some(Embedding::new(bytemuck::pod_read_unaligned(body.split_off(..WIDTH)?)))
}

impl Network {
    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let header = bytes.strip_prefix(MAGIC).and_then(|rest| rest.split_at_checked(12));
        let (header, mut body) = header.ok_or_else(|| invalid("not a Merels network"))?;
        let [version, about_rules, checksum] = [0, 1, 2].map(|i| u32::from_le_bytes(header.as_chunks().0[i]));
        let read_rows = match version {
            1 => Self::with_rows_of_version_1,
            2 | VERSION => Self::with_rows,
            _ => {
                return Err(invalid(format!(
                    "its format is version {version}, and this release reads 1 to {VERSION}"
                )));
            }
        };
        let damaged = || invalid("damaged or cut short");
        if crc32fast::hash(body) != checksum {
            return Err(damaged());
        }
        let mut network = read_rows(&mut body, about_rules).ok_or_else(damaged)?;
        (network.checksum, network.knows_risk) = (checksum, version == VERSION);
        for head in network.heads.iter_mut() {
            *head = Head::read(&mut body, version).ok_or_else(damaged)?;
        }
        body.is_empty().then_some(network).ok_or_else(damaged)
    }

    fn with_rows(body: &mut &[u8], rules_len: u32) -> Option<Self> {
        let rules = parse_rules(str::from_utf8(body.split_off(..rules_len as usize)?).ok()?)?;
        let mut network = Self::zeroed(rules);
        for row in &mut network.rows[..inputs::rows_in_use(rules.board())] {
            *row = read_row(body)?;
        }
        Some(network)
    }

    /// The inputs that version 1 lacks keep rows of zeros, so its values stay what they were.
    fn with_rows_of_version_1(body: &mut &[u8], flying: u32) -> Option<Self> {
        let rules = Rules::new(if flying == 0 { Variant::NoFlying } else { Variant::Nine });
        let mut network = Self { orients: false, row_shift: 0, ..Self::zeroed(rules) };
        let mut next_row = || read_row(body);
        for row in &mut network.rows[TALLY_ROWS..][..CROSSES * PATTERNS] {
            *row = next_row()?;
        }
        for hands in 0..=18_u32 {
            let row = next_row()?;
            for ours in hands.saturating_sub(9)..=hands.min(9) {
                network.rows[Tally::Hand.row([ours, hands - ours])] = row;
            }
        }
        for tally in [Tally::MovingMen, Tally::PlacingMen] {
            for balance in 0..7 * 7 {
                network.rows[tally.row([balance / 7, balance % 7])] = next_row()?;
            }
        }
        Some(network)
    }

    /// The file of a network that [`Network::zeroed`] began.
    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let rules = spell_rules(&self.rules);
        let mut body = rules.clone().into_bytes();
        for row in &self.rows[..inputs::rows_in_use(self.rules.board())] {
            body.extend_from_slice(bytemuck::cast_slice(&row.weights()));
        }
        for head in self.heads.iter() {
            head.first.write(&mut body);
            head.second.write(&mut body);
            body.extend(head.outputs.into_iter().flat_map(Output::bytes));
        }
        let header = [VERSION, rules.len() as u32, crc32fast::hash(&body)].map(u32::to_le_bytes);
        [MAGIC, header.as_flattened(), &body].concat()
    }
}

#[cfg(feature = "cli")]
fn spell_rules(rules: &Rules) -> String {
    let options =
        std::iter::once((RuleOption::Variant, rules.variant().to_string())).chain(rules.changed_options());
    options.map(|(option, value)| format!("{}={value}", option.name())).collect::<Vec<_>>().join(" ")
}

fn parse_rules(text: &str) -> Option<Rules> {
    text.split(' ').try_fold(Rules::default(), |mut rules, word| {
        let (name, value) = word.split_once('=')?;
        rules.set(RuleOption::find(name)?, value).ok().map(|()| rules)
    })
}
