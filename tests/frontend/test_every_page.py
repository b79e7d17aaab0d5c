import re

import pytest
from django.contrib.staticfiles import finders

from accounts.models import User
from puzzles.genres import genre_names
from tests.factories import client_for, make_attempt, make_daily, make_daily_attempt, make_player
from tests.frontend.history import add_history
from tests.frontend.pages import GENRE_PAGES, PAGES, json_attributes, links

pytestmark = pytest.mark.django_db

QUERIES = {
    "/": 13,
    "/progress/": 7,
    "/levels/tapa/": 4,
    "/calendar/tapa/": 7,
    "/leaderboard/tapa/": 8,
}


@pytest.mark.parametrize("path", PAGES)
def test_viewing_sets_the_csrf_cookie_and_creates_no_user(client, path):
    response = client.get(path)
    assert response.status_code == 200
    assert set(response.cookies) == {"csrftoken"}
    assert "no-store" in response["Cache-Control"]
    assert not User.objects.exists()


@pytest.mark.parametrize("path", GENRE_PAGES)
def test_an_unknown_genre_has_no_page(client, path):
    assert client.get(path.format("sudoku")).status_code == 404


def test_no_page_holds_an_unstarted_daily_or_an_unsolved_solution(player, ada):
    dailies = [make_daily(genre, ago) for genre in genre_names() for ago in (-1, 0, 1)]
    for daily in dailies:
        make_daily_attempt(make_player(), daily)
    unsolved = make_attempt(player).puzzle
    shown = []
    for path in PAGES:
        response = ada.get(path)
        shown += json_attributes(response, "data-grid") + json_attributes(response, "data-marks")
    assert unsolved.grid in shown
    assert unsolved.solution not in shown
    for daily in dailies:
        assert daily.puzzle.grid not in shown
        assert daily.puzzle.solution not in shown


def test_every_link_and_asset_leads_somewhere(player, ada):
    solved = add_history(player, days=range(2))
    pages = [ada.get(path) for path in [*PAGES, f"/review/{solved.pk}/"]]
    paths = {url.partition("#")[0] for page in pages for url in links(page) if url[:1] == "/"}
    assert [path for path in paths if ada.get(path, follow=True).status_code != 200] == []
    assets = {name for page in pages for name in re.findall(r'"/static/([^"]+)"', page.text)}
    assert [name for name in assets if not finders.find(name)] == []


@pytest.mark.parametrize("days", [1, 4])
def test_list_pages_take_as_many_queries_however_much_they_list(
    player, ada, days, django_assert_num_queries, mid_march
):
    add_history(player, days=range(days))
    ada.get("/settings/")  # The first visit of an hour also renews the session.
    for path, count in QUERIES.items():
        with django_assert_num_queries(count, info=path):
            ada.get(path)


def test_signing_in_or_up_leads_back_to_the_page(client):
    found = links(client.get("/daily/tapa/?from=a&b"))
    assert "/accounts/login/?next=%2Fdaily%2Ftapa%2F%3Ffrom%3Da%26b" in found
    assert "/accounts/signup/?next=%2Fdaily%2Ftapa%2F%3Ffrom%3Da%26b" in found


def test_an_account_page_passes_on_the_way_back(client):
    found = links(client.get("/accounts/signup/?next=/daily/tapa/"))
    to_sign_in = {url for url in found if url.startswith("/accounts/login/")}
    assert to_sign_in == {"/accounts/login/?next=%2Fdaily%2Ftapa%2F"}


def test_only_staff_get_a_link_to_the_admin(ada):
    assert "/admin/" in links(client_for(make_player(is_staff=True)).get("/"))
    assert "/admin/" not in links(ada.get("/"))


def test_the_manifest_and_favicon_name_real_icons(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert manifest["display"] == "standalone"
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for url in [*(icon["src"] for icon in manifest["icons"]), client.get("/favicon.ico").url]:
        assert finders.find(url.removeprefix("/static/"))
