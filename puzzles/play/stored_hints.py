"""A hint as JSON. Sentences keep their keys and parameters, so any language can read them."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from puzzles.engine.drawing import Area, Arrow, Case, Drawing, Ghost
from puzzles.engine.genre import Genre
from puzzles.engine.hints import MISTAKE, REVEAL, patterns_of
from puzzles.engine.messages import Message
from puzzles.engine.reasoning import Chain, Hint, Slide, Step

PARTS: dict[str, type] = {
    "steps": Step,
    "chains": Chain,
    "walkthrough": Slide,
    "drawing": Drawing,
    "ghosts": Ghost,
    "areas": Area,
    "arrows": Arrow,
    "cases": Case,
}


def dump_hint(hint: Hint) -> Any:
    return _dump(hint)


def load_hint(genre: Genre, stored: dict[str, Any]) -> Hint:
    """A hint that was stored without a walkthrough gets its own text as one."""
    hint: Hint = _load(stored, Hint)
    if hint.walkthrough:
        return hint
    names = {MISTAKE, REVEAL, *(pattern.name for pattern in patterns_of(genre))}
    pattern = hint.technique if hint.technique in names and not hint.chains else None
    slide = Slide(hint.text, hint.text, hint.cell, hint.mark, hint.because)
    return replace(hint, pattern=pattern, walkthrough=(slide,))


def _dump(value: Any) -> Any:
    if isinstance(value, Message):
        params = {name: _dump(param) for name, param in value.params.items()}
        return {"key": value.key, "params": params, "plural": value.plural}
    if is_dataclass(value):
        return {field.name: _dump(getattr(value, field.name)) for field in fields(value)}
    return [_dump(each) for each in value] if isinstance(value, tuple | list) else value


def _load(value: Any, part: type | None = None) -> Any:
    if isinstance(value, list):
        return tuple(_load(each, part) for each in value)
    if not isinstance(value, dict):
        return value
    if part:
        return part(**{name: _load(each, PARTS.get(name)) for name, each in value.items()})
    params = {name: _load(param) for name, param in value["params"].items()}
    return Message(value["key"], params, value["plural"])
