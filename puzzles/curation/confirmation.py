"""What an action would cost players or its curator, who has to accept that first."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from puzzles.curation.errors import UnconfirmedError

Confirmed = bool | Collection[str]
"""The keys of the harms that a curator has accepted, or True for any."""


@dataclass(frozen=True)
class Harm:
    key: str
    """Names the harm and its subject. Unlike the text, it holds no count that may move."""
    text: str
    details: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """A warning page's heading, and the label of the button that declines."""

    title: str = "Are you sure?"
    refusal: str = "No, leave it"


def confirm(harms: Iterable[Harm | None], confirmed: Confirmed) -> None:
    """Raise unless every harm has been accepted. One that arose after the warning has not."""
    if confirmed is True:
        return
    if unaccepted := [harm for harm in harms if harm and harm.key not in (confirmed or ())]:
        raise UnconfirmedError(*unaccepted)
