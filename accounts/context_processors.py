from django.http import HttpRequest

from accounts.guests import current_player


def player(request: HttpRequest) -> dict[str, object]:
    return {"player": current_player(request), "preferences": {}}
