"""A slanted edge must turn or run on at each of its ends."""

from collections.abc import Iterator

from puzzles.genres.shakashaka.options import WHITE
from puzzles.genres.shakashaka.points import ENDS, End
from puzzles.genres.shakashaka.techniques.finding import Around, Fact, Finding, all_but, holds


def blocked_side(around: Around) -> Iterator[Finding]:
    """No triangle fits where its edge could neither turn nor run on, as when it faces black."""
    for end in ENDS:
        if not end.can_turn(around) and not end.can_run_on(around):
            yield Finding(end.place, end.triangle, (_no_turn(end), _no_run(end, around)))


def pair_close(around: Around) -> Iterator[Finding]:
    """An edge that cannot run on turns."""
    for end in _drawn_ends(around):
        if not end.can_run_on(around):
            yield Finding(end.beside, all_but(end.turn), (_drawn(end), _no_run(end, around)))


def diag_straight(around: Around) -> Iterator[Finding]:
    """An edge that cannot turn runs on."""
    for end in _drawn_ends(around):
        if not end.can_turn(around):
            yield Finding(end.beyond, all_but(end.triangle), (_drawn(end), _no_turn(end)))


def diag_white(around: Around) -> Iterator[Finding]:
    """Where an edge runs on, the cell between its two triangles is white."""
    for end in _drawn_ends(around):
        if around[end.beyond] == end.triangle:
            facts = (_drawn(end), holds(end.beyond, end.triangle))
            yield Finding(end.beside, all_but(WHITE), facts)


def _drawn_ends(around: Around) -> list[End]:
    return [end for end in ENDS if around[end.place] == end.triangle]


def _drawn(end: End) -> Fact:
    return holds(end.place, end.triangle)


def _no_turn(end: End) -> Fact:
    return end.beside, end.turn


def _no_run(end: End, around: Around) -> Fact:
    return (end.beyond, end.triangle) if around[end.beside] & WHITE else (end.beside, WHITE)
