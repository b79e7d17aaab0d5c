from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0005_find_room_links")]

    operations = [
        migrations.AddField(
            model_name="game",
            name="deleted_seats",
            field=models.JSONField(
                blank=True, default=list, help_text="The seat of each racer deleted mid-race."
            ),
        ),
    ]
