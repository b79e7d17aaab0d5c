"""One puzzle and what is known of it, as JSON or in words and pictures."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from rich.text import Text

from puzzles.engine.analysis import Analysis
from puzzles.engine.board import Marks, Size, cell_name
from puzzles.engine.hints import hint_title, solve_path, techniques_shown
from puzzles.engine.reasoning import Hint
from puzzles.engine.validation import blank_marks
from puzzles.formats.entries import Entry
from puzzles.formats.links import write_url
from puzzles.terminal.boards import draw_board

_GUTTER = Text("   ")


@dataclass(frozen=True, slots=True)
class Report:
    """A puzzle with a `seed` was made to be played, so people are not shown its solution."""

    entry: Entry
    analysis: Analysis
    seed: str | None = None
    steps: tuple[Hint, ...] | None = None
    note: str = ""
    technique_asked: str | None = None


def steps_of(report: Report) -> tuple[Hint, ...]:
    if (puzzle := report.analysis.puzzle) is None:
        return ()
    grade = puzzle.grading.difficulty
    return tuple(solve_path(report.entry.genre, puzzle.grid, puzzle.solution, grade))


def as_json(report: Report) -> str:
    entry, puzzle = report.entry, report.analysis.puzzle
    facts = {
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
        facts["techniques"] = techniques
    facts |= {name: text for name, text in labels.items() if text}
    steps = {} if report.steps is None else {"steps": report.steps}
    return json.dumps(facts | steps, default=_as_object)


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


def _as_object(part: Any) -> dict[str, Any]:
    """`asdict` would copy every sentence, and a long solve path has thousands."""
    return {field.name: getattr(part, field.name) for field in fields(part)}


def _techniques(report: Report) -> tuple[str, ...]:
    """Those that hints show. A puzzle that was read may be huge, so it is walked on request."""
    genre, hints = report.entry.genre, report.steps
    if hints is None and report.seed:
        hints = steps_of(report)
    shown = {*techniques_shown(genre, hints or ()), report.technique_asked}
    return tuple(technique.name for technique in genre.techniques if technique.name in shown)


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
    title, mark = hint_title(entry.genre, hint), entry.genre.mark_names.get(hint.mark, "a dot")
    yield Text.assemble(f"{number:>4}. ", (title, "bold"), f": {cell_name(hint.cell)} is {mark}")
    for slide in hint.walkthrough:
        yield Text(f"      {slide.text}")
