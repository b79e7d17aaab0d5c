"""The prepared SQL must give what the ORM gives."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection

from accounts.models import User
from accounts.sessions import active_user
from puzzles.play.attempts import lock_attempt
from puzzles.play.models import Attempt, Mode
from puzzles.play.sql import select_daily, select_in_full
from tests.factories import make_attempt, make_daily, make_daily_attempt, make_player, solve


def values(instance):
    fields = instance._meta.concrete_fields if instance else ()
    return [(type(value), value) for value in (getattr(instance, f.attname) for f in fields)]


def in_full(attempt):
    return [values(part) for part in (attempt, attempt.board, attempt.puzzle, attempt.daily)]


def test_an_attempt_is_read_whole_in_one_query(player, django_assert_num_queries):
    for made in (make_attempt(player), solve(make_daily_attempt(player, make_daily()))):
        with django_assert_num_queries(1):
            read = in_full(select_in_full(player.pk, made.pk))

        assert read == in_full(Attempt.objects.get(pk=made.pk))


def test_what_a_move_needs_of_a_shared_board_is_read_in_one_query(
    player, django_assert_num_queries
):
    made = make_attempt(player, mode=Mode.COOP, seat=2)

    with django_assert_num_queries(1):
        attempt = lock_attempt(player, made.pk)
        assert (attempt.shared_board, attempt.seat, attempt.closed) == (True, 2, False)


def test_a_daily_is_found_by_its_player_genre_and_date(player):
    daily = make_daily("tapa")
    attempt = make_daily_attempt(player, daily)

    assert select_daily(player.pk, "tapa", daily.date) == attempt
    assert select_daily(player.pk, "shakashaka", daily.date) is None
    assert select_daily(player.pk, "tapa", daily.date - timedelta(days=1)) is None
    assert select_daily(make_player().pk, "tapa", daily.date) is None


def test_a_user_is_read_whole_unless_switched_off(player):
    assert values(active_user(player.pk)) == values(User.objects.get(pk=player.pk))

    User.objects.update(is_active=False)

    assert active_user(player.pk) is None


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only Postgres prepares statements")
def test_postgres_plans_a_written_statement_once(player):
    for _ in range(3):
        select_in_full(player.pk, uuid4())

    with connection.cursor() as cursor:
        cursor.execute("SELECT statement FROM pg_prepared_statements")
        assert sum("LEFT JOIN catalog_daily" in sql for (sql,) in cursor.fetchall()) == 1
