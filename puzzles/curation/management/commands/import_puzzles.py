from typing import Any

from django.core.management.base import CommandParser

from puzzles.catalog.models import PuzzleStatus
from puzzles.curation import puzzle_import
from puzzles.curation.jobs import as_pages
from puzzles.curation.models import Import, ImportItem, Outcome
from puzzles.engine.analysis import Analysis
from puzzles.engine.board import Size
from puzzles.engine.words import counted
from puzzles.formats.cells import genre_named
from puzzles.formats.entries import MAX_CREDIT, Entry, ReadError, plain_text
from puzzles.formats.sources import MAX_NAME, read_source, source_name
from puzzles.genres import genre_names
from puzzles.terminal.command import ReportingCommand
from puzzles.terminal.reports import Report


class Command(ReportingCommand):
    help = "Add the unique puzzles in files, links or standard input to the catalog."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("sources", nargs="+", metavar="SOURCE", help="A file, a URL, or - for standard input.")
        add("--genre", help=f"For puzzles that do not name theirs: {', '.join(genre_names())}.")
        add("--credit", default="", help="For puzzles that carry none.")
        add("--collection", default="", metavar="NAME", help="For puzzles that fit no pool.")
        add("--keep-together", action="store_true", help="Put them all in the collection.")

    def handle(self, *args: Any, **options: Any) -> None:
        genre = None if options["genre"] is None else genre_named(options["genre"])
        with self.reporting({**options, "steps": False, "json": False}):
            for source in options["sources"]:
                batch = Import.objects.create(
                    name=source_name(source),
                    credit=plain_text(options["credit"], MAX_CREDIT),
                    collection_name=plain_text(options["collection"], MAX_NAME),
                    keep_together=options["keep_together"],
                )
                puzzle_import.add_items(batch, as_pages(read_source(source, genre)))
                self.run(batch)

    def run(self, batch: Import) -> None:
        numbers = range(1, batch.items.count() + 1)
        for number in self.track(numbers, len(numbers), "Importing"):
            # Items are judged in order, so after this step the one with this number has been.
            puzzle_import.advance(batch.pk)
            self.tell(batch.items.select_related("puzzle__collection").get(number=number))
        puzzle_import.finish(batch)
        counts = [
            f"{count} {outcome.label}" for outcome, count in puzzle_import.tally(batch).items()
        ]
        self.say(f"{batch}: {', '.join(counts)}")
        if left_out := puzzle_import.left_out(batch).count():
            self.say(f'Not in "{batch.collection_name}": {counted(left_out, "puzzle")}.')
            if not batch.keep_together:
                self.say("Import again with --keep-together to gather those in pools.")

    def tell(self, item: ImportItem) -> None:
        if item.outcome in (Outcome.UNREADABLE, Outcome.UNDECIDED):
            with self.bar_hidden():
                self.complain(f"{item.batch}: {ReadError(item.detail, item.line)}")
        else:
            self.say(f"line {item.line}: {_describe(item)}")
        if item.outcome == Outcome.UNSOLVABLE and item.detail:
            self.say(item.detail)
        if item.outcome == Outcome.NOT_UNIQUE:
            entry = Entry(item.rules, item.clues, item.title, item.credit)
            self.show(Report(entry, Analysis(tuple(map(tuple, item.solutions)))))

    def say(self, text: str) -> None:
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        with self.bar_hidden():
            self.stdout.write(text.encode(encoding, errors="replace").decode(encoding))


def _describe(item: ImportItem) -> str:
    puzzle = item.puzzle
    if puzzle is None:
        # A spreadsheet's stray empty row is the usual cause, and shows in the size.
        return f"{item.get_outcome_display()}, read as {item.rules.title} {Size.of(item.grid)}"
    if item.outcome == Outcome.DUPLICATE:
        return f"duplicate of puzzle {puzzle.pk}"
    place = f'the collection "{puzzle.collection}"' if puzzle.collection else "its pool"
    kind = f"{puzzle.rules.title} {puzzle.size} {puzzle.difficulty}"
    status = "" if puzzle.status == PuzzleStatus.LIVE else f", {puzzle.get_status_display()}"
    if item.outcome == Outcome.GATHERED:
        return f"gathered puzzle {puzzle.pk} into {place}{status}"
    return f"added to {place} as puzzle {puzzle.pk}, {kind}{status}"
