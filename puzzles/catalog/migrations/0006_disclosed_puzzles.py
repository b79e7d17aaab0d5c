from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0005_mark_plain_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="puzzle",
            name="disclosed",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="Drills or worksheets show its solution, so it is never a daily or a race.",
            ),
        ),
    ]
