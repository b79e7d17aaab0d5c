"""Anneal a picture and its numbers towards an idea."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random

from puzzles.engine.board import Difficulty, Size
from puzzles.engine.budget import Budget
from puzzles.genres.shakashaka.generator.ideas import EASY_SIDES, Idea
from puzzles.genres.shakashaka.generator.layout import LARGE_SIDES, Picture
from puzzles.genres.shakashaka.generator.route import Route, route_of
from puzzles.genres.shakashaka.generator.showpieces import ShowpiecePainter
from puzzles.genres.shakashaka.generator.symmetries import images
from puzzles.genres.shakashaka.state.lattice import lattice_of

# Rough moves repaint a board that shows every number. Fine ones also hide and show numbers.
ROUGH_MOVES_PER_CELL = 4
FINE_MOVES_PER_CELL = 11
STRICT_PATIENCE = 2
FEWEST_CELLS = 80
"""A smaller board gets as many moves as one of this area."""

CELLS_PER_TOLERATED_FLAW = 40
MOVES_PER_TOLERATED_FLAW = 60
HEAT = 4
TOGGLE_CHANCE = 0.3
MENDING_TRIES = 100
MENDING_ALLOWANCE = 8
CELLS_PER_UNIT = 40


@dataclass(frozen=True, slots=True)
class Sketch:
    """A picture, the numbers that it shows, and how it fares."""

    picture: Picture
    numbers: dict[int, int]
    flaws: int
    route: Route

    @property
    def cost(self) -> int:
        return self.flaws + self.route.cost


class Annealer:
    """The search for one idea's board. `sketch` is where it has got to."""

    def __init__(
        self, idea: Idea, size: Size, grade: Difficulty, rng: Random, budget: Budget
    ) -> None:
        self.idea, self.grade, self.rng, self.budget = idea, grade, rng, budget
        self.lattice = lattice = lattice_of(size)
        twins = images(idea.symmetry, lattice) if idea.symmetry else {}
        sides = EASY_SIDES if grade is Difficulty.EASY else LARGE_SIDES
        painter = ShowpiecePainter(lattice, rng, budget, large_sides=sides, images=twins)
        self.painter, picture = painter.begin(idea.showpieces)
        self.sketch = self._judged(picture, self._shown(picture, ()))

    def sketches(self) -> Iterator[Sketch]:
        """Yield thinned sketches that seem to flow, with more flaws allowed as time goes on."""
        area = max(self.lattice.size.area, FEWEST_CELLS)
        tolerated = area // CELLS_PER_TOLERATED_FLAW
        patience = area * (STRICT_PATIENCE if self.idea.is_strict else 1)
        for _ in range(ROUGH_MOVES_PER_CELL * patience):
            if self.sketch.cost <= tolerated:
                break
            self._repaint(self._trouble(), self._heated())
        self._thin()
        offered = None
        for move in range(FINE_MOVES_PER_CELL * patience):
            sketch = self.sketch
            good = sketch.flaws <= tolerated + move // MOVES_PER_TOLERATED_FLAW
            if good and not sketch.route.cost and sketch is not offered:
                self._thin()
                yield (offered := self.sketch)
            elif self.rng.random() < TOGGLE_CHANCE:
                self._toggle()
            else:
                self._repaint(self._trouble(), self._heated())

    def mend(self, snag: int) -> bool:
        """Change the picture at a cell, even for one that looks a little worse, if that can be."""
        before = self.sketch
        for attempt in range(MENDING_TRIES):
            self._repaint(self.lattice.window(snag, 2), before.cost + MENDING_ALLOWANCE)
            near = self.lattice.window(snag, 1 if attempt < MENDING_TRIES // 2 else 2)
            old, new = before.picture.options, self.sketch.picture.options
            if not self.sketch.route.cost and any(old[cell] != new[cell] for cell in near):
                return True
            self.sketch = before
        return False

    def _trouble(self) -> list[int]:
        """Cells at which a repaint is likely to help."""
        picture, chance = self.sketch.picture, self.rng.random
        if self.sketch.route.stalled and chance() < 0.7:
            return self.sketch.route.stalled
        if (flawed := self.idea.flawed_cells(picture)) and chance() < 0.6:
            return flawed
        return self.lattice.cells

    def _heated(self) -> int:
        """The most that the next sketch may cost, which is at times more than this one does."""
        return self.sketch.cost + int(HEAT * self.rng.random() * self.rng.random())

    def _repaint(self, centres: list[int], limit: int) -> None:
        picture = self.painter.repaint(self.sketch.picture, self.rng.choice(centres))
        if picture and picture != self.sketch.picture:
            self._try(picture, self._shown(picture, self._hidden()), limit)

    def _toggle(self) -> None:
        picture = self.sketch.picture
        if cells := list(self._shown(picture, ())):
            hidden = self._hidden() ^ {self.rng.choice(cells)}
            self._try(picture, self._shown(picture, hidden), self._heated())

    def _thin(self) -> None:
        """Drop numbers, zeros first, until the solve or the idea's mix needs each one left."""
        before = None
        while before is not self.sketch:
            before, numbers = self.sketch, self.sketch.numbers
            shuffled = self.rng.sample(list(numbers), len(numbers))
            for cell in sorted(shuffled, key=lambda cell: numbers[cell] > 0):
                sketch = self.sketch
                rest = {other: n for other, n in sketch.numbers.items() if other != cell}
                self._try(sketch.picture, rest, sketch.cost)
                if self.sketch.route.cost > sketch.route.cost:
                    self.sketch = sketch

    def _try(self, picture: Picture, numbers: dict[int, int], limit: int) -> None:
        """Move to another sketch, unless it costs above `limit`."""
        self.budget.spend(1 + self.lattice.length // CELLS_PER_UNIT)
        if self.idea.flaws(picture, numbers) <= limit:
            sketch = self._judged(picture, numbers)
            if sketch.cost <= limit:
                self.sketch = sketch

    def _judged(self, picture: Picture, numbers: dict[int, int]) -> Sketch:
        route = route_of(picture, numbers, self.grade, self.budget)
        return Sketch(picture, numbers, self.idea.flaws(picture, numbers), route)

    def _shown(self, picture: Picture, hidden: Collection[int]) -> dict[int, int]:
        palette = self.idea.palette
        return {c: n for c, n in picture.numbers.items() if n in palette and c not in hidden}

    def _hidden(self) -> set[int]:
        return self._shown(self.sketch.picture, ()).keys() - self.sketch.numbers.keys()
