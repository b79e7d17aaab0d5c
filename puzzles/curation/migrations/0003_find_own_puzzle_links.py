from typing import Any

from django.db import migrations


def find_links(apps: Any, schema_editor: Any) -> None:
    """A recent verdict keeps its share code if it brought the words that the link has."""
    database = schema_editor.connection.alias
    links = apps.get_model("catalog", "ShareLink").objects.using(database)
    owns = apps.get_model("curation", "OwnPuzzle").objects.using(database)
    for link in links.filter(puzzle__in=owns.values("puzzle")):
        owns.filter(puzzle=link.puzzle_id, title=link.title, credit=link.credit).update(link=link)


class Migration(migrations.Migration):
    dependencies = [("curation", "0002_receipts_and_links"), ("catalog", "0003_move_players_words")]

    operations = [migrations.RunPython(find_links, migrations.RunPython.noop)]
