"""What holds for every page of the desk: who may use it, and how many queries it takes."""

import pytest
from django.contrib.auth.models import Group, Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from puzzles.catalog.clock import today
from puzzles.catalog.models import Puzzle
from puzzles.curation import feedback
from puzzles.curation.collections import collection_named
from puzzles.curation.curators import GROUP_NAME, RIGHTS, create_curators
from puzzles.curation.models import Import, Outlier
from puzzles.curation.templatetags.desk import SECTIONS
from tests.curation.helpers import act, at, desk_for, status_of
from tests.factories import make_daily, make_daily_attempt, make_player, make_puzzle, solve

# Each count includes the session, the user, two for their rights and the log's newest entry.
QUERIES = {
    "index": 18,
    "catalog_pool_changelist": 9,
    "catalog_puzzle_changelist": 9,
    "catalog_puzzle_review": 20,
    "catalog_daily_changelist": 12,
    "catalog_collection_changelist": 7,
    "curation_report_changelist": 7,
    "curation_outlier_changelist": 7,
    "curation_result_changelist": 7,
    "curation_import_changelist": 7,
    "curation_action_changelist": 7,
}


def add_one_of_everything(desk, number):
    daily, player = make_daily(days_ago=-number), make_player()
    attempt = solve(make_daily_attempt(player, daily))
    feedback.vote(attempt, True)
    feedback.report(attempt, "other", "")
    Outlier.objects.create(puzzle=daily.puzzle, solves=5, median_ms=9, usual_ms=3, factor=3)
    Puzzle.objects.filter(pk=daily.puzzle_id).update(collection=collection_named(f"Set {number}"))
    Import.objects.create(name="links", curator=player)
    act(desk, "catalog_puzzle", "verify", [daily.puzzle])
    return attempt


def count_queries(desk, name):
    with CaptureQueriesContext(connection) as queries:
        assert desk.get(at(name)).status_code == 200
    return len(queries)


def test_every_list_takes_a_fixed_number_of_queries(desk):
    for number in range(3):
        add_one_of_everything(desk, number)
    desk.get(at("catalog_puzzle_review"), {"confirmed": ""})

    assert {name: count_queries(desk, name) for name in QUERIES} == QUERIES


def test_every_list_is_headed_by_its_name_in_the_menu(desk):
    for label, name, _ in SECTIONS:
        if name.endswith("changelist") and name in QUERIES:
            assert desk.get(at(name)).context["title"] == label


def test_migrate_makes_the_curators_group_and_keeps_rights_that_were_added(db):
    group = Group.objects.get(name=GROUP_NAME)
    wanted = sum(len(verbs) for models in RIGHTS.values() for verbs in models.values())
    assert group.permissions.count() == wanted

    group.permissions.set(Permission.objects.filter(codename="view_user"))
    create_curators("default")

    assert group.permissions.count() == wanted + 1


@pytest.mark.parametrize("model", ["accounts_user", "accounts_guest", "auth_group"])
def test_a_curator_cannot_manage_users(desk, model):
    assert desk.get(at(f"{model}_changelist")).status_code == 403
    assert desk.post(at(f"{model}_add")).status_code == 403


def test_staff_without_the_group_see_nothing_and_viewers_change_nothing(desk):
    puzzle = add_one_of_everything(desk, 0).puzzle
    staff = make_player(is_staff=True)
    outsider = desk_for(staff)
    day = at("catalog_daily_day", puzzle.genre, today())
    pages = [at(name) for name in QUERIES if name != "index"]
    pages += [
        day,
        at("catalog_puzzle_change", puzzle.pk),
        at("catalog_pool_change", puzzle.pool_id),
    ]
    pages += [at("curation_import_change", Import.objects.get().pk)]
    writes = [
        day,
        at("catalog_pool_changelist"),
        at("curation_import_add"),
        at("curation_outlier_measure"),
    ]
    writes += [at(f"catalog_puzzle_{verb}", puzzle.pk) for verb in ("decide", "trial")]

    assert {
        outsider.get(url).status_code for url in [*pages, at("catalog_puzzle_path", puzzle.pk)]
    } == {403}
    assert "Pools stocked" not in outsider.get(at("index")).text

    staff.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    assert {outsider.get(url).status_code for url in pages} == {200}
    assert {outsider.post(url).status_code for url in writes} == {403}
    act(outsider, "catalog_puzzle", "retire", [puzzle], confirmed="")
    assert status_of(puzzle) == "live"


def test_the_desk_does_not_stop_a_superuser_from_deleting_an_account(desk, curator):
    player = add_one_of_everything(desk, 0).player
    boss = desk_for(make_player(is_staff=True, is_superuser=True))

    for user in (player, curator):
        boss.post(at("accounts_user_delete", user.pk), {"post": "yes"})

    assert not User.objects.filter(pk__in=[player.pk, curator.pk]).exists()


def test_the_log_keeps_accounts_from_curators(desk):
    boss, victim = desk_for(make_player(is_staff=True, is_superuser=True)), make_player("private")
    boss.post(at("accounts_user_delete", victim.pk), {"post": "yes"})

    assert "private" not in desk.get(at("curation_action_changelist")).text


def test_the_log_and_histories_outlive_their_curator(desk, curator):
    puzzle, boss = make_puzzle(), desk_for(make_player(is_staff=True, is_superuser=True))
    act(desk, "catalog_puzzle", "retire", [puzzle])
    assert "Log entr" not in boss.get(at("accounts_user_delete", curator.pk)).text

    boss.post(at("accounts_user_delete", curator.pk), {"post": "yes"})

    name = f"deleted: cora ({curator.pk})"
    for url in (at("curation_action_changelist"), at("catalog_puzzle_history", puzzle.pk)):
        page = boss.get(url).text
        assert name in page
        assert "Retired." in page
    stand_in = User.objects.get(username=name)
    assert not any([stand_in.is_active, stand_in.is_staff, stand_in.has_usable_password()])
    assert name not in boss.get(at("accounts_user_changelist")).text
    assert make_player("cora")
