import django.db.models.deletion
from django.db import migrations, models

import puzzles.catalog.models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="ShareLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=puzzles.catalog.models.new_share_code,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=200)),
                ("credit", models.CharField(blank=True, max_length=500)),
            ],
        ),
        migrations.AddField(
            model_name="puzzle",
            name="keeps_link",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="It was shared before it came to await approval, so its links still open.",
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(
                condition=models.Q(("status", "pending")), fields=["id"], name="puzzle_pending"
            ),
        ),
        migrations.AddField(
            model_name="sharelink",
            name="puzzle",
            field=models.ForeignKey(
                editable=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="links",
                to="catalog.puzzle",
            ),
        ),
    ]
