"""Django's database sessions, read by a statement that need not be built for each request."""

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

SELECT = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        with connection.cursor() as cursor:
            cursor.execute(SELECT, [self.session_key, now])
            row = cursor.fetchone()
        # Django's own way also forgets a key that leads nowhere.
        return self.decode(row[0]) if row else super().load()
