"""Tell a what-if as a chain of steps, with none that the contradiction can do without."""

from contextlib import suppress
from itertools import groupby

from puzzles.engine.board import cell_name
from puzzles.engine.budget import Budget
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.genres.tapa.frame import bits, first
from puzzles.genres.tapa.guide import WHAT_IF
from puzzles.genres.tapa.position import SHADED, Position
from puzzles.genres.tapa.steps import explain, mark_of
from puzzles.genres.tapa.techniques import BrokenRuleError, rounds
from puzzles.genres.tapa.wall_reasons import cut_off_region, part_name, pool_at
from puzzles.genres.tapa.wording import Reason, clue_name, counted, place, runs, state

Mark = tuple[int, bool]
"""A cell, and whether it is shaded."""

MOST_STEPS_SPELT_OUT = 3


def what_if_hint(position: Position, bit: int, shade: bool, budget: Budget) -> Hint:
    """Show that the cell takes this mark, because the other one breaks a rule."""
    frame = position.frame
    start = _after(position, [(bit, not shade)])
    marks = _needed(start, _consequences(start, budget), budget)
    steps, breach = _retell(start, marks, budget), _breach(_after(start, marks), bit, budget)
    assert steps is not None
    assert breach is not None
    cell, clash = frame.cell(bit), frame.cells(breach.because)
    chain = Chain(cell, mark_of(not shade), steps, clash, f"Then {breach.text}.")
    cited = sum(map(frame.bit, {*clash, *(other for step in steps for other in step.because)}))
    text = (
        f"If {cell_name(cell)} were {state(not shade)}, {_summary(steps)}, and {breach.text}. "
        f"So {cell_name(cell)} must be {state(shade)}."
    )
    because = frame.cells(cited & ~position.blank)
    return Hint(WHAT_IF.name, text, cell, mark_of(shade), because, chains=(chain,))


def _after(position: Position, marks: list[Mark]) -> Position:
    shaded = sum(bit for bit, shade in marks if shade)
    return position.assuming(shaded, sum(bit for bit, shade in marks if not shade))


def _consequences(start: Position, budget: Budget) -> list[Mark]:
    """Every mark that follows, up to the round in which a rule breaks."""
    marks: list[Mark] = []
    with suppress(BrokenRuleError):
        for shade, dot in rounds(_after(start, []), budget):
            marks += [(bit, bool(bit & shade)) for bit in bits(shade | dot)]
    return marks


def _needed(start: Position, marks: list[Mark], budget: Budget) -> list[Mark]:
    """Going backwards, keep a mark only if the rest of the story fails without it."""
    kept: list[Mark] = []
    for index in reversed(range(len(marks))):
        without = _after(start, marks[:index])
        end = _after(without, kept)
        if not _breach(end, marks[index][0], budget) or _retell(without, kept, budget) is None:
            kept.insert(0, marks[index])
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


def _breach(position: Position, near: int, budget: Budget) -> Reason | None:
    """A rule that the position breaks, and the cells that break it."""
    frame, shaded = position.frame, position.shaded
    budget.spend(1 + len(position.clues) // frame.pace)
    for bit, clue in position.clues.items():
        if not position.local_arrangements(clue):
            text = f"{clue_name(position, bit)} would have no way to fit its {runs(clue.text)}"
            return Reason(text, bit)
    if corner := first(frame.fourth_cells(shaded) & shaded):
        text = f"there would be a shaded 2×2 block at {place(position, corner)}"
        return Reason(text, corner | pool_at(position, corner)[1])
    if part := cut_off_region(position, budget) & shaded:
        name = part_name(position, part, near)
        return Reason(f"{name} would be cut off from the rest", part)
    return None


def _summary(steps: tuple[Step, ...]) -> str:
    if len(steps) > MOST_STEPS_SPELT_OUT:
        return f"{counted(len(steps), 'more cell')} would be forced in turn"
    # No commas between cells, since each name has one of its own.
    clauses: list[str] = []
    for mark, run in groupby(steps, key=lambda step: step.mark):
        cells = " and ".join(cell_name(step.cell) for step in run)
        verb = "" if clauses else "would have to be "
        clauses.append(f"{cells} {verb}{state(mark == SHADED)}")
    return ", then ".join(clauses)
