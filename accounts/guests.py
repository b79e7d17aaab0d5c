"""Who is playing. A guest is named in the session, but is never logged in to Django."""

import time
from dataclasses import dataclass
from datetime import timedelta

from django.contrib import auth
from django.contrib.sessions.backends.base import SessionBase
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts import arrivals
from accounts.models import User
from accounts.sessions import active_user

GUEST_KEY = "guest_id"
SEEN_KEY = "seen_at"
# A visit is kept in META, which DRF's request shares with Django's.
VISIT_KEY = "accounts.visit"
SEEN_PRECISION = timedelta(hours=1)


@dataclass
class Visit:
    """What one request has found out about its player."""

    player: User | None
    is_first_write: bool = False


def current_player(request: HttpRequest) -> User | None:
    """The signed-in user or the guest behind a request. It never creates one."""
    # An error page may be drawn for a request that was stopped before it had a user.
    if not hasattr(request, "user"):
        return None
    return request.user if isinstance(request.user, User) else current_guest(request)


def current_guest(request: HttpRequest) -> User | None:
    if (visit := visit_of(request)) is None:
        visit = request.META[VISIT_KEY] = Visit(guest_of_session(request.session))
    return visit.player


def player_or_404(request: HttpRequest) -> User:
    """The player, for looking up something of theirs. A visitor owns nothing."""
    if (player := current_player(request)) is None:
        raise Http404(_("Nothing is stored for this browser."))
    return player


def ensure_player(request: HttpRequest) -> User:
    """The player behind a write, made a guest if this is their first.

    Call it outside the write's transaction. If the response is an error, the guest goes again.
    """
    if player := current_player(request):
        return player
    guest = arrivals.admit(request)
    request.META[VISIT_KEY] = Visit(guest, is_first_write=True)
    if isinstance(request, Request):
        request.user = guest
    return guest


def player_of_session(session: SessionBase) -> User | None:
    """The player behind a socket, which has a session but no request."""
    request = HttpRequest()
    request.session = session
    user = auth.get_user(request)
    return user if isinstance(user, User) else guest_of_session(session)


def guest_of_session(session: SessionBase) -> User | None:
    if GUEST_KEY not in session:
        return None
    user = active_user(session[GUEST_KEY])
    return user if user and user.is_guest else None


def remember_guest(session: SessionBase, guest: User) -> None:
    if session.session_key:
        session.cycle_key()
    session.update({GUEST_KEY: guest.pk, SEEN_KEY: int(guest.last_seen.timestamp())})


def record_visit(session: SessionBase, player: User) -> None:
    """Keep a player from going idle, at the cost of two writes an hour at most."""
    if time.time() - session.get(SEEN_KEY, 0) >= SEEN_PRECISION.total_seconds():
        mark_seen(session, player)


def mark_seen(session: SessionBase, player: User) -> None:
    User.objects.filter(pk=player.pk).update(last_seen=timezone.now())
    # Changing a session starts its lifetime, and its cookie's, afresh.
    session[SEEN_KEY] = int(time.time())


def visit_of(request: HttpRequest) -> Visit | None:
    return request.META.get(VISIT_KEY)
