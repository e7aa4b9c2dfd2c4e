"""The program `merels`, whose code is in the native module."""

import signal
import sys

from merels import _native


def main() -> int:
    # Python's own handler would keep Ctrl-C until the program had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Engines are started by this file's path: `-m` would import from the current folder.
    return _native.run_program(sys.argv[1:], sys.executable, __file__, _native.__file__)


if __name__ == "__main__":
    sys.exit(main())
