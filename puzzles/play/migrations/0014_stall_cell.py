from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0013_attempt_time_to_beat"),
    ]

    operations = [
        migrations.AddField(
            model_name="stall",
            name="cell",
            field=models.JSONField(help_text="The cell that it marks. Null if unknown.", null=True),
        ),
    ]
