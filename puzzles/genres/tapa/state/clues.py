"""Clues, and the arrangements of shaded cells that each allows in its ring."""

import re
import reprlib
from functools import lru_cache

from puzzles.engine.errors import GridError
from puzzles.engine.messages import _
from puzzles.genres.tapa.state.lattice import bits

RING_LENGTH = 8
UNKNOWN = "?"


def read_clue(token: str) -> str:
    if not re.fullmatch(r"[0-8?](,[0-8?]){0,3}", token):
        raise GridError(
            _(
                "%(token)s is not a Tapa clue: write one to four numbers from 0 to 8, "
                "or ?, with commas between them, such as 1,3",
                token=reprlib.repr(token),
            )
        )
    parts = sorted(token.split(","))
    clue = ",".join(parts)
    if len(parts) > 1 and "0" in parts:
        raise GridError(
            _("the clue %(clue)s is impossible: 0 means no run, so it must stand alone", clue=clue)
        )
    if not _patterns(clue):
        raise GridError(
            _(
                "the clue %(clue)s is impossible: its runs do not fit a ring of eight cells",
                clue=clue,
            )
        )
    return clue


def _run_lengths(pattern: int) -> list[str]:
    """The clue's numbers for a ring whose shaded cells are the bits of `pattern`."""
    cells = f"{pattern:0{RING_LENGTH}b}"
    leading, gap, rest = cells.partition("0")
    return sorted(str(len(run)) for run in re.findall("1+", rest + leading + gap)) or ["0"]


_CLUES = [",".join(_run_lengths(pattern)) for pattern in range(1 << RING_LENGTH)]


def _fits(parts: list[str], lengths: list[str]) -> bool:
    if lengths == ["0"] or len(parts) != len(lengths):
        return parts == lengths
    return all(parts.count(part) <= lengths.count(part) for part in parts if part != UNKNOWN)


@lru_cache(maxsize=128)
def _patterns(clue: str) -> list[int]:
    parts = clue.split(",")
    fitting = {text for text in set(_CLUES) if _fits(parts, text.split(","))}
    return [pattern for pattern, text in enumerate(_CLUES) if text in fitting]


@lru_cache(maxsize=1 << 12)
def can_agree(one: str, other: str) -> bool:
    """Whether some ring meets both clues."""
    return not set(_patterns(one)).isdisjoint(_patterns(other))


@lru_cache(maxsize=64)
def _windows(stride: int) -> list[int]:
    """Each pattern as a bitboard of the 3×3 window whose top left cell is bit 0."""
    clockwise = (0, 1, 2, stride + 2, 2 * stride + 2, 2 * stride + 1, 2 * stride, stride)
    return [
        sum(1 << place for index, place in enumerate(clockwise) if pattern >> index & 1)
        for pattern in range(1 << RING_LENGTH)
    ]


@lru_cache(maxsize=64)
def clues_by_window(stride: int) -> dict[int, str]:
    """The clue that describes each way of shading a window's ring."""
    return dict(zip(_windows(stride), _CLUES, strict=True))


@lru_cache(maxsize=1 << 10)
def _all_arrangements(clue: str, stride: int) -> list[int]:
    windows = _windows(stride)
    return [windows[pattern] for pattern in _patterns(clue)]


@lru_cache(maxsize=1 << 15)
def arrangements(clue: str, stride: int, shaded: int, blank: int) -> tuple[int, ...]:
    """The ways to shade a window's ring that meet `clue` and keep the marks already there."""
    known = ~blank
    return tuple([way for way in _all_arrangements(clue, stride) if way & known == shaded])


@lru_cache(maxsize=1 << 10)
def _votes(clue: str, stride: int) -> list[tuple[int, int, int]]:
    """Each cell of the ring, the arrangements that shade it and those that do not, as bit sets."""
    ways = _all_arrangements(clue, stride)
    votes = []
    for cell in bits(_windows(stride)[-1]):
        shading = sum([1 << index for index, way in enumerate(ways) if way & cell])
        votes.append((cell, shading, shading ^ (1 << len(ways)) - 1))
    return votes


@lru_cache(maxsize=1 << 16)
def agreement(clue: str, stride: int, shaded: int, blank: int) -> tuple[int, int] | None:
    """The blanks that every arrangement shades and those that none does, if any is left."""
    votes, left = _votes(clue, stride), -1
    for cell, shading, sparing in votes:
        if not cell & blank:
            left &= shading if cell & shaded else sparing
    always = never = 0
    for cell, shading, sparing in votes:
        if not left & sparing:
            always |= cell
        elif not left & shading:
            never |= cell
    return (always & blank, never & blank) if left else None
