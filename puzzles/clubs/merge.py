"""Moving a guest's seats in clubs to the account that they sign in to."""

from accounts.models import User
from puzzles.clubs.members import lock_club


def merge_memberships(guest: User, user: User) -> None:
    """Where both are members, the account's seat stays. No limit applies, so no seat is lost."""
    for code in guest.club_memberships.order_by("club").values_list("club__code", flat=True):
        lock_club(code)
    seats = guest.club_memberships
    seats.filter(club__memberships__user=user).delete()
    if guest.chosen_name and guest.chosen_name != user.display_name:
        # The club goes on knowing them by the name that they joined under.
        seats.filter(given_name="").update(given_name=guest.chosen_name)
    seats.update(user=user)
    user.barred_from.add(*guest.barred_from.exclude(memberships__user=user))
