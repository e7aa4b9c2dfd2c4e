//! A record as a tree of moves.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::error::Refusal;
use super::game::start_text;
use super::json::{Pairs, from_json};
use super::rules::RulesData;
use crate::record::{GameResult, Notation, Note, Record, Review, Variation, tag_name};
use crate::rules::{Game, Move, Rules};
use crate::text::excerpt;

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct RecordData {
    rules: RulesData,
    #[serde(alias = "fen")]
    start: Option<String>,
    tags: Pairs,
    /// Without one, it is what the moves give. `*` is unfinished, whatever they give.
    result: Option<String>,
    intro: String,
    #[serde(alias = "moves")]
    steps: Vec<Step>,
    #[serde(skip_serializing_if = "String::is_empty")]
    outlook: String,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    r#move: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    intro: String,
    glyphs: Vec<u16>,
    comment: String,
    variations: Vec<Vec<Step>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    review: Option<ReviewData>,
}

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ReviewData {
    glyphs: Vec<u16>,
    comment: String,
    variations: Vec<Vec<Step>>,
}

impl RecordData {
    pub fn of(record: Record) -> Self {
        let Record { tags, game, result, intro, notes, outlook } = record;
        let notes = notes.into_iter().chain(std::iter::repeat_with(Note::default));
        Self {
            rules: RulesData::of(game.rules()),
            start: start_text(&game),
            tags: Pairs(tags),
            result: result.map(|result| result.to_string()),
            intro,
            steps: steps(game.rules(), game.moves().iter().copied().zip(notes).collect()),
            outlook,
        }
    }

    /// The record that this JSON holds. All of it is checked, since the writer trusts its caller.
    pub fn read(json: &str) -> Result<Record, Refusal> {
        from_json::<Self>(json)?.into_record()
    }

    fn into_record(self) -> Result<Record, Refusal> {
        let mut game = self.rules.begin(self.start.as_deref())?;
        let notes = play(&mut game, self.steps)?.into_iter().map(|(_, note)| note).collect();
        let stated = self.result.as_deref().map(result).transpose()?;
        let result = stated.unwrap_or_else(|| game.outcome().map(GameResult::from));
        let record =
            Record { tags: self.tags.0, game, result, intro: self.intro, notes, outlook: self.outlook };
        record.check().map_err(|error| Refusal::Record(error.to_string()))?;
        check_tags(&record).map(|()| record)
    }
}

impl ReviewData {
    pub fn of(rules: &Rules, Review { glyphs, comment, variations }: Review) -> Self {
        Self { glyphs, comment, variations: branches(rules, variations) }
    }

    fn into_review(self, game: &mut Game) -> Result<Review, Refusal> {
        Ok(Review {
            glyphs: self.glyphs,
            comment: self.comment,
            variations: try_branches(game, self.variations)?,
        })
    }
}

/// Refuses the tags that the writer would leave out.
fn check_tags(record: &Record) -> Result<(), Refusal> {
    let mut seen = HashSet::new();
    for (name, _) in &record.tags {
        let fault = if Record::is_derived_tag(name) {
            "follows from the record's rules, first position or result: set that instead"
        } else if !seen.insert(tag_name(name).to_lowercase()) {
            "is given twice"
        } else {
            continue;
        };
        return Err(Refusal::Record(format!("the tag '{}' {fault}", excerpt(name))));
    }
    Ok(())
}

/// The notation of that name.
pub fn notation(name: &str) -> Result<Notation, Refusal> {
    match name {
        "algebraic" => Ok(Notation::Algebraic),
        "playok" => Ok(Notation::PlayOk),
        _ => Err(Refusal::Unfit(format!("notation is algebraic or playok, not '{}'", excerpt(name)))),
    }
}

fn result(text: &str) -> Result<Option<GameResult>, Refusal> {
    match GameResult::from_token(text) {
        None if text != "*" => {
            Err(Refusal::Record(format!("a result is 1-0, 0-1, 1/2-1/2 or *, not '{}'", excerpt(text))))
        }
        result => Ok(result),
    }
}

fn steps(rules: &Rules, line: Vec<(Move, Note)>) -> Vec<Step> {
    let step = |(mv, Note { intro, glyphs, comment, variations, review })| Step {
        r#move: rules.move_text(mv),
        intro,
        glyphs,
        comment,
        variations: branches(rules, variations),
        review: review.map(|review| ReviewData::of(rules, review)),
    };
    line.into_iter().map(step).collect()
}

fn branches(rules: &Rules, variations: Vec<Variation>) -> Vec<Vec<Step>> {
    variations.into_iter().map(|variation| steps(rules, variation)).collect()
}

/// Plays a line, and checks its variations. The JSON reader has bounded their nesting.
fn play(game: &mut Game, steps: Vec<Step>) -> Result<Variation, Refusal> {
    let mut line = Variation::new();
    for Step { r#move, intro, glyphs, comment, variations, review } in steps {
        let variations = try_branches(game, variations)?;
        let review = review.map(|review| review.into_review(game)).transpose()?;
        line.push((game.play_turn(&r#move)?, Note { intro, glyphs, comment, variations, review }));
    }
    Ok(line)
}

/// Plays each branch and takes it back.
fn try_branches(game: &mut Game, branches: Vec<Vec<Step>>) -> Result<Vec<Variation>, Refusal> {
    let mut variations = Vec::new();
    for steps in branches {
        let variation = play(game, steps)?;
        variation.iter().for_each(|_| _ = game.undo());
        variations.push(variation);
    }
    Ok(variations)
}
