import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("catalog", "0006_disclosed_puzzles"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Drill",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("genre", models.CharField(max_length=32)),
                ("pattern", models.CharField(max_length=32)),
                ("orientation", models.PositiveSmallIntegerField(null=True)),
                ("grid", models.JSONField()),
                ("marks", models.JSONField()),
                ("solution", models.JSONField(null=True)),
                (
                    "difficulty",
                    models.CharField(
                        choices=[
                            ("easy", "easy"),
                            ("medium", "medium"),
                            ("hard", "hard"),
                            ("expert", "expert"),
                        ],
                        max_length=8,
                    ),
                ),
                ("explanation", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "puzzle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drills",
                        to="catalog.puzzle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("cells", models.JSONField()),
                ("right", models.BooleanField()),
                ("answered_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "drill",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="drills.drill",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TutorialResult",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("genre", models.CharField(max_length=32)),
                ("finished", models.BooleanField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tutorials",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="drill",
            index=models.Index(fields=["genre", "pattern"], name="drill_pattern"),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(
                fields=("puzzle", "pattern"), name="one_drill_per_puzzle"
            ),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.UniqueConstraint(
                fields=("genre", "pattern", "orientation"), name="one_drill_per_orientation"
            ),
        ),
        migrations.AddConstraint(
            model_name="drill",
            constraint=models.CheckConstraint(
                condition=models.Q(("puzzle", None), ("orientation", None), _connector="XOR"),
                name="drill_has_one_source",
            ),
        ),
        migrations.AddConstraint(
            model_name="tutorialresult",
            constraint=models.UniqueConstraint(
                fields=("player", "genre"), name="one_result_per_tutorial"
            ),
        ),
    ]
