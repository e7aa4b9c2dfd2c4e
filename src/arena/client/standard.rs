//! Asking for a move in UCI, UGI or GBGP, and telling such an engine the rules.

use super::conversation::Conversation;
use super::process::NoReply;
use super::protocol::Protocol;
use super::transcript::printable;
use crate::arena::limit::Limit;
use crate::arena::referee::{Bound, Failure, Request, Termination, Turn};
use crate::protocol::{Command, Dialect, Go, OptionLine, Reply, Setup, TWELVE_MENS_MORRIS};
use crate::rules::{Color, FullBoard, Game, Move, RuleOption, Rules, Variant};
use crate::text::excerpt;

pub(super) fn think(
    engine: &mut Conversation,
    game: &Game,
    setup: Setup,
    request: &Request,
) -> Result<Turn, Failure> {
    let mover = game.position().side();
    engine.send(&[Command::Position(setup), Command::Go(go(request, mover, engine.protocol))]);
    let answer = engine.await_line("bestmove", request.deadline).map_err(|silence| silence.cause)?;
    let Reply::BestMove { best: Some(text), .. } = answer.reply else {
        return Err(no_move(engine.complaint().as_deref()));
    };
    let turn =
        Turn { mv: legal_move(game, &text)?, score: None, bound: None, depth: None, time: answer.time };
    Ok(with_last_score(turn, engine.heard(), engine.protocol.dialect(), mover))
}

impl From<NoReply> for Failure {
    fn from(cause: NoReply) -> Self {
        let termination = match cause {
            NoReply::Halt => return Self::Interrupted,
            NoReply::Timeout(_) => Termination::Time,
            NoReply::Exit(_) => Termination::Crash,
            NoReply::Flood => Termination::Flood,
        };
        Self::Fault(termination, cause.to_string())
    }
}

pub fn legal_move(game: &Game, text: &str) -> Result<Move, Failure> {
    game.parse_move(text).map_err(|cause| {
        Failure::Fault(Termination::IllegalMove, format!("played {}: {cause}", excerpt(text)))
    })
}

pub fn no_move(error_message: Option<&str>) -> Failure {
    let error_message =
        error_message.map(|text| format!(", and said: {:.200}", printable(text))).unwrap_or_default();
    Failure::Fault(Termination::NoMove, format!("gave no move in a live game{error_message}"))
}

/// Adds the main line's last score and depth. Reading from the end spares most reports.
fn with_last_score(turn: Turn, reports: &[String], dialect: Dialect, mover: Color) -> Turn {
    let mut scored = reports.iter().rev().filter_map(|line| {
        let fields = line.rsplit_once(" pv ").map_or(line.as_str(), |(fields, _)| fields);
        let Reply::Info(info) = Reply::parse(fields, dialect, mover)? else { return None };
        (info.multipv.unwrap_or(1) == 1 && info.score.is_some()).then_some((info, fields))
    });
    let Some((last, fields)) = scored.next() else { return turn };
    let depth = last.depth.or_else(|| scored.find_map(|(info, _)| info.depth));
    Turn { score: last.score, bound: bound_of(fields), depth, ..turn }
}

/// The kind of bound that an `info` line's score is. GBGP, whose scores are White's, has none.
fn bound_of(line: &str) -> Option<Bound> {
    // The first test spares nearly all lines the second.
    let mut fields =
        line.contains("bound").then(|| line.split_whitespace())?.take_while(|&word| word != "string");
    fields.find_map(|word| [Bound::Lower, Bound::Upper].into_iter().find(|bound| bound.name() == word))
}

pub fn go(request: &Request, mover: Color, protocol: Protocol) -> Go {
    let mut go = Go::default();
    match request.limit {
        Limit::MoveTime(time) => go.movetime = Some(time),
        Limit::Nodes(nodes) => go.nodes = Some(nodes),
        Limit::Depth(depth) => go.depth = Some(depth),
        Limit::Clock { .. } => {
            // Engines expect two clocks, so an opponent without one is shown with the mover's.
            let clocks = request.clocks.map(|clock| clock.or(request.clocks[mover as usize]));
            go.time = clocks.map(|clock| Some(clock?.remaining));
            if protocol != Protocol::Gbgp {
                go.increment = clocks.map(|clock| Some(clock?.increment));
            }
        }
    }
    go
}

/// The options that make an engine play by `rules`, or else what it lacks.
pub fn rule_options(
    rules: &Rules,
    protocol: Protocol,
    declared: &[OptionLine],
) -> Result<Vec<(String, String)>, String> {
    let find = |name: &str| declared.iter().find(|option| option.name.eq_ignore_ascii_case(name));
    let variant = rules.variant();
    let mut implied = Rules::new(variant);
    let chooser = if protocol == Protocol::Gbgp { TWELVE_MENS_MORRIS } else { RuleOption::Variant.name() };
    let choice = match (protocol, variant, find(chooser)) {
        (_, Variant::Nine, None) => None,
        (Protocol::Gbgp, Variant::Nine, Some(_)) => Some("false".to_owned()),
        (Protocol::Gbgp, Variant::Twelve, Some(_)) => {
            implied = implied.with_full_board(FullBoard::Loss);
            Some("true".to_owned())
        }
        (Protocol::Gbgp, Variant::Twelve, None) | (Protocol::Uci | Protocol::Ugi, _, None) => {
            return Err(format!("it has no option {chooser}, so it plays only nine"));
        }
        (Protocol::Uci | Protocol::Ugi, _, Some(option)) => Some(variant_choice(option, variant)?),
        _ => return Err("GBGP has only nine and twelve".to_owned()),
    };
    let mut options: Vec<_> = choice.map(|value| (chooser.to_owned(), value)).into_iter().collect();
    // A rule set is sent as the options that it stands for, which more engines may know.
    for &option in RuleOption::ALL.iter().filter(|&&option| option != RuleOption::RuleSet) {
        let (name, wanted, usual) = (option.name(), rules.get(option), implied.get(option));
        if wanted != usual {
            find(name)
                .ok_or_else(|| format!("its {name} is {usual}, not {wanted}, and it has no such option"))?;
            options.push((name.to_owned(), wanted));
        }
    }
    Ok(options)
}

/// The engine's own name for `variant`.
fn variant_choice(option: &OptionLine, variant: Variant) -> Result<String, String> {
    let choices: Vec<_> = option.declaration.split(" var ").skip(1).map(str::trim).collect();
    match choices.iter().find(|choice| choice.parse() == Ok(variant)) {
        Some(&choice) => Ok(choice.to_owned()),
        None if choices.is_empty() => Ok(variant.to_string()),
        None => Err(format!("its variants are {}", choices.join(", "))),
    }
}
