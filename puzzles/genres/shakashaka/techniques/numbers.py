"""What a number says about its four neighbours."""

from collections.abc import Iterator

from puzzles.genres.shakashaka.options import TRIANGLE
from puzzles.genres.shakashaka.points import PLACES
from puzzles.genres.shakashaka.techniques.finding import Around, Finding, all_but, holds


def clue_zero(number: int, beside: Around) -> Iterator[Finding]:
    """Cells beside a 0 are white."""
    if number == 0:
        yield from (Finding(place, TRIANGLE) for place in PLACES)


def clue_sat(number: int, beside: Around) -> Iterator[Finding]:
    """A number with no cell to spare has a triangle in each one that is left."""
    lost = [place for place in PLACES if not beside[place] & TRIANGLE][: 4 - number]
    if len(lost) == 4 - number:
        facts = tuple((place, TRIANGLE) for place in lost)
        yield from (Finding(p, all_but(TRIANGLE), facts) for p in PLACES if p not in lost)


def clue_full(number: int, beside: Around) -> Iterator[Finding]:
    """A number that has its triangles leaves its other cells white."""
    taken = [place for place in PLACES if not beside[place] & all_but(TRIANGLE)][:number]
    if 0 < number == len(taken):
        facts = tuple(holds(place, TRIANGLE) for place in taken)
        yield from (Finding(place, TRIANGLE, facts) for place in PLACES if place not in taken)
