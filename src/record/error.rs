//! Why a record cannot be read, and what is doubtful about one that can.

use std::{fmt, io};

use super::result::GameResult;
use crate::lines::MAX_LINE_BYTES;
use crate::rules::{Color, MoveError, Outcome, PositionError, RuleError};

/// A record or a remark that cannot be read. `Display` gives the line and the cause.
///
/// ```
/// # use merels::{record, rules::Rules};
/// let error = record::read("1. d6 f4\n2. d6", Rules::default()).unwrap_err();
/// assert_eq!(error.line, 2);
/// assert_eq!(error.to_string(), "line 2: White's move 2, 'd6': illegal: d6 is occupied");
/// ```
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    /// The line at fault, from 1.
    pub line: usize,
    /// The words that are in no record for it, as far as the limits on a game's size let them be kept.
    pub text: String,
    pub(super) cause: Box<Cause>,
}

impl ReadError {
    pub(super) fn about(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }
}

/// What there is to say of a record that is read all the same.
#[derive(Default)]
pub(super) struct Findings {
    pub warnings: Vec<Warning>,
    pub errors: Vec<ReadError>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a NUL byte is no text; save the file as UTF-8, or as UTF-16 with a byte-order mark")]
    NotText,
    #[error("longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    #[error("the game is over the limit of {0} {1}")]
    TooLarge(usize, &'static str),
    #[error("'{0}' is no position, move or tag")]
    Unrecognised(String),
    #[error(
        "'{0}' may hold moves, and is not understood: give moves a line without other words, or put a remark in braces"
    )]
    MayHoldMoves(String),
    #[error(
        "'{0}' may give rules, and is not understood: give them as tags, such as [Variant \"twelve\"], or put a remark in braces"
    )]
    MayGiveRules(String),
    #[error(
        "'{0}' may give a set-up, and is not understood: give it as a position, in a FEN tag, or put a remark in braces"
    )]
    MayGiveSetUp(String),
    #[error(
        "'{0}' may give the result, and is not understood: write 1-0, 0-1 or 1/2-1/2 after the moves, or put a remark in braces"
    )]
    MayGiveResult(String),
    #[error("the Result tag '{0}' is not understood: write 1-0, 0-1, 1/2-1/2 or *")]
    UnknownResult(String),
    #[error("'{0}' stands without a move")]
    NoMove(String),
    #[error("'{0}' is no tag: write [Name \"value\"]")]
    BadTag(String),
    #[error("this '{0}' is never closed")]
    Unclosed(char),
    #[error("this ')' closes nothing")]
    Unopened,
    #[error("this variation comes before the move that it would replace")]
    EarlyVariation,
    #[error(transparent)]
    Number(#[from] WrongNumber),
    #[error("'{0}' has no move number; PlayOK's points need one with a dot before each pair, as in 1. 20 5")]
    Unnumbered(String),
    #[error("'{0}' is no move in PlayOK's numbers, with which this game begins: write 5, 22-10 or 22-10x11")]
    NotPlayOk(String),
    #[error(transparent)]
    DataFile(#[from] super::data_file::HeaderError),
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Position(#[from] PositionError),
    #[error("{name}, '{text}': {cause}")]
    Move { name: String, text: String, cause: MoveError },
    #[error("the moves from this position cannot be played: {0}")]
    InSetUp(Box<Cause>),
    #[error("in a variation, {0}")]
    InVariation(Box<Cause>),
}

impl Cause {
    pub fn at(self, line: usize) -> ReadError {
        ReadError { line, text: String::new(), cause: Box::new(self) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum WrongNumber {
    #[error("move number {found} comes where {due} is due: {mover}'s move {due} is missing")]
    Early { found: String, due: i64, mover: Color },
    #[error(
        "move number {found} comes where {mover}'s move {due} is due: it is wrong, or a move is too many"
    )]
    Late { found: String, due: i64, mover: Color },
}

/// Something that was read in a way that its writer may not have meant. `Display`
/// gives the line and the reason.
///
/// ```
/// # use merels::{record, rules::Rules};
/// let (_, warnings) = record::read("[Result \"0-1\"]\n1. d6 f4 1-0", Rules::default())?;
/// assert_eq!(warnings[0].line, 1);
/// assert_eq!(warnings[0].to_string(), "line 1: the result is given as 0-1 here, and as 1-0 after the moves");
/// # Ok::<(), record::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The line that it concerns, from 1.
    pub line: usize,
    reason: Reason,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Reason {
    #[error("'{0}' stands with no game or position, and is left out")]
    Homeless(String),
    #[error("a '{{' stands within this comment: is a '}}' missing before it?")]
    BraceInComment,
    #[error(
        "these moves begin at 1, so they are not played from the position above: take out the empty line if they should be"
    )]
    NotFromPosition,
    #[error("these tags have no moves and no result after them")]
    TagsAlone,
    #[error("'{0}' is kept as a comment")]
    KeptAsComment(String),
    #[error("in a variation, {0}")]
    VariationNumber(WrongNumber),
    #[error(transparent)]
    NumberAfterEnd(WrongNumber),
    #[error("'{0}' is taken for a move number, but may be a move that has lost its letter")]
    BareNumber(u32),
    #[error("the result is given as {0} here, and as {1} after the moves")]
    TwoResults(GameResult, GameResult),
    #[error("the result is given as {0}, but the moves say \"{1}\"")]
    Contradicted(GameResult, Outcome),
    #[error("the tag '{0}' has no effect; is '{1}' meant?")]
    MisspeltTag(String, &'static str),
    #[error("there is a SetUp tag but no FEN tag, so the game is read from the start position")]
    NoFen,
    #[error("'Custom' does not say what the rules are, so the game is read as {0}")]
    CustomRules(&'static str),
}

impl Reason {
    pub fn at(self, line: usize) -> Warning {
        Warning { line, reason: self }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}
