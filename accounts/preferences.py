from collections.abc import Mapping
from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import TextChoices
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from accounts.models import User


class Theme(TextChoices):
    SYSTEM = "system", pgettext_lazy("theme", "System")
    LIGHT = "light", pgettext_lazy("theme", "Light")
    DARK = "dark", pgettext_lazy("theme", "Dark")


class PointerStyle(TextChoices):
    POSITION = "position"
    CYCLE = "cycle"


DEFAULT_PREFERENCES: Mapping[str, object] = {
    "theme": Theme.SYSTEM.value,
    "pointer_style": PointerStyle.POSITION.value,
    "clash_markers": False,
    "hide_timer": False,
    "language": "",
}


@transaction.atomic
def update_settings(
    player: "User",
    on_leaderboards: bool | None = None,
    preferences: Mapping[str, object] | None = None,
    display_name: str | None = None,
) -> "User":
    """Change the given settings and no others, whatever another tab is changing."""
    player = get_user_model().objects.select_for_update(no_key=True).get(pk=player.pk)
    player.chosen_preferences |= preferences or {}
    if on_leaderboards is not None:
        player.on_leaderboards = on_leaderboards
    if display_name is not None:
        player.chosen_name = display_name
    player.save(update_fields=["chosen_preferences", "on_leaderboards", "chosen_name"])
    return player
