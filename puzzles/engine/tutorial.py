"""A genre's guided first board: what the player is asked to place at each stage, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from puzzles.engine.board import Cell, Change, Grid
from puzzles.engine.drawing import Drawing
from puzzles.engine.genre import Genre
from puzzles.engine.hints import hint_title, solve_path
from puzzles.engine.reasoning import NO_DRAWING


@dataclass(frozen=True, slots=True)
class Stage:
    """One idea, and the marks that the player places for it, in any order.

    `help` answers a wrong mark in one of their cells, unless `slips` has words for that mark.
    """

    title: str
    text: str
    marks: tuple[Change, ...]
    help: str
    because: tuple[Cell, ...] = ()
    slips: Mapping[str, str] = field(default_factory=dict)
    drawing: Drawing = NO_DRAWING


@dataclass(frozen=True, slots=True)
class Instruction:
    """How to place a mark by touch, by mouse, and with either where the Cycle setting differs."""

    touch: str
    mouse: str
    cycle: str = ""


@dataclass(frozen=True, slots=True)
class Tutorial:
    """A genre may have one as its `tutorial`. A player who finishes it has met its `patterns`."""

    grid: Grid
    stages: tuple[Stage, ...]
    patterns: tuple[str, ...] = ()
    instructions: Mapping[str, Instruction] = field(default_factory=dict)


def tutorial_of(genre: Genre) -> Tutorial:
    return getattr(genre, "tutorial", None) or _from_hints(genre)


def _from_hints(genre: Genre) -> Tutorial:
    """A genre with no script leads through the hints of its first board."""
    grid = genre.guide.first_board
    stages = (
        Stage(hint_title(genre, hint), hint.text, ((*hint.cell, hint.mark),), "", hint.because)
        for hint in solve_path(genre, grid, genre.guide.first_solution)
    )
    return Tutorial(grid, tuple(stages))
