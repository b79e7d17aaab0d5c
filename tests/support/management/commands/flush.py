"""Replaces Django's `flush`, which ends every transactional test, with a quicker one.

Django's truncates each table and runs `post_migrate` to work out its rows again.
"""

from django.apps import apps
from django.core.management.commands import flush
from django.db import connection, transaction

_migrated_rows = {}


def remember_migrated_rows():
    """Permissions, pools and the like: what a new database holds."""
    for model in apps.get_models(include_auto_created=True):
        if not model._meta.proxy:
            _migrated_rows[model] = list(model._base_manager.order_by("pk"))


class Command(flush.Command):
    @transaction.atomic
    def handle(self, **options):
        tables = [connection.ops.quote_name(model._meta.db_table) for model in _migrated_rows]
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                # The lock waits for a server's last writes, which DELETE would not see.
                deletions = "".join(f"DELETE FROM {table};" for table in tables)
                cursor.execute(f"LOCK {', '.join(tables)}; {deletions}")
            else:
                for table in tables:
                    cursor.execute(f"DELETE FROM {table}")
        for model, rows in _migrated_rows.items():
            model._base_manager.bulk_create(rows)
