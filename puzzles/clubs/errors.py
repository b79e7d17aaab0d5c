from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from rest_framework.exceptions import PermissionDenied

from puzzles.clubs.models.clubs import MOST_JOINED, MOST_MEMBERS, MOST_ORGANISED
from puzzles.play.errors import ConflictError


class AccountNeededError(PermissionDenied):
    default_code = "account_needed"
    default_detail = _("Only someone with an account can organise a club.")


class BarredError(PermissionDenied):
    default_code = "removed"
    default_detail = _("You were removed from this club. Ask an organiser for a new invite.")


class ClubClosedError(ConflictError):
    default_code = "club_closed"
    default_detail = _("This club has closed.")


class LastOrganiserError(ConflictError):
    default_code = "last_organiser"
    default_detail = _("A club needs an organiser. Add another first, or close the club.")


class OrganisersSeatError(ConflictError):
    default_code = "organisers_seat"
    default_detail = _("A seat link is for a member who has lost their device, not an organiser.")


class ClubFullError(ConflictError):
    default_code = "club_full"

    def __init__(self) -> None:
        detail = ngettext(
            "This club is full: it holds %(count)d member.",
            "This club is full: it holds %(count)d members.",
            MOST_MEMBERS,
        )
        super().__init__(detail % {"count": MOST_MEMBERS})


class TooManyJoinedError(ConflictError):
    default_code = "too_many_clubs"

    def __init__(self) -> None:
        detail = ngettext(
            "A player can be in %(count)d club. Leave one first.",
            "A player can be in %(count)d clubs. Leave one first.",
            MOST_JOINED,
        )
        super().__init__(detail % {"count": MOST_JOINED})


class TooManyOrganisedError(ConflictError):
    default_code = "too_many_clubs"

    def __init__(self) -> None:
        detail = ngettext(
            "An account can organise %(count)d open club. Close or leave one first.",
            "An account can organise %(count)d open clubs. Close or leave one first.",
            MOST_ORGANISED,
        )
        super().__init__(detail % {"count": MOST_ORGANISED})


class NameTakenError(ConflictError):
    default_code = "name_taken"
    default_detail = _(
        "A member already has this name. If that is you, ask an organiser for a seat link, which "
        "brings back your seat and results. If not, add an initial."
    )
