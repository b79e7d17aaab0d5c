"""A player's hands and eyes on the room page."""

from puzzles.rooms.locks import read_room
from tests.browser.game.game_page import CENTRE, QUARTERS, GamePage


def game_page_of(page, code, seat):
    """The game on a page, once its board is on show."""
    page.get_by_role("grid").wait_for()
    [attempt] = [each.attempt for each in read_room(code).entries if each.attempt.seat == seat]
    return GamePage(page, attempt)


def tap_in(game, changes):
    for row, col, mark in changes:
        game.tap(row, col, QUARTERS.get(mark, CENTRE))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def confirm(page, name):
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def headline(page):
    return page.get_by_role("heading", level=1)


def fits_the_screen(locator):
    box, screen = locator.bounding_box(), locator.page.viewport_size
    within_width = box["x"] >= 0 and box["x"] + box["width"] <= screen["width"]
    return within_width and box["y"] >= 0 and box["y"] + box["height"] <= screen["height"]
