"""The exceptions. An argument of the wrong type raises Python's own TypeError."""


class MerelsError(Exception):
    """The base of all the others."""


class RuleError(MerelsError, ValueError):
    """A variant or a rule option is unknown, or does not take that value."""


class PositionError(MerelsError, ValueError):
    """A text is no position of the variant."""


class MoveError(MerelsError, ValueError):
    """A move cannot be played."""


class InvalidMoveError(MoveError):
    """A text or a number is no move on this board."""


class IllegalMoveError(MoveError):
    """A move breaks a rule."""


class OptionError(MerelsError, ValueError):
    """An option or a limit is unknown, out of range, or asks for what cannot be had."""


class RecordError(MerelsError, ValueError):
    """A record cannot be read or written. `line` is the line at fault, if it was being read."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class TableError(MerelsError):
    """A folder has no tables for the rules, or a damaged one."""


class SolveError(MerelsError):
    """A solve was refused, or has failed."""


class EngineBusyError(MerelsError, RuntimeError):
    """An engine was asked for something in the middle of a search."""


class MerelsWarning(UserWarning):
    """Something was skipped or done without, and the work has gone on."""
