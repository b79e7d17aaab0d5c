from puzzles.catalog.models import Puzzle
from puzzles.curation.collections import collection_named
from tests.clubs.contests.helpers import Person, stock_kind
from tests.factories import make_player


def read(person, path):
    response = person.client.get(f"/{path}/")
    assert response.status_code == 200
    return response.text


def test_the_page_follows_the_contest_and_shows_no_clues_before_the_close(school, ada, ben, wait):
    contest = school.hold(opens=5, closes=65, title="<b>Cup</b>")
    assert "&lt;b&gt;Cup" in read(ada, f"clubs/{school.club.code}")
    assert "Until it opens" in read(ada, contest)
    wait(5)
    assert 'data-part="start"' in read(ada, contest)
    board = ada.start(contest)[0].replace("attempts", "play")
    assert "Time left" in read(ada, board)
    school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=35)
    wait(61)
    assert "too late to start" in read(ben, contest)
    for path in (contest, f"{contest}/projector", "contests"):
        assert "data-grid" not in read(school.teacher, path)
    wait(4)
    assert "data-grid" in read(ben, contest)
    assert "Finish" in read(ada, contest)
    assert "Give up" in read(ada, board)


def test_a_boards_page_starts_from_what_the_standings_would_tell_its_player(school, ada, wait):
    contest = school.hold()
    attempts = ada.start(contest)
    wait(2)
    ada.submit(attempts[1])
    school.teacher.post(f"{contest}/void", puzzle=1)
    school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=5)
    own = ada.client.get(f"/{attempts[0].replace('attempts', 'play')}/").context["report"]
    whole = ada.report(contest)
    assert (own["you"]["times_ms"], own["void"]) == ([None, 120_000], [1])
    assert own.pop("you").items() <= whole["you"].items()
    assert own.items() <= whole.items()


def test_an_organiser_sees_the_puzzles_only_by_asking(school, ada):
    contest = school.hold()
    assert school.teacher.client.get(f"/{contest}/puzzles/").status_code == 302
    school.teacher.post(f"{contest}/preview")
    assert read(school.teacher, f"{contest}/puzzles").count("data-grid") == 2
    assert ada.client.get(f"/{contest}/puzzles/").status_code == 403
    assert Person().client.get(f"/{contest}/").status_code == 404
    school.teacher.post(f"{contest}/cancel")
    assert "was cancelled" in read(ada, contest)


def test_the_form_is_for_organisers_and_offers_no_secret_puzzle(school, ada):
    school.hold()
    [public] = stock_kind(1)
    Puzzle.objects.update(collection=collection_named("Autumn"))
    sources = school.teacher.client.get(f"/{school.path}/new/").context["sources"]
    assert [each["puzzle"] for each in sources["collections"][0]["choices"]] == [
        {"code": public.code}
    ]
    assert ada.client.get(f"/{school.path}/new/").status_code == 403
    assert school.teacher.client.get("/contests/new/").status_code == 403
    assert "everyone on the site" in read(Person(make_player(is_staff=True)), "contests/new")


def test_extra_time_is_private_and_moves_nobody_elses_clock(school, ada, ben, wait):
    contest = school.hold(closes=30)
    ada.start(contest)
    school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=5)
    report = ben.report(contest)
    assert report["ends_at"][:19] not in read(ben, contest).partition("<main")[2]
    assert report["closes_at"][:19] in read(ben, contest).partition("<main")[2]
    assert not report["in_extra_time"]
    wait(30)
    assert ben.report(contest)["in_extra_time"]
    assert "Waiting for extra time" in read(ben, contest)
    assert "Until it closes" not in read(ben, contest)
    wait(5)
    assert not ben.report(contest)["in_extra_time"]
    assert ben.table(contest, "extra_minutes") == [(None,)]
    assert school.teacher.table(contest, "extra_minutes") == [(5,)]
    assert ada.report(contest)["you"]["extra_minutes"] == 5


def test_an_organiser_is_offered_a_part_and_not_a_start(school, ada):
    contest = school.hold()
    assert "Take part as a player" in read(school.teacher, contest)
    assert "Take part as a player" not in read(ada, contest)


def test_only_the_device_that_lost_a_seat_is_told_that_it_moved(school, ada):
    contest, club = school.hold(), f"clubs/{school.club.code}"
    board = ada.start(contest)[0].replace("attempts", "play")
    link = school.teacher.post(f"{club}/members/{ada.seat.pk}/seat-link").json()
    Person().post("clubs/seat", seat=link["seat"])
    for path in (board, contest, club):
        told, outsider = (person.client.get(f"/{path}/") for person in (ada, Person()))
        assert told.status_code == outsider.status_code == 404
        assert "Your seat has moved" in told.text
        assert "Your seat has moved" not in outsider.text
