import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT, program

import merels

PACKAGE = ROOT / "bindings/python"


def test_the_installed_package_is_tested_and_has_the_programs_version():
    assert ROOT / "bindings" not in Path(merels.__file__).parents
    assert program("--version").split() == ["merels", merels.__version__]


@pytest.mark.parametrize("page", [ROOT / "docs/python.md", PACKAGE / "README.md", Path(merels.__file__)])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub(r'(?m)^(```|""")$', "", page.read_text("utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {"Board": merels.Board}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def blunders(*args):
    command = [sys.executable, PACKAGE / "examples/blunders.py", *args]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_script_finds_blunders_and_goes_on_after_a_bad_record(tmp_path):
    game = '[White "Ada"]\n[FEN "WW./..W/.../....../.../B../B.B w 0 0"]\n\n1. a7-c5 *\n'
    (tmp_path / "club").mkdir()
    (tmp_path / "club/night.PGN").write_text(game, "utf-16")
    run = blunders(tmp_path, "--depth=4")
    assert re.fullmatch(
        r".*night\.PGN:1: Ada: 1\. a7-c5\?\? Blunder.*\. f6-g7x.. was best\.\ngames: 1, blunders: 1\n",
        run.stdout,
    )
    assert (run.returncode, run.stderr) == (0, "")

    (tmp_path / "bad.txt").write_text("1. d6 d6")
    again = blunders(tmp_path, "--depth=4")
    assert (again.returncode, again.stdout) == (1, run.stdout)
    assert "bad.txt: line 1: Black's move 1, 'd6'" in again.stderr


def test_the_script_refuses_bad_arguments(tmp_path):
    assert "no folder with" in blunders(tmp_path).stderr
    (tmp_path / "game.txt").write_text("1. d6")
    assert blunders(tmp_path, "--depth=0").stderr.startswith("error: depth takes")
