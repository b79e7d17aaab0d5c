from typing import Any

from django.db import migrations

from puzzles.catalog.models import new_share_code


def move_words_to_links(apps: Any, schema_editor: Any) -> None:
    """The code that was handed out keeps its words, and the bare puzzle gets a new one."""
    database = schema_editor.connection.alias
    puzzles = apps.get_model("catalog", "Puzzle").objects.using(database)
    links = apps.get_model("catalog", "ShareLink").objects.using(database)
    named = puzzles.filter(source="player", collection=None).exclude(title="", credit="")
    for pk, code, title, credit in list(named.values_list("pk", "code", "title", "credit")):
        links.create(puzzle_id=pk, code=code, title=title, credit=credit)
        puzzles.filter(pk=pk).update(code=new_share_code(), title="", credit="")


def move_words_back(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    puzzles = apps.get_model("catalog", "Puzzle").objects.using(database)
    links = apps.get_model("catalog", "ShareLink").objects.using(database)
    for link in links.order_by("pk"):
        bare = puzzles.filter(pk=link.puzzle_id, source="player", title="", credit="")
        bare.update(code=link.code, title=link.title, credit=link.credit)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_share_links")]

    operations = [migrations.RunPython(move_words_to_links, move_words_back)]
