from django.db import migrations


class Migration(migrations.Migration):
    """The table stays as it is, and `studio.0002` takes it over."""

    dependencies = [("curation", "0005_day_totals_and_records")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("OwnPuzzle")])
    ]
