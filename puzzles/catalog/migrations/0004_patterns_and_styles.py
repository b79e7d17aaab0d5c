from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_move_players_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="pool",
            name="plain_until",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="pool",
            name="style",
            field=models.CharField(
                blank=True,
                choices=[("plain", "plain"), ("composed", "composed")],
                help_text="The style of new puzzles. A size that cannot be composed is always plain.",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="generator_version",
            field=models.PositiveSmallIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="hints_version",
            field=models.PositiveSmallIntegerField(default=0, editable=False),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="idea",
            field=models.JSONField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="patterns",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.AddField(
            model_name="puzzle",
            name="style",
            field=models.CharField(
                blank=True,
                choices=[("plain", "plain"), ("composed", "composed")],
                editable=False,
                max_length=16,
            ),
        ),
        migrations.AddIndex(
            model_name="puzzle",
            index=models.Index(fields=["hints_version", "id"], name="puzzle_hints_version"),
        ),
    ]
