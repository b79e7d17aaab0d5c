"""Reasons as a person has them, and what each costs to follow."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from enum import IntEnum, auto
from functools import cache, lru_cache
from itertools import product

from puzzles.engine.board import Difficulty
from puzzles.genres.shakashaka.hints.rectangles import Growth
from puzzles.genres.shakashaka.hints.trail import Deduction
from puzzles.genres.shakashaka.state.lattice import Quad, unpack
from puzzles.genres.shakashaka.state.options import (
    BLACK,
    IS_OPEN,
    SPLIT,
    TURNS,
    UNDECIDED,
    WHITE,
    Fact,
    all_but,
    holds,
)
from puzzles.genres.shakashaka.state.position import NUMBER_SHIFT
from puzzles.genres.shakashaka.techniques import direct
from puzzles.genres.shakashaka.techniques.direct import Around
from puzzles.genres.shakashaka.techniques.lookahead import Case
from puzzles.genres.shakashaka.techniques.points import ENDS, PLACES, WHITE_AT, edges_go_on, misfits
from puzzles.genres.shakashaka.techniques.tables import MEDIUM, Memo, findings_at


class Idea(IntEnum):
    WALL = auto()
    """A triangle would open straight onto black or the frame."""
    COVERED = auto()
    """A triangle's diamond covers the cell, which closes the diamond or stays white."""
    NO_ROOM = auto()
    """Something is in the way of a triangle's diamond, or of the next one past a dot."""
    ZERO = auto()
    FULL = auto()
    NEEDED = auto()
    TURN = auto()
    STRAIGHT = auto()
    INSIDE = auto()
    OPPOSITE = auto()
    DEAD_END = auto()
    """A triangle's edge could neither turn nor run on."""
    BEND = auto()
    """A mark would leave an L of white."""
    CORNER = auto()
    """Only the triangle with its back to a point stops the white from bending round it."""
    STRANDED = auto()
    """A mark would leave no way on for the edge of any triangle that a neighbour can hold."""
    OVERGROWN = auto()
    """Dots would stretch a triangle's rectangle until something is in its way."""
    WIDTH = auto()
    ONE_OF_TWO = auto()
    PASSING = auto()
    """A triangle's edge could not turn, and running on would give a number too many."""
    LEFT = auto()
    """One mark is left for the cell."""
    SUPPOSED = auto()
    GIVEN = auto()
    """What a supposition says of one cell."""
    CLASH = auto()
    REACHED = auto()
    """A case has ruled out what the others do."""
    REFUTED = auto()
    AGREED = auto()


SLIDE = 10
"""The cost of one plain step."""

WEIGHTS = {
    Idea.WALL: 0,
    Idea.COVERED: 3,
    Idea.NO_ROOM: 6,
    Idea.ZERO: 8,
    Idea.FULL: 9,
    Idea.NEEDED: SLIDE,
    Idea.TURN: SLIDE,
    Idea.STRAIGHT: 11,
    Idea.INSIDE: SLIDE,
    Idea.OPPOSITE: 11,
    Idea.DEAD_END: 13,
    Idea.BEND: 12,
    Idea.CORNER: 12,
    Idea.STRANDED: 22,
    Idea.OVERGROWN: 14,
    Idea.WIDTH: 18,
    Idea.ONE_OF_TWO: 22,
    Idea.PASSING: 16,
    Idea.LEFT: 5,
    Idea.SUPPOSED: 14,
    Idea.GIVEN: 0,
    Idea.CLASH: 0,
    Idea.REACHED: 5,
    Idea.REFUTED: 0,
    Idea.AGREED: SLIDE,
}

AT_A_GLANCE = frozenset({Idea.WALL, Idea.COVERED, Idea.NO_ROOM})
"""What a drawing can show within another step."""


@dataclass(eq=False, slots=True)
class Reason:
    """`cell` holds none of the `pruned` options, for one who has followed `needs`.

    `finding` is the technique's deduction that says the same, and `basis` is what that rests on
    where it differs from `needs`. A reason without one is proved within the cells of `source`.
    """

    idea: Idea
    cell: int
    pruned: int
    needs: tuple["Reason", ...] = ()
    source: tuple[int, ...] = ()
    finding: Deduction | None = None
    basis: tuple["Reason", ...] = ()
    growth: Growth | None = None
    case: Case = ()
    extra: int = 0
    """What this use costs above its idea's weight."""

    weight: int = field(init=False)
    earlier: frozenset["Reason"] = field(init=False)
    cost: int = field(init=False)

    def __post_init__(self) -> None:
        self.weight = WEIGHTS[self.idea] + self.extra
        self.earlier, self.cost = frozenset(), self.weight
        if len(self.needs) == 1:
            [need] = self.needs
            self.earlier = need.earlier | {need}
            self.cost += need.cost
        elif self.needs:
            self.earlier = closure(self.needs)
            self.cost += sum([reason.weight for reason in self.earlier])

    @property
    def claim(self) -> tuple[Idea, int, int]:
        return self.idea, self.cell, self.pruned


def closure(reasons: Iterable[Reason]) -> frozenset[Reason]:
    """Some reasons, and all that they need."""
    return frozenset(reasons).union(*[reason.earlier for reason in reasons])


@dataclass(eq=False, frozen=True, slots=True)
class Sight:
    """A finding among four cells, which are called 0 to 3."""

    idea: Idea
    technique: str
    place: int
    pruned: int
    facts: tuple[Fact, ...]


_sight = cache(Sight)
"""There are a few thousand sights, and each is made once, so that they compare by identity."""


@lru_cache(maxsize=8192)
def finding_at(sight: Sight, quad: Quad) -> Deduction:
    facts = tuple([(quad[place], options) for place, options in sight.facts])
    return Deduction(sight.technique, quad[sight.place], sight.pruned, facts, quad)


def sighted(sight: Sight, quad: Quad, needs: tuple[Reason, ...]) -> Reason:
    return Reason(sight.idea, quad[sight.place], sight.pruned, needs, quad, finding_at(sight, quad))


def cramped(
    sight: Sight, quad: Quad, basis: tuple[Reason, ...], seen: tuple[Reason, ...], growth: Growth
) -> Reason:
    """A sight, told as a lack of room."""
    finding = finding_at(sight, quad)
    return Reason(Idea.NO_ROOM, finding.cell, sight.pruned, seen, quad, finding, basis, growth)


@lru_cache(maxsize=8192)
def shared_reason(build: Callable[..., Reason], *parts: Hashable) -> Reason:
    """A reason that an earlier hint may have built.

    Reasons are told apart by identity, so one search must not ask for the same one twice.
    """
    return build(*parts)


_IDEAS = {
    "clue-zero": Idea.ZERO,
    "clue-sat": Idea.NEEDED,
    "clue-full": Idea.FULL,
    "blocked-side": Idea.DEAD_END,
    "pair-close": Idea.TURN,
    "diag-straight": Idea.STRAIGHT,
    "diag-white": Idea.INSIDE,
}
_MEDIUM_ONLY = ("diag-straight", "diag-white", "corner-angle")


def bends(around: Around, place: int, option: int) -> list[tuple[int, ...]]:
    """The ways to fill a point, with a misfit option at one place, that fail only by an L."""
    choices = [(option,) if other == place else SPLIT[around[other]][::-1] for other in PLACES]
    return [filled for filled in product(*choices) if edges_go_on(filled)]


def _sights(key: int) -> tuple[Sight, ...]:
    """All that the easy and medium techniques find at a quad, each in its plainest form."""
    if not MEDIUM[key]:
        return ()
    around, at_number = unpack(key), key >> NUMBER_SHIFT
    sights = [
        sight
        for sight in _named_sights(key, around)
        if sight.pruned & around[sight.place] and (at_number or around[sight.place] != BLACK)
    ]
    for place, pruned in () if at_number else MEDIUM[key]:
        for sight in sights:
            pruned &= ~sight.pruned if sight.place == place else pruned
        for option in SPLIT[pruned & ~BLACK]:
            idea = Idea.BEND if bends(around, place, option) else Idea.STRANDED
            facts = direct.needed_facts(around, place, option)
            sights.append(_sight(idea, "corner-angle", place, option, facts))
    corners = [_corner(around, s) for s in sights if (s.idea, s.pruned) == (Idea.BEND, WHITE)]
    return (*sights, *filter(None, corners))


def _corner(around: Around, bend: Sight) -> Sight | None:
    """What a point says of a whole cell, if it rules out the edges there as well as the dot."""
    place, pruned = bend.place, UNDECIDED & ~TURNS[bend.place - 2]
    if bend.technique == "inner-corner":
        edges = [found for found in direct.blocked_side(around) if found.cell == place]
        facts = (*bend.facts, *(fact for found in edges for fact in found.facts))
        is_whole = len(edges) == 2
    else:
        blank = [UNDECIDED if other == place else around[other] for other in PLACES]
        is_whole = misfits(blank)[place] == pruned
        facts = direct.needed_facts(blank, place, pruned) if is_whole else ()
    return _sight(Idea.CORNER, bend.technique, place, pruned, facts) if is_whole else None


def _named_sights(key: int, around: Around) -> Iterator[Sight]:
    for technique, findings in findings_at(key):
        if technique == "inner-corner":
            for place, pruned, facts in findings:
                # A triangle whose edge ends at the point has a blocked side as well.
                for option in SPLIT[pruned & (WHITE_AT[place] | TURNS[place - 2])]:
                    yield _sight(Idea.BEND, technique, place, option, facts)
        elif technique == "corner-angle":
            for end in ENDS:
                if around[end.place] == end.triangle and IS_OPEN[around[end.beside]]:
                    pruned, facts = all_but(end.turn | WHITE), (holds(end.place, end.triangle),)
                    yield _sight(Idea.COVERED, technique, end.beside, pruned, facts)
        else:
            for place, pruned, facts in findings:
                idea = _IDEAS[technique]
                if idea is Idea.DEAD_END and _is_wall(around[facts[0][0]]):
                    idea = Idea.WALL
                yield _sight(idea, technique, place, pruned, facts)


def _is_wall(options: int) -> bool:
    return options != WHITE and not IS_OPEN[options]


_ALL_SIGHTS = Memo(_sights, limit=50_000)
_EASY_SIGHTS = Memo(
    lambda key: tuple(s for s in _ALL_SIGHTS[key] if s.technique not in _MEDIUM_ONLY), limit=50_000
)


def sights_within(grade: Difficulty) -> Memo[tuple[Sight, ...]]:
    return _EASY_SIGHTS if grade is Difficulty.EASY else _ALL_SIGHTS
