//! Whatever makes a match's figures less than they seem.

use super::ranking::{Place, Ranking};
use super::table::percent;
use crate::arena::matches::scoreboard::Scoreboard;
use crate::arena::referee::Termination;
use crate::arena::stats::ENOUGH_GAMES;

const UNBOUNDED_GAP: &str = "Where one side took every point, the games set no upper limit to its lead. It is \
    rated as if one more game had been drawn, and the true gap may be far wider.";

pub(super) fn caveats(scoreboard: &Scoreboard, ranking: &Ranking) -> Vec<String> {
    let repeats = format!(
        "Games that repeat an earlier one move for move: {}. They are no new evidence, so the \
         intervals are too narrow: use more openings.",
        scoreboard.repeats
    );
    let void = |count| format!("Void games, whose pairs are left out of the Elo: {count}.");
    let caveats = [
        too_few_games(scoreboard, ranking),
        ranking.has_unbounded_gap.then(|| UNBOUNDED_GAP.to_owned()),
        separate_groups(ranking),
        (scoreboard.repeats > 0).then_some(repeats),
        scoreboard.terminations.get(&Termination::Void).map(void),
        unjudged_moves(ranking),
    ];
    scoreboard.doubts.iter().cloned().chain(caveats.into_iter().flatten()).collect()
}

fn names<'a>(places: impl IntoIterator<Item = &'a Place<'a>>) -> String {
    places.into_iter().map(|place| place.name).collect::<Vec<_>>().join(", ")
}

fn too_few_games(scoreboard: &Scoreboard, ranking: &Ranking) -> Option<String> {
    let few: Vec<_> = ranking.places.iter().filter(|place| place.standing.tally.pairs.is_small()).collect();
    let subject = match (&few[..], ranking.places.len()) {
        ([], _) if scoreboard.pairings.iter().all(|tally| !tally.pairs.is_small()) => return None,
        ([], _) => "The ratings have enough games, but single pairings have too few".to_owned(),
        ([first, _], 2) => format!("{} games are too few", 2 * first.standing.tally.pairs.count()),
        (_, engines) if few.len() == engines => "Every engine has too few games".to_owned(),
        _ => format!("Some engines have too few games ({})", names(few)),
    };
    Some(format!("{subject}: under {ENOUGH_GAMES} there is no LOS, and intervals assume the widest spread."))
}

fn separate_groups(ranking: &Ranking) -> Option<String> {
    let groups: Vec<_> = ranking.groups().map(|group| format!("({})", names(group))).collect();
    (groups.len() > 1).then(|| {
        format!("No games join these groups, so ratings compare only within each: {}.", groups.join(", "))
    })
}

fn unjudged_moves(ranking: &Ranking) -> Option<String> {
    let standings = || ranking.places.iter().map(|place| place.standing);
    let judged: u64 = standings().map(|standing| Some(standing.accuracy?.moves_judged)).sum::<Option<_>>()?;
    let moves: u64 = standings().map(|standing| standing.effort.moves).sum();
    (judged < moves).then(|| {
        let share = percent(Some(judged as f64 / moves as f64));
        format!("The tables prove the value of {judged} of {moves} moves ({share}), so there may be more mistakes.")
    })
}
