from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0011_pool_wanted_count"),
    ]

    operations = [
        migrations.AddField(
            model_name="sharelink",
            name="withdrawn",
            field=models.BooleanField(
                db_default=False,
                default=False,
                editable=False,
                help_text="Its setter has closed it.",
            ),
        ),
        migrations.AlterField(
            model_name="puzzle",
            name="source",
            field=models.CharField(
                choices=[
                    ("generated", "generated"),
                    ("imported", "imported"),
                    ("player", "brought by a player"),
                    ("setter", "accepted from a setter"),
                ],
                max_length=16,
            ),
        ),
    ]
