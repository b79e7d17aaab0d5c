"""Starting a room's game on a suitable puzzle, and resigning from it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from puzzles.catalog.errors import PoolEmptyError
from puzzles.catalog.models import Pool, Puzzle, ShareLink
from puzzles.catalog.offers import offer_of
from puzzles.catalog.stock import draw_best, reserve
from puzzles.catalog.tasks import hurrying_empty_pools
from puzzles.engine.guide import Kind
from puzzles.play.attempts import create_attempt, create_board
from puzzles.play.models import Attempt, Mode
from puzzles.play.start import choose_puzzle, give_out, new_to, shared_puzzle
from puzzles.rooms.errors import GameRunningError, NotPlayingError, TooFewPlayersError
from puzzles.rooms.locks import change_room
from puzzles.rooms.models import FEWEST_PLAYERS, Entry, Game, Member, Presence, Room
from puzzles.rooms.results import withdraw
from puzzles.rooms.snapshots import Snapshot
from shakaserver.lib.transactions import atomic_with_retries

COUNTDOWN = timedelta(seconds=3)
SECONDS_PER_CELL = (12, 18, 24, 36)  # By rank of difficulty.


def time_limit(kind: Kind) -> timedelta:
    """From ten minutes to an hour, in steps of five."""
    seconds = kind.size.area * SECONDS_PER_CELL[kind.difficulty.rank]
    return timedelta(minutes=min(max(5 * ceil(seconds / 300), 10), 60))


def start(host: User | None, code: str, number: int | None = None) -> None:
    """Start the room's next game, unless one is running or `number` names another."""
    with hurrying_empty_pools():
        _start(host, code, number)


def resign(player: User | None, code: str, number: int | None = None) -> None:
    """Give up the running game, unless `number` names another."""
    with change_room(code) as snapshot:
        member = snapshot.require_member(player)
        if number not in (None, snapshot.game_number):
            return
        if snapshot.entry_of(player) is None:
            raise NotPlayingError
        withdraw(snapshot.open_entries_of(member))


def end(host: User | None, code: str, number: int | None = None) -> None:
    """Give up a co-op game for everyone, unless `number` names another."""
    with change_room(code) as snapshot:
        snapshot.require_host(host)
        if number not in (None, snapshot.game_number):
            return
        if snapshot.running and snapshot.room.mode == Mode.RACE:
            raise GameRunningError(_("A race ends when everyone has finished or resigned."))
        withdraw(snapshot.entries)


@atomic_with_retries
def _start(host: User | None, code: str, number: int | None) -> None:
    with change_room(code) as snapshot:
        snapshot.require_host(host)
        if snapshot.running or number not in (None, snapshot.game_number + 1):
            return
        room, players = snapshot.room, _take_seats(snapshot)
        game = Game(room=room, mode=room.mode, number=snapshot.game_number + 1)
        (_start_race if room.mode == Mode.RACE else _start_coop)(room, game, players)
        room.choose(room.rules, offer_of(room.rules).nearest(room.kind))


def _take_seats(snapshot: Snapshot) -> list[Member]:
    """Those who are long gone give up their seats to those who are waiting."""
    gone = [member for member in snapshot.players if _is_elsewhere(snapshot, member)]
    players = [member for member in snapshot.players if member not in gone]
    waiting = [member for member in snapshot.spectators if not snapshot.is_gone(member)]
    Member.objects.filter(pk__in=[member.pk for member in gone]).update(seat=None)
    for member, absentee in zip(waiting, gone, strict=False):
        member.seat = absentee.seat
        member.save(update_fields=["seat"])
        players.append(member)
    if len(players) < FEWEST_PLAYERS:
        raise TooFewPlayersError
    return players


def _is_elsewhere(snapshot: Snapshot, member: Member) -> bool:
    # A stranger from quick match has promised nothing, so they play only while they are there.
    is_offline = snapshot.room.quick and member.presence_at(snapshot.now) != Presence.ONLINE
    return not member.is_host and (snapshot.is_gone(member) or is_offline)


def _start_race(room: Room, game: Game, members: list[Member]) -> None:
    game.started_at = timezone.now() + COUNTDOWN
    game.closes_at = game.started_at + time_limit(room.kind)
    if room.puzzle:
        game.puzzle = _brought_puzzle(room.puzzle, room.link)
    else:
        pool, players = offer_of(room.rules).pool(room.kind), [member.player for member in members]
        game.puzzle, game.holds_puzzle = _puzzle_for_race(pool, players, game.closes_at), True
    game.save()
    attempts = [_seat(game, member, contested=True, hint_allowance=0) for member in members]
    rivals = [each for each in attempts if not (each.player.is_guest or each.exclusion)]
    is_rated = len(rivals) >= FEWEST_PLAYERS and not room.puzzle
    Entry.objects.bulk_create(
        Entry(game=game, attempt=each, rated=is_rated and each in rivals) for each in attempts
    )


def _start_coop(room: Room, game: Game, members: list[Member]) -> None:
    if room.puzzle:
        game.puzzle = _brought_puzzle(room.puzzle, room.link)
    else:
        players = [member.player for member in members]
        game.puzzle = choose_puzzle(players, offer_of(room.rules).pool(room.kind))
    game.started_at = timezone.now()
    game.save()
    board = create_board(game.puzzle)
    for member in members:
        attempt = _seat(game, member, board=board, shared_board=True)
        Entry.objects.create(game=game, attempt=attempt)


def _seat(game: Game, member: Member, **terms: Any) -> Attempt:
    """Create a member's attempt at a game."""
    terms |= {"link": game.room.link, "started_at": game.started_at, "closes_at": game.closes_at}
    return create_attempt(member.player, game.puzzle, Mode(game.mode), seat=member.seat, **terms)


def _puzzle_for_race(pool: Pool, players: Sequence[User], held_until: datetime) -> Puzzle:
    """A puzzle that nobody has seen, or if no more are coming, one that these players have not."""
    try:
        return reserve(pool, held_until)
    except PoolEmptyError:
        if pool.can_grow:
            raise
    undisclosed = pool.puzzles.filter(disclosed=False)
    while puzzle := draw_best(pool, new_to(players, undisclosed)):
        # Another room, or a drill, may have taken the same one since.
        unchanged = undisclosed.filter(pk=puzzle.pk, held_until=puzzle.held_until)
        if unchanged.update(held_until=held_until):
            return puzzle
    raise PoolEmptyError(pool)


def _brought_puzzle(puzzle: Puzzle, link: ShareLink | None) -> Puzzle:
    """A brought puzzle is checked again: it may have been withdrawn or made a daily since."""
    give_out(shared_puzzle(puzzle.caption(link).code))
    return puzzle
