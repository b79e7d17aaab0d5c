import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_move_players_words"),
        ("curation", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("location", models.TextField()),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.AddField(
            model_name="ownpuzzle",
            name="link",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="catalog.sharelink",
            ),
        ),
        migrations.AlterField(
            model_name="importitem",
            name="outcome",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="ownpuzzle",
            name="outcome",
            field=models.CharField(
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
    ]
