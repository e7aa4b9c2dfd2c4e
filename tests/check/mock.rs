//! An engine with one fault, or none. The test binary plays it, so it runs wherever the tests do.

use std::io::{self, Write};
use std::time::Duration;
use std::{env, fs, process, thread};

use merels::rules::{Color, Game, MillReturn, Move, RuleOption, Rules, TakeFromMills};

/// Comes before the fault in a mock's last argument, which the test harness takes for a filter.
const FAULT: &str = "fault=";

/// The words that start a mock.
pub fn command(fault: &str) -> Vec<String> {
    let program = env::current_exe().unwrap();
    let flags = ["mock::serve", "--exact", "--ignored", "--nocapture", &format!("{FAULT}{fault}")];
    [program.to_str().unwrap()].into_iter().chain(flags).map(str::to_owned).collect()
}

#[test]
#[ignore = "the entry point of the mock engines, which the other tests start"]
fn serve() {
    let Some(fault) = env::args().find_map(|arg| arg.strip_prefix(FAULT).map(str::to_owned)) else { return };
    // The harness has left a line unfinished.
    println!();
    let game = Game::new(Rules::default());
    let mut mock = Mock { fault, game, unflushed: String::new(), is_searching: false, searches: 0 };
    for mut line in io::stdin().lines().map(Result::unwrap) {
        if mock.has("short-buffer") {
            line.truncate(1024);
        }
        mock.obey(&line.split_whitespace().collect::<Vec<_>>());
    }
    mock.flush();
    process::exit(0);
}

struct Mock {
    fault: String,
    game: Game,
    unflushed: String,
    is_searching: bool,
    searches: u32,
}

impl Mock {
    fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    fn say(&mut self, line: &str) {
        let is_move = line.starts_with("bestmove");
        self.unflushed += line;
        self.unflushed += if is_move && self.has("no-line-break") { "" } else { "\n" };
        if !(self.has("never-flushes") || is_move && self.has("keeps-its-move")) {
            self.flush();
        }
    }

    fn flush(&mut self) {
        print!("{}", std::mem::take(&mut self.unflushed));
        io::stdout().flush().unwrap();
    }

    fn obey(&mut self, words: &[&str]) {
        match *words {
            [_] if self.has("broken") => die("no module named numpy\u{1b}[2J"),
            ["uci"] if self.has("misspelt") => self.say("uci ok"),
            [dialect @ ("uci" | "ugi")] => {
                self.say("option name MillReturn type string\noption name CapturePerMill type check");
                self.say(&format!("{dialect}ok"));
            }
            ["isready"] if self.has("never-ready") || self.is_searching && self.has("busy") => {}
            ["isready"] => self.say("readyok"),
            ["setoption", "name", name, "value", value] => self.set_option(name, value),
            ["position", ref rest @ ..] => self.set_up(rest),
            ["go", "infinite"] if !self.has("impatient") => self.is_searching = true,
            ["go", ref limits @ ..] => self.go(limits),
            ["stop"] if self.is_searching && !self.has("deaf") => self.answer(),
            ["query", "p1turn"] => self.say("response true"),
            ["query", _] => self.say("response false"),
            ["quit"] if !self.has("immortal") => process::exit(0),
            _ => {}
        }
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let mut rules = *self.game.rules();
        match RuleOption::ALL.iter().find(|option| option.name() == name) {
            Some(&option) => rules.set(option, value).unwrap(),
            None if name == "Hash" => self.say("info string error: no room"),
            None => {}
        }
        self.game = Game::new(rules);
    }

    fn set_up(&mut self, words: &[&str]) {
        let rules = *self.game.rules();
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        match start {
            ["fen", fen @ ..] if !self.has("no-fen") => {
                self.game = Game::from_fen(rules, &fen.join(" ")).unwrap()
            }
            _ if self.has("never-resets") && self.searches > 0 => {}
            _ => self.game = Game::new(rules),
        }
        if let Err(error) = self.game.play_all(moves.iter().skip(1).copied()) {
            self.say(&format!("info string error: {error}"));
        }
    }

    fn go(&mut self, limits: &[&str]) {
        let limit =
            |name| Some(limits[limits.iter().position(|&word| word == name)? + 1].parse::<u64>().unwrap());
        let think = |millis: Option<u64>| thread::sleep(Duration::from_millis(millis.unwrap_or(0)));
        self.searches += 1;
        match self.fault.as_str() {
            "slow" => think(limit("movetime").map(|time| 3 * time)),
            "slow-once" if fs::File::create_new("was-slow").is_ok() => think(Some(1_700)),
            "whites-clock" => think(limit("wtime").map(|time| time / 30)),
            "no-depth" if limit("depth").is_some() => return,
            "no-nodes" if limit("nodes").is_some() => return,
            "too-deep" => self.say("info depth 9 score cp 0"),
            "no-time-no-move" if limit("wtime") == Some(1) => return self.say("bestmove none"),
            "one-search" if self.searches > 1 => die("threads can only be started once"),
            "tires" if self.searches > 15 => die("out of memory"),
            "flood" => while writeln!(io::stdout(), "{}", "noise ".repeat(2000)).is_ok() {},
            "twice" => self.answer(),
            _ => {}
        }
        self.answer();
    }

    fn answer(&mut self) {
        self.is_searching = false;
        let text = self.choose().map_or("none".to_owned(), |mv| self.game.move_text(mv));
        let text = match self.fault.as_str() {
            "numbers" => "7".to_owned(),
            "forgets-captures" => text.split('x').next().unwrap().to_owned(),
            "splits-captures" => text.replace('x', " x"),
            "never-gives-up" => text.replace("none", "a1"),
            _ => text,
        };
        self.say(&format!("bestmove {text}"));
    }

    /// The first move that captures most, by the rules as this mock has them.
    fn choose(&self) -> Option<Move> {
        let (rules, position) = (*self.game.rules(), self.game.position());
        let occurrences = self.game.positions().iter().filter(|other| {
            Color::ALL.iter().all(|&side| other.men(side) == position.men(side))
                && other.side() == position.side()
        });
        let believed = match self.fault.as_str() {
            "takes-from-mills" => rules.with_take_from_mills(TakeFromMills::Always),
            "spares-mills" => rules.with_take_from_mills(TakeFromMills::Never),
            "takes-two" => rules.with_capture_per_mill(true),
            "takes-one" => rules.with_capture_per_mill(false),
            "never-flies" => rules.with_flying(false),
            "returns" => return self.choose_without_ban(),
            "early-repetition" if occurrences.count() > 1 => return None,
            "fifty-plies" if position.idle_plies() >= 50 => return None,
            _ => rules,
        };
        let closes_mill =
            |mv: Move| rules.board().mills(position.play(mv).men(position.side())).contains(mv.to());
        believed.moves(position).into_iter().max_by_key(|&mv| (closes_mill(mv), mv.captures().count()))
    }

    fn choose_without_ban(&self) -> Option<Move> {
        let fen = self.game.fen();
        let rules = self.game.rules().with_mill_return(MillReturn::Allowed);
        let game = Game::from_fen(rules, fen.split(" ban=").next().unwrap()).unwrap();
        game.legal_moves().into_iter().max_by_key(|mv| mv.is_capture())
    }
}

fn die(last_words: &str) -> ! {
    eprintln!("{last_words}");
    process::exit(3)
}
