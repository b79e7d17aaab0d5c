from puzzles.catalog.jobs import analyse_grid
from puzzles.genres import get_genre
from tests.factories import generated


def test_an_imported_puzzle_lists_the_techniques_that_it_would_have_if_generated():
    puzzle = generated("shakashaka", get_genre("shakashaka").lineup.daily, None, 0)

    assert analyse_grid("shakashaka", puzzle.grid).puzzle == puzzle
