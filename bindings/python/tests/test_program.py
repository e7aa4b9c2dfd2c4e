"""The command that pip installs."""

import json
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import pytest
from conftest import ROOT, program

COMMAND = Path(sysconfig.get_path("scripts")) / "merels"


def installed(*args, stdin="", command=(COMMAND,)):
    return subprocess.run([*command, *args], input=stdin, capture_output=True, encoding="utf-8", check=False)


@pytest.mark.parametrize("command", [(COMMAND,), (sys.executable, "-m", "merels")])
def test_it_is_the_whole_program(command):
    assert installed("--help", command=command).stdout == program("--help")
    assert installed(stdin="uci\nd\n", command=command).stdout == program(stdin="uci\nd\n")


def test_it_has_the_programs_statuses():
    wrong, failed = installed("--nonsense"), installed("convert", "nowhere.pgn")
    assert (wrong.returncode, failed.returncode) == (2, 1)
    assert "Usage: merels" in wrong.stderr
    assert failed.stderr.startswith("error: cannot read nowhere.pgn")


def test_it_starts_without_numpy():
    script = "import sys, merels.__main__; print('numpy' in sys.modules)"
    assert installed("-c", script, command=(sys.executable,)).stdout == "False\n"


def test_it_plays_a_match_against_itself_whatever_the_folder_holds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("merels.py", "json.py"):
        Path(name).write_text("raise SystemExit('imported from the current folder')")
    engines = "".join(f"[[engine]]\nname = '{depth}'\nlimit = 'depth {depth}'\n" for depth in (1, 3))
    Path("match.toml").write_text(f"games = 4\n{engines}")
    run = installed("match", "match.toml", "--out", "ours")
    assert run.returncode == 0, run.stderr
    program("match", "match.toml", "--out", "theirs")
    ours, theirs = (json.loads(Path(name, "result.json").read_text()) for name in ("ours", "theirs"))
    assert ours == theirs


def test_it_serves_the_board_until_ctrl_c():
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as server:
        try:
            page = urllib.request.urlopen(server.stdout.readline().strip()).read()
        finally:
            server.send_signal(signal.SIGINT)
    assert page == (ROOT / "web/page/index.html").read_bytes()
    assert server.returncode == -signal.SIGINT
