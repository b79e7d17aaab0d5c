from textwrap import wrap

from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string

from accounts.models import User
from accounts.names import LONGEST_NAME

LONGEST_CLUB_NAME = 60
MOST_MEMBERS = 250
MOST_JOINED = 50
MOST_ORGANISED = 20


def new_code() -> str:
    """About 79 random bits, without the characters that people mistake for each other."""
    return get_random_string(16, "abcdefghjkmnpqrstuvwxyz23456789")


class Club(models.Model):
    """A private group of players. A closed one can be read, and takes nothing new."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    invite = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    barred = models.ManyToManyField(
        User,
        related_name="barred_from",
        editable=False,
        help_text="Removed members, whom the current invite does not let back in.",
    )
    request_id = models.UUIDField(
        null=True, unique=True, editable=False, help_text="The request that made the club."
    )
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

    @property
    def invite_in_fours(self) -> list[str]:
        return wrap(self.invite, 4)


class Membership(models.Model):
    """One player's seat in a club. Leaving or being removed deletes it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="club_memberships")
    is_organiser = models.BooleanField(default=False)
    given_name = models.CharField(
        max_length=LONGEST_NAME,
        blank=True,
        help_text="Shown in the club in place of the player's own name.",
    )
    joined_at = models.DateTimeField(default=timezone.now)
    seat_code = models.CharField(
        max_length=16, blank=True, db_index=True, help_text="The secret of the latest seat link."
    )
    seat_code_expires_at = models.DateTimeField(
        null=True, blank=True, help_text="Empty once the link has been used."
    )

    # Set by `members_of` on those who share a name.
    namesake_number: int | None = None

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_club_seat")]

    def __str__(self) -> str:
        return f"{self.name} in {self.club}"

    @property
    def name(self) -> str:
        """What the club's pages, tables and results call this member."""
        return self.given_name or self.user.display_name

    @property
    def has_seat_link(self) -> bool:
        expiry = self.seat_code_expires_at
        return expiry is not None and expiry > timezone.now()
