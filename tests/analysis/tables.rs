use serde_json::json;

use crate::common::{finish, merels, run};
use crate::json_lines;
use crate::serve::Server;

/// In three men's morris only the centre wins; a corner draws, and `b3` against it loses.
#[test]
fn tables_prove_mistakes_and_values() {
    let folder = tempfile::tempdir().unwrap();
    let dir = folder.path().to_str().unwrap();
    run(["solve", "--variant", "three", "--dir", dir]).success();

    let analyse = |format| {
        let args =
            ["analyse", "-", "--variant", "three", "--depth", "1", "--tables", dir, "--format", format];
        finish(&mut merels(args), "1. a1 b3 2. b2").success()
    };
    let rows = json_lines(&analyse("json"));
    let verdicts: Vec<_> =
        rows.iter().map(|row| json!([row["value"], row["played_value"], row["judgement"]])).collect();
    let expected =
        [json!(["win", "draw", "mistake"]), json!(["draw", "loss", "blunder"]), json!(["win", "win", null])];
    assert_eq!(verdicts[..3], expected);
    assert!(analyse("text").contains("Blunder: this turned a draw into a loss."));

    let server = Server::start(&["--tables", dir]);
    let values = json_lines(&server.post("values", json!({"rules": {"variant": "three"}})));
    let wins: Vec<_> =
        values.iter().filter(|news| news["value"] == "win").map(|news| &news["move"]).collect();
    assert_eq!((values.len(), wins), (9, vec![&json!("b2")]));
    let news = json_lines(&server.post("values", json!({"rules": {"variant": "lasker"}})));
    assert!(news.len() == 1 && news[0]["error"].as_str().unwrap().contains("lasker"), "{news:?}");
}
