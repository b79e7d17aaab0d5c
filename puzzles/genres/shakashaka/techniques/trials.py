"""The hard techniques, which try marks out and follow the lower ones from there."""

from collections.abc import Iterator
from itertools import combinations

from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.options import IS_OPEN, SPLIT, TRIANGLE, WHITE
from puzzles.genres.shakashaka.position import Position
from puzzles.genres.shakashaka.tables import MEDIUM
from puzzles.genres.shakashaka.techniques.finding import Fact, holds

Case = tuple[Fact, ...]


def follow(position: Position, case: Case, budget: Budget) -> Position | None:
    trial = position.copy()
    return trial if trial.ban(list(case), MEDIUM, budget) else None


def splits(position: Position) -> Iterator[list[Case]]:
    options = position.options
    for cell in position.open_cells():
        yield [(holds(cell, option),) for option in SPLIT[options[cell]]]
    for cell, number in position.clues.numbers.items():
        beside = position.clues.lattice.beside(cell)
        unsure = [c for c in beside if options[c] & WHITE and IS_OPEN[options[c]]]
        missing = number - sum(not options[c] & ~TRIANGLE for c in beside)
        if unsure:
            yield [
                tuple(holds(c, TRIANGLE if c in chosen else WHITE) for c in unsure)
                for chosen in combinations(unsure, missing)
            ]


def run_trials(position: Position, budget: Budget) -> bool:
    while True:
        for cases in splits(position):
            alive = [0] * len(position.options)
            for case in cases:
                if trial := follow(position, case, budget):
                    alive = [a | b for a, b in zip(alive, trial.options, strict=True)]
            bans = [(c, o & ~alive[c]) for c, o in enumerate(position.options) if o != alive[c]]
            if bans:
                if not position.ban(bans, MEDIUM, budget):
                    return False
                break
        else:
            return True
