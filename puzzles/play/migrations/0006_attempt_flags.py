from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0005_find_attempt_links")]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="shared_board",
            field=models.BooleanField(default=False, help_text="Others play on the same board."),
        ),
        migrations.AddField(
            model_name="attempt",
            name="contested",
            field=models.BooleanField(default=False, help_text="Others race on the same puzzle."),
        ),
    ]
