"""What the techniques make of each quad of cells, worked out once and then looked up."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple, TypeVar

from puzzles.genres.shakashaka.state.lattice import pack, unpack
from puzzles.genres.shakashaka.state.options import BLACK, Fact
from puzzles.genres.shakashaka.state.position import NUMBER_SHIFT, PruneTable
from puzzles.genres.shakashaka.techniques import direct
from puzzles.genres.shakashaka.techniques.direct import Around, Finding
from puzzles.genres.shakashaka.techniques.points import misfits_at

T = TypeVar("T")

AT_NUMBER = {
    "clue-zero": direct.clue_zero,
    "clue-sat": direct.clue_sat,
    "clue-full": direct.clue_full,
}
BY_RULES = {
    "blocked-side": direct.blocked_side,
    "pair-close": direct.pair_close,
    "inner-corner": direct.inner_corner,
    "diag-straight": direct.diag_straight,
    "diag-white": direct.diag_white,
}
AT_POINT: dict[str, Callable[[Around], Iterable[Finding]]] = {
    **BY_RULES,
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


def findings_at(key: int) -> Iterator[tuple[str, Iterable[Finding]]]:
    """Each technique that suits the quad, easiest first, with all that it finds there."""
    around = unpack(key)
    if tag := key >> NUMBER_SHIFT:
        return ((name, find(tag - 1, around)) for name, find in AT_NUMBER.items())
    return ((name, find(around)) for name, find in AT_POINT.items())


def _easiest(key: int) -> News | None:
    around = unpack(key)
    for name, findings in findings_at(key):
        if news := tuple(found for found in findings if found.pruned & around[found.cell]):
            # A conflict is easier to see in a white cell than in a black one or the frame.
            in_white = tuple(found for found in news if around[found.cell] != BLACK)
            return News(name, in_white or news)
    return None


def _by_rules(rules: list[tuple[int, int]], key: int) -> tuple[Fact, ...]:
    if key >> NUMBER_SHIFT:
        return _AT_NUMBER[key]
    lost = 0
    for absent, pruned in rules:
        if not key & absent:
            lost |= pruned
    return _AS_FACTS[lost & key]


def _by_point_rule(key: int) -> tuple[Fact, ...]:
    """The point rule covers the techniques before it, and is quicker without its reasons."""
    return _AT_NUMBER[key] if key >> NUMBER_SHIFT else _AS_FACTS[misfits_at(key)]


def _at_number(key: int) -> tuple[Fact, ...]:
    lost = [0, 0, 0, 0]
    for _, findings in findings_at(key):
        for place, pruned, _ in findings:
            lost[place] |= pruned
    return _AS_FACTS[pack(lost) & key]


def _as_facts(lost: int) -> tuple[Fact, ...]:
    return tuple([(place, options) for place, options in enumerate(unpack(lost)) if options])


_AT_NUMBER = Memo(_at_number, limit=50_000)
_AS_FACTS = Memo(_as_facts, limit=50_000)
"""One tuple for all keys with the same prunings, of which there are far fewer than keys."""

_RULES_UP_TO = accumulate(technique.prunings for technique in BY_RULES.values())

EASIEST = Memo(_easiest, limit=50_000)
"""The first technique that has news for a quad, and its findings."""

UP_TO: dict[str, PruneTable] = {
    **{
        name: Memo(partial(_by_rules, rules), limit=150_000)
        for name, rules in zip(BY_RULES, _RULES_UP_TO, strict=True)
    },
    "corner-angle": Memo(_by_point_rule, limit=150_000),
}
"""What the techniques up to each one rule out. The short cuts add nothing to that."""

EASY = UP_TO["inner-corner"]
MEDIUM = UP_TO["corner-angle"]
