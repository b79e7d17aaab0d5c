"""The engine's sentences as JSON, so that a stored one can be read in any language."""

from typing import Any

from puzzles.engine.messages import Message


def dump_message(text: Any) -> Any:
    """A plain string or a number stands for itself."""
    if not isinstance(text, Message):
        return text
    params = {name: dump_message(value) for name, value in text.params.items()}
    return {"key": text.key, "params": params, "plural": text.plural}


def load_message(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    params = {name: load_message(value) for name, value in stored["params"].items()}
    return Message(stored["key"], params, stored["plural"])
