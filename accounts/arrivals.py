"""Requests that carry no live session, though their browser is about to hold one.

For a few seconds the CSRF cookie tells such requests apart. After that it alone names nobody.
"""

from datetime import timedelta

from django.conf import settings
from django.core.cache import cache
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import get_random_string, salted_hmac

from accounts.errors import PlayerChanged, TooManyGuests
from accounts.limits import address_key, count_hit, refund_hit
from accounts.models import Arrival, User
from shakaserver.lib.transactions import atomic_with_retries

IN_FLIGHT = timedelta(seconds=30)


def admit(request: HttpRequest) -> User:
    """The guest for a first write, shared with any that the same browser sent alongside it."""
    refuse_if_signing_in(request)
    if wait := count_hit("new_guest", address_key(request)):
        raise TooManyGuests(wait)
    return _join_arrival(browser_key(request))


def withdraw(request: HttpRequest, guest: User) -> None:
    """Undo `admit` for a write that was refused."""
    refund_hit("new_guest", address_key(request))
    _leave_arrival(guest)


def past_arrivals() -> QuerySet[Arrival]:
    return Arrival.objects.filter(created_at__lt=timezone.now() - IN_FLIGHT)


def note_signing_in(request: HttpRequest) -> None:
    cache.set(f"signing-in:{browser_key(request)}", True, IN_FLIGHT.seconds)


def refuse_if_signing_in(request: HttpRequest) -> None:
    """Stop a write with the cookies from before a sign-in from passing for a stranger's."""
    if cache.get(f"signing-in:{browser_key(request)}"):
        raise PlayerChanged


def browser_key(request: HttpRequest) -> str:
    """A hash of the CSRF cookie, which stays the same until a sign-in's reply arrives."""
    token = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or get_random_string(32)
    return salted_hmac(__name__, token, algorithm="sha256").hexdigest()


@atomic_with_retries
def _join_arrival(browser: str) -> User:
    for arrival in Arrival.objects.select_for_update().filter(browser=browser):
        if arrival.created_at >= timezone.now() - IN_FLIGHT:
            arrival.writes += 1
            arrival.save(update_fields=["writes"])
            return arrival.guest
        arrival.delete()
    # Of two requests that get this far, one loses the race for the key and is run again.
    return Arrival.objects.create(
        browser=browser, guest=User.objects.create_guest(), writes=1
    ).guest


@atomic_with_retries
def _leave_arrival(guest: User) -> None:
    arrival = Arrival.objects.filter(guest=guest)
    arrival.update(writes=F("writes") - 1)
    if arrival.filter(writes=0).exists():
        User.objects.filter(pk=guest.pk).delete()
