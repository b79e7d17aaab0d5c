"""A whole site behind a real PgBouncer in transaction mode."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from shakaserver.lib.postgresql.base import PreparingConnection
from tests.support.players import Player, solution_of, solving_moves
from tests.support.servers import Web, manage, production_environment
from tests.support.services import PgBouncer, Postgres

OUTLIERS = """
from puzzles.catalog.models import Pool
from puzzles.curation.statistics import find_outliers
print(len([find_outliers(pool.pk) for pool in Pool.objects.all()]))
"""


@pytest.fixture(scope="module")
def pooler():
    with Postgres() as postgres, PgBouncer(postgres) as pooler:
        yield pooler


@pytest.fixture(scope="module")
def site(pooler):
    with Web("shakaserver", "up", env=production_environment(pooler.url, "")) as web:
        Player(web.url).start()
        pooler.postgres.query("UPDATE catalog_pool SET paused = true")
        yield web


def play_and_export(site):
    player = Player(site.url)
    attempt = player.start()
    for move in solving_moves(attempt)[:10]:
        player.send_moves(attempt, move).raise_for_status()
    assert player.submit(attempt, solution_of(attempt)).json()["solved"]
    assert attempt["id"] in player.get("me/export/").raise_for_status().text


def test_players_save_solve_and_export_at_once(site):
    with ThreadPoolExecutor() as threads:
        list(threads.map(play_and_export, [site] * 4))

    assert "Traceback" not in site.output


def test_puzzles_are_exported(site):
    lines = manage(site.env, "export_puzzles").stdout.splitlines()

    assert "shakashaka" in {json.loads(line)["genre"] for line in lines}


def test_every_pool_is_searched_for_outliers(site, pooler):
    [(pools,)] = pooler.postgres.query("SELECT count(*) FROM catalog_pool")

    assert manage(site.env, "shell", "--command", OUTLIERS).stdout.endswith(f"\n{pools}\n")


def test_a_backup_is_made_and_restored(site, pooler, tmp_path):
    made = manage(site.env, "backup", tmp_path / "backup").stderr
    pooler.postgres.query("CREATE DATABASE copy")
    env = site.env | {"DATABASE_URL": pooler.url.removesuffix("postgres") + "copy"}

    assert manage(env, "restore", tmp_path / "backup").stdout == made


def test_statements_are_prepared_behind_a_pooler_only_on_request(pooler):
    def threshold(url, asked=None):
        with PreparingConnection.connect(url, autocommit=True, prepare_threshold=asked) as link:
            return link.prepare_threshold

    assert threshold(pooler.postgres.url()) == 1
    assert threshold(pooler.url) is None
    assert threshold(pooler.url, asked=1) == 1
