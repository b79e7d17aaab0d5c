"""Django's database sessions and their users, which every request reads."""

from django.contrib.sessions.backends import db
from django.db import connection
from django.utils import timezone

from accounts.models import User
from shakaserver.lib.prepared_sql import Columns, first_row

USER = Columns(User)
SELECT_USER = f"SELECT {USER.listed()} FROM accounts_user WHERE id = %s AND is_active"
SELECT_DATA = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        row = first_row(SELECT_DATA, [self.session_key, now])
        # Django's own way also forgets a key that leads nowhere.
        return self.decode(next(row)) if row else super().load()


def active_user(user_id: int) -> User | None:
    row = first_row(SELECT_USER, [user_id])
    return USER.load(row) if row else None
