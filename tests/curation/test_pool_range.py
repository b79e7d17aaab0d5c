import pytest

from puzzles.catalog.models import Pool
from puzzles.catalog.pools import fill_one, neediest_first
from tests.curation.helpers import at, logged, told
from tests.factories import client_for, get_pool, make_player, stock

FREE = {"genre": "tapa", "mode": "free"}


def add(desk, size, difficulty="easy", genre="tapa", **more):
    form = {"genre": genre, "size": size, "difficulty": difficulty, **more}
    return desk.post(at("catalog_pool_new"), form)


def order(desk, name, *pools):
    form = {"pools": [pool.pk for pool in pools], "order": name}
    return told(desk.post(at("catalog_pool_changelist"), form))


def play(api, size, difficulty="easy"):
    return api.post("/api/v1/attempts/", {**FREE, "size": size, "difficulty": difficulty})


def tapa_in(api):
    return next(genre for genre in api.get("/api/v1/genres/").json() if genre["name"] == "tapa")


def test_a_new_site_offers_a_few_big_boards_and_makes_them_last(api):
    big = Pool.objects.filter(rows__in=[15, 20], offered=True)

    assert tapa_in(api)["sizes"][-3:] == ["12x12", "15x15", "20x20"]
    assert [pool.target for pool in big] == [2] * 12
    assert set(list(neediest_first())[-12:]) == set(big)


@pytest.mark.parametrize("size", ["15x15", "20x20"])
def test_free_play_and_rooms_take_big_boards(api, genre_name, size):
    kind = {"genre": genre_name, "size": size, "difficulty": "medium"}

    free = api.post("/api/v1/attempts/", {"mode": "free", **kind})
    room = api.post("/api/v1/rooms/", {"kind": "race", **kind})

    assert (free.status_code, free.json()["code"]) == (503, "pool_filling")
    assert (room.status_code, room.json()["size"]) == (201, size)


def test_an_added_pool_is_filled_and_offered_everywhere(desk, api):
    add(desk, "5×7", offered="on", target=1)
    pool = get_pool("tapa", "5x7", "easy")
    fill_one(pool.pk)
    room = api.post("/api/v1/rooms/", {"kind": "coop", "genre": "tapa", "size": "5x7"}).json()

    assert (pool.target, logged()) == (1, ["Added this pool."])
    assert play(api, "5x7").status_code == 201
    assert (room["size"], room["difficulty"]) == ("5x7", "easy")
    assert {"size": "5x7", "difficulty": "easy"} in tapa_in(api)["kinds"]
    for page in ("/free/", f"/rooms/{room['code']}/"):
        assert 'value="5x7"' in api.get(page).text
    assert "that size comes in easy" in play(api, "5x7", "hard").json()["detail"]
    for page in (at("index"), at("catalog_pool_changelist")):
        assert "5×7" in desk.get(page).text


@pytest.mark.parametrize(
    ("size", "difficulty", "cause"),
    [
        ("30x30", "easy", "generated from 4 to 20 cells a side"),
        ("big", "easy", "is not a size"),
        ("6x7", "expert", "Select a valid choice"),
        ("6x6", "easy", "already"),
    ],
)
def test_a_pool_that_cannot_be_added_is_refused_with_the_cause(desk, size, difficulty, cause):
    before = Pool.objects.count()

    assert cause in add(desk, size, difficulty).text
    assert (Pool.objects.count(), logged()) == (before, [])


def test_a_withdrawn_kind_is_refused_to_a_stale_tab_and_still_serves_its_level(desk, api):
    [puzzle] = stock("tapa", "6x6", "easy", technique="ring")
    room = api.post("/api/v1/rooms/", {"kind": "race", "genre": "tapa", "size": "6x6"}).json()
    path = f"/api/v1/rooms/{room['code']}/"
    client_for(make_player()).post(f"{path}join/")

    order(desk, "withdraw", *Pool.objects.filter(genre="tapa", rows=6))

    for refusal in (play(api, "6x6"), api.post(f"{path}start/"), api.patch(path, {"size": "6x6"})):
        assert refusal.status_code == 400
        assert "puzzles on offer: it comes in 7x7" in refusal.json()["detail"]
    assert "6x6" not in tapa_in(api)["sizes"]
    level = api.post("/api/v1/attempts/", {"genre": "tapa", "mode": "level", "level": 1}).json()
    assert level["grid"] == puzzle.grid


def test_rooms_and_new_puzzle_turn_to_the_nearest_kind_on_offer(desk, api):
    stock("tapa", "6x6", "easy")
    game = play(api, "6x6").json()
    order(desk, "withdraw", *Pool.objects.filter(genre="tapa").exclude(rows=9, difficulty="hard"))

    room = api.post("/api/v1/rooms/", {"kind": "race", "genre": "tapa"}).json()
    another = api.get(f"/play/{game['id']}/").context["another"]

    assert (room["size"], room["difficulty"]) == ("9x9", "hard")
    assert (another["size"], another["difficulty"]) == ("9x9", "hard")


@pytest.mark.parametrize("name", ["withdraw", "retire"])
def test_the_last_pool_on_offer_stays(desk, name):
    last = get_pool("tapa", "20x20", "easy")
    Pool.objects.filter(genre="tapa").exclude(pk=last.pk).update(offered=False)

    assert "at least one Tapa pool" in order(desk, name, last)
    assert Pool.objects.on_offer().get(genre="tapa") == last


@pytest.mark.parametrize(
    ("size", "difficulty", "users"),
    [
        ("8x8", "medium", "the challenge (Monday), the daily (every day) and level 3"),
        ("20x20", "medium", "the giant (Monday)"),
        ("6x6", "easy", "level 1"),
    ],
)
def test_a_pool_that_is_needed_cannot_be_retired(desk, size, difficulty, users):
    pools = get_pool("tapa", size, difficulty), get_pool("tapa", "20x20", "easy")

    assert f"is needed by {users}." in order(desk, "retire", *pools)
    assert not Pool.objects.filter(retired=True).exists()


def test_a_retired_pool_stays_retired_with_its_puzzles_until_it_is_added_again(desk, api):
    [puzzle] = stock("tapa", "7x7", "medium")
    pool = puzzle.pool

    order(desk, "retire", pool)
    Pool.objects.create_missing()

    assert not fill_one(pool.pk)
    assert play(api, "7x7", "medium").status_code == 400
    assert api.get(f"/p/{puzzle.code}/").status_code == 200
    assert "Bring back and offer" in desk.get(at("catalog_pool_change", pool.pk)).text
    add(desk, "7x7", "medium", offered="on")
    assert play(api, "7x7", "medium").json()["grid"] == puzzle.grid
