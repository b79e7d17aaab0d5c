import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from puzzles.catalog.dailies import DAYS_AHEAD
from puzzles.catalog.models import Pool, Slot
from puzzles.catalog.pools import fill_one
from puzzles.curation.overview import read_signs
from puzzles.curation.pool_gauges import read_gauges
from puzzles.genres import genre_names
from shakaserver.lib import heartbeat
from tests.curation.helpers import at, logged, submit, told
from tests.factories import (
    backdate,
    fill_only,
    get_pool,
    make_attempt,
    make_daily,
    make_daily_attempt,
    solve,
    stock,
)

DASHBOARD = "catalog_pool_changelist"
LATER = timezone.now() + timedelta(days=1)


def order(desk, pools, name, **more):
    return desk.post(at(DASHBOARD), {"pools": [pool.pk for pool in pools], "order": name, **more})


def gauge_of(pool):
    return next(gauge for gauge in read_gauges() if gauge.pool == pool)


def test_the_dashboard_shows_use_timing_failures_and_the_worker(desk, player):
    puzzle, _ = stock(count=2)
    make_attempt(player, puzzle)
    make_attempt(player, puzzle, counted=False)
    backdate(make_attempt(player, puzzle), 8 * 24 * 3600)
    figures = {"generated": 4, "generation_seconds": 1, "last_failure": "it ran dry"}
    Pool.objects.filter(pk=puzzle.pool_id).update(last_failure_at=timezone.now(), **figures)

    page = desk.get(at(DASHBOARD)).text

    for words in ("<b>2</b> of 20", "1 played", "250 ms each", "it ran dry", "No worker is alive"):
        assert words in page
    heartbeat.beat()
    assert "A worker is alive" in desk.get(at(DASHBOARD)).text


@pytest.mark.parametrize(
    ("fields", "state"),
    [
        ({"target": 2}, "full"),
        ({"target": 4}, "filling"),
        ({"target": 20}, "low"),
        ({"target": 2, "needs_approval": True}, "awaiting approval"),
        ({"paused": True}, "paused"),
        ({"resting_until": LATER}, "resting"),
    ],
)
def test_a_pools_state_follows_what_it_can_serve(db, fields, state):
    Pool.objects.update(**fields)
    stock(count=2)

    assert gauge_of(get_pool()).state == state


def test_a_pool_reads_as_empty_only_while_nothing_awaits_approval(desk):
    Pool.objects.update(target=2, needs_approval=True)
    assert gauge_of(get_pool()).state == "empty"
    stock(count=2)

    assert ">awaiting approval<" in desk.get(at(DASHBOARD)).text
    assert ">2 to approve<" in desk.get(at("index")).text
    assert "Still awaiting review: 2 puzzles." in told(order(desk, [get_pool()], "drop_approval"))


def test_pools_are_changed_together_and_each_change_is_logged(desk):
    pools = list(Pool.objects.all()[:2])

    order(desk, pools, "target", target=7)
    order(desk, pools, "pause", target="ignored")
    order(desk, pools, "require_approval")

    assert list(Pool.objects.filter(target=7, paused=True, needs_approval=True)) == pools
    assert len(logged()) == 6


@pytest.mark.parametrize("target", ["", "-1", "many", "10001"])
def test_a_bad_target_is_refused(desk, target):
    assert "whole number from 0" in told(order(desk, [get_pool()], "target", target=target))
    assert get_pool().target == 20


def test_fill_now_wakes_a_resting_pool_and_fills_it(desk, worker):
    pool, paused = get_pool("tapa", "6x6", "easy"), get_pool()
    fill_only(pool, 2)
    Pool.objects.update(resting_until=LATER)

    with worker():
        response = order(desk, [pool, paused], "fill")

    assert told(response) == "Filling 1 pool first. Passed over 1 pool: paused or full."
    assert gauge_of(pool).state == "full"


def test_a_pools_own_form_changes_it(desk):
    desk.post(at("catalog_pool_change", get_pool().pk), {"target": 5, "paused": "on"})

    assert (get_pool().target, get_pool().paused, len(logged())) == (5, True, 1)


def test_the_overview_is_calm_only_when_nothing_needs_a_curator(desk, player):
    def troubles():
        return [sign.title for sign in read_signs(read_gauges()) if not sign.is_good]

    assert troubles() == ["Pools stocked", "Dailies", "Worker"]
    Pool.objects.update(target=0)
    heartbeat.beat()
    dailies = [make_daily(genre, -days) for genre in genre_names() for days in range(DAYS_AHEAD)]
    assert troubles() == ["Dailies"]
    Slot.objects.exclude(series="daily").delete()
    assert "Stocked, and in good order" in desk.get(at("index")).text

    solve(make_daily_attempt(player, dailies[0]), seconds=0)
    assert troubles() == ["Flagged times"]


def test_a_new_site_needs_no_curator_while_its_worker_catches_up(desk, settings):
    settings.POOL_STYLE = "composed"
    heartbeat.beat()
    Pool.objects.filter(pk=get_pool("tapa", "12x12", "easy").pk).update(target=0)
    overview, calendar = desk.get(at("index")).text, at("catalog_daily_changelist")
    assert "Stocking up, and nothing needs you" in overview
    assert ">not stocked<" in overview
    assert "being made" in desk.get(calendar).text
    assert "tag bad" not in desk.get(calendar).text

    Pool.objects.update(paused=True)
    assert "2 things need you" in desk.get(at("index")).text
    assert "tag bad" in desk.get(calendar).text


def test_a_curator_sets_a_pools_style_and_sees_how_much_is_still_plain(desk):
    pool = stock("tapa", "6x6", "medium", count=2)[0].pool

    order(desk, [pool], "composed")
    assert gauge_of(pool).pool.current_style == "composed"
    assert "2 still plain" in desk.get(at(DASHBOARD)).text

    submit(desk, desk.get(at("catalog_pool_change", pool.pk)), "Save", target=2, style="plain")
    assert (gauge_of(pool).pool.style, gauge_of(pool).stand_ins) == ("plain", 0)


def test_a_boards_page_names_its_style_and_idea_and_the_command_that_makes_it_again(desk, capsys):
    pool = get_pool("tapa", "6x6", "medium")
    order(desk, [pool], "composed")
    fill_one(pool.pk)
    pool.puzzles.update(idea="Only 3s")
    puzzle = pool.puzzles.get()

    page = desk.get(at("catalog_puzzle_change", puzzle.pk)).text
    call_command(*re.search(r"<code>shakaserver (.*?)</code>", page)[1].split(), "--json")

    assert json.loads(capsys.readouterr().out)["grid"] == puzzle.grid
    assert f"Composed, version {pool.rules.composer.version}" in page
    assert "Only 3s" in page
    assert "only with version" not in page
    pool.puzzles.update(generator_version=0)
    assert "only with version 0" in desk.get(at("catalog_puzzle_change", puzzle.pk)).text
