from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth import models as auth
from django.db import models
from django.db.models import Q
from django.db.models.functions import Upper
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.guest_names import guest_name
from accounts.names import LONGEST_NAME, validate_name
from accounts.preferences import DEFAULT_PREFERENCES

NAME_TAKEN = _("That name is taken.")
EMAIL_TAKEN = _("Another account uses that email address.")


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username, is_guest=False)

    def create_guest(self) -> "User":
        # No account's name may hold a colon, so a guest never takes one that somebody wants.
        return self.create_user(f"guest:{uuid4().hex}", is_guest=True)

    def create_superuser(
        self, username: str, email: str | None = None, password: str | None = None, **fields: Any
    ) -> "User":
        # `createsuperuser` prints a ValidationError as one line, an IntegrityError as a traceback.
        self.model(username=username, email=email or "").validate_constraints()
        return super().create_superuser(username, email, password, **fields)


class User(auth.AbstractUser):
    """A player: an account, or a guest whom only a session knows."""

    username = models.CharField(
        _("name"),
        max_length=40,
        unique=True,
        validators=[validate_name],
        error_messages={"unique": NAME_TAKEN},
    )
    chosen_name = models.CharField(
        "display name", max_length=LONGEST_NAME, default="", db_default="", editable=False
    )
    is_guest = models.BooleanField(default=False, editable=False)
    on_leaderboards = models.BooleanField(_("show me on leaderboards"), default=True)
    # Defaults are not stored, so that a merge can tell a choice from a default.
    chosen_preferences = models.JSONField(default=dict, editable=False)
    last_seen = models.DateTimeField(default=timezone.now, editable=False)
    # The browser that signed up, so that its repeat of the form is not taken for a stranger's.
    signup_browser = models.CharField(max_length=64, default="", db_default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            # Names are indexed in upper case, which `iexact` can use on Postgres.
            models.UniqueConstraint(
                Upper("username"), name="user_name_unique", violation_error_message=NAME_TAKEN
            ),
            models.UniqueConstraint(
                Upper("email"),
                condition=~Q(email=""),
                name="user_email_unique",
                violation_error_message=EMAIL_TAKEN,
            ),
            models.CheckConstraint(
                condition=Q(is_guest=False)
                | Q(email="", is_staff=False, is_superuser=False)
                & (Q(password="") | Q(password__startswith="!")),
                name="guest_has_no_credentials",
            ),
        ]
        indexes = [
            models.Index(fields=["last_seen"], condition=Q(is_guest=True), name="guest_last_seen")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        # allauth looks addresses up in lower case, whoever made the account.
        self.email = self.email.lower()
        super().save(*args, **kwargs)

    @property
    def name(self) -> str:
        """The name that an account signs in with, or the one that a guest was dealt."""
        return guest_name(self.pk) if self.is_guest else self.username

    @property
    def display_name(self) -> str:
        """What other players are shown. Anyone may choose the same."""
        return self.chosen_name or self.name

    @property
    def preferences(self) -> dict[str, object]:
        return {**DEFAULT_PREFERENCES, **self.chosen_preferences}


class Guest(User):
    """Gives guests a list of their own in the admin."""

    class Meta:
        proxy = True


class MergedGuest(models.Model):
    """The account that a guest became, so that the guest's open pages can carry on."""

    guest_id = models.BigIntegerField(primary_key=True)
    account = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Former guest of {self.account}"


class Arrival(models.Model):
    """Lets a browser's simultaneous first writes find the same new guest."""

    browser = models.CharField(primary_key=True, max_length=64)
    guest = models.OneToOneField(User, models.CASCADE, related_name="+")
    writes = models.PositiveIntegerField(default=0, help_text="First writes not refused so far.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Arrival of {self.guest}"
