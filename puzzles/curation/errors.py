from django.utils.translation import gettext_lazy as _

from puzzles.play.errors import ConflictError


class NotCountedError(ConflictError):
    default_code = "not_counted"
    default_detail = _("This game is left out of the statistics, so it has no vote.")


class RefusedError(Exception):
    """A curator asked for something that cannot be done. The message says why."""


class UnconfirmedError(Exception):
    """A curator asked for something that needs a warning first. Its `args` are `Harm`s."""
