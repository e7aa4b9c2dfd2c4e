"""The sample engine and the manual's scripts, against the program that MERELS names."""

import json
import os
import random
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "examples" / "engine.py"
COMMAND = shlex.join([sys.executable, str(SAMPLE)])


def merels(*arguments, script=""):
    done = subprocess.run([os.environ["MERELS"], *arguments], input=script, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_passes_every_check():
    assert merels("check", COMMAND).endswith("15 checks passed\n")


def test_it_plays_a_match_with_no_forfeit(tmp_path):
    (tmp_path / "match.toml").write_text(f"""
        games = 4
        margin_ms = 5000
        engine = [
            {{ name = "clock", command = {json.dumps(COMMAND)}, limit = "0.3+0.005" }},
            {{ name = "nodes", command = {json.dumps(COMMAND)}, limit = "nodes 300" }},
            {{ name = "merels", limit = "depth 2" }},
        ]""")
    merels("match", tmp_path / "match.toml", "--out", tmp_path / "out")
    result = json.loads((tmp_path / "out" / "result.json").read_text())
    assert result["games"] == 12
    assert [standing["forfeits"] for standing in result["standings"]] == [0, 0, 0]


def test_its_moves_are_those_of_the_rules():
    sample, rng = runpy.run_path(str(SAMPLE)), random.Random(1)
    script, expected = "", []
    for _ in range(30):
        position, line = sample["Position"](), "position startpos moves"
        for _ in range(120):
            moves = sorted(position.moves())
            script += f"{line}\nmoves\n"
            expected.append(moves)
            if not moves:
                break
            move = rng.choice([move for move in moves if "x" in move] or moves)
            position, line = position.play(move), f"{line} {move}"
    assert [sorted(line.split()[1:]) for line in merels(script=script).splitlines()] == expected


def path_with_merels(folder):
    (folder / "merels").symlink_to(Path(os.environ["MERELS"]).resolve())
    return os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}


def test_the_manuals_script_plays_a_game(tmp_path):
    [script] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "guis.md").read_text(), re.DOTALL)
    words = subprocess.check_output(
        [sys.executable, "-c", script], env=path_with_merels(tmp_path), text=True
    ).split()
    assert len(words) > 12
    assert words[-1] == "draw"


def test_the_organisers_page_leads_from_entries_to_a_table(tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "organising.md").read_text(), re.DOTALL))
    # Unlike a clock, a depth gives the same games on any machine.
    script = script.replace('"1+0.01"', '"depth 2"')
    (tmp_path / "examples").symlink_to(SAMPLE.parent)
    env = path_with_merels(tmp_path)
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    assert re.findall(r"send \S+ to (\w+)", done.stdout) == ["cyd", "dee"]
    assert "No module named 'maths'" in (tmp_path / "checks" / "dee.txt").read_text()
    assert "the same moves and the same ending" in done.stderr
    standings = json.loads((tmp_path / "public" / "result.json").read_text())["standings"]
    forfeits = {standing["name"]: standing["forfeits"] > 0 for standing in standings}
    assert forfeits == {"baseline": False, "ada": False, "bob": False, "cyd": True}
    table = (tmp_path / "public" / "standings.txt").read_text()
    assert [line.split()[0] for line in table.splitlines()[1:5]] == list(forfeits)
    assert [name for name in forfeits if name != "cyd"] == ["baseline", "ada", "bob"]
