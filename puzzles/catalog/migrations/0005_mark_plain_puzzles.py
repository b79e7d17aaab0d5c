from typing import Any

from django.db import migrations


def mark_plain(apps: Any, schema_editor: Any) -> None:
    puzzles = apps.get_model("catalog", "Puzzle").objects.using(schema_editor.connection.alias)
    puzzles.filter(source="generated").update(style="plain", generator_version=1)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0004_patterns_and_styles")]

    operations = [migrations.RunPython(mark_plain, migrations.RunPython.noop)]
