//! A first lesson in nine men's morris: a position for each idea, and the moves that show it.

use serde::Serialize;

use crate::review::Sequel;
use crate::rules::Game;

#[derive(Debug, Serialize)]
pub(crate) struct Step {
    /// The front end has the words for it.
    topic: &'static str,
    start: &'static str,
    right: Vec<String>,
}

type Goal = fn(&Sequel) -> bool;

const CLOSES_MILL: Goal = |line| line.closes_mill(0);
const WINS: Goal = |line| line.outcome.is_some();

const STEPS: [(&str, &str, Goal); 10] = [
    ("placing", ".../.../.../....../.../.../... w 9 9 0 1", |_| true),
    ("mill", "WW./.../.../.B..B./.../.../... w 7 7 0 3", CLOSES_MILL),
    ("blocking", ".../BB./.../.....W/.../.../W.. w 7 7 0 3", |line| line.open_mills().is_empty()),
    ("double_threat", "W../.../.B./....../.B./.../..W w 7 7 0 3", |line| line.makes_double_threat(0)),
    ("sliding", "WW./B../..B/.....W/B../W.B/... w 0 0 0 20", CLOSES_MILL),
    ("opening", "WWW/B../..B/....../B../W.B/... w 0 0 0 20", |line| line.threatens(0)),
    ("flying", "WW./B../..B/....../B../..B/.W. w 0 0 0 20", CLOSES_MILL),
    ("double_mill", "WWW/W.W/.../....../B.B/..B/.B. w 0 0 0 20", CLOSES_MILL),
    ("two_men", "W.W/WWW/.../....../B../..B/.B. w 0 0 0 21", WINS),
    ("trapping", "BBB/.W./.../BW...W/.../.../.W. w 0 0 0 20", WINS),
];

/// Its positions have the default rules.
pub(crate) fn lesson() -> [Step; STEPS.len()] {
    STEPS.map(|(topic, start, goal)| {
        let game = Game::from_fen(Default::default(), start).expect("the lesson's positions are legal");
        let right = game.legal_moves().into_iter().filter(|&mv| goal(&Sequel::new(&game, mv, &[])));
        Step { topic, start, right: right.map(|mv| game.move_text(mv)).collect() }
    })
}
