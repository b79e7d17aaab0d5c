"""The guided board and the drills, by each way of playing."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.drills.models import Answer
from puzzles.drills.supply import next_drill
from puzzles.engine.board import DOT
from puzzles.engine.tutorial import tutorial_of
from puzzles.genres import genre_names, get_genre
from tests.browser.axe import assert_accessible
from tests.browser.site.exercise_page import ExercisePage
from tests.factories import make_player, sign_in
from tests.support.waiting import wait_until

each_genre = pytest.mark.parametrize("name", genre_names())


def play_tutorial(exercise, name, place):
    for stage in tutorial_of(get_genre(name)).stages:
        expect(exercise.status).to_contain_text(stage.text)
        for change in stage.marks:
            place(*change)
    expect(exercise.status).to_contain_text("Solved")


@pytest.fixture
def cycler(page, server_url):
    player = make_player(chosen_preferences={"pointer_style": "cycle"})
    sign_in(page, server_url, player)
    return player


@each_genre
def test_a_first_visit_leads_by_touch_through_the_tutorial_to_level_1(phone, name):
    offer = phone.get_by_role("link", name=f"Learn {get_genre(name).title} in a minute")
    phone.goto("/")
    offer.tap()
    exercise = ExercisePage(phone)
    expect(phone.locator("#instruction")).to_contain_text("Tap")
    expect(phone.locator("#instruction")).to_be_in_viewport(ratio=1)
    assert_accessible(phone)

    with phone.expect_response("**/tutorials/*/"):
        play_tutorial(exercise, name, exercise.tap)

    assert_accessible(phone)
    phone.get_by_role("link", name="Go on to level 1").tap()
    expect(phone.get_by_role("button", name="Play level 1")).to_be_visible()
    phone.goto("/")
    expect(offer).to_have_count(0)


@each_genre
def test_the_tutorial_names_its_cells_and_keys_and_is_played_by_keyboard(page, name):
    page.goto(f"/learn/{name}/")
    exercise = ExercisePage(page)
    expect(exercise.status).to_contain_text("at row 1, column 2.")
    page.locator("[role=gridcell][tabindex='0']").focus()
    expect(page.locator("#instruction")).to_contain_text(re.compile("Press [QS] for"))
    play_tutorial(exercise, name, exercise.type)


def test_under_cycle_a_step_on_the_way_is_not_called_wrong(page, cycler):
    page.goto("/learn/shakashaka/")
    exercise = ExercisePage(page)
    expect(page.locator("#instruction")).to_contain_text("steps to the next triangle")
    for cell in [(0, 1), (1, 0), (0, 2)]:
        exercise.cell(*cell).click()
    expect(exercise.help).to_contain_text("Keep going")
    exercise.cell(0, 2).click()
    expect(exercise.status).to_contain_text("A full number")
    expect(exercise.help).to_be_empty()


def test_each_kind_of_wrong_move_gets_its_own_help(page):
    page.goto("/learn/shakashaka/")
    exercise = ExercisePage(page)
    for change, words in [
        ((0, 1, "4"), "The black corner goes at the top left"),
        ((0, 1, DOT), "That is a dot"),
        ((3, 0, "1"), "Leave that cell for now"),
    ]:
        exercise.click(*change)
        expect(exercise.help).to_contain_text(words)
    expect(exercise.cell(3, 0)).to_have_attribute("aria-label", re.compile("^blank"))
    exercise.click(0, 1, "1")
    exercise.click(0, 1, "1")
    expect(exercise.help).to_contain_text("already right")
    expect(exercise.status).to_contain_text("Back to the wall")


def test_skipping_on_the_home_page_ends_only_that_genres_offer(page):
    page.goto("/")
    with page.expect_response("**/tutorials/tapa/"):
        page.get_by_role("button", name="Skip the Tapa lesson").click()
    expect(page.get_by_role("link", name="Play today’s Tapa")).to_be_focused()
    page.reload()
    expect(page.get_by_role("link", name="in a minute")).to_have_text(
        ["Learn Shakashaka in a minute"]
    )


def open_drill(page, player, name, pattern, query=""):
    page.goto(f"/drills/{name}/{pattern}/{query}")
    exercise = ExercisePage(page)
    expect(exercise.status).to_contain_text("Drill 1 of 3")
    return exercise, next_drill(player, get_genre(name), pattern).hint


def test_a_round_of_drills_judges_explains_and_leads_back_to_its_level(page, ada):
    exercise, hint = open_drill(page, ada, "shakashaka", "clue-zero", "?level=1")
    assert_accessible(page)
    page.set_viewport_size({"width": 360, "height": 640})
    expect(exercise.status).to_contain_text("place a dot")
    place = page.locator("#board").bounding_box()
    exercise.cell(*hint.cell).click()
    expect(exercise.status).to_contain_text("Right!")
    assert page.locator("#board").bounding_box() == place
    page.keyboard.press("Enter")

    expect(exercise.status).to_contain_text("Drill 2 of 3")
    hint = next_drill(ada, get_genre("shakashaka"), "clue-zero").hint
    page.get_by_role("button", name="Triangle").click()
    exercise.click(*hint.cell, "1")
    expect(exercise.status).to_contain_text("Not quite")
    expect(page.locator(".walkthrough-caption")).to_have_text(hint.walkthrough[0].caption)
    expect(exercise.cell(*hint.cell)).to_have_attribute("aria-label", re.compile("^dot"))
    assert_accessible(page)
    page.keyboard.press("Enter")

    expect(exercise.status).to_contain_text("Drill 3 of 3")
    page.get_by_role("button", name="Show me").click()
    expect(page.locator("#score")).to_have_text("You found 1 of 3 marks.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Play level 1")).to_be_visible()
    expect(page.get_by_role("heading", name="Patterns to meet")).to_have_count(0)


def test_two_taps_for_a_dot_are_one_answer_and_a_lone_tap_is_judged_after_a_rest(page, ada):
    page.clock.install()
    exercise, hint = open_drill(page, ada, "tapa", "no-pool")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 3600)
    exercise.cell(*hint.cell).click()
    expect(page.get_by_role("button", name="Check")).to_be_visible()
    exercise.cell(*hint.cell).click()
    expect(exercise.status).to_contain_text("Right!")
    page.keyboard.press("Enter")

    expect(exercise.status).to_contain_text("Drill 2 of 3")
    exercise.cell(*next_drill(ada, get_genre("tapa"), "no-pool").hint.cell).click()
    page.clock.run_for(2000)
    expect(exercise.status).to_contain_text("Not quite")


def test_a_lost_verdict_is_asked_for_again_and_counts_once(page, ada):
    exercise, hint = open_drill(page, ada, "tapa", "bridge")
    page.route("**/answer/", lambda route: (route.fetch(), route.abort()), times=1)
    exercise.type(*hint.cell, hint.mark)
    expect(exercise.help).to_contain_text("cannot be reached")
    wait_until(Answer.objects.exists)
    page.get_by_role("button", name="Try again").click()
    expect(exercise.status).to_contain_text("Right!")
    assert Answer.objects.count() == 1
