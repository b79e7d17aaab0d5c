from django.utils.translation import gettext_lazy as _

from puzzles.play.errors import ConflictError


class ClubClosedError(ConflictError):
    default_code = "club_closed"
    default_detail = _("This club has closed.")
