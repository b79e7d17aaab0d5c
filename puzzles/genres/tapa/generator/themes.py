"""Draw the clues that a board may use, and name what the finished board's clues have in common."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from puzzles.engine.messages import _, ngettext

POPULARITY = {
    "0": 2, "1": 10, "2": 13, "3": 14, "4": 10, "5": 5, "6": 4, "7": 4, "8": 1,
    "1,1": 6, "1,2": 7, "1,3": 8, "1,4": 4, "1,5": 2, "2,2": 6, "2,3": 5, "2,4": 4, "3,3": 5,
    "1,1,1": 2, "1,1,2": 2, "1,1,3": 2, "1,2,2": 2, "1,1,1,1": 2,
}  # fmt: skip
"""About how often each clue turns up in published puzzles."""

OPENERS = ("2", "3", "4", "5", "1,1", "1,3", "2,2", "1,1,1")
"""Clues that give a first mark by themselves, on an edge or in a corner."""

FAMILIES: Mapping[str, Callable[[list[int]], bool]] = {
    _("Only odd numbers"): lambda numbers: all(number % 2 for number in numbers),
    _("Only even numbers"): lambda numbers: not any(number % 2 for number in numbers),
    _("A 1 in every clue"): lambda numbers: 1 in numbers,
    _("A 2 in every clue"): lambda numbers: 2 in numbers,
    _("A 3 in every clue"): lambda numbers: 3 in numbers,
    _("Two numbers in every clue"): lambda numbers: len(numbers) == 2,
    _("One number in every clue"): lambda numbers: len(numbers) == 1,
}

FEW = 4
"""The most different clues that still make a theme."""


def by_popularity(rng: Random, several: float) -> list[str]:
    """Every clue, with one board's favourites first. `several` weighs those of several numbers."""
    weights = {clue: n * (several if "," in clue else 1) for clue, n in POPULARITY.items()}
    return sorted(weights, key=lambda clue: rng.expovariate(weights[clue]))


def few_clues(clues: list[str], count: int) -> list[str]:
    opener = next(clue for clue in clues if clue in OPENERS)
    return [opener, *(clue for clue in clues if clue != opener)][:count]


def draw_theme(clues: list[str], is_large: bool, rng: Random) -> list[str]:
    """A few clues, the clues made of a few numbers, or a family. A large board needs more."""
    count = rng.randint(2 + is_large, FEW)
    numbers = {rng.randint(1, 3), *rng.sample(range(1, 7), 1 + is_large)}
    belongs = rng.choice(list(FAMILIES.values()))
    themes = (
        few_clues(clues, count),
        [clue for clue in clues if numbers.issuperset(numbers_of(clue))],
        [clue for clue in clues if belongs(numbers_of(clue))],
    )
    return rng.choice(themes)


def numbers_of(clue: str) -> list[int]:
    return [int(part) for part in clue.split(",")]


def theme_name(clues: Iterable[str]) -> str:
    """The most striking thing that is true of all these clues, if there is one."""
    different = sorted(set(clues))
    match different, sorted({number for clue in different for number in numbers_of(clue)}):
        case [clue], [*_]:
            return _("Every clue is %(clue)s", clue=clue)
        case _, [number]:
            return _("Only %(number)ss", number=number)
        case _, [first, second]:
            return _("Only %(first)ss and %(second)ss", first=first, second=second)
        case _, [first, second, third]:
            return _(
                "Only %(first)ss, %(second)ss and %(third)ss",
                first=first,
                second=second,
                third=third,
            )
    if len(different) <= FEW:
        return ngettext("Only %(count)s clue", "Only %(count)s different clues", len(different))
    shared = (
        name for name, belongs in FAMILIES.items() if all(map(belongs, map(numbers_of, different)))
    )
    return next(shared, "")
