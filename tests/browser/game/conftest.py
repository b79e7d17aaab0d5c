import pytest

from tests.browser.game.game_page import GamePage, fixed_puzzle
from tests.factories import make_attempt, make_guest, sign_in


@pytest.fixture
def sit(new_visitor, server_url):
    """Opens a game for a new guest. `puzzle` is a stored one, or the genre of a fixed one."""

    def open_game(puzzle, *, page=None, phone=False, preferences=None, **terms):
        player = make_guest()
        player.chosen_preferences = preferences or {}
        player.save()
        page = page or new_visitor(phone=phone)
        sign_in(page, server_url, player)
        puzzle = fixed_puzzle(puzzle) if isinstance(puzzle, str) else puzzle
        return GamePage(page, make_attempt(player, puzzle, **terms)).open()

    return open_game
