"""A player's place on a genre's ladder of levels."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Count, Min, Q
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.engine.errors import RecipeError
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind, Level, Pattern, Technique
from puzzles.engine.hints import patterns_of
from puzzles.play.errors import LevelLockedError
from puzzles.play.models import Attempt, Exclusion
from shakaserver.lib.sentences import sentence


class LevelState(StrEnum):
    LOCKED = "locked"
    OPEN = "open"
    SOLVED = "solved"


@dataclass(frozen=True)
class LevelProgress:
    level: Level
    technique: Technique | None
    state: LevelState
    solves: int
    best_ms: int | None

    @property
    def title(self) -> str:
        """A level with no name of its own goes by its technique's, or else by its number."""
        if self.level.title or self.technique is None:
            return self.level.title or _("Level %(number)s") % {"number": self.level.number}
        return self.technique.title


def level_map(player: User | None, genre: Genre) -> list[LevelProgress]:
    records = _records(player, genre) if player else {}
    reached = max(records, default=0) + 1
    ladder = []
    for level in genre.lineup.levels:
        solves, best_ms = records.get(level.number, (0, None))
        unsolved = LevelState.OPEN if level.number <= reached else LevelState.LOCKED
        technique = find_technique(genre, level.technique)
        state = LevelState.SOLVED if solves else unsolved
        ladder.append(LevelProgress(level, technique, state, solves, best_ms))
    return ladder


def _records(player: User, genre: Genre) -> dict[int, tuple[int, int | None]]:
    """The number of solves and the best time of each level that has been solved."""
    solved = player.attempts.solved().filter(level__isnull=False, puzzle__genre=genre.name)
    fastest = Min("solve_ms", filter=~Q(exclusion=Exclusion.GAVE_UP))
    totals = solved.values_list("level").annotate(solves=Count("pk"), best=fastest)
    return {number or 0: (solves, best) for number, solves, best in totals}


def open_level(player: User, genre: Genre, number: int) -> Level:
    ladder = level_map(player, genre)
    if not 1 <= number <= len(ladder):
        detail = _("%(genre)s has levels 1 to %(last)d, and no level %(level)d")
        raise RecipeError(
            detail % {"genre": sentence(genre.title), "last": len(ladder), "level": number}
        )
    if ladder[number - 1].state is LevelState.LOCKED:
        detail = _("Level %(level)d opens when you have solved level %(previous)d.")
        raise LevelLockedError(detail % {"level": number, "previous": number - 1})
    return ladder[number - 1].level


def find_technique(genre: Genre, name: str | None) -> Technique | None:
    return next((technique for technique in genre.techniques if technique.name == name), None)


def find_pattern(genre: Genre, name: str | None) -> Pattern | None:
    return next((pattern for pattern in patterns_of(genre) if pattern.name == name), None)


def level_under_way(player: User | None, genre: Genre, number: int) -> Attempt | None:
    """The player's latest game of a level, if they can still go on with it."""
    games = Attempt.objects.of(player).filter(puzzle__genre=genre.name, level=number)
    latest = games.in_full().order_by("started_at").last()
    return latest if latest and not latest.closed else None


def practice_kind(genre: Genre, name: str) -> Kind:
    """The boards of the level that teaches a technique, or else of its grade's first level."""
    technique = find_technique(genre, name)
    if technique is None:
        names = ", ".join(technique.name for technique in genre.techniques)
        detail = _("%(genre)s has no technique %(name)s: choose from %(names)s")
        raise RecipeError(
            detail % {"genre": sentence(genre.title), "name": repr(name), "names": names}
        )
    levels = genre.lineup.levels
    teaching = [level for level in levels if level.technique == name]
    of_its_grade = [level for level in levels if level.kind.difficulty == technique.grade]
    return (teaching or of_its_grade)[0].kind
