"""Set clues as a person does: near where the solve stalls, going back on those that do not help."""

from contextlib import suppress
from random import Random
from typing import NamedTuple

from puzzles.engine.board import Difficulty
from puzzles.genres.tapa.generator.ideas import Idea
from puzzles.genres.tapa.generator.sketch import Reasoner, Sketch
from puzzles.genres.tapa.state.clues import arrangements
from puzzles.genres.tapa.state.lattice import bits
from puzzles.genres.tapa.state.position import Clue
from puzzles.genres.tapa.techniques.direct import ConflictError

# Prices are in cells left undecided, as are those of an idea.
UNWRITTEN_PRICE = 4
EXTRA_CLUE_PRICE = 3
THIN_WALL_PRICE = 2
VOID_PRICE = 4
"""For a cell over two steps from the wall, which no finished board may have."""
LONG_OPENING_PRICE = 1.2
TEMPERATURE = 1.5
WARMING = 2
"""How much the temperature has risen when patience runs out."""

LEAST_WALL = 0.4
THIN_WALL = 0.43
"""Shares of the board. The wall must cover the first, and pays for covering under the second."""
LONGEST_OPENING = 0.46
"""The share of a hard board that may fall before it needs hard reasoning."""
CLUES_TRIED = 7
PLACES_TRIED = 3
PATIENCE = 150
"""How many changes may go by without a new best, besides one for each cell."""


class Edit(NamedTuple):
    """How many clues a change rubs out, and whether it drops a group and adds one."""

    rubs: int
    drops: bool = False
    adds: bool = False


EDITS = {
    Edit(0): 10,
    Edit(1): 20,
    Edit(2): 20,
    Edit(3): 10,
    Edit(0, drops=True, adds=True): 16,
    Edit(1, drops=True, adds=True): 9,
    Edit(0, adds=True): 7,
    Edit(1, adds=True): 4,
    Edit(0, drops=True): 4,
}
"""Each kind of change, with its weight."""


class Trial(NamedTuple):
    groups: tuple[int, ...]
    sketch: Sketch
    cost: float


class Annealer:
    """Lowers a cost that counts the undecided cells, and all that goes against the idea."""

    def __init__(self, idea: Idea, reasoner: Reasoner, rng: Random) -> None:
        self.idea, self.reasoner, self.rng = idea, reasoner, rng
        self.lattice, self.budget = idea.lattice, reasoner.budget
        self.budget.spend(2 * self.lattice.size.area)
        self.place_prices = {
            group: idea.place_price(group) / group.bit_count() for group in idea.groups()
        }
        self.is_hard = reasoner.grade == Difficulty.HARD
        self.temperature = TEMPERATURE

    def run(self) -> Trial | None:
        """A board that the grade's reasoning finishes, unless the search stops gaining."""
        groups = self._scatter()
        sketch = self.reasoner.solve(self.idea.plan.shape + sum(groups), {})
        trial = Trial(groups, sketch, self._cost(sketch))
        best, idle, patience = trial.cost, 0, PATIENCE + self.lattice.size.area
        while trouble := self._trouble(trial.sketch):
            if (idle := idle + 1) > patience:
                return None
            self.temperature = TEMPERATURE + WARMING * idle / patience
            with suppress(ConflictError):
                changed = self._change(trial, self._any(trouble))
                if changed.cost <= trial.cost + self._slack():
                    trial = changed
            if trial.cost < best:
                best, idle = trial.cost, 0
        return trial

    def _scatter(self) -> tuple[int, ...]:
        """A first layout: of a few random groups, always the one with most room round it."""
        idea, lattice = self.idea, self.lattice
        groups, cells = [], idea.plan.shape

        def crowding(group: int) -> float:
            return (lattice.around(group) & lattice.around(cells)).bit_count() / group.bit_count()

        while cells.bit_count() < idea.clue_count - 1 and (free := self._free_groups(cells)):
            groups.append(min(self._some(free, PLACES_TRIED), key=crowding))
            cells |= groups[-1]
        return tuple(groups)

    def _free_groups(self, cells: int, shaded: int = 0, near: int = -1) -> list[int]:
        self.budget.spend(1 + len(self.place_prices) // 100)
        taken = self.idea.plan.spacing.claimed(self.lattice, cells) | shaded
        return [group for group in self.place_prices if group & near and not group & taken]

    def _some(self, groups: list[int], count: int) -> list[int]:
        """Draw groups at random, and mostly well placed ones."""
        self.budget.spend(1 + len(groups) // 40)
        weights = [1 / (1 + self.place_prices[group] ** 2) for group in groups]
        return self.rng.choices(groups, weights, k=count)

    def _trouble(self, sketch: Sketch) -> int:
        """The cells near which the board still needs work."""
        lattice, wall = self.lattice, sketch.end.shaded
        if unfinished := sketch.end.blank | sketch.unwritten:
            return unfinished
        if wall.bit_count() < LEAST_WALL * lattice.size.area:
            return lattice.everything ^ wall
        open_cells = lattice.everything ^ sketch.cells
        if self.is_hard and sketch.opened > LONGEST_OPENING * open_cells.bit_count():
            return open_cells ^ sketch.opening.blank
        return lattice.everything ^ lattice.around(lattice.around(wall))

    def _change(self, trial: Trial, focus: int) -> Trial:
        """Rub out some clues near a cell, perhaps move a group there, and write clues afresh."""
        rng, around, old = self.rng, self.lattice.around, trial.sketch
        near = around(around(focus))
        [edit] = rng.choices(list(EDITS), list(EDITS.values()))
        nearby = [group for group in trial.groups if group & near]
        dropped = rng.choice(nearby) if edit.drops and nearby else 0
        groups = [group for group in trial.groups if group != dropped]
        rubbed, sketch = 0, old
        for _ in range(edit.rubs):
            rubbed |= self._any(old.end.clue_cells & (around(near) if rubbed else near))
        if gone := dropped | rubbed:
            clues = {cell: clue for cell, clue in old.clues.items() if not cell & gone}
            sketch = self.reasoner.solve(old.cells ^ dropped, clues, old.what_ifs)
        if edit.adds:
            within = rng.choice((near, around(focus)))
            if free := self._free_groups(sketch.cells, sketch.end.shaded, within):
                groups += self._some(free, 1)
                sketch = self.reasoner.write(sketch, groups[-1])
        waiting = list(bits(sketch.unwritten & (near | ~old.unwritten)))
        for cell in rng.sample(waiting, len(waiting)):
            sketch = self._write_best(sketch, cell, old)
        if self.is_hard:
            news = old.end.blank & ~sketch.end.blank | sum(waiting)
            sketch = self.reasoner.explore(sketch, around(news | focus))
        return Trial(tuple(groups), sketch, self._cost(sketch))

    def _write_best(self, sketch: Sketch, cell: int, old: Sketch) -> Sketch:
        """Try some of the clues that fit a cell, and keep about the best, or none."""
        _, corner, ring = Clue.at(self.lattice, cell, "")
        shaded, blank = (sketch.end.shaded & ring) >> corner, (sketch.end.blank & ring) >> corner
        self.budget.spend(3)
        fitting = [
            t for t in self.idea.prices if arrangements(t, self.lattice.stride, shaded, blank)
        ]
        choices = [sketch]
        for text in self.rng.sample(fitting, min(len(fitting), CLUES_TRIED)):
            with suppress(ConflictError):
                written = self.reasoner.write(sketch, cell, Clue(text, corner, ring))
                choices.append(self.reasoner.retrace(written, old.what_ifs))
        return min(choices, key=lambda choice: self._cost(choice) - self._slack())

    def _cost(self, sketch: Sketch) -> float:
        idea, lattice, end = self.idea, self.lattice, sketch.end
        self.budget.spend(1 + len(end.clues) // 20)
        passable = end.shaded | end.blank
        room = passable.bit_count()
        touched = lattice.around(passable)
        barren, void = lattice.everything ^ touched, lattice.everything ^ lattice.around(touched)
        cost = (
            end.blank.bit_count()
            + UNWRITTEN_PRICE * sketch.unwritten.bit_count()
            + EXTRA_CLUE_PRICE * max(sketch.cells.bit_count() - idea.clue_count, 0)
            + THIN_WALL_PRICE * max(THIN_WALL * lattice.size.area - room, 0)
            + LONG_OPENING_PRICE * self.is_hard * max(sketch.opened - idea.opening, 0)
            + idea.barren_price * barren.bit_count()
            + VOID_PRICE * void.bit_count()
            + idea.place_price(sketch.cells)
            - idea.wall_reward * room
        )
        for text, cells in sketch.cells_by_clue().items():
            cost += idea.prices[text] * cells.bit_count()
            if idea.echo_reward:
                cost -= idea.echo_reward * self._echoes(cells)
        return cost

    def _echoes(self, cells: int) -> int:
        """How many of the cells lie one or two steps to the right of another, or below one."""
        stride, everything = self.lattice.stride, self.lattice.everything
        right, below = cells << 1 & everything, cells << stride
        return (cells & (right | right << 1 | below | below << stride)).bit_count()

    def _slack(self) -> float:
        """How much worse a change may be, this once."""
        return self.rng.expovariate(1 / self.temperature)

    def _any(self, cells: int) -> int:
        self.budget.spend(1 + cells.bit_count() // 50)
        return self.rng.choice(list(bits(cells))) if cells else 0
