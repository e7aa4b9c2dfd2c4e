use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::common::{merels, run};
use crate::{GAME, WIN_IN_ONE, json_lines};

pub struct Server {
    child: Child,
    host: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = merels(["serve", "--port", "0"]);
        let mut child = command.args(flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.strip_prefix("http://").unwrap().trim_end_matches('/').to_owned() }
    }

    /// In HTTP/1.0, so that an answer is not chunked and ends with its connection.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let text = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        socket.write_all(text.as_bytes()).unwrap();
        socket
    }

    fn open(&self, route: &str, body: &Value) -> TcpStream {
        self.open_text(route, &body.to_string())
    }

    fn open_text(&self, route: &str, body: &str) -> TcpStream {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.host);
        self.send(&format!("POST /api/{route}"), &headers, body)
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: Value) -> String {
        let (status, answer) = answer(self.open(route, &body));
        assert_eq!(status, 200, "{answer}");
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn answer(mut socket: TcpStream) -> (u16, String) {
    let mut text = String::new();
    socket.read_to_string(&mut text).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("content-security-policy: default-src 'self'"), "{head}");
    (head.split(' ').nth(1).unwrap().parse().unwrap(), body.to_owned())
}

#[test]
fn only_its_own_page_is_served() {
    let server = Server::start(&[]);
    let host = &server.host;
    assert!(host.starts_with("127.0.0.1:"));
    let cases = [
        ("GET /", format!("Host: {host}\r\n"), 200),
        ("GET /api/setup", "Host: localhost:8000\r\nOrigin: http://localhost:8000\r\n".into(), 200),
        ("GET /", String::new(), 403),
        ("GET /", "Host: other.example\r\n".into(), 403),
        ("GET /", "Host: localhost.other.example\r\n".into(), 403),
        ("GET /api/setup", format!("Host: {host}\r\nOrigin: http://other.example\r\n"), 403),
        ("POST /api/search", format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        ("POST /api/search", format!("Host: {host}\r\nOrigin: null\r\n"), 403),
        ("POST /api/search", format!("Host: {host}\r\nContent-Type: text/plain\r\n"), 415),
        ("GET /../Cargo.toml", format!("Host: {host}\r\n"), 404),
    ];
    for (request, headers, status) in cases {
        assert_eq!(answer(server.send(request, &headers, "")).0, status, "{request} {headers}");
    }
    let port = host.rsplit(':').next().unwrap();
    assert!(run(["serve", "--port", port]).failure(1).contains(&format!("cannot listen on port {port}")));
}

#[test]
fn a_bad_request_is_told_why() {
    let server = Server::start(&[]);
    let one_byte_over = "x".repeat((1 << 20) + 1 - r#"{"text":""}"#.len());
    let cases = [
        ("position", json!({"moves": ["d6", "d6"]}), 400, "move 'd6' at ply 2"),
        ("position", json!({"rules": {"flying": "maybe"}}), 400, "Flying takes"),
        ("position", json!({"rules": {"variant": "six"}, "start": WIN_IN_ONE}), 400, "wrong board"),
        ("position", json!({"move": ["d6"]}), 422, "unknown field `move`"),
        ("search", json!({"game": {}, "movetime": 1, "skill": 99}), 400, "Skill takes"),
        ("position", json!({"rules": {"repetitions": [1]}}), 422, "rules.repetitions: invalid type"),
        ("position", json!({"rules": {"repetitions": 1.5}}), 400, "Repetitions takes"),
        ("export", json!({"result": "won"}), 400, "not 'won'"),
        ("export", json!({"tags": [["FEN", "?"]]}), 400, "the tag 'FEN' follows from"),
        ("export", json!({"steps": [{"move": "d6", "coment": ""}]}), 422, "steps[0].coment: unknown field"),
        ("import", json!({"text": "d6", "base64": "ZDY="}), 422, "either `text` or `base64`"),
        ("import", json!({"base64": "d6!"}), 422, "base64: "),
        ("play", json!({}), 404, "no route 'play'"),
        ("import", json!({"text": " "}), 400, "no position and no game"),
        (
            "import",
            json!({"text": format!("{WIN_IN_ONE}\n30. a1-a4")}),
            400,
            "line 2: White's move 30, 'a1-a4'",
        ),
        ("import", json!({"text": one_byte_over}), 413, "limit of 1048576 bytes"),
    ];
    for (route, body, status, cause) in cases {
        let answer = answer(server.open(route, &body));
        assert!(answer.0 == status && answer.1.contains(cause), "{answer:?}");
    }
}

#[test]
fn a_collection_may_be_larger_than_other_requests() {
    let server = Server::start(&[]);
    let padded = |lines| json!({"text": format!("#{}\n", "-".repeat(1 << 10)).repeat(lines) + GAME});
    let listed: Value = serde_json::from_str(&server.post("collection", padded(2 << 10))).unwrap();
    assert_eq!(listed["games"][0]["plies"], 27);
    for (bytes, status, limit) in [((32 << 20) + 1, 400, 32 << 20), ((48 << 20) + 1 - 11, 413, 48 << 20)] {
        let answer =
            answer(server.open_text("collection", &format!(r#"{{"text":"{}"}}"#, "x".repeat(bytes))));
        assert!(answer.0 == status && answer.1.contains(&format!("limit of {limit} bytes")), "{answer:?}");
    }
    assert!(server.post("rules", json!({"rules": {"rule_set": "wmd"}})).contains(r#""plies":40"#));
}

#[test]
fn a_record_comes_back_as_it_went_in() {
    let server = Server::start(&[]);
    let text = GAME
        .replace("d5 3.", "d5?! (2... a1 {or} (2... a4) 3. d6) 3.")
        .replace("[Result", "[Flying \"on\"][Result");
    let imported: Value = serde_json::from_str(&server.post("import", json!({"text": text + GAME}))).unwrap();
    assert_eq!((&imported["others"], &imported["record"]["rules"]["flying"]), (&json!(1), &json!("on")));
    let pgn = server.post("export", imported["record"].clone()).replace('\n', " ");
    for part in
        ["[White \"Ada\"]", "[Flying \"on\"]", "d5?! (2... a1 {or} (2... a4) 3. d6) 3. f2", "a4-b4xd7 1-0"]
    {
        assert!(pgn.contains(part), "{part} in {pgn}");
    }
}

#[test]
fn a_search_ends_when_its_page_has_gone() {
    let server = Server::start(&[]);
    // More than there are engines: if one were kept until its time is up, a later request would be refused.
    for _ in 0..14 {
        let socket = server.open("search", &json!({"game": {}, "movetime": u64::MAX}));
        assert!(BufReader::new(socket).lines().any(|line| line.unwrap().starts_with("{\"line\"")));
    }
    let news = json_lines(&server.post("search", json!({"game": {"start": WIN_IN_ONE}, "movetime": 50})));
    assert!(news.last().unwrap()["bestmove"].as_str().unwrap().starts_with("f6-g7x"), "{news:?}");
}

/// It compares work done, in ticks of the processor, which a busy machine does not change.
#[cfg(target_os = "linux")]
#[test]
fn a_collection_is_read_no_further_when_its_page_has_gone() {
    let server = Server::start(&[]);
    let ticks = || -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", server.child.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    };
    let is_working = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", server.child.id())).unwrap();
        let mut states =
            threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("stat")).ok());
        states.any(|state| state.contains(") R "))
    };
    let wait_while = |condition: &dyn Fn() -> bool| {
        while condition() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    };
    let body = json!({"text": GAME.repeat(3000)});
    server.post("collection", body.clone());
    let whole = ticks();

    let socket = server.open("collection", &body);
    wait_while(&|| ticks() < whole + whole / 5);
    drop(socket);
    wait_while(&is_working);
    assert!(ticks() - whole < whole * 2 / 3, "{} of {whole}", ticks() - whole);
}

#[test]
fn the_page_s_files_have_their_types() {
    let server = Server::start(&[]);
    for (file, kind) in [("", "text/html"), ("main.js", "text/javascript"), ("icon.svg", "image/svg+xml")] {
        let mut text = String::new();
        let mut socket = server.send(&format!("GET /{file}"), &format!("Host: {}\r\n", server.host), "");
        socket.read_to_string(&mut text).unwrap();
        assert!(text.contains(&format!("content-type: {kind}")), "{file}");
    }
}

#[test]
fn an_import_tells_what_is_doubtful() {
    let server = Server::start(&[]);
    let reply = server.post("import", json!({"text": "Club night\n1. d6 f4 well played\n1. d6 d6"}));
    let warnings = [
        "line 3: Black's move 1, 'd6': illegal: d6 is occupied",
        "line 2: 'well played' is kept as a comment",
    ];
    assert_eq!(serde_json::from_str::<Value>(&reply).unwrap()["warnings"], json!(warnings));
}
