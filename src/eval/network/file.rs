//! Network files, and the one built in.
//!
//! `MERELSNN`, then little-endian: the version, 1 if trained with flying, and the CRC-32 of the
//! rest, four bytes each; the rows; and each head's weights in the order of its fields.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::inputs;
use super::{Head, Network};
use crate::rules::Rules;

const MAGIC: &[u8] = b"MERELSNN";
const VERSION: u32 = 1;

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
}

fn name(path: Option<&Path>) -> String {
    path.map_or("network".into(), |path| format!("network file {}", path.display()))
}

fn invalid(cause: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.into())
}

/// A run of a network's numbers.
enum Numbers<'a> {
    Bytes(&'a mut [i8]),
    Words(&'a mut [i32]),
}

impl Network {
    /// The network that comes with the engine for these rules, if there is one.
    pub fn built_in(rules: &Rules) -> Option<&'static Self> {
        static NINE: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("nine.network")).expect("the built-in network is sound")
        });
        inputs::fit(rules).then(|| &*NINE).filter(|network| network.suits(rules))
    }

    pub fn suits(&self, rules: &Rules) -> bool {
        inputs::fit(rules) && self.flying == rules.flying()
    }

    /// All numbers, in the order of the file.
    fn numbers(&mut self) -> impl Iterator<Item = Numbers<'_>> {
        let rows = self.rows.iter_mut().map(|row| Numbers::Bytes(&mut row.0));
        rows.chain(self.heads.iter_mut().flat_map(|Head { first, second, output, bias }| {
            [
                Numbers::Bytes(first.weights.as_flattened_mut().as_flattened_mut()),
                Numbers::Words(&mut first.biases),
                Numbers::Bytes(second.weights.as_flattened_mut().as_flattened_mut()),
                Numbers::Words(&mut second.biases),
                Numbers::Words(output),
                Numbers::Words(std::slice::from_mut(bias)),
            ]
        }))
    }

    pub fn from_bytes(bytes: &[u8]) -> io::Result<Self> {
        let header = bytes.strip_prefix(MAGIC).and_then(|rest| rest.split_at_checked(12));
        let (header, mut body) = header.ok_or_else(|| invalid("not a Merels network"))?;
        let [version, flying, checksum] = [0, 1, 2].map(|i| u32::from_le_bytes(header.as_chunks().0[i]));
        if version != VERSION {
            return Err(invalid(format!(
                "its format is version {version}, and this release reads {VERSION}"
            )));
        }
        if crc32fast::hash(body) != checksum {
            return Err(invalid("damaged or cut short"));
        }
        let mut network = Self::zeroed(flying != 0);
        for numbers in network.numbers() {
            match numbers {
                Numbers::Bytes(bytes) => body.read_exact(bytemuck::cast_slice_mut(bytes))?,
                Numbers::Words(words) => {
                    body.read_exact(bytemuck::cast_slice_mut(words))?;
                    words.iter_mut().for_each(|word| *word = i32::from_le(*word));
                }
            }
        }
        Ok(network)
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        let mut body = Vec::new();
        for numbers in self.numbers() {
            match numbers {
                Numbers::Bytes(bytes) => body.extend_from_slice(bytemuck::cast_slice(bytes)),
                Numbers::Words(words) => body.extend(words.iter().flat_map(|word| word.to_le_bytes())),
            }
        }
        let header = [VERSION, self.flying.into(), crc32fast::hash(&body)].map(u32::to_le_bytes);
        [MAGIC, header.as_flattened(), &body].concat()
    }
}
