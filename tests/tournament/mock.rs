//! Engines that misbehave. The test binary plays them itself, so they run wherever the tests do.

use std::fs::File;
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use merels::rules::{Game, Rules};

/// The file, in the runner's directory, on which every living mock holds a lock.
pub const ALIVE: &str = "alive.lock";

/// Comes before the behaviour in a mock's last argument, which the test harness takes for a filter.
const BEHAVIOUR: &str = "behaviour=";

const HARNESS_FLAGS: [&str; 4] = ["mock::serve", "--exact", "--ignored", "--nocapture"];

/// The command line that starts a mock.
pub fn command(behaviour: &str) -> String {
    let program = env::current_exe().unwrap();
    let program = shlex::try_quote(program.to_str().unwrap()).unwrap();
    format!("{program} {} {BEHAVIOUR}{behaviour}", HARNESS_FLAGS.join(" "))
}

/// An `[[engine]]` table for a mock named "mock".
pub fn table(behaviour: &str) -> String {
    format!("[[engine]]\nname = \"mock\"\ncommand = {}\n", toml::Value::from(command(behaviour)))
}

#[test]
#[ignore = "the entry point of the mock engines, which the other tests start"]
fn serve() {
    let Some(behaviour) = env::args().find_map(|arg| arg.strip_prefix(BEHAVIOUR).map(str::to_owned)) else {
        return;
    };
    let alive = File::options().create(true).read(true).append(true).open(ALIVE).unwrap();
    alive.lock_shared().unwrap();
    // The harness has left a line unfinished.
    println!();
    match behaviour.as_str() {
        "broken" => die(),
        "sanmill" => crate::sanmill::imitate(),
        "asleep" => hang(),
        "helper" => {
            println!("info string asleep now");
            hang()
        }
        _ => speak_uci(&behaviour),
    }
    if behaviour == "deaf" {
        hang();
    }
    process::exit(0);
}

fn speak_uci(behaviour: &str) {
    let mut game = Game::new(Rules::default());
    for line in io::stdin().lines().map(Result::unwrap) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["uci"] => println!("id name mock\noption name Hash type spin default 1 min 1 max 9\nuciok"),
            ["isready"] => println!("readyok"),
            ["setoption", ..] if behaviour == "writes-at-start" => write_data(),
            ["position", "startpos", "moves", ref moves @ ..] => {
                game = Game::new(Rules::default());
                game.play_all(moves.iter().copied()).unwrap();
            }
            ["go", ..] => go(behaviour, &game),
            ["quit"] => return,
            _ => {}
        }
    }
}

fn go(behaviour: &str, game: &Game) {
    let noise = "noise ".repeat(200) + "\n";
    let flood = |sink: &mut dyn Write, noise: &str| {
        while sink.write_all(noise.as_bytes()).is_ok() {}
        hang()
    };
    match behaviour {
        "exit" => die(),
        "exit-in-colour" => {
            eprintln!("\x1b[31mpanic");
            process::exit(3)
        }
        "none-in-colour" => return println!("info string error: \x1b[31mpanic\nbestmove none"),
        "stall" => {
            println!("info string stalling");
            hang()
        }
        "stall-with-helper" => {
            let helper = format!("{BEHAVIOUR}helper");
            let program = env::current_exe().unwrap();
            process::Command::new(program).args(HARNESS_FLAGS).arg(helper).status().unwrap();
        }
        "flood-stdout" => flood(&mut io::stdout(), &noise),
        "flood-one-line" => flood(&mut io::stdout(), noise.trim_end()),
        "flood-stderr" => flood(&mut io::stderr(), &noise),
        "writes-in-play" => write_data(),
        "unflushed" => return print!("bestmove d6"),
        "illegal" => return println!("bestmove {}", game.rules().move_text(game.moves()[0])),
        "none" => return println!("bestmove none"),
        "chatty" => {
            io::stderr().write_all(noise.repeat(100).as_bytes()).unwrap();
            io::stdout().write_all(b"\xff\xfe junk\r\n\r\ninfo depth x score cp\r\n").unwrap();
        }
        _ if behaviour.starts_with("score") => println!("info depth 1 {}", behaviour.replace(',', " ")),
        _ => {}
    }
    println!("bestmove {}", game.rules().move_text(game.rules().moves(game.position())[0]));
}

fn write_data() {
    writeln!(File::options().append(true).open("data").unwrap(), "more").unwrap();
}

fn die() -> ! {
    eprintln!("out of cheese");
    process::exit(3)
}

/// Outlasts any test, but not for ever if the runner fails to end it.
fn hang() -> ! {
    thread::sleep(Duration::from_secs(600));
    process::exit(0)
}
