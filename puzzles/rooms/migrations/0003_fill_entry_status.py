"""Entries from before `status` and `opened` keep the meaning that their timestamps gave them."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F, Q


def fill_entries(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("rooms", "Entry").objects
    # Nothing recorded who had opened a race, and everyone in one was rated.
    entries.filter(game__mode="race").update(opened=True)
    closed_early = Q(attempt__closes_at__lt=F("game__closes_at")) | Q(
        attempt__closes_at__isnull=False, game__closes_at=None
    )
    entries.filter(closed_early, attempt__solved_at=None).update(status="resigned")
    settled = entries.filter(status="playing", game__settled_at__isnull=False)
    settled.filter(attempt__solved_at__isnull=False).update(status="solved")
    settled.update(status="timed_out")


class Migration(migrations.Migration):
    dependencies = [("rooms", "0002_entry_status")]

    operations = [migrations.RunPython(fill_entries, migrations.RunPython.noop)]
