"""What the techniques make of each quad of cells, worked out once and then looked up.

A quad's key packs the options of its four cells, and above them its number if it has one.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from puzzles.genres.shakashaka.options import ANYTHING, BLACK
from puzzles.genres.shakashaka.points import misfits
from puzzles.genres.shakashaka.techniques import corners, edges, numbers
from puzzles.genres.shakashaka.techniques.finding import Around, Fact, Finding

T = TypeVar("T")

NUMBER_SHIFT = 24

AT_NUMBER = {
    "clue-zero": numbers.clue_zero,
    "clue-sat": numbers.clue_sat,
    "clue-full": numbers.clue_full,
}
AT_POINT = {
    "blocked-side": edges.blocked_side,
    "pair-close": edges.pair_close,
    "inner-corner": corners.inner_corner,
    "diag-straight": edges.diag_straight,
    "diag-white": edges.diag_white,
    "corner-angle": corners.corner_angle,
}


class Table(dict[int, T]):
    """A bounded memo of `work_out`, which the solver's inner loop reads without a call."""

    def __init__(self, work_out: Callable[[int], T], limit: int) -> None:
        super().__init__()
        self.work_out, self.limit = work_out, limit

    def __missing__(self, key: int) -> T:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.work_out(key)
        return value


Bans = Table[tuple[Fact, ...]]


class News(NamedTuple):
    technique: str
    findings: tuple[Finding, ...]


def number_tag(number: int) -> int:
    return (number + 1) << NUMBER_SHIFT


def _unpack(key: int) -> Around:
    return key & ANYTHING, key >> 6 & ANYTHING, key >> 12 & ANYTHING, key >> 18 & ANYTHING


def findings_at(key: int) -> Iterator[tuple[str, Iterable[Finding]]]:
    """Each technique that suits the quad, easiest first, with all that it finds there."""
    around = _unpack(key)
    if tag := key >> NUMBER_SHIFT:
        return ((name, find(tag - 1, around)) for name, find in AT_NUMBER.items())
    return ((name, find(around)) for name, find in AT_POINT.items())


def _easiest(key: int) -> News | None:
    around = _unpack(key)
    for name, findings in findings_at(key):
        if news := tuple(found for found in findings if found.banned & around[found.cell]):
            # A clash is easier to see in a white cell than in a black one or the frame.
            in_white = tuple(found for found in news if around[found.cell] != BLACK)
            return News(name, in_white or news)
    return None


def _bans_up_to(last: str, key: int) -> tuple[Fact, ...]:
    around = _unpack(key)
    if last == "corner-angle" and not key >> NUMBER_SHIFT:
        # The point rule covers the techniques before it, and is quicker without its reasons.
        return _shared(*misfits(around))
    banned = [0, 0, 0, 0]
    for name, findings in findings_at(key):
        for place, options, _ in findings:
            banned[place] |= options & around[place]
        if name == last:
            break
    return _shared(*banned)


@lru_cache(maxsize=50_000)
def _shared(*banned: int) -> tuple[Fact, ...]:
    """Far fewer answers than keys exist, so the keys share them."""
    return tuple((place, options) for place, options in enumerate(banned) if options)


EASIEST = Table(_easiest, limit=50_000)
"""The first technique that has news for a quad, and its findings."""

UP_TO: dict[str, Bans] = {
    name: Table(partial(_bans_up_to, name), limit=150_000) for name in AT_POINT
}
"""What the techniques up to each one rule out. The short cuts in `diamonds` add nothing."""

EASY = UP_TO["inner-corner"]
MEDIUM = UP_TO["corner-angle"]
