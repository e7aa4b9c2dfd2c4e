"""The core's replies, which are JSON, as the classes of `results`."""

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from merels import results
from merels._native import Move

# The core's names for fields that have another here.
_ALIASES = {"move": "bestmove", "ending": "reason"}


def read(name: str, text: str, variant: str, notices: Sequence[str]) -> object:
    """An instance of the class of that name."""
    return _build(getattr(results, name), {**json.loads(text), "notices": tuple(notices)}, variant)


def _build(cls: Any, data: dict[str, Any], variant: str) -> object:
    values = {each.name: data.get(each.name, data.get(_ALIASES.get(each.name, ""))) for each in fields(cls)}
    return cls(**{name: _convert(name, value, variant) for name, value in values.items()})


def _convert(name: str, value: Any, variant: str) -> object:
    match name:
        case _ if value is None:
            return None
        case "move" | "ponder" | "played":
            return Move(value, variant)
        case "pv":
            return tuple(Move(text, variant) for text in value)
        case "score" | "played_score":
            return results.Score(**value)
        case "lines":
            return tuple(_build(results.Line, line, variant) for line in value)
        case "outcome":
            return _build(results.Outcome, value, variant)
        case "time":
            return value / 1000
    return value
