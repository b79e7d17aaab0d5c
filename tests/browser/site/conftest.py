import pytest

from tests.factories import make_player, sign_in


@pytest.fixture
def ada(page, server_url):
    """An account that is signed in on `page`."""
    player = make_player("ada")
    sign_in(page, server_url, player)
    return player
