from django.http import HttpRequest

from accounts.guests import current_player
from accounts.preferences import DEFAULT_PREFERENCES


def player(request: HttpRequest) -> dict[str, object]:
    found = current_player(request)
    return {
        "player": found,
        "preferences": found.preferences if found else dict(DEFAULT_PREFERENCES),
    }
