//! Records between text and the tree of moves that the page keeps.

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::game::RuleKeys;
use crate::record::{Entry, GameResult, Note, Reader, Record, Variation};
use crate::rules::{Game, Move, Rules};

/// More would not be read.
pub(super) const MAX_WARNINGS: usize = 20;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Tree {
    rules: RuleKeys,
    start: Option<String>,
    tags: Vec<(String, String)>,
    result: Option<String>,
    intro: String,
    steps: Vec<Step>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default)]
struct Step {
    r#move: String,
    glyphs: Vec<u16>,
    comment: String,
    variations: Vec<Vec<Step>>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Import {
    pub(super) text: String,
    /// For records that name no variant.
    #[serde(default)]
    rules: RuleKeys,
}

impl Import {
    pub(super) fn reader(&self) -> Result<Reader<&[u8]>, Refusal> {
        Ok(Reader::new(self.text.as_bytes(), self.rules.read()?.inherited()).variant_resets_options())
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Imported {
    record: Tree,
    /// The records after the first, which the page cannot show.
    others: usize,
    /// What is doubtful in the text, and the faults of those other records, each with its line.
    warnings: Vec<String>,
}

pub(crate) fn import(request: Import) -> Result<Imported, Refusal> {
    let mut warnings = Vec::new();
    let mut entries = request
        .reader()?
        .filter(|entry| {
            match entry {
                Ok(Entry::Warning(warning)) => warnings.push(warning.to_string()),
                Err(error) => warnings.push(error.to_string()),
                Ok(_) => {}
            }
            warnings.truncate(MAX_WARNINGS);
            !matches!(entry, Ok(Entry::Warning(_)))
        })
        .peekable();
    let record = loop {
        match entries.next().ok_or(Refusal::NoRecord)?? {
            Entry::Game { record, .. } => break record,
            // Moves below a position are played from it, so that they, or their fault, come first.
            Entry::Position { game, .. }
                if matches!(entries.peek(), None | Some(Ok(Entry::Position { .. }))) =>
            {
                break Record::new(game);
            }
            Entry::Position { .. } | Entry::Warning(_) => {}
        }
    };
    let others = entries.count();
    Ok(Imported { record: Tree::of(record), others, warnings })
}

pub(crate) fn export(tree: Tree) -> Result<String, Refusal> {
    let mut game = tree.rules.begin(tree.start.as_deref())?;
    let notes = play(&mut game, tree.steps)?.into_iter().map(|(_, note)| note).collect();
    let record = Record::new(game);
    let result = tree.result.as_deref().and_then(GameResult::from_token).or(record.result);
    Ok(Record { tags: tree.tags, result, intro: tree.intro, notes, ..record }.to_string())
}

impl Tree {
    fn of(record: Record) -> Self {
        let Record { tags, game, result, intro, notes } = record;
        let rules = game.rules();
        Self {
            rules: RuleKeys::of(rules),
            start: start_text(&game),
            tags,
            result: result.map(|verdict| verdict.to_string()),
            intro,
            steps: steps(rules, game.moves().iter().copied().zip(notes).collect()),
        }
    }
}

/// A game's first position, unless that is the empty board.
pub(super) fn start_text(game: &Game) -> Option<String> {
    let (rules, start) = (game.rules(), &game.positions()[0]);
    (*start != rules.start()).then(|| rules.fen(start))
}

fn steps(rules: &Rules, line: Vec<(Move, Note)>) -> Vec<Step> {
    let step = |(mv, Note { glyphs, comment, variations })| {
        let variations = variations.into_iter().map(|variation| steps(rules, variation)).collect();
        Step { r#move: rules.move_text(mv), glyphs, comment, variations }
    };
    line.into_iter().map(step).collect()
}

/// Plays a line, and checks its variations. The JSON reader has bounded their nesting.
fn play(game: &mut Game, steps: Vec<Step>) -> Result<Variation, Refusal> {
    let mut line = Variation::new();
    for Step { r#move, glyphs, comment, variations } in steps {
        let branch = |steps| play(&mut Game::from_position(*game.rules(), *game.position()), steps);
        let variations = variations.into_iter().map(branch).collect::<Result<_, _>>()?;
        game.play_all([r#move.as_str()])?;
        line.extend(game.moves().last().map(|&mv| (mv, Note { glyphs, comment, variations })));
    }
    Ok(line)
}
