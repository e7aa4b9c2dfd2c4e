//! What the engine finds, as plain data. `merels.d.ts` describes each field.

use merels::engine::{Line, Score, SearchResult, Stats};
use merels::review::Analysis;
use merels::rules::Rules;
use serde_json::{Value, json};

use crate::game::move_texts;

fn score(score: Score) -> Value {
    match score {
        Score::Cp(cp) => json!({ "cp": cp }),
        Score::Mate(moves) => json!({ "mate": moves }),
    }
}

fn milliseconds(stats: Stats) -> f64 {
    stats.time.as_micros() as f64 / 1000.0
}

pub fn line(rules: &Rules, line: &Line) -> Value {
    json!({
        "rank": line.rank,
        "depth": line.depth,
        "seldepth": line.seldepth,
        "score": score(line.score),
        "pv": move_texts(rules, &line.pv),
        "nodes": line.stats.nodes,
        "time": milliseconds(line.stats),
    })
}

pub fn search(rules: &Rules, result: &SearchResult) -> Value {
    let best = result.lines.first();
    json!({
        "move": result.best.map(|mv| rules.move_text(mv)),
        "ponder": result.ponder.map(|mv| rules.move_text(mv)),
        "score": result.score().map(score),
        "depth": best.map_or(0, |line| line.depth),
        "pv": best.map_or(Vec::new(), |line| move_texts(rules, &line.pv)),
        "lines": result.lines.iter().map(|one| line(rules, one)).collect::<Vec<_>>(),
        "nodes": result.stats.nodes,
        "time": milliseconds(result.stats),
    })
}

pub fn reviewed_move(ply: usize, analysis: &Analysis) -> Value {
    let rules = &analysis.rules;
    json!({
        "ply": ply,
        "fen": rules.fen(&analysis.position),
        "played": analysis.played.map(|played| rules.move_text(played.mv)),
        "playedScore": analysis.played.and_then(|played| played.score).map(score),
        "move": analysis.best().map(|mv| rules.move_text(mv)),
        "score": analysis.score.map(score),
        "pv": move_texts(rules, &analysis.pv),
        "depth": analysis.depth,
        "nodes": analysis.nodes,
        "judgement": analysis.judgement(),
        "remark": analysis.remark(),
    })
}
