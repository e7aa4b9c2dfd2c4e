import signal
import subprocess
import sys

import pytest

# The timer's thread prints only if the call has released the interpreter's lock.
SCRIPT = """
import merels, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
board, engine = merels.Board(), merels.Engine()
board.push("d6")
try:
    threading.Timer(0.2, print, ["running"], {{"flush": True}}).start()
    {call}
except KeyboardInterrupt:
    print("interrupted", engine.play(board, depth=3).depth)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="one process cannot be sent Ctrl+C")
@pytest.mark.parametrize(
    "call",
    [
        "engine.play(board, time=600)",
        "engine.analyse(board, depth=100)",
        "engine.review(board, time=600)",
        "engine.annotate(board, time=600)",
        "board.perft(20)",
        "merels.solve('.', max_men=12, threads=1)",
    ],
)
def test_ctrl_c_ends_long_work_and_the_interpreter_goes_on(call, tmp_path):
    command = [sys.executable, "-c", SCRIPT.format(call=call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as child:
        try:
            assert child.stdout.readline() == "running\n"
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=60)[0], child.returncode) == ("interrupted 3\n", 0)
        finally:
            child.kill()
