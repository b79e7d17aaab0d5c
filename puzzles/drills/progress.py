"""What a player has learnt: the tutorials that they have seen, and the patterns they have met."""

from django.db.models import Count

from accounts.models import User
from puzzles.catalog.models import Pool, Puzzle
from puzzles.drills.models import Answer, TutorialResult
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Level, Pattern
from puzzles.engine.hints import patterns_of
from puzzles.engine.tutorial import tutorial_of
from puzzles.genres import all_genres

DRILLS_IN_A_ROUND = 3
LEVEL_BOARDS_READ = 50


def record_tutorial(player: User, genre_name: str, *, finished: bool) -> None:
    """A skip never undoes a finish."""
    key = {"player": player, "genre": genre_name}
    TutorialResult.objects.get_or_create(**key, defaults={"finished": finished})
    if finished:
        TutorialResult.objects.filter(**key).update(finished=True)


def tutorials_to_offer(player: User | None) -> list[Genre]:
    """The genres in which a player has solved nothing, and has not been through the tutorial."""
    if player is None:
        return list(all_genres())
    solved = player.attempts.solved().order_by().values_list("puzzle__genre")
    known = {name for (name,) in player.tutorials.values_list("genre").union(solved)}
    return [genre for genre in all_genres() if genre.name not in known]


def patterns_met(player: User | None, genre: Genre) -> list[Pattern]:
    """Those of a finished tutorial, and those with a round of drills answered, right or not."""
    if player is None:
        return []
    answers = Answer.objects.filter(player=player, drill__genre=genre.name)
    rounds = answers.values("drill__pattern").annotate(count=Count("pk"))
    met = {row["drill__pattern"] for row in rounds if row["count"] >= DRILLS_IN_A_ROUND}
    if player.tutorials.filter(genre=genre.name, finished=True).exists():
        met.update(tutorial_of(genre).patterns)
    return [pattern for pattern in patterns_of(genre) if pattern.name in met]


def patterns_to_meet(player: User | None, genre: Genre, level: Level) -> list[Pattern]:
    """What a level's boards need and the player has not met, in the order of teaching.

    A level serves its oldest boards first, so those are the ones that are read.
    """
    boards = Puzzle.objects.servable().filter(pool__in=Pool.objects.of_kind(genre, level.kind))
    shown = boards.using_technique(level.technique).order_by("pk").values_list("patterns")
    needed = {level.technique}.union(*(names for (names,) in shown[:LEVEL_BOARDS_READ]))
    met = patterns_met(player, genre)
    return [each for each in patterns_of(genre) if each.name in needed and each not in met]
