from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from django.core.management.base import CommandParser

from puzzles.engine.analysis import analyse
from puzzles.engine.errors import BudgetError
from puzzles.engine.genre import Genre
from puzzles.formats.cells import genre_named
from puzzles.formats.dialects import no_solution_note
from puzzles.formats.entries import Entry, ReadError, Result
from puzzles.formats.sources import read_source, source_name
from puzzles.genres import genre_names
from puzzles.terminal.command import ReportingCommand
from puzzles.terminal.reports import Report

READ_AHEAD = 2000
"""The bar has a total when there are fewer entries than this."""


class Command(ReportingCommand):
    help = "Solve and grade each puzzle in files, links or standard input."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "sources", nargs="+", metavar="SOURCE", help="A file, a URL, or - for standard input."
        )
        parser.add_argument(
            "--genre", help=f"For puzzles that do not name theirs: {', '.join(genre_names())}."
        )
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        genre = None if options["genre"] is None else genre_named(options["genre"])
        results = _read_all(options["sources"], genre)
        first = list(islice(results, READ_AHEAD))
        total = len(first) if len(first) < READ_AHEAD else None
        with self.reporting(options):
            for source, result in self.track(chain(first, results), total, "Solving"):
                outcome = _solve(result) if isinstance(result, Entry) else result
                if isinstance(outcome, Report):
                    self.show(outcome)
                else:
                    with self.bar_hidden():
                        self.complain(f"{source_name(source)}: {outcome}")


def _read_all(sources: list[str], genre: Genre | None) -> Iterator[tuple[str, Result]]:
    return ((source, result) for source in sources for result in read_source(source, genre))


def _solve(entry: Entry) -> Report | ReadError:
    try:
        analysis = analyse(entry.genre, entry.grid)
    except BudgetError as error:
        return ReadError(str(error), entry.line)
    note = "" if analysis.solutions else no_solution_note(entry.genre, entry.grid)
    return Report(entry, analysis, note=note)
