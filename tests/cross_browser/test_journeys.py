"""The main journeys in Firefox and WebKit. They are one file, so that one worker starts each."""

from django.core.wsgi import get_wsgi_application
from django.utils import timezone
from selenium.webdriver import Keys

from puzzles.catalog.models import Puzzle
from puzzles.play.models import Attempt
from puzzles.studio.models import Draft
from shakaserver.http.wsgi_bridge import WSGIBridge
from tests.browser.game.game_page import fixed_puzzle
from tests.cross_browser.tab import Tab
from tests.factories import make_attempt, make_guest, solution_changes, stock
from tests.rooms.helpers import attempt_of, guests, make_game
from tests.support.threaded_server import ThreadedServer

VERDICT = "[data-part=headline]"


def test_a_board_keeps_its_moves_over_a_reload_and_is_solved(tab, genre_name):
    attempt = make_attempt(make_guest(), fixed_puzzle(genre_name))
    changes = solution_changes(attempt.puzzle)
    tab.sign_in(attempt.player)
    tab.open(f"/play/{attempt.pk}/")
    tab.place(changes[:4])
    tab.expect_marks(changes[:4])
    tab.press("z", holding=Keys.CONTROL)
    tab.expect_marks(changes[:3])

    tab.reload()
    tab.expect_marks(changes[:3])
    tab.place(changes[3:])
    tab.expect_text("[role=status]", "Solved")
    tab.expect_text(".result", "Review")
    assert Attempt.objects.solved().get() == attempt


def test_players_in_firefox_and_webkit_solve_one_board(new_tab):
    players, tabs = guests(2), [new_tab("firefox"), new_tab("webkit")]
    code = make_game("coop", *players)
    for tab, player in zip(tabs, players, strict=True):
        tab.sign_in(player)
        tab.open(f"/rooms/{code}/")
        tab.expect_text(".room[data-live]", "")
    changes = solution_changes(attempt_of(players[0], code).puzzle)
    firefox, webkit = tabs

    firefox.place(changes[:1])
    webkit.expect_marks(changes[:1])
    webkit.place(changes[1:5])
    firefox.expect_marks(changes[:5])
    firefox.place(changes[5:])
    for tab in tabs:
        tab.expect_text("h1", "Well done, all")


def test_a_draft_is_drawn_analysed_undone_and_reloaded(tab):
    tab.open("/studio/?genre=tapa&rows=4&cols=4")
    tab.click_cell(0, 0)
    tab.click("[data-part=keypad] [aria-label='clue 3']")
    tab.expect_text(VERDICT, "Several solutions")
    tab.click_cell(3, 3)
    tab.press("4")
    tab.expect_clues({(0, 0): "clue 3", (3, 3): "clue 4"})
    tab.expect_text(VERDICT, "No solution")

    tab.click("[data-action=undo]")
    tab.expect_clues({(0, 0): "clue 3", (3, 3): "clue unknown"})
    tab.press("z", holding=Keys.CONTROL)
    tab.expect_clues({(0, 0): "clue 3"})
    tab.expect_text("[data-part=saving]", "Saved")
    tab.reload()
    tab.expect_clues({(0, 0): "clue 3"})
    tab.expect_text(VERDICT, "Several solutions")
    assert Draft.objects.get().grid == [list("3..."), *[list("....")] * 3]


def test_a_spare_board_is_played_once_the_server_has_stopped(tab):
    begun, spare = stock("tapa", "6x6", "easy", count=2)
    Puzzle.objects.update(drawn_at=timezone.now())
    tab.sign_in(make_attempt(make_guest(), begun).player)
    with ThreadedServer(http_application=WSGIBridge(get_wsgi_application(), 4)) as server:
        offline = Tab(tab.driver, server.url)
        offline.open("/offline/")
        offline.expect_text("[role=status]", "This device is ready")

    offline.open("/")
    offline.expect_text("h1", "You are offline")
    offline.open(f"/play/{spare.attempts.get().pk}/")
    offline.place(solution_changes(spare))
    offline.expect_text("[role=status]", "This looks complete")
