from django.utils.translation import gettext_lazy as _

from puzzles.play.errors import ConflictError


class NotOpenError(ConflictError):
    default_code = "contest_not_open"
    default_detail = _("This contest has not opened yet.")


class TooLateError(ConflictError):
    default_code = "too_late"
    default_detail = _("It is too late to start. You can play the puzzles once the contest closes.")


class ContestClosedError(ConflictError):
    default_code = "contest_closed"
    default_detail = _("This contest has closed.")


class CancelledError(ConflictError):
    default_code = "contest_cancelled"
    default_detail = _("This contest was cancelled.")


class StandingsHiddenError(ConflictError):
    default_code = "standings_hidden"
    default_detail = _("You are competing, so the standings are hidden from you until the close.")


class ContestLimitError(ConflictError):
    default_code = "contest_limit"
