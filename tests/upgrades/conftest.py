"""What each release stored, and that same site once today's code has opened it."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import product
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.support.players import Player
from tests.support.processes import environment
from tests.support.revisions import Revision
from tests.support.servers import Web, manage
from tests.support.services import Postgres

RELEASES = [
    "f222af9",
]

HISTORY = Path(__file__).with_name("history.py")
# It is about noon there, so no day ends between the history and the last test.
TIME_ZONE = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"


class Installation:
    """A data folder, with its database inside it or on a Postgres server."""

    def __init__(self, folder, postgres=None):
        self.folder = folder
        self.database_url = ""
        if postgres:
            name = f"site_{uuid4().hex}"
            postgres.query(f"CREATE DATABASE {name}")
            self.database_url = postgres.url(name)
        self.env = environment(
            SHAKA_DATA_DIR=folder,
            DATABASE_URL=self.database_url,
            SHAKA_PLAIN_HTTP="true",
            TIME_ZONE=TIME_ZONE,
        )

    def tables(self):
        """Each table's rows as dictionaries, read with no help from the code under test."""
        if self.database_url:
            connection = psycopg.connect(self.database_url)
            names = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
        else:
            connection = sqlite3.connect(self.folder / "shaka.sqlite3")
            names = "SELECT name FROM sqlite_master WHERE type = 'table'"
        with closing(connection):
            tables = {name for (name,) in connection.execute(names)} - {"sqlite_sequence"}
            return {table: _rows(connection, table) for table in tables}


def _rows(connection, table):
    cursor = connection.execute(f'SELECT * FROM "{table}"')
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]


class Release:
    """A release's code, and what it stored: a data folder, a backup and a record of its answers."""

    def __init__(self, commit, folder):
        self.code = Revision(commit, folder / "code")
        self.backup = folder / "backup"
        self._original = Installation(folder / "data")
        self.code.python(self._original.env, HISTORY, folder / "record.json")
        self.code.manage(self._original.env, "backup", self.backup)
        self.record = json.loads((folder / "record.json").read_text(encoding="utf-8"))
        assert Path(self.record["code"]).is_relative_to(self.code.folder)

    def copy_to(self, installation):
        shutil.copytree(self._original.folder, installation.folder, dirs_exist_ok=True)
        if installation.database_url:
            self.code.manage(installation.env, "restore", self.backup)

    def copy_key_to(self, installation):
        """Sessions are signed with the key, which an operator keeps beside the backup."""
        shutil.copy(self._original.folder / "secret-key", installation.folder)


@dataclass
class Upgrade:
    """The tables are as they were before today's server began to serve."""

    url: str
    record: dict
    tables_before: dict
    tables_after: dict

    def returning(self, name):
        """A player whose browser holds only the cookies that the release gave it."""
        player = Player(self.url)
        player.http.cookies.clear()
        for cookie, value in self.record["cookies"][name].items():
            player.http.cookies.set(cookie, value, domain="127.0.0.1")
        return player


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def left_by(tmp_path_factory):
    """A function that gives a release, an installation as it left it, and that one's tables."""

    @cache
    def release_at(commit):
        return Release(commit, tmp_path_factory.mktemp("release"))

    @cache
    def installed(commit, postgres):
        release = release_at(commit)
        installation = Installation(tmp_path_factory.mktemp("data"), postgres)
        release.copy_to(installation)
        return release, installation, installation.tables()

    return installed


@pytest.fixture(
    scope="module",
    params=list(product(RELEASES, ["sqlite", "postgres"], ["migrate", "restore"])),
    ids="-".join,
)
def upgrade(request, left_by, tmp_path_factory):
    commit, database, way = request.param
    postgres = request.getfixturevalue("postgres") if database == "postgres" else None
    release, installation, before = left_by(commit, postgres)
    if way == "migrate":
        manage(installation.env, "migrate")
    else:
        installation = Installation(tmp_path_factory.mktemp("data"), postgres)
        release.copy_key_to(installation)
        manage(installation.env, "restore", release.backup)
    after = installation.tables()
    with Web("shakaserver", "up", env=installation.env, cwd=installation.folder) as server:
        yield Upgrade(server.url, release.record, before, after)
