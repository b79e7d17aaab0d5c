from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from puzzles.catalog.models import Collection, Puzzle, PuzzleQuerySet, PuzzleSource, PuzzleStatus
from puzzles.command import PlainCommand
from puzzles.curation.puzzle_export import export_lines, for_export
from puzzles.engine.board import Difficulty, Size
from puzzles.formats.cells import genre_named
from puzzles.formats.writers import WRITERS
from shakaserver.lib.downloads import paged

ANY = "any"


class Command(PlainCommand):
    help = "Write the catalog's puzzles, one a line, in a form that import_puzzles reads back."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--format", choices=list(WRITERS), default="jsonl", help="By default, jsonl.")
        add("--output", type=Path, metavar="FILE", help="By default, standard output.")
        add("--genre")
        add("--size", metavar="ROWSxCOLS")
        add("--difficulty", choices=[difficulty.value for difficulty in Difficulty])
        add("--collection", metavar="NAME")
        add("--source", choices=PuzzleSource.values, help="By default, all but players' own.")
        add(
            "--status",
            choices=[*PuzzleStatus.values, ANY],
            default="live",
            help="By default, live.",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        lines = export_lines(paged(for_export(_chosen(options))), options["format"])
        if options["output"] is None:
            self.stdout.writelines(lines)
        else:
            with options["output"].open("w", encoding="utf-8") as file:
                file.writelines(lines)


def _chosen(options: dict[str, Any]) -> PuzzleQuerySet:
    wanted = {
        "genre": options["genre"] and genre_named(options["genre"]).name,
        "difficulty": options["difficulty"],
        "collection": options["collection"] and _collection(options["collection"]),
        "source": options["source"],
        "status": options["status"] != ANY and options["status"],
    }
    puzzles = Puzzle.objects.filter(**{name: value for name, value in wanted.items() if value})
    if options["size"]:
        puzzles = puzzles.filter(**Size.parse(options["size"])._asdict())
    return puzzles if options["source"] else puzzles.exclude(source=PuzzleSource.PLAYER)


def _collection(name: str) -> Collection:
    collection = Collection.objects.filter(name__iexact=name).first()
    if collection is None:
        raise CommandError(f"there is no collection named {name!r}")
    return collection
