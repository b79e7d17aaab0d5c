"""The games that a device keeps for when it has no network: open ones, and spare boards.

A spare board is an attempt of mode `offline`, paused and not counted, so it saves and merges like
any other. `attempts.open_if_spare` turns it into free play.
"""

from collections import Counter, defaultdict

from accounts.limits import count_hit
from accounts.models import User
from puzzles.catalog.models import Pool, Puzzle
from puzzles.catalog.offers import offer_of
from puzzles.catalog.stock import draw, spare_stock
from puzzles.genres import all_genres
from puzzles.play.attempts import create_attempt, create_board
from puzzles.play.models import Attempt, Mode
from puzzles.play.start import new_to
from shakaserver.lib.transactions import atomic_with_retries

OPEN_GAMES = 10
RECENT_GAMES = 30
KINDS = 3
SPARES_OF_A_KIND = 2


def open_games(player: User) -> list[Attempt]:
    """Rooms and contests are left out, since they cannot go on without the server."""
    games = player.attempts.unfinished().filter(shared_board=False, contested=False)
    return list(games.exclude(mode=Mode.CONTEST).in_full()[:OPEN_GAMES])


@atomic_with_retries
def spare_boards(player: User) -> list[Attempt]:
    """The player's spare boards, made up to their number as far as the pools allow.

    None is ever deleted, because some device may hold moves for it.
    """
    # Requests queue on the player's row, so that two at once deal one set.
    if not User.objects.select_for_update(no_key=True).filter(pk=player.pk).first():
        return []
    dealt = _dealt(player)
    spares = []
    for pool in _liked_pools(player):
        kept = dealt[pool.pk][:SPARES_OF_A_KIND]
        drawn = _draw(player, pool, SPARES_OF_A_KIND - len(kept))
        spares += kept + [_deal(player, puzzle) for puzzle in drawn]
    return spares


def _dealt(player: User) -> dict[int | None, list[Attempt]]:
    """The spare boards that may still be served, by their pool's id."""
    spares = player.attempts.filter(mode=Mode.OFFLINE, puzzle__in=Puzzle.objects.servable())
    by_pool = defaultdict(list)
    for spare in spares.in_full().order_by("-puzzle"):
        by_pool[spare.puzzle.pool_id].append(spare)
    return by_pool


def _liked_pools(player: User) -> list[Pool]:
    """The kinds most played of late, and after them each genre's usual one."""
    offers = {genre.name: offer_of(genre) for genre in all_genres()}
    recent = player.attempts.begun().filter(puzzle__genre__in=offers).select_related("puzzle")
    played = Counter(
        (game.puzzle.genre, offers[game.puzzle.genre].nearest(game.puzzle.kind))
        for game in recent.order_by("-started_at")[:RECENT_GAMES]
    )
    played.update({(name, offer.default): 0 for name, offer in offers.items()})
    return [offers[name].pool(kind) for (name, kind), _ in played.most_common(KINDS)]


def _draw(player: User, pool: Pool, count: int) -> list[Puzzle]:
    """Those that were given out already come first, so that a crowd shares its spare boards."""
    if not count:
        return []
    # The archive keeps past dailies, and levels and free play begin with a pool's oldest.
    unseen = new_to([player], pool.puzzles.filter(daily=None)).order_by("-pk")
    drawn = list(unseen.exclude(drawn_at=None).servable()[:count])
    while len(drawn) < count and spare_stock(pool) > 0:
        if count_hit("offline_stock", f"pool:{pool.pk}"):
            break
        if not (puzzle := draw(unseen.exclude(pk__in=[each.pk for each in drawn]))):
            break
        drawn.append(puzzle)
    return drawn


def _deal(player: User, puzzle: Puzzle) -> Attempt:
    board = create_board(puzzle, paused=True)
    terms = {"started_at": board.paused_at, "auto_paused": True, "counted": False}
    return create_attempt(player, puzzle, Mode.OFFLINE, board, **terms)
