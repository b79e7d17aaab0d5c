from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0007_fill_attempt_flags")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="nudged_at",
            field=models.DateTimeField(blank=True, help_text="The first nudge.", null=True),
        ),
        migrations.AddField(
            model_name="attempt",
            name="given_up_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="exclusion",
            field=models.CharField(
                blank=True,
                choices=[
                    ("saw_solution", "saw the solution as staff"),
                    ("gave_up", "gave up on another board of the puzzle"),
                    ("too_fast", "flagged as too fast"),
                    ("struck", "struck by staff"),
                ],
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="stall",
            name="pattern",
            field=models.CharField(blank=True, max_length=32),
        ),
    ]
