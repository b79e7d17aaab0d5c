from itertools import combinations_with_replacement

import pytest

from puzzles.engine.errors import GridError
from puzzles.genres.tapa import GENRE
from puzzles.genres.tapa.state import clues
from tests.genres.tapa.sat_model import fillings


@pytest.mark.parametrize(
    ("token", "clue"), [("0", "0"), ("3,1", "1,3"), ("?,2,1", "1,2,?"), ("?,?,?,?", "?,?,?,?")]
)
def test_a_clue_is_sorted_with_unknowns_last(token, clue):
    assert GENRE.read_clue(token) == clue


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("3,4", "do not fit a ring"),
        ("6,?", "do not fit a ring"),
        ("1,1,1,2", "do not fit a ring"),
        ("0,1", "must stand alone"),
        ("1,1,1,1,1", "not a Tapa clue"),
        ("12", "not a Tapa clue"),
        ("3\n", "not a Tapa clue"),
    ],
)
def test_a_clue_is_refused_with_its_cause(token, cause):
    with pytest.raises(GridError, match=cause):
        GENRE.read_clue(token)


def test_a_long_token_is_not_echoed_whole():
    with pytest.raises(GridError) as refusal:
        GENRE.read_clue("7" * 5000)

    assert len(str(refusal.value)) < 200


def test_a_clue_is_read_exactly_when_some_ring_meets_it():
    for length in range(1, 5):
        for parts in combinations_with_replacement("12345678?", length):
            token = ",".join(parts)
            if fillings(token):
                assert GENRE.read_clue(token) == token
            else:
                with pytest.raises(GridError):
                    GENRE.read_clue(token)


def test_the_256_rings_have_23_clues():
    assert len(set(clues.clues_by_window(4).values())) == 23


def test_every_cache_of_arrangements_is_bounded():
    sizes = [f.cache_info().maxsize for f in vars(clues).values() if hasattr(f, "cache_info")]

    assert sizes
    assert None not in sizes
