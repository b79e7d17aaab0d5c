from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def find_spare_boards(apps: Any, schema_editor: Any) -> None:
    """Earlier merges left the second board of a daily uncounted, hintless and in no list."""
    attempts = apps.get_model("play", "Attempt").objects
    counting = attempts.filter(
        player=OuterRef("player"), puzzle=OuterRef("puzzle"), daily__isnull=False
    )
    attempts.filter(mode="puzzle", counted=False, hint_allowance=0).update(
        spare_of=Subquery(counting.values("daily")[:1])
    )


class Migration(migrations.Migration):
    dependencies = [("play", "0002_hints_and_spare_boards")]

    operations = [migrations.RunPython(find_spare_boards, migrations.RunPython.noop)]
