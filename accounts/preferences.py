from collections.abc import Mapping

from django.db.models import TextChoices


class Theme(TextChoices):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


class PointerStyle(TextChoices):
    POSITION = "position"
    CYCLE = "cycle"


DEFAULT_PREFERENCES: Mapping[str, object] = {
    "theme": Theme.SYSTEM.value,
    "pointer_style": PointerStyle.POSITION.value,
    "clash_markers": False,
    "hide_timer": False,
}
