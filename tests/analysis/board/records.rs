use merels::record::MAX_NESTING;
use serde_json::{Value, json};

use super::{Board, column};
use crate::WIN_IN_ONE;

fn import(text: &str) -> Value {
    Board::new().ask("import", json!({"text": text}))["record"].take()
}

#[test]
fn variations_have_one_limit_going_out_and_coming_in() {
    let nested = |depth| {
        let innermost = json!([{"move": "d6"}]);
        json!({"steps": (0..depth).fold(innermost, |line, _| json!([{"move": "d6", "variations": [line]}]))})
    };
    let deepest = Board::new().export(&nested(MAX_NESTING)).unwrap();
    assert_eq!(Board::new().export(&import(&deepest)).unwrap(), deepest);

    for depth in [MAX_NESTING + 1, 40, 100] {
        let text = format!("1. d6 {}{}", "(1. d6 ".repeat(depth), ")".repeat(depth));
        let unwritten = Board::new().export(&nested(depth)).unwrap_err();
        assert!(unwritten.contains("limit of 32 variations"), "{unwritten}");
        assert_eq!(Board::new().refusal("import", json!({"text": text})), format!("line 1: {unwritten}"));
    }
}

#[test]
fn a_review_goes_out_and_comes_back_beside_the_author_s_notes() {
    let mut record = import(&format!("[FEN \"{WIN_IN_ONE}\"] 1. a7-c5!! {{mine}} ({{or}} 1. a7-d5)"));
    assert_eq!(record["steps"][0]["variations"][0][0]["intro"], "or");
    let review =
        Board::new().ask("review", json!({"start": WIN_IN_ONE, "moves": ["a7-c5"]}))["review"].take();
    assert_eq!(review["glyphs"], json!([4]));

    (record["steps"][0]["review"], record["outlook"]) = (review, json!("Black wins."));
    let again = import(&Board::new().export(&record).unwrap());
    assert_eq!(again, record);
    assert_eq!(column(&again["steps"], "glyphs"), json!([[3]]));
}

#[test]
fn a_position_keeps_its_remark() {
    assert_eq!(import(&format!("Club night\n{WIN_IN_ONE}; find it"))["intro"], "Club night\nfind it");
}

#[test]
fn a_tag_that_would_be_lost_is_refused() {
    let refusal = Board::new().export(&json!({"tags": [["Club", "a"], ["club", "b"]]})).unwrap_err();
    assert_eq!(refusal, "the tag 'club' is given twice");
}
