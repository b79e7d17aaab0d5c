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

FEW_CLUES_CHANCE = 0.12
FEW_NUMBERS_CHANCE = 0.08
FAMILY_CHANCE = 0.12


def draw_palette(rng: Random, area: int, most: int | None, several: float) -> list[str]:
    """The clues of one board, favourites first. `several` weighs those with several numbers."""
    clues = _by_popularity(rng, several)
    if most is not None:
        return _with_opener(clues, most)
    kind = rng.random()
    if (kind := kind - FEW_CLUES_CHANCE) < 0:
        return _with_opener(clues, rng.randint(2, FEW) + area // 200)
    if (kind := kind - FEW_NUMBERS_CHANCE) < 0:
        numbers = {rng.randint(1, 3), *rng.sample(range(1, 6), 1 + (area > 150))}
        return [clue for clue in clues if numbers.issuperset(_numbers(clue))]
    if kind < FAMILY_CHANCE:
        belongs = rng.choice(list(FAMILIES.values()))
        return [clue for clue in clues if belongs(_numbers(clue))]
    return clues[: rng.randint(10, len(clues))]


def _by_popularity(rng: Random, several: float) -> list[str]:
    weights = {clue: n * (several if "," in clue else 1) for clue, n in POPULARITY.items()}
    return sorted(weights, key=lambda clue: rng.expovariate(weights[clue]))


def _with_opener(clues: list[str], count: int) -> list[str]:
    opener = next(clue for clue in clues if clue in OPENERS)
    return [opener, *(clue for clue in clues if clue != opener)][:count]


def _numbers(clue: str) -> list[int]:
    return [int(part) for part in clue.split(",")]


def theme_name(clues: Iterable[str]) -> str:
    """The most striking thing that is true of all these clues, if there is one."""
    different = sorted(set(clues))
    match different, sorted({number for clue in different for number in _numbers(clue)}):
        case [clue], _numbers_used:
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
        name for name, belongs in FAMILIES.items() if all(map(belongs, map(_numbers, different)))
    )
    return next(shared, "")
