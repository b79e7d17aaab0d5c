"""Race ratings, and the ladder that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass

from openskill.models import PlackettLuce, PlackettLuceRating

from accounts.models import User
from puzzles.engine.genre import Genre
from puzzles.rooms.models import Entry, Game, Rating

MODEL = PlackettLuce()
FIRST_POINTS = 1000
POINTS_PER_ORDINAL = 40
SHOWN = 50


@dataclass(frozen=True)
class Rung:
    rank: int | None
    name: str
    rating: int
    races: int
    wins: int
    is_you: bool
    display_name: str = ""


@dataclass(frozen=True)
class Ladder:
    genre: str
    total: int
    entries: list[Rung]
    you: Rung | None


def rate_race(game: Game, rivals: Sequence[Entry], finishers: Sequence[Entry]) -> None:
    """Rate the rivals among themselves. Those who did not finish, or forfeited, tie for last."""
    rivals = sorted(rivals, key=lambda entry: entry.attempt.player_id)
    # Staff who looked up the solution during the race have not finished it.
    order = [entry for entry in finishers if entry in rivals and not entry.attempt.exclusion]
    if not order:
        return
    ranks = [order.index(entry) if entry in order else len(order) for entry in rivals]
    # Ratings are locked in player order, since two rooms with the same players can end at once.
    ratings = [_lock_rating(entry.attempt.player_id, game.puzzle.genre) for entry in rivals]
    teams = [[MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
    teams += [[MODEL.rating(mu, sigma)] for mu, sigma in game.forfeits]
    all_ranks = ranks + [len(order)] * len(game.forfeits)
    skills = MODEL.rate(teams, ranks=[float(rank) for rank in all_ranks])[: len(rivals)]
    for entry, rating, rank, [skill] in zip(rivals, ratings, ranks, skills, strict=True):
        entry.rating, entry.rating_change = _points(skill), _points(skill) - rating.points
        entry.save(update_fields=["rating", "rating_change"])
        rating.mu, rating.sigma, rating.points = skill.mu, skill.sigma, _points(skill)
        rating.races += 1
        rating.wins += rank == 0
        rating.save()


def record_forfeit(game: Game, player: User) -> None:
    """Keep the skill of a racer who is being deleted, so that the others are rated against it."""
    skill = player.ratings.filter(genre=game.puzzle.genre).first() or MODEL.rating()
    game.forfeits.append([skill.mu, skill.sigma])
    game.save(update_fields=["forfeits"])


def ladder(player: User | None, genre: Genre) -> Ladder:
    ratings = Rating.objects.filter(genre=genre.name).select_related("player")
    listed = ratings.filter(player__on_leaderboards=True, player__is_active=True)
    top = list(listed.order_by("-points", "pk")[:SHOWN])
    points = [rating.points for rating in top]
    entries = [_rung(rating, points.index(rating.points) + 1, player) for rating in top]
    you = None
    if player and (own := ratings.filter(player=player).first()):
        rank = listed.filter(points__gt=own.points).count() + 1 if player.on_leaderboards else None
        you = _rung(own, rank, player)
    return Ladder(genre.name, listed.count(), entries, you)


def _rung(rating: Rating, rank: int | None, viewer: User | None) -> Rung:
    racer, record = rating.player, (rating.points, rating.races, rating.wins)
    return Rung(rank, racer.name, *record, racer == viewer, racer.display_name)


def _lock_rating(player_id: int, genre: str) -> Rating:
    novice = MODEL.rating()
    first = {"mu": novice.mu, "sigma": novice.sigma, "points": _points(novice)}
    ratings = Rating.objects.select_for_update()
    return ratings.get_or_create(player_id=player_id, genre=genre, defaults=first)[0]


def _points(skill: PlackettLuceRating) -> int:
    """The ordinal is a cautious estimate, so one lucky race does not top the ladder."""
    return round(FIRST_POINTS + POINTS_PER_ORDINAL * skill.ordinal())
