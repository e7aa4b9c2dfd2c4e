//! Turns a whole draft into an entry.

use super::comment::append_line;
use super::draft::Draft;
use super::entry::Entry;
use super::error::{Cause, Findings, ReadError, Reason, Warning};
use super::game_record::Record;
use super::remark::{Setting, sift};
use super::replay::replay;
use super::result::{GameResult, StatedResult, Statement};
use super::tags::Header;
use super::token::{Kind, Token};
use crate::rules::{Game, Rules};
use crate::sort;
use crate::text::excerpt;

/// The warnings about a draft, its entry, and its errors. `rules` hold as far as its tags name no others.
pub(super) fn finish(mut draft: Draft, rules: Rules) -> impl Iterator<Item = Result<Entry, ReadError>> {
    let mut findings = Findings::default();
    let entry = entry(&mut draft, rules, &mut findings).map_err(|error| error.about(draft.text()));
    if entry.is_err() {
        findings = Findings::default();
    }
    sort::by_key(&mut findings.warnings, |warning| warning.line);
    let warnings = findings.warnings.into_iter().map(|warning| Ok(Entry::Warning(warning)));
    warnings.chain([entry]).chain(findings.errors.into_iter().map(Err))
}

fn entry(draft: &mut Draft, rules: Rules, findings: &mut Findings) -> Result<Entry, ReadError> {
    let tags: Vec<_> = draft.position.iter().map(|(fen, _)| fen).chain(&draft.tags).collect();
    let header = Header::read(&tags, rules, findings).map_err(|error| match draft.position {
        Some(_) if draft.has_moves() => Cause::InSetUp(error.cause).at(error.line),
        _ => error,
    })?;
    let has_tags = !tags.is_empty();
    draft.error.take().map_or(Ok(()), Err)?;
    let (line, has_play) = (draft.line.unwrap_or(1), draft.has_moves() || draft.is_ended);
    let is_position = !has_play && draft.tags.is_empty() && draft.position.is_some();

    let mut record = play(draft, &header, is_position, findings)?;
    if record.game.moves().is_empty() && !has_tags {
        return Err(findings.errors.drain(..).next().unwrap_or_else(|| no_game(draft)));
    }
    let remark = draft.position.take().map(|(_, remark)| remark).unwrap_or_default();
    if is_position {
        return Ok(Entry::Position { line, game: record.game, remark, intro: record.intro });
    }
    findings.warnings.extend((!has_play && header.setup.is_none()).then(|| Reason::TagsAlone.at(line)));
    append_line(&mut record.intro, &remark);
    Ok(Entry::Game { line, record: Record { tags: header.other_tags, ..record } })
}

fn no_game(draft: &Draft) -> ReadError {
    let mut words = draft.tokens.iter().filter(|token| token.kind != Kind::Blank);
    let stray = words.clone().find(|token| !token.kind.is_remark());
    let cause = if stray.is_some() { Cause::NoMove } else { Cause::Unrecognised };
    let first =
        stray.or_else(|| words.clone().find(|token| matches!(token.kind, Kind::Prose(_)))).or(words.next());
    first
        .map_or(Cause::NoMove(String::new()).at(1), |Token { text, line, .. }| cause(excerpt(text)).at(*line))
}

fn play(
    draft: &Draft,
    header: &Header,
    is_position: bool,
    findings: &mut Findings,
) -> Result<Record, ReadError> {
    let start = &Game::from_position(header.rules, header.setup.unwrap_or_else(|| header.rules.start()));
    let notation = draft.notation.unwrap_or_default();
    let attempt = |lacks_result| {
        let mut found = Findings::default();
        let (tokens, in_prose) =
            sift(&draft.tokens, &Setting { start, notation, is_position, lacks_result }, &mut found)?;
        let mut record = replay(&tokens, start, header.setup.is_some(), notation, &mut found.warnings)?;
        let stated = markers(&draft.tokens).chain(in_prose).chain(header.result);
        record.result = settle_result(&record.game, stated, &mut found.warnings);
        Ok::<_, ReadError>((record, found))
    };
    let (mut record, mut found) = attempt(false)?;
    // Only now is it known that words such as `Ada won` are all that tells the result.
    if record.result.is_none() && draft.tokens.iter().any(|token| matches!(token.kind, Kind::Prose(_))) {
        (record, found) = attempt(true)?;
    }
    findings.warnings.append(&mut found.warnings);
    findings.errors.append(&mut found.errors);
    Ok(record)
}

/// The results behind the main line.
fn markers(tokens: &[Token]) -> impl Iterator<Item = Statement> {
    let mut open_brackets = 0_isize;
    tokens.iter().filter_map(move |token| {
        open_brackets += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
        let Kind::End(Some(result)) = token.kind else { return None };
        (open_brackets == 0).then_some((token.line, StatedResult::Result(result)))
    })
}

/// The first result that the record states, or else the one that the moves give.
fn settle_result(
    game: &Game,
    stated: impl Iterator<Item = Statement>,
    warnings: &mut Vec<Warning>,
) -> Option<GameResult> {
    let mut stated = stated.map(|(line, stated)| (line, stated.result(game.position().side())));
    let Some((line, result)) = stated.next() else { return game.outcome().map(GameResult::from) };
    let others = stated.filter(|&(_, other)| other != result);
    warnings.extend(others.map(|(line, other)| Reason::TwoResults(other, result).at(line)));
    let outcome = game.outcome().filter(|&outcome| GameResult::from(outcome) != result);
    warnings.extend(outcome.map(|outcome| Reason::Contradicted(result, outcome).at(line)));
    Some(result)
}
