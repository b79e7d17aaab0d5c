"""Trim a what-if to a chain with no step that its conflict can do without."""

from contextlib import suppress

from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Step
from puzzles.genres.tapa.hints.sentences import (
    Reason,
    clue_name,
    cut_off_region,
    explain,
    part_name,
    place,
    pool_at,
    runs,
)
from puzzles.genres.tapa.state.lattice import bits, first
from puzzles.genres.tapa.state.position import Position
from puzzles.genres.tapa.techniques.direct import ConflictError, rounds

Mark = tuple[int, bool]
"""A cell, and whether it is shaded."""


def refute(position: Position, wrong: Mark, budget: Budget) -> tuple[tuple[Step, ...], Reason]:
    """The steps that are needed from a wrong mark to a broken rule, and that rule."""
    start = _after(position, [wrong])
    marks = _trimmed(start, _consequences(start, budget), budget)
    steps = _retell(start, marks, budget)
    broken = _broken_rule(_after(start, marks), wrong[0], budget)
    assert steps is not None
    assert broken is not None
    return steps, broken


def _after(position: Position, marks: list[Mark]) -> Position:
    shaded = sum(bit for bit, shade in marks if shade)
    return position.assuming(shaded, sum(bit for bit, shade in marks if not shade))


def _consequences(start: Position, budget: Budget) -> list[Mark]:
    """Every mark that follows, up to the round in which a rule breaks."""
    marks: list[Mark] = []
    with suppress(ConflictError):
        for shade, dot in rounds(_after(start, []), budget):
            marks += [(bit, bool(bit & shade)) for bit in bits(shade | dot)]
    return marks


def _trimmed(start: Position, marks: list[Mark], budget: Budget) -> list[Mark]:
    """Going backwards, keep a mark only if the rest of the chain fails without it."""
    kept: list[Mark] = []
    for index, mark in reversed(list(enumerate(marks))):
        without = _after(start, marks[:index])
        end = _after(without, kept)
        if not _broken_rule(end, mark[0], budget) or _retell(without, kept, budget) is None:
            kept.insert(0, mark)
    return kept


def _retell(position: Position, marks: list[Mark], budget: Budget) -> tuple[Step, ...] | None:
    """Explain each mark from those before it, if every one follows."""
    steps = []
    for mark in marks:
        if (step := explain(position, *mark, budget, pairs=False)) is None:
            return None
        steps.append(step)
        position = _after(position, [mark])
    return tuple(steps)


def _broken_rule(position: Position, near: int, budget: Budget) -> Reason | None:
    """A rule that the position breaks, and the cells that break it."""
    lattice, shaded = position.lattice, position.shaded
    budget.spend(1 + len(position.clues) // lattice.pace)
    for bit, clue in position.clues.items():
        if not position.local_arrangements(clue):
            text = f"{clue_name(position, bit)} would have no way to fit its {runs(clue.text)}"
            return Reason(text, bit)
    if corner := first(lattice.fourth_cells(shaded) & shaded):
        text = f"there would be a shaded 2×2 block at {place(position, corner)}"
        return Reason(text, corner | pool_at(position, corner)[1])
    if part := cut_off_region(position, budget) & shaded:
        name = part_name(position, part, near)
        return Reason(f"{name} would be cut off from the rest", part)
    return None
