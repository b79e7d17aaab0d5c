from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0003_find_own_puzzle_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="ownpuzzle",
            name="detail",
            field=models.TextField(blank=True),
        ),
    ]
