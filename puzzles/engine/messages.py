"""Sentences as a key and its parameters, so that the edge can put them in a reader's language.

The markers have gettext's names, which is how `makemessages` finds the keys.
"""

from collections.abc import Mapping, Sequence
from functools import reduce
from gettext import NullTranslations
from typing import Any, Protocol, Self

from puzzles.engine.board import Cell

Parameter = int | str


class Catalogue(Protocol):
    """Such as the module `django.utils.translation`."""

    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...


ENGLISH = NullTranslations()


class Message(str):
    """It reads as its English. With `plural`, the parameter `count` chooses the form."""

    key: str
    params: Mapping[str, Parameter]
    plural: str

    def __new__(cls, key: str, params: Mapping[str, Parameter], plural: str = "") -> Self:
        message = super().__new__(cls, _fill(ENGLISH, key, params, plural))
        message.key, message.params, message.plural = key, params, plural
        return message

    def __getnewargs__(self) -> tuple[Any, ...]:
        return self.key, self.params, self.plural


def _(key: str, /, **params: Parameter) -> Message:
    """Mark a whole sentence. A parameter is a number, a clue, a name or an error's cause."""
    return Message(key, params)


def ngettext(key: str, plural: str, count: int, /, **params: Parameter) -> Message:
    return Message(key, {"count": count, **params}, plural)


def place(cell: Cell) -> Message:
    """A cell's name, as a parameter."""
    return _("row %(row)s, column %(column)s", row=cell[0] + 1, column=cell[1] + 1)


def either(names: Sequence[str]) -> str:
    """Alternatives, as a parameter."""
    return reduce(lambda one, other: _("%(one)s or %(other)s", one=one, other=other), names)


def render(text: str, catalogue: Catalogue) -> str:
    """A plain string, such as an older genre's sentence, passes through."""
    if not isinstance(text, Message):
        return text
    names = {name: value for name, value in text.params.items() if isinstance(value, Message)}
    params = {**text.params, **{name: render(value, catalogue) for name, value in names.items()}}
    return _fill(catalogue, text.key, params, text.plural)


def _fill(catalogue: Catalogue, key: str, params: Mapping[str, Parameter], plural: str) -> str:
    if plural:
        return catalogue.ngettext(key, plural, int(params["count"])) % params
    return catalogue.gettext(key) % params if params else catalogue.gettext(key)
