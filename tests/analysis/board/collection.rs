use base64::prelude::{BASE64_STANDARD, Engine as _};
use merels::rules::Game;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::{Board, column, rule_keys, rules_of, texts};
use crate::{GAME, WIN_IN_ONE};

fn list(text: &str) -> Value {
    Board::new().ask("collection", json!({"text": text}))
}

#[test]
fn games_positions_and_exams_are_listed_with_their_setups() {
    let text = format!(
        "{GAME}\n{WIN_IN_ONE}; Win 1; f6-g7xa1\n{WIN_IN_ONE}\n30. a7-c5\n[Variant \"six\"]\n1. d6 *\n{WIN_IN_ONE}"
    );
    let listed = list(&text);
    let games = &listed["games"];
    assert_eq!(
        (column(games, "plies"), column(games, "setup")),
        (json!([27, 0, 1, 1, 0]), json!([0, 1, 1, 2, 1]))
    );
    assert_eq!(column(&listed["setups"], "start"), json!([null, WIN_IN_ONE, null]));
    assert_eq!(column(games, "result"), json!(["1-0", null, null, null, null]));
    assert_eq!((&games[0]["white"], &games[3]["white"]), (&json!("Ada"), &json!("")));
    assert_eq!(games[1]["answer"], json!({"value": "win", "moves": ["f6-g7xa1"]}));
    assert_eq!((&games[2]["opening"], &listed["skipped"]), (&json!(["a7-c5"]), &json!(0)));

    let import = |text| Board::new().ask("import", json!({"text": text}))["record"]["steps"].clone();
    assert_eq!(import(&games[0]["pgn"]), import(&json!(GAME)));
    assert_eq!(list(games[3]["pgn"].as_str().unwrap())["games"][0]["date"], "");
}

#[test]
fn a_record_with_an_error_is_never_cut_short() {
    for slip in ["ff6", "f", "6f", "f4"] {
        let game = format!("1. d6 f4 2. b4 g4 3. e4\n{slip}");
        assert!(Board::new().refusal("import", json!({"text": game})).starts_with("line 2: "), "{slip}");
        let listed = list(&format!("{game}\n\n1. a7"));
        assert_eq!(
            (column(&listed["games"], "plies"), &listed["skipped"]),
            (json!([1]), &json!(1)),
            "{slip}"
        );
        assert!(texts(&listed["errors"])[0].starts_with("line 2: "), "{listed}");
    }
    assert_eq!(list(&format!("{WIN_IN_ONE}\n30. a1-a4"))["games"], json!([]));

    let many = list(&format!("{WIN_IN_ONE}; win; a1\n").repeat(30));
    assert_eq!((texts(&many["errors"]).len(), &many["skipped"]), (20, &json!(30)));
    assert!(Board::new().refusal("collection", json!({"text": "\n"})).contains("no position and no game"));
    assert!(
        Board::new()
            .refusal("collection", json!({"text": "d6\n\n".repeat(100_001)}))
            .contains("100000 games")
    );
}

#[test]
fn a_bad_game_costs_no_other() {
    for text in ["1. d6 d6\n\n1. a7 g1", "1. a7 g1\n\n1. d6 d6"] {
        let imported = Board::new().ask("import", json!({"text": text}));
        let moves = column(&imported["record"]["steps"], "move");
        assert_eq!((moves, &imported["others"]), (json!(["a7", "g1"]), &json!(1)));
        assert!(texts(&imported["warnings"])[0].contains("d6 is occupied"), "{imported}");
        assert_eq!(column(&list(text)["games"], "plies"), json!([2]));
    }
}

#[test]
fn a_file_s_bytes_read_as_its_text() {
    let text = "[White \"Müller\"]\n1. d6 {schön} f4";
    let utf_16 =
        |order: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(order).collect();
    let latin_1 = text.chars().map(|c| c as u8).collect();
    let files: [Vec<u8>; 4] = [text.into(), latin_1, utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)];
    for route in ["import", "collection"] {
        for bytes in &files {
            let read = Board::new().ask(route, json!({"base64": BASE64_STANDARD.encode(bytes)}));
            assert_eq!(read, Board::new().ask(route, json!({"text": text})), "{route} {bytes:?}");
        }
    }
}

#[test]
fn mirror_images_share_an_opening_as_long_as_they_are_alike() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for options in [
        "variant=nine",
        "variant=three",
        "variant=six",
        "variant=lasker",
        "variant=twelve capture_per_mill=true",
    ] {
        let (rules, board) = (rules_of(options), rules_of(options).board());
        for _ in 0..10 {
            let mut game = Game::new(rules);
            while game.moves().len() < 14 && game.outcome().is_none() {
                game.play(*game.legal_moves().choose(&mut rng).unwrap());
            }
            let image = |(index, symmetry)| {
                let moves = game.moves().iter().take(20 - index).map(|&mv| board.move_image(symmetry, mv));
                moves.map(|mv| rules.move_text(mv) + " ").collect::<String>() + "\n\n"
            };
            let text: String = board.symmetries().enumerate().map(image).collect();
            let listed = Board::new().ask("collection", json!({"text": text, "rules": rule_keys(&rules)}));
            let openings = column(&listed["games"], "opening");
            let longest = texts(&openings[0]);
            assert_eq!((longest.len(), &listed["skipped"]), (game.moves().len().min(12), &json!(0)));
            assert!(
                openings.as_array().unwrap().iter().all(|list| longest.starts_with(&texts(list))),
                "{openings}"
            );
            Game::new(rules).play_all(longest).unwrap();
        }
    }
    assert_eq!(column(&list("1. f4 b4\n1. d2 f4")["games"], "opening"), json!([["d6", "d2"], ["d6", "b4"]]));
}
