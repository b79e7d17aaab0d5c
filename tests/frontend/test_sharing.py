"""A result's link, the time to beat, and what chat apps are shown."""

import re
from html import unescape
from io import BytesIO
from urllib.robotparser import RobotFileParser

import pytest
from PIL import Image, ImageColor

from frontend.clue_picture import INK, PAPER, clue_picture
from puzzles.catalog.models import Puzzle
from puzzles.genres import get_genre
from puzzles.play.models import Attempt, Mode
from tests.factories import (
    client_for,
    make_attempt,
    make_daily,
    make_daily_attempt,
    make_guest,
    make_puzzle,
    solve,
    stock_series,
)
from tests.frontend.pages import json_attributes, words
from tests.play.requests import give_up, hint, read

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("mid_march")]


def result(attempt):
    return read(client_for(attempt.player), attempt, "result/").json()


def begin(client, **request):
    return Attempt.objects.get(pk=client.post("/api/v1/attempts/", request).json()["id"])


def preview(response):
    tags = re.findall(r'<meta property="og:(\S+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in tags}


@pytest.mark.parametrize(
    ("series", "heading", "date"),
    [
        ("challenge", "Tapa challenge, 17 March 2027", "2027-03-17"),
        ("giant", "Tapa giant, week of 15 March 2027", "2027-03-15"),
    ],
)
def test_a_series_result_leads_to_its_own_puzzle_which_is_pictured_once_it_is_over(
    ada, client, time_machine, series, heading, date
):
    stock_series()
    attempt = solve(begin(ada, genre="tapa", mode="daily", series=series), seconds=151)
    link = f"http://testserver/{series}/tapa/{date}/"
    picture = f"http://testserver/p/{attempt.puzzle.code}/clues.png"

    assert result(attempt)["share_text"] == f"◤ {heading}\nSolved in 2:31 with no hints\n{link}"
    running = client.get(link, follow=True)
    assert preview(running)["image"] == "http://testserver/static/icons/icon-512.png"
    assert attempt.puzzle.code not in running.text
    assert client.get(picture).status_code == 404

    time_machine.shift(7 * 24 * 3600)
    assert preview(client.get(link))["image"] == picture
    assert client.get(picture)["Content-Type"] == "image/png"


@pytest.mark.parametrize(
    ("seconds", "helped", "told"),
    [
        (140, False, "You beat your friend’s 2:31 by 0:11."),
        (140, True, "With some help, you beat your friend’s 2:31 by 0:11."),
        (151.9, False, "You matched your friend’s 2:31 to the second."),
        (215, False, "Your friend’s 2:31 was quicker by 1:04."),
    ],
)
def test_a_casual_result_invites_a_friend_who_is_told_how_they_did(player, seconds, helped, told):
    first = result(solve(make_attempt(player), seconds=151))
    *_, dare, link = first["share_text"].splitlines()
    friend = client_for(make_guest())

    page = friend.get(link)
    attempt = begin(friend, **json_attributes(page, "data-start")[0])
    if helped:
        hint(friend, attempt)

    assert (dare, first["comparison"]) == ("Can you beat my time?", None)
    assert "A friend solved this one in 2:31." in words(page)
    assert "A friend solved this one in 2:31." in preview(page)["description"]
    assert "The time to beat is 2:31." in words(friend.get(f"/play/{attempt.pk}/"))
    assert result(solve(attempt, seconds))["comparison"] == told


def test_a_time_to_beat_covers_the_clues_until_the_friend_has_begun(ada):
    puzzle = make_puzzle()
    link = f"/p/{puzzle.code}/?beat=15"

    page = ada.get(link)
    assert json_attributes(page, "data-grid") == []
    assert "puzz.link" not in page.text
    assert puzzle.code in preview(page)["image"]

    begin(ada, mode="puzzle", puzzle=puzzle.code)
    assert json_attributes(ada.get(link), "data-grid") == [puzzle.grid]


def test_an_invitation_joins_a_game_under_way_and_outlasts_the_plain_link(ada):
    request = {"mode": "puzzle", "puzzle": make_puzzle().code}
    games = [begin(ada, **request), begin(ada, **request, beat=60), begin(ada, **request)]

    assert len(set(games)) == 1
    assert [game.time_to_beat_ms for game in games] == [None, 60_000, 60_000]


@pytest.mark.parametrize("beat", ["", "-1", "15…", "9" * 30])
def test_a_link_with_a_damaged_time_still_opens_its_puzzle(client, beat):
    code = make_puzzle().code
    page = client.get(f"/p/{code}/", {"beat": beat})
    assert json_attributes(page, "data-start") == [{"mode": "puzzle", "puzzle": code}]


def test_a_solve_after_giving_up_neither_sets_a_time_nor_beats_one(player, ada):
    first = make_attempt(player)
    give_up(ada, first)

    told = result(solve(begin(ada, mode="puzzle", puzzle=first.puzzle.code, beat=500)))

    assert told["share_text"].endswith(f"the solution\nhttp://testserver/p/{first.puzzle.code}/")
    assert told["comparison"] == "Your friend’s time was 8:20, but you had seen the solution."


def test_a_past_daily_is_casual_and_a_race_or_a_withdrawn_puzzle_is_not_shared(player, client):
    past = solve(make_daily_attempt(player, make_daily(days_ago=2), on_the_day=False))
    race, withdrawn = solve(make_attempt(player, mode=Mode.RACE)), solve(make_attempt(player))
    Puzzle.objects.filter(pk=withdrawn.puzzle_id).update(status="retired")

    assert result(past)["share_text"].endswith(f"/p/{past.puzzle.code}/?beat=90")
    assert result(race)["share_text"] is result(withdrawn)["share_text"] is None
    assert client.get(f"/p/{withdrawn.puzzle.code}/clues.png").status_code == 404


def test_a_puzzles_title_stays_text_in_its_preview(client):
    puzzle = make_puzzle()
    Puzzle.objects.filter(pk=puzzle.pk).update(title='"><b>Tom & Jo')

    page = client.get(f"/p/{puzzle.code}/")

    assert preview(page)["title"] == '"><b>Tom & Jo'
    assert "<title>&quot;&gt;&lt;b&gt;Tom &amp; Jo · Shaka</title>" in page.text
    assert not client.get(preview(page)["image"]).cookies


@pytest.mark.parametrize(
    ("genre", "row", "colours"),
    [
        ("shakashaka", (".", "#", "2"), [{PAPER}, {INK}, {INK, PAPER}]),
        ("tapa", (".", "1,?", "1,1,1,1"), [{PAPER}, {INK, PAPER}, {INK, PAPER}]),
    ],
)
def test_the_picture_shows_each_clue_in_its_cell(genre, row, colours):
    image = Image.open(BytesIO(clue_picture(get_genre(genre), (row,), "patch-1")))
    cells = [image.crop((330 + 186 * col, 230, 490 + 186 * col, 400)) for col in range(3)]
    found = [{colour for _, colour in cell.getcolors()} for cell in cells]

    assert (image.format, image.size) == ("PNG", (1200, 630))
    assert [{c for c in (INK, PAPER) if ImageColor.getrgb(c) in each} for each in found] == colours


def test_robots_may_preview_shared_pages_but_not_crawl_players(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    shared = ["/", "/daily/tapa/", "/p/1/", "/p/1/clues.png", "/rooms/abc/"]
    private = ["/admin/", "/api/v1/me/", "/leaderboard/tapa/", "/play/1/"]
    assert [path for path in shared + private if robots.can_fetch("any", path)] == shared
