"""A room as it stands at one moment. Its state follows from the clock, so nothing has to tick."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import Prefetch, QuerySet
from django.utils import timezone

from accounts.models import User
from puzzles.play.models import Attempt, Mode
from puzzles.rooms.errors import NoSuchRoomError, NotHostError, NotMemberError
from puzzles.rooms.models import (
    FEWEST_PLAYERS,
    OPEN_WITHIN,
    SEATS,
    Entry,
    Game,
    Member,
    Presence,
    Room,
    Status,
)

# Long enough to switch apps on a phone and paste the link somewhere.
GRACE = timedelta(seconds=90)
ROOMS_LISTED = 6


class State(StrEnum):
    LOBBY = "lobby"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"


@dataclass(frozen=True)
class Snapshot:
    now: datetime
    room: Room
    members: list[Member]
    game: Game | None
    entries: list[Entry]

    @property
    def state(self) -> State:
        if self.room.closed_at:
            return State.CLOSED
        if self.game is None:
            return State.LOBBY
        if self.game.settled_at:
            return State.FINISHED
        return State.COUNTDOWN if self.now < self.game.started_at else State.PLAYING

    @property
    def running(self) -> bool:
        return self.state in (State.COUNTDOWN, State.PLAYING)

    @property
    def result_is_due(self) -> bool:
        return self.running and Status.PLAYING not in map(self.status_of, self.entries)

    @property
    def players(self) -> list[Member]:
        return sorted((m for m in self.members if m.seat), key=lambda member: member.seat or 0)

    @property
    def spectators(self) -> list[Member]:
        return [member for member in self.members if not member.seat]

    @property
    def host(self) -> Member | None:
        return next((member for member in self.members if member.is_host), None)

    @property
    def heir(self) -> Member | None:
        """Whoever should take over as host now, if anyone should."""
        if self.host and not self.is_gone(self.host):
            return None
        in_line = [*self.players, *self.spectators]
        online = [m for m in in_line if m.presence_at(self.now) == Presence.ONLINE]
        return next(iter(online if self.host else online or in_line), None)

    @property
    def finishers(self) -> list[Entry]:
        """A race's solvers, in the order in which the server accepted their boards."""
        if self.game is None or self.game.mode != Mode.RACE:
            return []
        solved = (entry for entry in self.entries if entry.attempt.solved)
        return sorted(solved, key=lambda entry: (entry.attempt.solved_at, entry.pk))

    @property
    def rivals(self) -> list[Entry]:
        """The entries that are rated. Until a race is over, those who may yet open it count."""
        rated = [entry for entry in self.entries if entry.rated]
        if self.game is None or self.game.settled_at:
            return rated
        there = [each for each in rated if each.opened or self.status_of(each) == Status.PLAYING]
        return there if len(there) + len(self.game.forfeits) >= FEWEST_PLAYERS else []

    @property
    def next_is_rated(self) -> bool:
        """Whether the next game would be rated, with the people who are here now."""
        in_line = [m for m in (*self.players, *self.spectators) if m.is_host or not self.is_gone(m)]
        accounts = sum(not member.player.is_guest for member in in_line[: len(SEATS)])
        is_fair_race = self.room.mode == Mode.RACE and self.room.puzzle_id is None
        return is_fair_race and accounts >= FEWEST_PLAYERS

    @property
    def next_change(self) -> datetime | None:
        """When the clock alone will next make this snapshot out of date."""
        moments = [member.present_until for member in self.members]
        if self.host and self.host.present_until:
            moments.append(self.host.present_until + GRACE)
        if self.game and self.running:
            moments += [self.game.started_at, self.game.closes_at]
            if self.game.mode == Mode.RACE and not all(entry.opened for entry in self.entries):
                moments.append(self.game.started_at + OPEN_WITHIN)
        return min((moment for moment in moments if moment and moment > self.now), default=None)

    @property
    def game_number(self) -> int:
        return self.game.number if self.game else 0

    def is_gone(self, member: Member) -> bool:
        return member.present_until is not None and member.present_until + GRACE <= self.now

    def status_of(self, entry: Entry) -> Status:
        """The stored status, or what a solve or the clock has made of it since."""
        game = entry.game
        if entry.status != Status.PLAYING:
            return Status(entry.status)
        if entry.attempt.solved:
            return Status.SOLVED
        if (
            game.mode == Mode.RACE
            and not entry.opened
            and game.started_at + OPEN_WITHIN <= self.now
        ):
            return Status.ABSENT
        timed_out = game.closes_at is not None and game.closes_at <= self.now
        return Status.TIMED_OUT if timed_out else Status.PLAYING

    def member_of(self, player: User | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def require_member(self, player: User | None) -> Member:
        if (member := self.member_of(player)) is None:
            raise NotMemberError
        return member

    def require_host(self, player: User | None) -> None:
        if self.host is None or self.host.player != player:
            raise NotHostError

    def entry_of(self, player: User | None) -> Entry | None:
        # Signing in can leave a player with a second entry, which no longer counts.
        own = (entry for entry in self.entries if entry.attempt.player == player)
        return min(own, key=lambda entry: not entry.attempt.counted, default=None)

    def open_entries_of(self, member: Member) -> list[Entry]:
        """An absent racer's entry is open too, since they may come late."""
        own = (entry for entry in self.entries if entry.attempt.player_id == member.player_id)
        return [entry for entry in own if not entry.attempt.closed]

    def shows_boards_to(self, player: User | None) -> bool:
        """Whether a player may see the clues and everyone's marks."""
        if self.game is None or self.now < self.game.started_at or not self.member_of(player):
            return False
        if self.game.mode == Mode.COOP or self.game.settled_at:
            return True
        entry = self.entry_of(player)
        return entry is not None and entry.attempt.solved


def find_room(code: str, rooms: QuerySet[Room] | None = None) -> Room:
    try:
        return (Room.objects.all() if rooms is None else rooms).get(code=code)
    except Room.DoesNotExist:
        raise NoSuchRoomError from None


def snapshot_of(room: Room) -> Snapshot:
    now = timezone.now()
    members = room.members.filter(removed=False).select_related("player").order_by("pk")
    game = room.games.select_related("puzzle").order_by("number").last()
    entries = game.entries.select_related("attempt__board", "attempt__player") if game else None
    in_order = [] if entries is None else list(entries.order_by("attempt__seat"))
    return Snapshot(now, room, list(members), game, in_order)


def room_code_of(attempt: Attempt) -> str | None:
    """The room in which an attempt's game is still going on."""
    games = Game.objects.filter(entries__attempt=attempt, settled_at=None)
    return games.values_list("room__code", flat=True).first()


def open_rooms_of(player: User | None) -> list[tuple[Room, list[str]]]:
    """The rooms that a player can go back to, the liveliest first, and who is in each."""
    if player is None:
        return []
    members = Member.objects.filter(removed=False).select_related("player").order_by("pk")
    rooms = Room.objects.filter(closed_at=None, members__player=player, members__removed=False)
    latest = rooms.prefetch_related(Prefetch("members", members)).order_by("-active_at")
    return [
        (room, [member.player.display_name for member in room.members.all()])
        for room in latest[:ROOMS_LISTED]
    ]
