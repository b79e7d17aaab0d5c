from django.contrib import messages
from django.http import HttpRequest

from accounts.arrivals import note_signing_in
from accounts.guests import GUEST_KEY
from accounts.models import MergedGuest, User
from accounts.signals import guest_merging, notices_in
from shakaserver.lib.transactions import atomic_with_retries


def adopt_guest(request: HttpRequest, user: User) -> None:
    """Hand the session's guest, if it has one, to the account that is signing in."""
    note_signing_in(request)
    if GUEST_KEY in request.session:
        for notice in merge_guest(request.session[GUEST_KEY], user):
            messages.warning(request, notice, extra_tags="plain")
        del request.session[GUEST_KEY]


@atomic_with_retries
def merge_guest(guest_id: int, user: User) -> list[str]:
    """Give an account all that a guest has, and delete the guest. A repeat does nothing.

    Returns what the player should be told.
    """
    # This lock also holds back the commit of any new row that points at the guest. Such a
    # write then fails as a whole and is sent again, so nothing goes down with the guest.
    guest = User.objects.select_for_update().filter(pk=guest_id, is_guest=True).first()
    if guest is None:
        return []
    _merge_settings(guest, user)
    answers = guest_merging.send(sender=User, guest=guest, user=user)
    MergedGuest.objects.create(guest_id=guest.pk, account=user)
    guest.delete()
    return notices_in(answers)


def _merge_settings(guest: User, user: User) -> None:
    stored = User.objects.select_for_update(no_key=True).get(pk=user.pk)
    user.chosen_preferences = guest.chosen_preferences | stored.chosen_preferences
    user.on_leaderboards = guest.on_leaderboards and stored.on_leaderboards
    user.chosen_name = stored.chosen_name or guest.chosen_name
    user.save(update_fields=["chosen_preferences", "on_leaderboards", "chosen_name"])
