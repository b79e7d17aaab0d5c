"""What the techniques make of each quad of cells, worked out once and then looked up."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from puzzles.genres.shakashaka.state.options import ANYTHING, BLACK, Fact
from puzzles.genres.shakashaka.state.position import NUMBER_SHIFT, PruneTable
from puzzles.genres.shakashaka.techniques import direct
from puzzles.genres.shakashaka.techniques.direct import Around, Finding
from puzzles.genres.shakashaka.techniques.points import misfits

T = TypeVar("T")

AT_NUMBER = {
    "clue-zero": direct.clue_zero,
    "clue-sat": direct.clue_sat,
    "clue-full": direct.clue_full,
}
AT_POINT = {
    "blocked-side": direct.blocked_side,
    "pair-close": direct.pair_close,
    "inner-corner": direct.inner_corner,
    "diag-straight": direct.diag_straight,
    "diag-white": direct.diag_white,
    "corner-angle": direct.corner_angle,
}


class Memo(dict[int, T]):
    """A bounded memo of `compute`, which the solver's inner loop reads without a call."""

    def __init__(self, compute: Callable[[int], T], limit: int) -> None:
        super().__init__()
        self.compute, self.limit = compute, limit

    def __missing__(self, key: int) -> T:
        if len(self) >= self.limit:
            self.clear()
        value = self[key] = self.compute(key)
        return value


class News(NamedTuple):
    """Findings of one technique that would prune an option that is still open."""

    technique: str
    findings: tuple[Finding, ...]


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
        if news := tuple(found for found in findings if found.pruned & around[found.cell]):
            # A conflict is easier to see in a white cell than in a black one or the frame.
            in_white = tuple(found for found in news if around[found.cell] != BLACK)
            return News(name, in_white or news)
    return None


def _prunings_up_to(last: str, key: int) -> tuple[Fact, ...]:
    around = _unpack(key)
    if last == "corner-angle" and not key >> NUMBER_SHIFT:
        # The point rule covers the techniques before it, and is quicker without its reasons.
        return _shared(*misfits(around))
    pruned = [0, 0, 0, 0]
    for name, findings in findings_at(key):
        for place, options, _ in findings:
            pruned[place] |= options & around[place]
        if name == last:
            break
    return _shared(*pruned)


@lru_cache(maxsize=50_000)
def _shared(*pruned: int) -> tuple[Fact, ...]:
    """One tuple for all keys with the same prunings, of which there are far fewer than keys."""
    return tuple((place, options) for place, options in enumerate(pruned) if options)


EASIEST = Memo(_easiest, limit=50_000)
"""The first technique that has news for a quad, and its findings."""

UP_TO: dict[str, PruneTable] = {
    name: Memo(partial(_prunings_up_to, name), limit=150_000) for name in AT_POINT
}
"""What the techniques up to each one rule out. The short cuts add nothing to that."""

EASY = UP_TO["inner-corner"]
MEDIUM = UP_TO["corner-angle"]
