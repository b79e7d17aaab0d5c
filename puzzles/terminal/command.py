"""What the puzzle commands share: their output, and a progress bar that keeps out of its way."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from django.core.management.base import CommandParser
from rich.console import Console, RenderableType
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.text import Text

from puzzles.command import PlainCommand
from puzzles.terminal.boards import TO_ASCII
from puzzles.terminal.reports import Report, as_json, as_text, steps_of

T = TypeVar("T")

QUIET_SECONDS = 1.0


class LateProgress(Progress):
    """A bar that shows only once a run has proved long."""

    def get_renderables(self) -> Iterable[RenderableType]:
        if any((task.elapsed or 0) >= QUIET_SECONDS for task in self.tasks):
            yield from super().get_renderables()


class ReportingCommand(PlainCommand):
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--steps", action="store_true", help="Explain the solve path.")
        parser.add_argument("--json", action="store_true", help="Print one JSON object a line.")

    def track(self, items: Iterable[T], total: int | None, label: str) -> Iterator[T]:
        """Yield items, with a bar on standard error if it is a terminal."""
        task = self._progress.add_task(label, total=total)
        for item in items:
            yield item
            self._progress.advance(task)

    @contextmanager
    def reporting(self, options: dict[str, Any]) -> Iterator[None]:
        self._options = options
        self._console = Console(
            file=options.get("stdout") or sys.stdout,
            force_terminal=options["force_color"] or None,
            no_color=options["no_color"] or None,
        )
        self._progress = LateProgress(
            "{task.description}",
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            # `self.stderr` ends every write with a newline, which would break up the bar.
            console=Console(file=options.get("stderr") or sys.stderr),
            disable=not self.stderr.isatty(),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        with self._progress:
            yield

    def show(self, report: Report) -> None:
        if self._options["steps"]:
            report = replace(report, steps=steps_of(report))
        text = as_json(report) if self._options["json"] else self._render(report)
        with self.bar_hidden():
            self.stdout.write(text)
            self.stdout.flush()

    @contextmanager
    def bar_hidden(self) -> Iterator[None]:
        """Clear the bar's line while something else is written to the terminal."""
        if self._progress.disable:
            yield
            return
        self._progress.stop()
        yield
        self._progress.start()

    def _render(self, report: Report) -> str:
        console = self._console
        with console.capture() as capture:
            # Nothing is wrapped or cropped, so that links stay whole and wide boards can be paged.
            console.print(Text("\n").join(as_text(report, console.width)), soft_wrap=True)
        text = capture.get()
        if not console.encoding.startswith("utf"):
            text = text.translate(TO_ASCII)
        return text.encode(console.encoding, errors="replace").decode(console.encoding)
