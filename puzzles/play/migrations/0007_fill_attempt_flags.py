from typing import Any

from django.db import migrations


def fill_flags(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("play", "Attempt").objects.using(schema_editor.connection.alias)
    attempts.filter(mode="coop").update(shared_board=True)
    attempts.filter(mode="race").update(contested=True)


class Migration(migrations.Migration):
    dependencies = [("play", "0006_attempt_flags")]

    operations = [migrations.RunPython(fill_flags, migrations.RunPython.noop)]
