from puzzles.catalog.models import Puzzle
from puzzles.curation.collections import collection_named
from tests.curation.helpers import at, link
from tests.factories import client_for, make_attempt, make_daily, make_puzzle, solve, stock


def collect(name, puzzles, **fields):
    chosen = Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in puzzles])
    chosen.update(collection=collection_named(name), **fields)


def test_collections_list_what_can_be_played_with_credits_and_progress(
    api, player, django_assert_num_queries
):
    secret = make_daily().puzzle
    solved, fresh, retired = stock(count=3)
    collect("Autumn", [secret, solved, fresh], credit="Ada <L>")
    collect("Gone", [retired], status="retired")
    solve(make_attempt(player, solved))
    api.get("/collections/")

    with django_assert_num_queries(5):
        shelves = api.get("/collections/").text
    with django_assert_num_queries(6):
        wall = api.get("/collections/autumn/").text

    assert "2 puzzles, 1 solved" in shelves
    assert "Gone" not in shelves
    assert [puzzle.code in wall for puzzle in (secret, solved, fresh)] == [False, True, True]
    assert (wall.count("Ada &lt;L&gt;"), wall.count("Solved")) == (2, 1)


def test_a_visitor_can_browse(db):
    visitor = client_for(None)
    assert "No collections yet" in visitor.get("/collections/").text
    collect("パズル", stock())

    assert "1 puzzle" in visitor.get("/collections/").text
    assert visitor.get("/collections/パズル/?page=99").status_code == 200
    assert visitor.get("/collections/absent/").status_code == 404


def test_a_puzzle_put_in_a_collection_cannot_be_drawn_as_a_daily(desk):
    desk.post(
        at("catalog_puzzle_change", make_puzzle().pk), {"collection": collection_named("A").pk}
    )

    assert not Puzzle.objects.in_stock().exists()


def test_a_share_link_shows_the_clues_the_credit_and_the_ways_to_play(api):
    puzzle = make_puzzle("tapa")
    Puzzle.objects.update(credit="Ada")

    page = api.get(f"/p/{puzzle.code}/").text

    for words in ("Credit: Ada", link(puzzle.grid), f"/rooms/?puzzle={puzzle.code}"):
        assert words in page
    assert "data-marks" not in page


def test_a_share_link_shows_nothing_of_a_held_or_withdrawn_puzzle(api):
    held, retired, pending = make_daily().puzzle, *stock(count=2)
    Puzzle.objects.filter(pk=retired.pk).update(status="retired")
    Puzzle.objects.filter(pk=pending.pk).update(status="pending")

    pages = [api.get(f"/p/{puzzle.code}/") for puzzle in (held, retired, pending)]

    assert [page.status_code for page in pages] == [403, 410, 404]
    assert not any("data-grid" in page.text for page in pages)
