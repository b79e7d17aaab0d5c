import gzip
import io
import os
from datetime import timedelta

import pytest
from allauth.account.models import EmailAddress
from django.apps import apps
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from accounts.models import User
from tests import factories
from tests.support.cookies import SESSION_COOKIE
from tests.support.players import Player
from tests.support.servers import Web, manage, production_environment
from tests.support.services import Postgres

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def player():
    player = factories.make_player("ada", date_joined=timezone.now() - timedelta(microseconds=7))
    group = Group.objects.create(name="Ünïcode\n\u2028 100%s")
    group.permissions.set(Permission.objects.all()[:3])
    player.groups.add(group)
    factories.play_through(factories.make_daily_attempt(player, factories.make_daily("tapa")))
    factories.client_for(factories.make_guest())
    return player


@pytest.fixture
def backup(player, tmp_path):
    call_command("backup", tmp_path / "shaka.backup", stderr=io.StringIO())
    return tmp_path / "shaka.backup"


def every_row():
    tables = [t for t in apps.get_models(include_auto_created=True) if not t._meta.proxy]
    return {t._meta.db_table: list(t._base_manager.order_by("pk").values()) for t in tables}


def restore(path, *options):
    call_command("restore", path, *options, stdout=io.StringIO())


def test_a_backup_covers_every_table_and_only_its_owner_can_read_it(backup):
    assert {*every_row(), "django_migrations"} == set(connection.introspection.table_names())
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_backup_replaces_no_other_kind_of_file(player, tmp_path):
    database, pipe = tmp_path / "shaka.sqlite3", tmp_path / "pipe"
    database.write_bytes(b"SQLite format 3")
    os.mkfifo(pipe)

    for path in (database, pipe):
        with pytest.raises(CommandError, match="is not a backup"):
            call_command("backup", path)

    assert database.read_bytes() == b"SQLite format 3"
    assert pipe.is_fifo()


def test_a_restore_brings_back_every_row_and_numbers_new_ones_after_them(backup, player):
    before = every_row()
    factories.make_player("later")
    Group.objects.all().delete()

    restore(backup, "--replace")

    assert every_row() == before
    assert factories.make_player("next").pk > player.pk


def test_an_older_backup_is_restored_and_then_migrated_to_the_present(backup, player):
    present = every_row()
    try:
        # Before allauth's migration that puts addresses in lower case, and before rooms.
        call_command("migrate", "account", "0005", verbosity=0)
        call_command("migrate", "rooms", "zero", verbosity=0)
        EmailAddress.objects.create(user=player, email="ADA@example.com")
        call_command("backup", backup, stderr=io.StringIO())
    finally:
        call_command("migrate", verbosity=0)

    restore(backup, "--replace")

    restored = every_row()
    assert [row["email"] for row in restored["account_emailaddress"]] == ["ada@example.com"]
    assert restored | {"account_emailaddress": []} == present


def test_a_restore_does_not_erase_players_unless_told_to(backup):
    factories.make_player("later")

    with pytest.raises(CommandError, match="--replace"):
        restore(backup)

    assert User.objects.filter(username="later").exists()


def rewritten(change):
    return lambda data: gzip.compress(b"".join(change(gzip.decompress(data).splitlines(True))))


def with_header_changed(old, new):
    return rewritten(lambda lines: [lines[0].replace(old, new), *lines[1:]])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-40], "not a whole"),
        (lambda data: b"hello", "not a whole"),
        (lambda data: b"", "not a Shaka backup"),
        (rewritten(lambda lines: lines[:-1]), "damaged"),
        (rewritten(lambda lines: [lines[0], *lines[2:]]), "damaged"),
        (with_header_changed(b"0001_initial", b"0099_later"), "newer version"),
        (with_header_changed(b'"version": 1', b'"version": 2'), "newer version"),
    ],
)
def test_a_damaged_backup_is_refused_and_changes_nothing(backup, damage, cause):
    factories.make_player("later")
    before = every_row()
    backup.write_bytes(damage(backup.read_bytes()))

    with pytest.raises(CommandError, match=cause):
        restore(backup, "--replace")

    assert every_row() == before


def test_a_site_moves_from_sqlite_to_postgres_with_every_row_and_sign_in(backup, player, tmp_path):
    cookie = factories.client_for(player).cookies[SESSION_COOKIE].value
    call_command("backup", backup, stderr=io.StringIO())
    before = every_row()
    on_sqlite = production_environment("", "", SHAKA_DATA_DIR=tmp_path / "data")
    manage(on_sqlite, "restore", backup)

    with Postgres() as postgres:
        on_postgres = production_environment(postgres.url(), "")
        moved = manage(on_sqlite, "backup", "-", text=False).stdout
        manage(on_postgres, "restore", "-", input=moved, text=False)
        manage(on_postgres, "backup", backup)
        with Web("shakaserver", "up", env=on_postgres) as server:
            returning = Player(server.url)
            returning.http.cookies[SESSION_COOKIE] = cookie
            assert returning.start("tapa")["solved"]
            assert not Player(server.url).start("tapa")["solved"]

    restore(backup, "--replace")
    assert every_row() == before
