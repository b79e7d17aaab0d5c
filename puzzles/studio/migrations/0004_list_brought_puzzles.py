from datetime import timedelta
from typing import Any

from django.db import migrations

FIRST_GAME_WITHIN = timedelta(hours=1)


def list_brought_puzzles(apps: Any, schema_editor: Any) -> None:
    """A check names who brought a puzzle, but lasts a day. After that, its first game does."""
    database = schema_editor.connection.alias
    publications = apps.get_model("studio", "Publication").objects.using(database)
    checks = apps.get_model("studio", "OwnPuzzle").objects.using(database)
    puzzles = apps.get_model("catalog", "Puzzle").objects.using(database)

    def add(row: Any, moment: Any) -> None:
        key = {"setter_id": row.player_id, "puzzle_id": row.puzzle_id, "link_id": row.link_id}
        publications.get_or_create({"created_at": moment}, brought=True, **key)

    for check in checks.filter(outcome__in=["added", "duplicate"]).exclude(puzzle=None):
        add(check, check.created_at)
    known = checks.filter(outcome="added").exclude(puzzle=None).values("puzzle")
    for puzzle in puzzles.filter(source="player").exclude(pk__in=known).only("created_at"):
        early = puzzle.attempts.filter(started_at__lt=puzzle.created_at + FIRST_GAME_WITHIN)
        first = early.filter(counted=True).order_by("started_at").first()
        if first and first.mode == "puzzle":
            add(first, puzzle.created_at)


class Migration(migrations.Migration):
    dependencies = [("studio", "0003_publications"), ("play", "0005_find_attempt_links")]

    operations = [migrations.RunPython(list_brought_puzzles, migrations.RunPython.noop)]
