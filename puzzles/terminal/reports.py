"""One puzzle and what is known of it, as JSON or in words and pictures."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass

from rich.text import Text

from puzzles.engine.analysis import Analysis
from puzzles.engine.board import Difficulty, Marks, Size, cell_name
from puzzles.engine.hints import hint_title, techniques_shown
from puzzles.engine.reasoning import Chain, Hint, Step
from puzzles.engine.validation import blank_marks
from puzzles.formats.entries import Entry
from puzzles.formats.links import write_url
from puzzles.terminal.boards import draw_board

_GUTTER = Text("   ")
_STEPS_IN_A_TEXT = 2


@dataclass(frozen=True, slots=True)
class Report:
    """A puzzle with a `seed` was made to be played, so people are not shown its solution."""

    entry: Entry
    analysis: Analysis
    seed: str | None = None
    steps: tuple[Hint, ...] | None = None
    note: str = ""


def as_json(report: Report) -> str:
    entry, puzzle = report.entry, report.analysis.puzzle
    fields = {
        "genre": entry.genre.name,
        "grid": entry.grid,
        "solutions": len(report.analysis.solutions),
        "solution": puzzle and puzzle.solution,
        "difficulty": puzzle and puzzle.grading.difficulty,
        "url": write_url(entry.genre, entry.grid),
        "effort": puzzle and puzzle.grading.effort,
    }
    labels = {
        "title": entry.title,
        "credit": entry.credit,
        "seed": report.seed,
        "note": report.note,
        "idea": puzzle and puzzle.idea,
    }
    if techniques := _techniques(report):
        fields["techniques"] = techniques
    fields |= {name: text for name, text in labels.items() if text}
    steps = {} if report.steps is None else {"steps": [asdict(hint) for hint in report.steps]}
    return json.dumps(fields | steps)


def as_text(report: Report, width: int) -> Iterator[Text]:
    entry = report.entry
    yield from (Text(label, "bold") for label in (entry.title, entry.credit) if label)
    yield Text(f"{entry.genre.title} {Size.of(entry.grid).label}: {_verdict(report)}", "bold")
    if (puzzle := report.analysis.puzzle) and puzzle.idea:
        yield Text(f"Idea: {puzzle.idea}")
    if report.note:
        yield Text(report.note)
    yield from _boards(entry, _marks_to_draw(report), width)
    if techniques := _techniques(report):
        yield Text(f"Techniques: {', '.join(techniques)}")
    yield Text(write_url(entry.genre, entry.grid))
    if report.steps:
        yield Text("\nSolve path", "bold")
        for number, hint in enumerate(report.steps, start=1):
            yield from _step(entry, number, hint)
    yield Text()


def _techniques(report: Report) -> tuple[str, ...]:
    """Those that hints show, which is known only where the solve path has been walked."""
    if report.seed and (puzzle := report.analysis.puzzle):
        return puzzle.grading.techniques
    return techniques_shown(report.entry.genre, report.steps or ())


def _verdict(report: Report) -> str:
    if puzzle := report.analysis.puzzle:
        difficulty = puzzle.grading.difficulty
        return f"{difficulty}, seed {report.seed}" if report.seed else f"one solution, {difficulty}"
    return "more than one solution; here are two" if report.analysis.solutions else "no solution"


def _marks_to_draw(report: Report) -> tuple[Marks, ...]:
    if report.seed or not report.analysis.solutions:
        return (blank_marks(report.entry.genre, report.entry.grid),)
    return report.analysis.solutions


def _boards(entry: Entry, all_marks: tuple[Marks, ...], width: int) -> list[Text]:
    boards = [draw_board(entry.genre, entry.grid, marks) for marks in all_marks]
    beside = [_GUTTER.join(lines) for lines in zip(*boards, strict=True)]
    return beside if len(beside[1]) <= width else [line for board in boards for line in board]


def _step(entry: Entry, number: int, hint: Hint) -> Iterator[Text]:
    title, mark = hint_title(entry.genre, hint), _is_marked(entry, hint)
    yield Text.assemble(f"{number:>4}. ", (title, "bold"), f": {mark}")
    # A hint's text sums its reasoning up, so a reader needs only one of the two.
    if not hint.chains and len(hint.steps) <= _STEPS_IN_A_TEXT:
        yield Text(f"      {hint.text}")
        return
    trials = {t.name for t in entry.genre.techniques if t.grade is Difficulty.HARD}
    waiting = list(hint.chains)
    for step in hint.steps:
        while waiting and step.technique in trials and _argues_for(waiting[0], step):
            yield from _chain(entry, waiting.pop(0))
        yield Text(f"      {step.text}")
    for chain in waiting:
        yield from _chain(entry, chain)


def _argues_for(chain: Chain, step: Step) -> bool:
    if chain.cell == step.cell:
        return step.mark is not None or chain.mark in step.ruled_out
    return chain.cell in step.because


def _chain(entry: Entry, chain: Chain) -> Iterator[Text]:
    yield Text(f"      Suppose that {_is_marked(entry, chain)}.")
    yield from (Text(f"        {step.text}", "dim") for step in chain.steps)
    yield Text(f"        {chain.text}", "dim")


def _is_marked(entry: Entry, move: Hint | Chain) -> str:
    return f"{cell_name(move.cell)} is {entry.genre.mark_names.get(move.mark, 'a dot')}"
