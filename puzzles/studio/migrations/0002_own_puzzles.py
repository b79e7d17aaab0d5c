import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

OWN_PUZZLE = migrations.CreateModel(
    name="OwnPuzzle",
    fields=[
        ("genre", models.CharField(blank=True, max_length=32)),
        ("grid", models.JSONField(default=list)),
        ("title", models.CharField(blank=True, max_length=200)),
        ("credit", models.CharField(blank=True, max_length=500)),
        (
            "outcome",
            models.CharField(
                choices=[
                    ("waiting", "waiting"),
                    ("added", "added"),
                    ("duplicate", "duplicate"),
                    ("gathered", "gathered"),
                    ("unsolvable", "unsolvable"),
                    ("not_unique", "not unique"),
                    ("undecided", "undecided"),
                    ("unreadable", "unreadable"),
                    ("held", "held"),
                ],
                default="waiting",
                max_length=16,
            ),
        ),
        ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
        (
            "player",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="own_puzzles",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        (
            "puzzle",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="catalog.puzzle",
            ),
        ),
        (
            "link",
            models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="catalog.sharelink",
            ),
        ),
        ("detail", models.TextField(blank=True)),
    ],
    options={"db_table": "curation_ownpuzzle"},
)


class Migration(migrations.Migration):
    """The table is the one that `curation` made."""

    dependencies = [("studio", "0001_initial"), ("curation", "0006_hand_own_puzzles_to_the_studio")]

    operations = [migrations.SeparateDatabaseAndState(state_operations=[OWN_PUZZLE])]
