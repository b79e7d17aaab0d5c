import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_move_players_words"),
        ("play", "0003_find_spare_boards"),
    ]

    operations = [
        migrations.AddField(
            model_name="attempt",
            name="link",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="catalog.sharelink",
            ),
        ),
    ]
