from puzzles.catalog.jobs import analyse_grid
from puzzles.genres import all_genres
from tests.factories import generated


def test_an_imported_puzzle_lists_the_techniques_that_it_would_have_if_generated():
    for genre in all_genres():
        puzzle = generated(genre.name, genre.lineup.levels[-1].kind, None, 0)

        assert analyse_grid(genre.name, puzzle.grid).puzzle == puzzle
