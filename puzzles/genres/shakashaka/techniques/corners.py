"""The white angles at a point must be those of rectangles."""

from collections.abc import Iterator

from puzzles.genres.shakashaka.options import SPLIT, UNDECIDED
from puzzles.genres.shakashaka.points import PLACES, WHITE_AT, misfits
from puzzles.genres.shakashaka.techniques.finding import Around, Fact, Finding, all_but, holds


def inner_corner(around: Around) -> Iterator[Finding]:
    """Exactly three white corners at a point would make an L."""
    white = [place for place in PLACES if not around[place] & all_but(WHITE_AT[place])]
    dark = [place for place in PLACES if not around[place] & WHITE_AT[place]]
    for place in PLACES:
        whites = tuple(holds(other, WHITE_AT[other]) for other in white if other != place)
        darks = tuple((other, WHITE_AT[other]) for other in dark if other != place)
        if len(whites) == 3:
            yield Finding(place, all_but(WHITE_AT[place]), whites)
        elif len(whites) == 2 and darks:
            yield Finding(place, WHITE_AT[place], whites + darks)


def corner_angle(around: Around) -> Iterator[Finding]:
    """An option is out when nothing that the other three cells allow makes the point legal."""
    for place, banned in enumerate(misfits(around)):
        if banned:
            yield Finding(place, banned, _needed_facts(around, place, banned))


def _needed_facts(around: Around, place: int, banned: int) -> tuple[Fact, ...]:
    """Forget all that can be forgotten about the other cells while the ban still follows."""
    known = list(around)
    others = [other for other in PLACES if other != place]
    for other in others:
        for option in SPLIT[UNDECIDED & ~known[other]]:
            known[other] ^= option
            if banned & ~misfits(known)[place]:
                known[other] ^= option
    return tuple(holds(other, known[other]) for other in others if UNDECIDED & ~known[other])
