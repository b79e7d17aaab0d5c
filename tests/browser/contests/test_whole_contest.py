"""A contest from the organiser's form to its results, on a real server that is killed halfway."""

import re
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from puzzles.catalog.models import Pool
from puzzles.clubs.contests.clock import reschedule
from puzzles.clubs.models import Contest
from puzzles.play.models import Attempt
from tests.browser.axe import assert_accessible
from tests.browser.game.game_page import GamePage
from tests.browser.weight import WEIGHT_LIMIT, scales_for
from tests.clubs.contests.helpers import School, stock_kind
from tests.factories import sign_in, solution_changes
from tests.support.servers import database_url_of_tests, embedded


def game_on(page):
    page.wait_for_url("**/play/*/")
    return GamePage(page, Attempt.objects.get(pk=page.url.split("/")[-2])).ready()


def soon(seconds):
    return timezone.now() + timedelta(seconds=seconds)


def set_up(page, url, school):
    page.goto(f"{url}/clubs/{school.club.code}/")
    page.get_by_role("link", name="New contest").click()
    page.get_by_label("Title").fill("Friday cup")
    page.get_by_label("Opens").fill(f"{soon(86_400):%Y-%m-%d}T23:45")
    expect(page.get_by_text("Everyone starts together")).to_contain_text("Asia/Tokyo")
    for minute, limit in ((49, "4"), (55, "10")):
        page.get_by_label("Closes").fill(f"{soon(86_400):%Y-%m-%d}T23:{minute}")
        expect(page.get_by_label("Time limit")).to_have_value(limit)
    page.get_by_role("button", name="Remove").last.click()
    for number in (1, 2):
        row = page.get_by_role("group", name=f"Puzzle {number}")
        row.get_by_label("From").select_option("Fresh Tapa")
        row.locator("[data-part=puzzle]").select_option("6×6 easy")
        row.get_by_label("Points").fill(str(number))
    assert_accessible(page)
    page.get_by_role("button", name="Create the contest").click()
    expect(page.get_by_role("heading", name="Friday cup")).to_be_visible()
    contest = Contest.objects.get()
    assert (f"{contest.opens_at:%H:%M}", contest.starts_together) == ("14:45", True)
    return contest


def test_a_whole_contest_with_a_restart_in_the_middle(new_visitor, tmp_path):
    school = School()
    stock_kind(2)
    Pool.objects.update(paused=True)
    teacher, ada = new_visitor(timezone_id="Asia/Tokyo"), new_visitor(phone=True)
    shared = {"DATABASE_URL": database_url_of_tests(), "SECRET_KEY": settings.SECRET_KEY}
    with embedded(tmp_path, **shared) as server:
        sign_in(teacher, server.url, school.teacher.user)
        sign_in(ada, server.url, school.enrol("Ada").user)
        contest = set_up(teacher, server.url, school)
        address = f"{server.url}/contests/{contest.pk}/"
        teacher.goto(f"{address}projector/")

        # The form takes whole minutes, and the test does not wait for one.
        Contest.objects.update(opens_at=soon(3), closes_at=soon(600))
        with transaction.atomic():
            reschedule(Contest.objects.get())
        ada.goto(address)
        first = game_on(ada)
        expect(ada.get_by_role("timer", name="Time left")).to_have_text(re.compile(r"^\d+:\d\d$"))
        expect(ada.get_by_role("button", name="Hint")).to_be_hidden()
        changes = solution_changes(first.puzzle)
        first.place(changes[:3])
        ada.get_by_role("link", name="Puzzle 2").click()
        expect(ada.get_by_role("link", name="Puzzle 2")).to_have_attribute("aria-current", "page")
        second = game_on(ada)
        expect(teacher.get_by_role("rowheader")).to_have_text("Ada")

        server.kill()
        second.place(solution_changes(second.puzzle))
        expect(ada.get_by_role("alert")).to_contain_text("You are offline")
        expect(ada.get_by_text("You are offline")).to_be_visible()
        server.start()
        expect(second.status).to_contain_text("Solved")
        expect(teacher.locator("tbody .points")).to_have_text("2")
        assert_accessible(ada)

        ada.get_by_role("link", name="Next puzzle").click()
        ada.wait_for_url(f"**/{first.attempt.pk}/")
        assert len(first.ready().marks()) == 3
        with transaction.atomic():
            contest.refresh_from_db()
            contest.closes_at = soon(1)
            reschedule(contest, contest.entrants.all())
        ada.evaluate("dispatchEvent(new Event('online'))")
        ada.get_by_role("button", name="Stay on this puzzle").click()
        expect(ada.get_by_role("button", name="Hint")).to_be_visible()
        ada.get_by_role("link", name="Results").click()
        expect(ada.get_by_role("heading", name="Results")).to_be_visible()
        assert_accessible(ada)
        ada.get_by_role("link", name="Finish").click()
        first.ready().place(changes[3:])
        expect(first.status).to_contain_text("Solved, but too late to count")

        teacher.goto(address)
        with teacher.expect_download() as results:
            teacher.get_by_role("link", name="Download CSV").click()
        assert results.value.path().read_text("utf-8").splitlines()[1].startswith("1,Ada,2,1,")
        assert "Traceback" not in server.output


def test_the_play_page_is_light_and_hears_of_an_organisers_changes(phone, server_url):
    school = School()
    ada, contest = school.enrol("Ada"), school.hold()
    attempt = ada.start(contest)[0].split("/")[1]
    sign_in(phone, server_url, ada.user)
    weigh = scales_for(phone)
    phone.goto(f"/play/{attempt}/", wait_until="networkidle")
    game_on(phone)
    assert weigh() < WEIGHT_LIMIT

    school.teacher.post(f"{contest}/extra-time", member=ada.seat.pk, minutes=45)
    expect(phone.get_by_role("timer", name="Time left")).to_have_text(re.compile(r"^1:1\d:\d\d$"))
    school.teacher.post(f"{contest}/cancel")
    expect(phone.get_by_text("This contest was cancelled")).to_be_visible()
