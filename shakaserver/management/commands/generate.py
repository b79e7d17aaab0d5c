import secrets
from argparse import ArgumentTypeError
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

from django.core.management.base import CommandParser

from puzzles.engine.analysis import Analysis
from puzzles.engine.board import GRADES, Difficulty, Size
from puzzles.engine.errors import GenerationError
from puzzles.engine.generation import generate
from puzzles.engine.genre import Genre, composer_of
from puzzles.engine.recipe import Option, Recipe, Style
from puzzles.engine.symmetry import grid_fingerprint
from puzzles.formats.cells import genre_named
from puzzles.formats.entries import Entry
from puzzles.genres import all_genres, genre_names
from puzzles.terminal.command import ReportingCommand
from puzzles.terminal.reports import Report

MAX_COUNT = 1_000_000
MAX_REPEATS = 500


class Command(ReportingCommand):
    help = "Make puzzles. One seed gives the same ones: if composed, until the next version."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("genre", metavar="GENRE", help=f"One of {', '.join(genre_names())}.")
        parser.add_argument("--size", metavar="ROWSxCOLS", help="By default the daily's.")
        parser.add_argument(
            "--difficulty",
            type=str.lower,
            choices=[grade.value for grade in GRADES],
            help="By default the daily's.",
        )
        parser.add_argument("--count", type=_count, default=1, help="How many to make.")
        parser.add_argument("--seed", type=_seed, help="Any text. By default a random one.")
        parser.add_argument("--technique", help="A technique that the solve path must use.")
        parser.add_argument(
            "--style",
            type=str.lower,
            choices=[style.value for style in Style],
            default=Style.PLAIN.value,
            help="Composed boards are built round an idea, and take longer. By default plain.",
        )
        for name, option in _all_options().items():
            _add_option(parser, name, option)
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        genre = genre_named(options["genre"])
        seed = options["seed"] or secrets.token_hex(4)
        reports = islice(_distinct(genre, _recipe(genre, options), seed), options["count"])
        with self.reporting(options):
            for report in self.track(reports, options["count"], "Generating"):
                self.show(report)


def _count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_COUNT):
        raise ArgumentTypeError(f"must be a whole number from 1 to {MAX_COUNT:,}, not {text!r}")
    return int(text)


def _seed(text: str) -> str:
    if not (text and text.isprintable()):
        raise ArgumentTypeError(f"must be printable text, not {text!r}")
    return text


def _options_of(genre: Genre) -> dict[str, Option]:
    composer = composer_of(genre)
    return {each.name: each for each in (*genre.options, *(composer.options if composer else ()))}


def _all_options() -> dict[str, Option]:
    return {name: each for genre in all_genres() for name, each in _options_of(genre).items()}


def _add_option(parser: CommandParser, name: str, option: Option) -> None:
    owners = ", ".join(
        genre.title if name in {own.name for own in genre.options} else f"{genre.title} (composed)"
        for genre in all_genres()
        if name in _options_of(genre)
    )
    text = f"{owners}: {option.help}".replace("%", "%%")
    if option.bounds is None:
        parser.add_argument(f"--{name}", dest=name, action="store_true", default=None, help=text)
    else:
        text += f" From {option.bounds[0]} to {option.bounds[1]}."
        parser.add_argument(f"--{name}", dest=name, type=float, metavar="NUMBER", help=text)


def _recipe(genre: Genre, options: dict[str, Any]) -> Recipe:
    daily = genre.lineup.daily
    return Recipe(
        daily.size if options["size"] is None else Size.parse(options["size"]),
        Difficulty(options["difficulty"] or daily.difficulty),
        options["technique"],
        {name: options[name] for name in _all_options() if options[name] is not None},
        Style(options["style"]),
    )


def _distinct(genre: Genre, recipe: Recipe, seed: str) -> Iterator[Report]:
    """Yield puzzles that differ under every rotation and reflection, each with its own seed."""
    seen: set[str] = set()
    repeats = 0
    for number in count(1):
        own_seed = seed if number == 1 else f"{seed}-{number}"
        puzzle = generate(genre, recipe, own_seed)
        fingerprint = grid_fingerprint(genre, puzzle.grid)
        repeats = repeats + 1 if fingerprint in seen else 0
        if repeats == MAX_REPEATS:
            raise GenerationError(
                f"only {len(seen)} different puzzles turned up: ask for fewer, or a larger size"
            )
        if not repeats:
            seen.add(fingerprint)
            entry, analysis = Entry(genre, puzzle.grid), Analysis((puzzle.solution,), puzzle)
            yield Report(entry, analysis, own_seed, technique_asked=recipe.technique)
