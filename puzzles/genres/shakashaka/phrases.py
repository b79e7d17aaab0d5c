"""Marks and counts in the words that hints use."""

from collections.abc import Sequence

from puzzles.genres.shakashaka.options import CORNER_NAMES, TRIANGLE, WHITE

COUNTS = ("no", "one", "two", "three", "four")


def listed(items: Sequence[str], last: str) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} {last} {items[-1]}"


def corners(options: int) -> str:
    return listed([name for triangle, name in CORNER_NAMES.items() if triangle & options], "or")


def triangles(options: int) -> str:
    missing = TRIANGLE & ~options
    if not missing:
        return "any triangle"
    if missing in CORNER_NAMES:
        return f"any triangle but a {corners(missing)} one"
    return f"a {corners(options)} triangle"


def marks(options: int) -> str:
    """Options as the things that a player would put in the cell."""
    if options == WHITE:
        return "a dot"
    return f"a dot or {triangles(options)}" if options & WHITE else triangles(options)


def counted(count: int) -> str:
    return "triangle" if count == 1 else f"{COUNTS[count]} triangles"


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
