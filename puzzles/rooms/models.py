from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from puzzles.catalog.models import OfKind, Puzzle, ShareLink
from puzzles.engine.genre import Genre
from puzzles.engine.guide import Kind
from puzzles.play.models import Attempt, Mode

ROOM_MODES = [(mode.value, mode.label) for mode in (Mode.RACE, Mode.COOP)]

FEWEST_PLAYERS = 2
SEATS = range(1, 9)
MOST_MEMBERS = 40
OPEN_WITHIN = timedelta(minutes=1)
"""A racer who has not opened the board this long after the start is absent."""


def new_room_code() -> str:
    """About 69 random bits, without the characters that people mistake for each other."""
    return get_random_string(14, "abcdefghjkmnpqrstuvwxyz23456789")


class Room(OfKind):
    """People who play together. Its mode and kind are those of its next game."""

    code = models.CharField(max_length=16, unique=True, default=new_room_code, editable=False)
    mode = models.CharField(max_length=16, choices=ROOM_MODES)
    puzzle = models.ForeignKey(
        Puzzle,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Played next, in place of one from the pool.",
    )
    link = models.ForeignKey(
        ShareLink, models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    quick = models.BooleanField(default=False, help_text="Opened by quick match.")

    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"{self.get_mode_display()} room {self.pk}"

    def choose(
        self, genre: Genre, kind: Kind, puzzle: Puzzle | None = None, link: ShareLink | None = None
    ) -> None:
        self.genre, self.puzzle, self.link = genre.name, puzzle, link
        (self.rows, self.cols), self.difficulty = kind


class Presence(models.TextChoices):
    JOINED = "joined"
    ONLINE = "online"
    AWAY = "away"


class Member(models.Model):
    """Someone in a room: a player if they have a seat, and otherwise a spectator."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    player = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    is_host = models.BooleanField(default=False)
    removed = models.BooleanField(default=False, help_text="Kept so that they cannot come back.")
    joined_at = models.DateTimeField(default=timezone.now)
    present_until = models.DateTimeField(
        null=True, blank=True, help_text="Empty for a client that never reports its presence."
    )
    request_id = models.UUIDField(
        null=True, blank=True, help_text="The request with which this member opened the room."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "player"], name="one_membership"),
            models.UniqueConstraint(fields=["room", "seat"], name="one_member_per_seat"),
            models.UniqueConstraint(fields=["room"], condition=Q(is_host=True), name="one_host"),
            models.UniqueConstraint(fields=["player", "request_id"], name="one_room_per_request"),
        ]

    def __str__(self) -> str:
        return f"{self.player} in room {self.room_id}"

    @property
    def presence(self) -> Presence:
        return self.presence_at(timezone.now())

    def presence_at(self, moment: datetime) -> Presence:
        if self.present_until is None:
            return Presence.JOINED
        return Presence.ONLINE if self.present_until > moment else Presence.AWAY


class Game(models.Model):
    """One puzzle played in a room."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    mode = models.CharField(max_length=16, choices=ROOM_MODES)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    holds_puzzle = models.BooleanField(default=False)

    started_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    authors = models.JSONField(
        null=True, blank=True, help_text="The seat behind each mark of a settled co-op board."
    )
    forfeits = models.JSONField(
        default=list, blank=True, help_text="[mu, sigma] of each rated racer deleted mid-race."
    )
    deleted_seats = models.JSONField(
        default=list, blank=True, help_text="The seat of each racer deleted mid-race."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_game_per_number")
        ]
        indexes = [
            models.Index(fields=["closes_at"], condition=Q(settled_at=None), name="game_to_settle")
        ]

    def __str__(self) -> str:
        return f"Game {self.number} in room {self.room_id}"


class Status(models.TextChoices):
    """How one entry stands."""

    PLAYING = "playing"
    SOLVED = "solved"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    REMOVED = "removed"
    ABSENT = "absent"


class Entry(models.Model):
    """One player's part in a game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    attempt = models.OneToOneField(Attempt, models.CASCADE, related_name="entry")
    status = models.CharField(
        max_length=16,
        choices=Status,
        default=Status.PLAYING,
        help_text="Stored when the player withdraws, or else when the game is settled.",
    )
    opened = models.BooleanField(default=False, help_text="A racer has had the board.")
    # `rated` is never granted after the start, or a guest could sign in only when winning.
    rated = models.BooleanField(default=False)
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)
    moves = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Entry in game {self.game_id}"


class Rating(models.Model):
    """A player's openskill rating in one genre's races."""

    player = models.ForeignKey(User, models.CASCADE, related_name="ratings", db_index=False)
    genre = models.CharField(max_length=32)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField(help_text="The number that players see.")
    races = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "genre"], name="one_rating")]
        indexes = [models.Index(fields=["genre", "-points"], name="rating_ladder")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class Ticket(models.Model):
    """A place in the queue for a quick match, and then the room that was found."""

    player = models.OneToOneField(User, models.CASCADE, related_name="+")
    genre = models.CharField(max_length=32)
    asked_at = models.DateTimeField(default=timezone.now)
    room = models.ForeignKey(Room, models.CASCADE, null=True, blank=True, related_name="+")
    collected_by = models.UUIDField(
        null=True, blank=True, help_text="The search that was told of the room."
    )

    def __str__(self) -> str:
        return f"{self.player} waiting for {self.genre}"
