import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_move_players_words"),
        ("rooms", "0003_fill_entry_status"),
    ]

    operations = [
        migrations.AddField(
            model_name="room",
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
