from uuid import uuid4

from django.contrib.auth import login
from django.http import HttpRequest

from accounts.models import User


def current_player(request: HttpRequest) -> User | None:
    """The signed-in user or the guest behind a request. It never creates one."""
    return request.user if isinstance(request.user, User) else None


def ensure_player(request: HttpRequest) -> User:
    """The player behind a write, made a guest if this is their first."""
    if (player := current_player(request)) is None:
        player = User.objects.create(username=uuid4().hex, is_guest=True)
        login(request, player)
    return player
