from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def find_links(apps: Any, schema_editor: Any) -> None:
    """A waiting room keeps the words that its puzzle had before they moved to a link."""
    database = schema_editor.connection.alias
    links = apps.get_model("catalog", "ShareLink").objects.using(database)
    rooms = apps.get_model("rooms", "Room").objects.using(database)
    first = links.filter(puzzle=OuterRef("puzzle")).order_by("pk").values("pk")[:1]
    rooms.filter(puzzle__in=links.values("puzzle")).update(link=Subquery(first))


class Migration(migrations.Migration):
    dependencies = [("rooms", "0004_room_link"), ("catalog", "0003_move_players_words")]

    operations = [migrations.RunPython(find_links, migrations.RunPython.noop)]
