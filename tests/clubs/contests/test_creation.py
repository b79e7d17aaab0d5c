from uuid import uuid4

from puzzles.catalog.models import Pool, Puzzle
from puzzles.catalog.pools import fill_one, neediest_first
from puzzles.clubs.contests import creation
from puzzles.clubs.models import Contest
from puzzles.formats.links import write_url
from tests.clubs.contests.helpers import KIND, Person, refusal, stock_kind, terms
from tests.factories import get_pool, make_player


def test_only_an_organiser_makes_a_contest_and_outsiders_see_none(school, ada):
    contest, outsider = school.hold(), Person()
    assert ada.post(school.path).status_code == 403
    assert outsider.post(school.path, **terms()).status_code == 404
    assert [each["title"] for each in ada.get(school.path).json()] == ["Friday cup"]
    assert outsider.get("contests").json() == []
    for path in (school.path, contest, f"{contest}/standings", f"{contest}/results"):
        assert outsider.get(path).status_code == 404
    for action in ("preview", "extra-time", "void", "cancel"):
        assert ada.post(f"{contest}/{action}").status_code == 403
        assert outsider.post(f"{contest}/{action}").status_code == 404
    assert outsider.post(f"{contest}/start").status_code == 404


def test_bad_terms_are_refused_by_their_cause_and_reserve_nothing(school):
    [puzzle] = stock_kind(1)
    chosen = {"code": puzzle.code}
    for given, cause in [
        ({"closes": -1}, "close after it opens"),
        ({"opens": -9, "closes": -1}, "already passed"),
        ({"closes": 60 * 24 * 32}, "31 days"),
        ({"minutes": 0}, "minutes"),
        ({"puzzles": []}, "1 to 12"),
        ({"puzzles": [KIND] * 13}, "1 to 12"),
        ({"puzzles": [KIND | {"size": "3x3"}]}, "no 3x3"),
        ({"puzzles": [KIND | chosen]}, "either"),
        ({"puzzles": [KIND, {"code": "nothing"}]}, "Puzzle 2 cannot be used"),
        ({"puzzles": [chosen, chosen]}, "twice"),
    ]:
        response = school.teacher.post(school.path, **terms(**given))
        assert (response.status_code, cause in response.json()["detail"]) == (400, True), cause
    assert Puzzle.objects.in_stock().count() == 1
    assert not Contest.objects.exists()


def test_a_repeated_id_makes_one_contest(school):
    body = terms(id=str(uuid4()))
    stock_kind(4)
    assert [school.teacher.post(school.path, **body).status_code for _ in "12"] == [201, 200]
    assert Puzzle.objects.in_stock().count() == 2


def test_a_short_pool_is_filled_first_even_past_its_target(
    school, queued_tasks, django_capture_on_commit_callbacks
):
    stock_kind(1)
    pool, body = get_pool(*KIND.values()), terms(puzzles=[KIND] * 3)
    Pool.objects.filter(pk=pool.pk).update(target=1)
    with django_capture_on_commit_callbacks(execute=True):
        response = school.teacher.post(school.path, **body)
    assert (*refusal(response), response["Retry-After"]) == (503, "pool_filling", "1")
    assert Puzzle.objects.in_stock().count() == 1
    assert queued_tasks() == [("puzzles.catalog.tasks.fill_pool", [pool.pk])]
    while Puzzle.objects.in_stock().count() < 3:
        assert next(neediest_first()) == pool
        assert fill_one(pool.pk)
    assert school.teacher.post(school.path, **body).status_code == 201
    assert Pool.objects.filter(pk=pool.pk, wanted_at=None, wanted_count=0).exists()


def test_fresh_puzzles_are_secret_by_every_route_until_the_last_extension(
    school, ada, wait, eager_tasks, django_capture_on_commit_callbacks
):
    contest = school.hold(opens=5, closes=35, puzzles=[KIND])
    puzzle, outsider = Puzzle.objects.get(), Person()
    Pool.objects.update(paused=True)
    school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=10)
    assert "grid" not in str(ada.get(contest).json())
    for minutes in (0, 44):
        wait(minutes)
        shared = outsider.post("attempts", mode="puzzle", puzzle=puzzle.code)
        assert refusal(shared) == (403, "puzzle_held")
        assert outsider.post("attempts", mode="free", **KIND).status_code == 503
        again = school.teacher.post(school.path, **terms(puzzles=[{"code": puzzle.code}]))
        assert refusal(again) == (403, "puzzle_held")
    with django_capture_on_commit_callbacks(execute=True):
        own = outsider.post("own-puzzles", text=write_url(puzzle.rules, puzzle.clues)).json()
    assert outsider.get(f"own-puzzles/{own['id']}").json()["state"] == "held"
    [attempt] = ada.start(contest)
    assert [ada.get(attempt).json()[key] for key in ("share_code", "url")] == [None, None]
    wait(1)
    assert outsider.post("attempts", mode="puzzle", puzzle=puzzle.code).status_code == 201


def test_a_chosen_puzzle_stays_playable_but_gives_entrants_no_hints(school, ada, wait):
    [puzzle] = stock_kind(1)
    contest = school.hold(puzzles=[{"code": puzzle.code, "points": 5}, KIND])
    assert [each["fresh"] for each in ada.get(contest).json()["puzzles"]] == [False, True]
    ada.start(contest)
    school.teacher.start(contest)
    assert ada.table(contest, "name", "unofficial") == [("Ada", False), ("Teacher", True)]
    crib = ada.post("attempts", mode="puzzle", puzzle=puzzle.code).json()["id"]
    assert ada.post(f"attempts/{crib}/hint").status_code == 403
    wait(60)
    assert ada.post(f"attempts/{crib}/hint").status_code == 200


def test_an_accounts_limits_are_named_and_cancelling_frees_them(school, wait, monkeypatch):
    monkeypatch.setattr(creation, "MOST_CONTESTS", 1)
    monkeypatch.setattr(creation, "MOST_RESERVED", 3)
    contest = school.hold()
    response = school.teacher.post(school.path, **terms())
    assert refusal(response) == (409, "contest_limit")
    school.teacher.post(f"{contest}/cancel")
    assert Puzzle.objects.in_stock().servable().count() == 2
    school.hold()
    wait(60)
    assert "reserve 3 fresh" in school.teacher.post(school.path, **terms()).json()["detail"]
    wait(24 * 60)
    school.hold()


def test_staff_hold_a_contest_for_the_whole_site(db, wait):
    stock_kind(2)
    staff, shy = Person(make_player(is_staff=True)), Person(make_player(on_leaderboards=False))
    mimic = Person(make_player("mimic", chosen_name=staff.user.username))
    assert mimic.post("contests", **terms()).status_code == 403
    contest = f"contests/{staff.post('contests', **terms()).json()['id']}"
    mimic.start(contest)
    shy.start(contest)
    assert shy.table(contest, "name", "account") == [(staff.user.username, "mimic"), ("", "")]
    assert mimic.get(f"{contest}/results").status_code == 403
    assert staff.get(f"{contest}/results").status_code == 200
