import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("catalog", "0009_series_boards")]

    operations = [
        migrations.CreateModel(
            name="JobStart",
            fields=[
                ("job", models.CharField(max_length=100, primary_key=True, serialize=False)),
                ("starts", models.PositiveSmallIntegerField(default=1)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("set_aside", models.BooleanField(default=False)),
            ],
        ),
    ]
